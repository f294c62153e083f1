//! Exact results of small endings.

mod game;
pub(crate) mod node;
pub(crate) mod proof;
mod values;

use std::fmt;

use draughts_core::{Move, Position, Variant};

pub use game::Solution;
use proof::Lemmas;
use values::Values;

use crate::conversion::Conversions;
use crate::{Tablebase, Value};

/// Solves endings of up to four pieces in memory, and larger ones from files. It is what
/// [`Tablebase::probe`] and the engine's own `Solver` work with.
#[derive(Clone, Default)]
pub struct Solver {
    variant: Variant,
    values: Values,
    lemmas: Lemmas,
    conversions: Conversions,
}

/// Why a position was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The ending is too large.
    #[error("the position has {pieces} pieces, and the solver takes at most {most} on this board")]
    #[non_exhaustive]
    TooManyPieces {
        /// How many there are.
        pieces: usize,
        /// How many the solver takes.
        most: usize,
    },
    /// The count of a king's moves in a row would make the tables of four pieces too large.
    #[error(
        "where a king's moves in a row are limited, the solver takes four pieces only if no side \
         has a man and a second piece"
    )]
    KingRuns,
    /// The side to move may huff or demand a capture, which a line of moves cannot show.
    #[error("a capture has just been overlooked: solve the game after the huff or the demand")]
    Oversight,
    /// One side would win but for the draw rules, and they leave too much to work out.
    #[error("it is too much work to find out whether the win beats the draw rules")]
    DrawRules,
    /// The ending is too large for memory, and the tablebase has no distances for it.
    #[error("the tablebase has no distances for this ending")]
    NoDistances,
    /// The tablebase has the ending, but not all that it can become.
    #[error("the tablebase lacks a smaller ending that this one can become")]
    Incomplete,
    /// A file of the tablebase is damaged or cannot be read, or there is no memory for a table.
    #[error(transparent)]
    Tablebase(crate::Error),
}

impl Solver {
    /// Answers from a tablebase wherever that has a draw or a distance.
    pub fn set_tablebase(&mut self, tablebase: Option<Tablebase>) {
        (self.values.files, self.conversions) = (tablebase, Conversions::default());
    }

    /// The tablebase that it was given.
    pub fn tablebase(&self) -> Option<&Tablebase> {
        self.values.files.as_ref()
    }

    /// What the tablebase has for a position, draw rules aside, if it can be read.
    pub fn stored_value(&self, position: &Position) -> Option<Value> {
        self.values.probe(position).ok()?
    }

    /// The moves that keep a win, each with the plies to the next capture or man's advance. `None` if
    /// that takes more than `most_entries` or `stop` says so first; the work so far is kept.
    pub fn conversions(
        &mut self,
        position: &Position,
        most_entries: u64,
        stop: &dyn Fn() -> bool,
    ) -> Option<Vec<(Move, u32)>> {
        let files = self.values.files.as_ref()?;
        let limits = (most_entries.min(Conversions::MOST_ENTRIES), stop);
        self.conversions.moves(files, position, limits).ok()?
    }

    /// The result and best play if no draw rule ended the game.
    ///
    /// # Errors
    /// At once, if there are too many pieces, or a file of the tablebase is damaged.
    pub fn solve_ignoring_draw_rules(
        &mut self,
        position: &Position,
    ) -> Result<Solution, SolveError> {
        self.prepare(position, &|| false)?;
        let (value, mut position) = (self.values.value(position), *position);
        let next = |_| {
            let best = self.values.best_move(&position)?;
            position.play_unchecked(best);
            Some(best)
        };
        let line = (0..value.plies().unwrap_or(1)).map_while(next).collect();
        self.values.checked(Solution { value, line })
    }

    /// The work for all the tables that a position needs in memory, in entries of the usual kind.
    ///
    /// # Errors
    /// If they would be too large.
    pub fn cost(position: &Position) -> Result<u64, SolveError> {
        values::cost(position)
    }

    /// Works out the tables that a position needs, and says whether that ended before `stop` said
    /// so. All the work is kept either way.
    ///
    /// # Errors
    /// As [`solve_ignoring_draw_rules`](Self::solve_ignoring_draw_rules).
    pub fn prepare(
        &mut self,
        position: &Position,
        stop: &dyn Fn() -> bool,
    ) -> Result<bool, SolveError> {
        if self.variant != position.variant() {
            (self.variant, self.values.memory) = (position.variant(), None);
            self.forget_games();
        }
        if self.values.failure.take().is_some() {
            self.forget_games();
        }
        self.values.prepare(position, stop)
    }

    /// The value of a position that has been prepared or can come of one, draw rules aside.
    pub fn value(&self, position: &Position) -> Value {
        self.values.value(position)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("variant", &self.variant)
            .finish_non_exhaustive()
    }
}
