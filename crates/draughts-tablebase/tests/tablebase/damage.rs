use std::fs;
use std::path::Path;

use draughts_core::Variant;
use draughts_tablebase::{Build, Error, Tablebase};

use crate::{built, position, positions};

fn assert_names(error: &Error, path: &Path) {
    assert!(
        error.to_string().contains(path.to_str().unwrap()),
        "{error}"
    );
}

#[test]
fn any_changed_byte_and_any_cut_is_an_error_that_names_the_file() {
    let (folder, whole) = built("english", 2, true);
    let all = Vec::from_iter(positions(Variant::ENGLISH, [1, 1]).take(60));
    let answers = Vec::from_iter(
        all.iter()
            .map(|position| whole.probe_ignoring_draw_rules(position)),
    );
    let path = folder.path().join("english.1m0k-0m1k.dtb");
    let bytes = fs::read(&path).unwrap();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1 << (at % 8);
        for damaged in [&changed[..], &bytes[..at]] {
            fs::write(&path, damaged).unwrap();
            let checked = Tablebase::open(&folder).and_then(|tablebase| {
                for (position, right) in all.iter().zip(&answers) {
                    let answer = tablebase.probe_ignoring_draw_rules(position);
                    assert!(answer == *right || (answer.is_err() && tablebase.fault().is_some()));
                }
                tablebase.check()
            });
            assert_names(&checked.unwrap_err(), &path);
        }
    }
}

#[test]
fn a_build_does_not_go_on_from_a_damaged_file() {
    let (folder, _) = built("english", 2, true);
    let path = folder.path().join("english.0m1k-0m1k.dtb");
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, bytes).unwrap();
    let error = Build::new(&folder, Variant::ENGLISH, 2)
        .plan()
        .unwrap()
        .run();
    assert_names(&error.unwrap_err(), &path);
}

#[test]
fn a_foreign_file_is_an_error_that_names_it() {
    let [(folder, _), (other, _)] = ["english", "russian"].map(|rules| built(rules, 2, false));
    let path = folder.path().join("english.0m1k-0m1k.dtb");
    let own = fs::read(&path).unwrap();
    let read = |folder: &Path, name| fs::read(folder.join(name)).unwrap();
    for (bytes, reason) in [
        (read(other.path(), "russian.0m1k-0m1k.dtb"), "another table"),
        (
            read(folder.path(), "english.1m0k-1m0k.dtb"),
            "another table",
        ),
        (b"[Event \"A game\"]".to_vec(), "not a tablebase"),
        ([&own[..8], &[3], &own[9..]].concat(), "format 3"),
        ([&own[..], &[0]].concat(), "too long"),
    ] {
        fs::write(&path, bytes).unwrap();
        let error = Tablebase::open(&folder).unwrap_err();
        assert_names(&error, &path);
        assert!(error.to_string().contains(reason), "{error}");
    }
    fs::write(&path, own).unwrap();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    assert_eq!(
        Tablebase::open(&folder).unwrap().pieces(Variant::ENGLISH),
        2
    );
}

#[test]
fn a_missing_file_gives_no_answer_and_is_built_again() {
    let (folder, _) = built("english", 3, false);
    let path = folder.path().join("english.0m1k-0m1k.dtb");
    fs::remove_file(&path).unwrap();
    let tablebase = Tablebase::open(&folder).unwrap();
    assert_eq!(
        tablebase.probe_ignoring_draw_rules(&position("english", "B:WK10,K32:BK6")),
        Ok(None)
    );
    assert_names(&tablebase.check().unwrap_err(), &path);
    assert!(
        crate::build(folder.path(), "english", 3, false)
            .check()
            .is_ok()
    );
}

/// A Thai table gets a header that calls it Czech.
#[test]
fn a_whole_file_with_wrong_values_fails_the_check() {
    for distances in [false, true] {
        let (folder, _) = built("czech", 3, distances);
        let (other, _) = built("thai", 3, distances);
        let bytes = fs::read(other.path().join("thai.0m2k-0m1k.dtb")).unwrap();
        let len = usize::from(bytes[12]);
        let mut forged = [&bytes[..34], &[5, 0], b"czech", &bytes[40..len - 4]].concat();
        forged[12] += 1;
        forged[16..24].copy_from_slice(&(bytes.len() as u64 + 1).to_le_bytes());
        forged.extend(crc32fast::hash(&forged).to_le_bytes());
        let path = folder.path().join("czech.0m2k-0m1k.dtb");
        fs::write(&path, [&forged, &bytes[len..]].concat()).unwrap();

        let error = Tablebase::open(&folder).unwrap().check().unwrap_err();
        assert!(
            error.to_string().contains("the best move makes for"),
            "{error}"
        );
        assert_names(&error, &path);
    }
}

#[test]
fn files_that_are_built_anew_while_they_are_open_are_not_called_damaged() {
    let (folder, open) = built("english", 3, false);
    crate::build(folder.path(), "english", 3, true);
    match open.probe_ignoring_draw_rules(&position("english", "B:WK32:BK1,K2")) {
        Ok(value) => assert!(value.is_some_and(|value| value.rank() > 0)),
        Err(error) => assert!(matches!(error, Error::Replaced { .. }), "{error}"),
    }
}
