//! Tables on disk, through the public interface.

mod building;
mod damage;
mod format;
mod limits;
mod results;

use std::fs;
use std::path::{Path, PathBuf};

use draughts_core::{Color, Piece, Position, Variant};
use draughts_tablebase::{Build, Tablebase};
use tempfile::TempDir;

fn variant(rules: &str) -> Variant {
    rules.parse().unwrap()
}

fn position(rules: &str, fen: &str) -> Position {
    Position::from_fen(variant(rules), fen).unwrap()
}

fn build(folder: &Path, rules: &str, pieces: usize, distances: bool) -> Tablebase {
    let build = Build::new(folder, variant(rules), pieces).with_distances(distances);
    build.plan().unwrap().run().unwrap();
    Tablebase::open(folder).unwrap()
}

fn built(rules: &str, pieces: usize, distances: bool) -> (TempDir, Tablebase) {
    let folder = tempfile::tempdir().unwrap();
    let tablebase = build(folder.path(), rules, pieces, distances);
    (folder, tablebase)
}

/// The name and the bytes of all that is in a folder.
fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let read = |entry: fs::DirEntry| (entry.file_name().into(), fs::read(entry.path()).unwrap());
    let mut files = Vec::from_iter(fs::read_dir(folder).unwrap().flatten().map(read));
    files.sort();
    files
}

/// An endless, seeded series of positions with White's pieces and Black's, men or kings, and with runs
/// of king moves where the rules count them.
fn positions(rules: Variant, counts: [usize; 2]) -> impl Iterator<Item = Position> {
    let mut state = 1_u64;
    let mut below = move |limit: u8| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        ((state >> 33) % u64::from(limit)) as u8
    };
    let colors = [Color::White, Color::Black];
    let next = move || {
        let mut words = [[0_u64; 2]; 2];
        for (side, count) in counts.into_iter().enumerate() {
            for _ in 0..count {
                words[side][usize::from(below(2))] |= 1 << below(rules.geometry().square_count());
            }
        }
        let word = |piece: Piece| {
            words[usize::from(piece.color() == Color::Black)][usize::from(piece.is_king())]
        };
        let mut position =
            Position::from_bitboards(rules, colors[usize::from(below(2))], word).ok()?;
        for color in colors {
            let run = position
                .kings(color)
                .iter()
                .nth(below(2).into())
                .zip(Some(1 + below(3)));
            position = position.with_king_run(color, run).unwrap_or(position);
        }
        Some(position)
    };
    std::iter::repeat_with(next).flatten()
}
