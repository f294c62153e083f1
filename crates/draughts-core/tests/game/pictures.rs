//! What an SVG holds, and where.

use draughts_core::{Color, Game, Variant};

use crate::played;

fn labels(svg: &str) -> Vec<&str> {
    let ends = svg.lines().filter_map(|line| line.strip_suffix("</text>"));
    let mut labels: Vec<_> = ends.map(|line| line.rsplit('>').next().unwrap()).collect();
    labels.sort_by_key(|label| (label.len(), *label));
    labels
}

#[test]
fn squares_are_labelled_in_the_rule_sets_notation() {
    let numbers = |last| {
        (1..=last)
            .map(|number: u8| number.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let letters = "1 2 3 4 5 6 7 8 a b c d e f g h".to_owned();
    for (variant, expected) in [
        (Variant::ENGLISH, numbers(32)),
        (Variant::INTERNATIONAL, numbers(50)),
        (Variant::RUSSIAN, letters.clone()),
        (Variant::TURKISH, letters),
    ] {
        assert_eq!(
            labels(&Game::new(variant).svg().to_string()).join(" "),
            expected
        );
    }
}

#[test]
fn the_last_move_is_drawn_from_either_side() {
    let game = played("russian", "W:Wc3:Bd4,f6,Kb8", "c3:g7");
    for (viewer, points) in [
        (Color::White, "186,378 314,250 442,122 "),
        (Color::Black, "378,186 250,314 122,442 "),
    ] {
        let svg = game.svg().with_viewer(viewer).to_string();
        assert!(svg.contains(&format!(r#"points="{points}""#)), "{svg}");
        let (crosses, crowns) = (
            svg.matches("#e01b24").count(),
            svg.matches("#f5b800").count(),
        );
        assert_eq!((crosses, crowns), (2, 1));
    }
}
