use match_table::Table;

use crate::common::run;

fn files() -> (tempfile::TempDir, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let (table, pdn) = (path("table.json"), path("games.pdn"));
    (folder, table, pdn)
}

#[test]
fn a_match_fills_its_table_and_its_pdn_file() {
    for variant in ["english", "international", "russian", "turkish", "giveaway"] {
        let (_folder, table, pdn) = files();
        let args = [
            "match",
            "random",
            "random",
            "--games",
            "4",
            "--variant",
            variant,
        ];
        let played =
            run(&[&args[..], &["--table", &table, "--pdn", &pdn, "--json"]].concat()).json();
        assert_eq!(played, run(&["table", "show", &table, "--json"]).json());
        assert!(played["wins"]["random (2)"].is_u64() && played["elo"].is_object());
        let checked = run(&["pdn", "check", &pdn, "--json"]).json();
        assert_eq!(
            [&played["played"], &checked["games"], &checked["legal"]],
            [4; 3]
        );
    }
}

#[test]
fn a_match_goes_on_from_its_table() {
    let play = |games: &str, table: &str, pdn: &str| {
        run(&[
            "match",
            "engine:depth=1",
            "random",
            "--games",
            games,
            "--table",
            table,
            "--pdn",
            pdn,
        ])
        .stdout
    };
    let ((_a, table, pdn), (_b, whole_table, whole_pdn)) = (files(), files());
    play("3", &table, &pdn);
    assert_eq!(play("3", &table, &pdn), play("6", &whole_table, &whole_pdn));
    assert_eq!(
        std::fs::read(pdn).unwrap(),
        std::fs::read(whole_pdn).unwrap()
    );

    let strangers = run(&["match", "engine", "random", "--table", &table]);
    assert_eq!(strangers.code, 1);
    assert_eq!(Table::load(&table).unwrap().standing().played(), 6);
}

#[test]
fn sprt_stops_a_one_sided_match() {
    let played = run(&[
        "match",
        "engine:depth=3",
        "random",
        "--sprt",
        "-10",
        "100",
        "--json",
    ])
    .json();
    assert_eq!(played["sprt"]["decision"], "accept");
    assert!(played["played"].as_u64().unwrap() < 100);
}

#[test]
fn games_are_not_added_to_a_file_of_another_kind() {
    let (_folder, table, _) = files();
    let args = ["match", "random", "random", "--games", "2"];
    assert_eq!(run(&[&args[..], &["--table", &table]].concat()).code, 0);
    let refused = run(&[&args[..], &["--pdn", &table]].concat());
    assert!(refused.code == 2 && refused.stderr.contains("not a PDN file"));
    assert_eq!(Table::load(&table).unwrap().standing().played(), 2);
}
