//! A contest goes on from its table only as the same contest, however it is spelt.

use std::fs;

use crate::{Files, assert_refused};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn stored(table: &str) -> Files {
    let (files, table) = (Files::new(), format!("{ROOT}/tests/stored/{table}"));
    fs::copy(format!("{table}.json"), &files.table).unwrap();
    let _ = fs::copy(format!("{table}.pdn"), &files.pdn);
    files
}

#[test]
fn the_matches_and_tournaments_of_earlier_releases_go_on() {
    let files = stored("38f44d9/match");
    files.run("match engine:depth=1 random --games 2").json();
    assert_eq!((files.played(), files.records().len()), (6, 6));

    let files = stored("25cb8b9/match");
    let rest = "--variant international+8x8+russian-draws+algebraic --games 3";
    let other = files.run(&format!(
        "match engine:nodes=500,depth=2 engine:depth=3,name=old {rest}"
    ));
    assert_refused(&other, 1, "depth=3");
    files
        .run(&format!(
            "match engine:name=old,depth=1 engine:depth=2,nodes=500 {rest}"
        ))
        .json();
    assert_eq!(files.played(), 8);
    files.assert_same_games();

    let files = stored("25cb8b9/tournament");
    let before = match_table::Tournament::load(&files.table).unwrap();
    files
        .run("tournament engine:depth=2 random engine:Depth=1 --games 4")
        .json();
    let after = match_table::Tournament::load(&files.table).unwrap();
    assert!(!before.is_over() && after.is_over());
    assert_eq!(
        files.records().len() as u64,
        after.played() - before.played()
    );
}

#[test]
fn other_weights_under_the_same_name_are_another_player() {
    let files = Files::new();
    let path = files.path("a,b.weights");
    let use_weights = |name| {
        fs::copy(
            format!("{ROOT}/crates/draughts-engine/weights/{name}.weights"),
            &path,
        )
        .unwrap()
    };
    let line = format!("match engine:depth=1,weights='{path}' random --games 2");
    use_weights("english");
    files.run(&line).json();
    files.run(&line).json();
    use_weights("italian");
    assert_refused(&files.run(&line), 1, "weights=");
    assert_eq!(files.played(), 4);
}

#[test]
fn a_tournament_sets_repeated_games_aside_as_a_match_does() {
    let one_game = Files::new();
    let players = "engine:depth=1,name=A engine:depth=1,name=B";
    one_game.run(&format!("match {players} --games 1")).json();
    let game = one_game.records()[0].to_game().unwrap();
    let lines = (4..9).map(|plies| {
        let moves = game.history()[..plies]
            .iter()
            .map(|entry| format!(" {entry}"));
        format!("1.{} *\n", String::from_iter(moves))
    });
    let openings = one_game.write("lines.txt", &String::from_iter(lines));
    for command in ["match", "tournament"] {
        let files = Files::new();
        let run = files.run(&format!(
            "{command} {players} --games 10 --openings {openings}"
        ));
        assert!(
            run.stderr.contains("8 games were set aside"),
            "{}",
            run.stderr
        );
        assert_eq!(files.records().len(), 2);
    }
}

#[test]
fn a_bad_player_is_refused_with_its_cause() {
    for (text, cause) in [
        ("alice", "`alice` is not a player"),
        ("random:depth=1", "`depth` is not a setting"),
        ("engine:hash=0", "for hash"),
    ] {
        assert_refused(&Files::new().run(&format!("match {text} random")), 2, cause);
    }
}
