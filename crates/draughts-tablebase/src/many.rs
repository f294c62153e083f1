//! Looking many positions up at once.

use draughts_core::{Game, Position, raw};

use crate::solver::Solver;
use crate::workers::{in_parallel, thread_count};
use crate::{Error, Tablebase, Value};

/// A thread takes so many positions at a time.
const RUN: usize = 256;

impl Tablebase {
    /// [`probe_game`](Self::probe_game) for each of many games, on so many threads. 0 is one for each
    /// core. No answer depends on the other games or on their order.
    ///
    /// ```
    /// use draughts_core::{Game, Position, Russian, Variant};
    /// use draughts_tablebase::{Build, Tablebase, Value};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// Build::new(&folder, Russian, 2).plan()?.run()?;
    /// let ending = Game::from_position(Position::from_fen(Variant::RUSSIAN, "W:WKa1:BKa7")?);
    /// let values = Tablebase::open(&folder)?.probe_games(&[ending, Game::new(Variant::RUSSIAN)], 0)?;
    /// assert_eq!(values, [Some(Value::Draw), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub fn probe_games(&self, games: &[Game], threads: usize) -> Result<Vec<Option<Value>>, Error> {
        self.probe_each(games, Game::position, threads, |solver, game| {
            self.probe_by(game, || {
                // Earlier proofs take up room, which could decide whether this one is finished.
                solver.forget_games();
                solver
            })
        })
    }

    /// [`probe_ignoring_draw_rules`](Self::probe_ignoring_draw_rules) for each of many positions, as
    /// in [`probe_games`](Self::probe_games).
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub fn probe_all_ignoring_draw_rules(
        &self,
        positions: &[Position],
        threads: usize,
    ) -> Result<Vec<Option<Value>>, Error> {
        let probe = |_: &mut Solver, position: &Position| self.probe_ignoring_draw_rules(position);
        self.probe_each(positions, |position| position, threads, probe)
    }

    /// It takes positions that are alike together, so that a block of a file is unpacked about once.
    fn probe_each<T: Sync>(
        &self,
        items: &[T],
        position: impl Fn(&T) -> &Position,
        threads: usize,
        probe: impl Fn(&mut Solver, &T) -> Result<Option<Value>, Error> + Sync,
    ) -> Result<Vec<Option<Value>>, Error> {
        let mut values = vec![None; items.len()];
        let mut sorted = Vec::from_iter(items.iter().zip(&mut values));
        sorted.sort_by_cached_key(|(item, _)| {
            let words = raw::words(&position(item).flipped_to(draughts_core::Color::White));
            (words.map(u64::count_ones), words)
        });
        let work = |own: &mut Option<Solver>, run: &mut [(&T, &mut Option<Value>)]| {
            let solver = own.get_or_insert_with(|| Solver::with_files(self.folder.clone()));
            for (item, value) in run {
                **value = probe(solver, item)?;
            }
            Ok(())
        };
        let threads = thread_count(threads);
        let run = (items.len() / (8 * threads)).clamp(1, RUN);
        in_parallel(threads, sorted.chunks_mut(run), work)?;
        Ok(values)
    }
}
