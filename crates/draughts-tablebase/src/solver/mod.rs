//! Exact results of small endings.

mod error;
mod game;
pub(crate) mod node;
mod outlook;
pub(crate) mod proof;
mod values;

use std::fmt;

use draughts_core::{Move, Position, Variant};

pub use error::SolveError;
pub(crate) use game::FIRST_ROOM;
use node::Node;
pub use outlook::Outlook;
use proof::Lemmas;
use values::Values;

use crate::Value;
use crate::conversion::Conversions;
use crate::folder::Folder;
use crate::in_memory::InMemory;
use crate::retrograde::LimitSearch;
use crate::stored::Stored;

/// Solves endings of up to four pieces in memory, and larger ones from files. It is what
/// [`Tablebase::probe`](crate::Tablebase::probe) and the engine's own `Solver` work with.
#[derive(Clone, Default)]
pub struct Solver {
    variant: Variant,
    values: Values,
    lemmas: Lemmas,
    conversions: Conversions,
    /// Made only once a proof has been too much work.
    restarts: Option<InMemory>,
    limit_search: LimitSearch,
}

impl Solver {
    /// One that [answers from](Self::set_files) these files.
    pub(crate) fn with_files(files: Folder) -> Self {
        let mut solver = Self::default();
        solver.set_files(Some(files));
        solver
    }

    /// Answers from a tablebase wherever that has a draw or a distance.
    pub(crate) fn set_files(&mut self, files: Option<Folder>) {
        (self.values.files, self.conversions) = (files, Conversions::default());
    }

    /// What the tablebase has for a game, if it can be read.
    pub fn stored(&self, node: &Node) -> Option<Stored> {
        Stored::find(self.values.files.as_ref()?, node).ok()?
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
            (self.variant, self.values.memory, self.restarts) = (position.variant(), None, None);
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

/// An exact result, and best play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The result for the side to move, when the winner hurries and the loser holds out.
    pub value: Value,
    /// It goes to the end of the game. In a draw it is one move that holds the draw.
    pub line: Vec<Move>,
}
