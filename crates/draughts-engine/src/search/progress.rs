//! Finishes a win, or holds a draw by a limit, where no line to the end of the game is proved.

use draughts_core::{Game, Move};
use draughts_tablebase::Value as Known;
use draughts_tablebase::raw::{Node, Solver, Stored, sound_moves};

use super::endgame::{Advice, meets_draw};

/// For this many plies after a capture or a man's advance, the search may look for a better way than the
/// shortest to the next one.
const FREE_PLIES: usize = 8;
/// It may do so only with this many plies to spare. On a clock, the shortest way takes some moves to find.
const SPARE_PLIES: u32 = 16;
/// Where the files do not say how many are to spare, it needs this many before a draw.
const LIMIT_NEAR: u32 = 40;

/// The advice for a game that is won or lost if the draw rules are set aside, as `unlimited` says.
pub(super) fn by_outlook(
    solver: &mut Solver,
    game: &Game,
    unlimited: Known,
    moves: &mut Vec<Move>,
    stop: &dyn Fn() -> bool,
) -> Advice {
    let (root, is_winner) = (Node::root(game), unlimited.rank() > 0);
    let winner = [!root.position.turn(), root.position.turn()][usize::from(is_winner)];
    let stored = solver.stored(&root);
    match stored.and_then(|stored| stored.in_game(game)) {
        Some(Known::Draw) if is_winner => return Advice::Drawn,
        Some(Known::Loss(_)) => return Advice::Favours(winner, Vec::new()),
        _ => {}
    }

    // The winner avoids the moves that are known to spoil the win, and the loser seeks them.
    let spoils = |&mv: &Move| {
        let next = root.after(mv);
        let can_draw = |&reply: &Move| is_winner && meets_draw(game, &[mv, reply]);
        solver.stored(&next).and_then(|it| it.stands) == Some(false)
            || meets_draw(game, &[mv])
            || sound_moves(&next.position).iter().any(can_draw)
    };
    let hopeful = Vec::from_iter(moves.iter().copied().filter(|mv| spoils(mv) != is_winner));
    if !hopeful.is_empty() {
        *moves = hopeful;
        if !is_winner {
            return Advice::Drawn;
        }
    }
    if is_winner && stored.is_some_and(|stored| is_free(game, stored)) {
        return Advice::Favours(winner, Vec::new());
    }

    let Ok(Some(mut outlook)) = solver.outlook(game, stop) else {
        return Advice::Favours(winner, Vec::new());
    };
    outlook.moves.retain(|mv| moves.contains(mv));
    if outlook.value != Known::Draw {
        return Advice::Favours(winner, outlook.moves);
    }
    if !is_winner && !outlook.moves.is_empty() {
        *moves = outlook.moves;
    }
    Advice::Drawn
}

/// Whether the winner has time to play any move that keeps the win. From the first repetition on every
/// move comes nearer to its end, so no position comes up a third time.
fn is_free(game: &Game, stored: Stored) -> bool {
    let root = Node::root(game);
    let has_time = match stored.stands_afresh {
        Some(_) => stored.spare_plies >= SPARE_PLIES,
        None => root.plies_left() >= LIMIT_NEAR,
    };
    let seen = Vec::from_iter(game.repeatable_positions().chain([game.position()]));
    let has_repeated = (1..seen.len()).any(|at| seen[..at].contains(&seen[at]));
    has_time && root.clock.reversible_plies() < FREE_PLIES && !has_repeated
}
