//! Real files, which belong to other people and are not part of the project.
//!
//! `PDN_CORPUS` names a folder that holds `standard/succeed` and `standard/fail` (the test files
//! of the PDN 3.0 standard, by Wieger Wesselink) and `archives`:
//!
//! ```text
//! PDN_CORPUS=/path/to/folder cargo test -p draughts-pdn --test pdn -- --ignored
//! ```

use std::path::PathBuf;

use draughts_core::Variant;
use draughts_pdn::{Error, ErrorKind, Record, WarningKind};

use crate::lossless::{lost_words, rewritten};
use crate::{games, grammar};

// Each file's games, counted by their most frequent tag.
const SUCCEED: &[(&str, usize)] = &[
    ("090417ronde12", 7),
    ("Campionato Assoluto 2005", 53),
    ("Cat.B1", 37),
    ("Cat.D1", 19),
    ("DUTCH96H", 13),
    ("OCA_2.0", 43),
    ("PROF2", 16),
    ("PWCP 2a", 59),
    ("PWCP_2", 51),
    ("Principles of Strategy", 16),
    ("Tricks traps and shots", 91),
    ("alphanumeric", 1),
    ("beginner", 58),
    ("borderclassics", 183),
    ("bridges", 267),
    ("candidate95", 8),
    ("fen", 3),
    ("gameterminator", 1),
    ("gem", 162),
    ("goulds", 262),
    ("inferno", 68),
    ("kurnik", 4),
    ("linecomment", 1),
    ("lpc", 100),
    ("movestrength", 1),
    ("mrcd2000kval", 40),
    ("mrcd2006", 44),
    ("mrcd2007", 102),
    ("nk ronde 01", 7),
    ("nk ronde 02", 7),
    ("nk2003-amsterdam", 33),
    ("rk ronde 12", 7),
    ("schildpad", 34),
    ("string", 1),
    ("unicode", 1),
    ("ussr1947", 153),
    ("variation", 1),
    ("windragon", 1),
    ("wk2003", 23),
];

const FAIL: &[(&str, usize)] = &[
    ("40Camp.DamaInternazionaleAssoluto", 45),
    ("Cat.A1", 35),
    // The last is the end of game 43, which has strayed to the end of the file.
    ("Cat.C1", 46),
    ("abatsiev", 56),
    ("delfts", 2),
    ("mrdrcd07", 72),
    ("mrdrcd08", 40),
    ("nested_comment", 1),
];

/// The name, the rules, the games, and the game that does not replay.
const ARCHIVES: &[(&str, &str, usize, Option<u64>)] = &[
    ("english-tinsley", "english", 724, Some(541)),
    ("english-playstrategy", "english", 30, None),
    ("international-toprest1", "international", 27, None),
    (
        "international-giveaway-lidraughts",
        "international+giveaway",
        25,
        None,
    ),
    ("russian-cp1251", "russian", 56, None),
    ("russian-cp866", "russian", 54, None),
    ("russian-short-moves", "russian", 6, None),
    ("brazilian-lidraughts", "brazilian", 10, None),
    // These records have tags and no moves.
    ("frisian-lidraughts", "frisian", 10, None),
    ("frysk-lidraughts", "frysk", 10, None),
    ("breakthrough-lidraughts", "breakthrough", 10, None),
];

fn corpus(folder: &str) -> PathBuf {
    let root = std::env::var_os("PDN_CORPUS").expect("set PDN_CORPUS to the folder of real files");
    PathBuf::from(root).join(folder)
}

fn file(folder: &str, name: &str) -> Vec<Record> {
    let path = corpus(folder).join(format!("{name}.pdn"));
    games(std::fs::read(&path).unwrap_or_else(|error| panic!("{path:?}: {error}")))
}

fn is_warned_about(record: &Record) -> bool {
    let of_replay = record.replay(None).map(|replay| replay.warnings().to_vec());
    let mut warnings = record.warnings().iter().chain(of_replay.iter().flatten());
    warnings.any(|warning| warning.kind() != WarningKind::AssumedRules)
}

/// Writes the games that replay as strict PDN, and checks that they read back the same. It
/// returns how many they are.
fn assert_formats(records: &[Record], rules: Option<Variant>, name: &str) -> usize {
    let replays: Vec<_> = records.iter().flat_map(|r| r.replay(rules)).collect();
    for replay in &replays {
        let strict = replay.to_strict();
        let text = strict.to_string();
        grammar::assert_strict(&text);
        let back: Record = text.parse().unwrap();
        assert_eq!((&back, back.warnings()), (&strict, &[][..]), "{name}");
        let mut again = back.replay(None).unwrap();
        assert!(again.check_variations().is_empty(), "{name}: {text}");
        assert_eq!(again.game().history(), replay.game().history(), "{name}");
        assert_eq!(again.variant(), replay.variant());
        assert_eq!(again.winner(), replay.winner());
        assert_eq!(again.to_strict(), strict, "{name}");
    }
    replays.len()
}

#[test]
#[ignore = "needs PDN_CORPUS"]
fn the_standards_files_are_read() {
    let mut legal = 0;
    for (folder, files) in [("standard/succeed", SUCCEED), ("standard/fail", FAIL)] {
        assert_eq!(corpus(folder).read_dir().unwrap().count(), files.len());
        for &(name, count) in files {
            let records = file(folder, name);
            assert_eq!(records.len(), count, "{name}");
            let rewritten: String = records.iter().map(Record::to_string).collect();
            assert_eq!(games(rewritten), records, "{name}");
            legal += assert_formats(&records, None, name);
            if folder == "standard/fail" {
                assert!(records.iter().any(is_warned_about), "{name}");
            }
        }
    }
    // Most of the others are problems with no moves, and need their rules named.
    assert_eq!(legal, 1424);
}

#[test]
#[ignore = "needs PDN_CORPUS"]
fn the_standards_czech_and_italian_games_replay() {
    for (folder, name) in [
        ("standard/succeed", "mrcd2000kval"),
        ("standard/succeed", "mrcd2006"),
        ("standard/succeed", "mrcd2007"),
        ("standard/fail", "mrdrcd07"),
        ("standard/fail", "mrdrcd08"),
    ] {
        let records = file(folder, name);
        let legal = assert_formats(&records, None, name);
        assert!(
            records
                .iter()
                .all(|record| record.to_game().unwrap().variant() == Variant::CZECH)
        );
        assert_eq!(legal, records.len(), "{name}");
    }

    // Game 46 ends with `3x26`, which could take either of two sets of men.
    let records = file("standard/succeed", "Campionato Assoluto 2005");
    for rules in [Some(Variant::ITALIAN), None] {
        assert_eq!(assert_formats(&records, rules, "Italian"), 52);
        let error = records[45].replay(rules).unwrap_err();
        assert_eq!(
            (error.kind(), error.ply()),
            (ErrorKind::AmbiguousMove, Some(26))
        );
    }
}

#[test]
#[ignore = "needs PDN_CORPUS"]
fn the_archives_replay_before_and_after_formatting() {
    for &(name, rules, count, bad_game) in ARCHIVES {
        let (records, rules) = (file("archives", name), rules.parse::<Variant>().unwrap());
        assert_eq!(records.len(), count, "{name}");
        for choice in [Some(rules), None] {
            let mut errors: Vec<Error> = Vec::new();
            for record in &records {
                match record.replay(choice) {
                    Ok(replay) => assert_eq!(replay.variant(), rules, "{name}"),
                    Err(error) => errors.push(error),
                }
            }
            let found = errors.iter().map(|e| (e.game(), e.ply()));
            let expected = bad_game.map(|game| (Some(game), Some(123)));
            assert!(found.eq(expected), "{name}: {errors:?}");
            if choice.is_some() {
                assert!(errors.iter().all(|e| e.kind() == ErrorKind::IllegalMove));
            }
        }
        let legal = count - usize::from(bad_game.is_some());
        assert_eq!(assert_formats(&records, None, name), legal);
    }
}

#[test]
#[ignore = "needs PDN_CORPUS"]
fn cyrillic_names_match_the_utf_8_copies() {
    let cp1251 = file("archives", "russian-cp1251");
    assert_eq!(cp1251, file("standard/fail", "abatsiev"));
    let utf_8 = file("standard/succeed", "ussr1947");
    for (old, new) in file("archives", "russian-cp866").iter().zip(&utf_8) {
        assert_eq!(old.tags(), new.tags());
    }
}

#[test]
#[ignore = "needs PDN_CORPUS"]
fn every_file_is_rewritten_with_nothing_lost() {
    for folder in ["standard/succeed", "standard/fail", "archives"] {
        for entry in corpus(folder).read_dir().unwrap() {
            let path = entry.unwrap().path();
            let bytes = std::fs::read(&path).unwrap();
            let label = draughts_pdn::Encoding::detect(&bytes[..])
                .unwrap()
                .to_string();
            let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
            let (text, once) = (encoding.decode(&bytes).0, rewritten(&bytes));
            assert_eq!(lost_words(&text, &once), [""; 0], "{path:?}");
            assert_eq!(games(&once).len(), games(&bytes).len(), "{path:?}");
            assert_eq!(rewritten(once.as_bytes()), once, "{path:?}");
        }
    }
}
