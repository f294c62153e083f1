//! Hub engines as players: our own, and mocks that misbehave.

use std::fs;
use std::process::{Command, Stdio};

use draughts_core::Variant;
use serde_json::json;

use crate::{Files, assert_refused, wait_until};

const BINARY: &str = env!("CARGO_BIN_EXE_draughts");

/// An engine that logs its id and what it is told, and answers `go` by running `act`.
fn mock(files: &Files, first: &str, act: &str) -> String {
    let script = format!(
        r#"echo $$ >> pids
        {first}
        while read -r word rest; do
            echo "$word $rest" >> heard
            case $word in
                hub) echo 'id name=mock'; echo wait ;;
                init) echo ready ;;
                ping) echo pong ;;
                go) {act} ;;
            esac
        done"#
    );
    files.write("mock.sh", &script);
    format!("hub:cmd=sh~mock.sh,name=mock,dir={}", files.path(""))
}

fn pids(files: &Files) -> Vec<String> {
    let text = fs::read_to_string(files.path("pids")).unwrap_or_default();
    text.lines().map(String::from).collect()
}

fn is_alive(pid: &String) -> bool {
    // An orphan that nobody has reaped yet is dead, but can still be signalled.
    let is_zombie =
        fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z "));
    let mut probe = Command::new("sh");
    probe
        .args(["-c", &format!("kill -0 {pid}")])
        .stderr(Stdio::null());
    !is_zombie && probe.status().unwrap().success()
}

#[test]
fn our_own_hub_plays_every_rule_set() {
    let house = ["russian+giveaway", "english+huffing", "turkish+limit=20"];
    let presets = Variant::PRESETS.iter().map(Variant::to_string);
    for rules in presets.chain(house.map(String::from)) {
        let files = Files::new();
        let line =
            format!("match hub:cmd='{BINARY}'~hub,depth=3 random --variant {rules} --games 2");
        assert_eq!(files.run(&line).json()["faults"], json!([]), "{rules}");
        files.assert_same_games();
    }
}

#[test]
fn a_bad_opponent_forfeits_each_game_and_is_started_again() {
    for (act, limit, words) in [
        (
            "echo 'out of memory' >&2; exit 3",
            "",
            "exit status: 3), saying: out of memory",
        ),
        ("kill -s KILL $$", "", "it exited (signal: 9"),
        ("sleep 100 & echo $! >> pids; exit", "", "it exited"),
        ("exec sleep 100 >&-", "", "closed its output"),
        ("exec sleep 100", ",time=0.01", "no move came within 2.0 s"),
        ("exec yes 'info depth=1'", "", "flooded"),
        ("exec cat /dev/zero", "", "longer than"),
        ("yes >&2", ",time=0.01", "no move came"),
        (
            r"printf 'h\033[2Jm\377\n'",
            ",time=0.01",
            r"unknown line `h\u{1b}[2Jm",
        ),
        ("echo 'done move=1-32'", "", "illegal move"),
        ("echo 'done move=\"}[%huff 1]{\"'", "", "illegal move"),
        ("echo done", "", "no move"),
        (
            "echo 'error message=\"no book\"'",
            "",
            "reported an error: no book",
        ),
    ] {
        let files = Files::new();
        let player = mock(&files, "", act);
        let played = files
            .run(&format!(
                "match {player}{limit} random --games 2 --threads 2"
            ))
            .json();
        assert_eq!(
            (&played["wins"]["random"], &played["endings"]),
            (&json!(2), &json!({"forfeit": 2}))
        );
        for fault in played["faults"].as_array().unwrap() {
            assert!(
                fault["player"] == "mock" && fault["ending"].as_str().unwrap().contains(words),
                "{fault}"
            );
        }
        files.assert_same_games();
        assert!(
            fs::read_to_string(&files.pdn)
                .unwrap()
                .contains("forfeited")
        );
        assert!(pids(&files).len() >= 2);
        wait_until(|| !pids(&files).iter().any(is_alive));
    }
}

#[test]
fn an_engine_that_crashes_once_plays_on() {
    let files = Files::new();
    let player = mock(
        &files,
        &format!("[ -e heard ] && exec '{BINARY}' hub"),
        "exit 1",
    );
    let line =
        format!("match {player},depth=4 random --games 4 --threads 1 --variant international");
    let played = files.run(&line).json();
    assert_eq!(played["wins"], json!({"mock": 3, "random": 1}));
    assert_eq!(pids(&files).len(), 2);
}

#[test]
fn a_stall_on_the_clock_loses_on_time() {
    let files = Files::new();
    let player = mock(&files, "", ":");
    let line =
        format!("match {player},clock=20/0.3+0.1,nodes=7,param.book='a,~b' random --games 1");
    assert_eq!(files.run(&line).json()["endings"], json!({"time": 1}));
    files.assert_same_games();
    let heard = fs::read_to_string(files.path("heard")).unwrap();
    assert!(
        heard.contains("set-param name=book value=\"a, b\"\n"),
        "{heard}"
    );
    assert!(
        heard.contains("level nodes=7 moves=20 time=0.2000 inc=0.1000\n"),
        "{heard}"
    );
}

#[test]
fn an_engine_that_cannot_start_is_an_error_before_anything_is_written() {
    for command in ["match", "tournament random"] {
        for (first, words) in [
            ("echo 'no weights' >&2; exit 1", "no weights"),
            ("exec sleep 100", "no `wait` came"),
            ("echo 'error message=licence'", "licence"),
        ] {
            let files = Files::new();
            let timeout = if first.contains("sleep") { 0.2 } else { 30.0 };
            let player = mock(&files, first, ":");
            assert_refused(
                &files.run(&format!("{command} random {player},timeout={timeout}")),
                2,
                words,
            );
            assert!(
                !files
                    .names()
                    .iter()
                    .any(|name| name.contains("table") || name.contains("games"))
            );
        }
    }
    let files = Files::new();
    assert_refused(
        &files.run("match random hub:cmd=./no-such-engine"),
        2,
        "cannot be run",
    );
    // No shell reads the command.
    let line = format!(
        "match random hub:cmd=true~;~touch~{}",
        files.path("touched")
    );
    assert_refused(&files.run(&line), 2, "cannot start");
    assert!(files.names().is_empty());
}

#[test]
fn no_child_or_grandchild_outlives_us() {
    for (command, signal) in [
        ("match", "INT"),
        ("match", "KILL"),
        ("tournament", "INT"),
        ("tournament", "TERM"),
    ] {
        let files = Files::new();
        let player = mock(
            &files,
            "trap '' INT TERM HUP",
            "sleep 100 & echo $! >> pids; wait",
        );
        let mut running = files.spawn(&format!("{command} {player},time=50 random --threads 1"));
        wait_until(|| pids(&files).len() == 2);
        assert!(pids(&files).iter().all(is_alive));
        running.signal(signal);
        wait_until(|| !pids(&files).iter().any(is_alive));
        assert_eq!(
            files.records().len(),
            0,
            "a game that was called off is no forfeit"
        );
    }
}

#[test]
fn a_table_is_not_continued_by_a_program_that_has_changed() {
    let files = Files::new();
    let line = |act| format!("match {} random --games 2", mock(&files, "", act));
    assert_eq!([0, 1].map(|_| files.run(&line("exit")).code), [0, 0]);
    assert_refused(&files.run(&line("exit 3")), 1, "program of mock");
    assert_eq!(files.played(), 4);
}

#[test]
fn a_damaged_tablebase_behind_hub_stops_the_match() {
    let files = Files::new();
    let player = mock(
        &files,
        "",
        "echo 'error message=\"block 3\" cause=tablebase'",
    );
    assert_refused(&files.run(&format!("match {player} random")), 1, "block 3");
    assert_eq!(files.played(), 0);
}
