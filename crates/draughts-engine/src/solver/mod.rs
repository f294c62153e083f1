//! Exact results of small endings.

mod game;
mod material;
mod retrograde;
mod view;

use std::fmt;

use draughts_core::{Move, Obligation, Position, Rules, Variant};

use crate::node::{has_huffing, sound_moves};
use crate::proof::Lemmas;
use crate::score::{Score, Value, final_value};
pub use game::Solution;
use material::{MOST_PIECES, Material};
use retrograde::Job;
use view::{View, counts_king_runs};

/// Solves endings of up to four pieces, or three on the orthogonal board, in memory.
///
/// The first question about some material works out every position that it can reach, which takes
/// from milliseconds to seconds. The tables are kept until a question comes under other rules, so
/// later answers are immediate.
///
/// [`solve`](Self::solve) gives the result of a game, under its draw rules. [`score`](Self::score)
/// and [`line`](Self::line) are about a position alone, as in a tablebase, and leave those rules
/// aside. Under huffing rules neither side overlooks a capture, since it could be demanded.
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
    /// The tables that were being worked out when it was stopped.
    job: Option<Job>,
    lemmas: Lemmas,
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
}

impl Solver {
    /// A solver that has worked out nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The result for the side to move, when the winner hurries and the loser holds out, and no
    /// draw rule ends the game.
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
            let best = self.tables.best_move(&position)?;
            position.play_unchecked(best);
            Some(best)
        };
        Ok((0..length).map_while(next).collect())
    }

    /// The work for all the tables that a position needs, in entries of the usual kind.
    pub(crate) fn cost<R: Rules>(position: &Position<R>) -> Result<usize, SolveError> {
        let variant = position.variant();
        let reachable = material_of(position)?.reachable(variant);
        let entries: usize = reachable.iter().map(|each| each.entries(variant)).sum();
        // A move backward must then be checked by playing it forward.
        Ok(entries.saturating_mul(if counts_king_runs(variant) { 8 } else { 1 }))
    }

    /// Works out the tables that a position needs, and says whether that ended before `stop` said
    /// so. All the work is kept either way.
    pub(crate) fn prepare<R: Rules>(
        &mut self,
        position: &Position<R>,
        stop: &dyn Fn() -> bool,
    ) -> Result<bool, SolveError> {
        let (material, variant) = (material_of(position)?, position.variant());
        if self.variant != variant {
            *self = Self {
                variant,
                ..Self::new()
            };
        }
        if self.tables.has(material) || material.ends_game(variant) {
            return Ok(true);
        }
        for material in material.reachable(variant) {
            if self.tables.has(material) {
                continue;
            }
            let job = self.job.take().filter(|job| job.is_for(material));
            let mut job = job.unwrap_or_else(|| Job::new(material, variant));
            let worked = if has_huffing(variant) {
                let compulsory = variant.with_obligation(Obligation::Compulsory);
                job.work(compulsory, &mut self.tables, stop)
            } else {
                job.work(position.rules(), &mut self.tables, stop)
            };
            if worked.is_err() {
                self.job = Some(job);
                return Ok(false);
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
    let material = Material::of(View::of(position));
    let is_large = position.variant().geometry().squares().len() > 50;
    let (pieces, most) = (material.pieces(), MOST_PIECES - usize::from(is_large));
    if pieces > most {
        return Err(SolveError::TooManyPieces { pieces, most });
    }
    let variant = position.variant();
    let has_runs = |material: &Material| material.runs(variant) != [1; 2];
    if pieces == MOST_PIECES
        && counts_king_runs(variant)
        && material.reachable(variant).iter().any(has_runs)
    {
        return Err(SolveError::KingRuns);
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

    fn insert(&mut self, material: Material, table: Vec<i16>) {
        self.0[material.slot()] = table;
    }

    #[inline]
    fn value<R: Rules>(&self, position: &Position<R>) -> Value {
        let view = View::of(position);
        let material = Material::of(view);
        if material.ends_game(position.variant()) {
            return final_value(position);
        }
        self.0[material.slot()][view.index(position.variant())].into()
    }

    fn best_move<R: Rules>(&self, position: &Position<R>) -> Option<Move> {
        let moves = sound_moves(position).into_iter();
        moves.max_by_key(|&mv| self.after(position, mv))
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

#[cfg(test)]
mod tests {
    use draughts_core::English;

    use super::*;

    #[test]
    fn stopped_at_every_chance_it_comes_to_the_same_tables() {
        let position = Position::from_fen(English, "B:W29:BK1,2").unwrap();
        let (mut whole, mut pieced) = (Solver::new(), Solver::new());
        assert_eq!(whole.prepare(&position, &|| false), Ok(true));
        let calls = (1..10_000).find(|_| pieced.prepare(&position, &|| true) == Ok(true));
        assert!(calls > Some(100), "{calls:?}");
        assert!(whole.tables.0 == pieced.tables.0);
    }
}
