//! The solver's part in choosing a move.

use draughts_core::{Game, Move, Rules};

use super::node::huffs;
use crate::score::Score;
use crate::solver::Solver;

/// About a third of a second's work, and 6 MB.
const QUICK_ENTRIES: usize = 3_000_000;

/// Which endings an [`Engine`](crate::Engine) hands to the [`Solver`], once the game has reached
/// them. The solver's tables come on top of the engine's hash size.
///
/// Under a time limit the solver gets half of it, and what it finishes is kept for the next move.
/// It counts against no other limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Endgames {
    /// None.
    Never,
    /// Those that take a fraction of a second and a few megabytes: every ending of three pieces,
    /// and those of four with few men.
    #[default]
    Quick,
    /// All that the solver takes.
    All,
}

/// What the solver has to say at the root.
pub(super) enum Advice {
    /// The game will end this way.
    Decided(Score, Vec<Move>),
    /// The moves that are left all draw.
    Drawn,
    /// Nothing that the search should report.
    Open,
}

/// Drops the moves that throw away a win or a draw.
pub(super) fn consult<R: Rules>(
    solver: &mut Solver,
    endgames: Endgames,
    game: &Game<R>,
    moves: &mut Vec<Move>,
    stop: &dyn Fn() -> bool,
) -> Advice {
    let position = game.position();
    let is_wanted = match endgames {
        Endgames::Never => false,
        Endgames::Quick => Solver::entries(position).is_ok_and(|size| size <= QUICK_ENTRIES),
        Endgames::All => true,
    };
    if !is_wanted || huffs(game.variant()) || solver.prepare(position, stop) != Ok(true) {
        return Advice::Open;
    }
    let (Ok(score), Ok(line)) = (solver.score(position), solver.line(position)) else {
        return Advice::Open;
    };
    // The solver knows no draw rules. Where one gets in its way, the search decides.
    let is_escape = |&mv: &Move| matches!(score, Score::Loss(_)) && meets_draw(game, &[mv]);
    if score != Score::Draw && !meets_draw(game, &line) && !moves.iter().any(is_escape) {
        return Advice::Decided(score, line);
    }
    let result = |&mv: &Move| solver.value_of(position, mv).signum();
    let best = moves.iter().map(result).max();
    moves.retain(|mv| Some(result(mv)) == best || meets_draw(game, &[*mv]));
    if score == Score::Draw {
        Advice::Drawn
    } else {
        Advice::Open
    }
}

/// Whether a draw rule would end the game somewhere along a line.
fn meets_draw<R: Rules>(game: &Game<R>, line: &[Move]) -> bool {
    let mut game = game.clone().claim_only();
    line.iter()
        .any(|&mv| game.play(mv).is_ok() && game.claimable_draw().is_some())
}
