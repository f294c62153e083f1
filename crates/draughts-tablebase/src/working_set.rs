//! The tables that a build or a check holds in memory, as it goes through the endings in order.

use std::collections::BTreeSet;

use crate::Error;
use crate::board::Board;
use crate::file::{Ending, file_name};
use crate::folder::Folder;
use crate::grid::Placements;
use crate::material::Material;
use crate::retrograde::Metric;
use crate::rules::has_limits;
use crate::solving::solve;
use crate::tables::{CAPTURE_DUE, Packed, QUIET, Table, Tables};
use crate::value::{Contents, SPOILED, Tally, from_code};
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

/// The most memory that it takes to go through these endings, which end with the largest. `has_plies`
/// says which tables keep their plies, and `extra` is what the work on one ending adds.
pub(crate) fn peak_memory(
    board: &Board,
    endings: &[Material],
    has_plies: impl Fn(Material) -> bool,
    extra: impl Fn(Material) -> u64,
) -> u64 {
    let pieces = endings.last().map_or(0, |ending| ending.pieces());
    let bytes = |ending| Packed::bytes(board.entries(ending), Table::bits(has_plies(ending)));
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
    /// Those that may be let go. The few that pass their plies on are kept to the end.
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

    /// The file of an ending that has at least these contents.
    pub(crate) fn file(&self, ending: Material, contents: Contents) -> Result<&'a Ending, Error> {
        let rules = self.tables.board.drawn;
        (self.files.file(rules, ending, contents)).ok_or_else(|| Error::Missing {
            path: self.files.path().join(file_name(rules, ending, contents)),
        })
    }

    fn add(&mut self, ending: Material, has_plies: bool) -> Result<(), Error> {
        self.held.push(ending);
        self.tables.add(ending, has_plies)
    }

    /// Lets go of what no ending after this one needs.
    pub(crate) fn finish(&mut self, done: Material) {
        let is_spent = |&mut ending: &mut Material| !is_needed(ending, done, self.pieces);
        for ending in self.held.extract_if(.., is_spent) {
            self.tables.remove(ending);
        }
    }

    /// Keeps only the results of an ending that was solved for its limits, unless others need more.
    pub(crate) fn drop_plies(&mut self, ending: Material) -> Result<(), Error> {
        let has_plies = self.tables.get(ending).is_some_and(Table::has_plies);
        match has_plies && !Metric::spans_endings(&self.tables.board, ending) {
            true => self.tables.drop_plies(ending),
            false => Ok(()),
        }
    }

    /// Solves an ending for its distances or for its limits, after it has loaded all that this rests
    /// on. The work counts as progress if `is_counted`.
    pub(crate) fn solve(
        &mut self,
        ending: Material,
        contents: Contents,
        is_counted: bool,
        workers: &Workers<'_>,
    ) -> Result<[Tally; 2], Error> {
        let board = self.tables.board.clone();
        let spans = |ending| contents == Contents::Limits && Metric::spans_endings(&board, ending);
        // A win that is played out may go through any number of crownings.
        let others = match spans(ending) {
            true => Vec::from_iter(ending.reachable(board.rules).filter(|&it| it != ending)),
            false => Vec::from_iter(basis(&board, ending)),
        };
        for other in others {
            // No file has the plies to a restart, so an ending that passes them on is solved again.
            let needs_plies = spans(ending) && spans(other);
            match self.tables.get(other).map(Table::has_plies) {
                None | Some(false) if needs_plies => {
                    _ = self.solve(other, contents, false, workers)?
                }
                None => self.load(other, contents, workers)?,
                Some(_) => {}
            }
        }
        let metric = match contents {
            Contents::Distances => Metric::TO_END,
            _ => Metric::to_restart(&board, ending),
        };
        self.add(ending, metric.spans_slices())?;
        if spans(ending) {
            self.held.retain(|&other| other != ending);
        }
        let report = |entries| workers.report(entries * u64::from(is_counted));
        solve(&self.tables, ending, metric, workers.threads, report)
    }

    /// Reads an ending's files, and works out the captures that they leave out. The smaller endings
    /// that it can become must be held.
    pub(crate) fn load(
        &mut self,
        ending: Material,
        contents: Contents,
        workers: &Workers<'_>,
    ) -> Result<(), Error> {
        let is_limited = contents == Contents::Limits && has_limits(self.tables.board.drawn);
        let limits = is_limited
            .then(|| self.file(ending, contents))
            .transpose()?;
        let file = match contents {
            Contents::Distances => self.file(ending, contents)?,
            _ => self.file(ending, Contents::Results)?,
        };
        self.add(ending, contents == Contents::Distances)?;
        let (tables, board) = (&self.tables, &self.tables.board);
        for (side, material) in ending.turns().enumerate() {
            let placements = Placements::new(board, material);
            let (grid, table) = (placements.grid(board), tables.of(material));
            let limits = limits.filter(|limits| !limits.is_blank(side));
            let has_captures = limits.is_some_and(Ending::has_captures);
            // A file of limits has the larger blocks.
            let size = 1 << limits.map_or(0, Ending::block_bits).max(file.block_bits());
            let end = table.shape.entries();
            in_parallel(workers.threads, (0..end).step_by(size), |(), first| {
                let entries = first..end.min(first + size as u64);
                let codes = file.codes(side, entries.clone())?;
                let spoiled = limits
                    .map(|it| it.codes(side, entries.clone()))
                    .transpose()?;
                let mut cells = vec![(0, 0); codes.len()];
                grid.walk(entries.clone(), |at, position| {
                    let (worth, kind) = match board.must_capture() && position.can_capture() {
                        true => (tables.by_moves(position), CAPTURE_DUE),
                        false => (from_code(codes[at]), QUIET),
                    };
                    let is_spoiled = (kind == QUIET || has_captures)
                        && spoiled.as_ref().is_some_and(|spoiled| spoiled[at] != 0);
                    cells[at] = (
                        if is_spoiled {
                            worth.signum() * SPOILED
                        } else {
                            worth
                        },
                        kind,
                    );
                });
                table.fill(entries.start, cells.into_iter());
                workers.report(0)
            })?;
        }
        Ok(())
    }
}
