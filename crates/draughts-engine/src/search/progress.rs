//! Keeps a game that a tablebase without distances has won moving towards its end.

use draughts_core::{Game, Move};
use draughts_tablebase::raw::Solver;

use super::endgame::meets_draw;

/// For this many plies after a capture or a man's advance, the search may look for a better way than the
/// shortest to the next one.
const FREE_PLIES: usize = 8;
/// Meanwhile a move may lose this many plies, where that is known.
const SLACK: u32 = 6;
/// With fewer plies than this before a draw, none may be lost.
const LIMIT_NEAR: u32 = 40;
/// About a tenth of a second's work.
const QUICK_ENTRIES: u64 = 600_000;

/// Of the moves that keep a win, those that make progress. If none is known to, they all stay.
pub(super) fn progressing(
    solver: &mut Solver,
    game: &Game,
    winning: &[Move],
    stop: &dyn Fn() -> bool,
) -> Vec<Move> {
    let mut moves = winning.to_vec();
    moves.retain(|&mv| !meets_draw(game, &[mv]));
    if moves.is_empty() {
        return winning.to_vec();
    }
    let (position, clock) = (game.position(), game.draw_clock());
    let left = clock.plies_left(position).unwrap_or(u32::MAX);
    // From the first repetition on every move comes nearer, so no position comes up a third time.
    let is_free =
        clock.reversible_plies() < FREE_PLIES && left >= LIMIT_NEAR && !has_repeated(game);
    let mut rated = |most| solver.conversions(position, most, stop);
    let rated = match is_free {
        // Unless it has them all, these are only the moves that convert at once.
        true => rated(QUICK_ENTRIES).filter(|rated| rated.len() >= moves.len()),
        false => rated(0).or_else(|| rated(u64::MAX)),
    };
    let mut rated = rated.unwrap_or_default();
    rated.retain(|(mv, _)| moves.contains(mv));
    let Some(fewest) = rated.iter().map(|&(_, plies)| plies).min() else {
        return moves;
    };
    let most = match is_free {
        true => (fewest + SLACK).min(left).max(fewest),
        false => fewest,
    };
    rated.retain(|&(_, plies)| plies <= most);
    rated.into_iter().map(|(mv, _)| mv).collect()
}

fn has_repeated(game: &Game) -> bool {
    let seen = Vec::from_iter(game.repeatable_positions().chain([game.position()]));
    (1..seen.len()).any(|at| seen[..at].contains(&seen[at]))
}
