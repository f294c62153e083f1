//! Where operating systems and file systems differ.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::PathBuf;

/// What to do about a lock that another holds.
#[derive(Clone, Copy)]
pub(super) enum Patience {
    Wait,
    /// Fail with `WouldBlock`.
    GiveUp,
}

/// The lock goes when the handle is dropped or the process dies.
pub(super) fn lock(file: &File, patience: Patience) -> io::Result<()> {
    loop {
        let locked = match patience {
            Patience::Wait => file.lock(),
            Patience::GiveUp => file.try_lock().map_err(io::Error::from),
        };
        match locked {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            locked => return where_supported(locked),
        }
    }
}

/// Whether `path` still names an open file.
#[cfg(unix)]
pub(super) fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |file: fs::Metadata| (file.dev(), file.ino());
    let held = file.metadata().map(identity);
    fs::metadata(path).is_ok_and(|now| held.is_ok_and(|held| held == identity(now)))
}

/// The standard library gives no file's identity here, so its time of creation stands in.
#[cfg(not(unix))]
pub(super) fn is_at(file: &File, path: &Path) -> bool {
    let held = file.metadata().and_then(|file| file.created()).ok();
    fs::metadata(path).is_ok_and(|now| now.created().ok() == held)
}

#[cfg(unix)]
pub(super) fn lock_for_writing(target: &Path) -> io::Result<File> {
    loop {
        let file = File::options().write(true).open(target)?;
        lock(&file, Patience::Wait)?;
        // While this one waited, another writer may have put a new file in its place.
        if is_at(&file, target) {
            return Ok(file);
        }
    }
}

/// A lock on the file itself would shut readers out here, so it is taken on a file alongside.
#[cfg(not(unix))]
pub(super) fn lock_for_writing(target: &Path) -> io::Result<File> {
    let path = beside(target, "lock");
    let file = (File::options().append(true).read(true).create(true)).open(path)?;
    lock(&file, Patience::Wait)?;
    Ok(file)
}

/// Gives a replacement the old file's permissions and, where this process may, its group and owner.
pub(super) fn copy_access(old: &fs::Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    where_supported(new.set_permissions(old.permissions()))
}

/// Windows refuses a rename while some readers, such as virus scanners, have the target open.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let retries = if cfg!(windows) { 10 } else { 0 };
    retry_while_denied(retries, || fs::rename(from, to))
}

/// Pauses for a millisecond, and twice as long each time after.
fn retry_while_denied(retries: u32, mut act: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_denied = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for retry in 0..retries {
        match act() {
            Err(error) if is_denied(&error) => thread::sleep(Duration::from_millis(1 << retry)),
            done => return done,
        }
    }
    act()
}

/// Passes over a file system's lack of an operation, such as syncing on an SMB share.
pub(super) fn where_supported(done: io::Result<()>) -> io::Result<()> {
    done.or_else(|error| {
        let is_lacking = is_unsupported(&error, cfg!(target_vendor = "apple"));
        if is_lacking { Ok(()) } else { Err(error) }
    })
}

fn is_unsupported(error: &io::Error, is_apple: bool) -> bool {
    /// ENOTTY, ENOTSUP and EOPNOTSUPP. The standard library has no kind for the first two.
    const APPLE_CODES: [i32; 3] = [25, 45, 102];
    let code = error.raw_os_error();
    matches!(
        error.kind(),
        ErrorKind::InvalidInput | ErrorKind::Unsupported
    ) || is_apple && code.is_some_and(|code| APPLE_CODES.contains(&code))
}

/// With a dot and an extension, a name of this many bytes fits every common file system.
pub(super) const LONGEST_NAME: usize = 200;

/// `.NAME.EXTENSION` beside `target`. A long name gives way to its FNV-1a hash.
pub(super) fn beside(target: &Path, extension: &str) -> PathBuf {
    let mut name = target.file_name().unwrap_or_default().to_owned();
    if name.len() > LONGEST_NAME {
        let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = (name.as_encoded_bytes().iter()).fold(0xcbf2_9ce4_8422_2325, step);
        name = format!("{hash:016x}").into();
    }
    let parts = [".".as_ref(), &*name, ".".as_ref(), extension.as_ref()];
    target.with_file_name(OsString::from_iter(parts))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_that_cannot_sync_is_passed_over_and_a_full_disk_is_not() {
        assert!(is_unsupported(&io::Error::from_raw_os_error(45), true));
        assert!(where_supported(Err(ErrorKind::Unsupported.into())).is_ok());
        assert!(where_supported(Err(ErrorKind::StorageFull.into())).is_err());
        assert!(!is_unsupported(&ErrorKind::StorageFull.into(), true));
    }

    #[test]
    fn only_a_denied_rename_is_tried_again_and_not_for_ever() {
        let tries = |kind: ErrorKind, failures: u32| {
            let mut tries = 0;
            let done = retry_while_denied(3, || {
                tries += 1;
                (tries > failures).then_some(()).ok_or(kind.into())
            });
            (done.is_ok(), tries)
        };
        assert_eq!(tries(ErrorKind::PermissionDenied, 2), (true, 3));
        assert_eq!(tries(ErrorKind::PermissionDenied, 9), (false, 4));
        assert_eq!(tries(ErrorKind::NotFound, 9), (false, 1));
    }
}
