//! Verifies tables by moves forward, which share nothing with the builder's moves backward.

use std::ops::ControlFlow;

use draughts_core::{DrawClock, Position};

use crate::board::Board;
use crate::file::Ending;
use crate::grid::Placements;
use crate::machine::require_memory;
use crate::material::Material;
use crate::rules::{essence, with_draws};
use crate::tables::{Tables, after};
use crate::value::{Contents, SPOILED, Tally, WIN, Worth, at_end, is_spoiled, settled};
use crate::workers::{Listener, Progress, Workers, in_parallel, thread_count};
use crate::working_set::{WorkingSet, basis, peak_memory};
use crate::{Error, Tablebase, Value};

/// One way through the endings of a rule set: each, with the contents that are loaded and checked.
type Pass<'a> = (&'a Board, Vec<(Material, Contents)>);

impl Tablebase {
    /// Verifies every checksum, and that every value is that of the position's best move. It returns
    /// the number of positions, and takes about the memory of the build and twice its time.
    ///
    /// # Errors
    /// For the first file that is damaged or wrong, or is missing though others rest on it.
    pub fn check(&self) -> Result<u64, Error> {
        self.check_with(0, |_| ControlFlow::Continue(()))
    }

    /// As [`check`](Self::check), on so many threads; zero is one for each core. `on_progress` is
    /// called often, from any of them, and may stop the work.
    ///
    /// # Errors
    /// Also [`Error::Stopped`], if it does.
    pub fn check_with(
        &self,
        threads: usize,
        mut on_progress: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<u64, Error> {
        self.check_all(thread_count(threads), &mut on_progress)
    }

    fn check_all(&self, threads: usize, listener: Listener<'_>) -> Result<u64, Error> {
        (self.folder.all_files().iter()).try_for_each(Ending::verify_checksums)?;
        let passes = self.passes();
        let entries = |(board, endings): &Pass<'_>| {
            (endings.iter().map(|&(ending, _)| board.entries(ending))).sum::<u64>()
        };
        let workers = Workers::new(threads, passes.iter().map(entries).sum(), listener);
        for (board, files) in passes {
            let endings = Vec::from_iter(files.iter().map(|&(ending, _)| ending));
            let mut set = WorkingSet::new(&self.folder, board, endings[endings.len() - 1].pieces());
            for &(ending, contents) in &files {
                basis(board, ending).try_for_each(|other| set.file(other, contents).map(drop))?;
            }
            let has_plies = |ending| files.contains(&(ending, Contents::Distances));
            require_memory(peak_memory(board, &endings, has_plies, |_| 0))?;

            for (ending, contents) in files {
                workers.turn_to(ending);
                set.load(ending, contents, &workers)?;
                let results = set.file(ending, Contents::Results)?;
                let files = [results, set.file(ending, contents)?];
                (0..results.sides().len())
                    .try_for_each(|side| check_side(&set.tables, files, side, &workers))?;
                set.finish(ending);
            }
        }
        let sides = self.endings().flat_map(Ending::sides);
        Ok(sides.map(|side| side.positions()).sum())
    }

    /// One for each rule set's limits, which also checks the results, and one for the results of any
    /// rule set that has more than those cover.
    fn passes(&self) -> Vec<Pass<'_>> {
        let [results, limits] = self.folder.rule_sets();
        let endings = |is_wanted: &dyn Fn(&Ending) -> bool| {
            let files = self
                .folder
                .all_files()
                .iter()
                .filter(|file| is_wanted(file));
            Vec::from_iter(files.map(|file| (file.material(), file.contents())))
        };
        let is_limits = |file: &Ending| file.contents() == Contents::Limits;
        let mut passes = Vec::from_iter(limits.iter().map(|files| {
            let is_own = |file: &Ending| with_draws(file.rules()) == files.board.drawn;
            (
                &files.board,
                endings(&|file| is_limits(file) && is_own(file)),
            )
        }));
        for board in results.iter().map(|files| &files.board) {
            let own = endings(&|file| !is_limits(file) && essence(file.rules()) == board.rules);
            let is_covered = |&(ending, contents): &(Material, Contents)| {
                let has_it = |(other, endings): &Pass<'_>| {
                    other.rules == board.rules && endings.contains(&(ending, Contents::Limits))
                };
                contents == Contents::Results && passes.iter().any(has_it)
            };
            if !own.iter().all(is_covered) {
                passes.insert(0, (board, own));
            }
        }
        passes
    }
}

/// `files` are the ending's results, and the file that has been loaded with them, which may be the same.
fn check_side(
    tables: &Tables,
    files: [&Ending; 2],
    side: usize,
    workers: &Workers<'_>,
) -> Result<(), Error> {
    let ([results, loaded], board) = (files, &tables.board);
    let (material, has_distances) = (results.sides()[side].material, loaded.has_distances());
    let placements = Placements::new(board, material);
    let (grid, table) = (placements.grid(board), tables.of(material));
    let wrong = |file: &Ending, reason| Error::Wrong {
        path: file.path().into(),
        reason,
    };
    let blocks = 0..results.blocks(side);
    let tallies = in_parallel(workers.threads, blocks, |tally: &mut Tally, block| {
        let (entries, mut fault) = (results.entries_of(side, block), None);
        grid.walk(entries.clone(), |at, position| {
            let worth = table.worth(entries.start + at as u64);
            tally.add(Tally::of([(true, worth)].into_iter()));
            // The file has no value for a capture that is due: that one came from the moves.
            if !loaded.has_captures() && board.must_capture() && position.can_capture() {
                return;
            }
            let best = match has_distances {
                true => tables.by_moves(position),
                false => nearest_by_moves(tables, position, worth),
            };
            if worth != best {
                fault.get_or_insert((*position, worth, best));
            }
        });
        let Some((position, worth, best)) = fault else {
            return workers.report(entries.end - entries.start);
        };
        let file = if worth.signum() == best.signum() {
            loaded
        } else {
            results
        };
        let [worth, best] = [worth, best].map(|worth| {
            let value = Value::of(worth, has_distances);
            format!("{}{value}", if is_spoiled(worth) { "spoiled " } else { "" })
        });
        let fen = position.fen();
        let reason = format!("it has a {worth} for {fen}, and the best move makes for a {best}");
        Err(wrong(file, reason))
    })?;
    let mut tally = Tally::default();
    tallies.into_iter().for_each(|part| tally.add(part));
    for file in files {
        let (stated, found) = (file.sides()[side].counts, tally.counts(file.contents()));
        if stated.counts != found.counts || has_distances && stated.longest != found.longest {
            let reason = format!("its counts for {material} are not those of its values");
            return Err(wrong(file, reason));
        }
    }
    Ok(())
}

/// Of the worths with no plies that a position's moves allow, the nearest to one that is `stated`.
///
/// A win stands at most if a move leads to a loss that does, and at least if a restart does.
#[inline]
fn nearest_by_moves(tables: &Tables, position: &Position, stated: Worth) -> Worth {
    let (moves, mut hoped, mut sure) = (position.legal_moves(), -WIN, -WIN);
    for &mv in &moves {
        let next = after(position, mv);
        let worth = -settled(tables.worth(&next));
        hoped = hoped.max(worth);
        if hoped == stated && stated == WIN {
            return WIN;
        }
        // A game that is drawn as it is set up has no move to make.
        let is_restart = is_spoiled(stated) && {
            let clock = DrawClock::new(position);
            clock.draw().is_none() && clock.after(position, mv, &next) == DrawClock::new(&next)
        };
        sure = sure.max(if is_restart {
            worth
        } else {
            worth.signum() * SPOILED
        });
    }
    match moves.is_empty() {
        true => at_end(position),
        false if is_spoiled(stated) => sure,
        false => hoped,
    }
}
