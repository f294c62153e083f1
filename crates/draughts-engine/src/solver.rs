//! Exact results of small endings.

use draughts_core::{Game, Move, Position, Rules};
use draughts_tablebase::Tablebase;
use draughts_tablebase::raw::{self, SolveError};

use crate::Score;

/// Solves endings of up to four pieces, or three on the orthogonal board, in memory. With a
/// [tablebase](Self::with_tablebase) it takes larger ones too.
///
/// The first question about some material works out every position that it can reach, which takes
/// from milliseconds to seconds. The tables are kept until a question comes under other rules, so
/// later answers are immediate. Under huffing rules neither side overlooks a capture, since it could
/// be demanded.
///
/// ```
/// use draughts_core::{English, Position};
/// use draughts_engine::{Score, Solver};
///
/// let position = Position::from_fen(English, "B:WK32:BK1,K2")?;
/// let mut solver = Solver::new();
/// assert_eq!(solver.score(&position)?, Score::Win(33));
/// assert_eq!(solver.line(&position)?.len(), 33);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver(raw::Solver);

/// An exact result, and best play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) score: Score,
    pub(crate) line: Vec<Move>,
}

impl Solution {
    /// The result for the side to move, when the winner hurries and the loser holds out.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Best play to the end of the game. In a draw it is one move that holds the draw, and once
    /// the game is over it is empty.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    pub(crate) fn of(raw::Solution { value, line }: raw::Solution) -> Self {
        let forced = |plies| Score::forced(value.rank() > 0, plies);
        let score = value.plies().map_or(Score::Draw, forced);
        Self { score, line }
    }
}

impl Solver {
    /// A solver that has worked out nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers from a tablebase wherever that has a draw or a distance.
    #[must_use]
    pub fn with_tablebase(mut self, tablebase: Tablebase) -> Self {
        self.0.set_tablebase(Some(tablebase));
        self
    }

    /// The result of a game under its own draw rules, with its counters and history as they stand.
    /// Where a draw may be claimed, it is a draw.
    ///
    /// # Errors
    /// At once, if there are too many pieces, a piece may be huffed or a table is damaged. After
    /// some seconds, if the draw rules leave too much to work out.
    pub fn solve<R: Rules>(&mut self, game: &Game<R>) -> Result<Solution, SolveError> {
        self.0.solve(&game.to_dynamic()).map(Solution::of)
    }

    /// The result of a game that starts from a position.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn score<R: Rules>(&mut self, position: &Position<R>) -> Result<Score, SolveError> {
        Ok(self
            .solve(&Game::from_position(position.to_dynamic()))?
            .score)
    }

    /// Best play in a game that starts from a position.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn line<R: Rules>(&mut self, position: &Position<R>) -> Result<Vec<Move>, SolveError> {
        Ok(self
            .solve(&Game::from_position(position.to_dynamic()))?
            .line)
    }

    /// The result and best play if no draw rule ever ended a game, as a tablebase's files have it.
    ///
    /// ```
    /// use draughts_core::{Position, Variant};
    /// use draughts_engine::{Score, Solver};
    ///
    /// let position = Position::from_fen("english+limit=20".parse::<Variant>()?, "B:WK32:BK1,K2")?;
    /// let mut solver = Solver::new();
    /// assert_eq!(solver.score(&position)?, Score::Draw);
    /// assert_eq!(solver.solve_ignoring_draw_rules(&position)?.score(), Score::Win(33));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At once, if there are too many pieces or a table is damaged.
    pub fn solve_ignoring_draw_rules<R: Rules>(
        &mut self,
        position: &Position<R>,
    ) -> Result<Solution, SolveError> {
        self.0
            .solve_ignoring_draw_rules(&position.to_dynamic())
            .map(Solution::of)
    }
}
