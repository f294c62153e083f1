//! The solver's part in choosing a move.

use draughts_core::{Color, Game, Move};
use draughts_tablebase::Value as Known;
use draughts_tablebase::raw::{Solver, after};

use super::probe::has_ending_limit;
use crate::solver::Solution;

/// About half a second's work, and 6 MB.
const QUICK_ENTRIES: u64 = 3_000_000;
/// How many times that is spent to learn whether a tablebase's win beats the limit of a small ending.
const IN_DOUBT: u64 = 5;
/// How many results the solver may store about the draw rules: a tenth of a second's work.
const ROOM: usize = 200_000;

/// Which endings an [`Engine`](crate::Engine) hands to the [`Solver`](crate::Solver), once the game
/// has reached them. The solver's tables come on top of the engine's hash size.
///
/// Under a time limit the solver gets half of it, and goes on at the next move from where it
/// stopped. It counts against no other limit. A [tablebase](crate::Engine::with_tablebase) is used
/// whatever this says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Endgames {
    /// None.
    Never,
    /// Those that take a fraction of a second and a few megabytes: most endings of three pieces, and
    /// those of four with few men.
    #[default]
    Quick,
    /// All that the solver takes.
    All,
}

/// What the solver has to say at the root.
pub(super) enum Advice {
    /// One side can force a win, in this way.
    Decided(Solution),
    /// The game is drawn, and the moves that are left hold the draw.
    Drawn,
    /// This side wins if the draw rules are set aside. Whether it beats them is not known.
    Unproved(Color),
    /// Nothing that the search should report.
    Open,
}

/// Drops the moves that throw away a win or a draw.
pub(super) fn consult(
    solver: &mut Solver,
    endgames: Endgames,
    game: &Game,
    moves: &mut Vec<Move>,
    stop: &dyn Fn() -> bool,
) -> Advice {
    let position = game.position();
    let stored = solver.stored_value(position);
    let most = match stored {
        Some(_) if has_ending_limit(position) => IN_DOUBT * QUICK_ENTRIES,
        _ => QUICK_ENTRIES,
    };
    let is_wanted = match endgames {
        _ if stored.is_some_and(Known::is_exact) => true,
        Endgames::Never => false,
        Endgames::Quick => Solver::cost(position).is_ok_and(|cost| cost <= most),
        Endgames::All => true,
    };
    if !is_wanted || solver.prepare(position, stop) != Ok(true) {
        return stored.map_or(Advice::Open, |stored| {
            by_results(solver, game, stored, moves)
        });
    }
    let Ok(unlimited) = solver.solve_ignoring_draw_rules(position) else {
        return Advice::Open;
    };
    let result = |&mv: &Move| -solver.value(&after(position, mv)).rank().signum();
    let best = moves.iter().map(result).max();
    moves.retain(|mv| Some(result(mv)) == best || meets_draw(game, &[*mv]));

    match (solver.solve_within(game, ROOM, stop), unlimited.value) {
        (Ok(solution), _) if solution.value != Known::Draw => {
            Advice::Decided(Solution::of(solution))
        }
        // The side that a draw rule saves keeps to the defence that is known to hold.
        (Ok(solution), Known::Loss(_)) => {
            *moves = solution.line;
            Advice::Drawn
        }
        (Ok(_), _) => Advice::Drawn,
        // Unproved, the tables' way to win is still the best guess.
        (Err(_), Known::Win(_)) => {
            if !meets_draw(game, &unlimited.line) {
                moves.retain(|mv| Some(mv) == unlimited.line.first());
            }
            Advice::Unproved(position.turn())
        }
        (Err(_), Known::Loss(_)) => Advice::Unproved(!position.turn()),
        (Err(_), Known::Draw) => Advice::Open,
    }
}

/// [`consult`], for a game that a tablebase without distances has as won or lost.
fn by_results(solver: &Solver, game: &Game, stored: Known, moves: &mut Vec<Move>) -> Advice {
    let turn = game.position().turn();
    if stored.rank() < 0 {
        return Advice::Unproved(!turn);
    }
    let wins = |&mv: &Move| {
        matches!(
            solver.stored_value(&after(game.position(), mv)),
            Some(Known::Loss(_))
        )
    };
    if !moves.iter().any(wins) {
        return Advice::Open;
    }
    moves.retain(wins);
    Advice::Unproved(turn)
}

/// Whether a draw rule would end the game somewhere along a line.
pub(super) fn meets_draw(game: &Game, line: &[Move]) -> bool {
    let mut game = game.clone().claim_only();
    line.iter()
        .any(|&mv| game.play(mv).is_ok() && game.claimable_draw().is_some())
}
