use match_table::{Error, Seat, Table};

#[test]
fn names_may_be_in_any_script() {
    for (one, two) in [
        ("Дарья", "美咲"),
        ("علی\u{200c}رضا", "दीपा"),
        ("Jose", "José"),
        ("draw", "🦀"),
    ] {
        let table = Table::new(one, two).unwrap();
        assert_eq!(Seat::BOTH.map(|seat| table.name(seat)), [one, two]);
        assert_eq!(Table::from_json(table.to_json()), Ok(table));
    }
}

#[test]
fn case_and_spacing_do_not_make_another_name() {
    for (name, variant) in [
        ("Ben", "ben"),
        ("Ben", " Ben\u{a0}"),
        ("Ben", "B\u{200b}en"),
        ("Ben", "Ｂｅｎ"),
        ("Mary Ann", "MaryAnn"),
        ("José", "JOSE\u{301}"),
        ("Strauß", "STRAUSS"),
        ("Strauß", "STRAUẞ"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("İpek", "ipek"),
        ("Işık", "IŞIK"),
    ] {
        assert!(
            matches!(Table::new(name, variant), Err(Error::SameNames { .. })),
            "{variant}"
        );
        assert_eq!(
            Table::new("Alice", name).unwrap().seat(variant),
            Ok(Seat::Two)
        );
    }
}

#[test]
fn empty_names_and_control_characters_are_refused() {
    for name in ["", "  ", "\u{3000}", "\u{200b}", "\u{3164}"] {
        assert_eq!(Table::new(name, "Ben"), Err(Error::EmptyName), "{name:?}");
    }
    for name in [
        "A\n",
        "A\tB",
        "\x1b[31mA",
        "A\u{9b}",
        "A\u{202e}",
        "A\u{2028}B",
    ] {
        let error = Table::new("Ben", name).unwrap_err();
        assert!(matches!(error, Error::ControlInName { .. }), "{name:?}");
        assert!(
            error
                .to_string()
                .chars()
                .all(|c| c.is_ascii_graphic() || c == ' ')
        );
    }
}

#[test]
fn an_unknown_name_lists_the_players() {
    let error = Table::new(" Mary  Ann ", "Ben")
        .unwrap()
        .win("Cai\x1b")
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"nobody here is called "Cai\u{1b}": the players are Mary Ann and Ben"#
    );
}
