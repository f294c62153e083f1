//! The tables that a build or a check holds in memory, as it goes through the endings in order.

use std::collections::BTreeSet;

use draughts_core::Position;

use crate::Error;
use crate::board::Board;
use crate::file::{Ending, file_name};
use crate::folder::Folder;
use crate::grid::Placements;
use crate::material::Material;
use crate::tables::{Packed, Tables, code_bits};
use crate::value::{from_code, to_code, without_distance};
use crate::workers::{Workers, in_parallel};

/// What an ending rests on, in order: all the smaller ones that it can become, and those that a quiet
/// crowning makes of it.
pub(crate) fn basis(board: &Board, ending: Material) -> impl Iterator<Item = Material> + use<> {
    let reachable = ending.reachable(board.rules);
    reachable.filter(move |&other| {
        other.pieces() < ending.pieces() || ending.crowned().any(|crowned| crowned == other)
    })
}

/// Whether an ending is needed once `done` is, by work that goes up to so many pieces.
fn is_needed(ending: Material, done: Material, pieces: usize) -> bool {
    ending.pieces() < pieces || ending.uncrowned().any(|later| later > done)
}

/// The most memory that it takes to go through these endings, which end with the largest. `bits` are
/// those of an entry in the tables, and `extra` is what the work on one ending adds.
pub(crate) fn peak_memory(
    board: &Board,
    endings: &[Material],
    bits: impl Fn(Material) -> u64,
    extra: impl Fn(Material) -> u64,
) -> u64 {
    let pieces = endings.last().map_or(0, |ending| ending.pieces());
    let bytes = |ending| Packed::bytes(board.entries(ending), bits(ending));
    let smaller = (2..pieces).flat_map(|pieces| Material::endings(board.rules, pieces as u8));
    let smaller = smaller.map(bytes).fold(0, u64::saturating_add);
    let (mut held, mut peak) = (BTreeSet::new(), 0);
    for &ending in endings {
        if ending.pieces() == pieces {
            held.extend(
                ending
                    .crowned()
                    .chain([ending])
                    .filter(|each| !each.ends_game(board.rules)),
            );
        }
        peak = peak.max(
            held.iter()
                .map(|&each| bytes(each))
                .fold(extra(ending), u64::saturating_add),
        );
        held.retain(|&each| is_needed(each, ending, pieces));
    }
    // The program itself, its threads and the lists of placements.
    peak.saturating_add(smaller).saturating_add(16 << 20)
}

pub(crate) struct WorkingSet<'a> {
    pub(crate) tables: Tables,
    files: &'a Folder,
    held: Vec<Material>,
    pieces: usize,
}

impl<'a> WorkingSet<'a> {
    pub(crate) fn new(files: &'a Folder, board: &Board, pieces: usize) -> Self {
        Self {
            tables: Tables::new(board.clone(), pieces),
            files,
            held: Vec::new(),
            pieces,
        }
    }

    /// The file of an ending. It must have distances if they are `needed`.
    pub(crate) fn file(&self, ending: Material, needed: bool) -> Result<&'a Ending, Error> {
        let rules = self.tables.board.rules;
        let file = self.files.file(rules, ending);
        file.filter(|file| file.has_distances() || !needed)
            .ok_or_else(|| Error::Missing {
                path: self.files.path().join(file_name(rules, ending)),
            })
    }

    /// Makes room for an ending.
    pub(crate) fn add(&mut self, ending: Material, has_distances: bool) -> Result<(), Error> {
        self.held.push(ending);
        self.tables.add(ending, has_distances)
    }

    /// Lets go of what no ending after this one needs.
    pub(crate) fn finish(&mut self, done: Material) {
        let is_spent = |&mut ending: &mut Material| !is_needed(ending, done, self.pieces);
        for ending in self.held.extract_if(.., is_spent) {
            self.tables.remove(ending);
        }
    }

    pub(crate) fn has(&self, ending: Material) -> bool {
        self.tables.get(ending).is_some()
    }

    /// Reads a file, and works out the captures that it leaves out. The smaller endings that it can
    /// become must be held.
    pub(crate) fn load(
        &mut self,
        file: &Ending,
        distances: bool,
        workers: &Workers<'_>,
    ) -> Result<(), Error> {
        let ending = file.material();
        self.add(ending, distances)?;
        let (tables, board) = (&self.tables, &self.tables.board);
        for (side, material) in ending.turns().enumerate() {
            let placements = Placements::new(board, material);
            let (grid, table) = (placements.grid(board), tables.of(material));
            in_parallel(workers.threads, 0..file.blocks(side), |(), block| {
                let (read, entries) = (file.block(side, block)?, file.entries_of(side, block));
                let mut codes = vec![0; read.len()];
                grid.walk(entries.clone(), |at, position: &Position| {
                    let worth = match board.must_capture() && position.can_capture() {
                        true => tables.by_moves(position),
                        false => from_code(read[at]),
                    };
                    codes[at] = to_code(if distances {
                        worth
                    } else {
                        without_distance(worth)
                    });
                });
                table.codes.fill(entries.start, codes.into_iter());
                workers.report(ending, 0)
            })?;
        }
        Ok(())
    }
}

/// The bits of an entry, for [`peak_memory`].
pub(crate) fn bits_of(file: Option<&Ending>) -> u64 {
    code_bits(file.is_some_and(Ending::has_distances))
}
