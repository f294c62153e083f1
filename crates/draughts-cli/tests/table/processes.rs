//! Saving, against real processes that compete, die and run out of room.

use std::process::{Child, Stdio};
use std::{fs, thread};

use match_table::Table;
use serde_json::json;

use crate::{Sheet, common};

fn spawn(sheet: &Sheet, action: &str, rest: &[&str]) -> Child {
    let mut command = common::command(&sheet.args(action, rest));
    command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

fn successes(children: Vec<Child>) -> usize {
    children
        .into_iter()
        .filter_map(|mut child| child.wait().unwrap().success().then_some(()))
        .count()
}

/// A table that takes a while to write.
fn large_sheet() -> Sheet {
    let sheet = Sheet::absent();
    let mut table = Table::new("Alice", "Ben").unwrap();
    table.note(&"long ".repeat(100_000)).unwrap();
    (0..30).for_each(|_| table.draw().unwrap());
    table.create(&sheet.path).unwrap();
    sheet
}

#[test]
fn forty_processes_at_once_lose_no_result() {
    let sheet = large_sheet();
    let writers = (0..40).map(|n| spawn(&sheet, "win", &[["Alice", "Ben"][n % 2]]));
    assert_eq!(successes(writers.collect()), 40);
    assert_eq!(sheet.json()["wins"], json!({"Alice": 20, "Ben": 20}));
    assert_eq!(sheet.files(), 1);
}

#[test]
fn of_many_processes_that_start_a_table_one_succeeds() {
    let sheet = Sheet::absent();
    let writers = (0..10).map(|_| spawn(&sheet, "new", &["Alice", "Ben"]));
    assert_eq!(successes(writers.collect()), 1);
    assert_eq!(sheet.json()["played"], 0);
    assert_eq!(sheet.files(), 1);
}

#[test]
fn a_killed_writer_leaves_the_old_table_or_the_new() {
    let sheet = large_sheet();
    let saving = sheet.folder.path().join(".club.json.saving");
    let mut killed_in_mid_save = 0;
    for round in 0..2000 {
        let old = Table::load(&sheet.path).unwrap();
        let mut new = old.clone();
        new.draw().unwrap();

        // Most kills wait for the save to start, and then for a different time.
        let mut writer = spawn(&sheet, "draw", &[]);
        while round % 4 != 0 && !saving.exists() && writer.try_wait().unwrap().is_none() {
            thread::yield_now();
        }
        thread::sleep(std::time::Duration::from_micros(round % 20 * 200));
        writer.kill().unwrap();
        writer.wait().unwrap();

        let found = Table::load(&sheet.path).unwrap();
        assert!(found == old || found == new, "round {round}");
        if saving.exists() {
            killed_in_mid_save += 1;
            sheet.ok("draw", &[]);
            assert_eq!(sheet.files(), 1, "the next writer clears up");
        }
        if round >= 40 && killed_in_mid_save >= 5 {
            return;
        }
    }
    panic!("only {killed_in_mid_save} kills landed during a save");
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_whole_and_says_so() {
    let sheet = large_sheet();
    let before = fs::read(&sheet.path).unwrap();
    // A limit on file size fails the write part of the way through, as a full disk would.
    let output = std::process::Command::new("sh")
        .args(["-c", r#"trap '' XFSZ; ulimit -f 8; exec "$@""#, "sh"])
        .arg(env!("CARGO_BIN_EXE_draughts"))
        .args(sheet.args("draw", &[]))
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(
        message.contains("cannot write") && message.contains("unchanged"),
        "{message}"
    );
    assert!(fs::read(&sheet.path).unwrap() == before);
    assert_eq!(sheet.files(), 1);
}
