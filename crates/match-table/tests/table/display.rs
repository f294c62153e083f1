use match_table::{Series, Table};

use crate::{casual, played};

#[test]
fn wide_and_combining_characters_line_up() {
    let mut table = Table::new("美咲", "Zoe\u{308}").unwrap();
    table.note("two\nlines").unwrap();
    table.win("美咲").unwrap();
    table.win("Zoë").unwrap();
    table.begin().unwrap();
    let expected = "\
Game  First move  Result    美咲  Zoë  Notes
   1  美咲        美咲 won     1    0  two\\nlines
   2  Zoë         Zoë won      1    1
   3  美咲        in play
美咲 1, Zoë 1, 2 played, 0 drawn, level";
    assert_eq!(table.to_string(), expected.replace('ë', "e\u{308}"));
}

#[test]
fn a_long_table_shows_its_last_games() {
    let table = casual(&"AB=A".repeat(25));
    let text = table.to_string();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[1], " ...  80 earlier games");
    assert_eq!(lines[2], "  81  Alice       Alice won     41   20");
    assert_eq!(lines.len(), 24);
    assert_eq!(format!("{table:#}").lines().count(), 103);
}

#[test]
fn the_summary_says_how_the_series_stands() {
    for (results, ending) in [
        ("", "level\nThe series (best of 3) goes on"),
        (
            "B",
            "Ben leads\nThe series (best of 3) can be decided by the next game",
        ),
        ("BB", "Ben wins\nThe series (best of 3) is over"),
    ] {
        let text = played(Series::BestOf(3), false, results).to_string();
        assert!(text.ends_with(ending), "{text}");
    }
}
