//! Files within one process. The `draughts` command's tests race and kill real processes.

use std::path::PathBuf;
use std::{fs, thread};

use match_table::{FileError, Table};
use tempfile::TempDir;

use crate::casual;

fn created(name: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    casual("A").create(&path).unwrap();
    (folder, path)
}

#[test]
fn save_creates_or_replaces_a_table_and_nothing_else() {
    let (_folder, path) = created("club.json");
    assert!(matches!(
        casual("").create(&path),
        Err(FileError::Io(error)) if error.kind() == std::io::ErrorKind::AlreadyExists
    ));
    for path in [path.with_file_name("other.json"), path.clone()] {
        casual("BB").save(&path).unwrap();
        assert_eq!(Table::load(&path).unwrap(), casual("BB"));
    }
    fs::write(&path, "shopping list").unwrap();
    assert!(matches!(
        casual("").save(&path),
        Err(FileError::Parse { .. })
    ));
    assert_eq!(fs::read_to_string(&path).unwrap(), "shopping list");
}

#[test]
fn a_change_that_fails_half_way_is_not_saved() {
    let (_folder, path) = created("club.json");
    let updated = Table::update(&path, |table| table.draw().and_then(|()| table.win("Cai")));
    assert!(matches!(updated, Err(FileError::Refused(_))));
    assert_eq!(Table::load(&path).unwrap(), casual("A"));
}

#[test]
fn threads_lose_nothing_and_readers_see_whole_tables() {
    let (_folder, path) = created("club.json");
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                for _ in 0..10 {
                    Table::update(&path, Table::draw).unwrap();
                    Table::load(&path).unwrap();
                }
            });
        }
    });
    assert_eq!(Table::load(&path).unwrap().standing().draws(), 80);
}

#[test]
fn a_folder_is_not_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let error = Table::update(&folder, Table::draw).unwrap_err();
    assert!(error.to_string().contains("not a regular file"), "{error}");
    let error = casual("")
        .create(folder.path().join("no/such.json"))
        .unwrap_err();
    assert!(matches!(error, FileError::Io(_)), "{error}");
}

#[cfg(unix)]
#[test]
fn the_longest_file_name_works() {
    let (_folder, path) = created(&"x".repeat(255));
    assert_eq!(Table::update(&path, Table::draw).unwrap(), casual("A="));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive_a_save() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (_folder, path) = created("club.json");
    let mode = |path: &PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let ordinary = path.with_file_name("ordinary");
    fs::write(&ordinary, "").unwrap();
    assert_eq!(mode(&path), mode(&ordinary));

    fs::set_permissions(&path, fs::Permissions::from_mode(0o660)).unwrap();
    let link = path.with_file_name("link.json");
    symlink(&path, &link).unwrap();
    Table::update(&link, Table::draw).unwrap();
    assert!(link.is_symlink());
    assert_eq!(Table::load(&path).unwrap(), casual("A="));
    assert_eq!(mode(&path), 0o660);
}

#[test]
fn a_cause_is_given_once() {
    for (path, cause) in [("no-such.json", "os error"), ("Cargo.toml", "damaged")] {
        let error = Table::load(path).unwrap_err();
        assert!(error.to_string().contains(cause) && std::error::Error::source(&error).is_none());
    }
}
