//! Matches and tournaments, with real files, processes and connections.

#[path = "../common/mod.rs"]
mod common;
mod dxp;
mod files;
#[cfg(unix)]
mod hub;
mod results;
mod stored;
mod tournament;

use std::fs::{self, File};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use draughts_core::Color;
use draughts_pdn::{Reader, Record};
use match_table::Table;

use common::Run;

/// A folder with a table and a PDN file.
struct Files {
    folder: tempfile::TempDir,
    table: String,
    pdn: String,
}

impl Files {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
        let (table, pdn) = (path("table.json"), path("games.pdn"));
        Self { folder, table, pdn }
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    fn write(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// The words of `line`, in which `~` stands for a space, and the options for the files.
    fn args(&self, line: &str) -> Vec<String> {
        let files = ["--table", &self.table, "--pdn", &self.pdn, "--json"];
        let words = line.split(' ').map(|word| word.replace('~', " "));
        words.chain(files.map(String::from)).collect()
    }

    fn run(&self, line: &str) -> Run {
        common::run(&Vec::from_iter(self.args(line).iter().map(String::as_str)))
    }

    fn spawn(&self, line: &str) -> Running {
        let mut command = common::command(&[]);
        command.args(self.args(line)).stdout(Stdio::null());
        Running(command.spawn().unwrap())
    }

    fn played(&self) -> u64 {
        Table::load(&self.table).map_or(0, |table| table.standing().played())
    }

    fn records(&self) -> Vec<Record> {
        if fs::metadata(&self.pdn).unwrap().len() == 0 {
            return Vec::new();
        }
        let records = Reader::new(File::open(&self.pdn).unwrap());
        records.map(Result::unwrap).collect()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|e| e.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// Checks that the PDN file has the table's games, whole and in order, and no others.
    #[track_caller]
    fn assert_same_games(&self) {
        let (table, records) = (Table::load(&self.table).unwrap(), self.records());
        assert_eq!(records.len(), table.rows().len());
        for (record, row) in records.iter().zip(table.rows()) {
            assert_eq!(record.warnings(), []);
            assert_eq!(record.tag("Round"), Some(&*row.number().to_string()));
            let outcome = record.to_game().unwrap().outcome().unwrap();
            let name = |color: Color| record.tag(&color.to_string()).unwrap();
            let winner = row.result().unwrap().winner().map(|seat| table.name(seat));
            assert_eq!(outcome.winner().map(name), winner);
            assert_eq!(Some(outcome.reason().code()), row.reason());
        }
    }
}

/// A process that is killed when it is dropped, so also when a test fails.
struct Running(Child);

impl Running {
    #[cfg(unix)]
    fn signal(&mut self, name: &str) -> std::process::ExitStatus {
        let mut kill = std::process::Command::new("sh");
        kill.args(["-c", &format!("kill -s {name} {}", self.0.id())]);
        assert!(kill.status().unwrap().success());
        self.0.wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "it never happened"
        );
        std::thread::sleep(Duration::from_micros(200));
    }
}

#[track_caller]
fn assert_refused(run: &Run, code: i32, words: &str) {
    assert!(
        run.code == code && run.stderr.contains(words),
        "{}: {}",
        run.code,
        run.stderr
    );
}
