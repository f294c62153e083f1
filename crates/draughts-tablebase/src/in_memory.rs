//! Small endings, solved when they are asked for and never saved.

use draughts_core::{Position, Variant, raw};

use crate::board::Board;
use crate::material::Material;
use crate::retrograde::{Context, Metric, Slice, Slicing};
use crate::tables::Tables;
use crate::{Error, Value};

/// The most pieces that are solved in memory.
pub(crate) const MOST_PIECES: usize = 4;

/// The tables of one rule set, with plies. They are worked out on the caller's thread, which can
/// stop at any time and go on later.
#[derive(Clone, Debug)]
pub(crate) struct InMemory {
    tables: Tables,
    metric: fn(&Board, Material) -> Metric,
    /// The ending that was being worked on when it was stopped.
    job: Option<(Slicing, Slice)>,
}

impl InMemory {
    /// For the plies to the end of the game, with no draw rules.
    pub(crate) fn to_end(rules: Variant) -> Self {
        Self::new(rules, |_, _| Metric::TO_END)
    }

    /// For the plies to a restart, under the draw rules.
    pub(crate) fn to_restart(rules: Variant) -> Self {
        Self::new(rules, Metric::to_restart)
    }

    fn new(rules: Variant, metric: fn(&Board, Material) -> Metric) -> Self {
        Self {
            tables: Tables::new(Board::new(rules), MOST_PIECES),
            metric,
            job: None,
        }
    }

    pub(crate) fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The entries of all the tables that a position needs, and whether any of those count a king's
    /// moves in a row.
    pub(crate) fn cost(position: &Position) -> (u64, bool) {
        let board = Board::new(position.variant());
        let endings = Material::of(raw::words(position)).reachable(board.rules);
        endings.fold((0, false), |(entries, has_runs), ending| {
            let has_runs = has_runs || board.shape(ending).has_runs();
            (entries + board.entries(ending), has_runs)
        })
    }

    /// Works out the tables that a position needs, and says whether that ended before `stop` said so.
    ///
    /// # Errors
    /// If there is no memory for them.
    pub(crate) fn prepare(
        &mut self,
        position: &Position,
        stop: &dyn Fn() -> bool,
    ) -> Result<bool, Error> {
        for ending in Material::of(raw::words(position)).reachable(self.tables.board.rules) {
            if !self.has(ending) && !self.solve(ending, stop)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a position's own table is finished, and so all that it needs.
    #[inline]
    pub(crate) fn is_ready(&self, position: &Position) -> bool {
        self.has(Material::of(raw::words(position)).ending())
    }

    /// The value of a position that has been prepared, or can come of one.
    #[inline]
    pub(crate) fn value(&self, position: &Position) -> Value {
        Value::of(self.tables.worth(position), true)
    }

    fn has(&self, ending: Material) -> bool {
        let is_begun = matches!(&self.job, Some((slicing, _)) if slicing.material == ending);
        self.tables.get(ending).is_some() && !is_begun
    }

    fn solve(&mut self, ending: Material, stop: &dyn Fn() -> bool) -> Result<bool, Error> {
        if let Some((given_up, _)) = self.job.take_if(|(slicing, _)| slicing.material != ending) {
            self.tables.remove(given_up.material);
        }
        if self.job.is_none() {
            self.tables.add(ending, true)?;
        }
        let (tables, board) = (&self.tables, &self.tables.board);
        let (slicing, slice) = self.job.get_or_insert_with(|| {
            let (slicing, mut slice) = (Slicing::new(board, ending), Slice::default());
            slice.begin(board, &slicing, [0, 0]);
            (slicing, slice)
        });
        let context = Context {
            board,
            slicing,
            metric: (self.metric)(board, ending),
            beyond: tables,
        };
        let mut unpolled = 0;
        while slice.work(&context, stop) {
            slice.store(slicing, tables, 1);
            unpolled += slice.len();
            let Some(next) = slicing.next(slice.groups) else {
                self.job = None;
                return Ok(true);
            };
            slice.begin(board, slicing, next);
            // A small slice never asks.
            if unpolled >= 1 << 9 && std::mem::take(&mut unpolled) > 0 && stop() {
                break;
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stopped_at_every_chance_it_comes_to_the_same_tables() {
        stop_at_every_chance(Variant::ENGLISH);
        stop_at_every_chance("english+flying-kings".parse().unwrap());
    }

    fn stop_at_every_chance(rules: Variant) {
        let position = |fen| Position::from_fen(rules, fen).unwrap();
        let (wanted, other) = (position("B:W29:B1,2"), position("B:WK29,K30:BK1,K2"));
        let [mut whole, mut pieced] = [0; 2].map(|_| InMemory::to_end(rules));
        assert_eq!(whole.prepare(&wanted, &|| false), Ok(true));
        for _ in 0..100 {
            assert_eq!(pieced.prepare(&other, &|| true), Ok(false));
        }
        let calls = (1..10_000).find(|_| pieced.prepare(&wanted, &|| true) == Ok(true));
        assert!(calls > Some(100), "{calls:?}");
        let endings = Material::of(raw::words(&wanted)).reachable(rules);
        for material in endings.flat_map(Material::turns) {
            let [whole, pieced] = [&whole, &pieced].map(|each| each.tables.of(material));
            let mut entries = 0..whole.shape.entries();
            assert!(entries.all(|entry| whole.worth(entry) == pieced.worth(entry)));
        }
    }
}
