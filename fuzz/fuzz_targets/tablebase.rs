//! The input says how to damage a small table. That gives an error which names the file, or the right
//! answers. With its checksums made to fit again, it gives anything but a panic.

#![no_main]

use std::fs;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::LazyLock;

use draughts_core::{Position, Variant};
use draughts_tablebase::{Build, Ending, Tablebase, Value};

/// A file in a folder of its own.
struct Whole {
    path: PathBuf,
    bytes: Vec<u8>,
    checksums: Vec<(usize, Range<usize>)>,
    answers: Vec<(Position, Option<Value>)>,
}

static FILES: LazyLock<Vec<Whole>> = LazyLock::new(|| {
    let program = std::env::current_exe().unwrap();
    let all = program.with_file_name(format!("tablebase-{}", std::process::id()));
    for (rules, distances) in [(Variant::ENGLISH, true), (Variant::RUSSIAN, false)] {
        let build = Build::new(&all, rules, 2).with_distances(distances);
        build.plan().unwrap().run().unwrap();
    }
    let whole = |(number, file): (usize, &Ending)| {
        let folder = all.join(number.to_string());
        let path = folder.join(file.path().file_name().unwrap());
        fs::create_dir_all(&folder).unwrap();
        fs::copy(file.path(), &path).unwrap();
        let (tablebase, mut answers) = (Tablebase::open(folder).unwrap(), Vec::new());
        for pieces in ["WK1:BK32", "W29:BK3", "WK18:B14", "W22:B9", "W5:B28"] {
            for fen in ["W", "B"].map(|turn| format!("{turn}:{pieces}")) {
                let position = Position::from_fen(file.rules(), &fen).unwrap();
                answers.push((
                    position,
                    tablebase.probe_ignoring_draw_rules(&position).unwrap(),
                ));
            }
        }
        let bytes = fs::read(&path).unwrap();
        Whole {
            path,
            checksums: checksums(&bytes),
            bytes,
            answers,
        }
    };
    let tablebase = Tablebase::open(&all).unwrap();
    tablebase.endings().enumerate().map(whole).collect()
});

fn number(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

/// The checksums of a whole file, innermost first: where each stands, and what it covers.
fn checksums(whole: &[u8]) -> Vec<(usize, Range<usize>)> {
    let (header, mut end, mut found) = (number(whole, 12), whole.len(), Vec::new());
    // Each entry of the index is a block's length and checksum, so they can be told from the back.
    for at in (header..whole.len() - 7).rev() {
        let start = end.saturating_sub(number(whole, at));
        if start < end && crc32fast::hash(&whole[start..end]) as usize == number(whole, at + 4) {
            found.push((at + 4, start..end));
            end = start;
        }
    }
    found.extend([(24, header..end), (header - 4, 0..header - 4)]);
    found
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, mode, changes @ ..] = input else {
        return;
    };
    let file = &FILES[usize::from(*choice) % FILES.len()];
    let (path, whole) = (&file.path, &file.bytes);
    let (mut bytes, is_resealed) = (whole.clone(), mode % 4 >= 2);
    for &[low, high, value] in changes.as_chunks().0 {
        bytes[usize::from(u16::from_le_bytes([low, high])) % whole.len()] = value;
    }
    if is_resealed {
        for (at, covered) in file.checksums.iter().cloned() {
            let checksum = crc32fast::hash(&bytes[covered]);
            bytes[at..at + 4].copy_from_slice(&checksum.to_le_bytes());
        }
    } else if mode % 4 == 1 {
        bytes = [
            &whole[..whole.len().min(usize::from(mode / 4) * 8)],
            changes,
        ]
        .concat();
    }
    // Some file systems write a file out at once if it is overwritten.
    fs::remove_file(path).unwrap();
    fs::write(path, &bytes).unwrap();

    let checked = Tablebase::open(path.parent().unwrap()).and_then(|tablebase| {
        for (position, right) in &file.answers {
            let answer = tablebase.probe_ignoring_draw_rules(position);
            assert!(is_resealed || answer.is_err() || answer == Ok(*right));
        }
        // It takes long beside the rest, unless a checksum ends it.
        match *mode >= 0xf0 || (!is_resealed && bytes != *whole) {
            true => tablebase.check_with(1, |_| ControlFlow::Continue(())),
            false => Ok(0),
        }
    });
    // A whole file may still rest on one that its folder lacks.
    if !is_resealed && bytes != *whole {
        let error = checked.unwrap_err().to_string();
        assert!(error.contains(path.to_str().unwrap()), "{error}");
    }
});
