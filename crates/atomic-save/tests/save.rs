//! Saving, taking turns and claiming.

use std::{fs, io};

use atomic_save::{self as save, Claim, Turn};

#[test]
fn a_save_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let files = || fs::read_dir(&folder).unwrap().count();
    let broken = |out: &mut dyn io::Write| {
        out.write_all(&[0; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    };
    assert!(save::create(&path, broken).is_err());
    assert_eq!(files(), 0);
    save::create(&path, |out| out.write_all(b"old")).unwrap();
    assert!(Turn::wait(&path).unwrap().replace(broken).is_err());
    assert_eq!((fs::read(&path).unwrap(), files()), (b"old".into(), 1));
}

#[test]
fn what_a_killed_writer_left_is_cleared_away() {
    let folder = tempfile::tempdir().unwrap();
    let [path, left, claim] = ["f", ".f.saving", ".f.in-use"].map(|name| folder.path().join(name));
    fs::write(&left, "half of something longer").unwrap();
    save::create(&path, |out| out.write_all(b"one")).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"one");

    // A kill at the end of `create` leaves a second name for the file itself.
    fs::hard_link(&path, &left).unwrap();
    fs::write(&claim, "").unwrap();
    drop(Claim::take(&path).unwrap());
    let turn = Turn::wait(&path).unwrap();
    turn.replace(|out| out.write_all(&fs::read(&path)?.repeat(2)))
        .unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"oneone");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, "kept").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for error in [Turn::wait(&path).err(), Claim::take(&path).err()] {
        assert!(error.unwrap().to_string().contains("read-only"));
    }
}

#[cfg(unix)]
#[test]
fn a_claim_holds_under_every_name_of_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["file", "link"].map(|name| folder.path().join(name));
    let _claim = Claim::take(&path).unwrap();
    save::create(&path, |_| Ok(())).unwrap();
    std::os::unix::fs::symlink(&path, &link).unwrap();
    assert_eq!(
        Claim::take(&link).unwrap_err().kind(),
        io::ErrorKind::WouldBlock
    );
}
