//! The writing grammar of PDN 3.0, checked without the crate's own lexer.

use std::sync::LazyLock;

use regex_lite::Regex;

static GAME: LazyLock<Regex> = LazyLock::new(|| {
    let tag = r#"\[[A-Z]\w* "(\\"|[^"\n])*"\]"#;
    let square = "([a-j](10|[1-9])|[1-9][0-9]?)";
    let path = format!("{square}(-{square}|(x{square})+|(:{square})+)");
    let played = format!(r"([0-9]+\.(\.\.)? )?{path}([!?]+|\([!?]+\))?");
    let item = format!(r"{played}|\{{[^}}]*\}}|\$[0-9]+|/[^/]*/");
    Regex::new(&format!(r"^({tag}\n)+\n(\(*({item})\)*\s)*\*\n$")).unwrap()
});

#[track_caller]
pub(crate) fn assert_strict(game: &str) {
    assert!(GAME.is_match(game), "not PDN 3.0:\n{game}");
}

#[test]
fn the_check_refuses_what_only_readers_accept() {
    assert_strict("[A \"\"]\n\n1. 32-28 (1. 33-29! {a}) *\n");
    for moves in [
        "1. 06-11 *",
        "1. ed4 *",
        "1. - *",
        "{a}b} *",
        "1. 32-28 2-0",
    ] {
        assert!(!GAME.is_match(&format!("[A \"\"]\n\n{moves}\n")), "{moves}");
    }
}
