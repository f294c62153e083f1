use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::{Run, command, run, run_with_input};

const TWO_KINGS_WIN: &str = "B:WK32:BK1,K2";

fn tablebase(action: &str, folder: &Path, rest: &[&str]) -> Run {
    run(&[&["tablebase", action, folder.to_str().unwrap()], rest].concat())
}

fn solve(folder: &Path, rest: &[&str]) -> Run {
    run(&[
        &["solve", "--json", "--tablebase", folder.to_str().unwrap()],
        rest,
    ]
    .concat())
}

#[test]
fn tables_are_built_listed_checked_and_used() {
    let folder = tempfile::tempdir().unwrap();
    let folder = &folder.path().join("new");
    let planned = tablebase("build", folder, &["--pieces", "3", "--dry-run"]);
    assert!(planned.stdout.contains("of memory and") && !folder.exists());
    assert_eq!(
        tablebase("build", folder, &["--pieces", "3", "--json"]).json()["endings"],
        9
    );
    let solved = solve(folder, &["--fen", TWO_KINGS_WIN]).json();
    assert_eq!(
        (&solved["result"], &solved["plies"]),
        (&json!("win"), &json!(33))
    );

    assert_eq!(
        tablebase("build", folder, &["--pieces", "3", "--distances"]).code,
        0
    );
    assert_eq!(solve(folder, &["--fen", TWO_KINGS_WIN]).json()["plies"], 33);
    let limited = solve(
        folder,
        &["--fen", TWO_KINGS_WIN, "--variant", "english+limit=20"],
    )
    .json();
    assert_eq!(limited["result"], "draw");

    let listed = &tablebase("list", folder, &["--json"]).json()["tablebases"][0];
    assert_eq!(
        (&listed["variant"], &listed["pieces"]),
        (&json!("english"), &json!(3))
    );
    assert_eq!(listed["files"][0]["sides"][0]["wins"], 230);
    assert!(
        tablebase("list", folder, &[])
            .stdout
            .contains("complete up to 3 pieces")
    );
    assert_eq!(
        tablebase("check", folder, &["--json"]).json()["positions"],
        199_520
    );
}

#[test]
fn what_is_wrong_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let assert_fails = |run: Run, code, words: &str| {
        assert_eq!(run.code, code, "{}", run.stderr);
        assert!(run.stderr.contains(words), "{}", run.stderr);
    };
    assert_fails(
        tablebase("build", folder, &["--pieces", "20"]),
        2,
        "of memory",
    );
    assert_fails(tablebase("check", folder, &[]), 1, "has no tables");
    assert_fails(
        tablebase("list", &folder.join("nowhere"), &[]),
        2,
        "nowhere",
    );
    assert_eq!(
        tablebase("build", folder, &["--pieces", "2", "--distances"]).code,
        0
    );
    let russian = ["--variant", "russian", "--fen", "W:WKa1:BKh6"];
    assert_fails(solve(folder, &russian), 1, "no tables for russian");
    let mut by_variable = command(&[&["solve"], &russian[..]].concat());
    assert!(
        by_variable
            .env("DRAUGHTS_TABLEBASE", folder)
            .output()
            .unwrap()
            .status
            .success()
    );

    let name = "english.0m1k-0m1k.dtb";
    let mut bytes = fs::read(folder.join(name)).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(folder.join(name), bytes).unwrap();
    assert_fails(tablebase("check", folder, &[]), 1, name);
    assert_fails(solve(folder, &["--fen", "B:WK32:BK1"]), 1, name);
}

/// The counts are from a separate program.
#[test]
fn a_build_that_is_killed_goes_on_to_the_right_tables() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, options) = (folder.path(), ["--pieces", "4", "--distances", "--json"]);
    let mut build = command(
        &[
            &["tablebase", "build", folder.to_str().unwrap()],
            &options[..],
        ]
        .concat(),
    );
    let mut child = build
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !folder.join("english.1m1k-0m2k.dtl").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let finished = tablebase("build", folder, &options).json()["finished"].as_u64();
    assert!(finished > Some(10), "{finished:?}");

    let listed = tablebase("list", folder, &["--json"]).json();
    let files = listed["tablebases"][0]["files"].as_array().unwrap();
    let sides = Vec::from_iter(
        files
            .iter()
            .flat_map(|file| file["sides"].as_array().unwrap()),
    );
    let table = include_str!("../../../draughts-engine/tests/data/english-endgames.tsv");
    assert_eq!(sides.len(), table.lines().count() - 1);
    for row in table.lines().skip(1) {
        let row = Vec::from_iter(row.split('\t').map(|field| field.parse::<u64>().unwrap()));
        let material = format!("{}m{}k-{}m{}k", row[1], row[0], row[3], row[2]);
        let side = sides
            .iter()
            .find(|side| side["material"] == material)
            .unwrap();
        let fields = [
            "positions",
            "wins",
            "draws",
            "losses",
            "longest_win",
            "longest_loss",
        ];
        assert_eq!(
            fields.map(|field| side[field].as_u64().unwrap_or(0)),
            row[4..],
            "{material}"
        );
    }
}

#[test]
fn analyse_play_and_matches_use_the_tables_and_tell_of_damage() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        tablebase("build", folder.path(), &["--pieces", "3"]).code,
        0
    );
    let with_tables = |command: &[&str], input| {
        let tables = [
            "--fen",
            "B:WK32:B1,K2",
            "--tablebase",
            folder.path().to_str().unwrap(),
        ];
        run_with_input(&[command, &tables].concat(), input)
    };
    let six = ["--fen", "B:W14,23,K32:B9,K1,K2", "--depth", "1", "--json"];
    let score = |command: &mut Command| {
        let output = command.output().unwrap().stdout;
        let found = serde_json::from_slice::<Value>(&output).unwrap();
        assert!(found["score"].as_f64().unwrap() < 10.0, "{found}");
        found["winner_ignoring_draw_rules"].clone()
    };
    let mut analyse = command(&[&["analyse"], &six[..]].concat());
    let without = score(analyse.env_remove("DRAUGHTS_TABLEBASE"));
    let with = score(analyse.env("DRAUGHTS_TABLEBASE", folder.path()));
    assert_eq!((with, without), (json!("black"), Value::Null));

    let name = "english.1m1k-0m1k.dtb";
    let mut bytes = fs::read(folder.path().join(name)).unwrap();
    bytes[140] ^= 1;
    fs::write(folder.path().join(name), bytes).unwrap();
    let analysed = with_tables(&["analyse", "--depth", "4"], "");
    assert!(
        analysed.code == 1 && analysed.stderr.contains(name),
        "{}",
        analysed.stderr
    );
    let played = with_tables(&["play", "--engine", "easy", "--side", "white"], "quit\n");
    assert!(played.stderr.contains(name), "{}", played.stderr);

    let openings = folder.path().join("openings.txt");
    fs::write(&openings, "B:WK32:B1,K2\n").unwrap();
    let player = format!("engine:depth=2,tablebase={}", folder.path().display());
    for contest in ["match", "tournament"] {
        let openings = openings.to_str().unwrap();
        let table = folder.path().join(contest);
        let table = table.to_str().unwrap();
        let played = run(&[
            contest,
            &player,
            "engine:depth=1",
            "--openings",
            openings,
            "--table",
            table,
            "--threads",
            "1",
        ]);
        assert_eq!(played.code, 1, "{}", played.stderr);
        assert_eq!(run(&["table", "show", table, "--json"]).json()["played"], 0);
        assert_eq!(played.stderr.matches(name).count(), 1, "{}", played.stderr);
    }
}
