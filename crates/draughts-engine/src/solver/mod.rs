//! Exact results of small endings.

mod material;
mod retrograde;

use std::fmt;

use draughts_core::{Move, Position, Rules, Variant};

use crate::grid::{Grid, View};
use crate::score::{Score, Value};
use material::{MOST_PIECES, Material, index};

/// Solves endings of up to four pieces, or three on the orthogonal board, in memory.
///
/// The first question about some material works out every position that it can reach, which takes
/// from milliseconds to seconds. The tables are kept until a question comes under other rules, so
/// later answers are immediate. Draw rules are left aside, and so is the huff.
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
#[derive(Clone, Default)]
pub struct Solver {
    variant: Variant,
    tables: Tables,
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
}

impl Solver {
    /// A solver that has worked out nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The result for the side to move, when the winner hurries and the loser holds out.
    ///
    /// # Errors
    /// At once, if there are too many pieces.
    pub fn score<R: Rules>(&mut self, position: &Position<R>) -> Result<Score, SolveError> {
        self.prepare(position, &|| false)?;
        Ok(Score::exact(self.tables.value(position)))
    }

    /// Best play to the end of the game. In a drawn position it is one move that holds the draw,
    /// and with no legal move it is empty.
    ///
    /// # Errors
    /// At once, if there are too many pieces.
    pub fn line<R: Rules>(&mut self, position: &Position<R>) -> Result<Vec<Move>, SolveError> {
        let length = self.score(position)?.plies().unwrap_or(1);
        let mut position = *position;
        let next = |_| {
            let moves = position.legal_moves().into_iter();
            let best = moves.max_by_key(|&mv| self.tables.after(&position, mv))?;
            position.play_unchecked(best);
            Some(best)
        };
        Ok((0..length).map_while(next).collect())
    }

    /// The size of all the tables that a position needs.
    pub(crate) fn entries<R: Rules>(position: &Position<R>) -> Result<usize, SolveError> {
        let grid = Grid::of(position.variant().geometry());
        let reachable = material_of(position)?.reachable();
        Ok(reachable.iter().map(|each| each.entries(grid)).sum())
    }

    /// Works out the tables that a position needs, and says whether that ended before `stop` said
    /// so. Finished tables are kept either way.
    pub(crate) fn prepare<R: Rules>(
        &mut self,
        position: &Position<R>,
        stop: &dyn Fn() -> bool,
    ) -> Result<bool, SolveError> {
        let material = material_of(position)?;
        if self.variant != position.variant() {
            (self.variant, self.tables) = (position.variant(), Tables::default());
        }
        if self.tables.has(material) {
            return Ok(true);
        }
        for material in material.reachable() {
            if self.tables.has(material) {
                continue;
            }
            let Some(tables) = retrograde::solve(position.rules(), material, &self.tables, stop)
            else {
                return Ok(false);
            };
            for (material, table) in [material, material.opposite()].into_iter().zip(tables) {
                self.tables.0[material.slot()] = table;
            }
        }
        Ok(true)
    }

    /// The value of a move in a position that has been prepared.
    pub(crate) fn value_of<R: Rules>(&self, position: &Position<R>, mv: Move) -> Value {
        self.tables.after(position, mv)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("variant", &self.variant)
            .finish_non_exhaustive()
    }
}

fn material_of<R: Rules>(position: &Position<R>) -> Result<Material, SolveError> {
    let grid = Grid::of(position.variant().geometry());
    let material = Material::of(View::of(position, grid));
    let (pieces, most) = (material.pieces(), MOST_PIECES - usize::from(!grid.diagonal));
    if pieces > most {
        return Err(SolveError::TooManyPieces { pieces, most });
    }
    Ok(material)
}

/// The values of each material, by its slot. An unsolved one is empty.
#[derive(Clone)]
struct Tables(Vec<Vec<i16>>);

impl Default for Tables {
    fn default() -> Self {
        Self(vec![Vec::new(); Material::SLOTS])
    }
}

impl Tables {
    fn has(&self, material: Material) -> bool {
        !self.0[material.slot()].is_empty()
    }

    #[inline]
    fn value<R: Rules>(&self, position: &Position<R>) -> Value {
        let grid = Grid::of(position.variant().geometry());
        let view = View::of(position, grid);
        self.0[Material::of(view).slot()][index(view, grid)].into()
    }

    /// The value of a move to the side that makes it.
    #[inline]
    fn after<R: Rules>(&self, position: &Position<R>, mv: Move) -> Value {
        let mut next = *position;
        next.play_unchecked(mv);
        one_ply_earlier(self.value(&next))
    }
}

#[inline]
fn one_ply_earlier(value: Value) -> Value {
    value.signum() - value
}
