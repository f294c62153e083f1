//! Verifies tables by moves forward, which share nothing with the builder's moves backward.

use std::ops::ControlFlow;

use draughts_core::Position;

use crate::file::Ending;
use crate::grid::Placements;
use crate::machine::require_memory;
use crate::rules::essence;
use crate::tables::{Tables, after};
use crate::value::{Counts, WIN, Worth, at_end, from_code, without_distance};
use crate::workers::{Listener, Progress, Workers, in_parallel, thread_count};
use crate::working_set::{WorkingSet, basis, bits_of, peak_memory};
use crate::{Error, Tablebase, Value};

impl Tablebase {
    /// Verifies every checksum, and that every value is that of the position's best move. It returns
    /// the number of positions, and takes about the time and the memory of the build.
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
        self.endings().try_for_each(Ending::verify_checksums)?;
        let entries = |file: &Ending| file.shape(0).entries() * file.sides().len() as u64;
        let workers = Workers::new(threads, self.endings().map(entries).sum(), listener);
        let mut positions = 0;
        for board in self.folder.rule_sets().iter().map(|files| &files.board) {
            let files = Vec::from_iter(
                self.endings()
                    .filter(|file| essence(file.rules()) == board.rules),
            );
            let endings = Vec::from_iter(files.iter().map(|file| file.material()));
            let mut set = WorkingSet::new(&self.folder, board, endings[endings.len() - 1].pieces());
            for file in &files {
                let mut basis = basis(board, file.material());
                basis.try_for_each(|other| set.file(other, file.has_distances()).map(|_| ()))?;
            }
            let bits = |ending| bits_of(self.folder.file(board.rules, ending));
            require_memory(peak_memory(board, &endings, bits, |_| 0))?;

            for file in files {
                if !set.has(file.material()) {
                    set.load(file, file.has_distances(), &workers)?;
                }
                for side in 0..file.sides().len() {
                    positions += check_side(&set.tables, file, side, &workers)?;
                }
                set.finish(file.material());
            }
        }
        Ok(positions)
    }
}

fn check_side(
    tables: &Tables,
    file: &Ending,
    side: usize,
    workers: &Workers<'_>,
) -> Result<u64, Error> {
    let (board, stated, distances) = (&tables.board, &file.sides()[side], file.has_distances());
    let placements = Placements::new(board, stated.material);
    let (grid, table) = (placements.grid(board), tables.of(stated.material));
    let wrong = |reason| Error::Wrong {
        path: file.path().into(),
        reason,
    };
    let tallies = in_parallel(
        workers.threads,
        0..file.blocks(side),
        |counts: &mut Counts, block| {
            let (entries, mut fault) = (file.entries_of(side, block), None);
            grid.walk(entries.clone(), |at, position| {
                let worth = from_code(table.codes.get(entries.start + at as u64));
                counts.add(Counts::of([(true, worth)].into_iter()));
                // The file has no value for a capture that is due: that one came from the moves.
                if board.must_capture() && position.can_capture() {
                    return;
                }
                let best = match distances {
                    true => tables.by_moves(position),
                    false => result_by_moves(tables, position),
                };
                if worth != best {
                    fault.get_or_insert((*position, worth, best));
                }
            });
            let Some((position, worth, best)) = fault else {
                return workers.report(file.material(), entries.end - entries.start);
            };
            let [worth, best] = [worth, best].map(|worth| Value::of(worth, distances));
            let fen = position.fen();
            Err(wrong(format!(
                "it has a {worth} for {fen}, and the best move makes for a {best}"
            )))
        },
    )?;
    let mut counts = Counts::default();
    tallies.into_iter().for_each(|part| counts.add(part));
    match counts == stated.counts {
        true => Ok(stated.positions()),
        false => Err(wrong(format!(
            "its counts for {} are not those of its values",
            stated.material
        ))),
    }
}

/// As [`Tables::by_moves`], where any win will do.
#[inline]
fn result_by_moves(tables: &Tables, position: &Position) -> Worth {
    let mut best = None;
    for &mv in &position.legal_moves() {
        let result = -without_distance(tables.worth(&after(position, mv)));
        best = best.max(Some(result));
        if result == WIN {
            break;
        }
    }
    best.unwrap_or_else(|| at_end(position))
}
