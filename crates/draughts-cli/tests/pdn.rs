//! `draughts pdn`.

mod common;

use common::{run, run_with_input};
use serde_json::{Value, json};

/// A legal game, an illegal one, and a legal one with an illegal variation.
const MIXED: &str = "[GameType \"21\"]\n1. 11-15 23-19 1-0\n\n\
                     [GameType \"21\"]\n1. 11-15 15-19 *\n\n\
                     [GameType \"21\"]\n1. 9-13 (1. 9-20) *\n";

fn check(args: &[&str], input: &str) -> (i32, Value) {
    let run = run_with_input(&[&["pdn", "check", "--json", "-"], args].concat(), input);
    (run.code, serde_json::from_str(&run.stdout).unwrap())
}

#[test]
fn check_counts_main_lines_and_lists_every_problem() {
    let (code, report) = check(&[], MIXED);
    assert_eq!(
        (code, &report["games"], &report["legal"]),
        (1, &json!(3), &json!(2))
    );
    let problems = report["problems"].as_array().unwrap();
    let places: Vec<_> = problems
        .iter()
        .map(|p| json!([p["file"], p["game"], p["line"]]))
        .collect();
    assert_eq!(places, [json!(["-", 2, 5]), json!(["-", 3, 8])]);
    assert!(problems[0]["message"].as_str().unwrap().contains("`15-19`"));

    let run = run_with_input(&["pdn", "check", "-"], MIXED);
    assert_eq!(
        (run.code, &*run.stdout),
        (1, "3 games, 2 legal, 2 problems\n")
    );
    assert!(run.stderr.starts_with("-:5: error: game 2: ply 2, `15-19`"));
}

#[test]
fn warnings_do_not_fail_a_check_and_assumptions_are_reported_once() {
    let file = "My games\n1. 11-15 *\n1. 9-13 *\n1. 9-14 *\n";
    let (code, report) = check(&[], file);
    let warnings = report["warnings"].as_array().unwrap();
    let messages: Vec<_> = warnings.iter().map(|warning| &warning["message"]).collect();
    let assumed = "no tag names the rules; assumed english (here and in 2 later games)";
    assert_eq!((code, &report["problems"]), (0, &json!([])));
    assert_eq!(messages, ["skipped `My games`", assumed]);
    assert_eq!(check(&["--quiet"], file).1["warnings"], json!([]));
}

#[test]
fn unclear_rules_ask_for_the_variant() {
    let problem = "[FEN \"W:W30:B1\"] *";
    let (code, report) = check(&[], problem);
    assert_eq!(code, 1);
    assert!(
        report["problems"][0]["message"]
            .to_string()
            .contains("--variant")
    );
    assert_eq!(check(&["--variant", "Checkers"], problem).0, 0);
}

#[test]
fn a_file_without_games_is_a_problem() {
    let (code, report) = check(&[], "nothing here\n");
    assert_eq!((code, &report["games"]), (1, &json!(0)));
    assert_eq!(report["problems"][0]["message"], "no games found");
    assert_eq!(run_with_input(&["pdn", "format", "-"], "").code, 1);
}

#[test]
fn an_unreadable_file_exits_2_and_the_others_are_still_checked() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::write(path("good.pdn"), "[GameType \"20\"] 1. 32-28 *").unwrap();
    for bad in [path("missing.pdn"), path("")] {
        let checked = run(&["pdn", "check", &bad, &path("good.pdn")]);
        assert_eq!((checked.code, &*checked.stdout), (2, "1 game, 1 legal\n"));
        assert!(checked.stderr.contains(&bad));
        assert_eq!(run(&["pdn", "format", &bad]).code, 2);
    }
}

#[test]
fn format_writes_what_it_can_and_reports_the_rest() {
    let run = run_with_input(&["pdn", "format", "-"], MIXED);
    let expected = "[GameType \"21\"]\n[Result \"1-0\"]\n\n1. 11-15 23-19 *\n\n\
                    [GameType \"21\"]\n\n1. 9-13 ({9-20}) *\n\n";
    assert_eq!((run.code, &*run.stdout), (1, expected));
    assert!(run.stderr.contains("error: game 2") && run.stderr.contains("warning: game 3"));

    let again = run_with_input(&["pdn", "format", "-"], expected);
    assert_eq!(
        (again.code, &*again.stdout, &*again.stderr),
        (0, expected, "")
    );

    let all = run_with_input(&["pdn", "format", "--keep-illegal", "-"], MIXED);
    assert!(all.code == 1 && all.stdout.contains("1. 11-15 15-19 *"));
}

#[test]
fn format_turns_the_named_encoding_into_utf_8() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"[White \"\xf1\xce\"] 1. cd4 *").unwrap();
    let path = file.path().to_str().unwrap();
    let formatted = run(&["pdn", "format", "--encoding", "koi8-r", path]);
    assert!(formatted.stdout.starts_with("[White \"Ян\"]"));
    assert_eq!(run(&["pdn", "format", "--encoding", "x", path]).code, 2);
}

#[test]
fn a_closed_pipe_ends_format_quietly() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "[GameType \"20\"] 1. 32-28 *\n".repeat(10_000)).unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = common::command(&["pdn", "format", file.path().to_str().unwrap()]);
    let output = command.stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]));
}

#[test]
fn a_closed_pipe_does_not_hide_a_bad_game() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, MIXED.repeat(1000)).unwrap();
    for args in [&["check"][..], &["check", "--json"], &["format"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = common::command(&[&["pdn"], args].concat());
        command.arg(file.path()).stderr(writer.try_clone().unwrap());
        let status = command.stdout(writer).status().unwrap();
        assert_eq!(status.code(), Some(1), "{args:?}");
    }
}
