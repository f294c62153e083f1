//! The table and the PDN file hold the same whole games, whatever happens.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use draughts_pdn::Encoding;
use match_table::Table;

use crate::common::{run, run_with_input};
use crate::{Files, assert_refused, wait_until};

const MATCH: &str = "match random random --games 20";
const ENDLESS: &str = "match random random --games 1000000 --threads 1";

fn has_journal(files: &Files) -> bool {
    Path::new(&files.path(".games.pdn.adding")).exists()
}

#[test]
fn after_a_hundred_kills_the_files_are_those_of_an_unbroken_match() {
    let whole = Files::new();
    whole.run("match random random --games 200").json();
    let (mut lot, mut in_mid_save) = (1u64, 0);
    for _ in 0..20 {
        let files = Files::new();
        let mut length = Duration::from_millis(20);
        for round in 0..5 {
            lot = lot.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let share = (lot >> 40) as f64 / f64::from(1 << 24);
            let mut victim = files.spawn(MATCH);
            // Some kills come at any time in the run, and some soon after a save has begun.
            if round % 2 == 0 {
                wait_until(|| has_journal(&files) || victim.0.try_wait().unwrap().is_some());
            }
            std::thread::sleep(length.mul_f64(if round % 2 == 0 { share / 20.0 } else { share }));
            drop(victim);
            in_mid_save += u32::from(has_journal(&files));

            let started = Instant::now();
            files.run(MATCH).json();
            length = started.elapsed();
            files.assert_same_games();
            assert_eq!(files.names(), ["games.pdn", "table.json"]);
        }
        assert!(
            fs::read(&whole.pdn)
                .unwrap()
                .starts_with(&fs::read(&files.pdn).unwrap())
        );
    }
    println!("{in_mid_save} of 100 kills came during a save");
    assert!(in_mid_save > 0);
}

/// Leaves the files as a kill does between the PDN's write and the table's.
fn killed_before_the_table_is_saved(files: &Files) {
    files.run(MATCH).json();
    for _ in 0..1000 {
        let victim = files.spawn(ENDLESS);
        wait_until(|| has_journal(files));
        let length = fs::metadata(&files.pdn).unwrap().len();
        wait_until(|| fs::metadata(&files.pdn).unwrap().len() > length);
        drop(victim);
        // The kill may also have come in the middle of the PDN's write.
        let (pdn, journal) = (
            fs::read(&files.pdn).unwrap(),
            fs::read(files.path(".games.pdn.adding")),
        );
        let is_written = journal.is_ok_and(|journal| journal.ends_with(&pdn[pdn.len() - 100..]));
        if is_written && files.records().len() as u64 > files.played() {
            return;
        }
    }
    panic!("no kill came at that moment");
}

#[test]
fn half_a_game_is_taken_out() {
    let files = Files::new();
    killed_before_the_table_is_saved(&files);
    let bytes = fs::read(&files.pdn).unwrap();
    fs::write(&files.pdn, &bytes[..bytes.len() - 30]).unwrap();
    files.run(MATCH).json();
    files.assert_same_games();
}

#[test]
fn half_a_game_that_cannot_be_told_from_a_users_own_is_reported() {
    let files = Files::new();
    killed_before_the_table_is_saved(&files);
    let text = fs::read_to_string(&files.pdn).unwrap();
    let edited = format!(
        "{}\n\n[Event \"mine\"]\n1. 11-15 *\n",
        &text[..text.len() - 30]
    );
    fs::write(&files.pdn, edited).unwrap();
    let said = files.run(MATCH).stderr;
    assert!(said.contains("may hold part of a game"), "{said}");
    assert!(fs::read_to_string(&files.pdn).unwrap().contains("mine"));
}

#[test]
fn mending_keeps_what_another_program_has_added() {
    const OTHER: &str = "\n[GameType \"21\"]\n[Event \"club\"]\n\n1. 11-15 *\n";
    let files = Files::new();
    killed_before_the_table_is_saved(&files);
    let read = || fs::read_to_string(&files.pdn).unwrap();
    fs::write(&files.pdn, read() + OTHER).unwrap();
    files.run(MATCH).json();
    assert!(read().contains(OTHER));
    fs::write(&files.pdn, read().replace(OTHER, "")).unwrap();
    files.assert_same_games();
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_both_files_whole_at_once() {
    use std::os::unix::process::ExitStatusExt;

    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let files = Files::new();
        let mut running = files.spawn(ENDLESS);
        wait_until(|| files.played() > 0);
        assert_eq!(running.signal(name).signal(), Some(number));
        files.assert_same_games();
        assert_eq!(files.names(), ["games.pdn", "table.json"]);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_both_files_whole_at_once() {
    // A limit on file size fails a write part of the way through. With the long note it is the
    // table's, and otherwise the journal's or the PDN's.
    for (blocks, note) in [(8, 1), (30, 1), (41, 1), (200, 1), (200, 300_000)] {
        let files = Files::new();
        files.run(MATCH).json();
        Table::update(&files.table, |table| table.note(&"x".repeat(note))).unwrap();
        let output = std::process::Command::new("sh")
            .args([
                "-c",
                &format!(r#"trap '' XFSZ; ulimit -f {blocks}; exec "$@""#),
                "sh",
            ])
            .arg(env!("CARGO_BIN_EXE_draughts"))
            .args(files.args(ENDLESS))
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && message.contains("cannot write"),
            "{message}"
        );
        files.assert_same_games();
        assert_eq!(files.names(), ["games.pdn", "table.json"]);
        files.run(MATCH).json();
        files.assert_same_games();
    }
}

#[test]
fn a_second_run_on_a_table_is_refused() {
    let files = Files::new();
    let first = files.spawn("match random random --games 1000000 --threads 1");
    wait_until(|| files.played() > 0);
    assert_refused(&files.run(MATCH), 2, "in use by another run");
    drop(first);
    files.run(MATCH).json();
    files.assert_same_games();
}

#[test]
fn two_matches_may_share_a_pdn_file() {
    let (one, mut two) = (Files::new(), Files::new());
    two.pdn.clone_from(&one.pdn);
    let runs = [&one, &two].map(|files| files.spawn("match random random --games 300"));
    assert!(
        runs.into_iter()
            .all(|mut run| run.0.wait().unwrap().success())
    );
    assert_eq!(one.records().len(), 600);
}

#[test]
fn games_are_added_in_the_files_own_encoding() {
    const OLD: &str =
        "[Event \"Чемпионат Советского Союза по шашкам\"]\n[GameType \"25\"]\n1. c3-d4 *";
    for (label, mark) in [
        ("utf-16le", "\u{feff}"),
        ("utf-16be", "\u{feff}"),
        ("windows-1251", ""),
    ] {
        let (files, encoding) = (Files::new(), label.parse::<Encoding>().unwrap());
        let old = encoding.encode(&format!("{mark}{OLD}")).unwrap();
        fs::write(&files.pdn, &old).unwrap();
        if mark.is_empty() {
            assert_refused(
                &files.run("match random:name=美咲 random"),
                2,
                "names cannot be written",
            );
            assert_eq!(files.names(), ["games.pdn"]);
        }
        files.run("match random:name=Пётр random --games 2").json();
        let records = files.records();
        assert_eq!(
            (records.len(), records[1].tag("Black")),
            (3, Some("Пётр")),
            "{label}"
        );
        assert!(fs::read(&files.pdn).unwrap().starts_with(&old));
    }
}

#[test]
fn games_are_never_added_where_they_cannot_be_read() {
    for end in [
        "1. 11-15 {an open comment",
        "1. 11-15 (1. 9-13",
        "[Event \"cut",
        "1. 11-",
    ] {
        let files = Files::new();
        files.write(
            "games.pdn",
            &format!("[GameType \"21\"]\n1. 9-13 *\n\n[GameType \"21\"]\n{end}"),
        );
        let played = files.run("match random random --games 2");
        if played.code == 0 {
            let records = draughts_pdn::Reader::new(fs::File::open(&files.pdn).unwrap());
            let ours = records
                .flatten()
                .filter(|record| record.tag("Round").is_some());
            assert_eq!(
                ours.filter(|record| record.to_game().is_ok()).count(),
                2,
                "{end}"
            );
        } else {
            assert_refused(&played, 2, "middle of a game");
        }
    }
}

#[test]
fn one_file_cannot_be_both() {
    let mut files = Files::new();
    files.pdn.clone_from(&files.table);
    assert_refused(&files.run(MATCH), 2, "same file");
    assert!(files.names().is_empty());
}

#[test]
fn a_read_only_file_is_refused_by_every_command() {
    let files = Files::new();
    files.run(MATCH).json();
    let game = files.write("game.pdn", "");
    for path in [&files.table, &game] {
        let mut permissions = fs::metadata(path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
    }
    assert_refused(&files.run(MATCH), 2, "read-only");
    assert_refused(&run(&["table", "draw", &files.table]), 2, "read-only");
    assert_refused(
        &run_with_input(&["play", "--save", &game], "11-15\n"),
        2,
        "read-only",
    );
    assert_eq!((files.played(), fs::read(&game).unwrap().len()), (20, 0));
}

#[test]
fn play_clears_away_what_a_killed_save_left() {
    let files = Files::new();
    files.write(".games.pdn.saving", "[GameType");
    let played = run_with_input(&["play", "--save", &files.pdn], "11-15\n");
    assert_eq!(played.code, 0, "{}", played.stderr);
    assert_eq!(files.names(), ["games.pdn"]);
}
