//! The solver's part in choosing a move.

use draughts_core::{Color, Game, Move};
use draughts_tablebase::Value as Known;
use draughts_tablebase::raw::{Node, Solver, Stored, after};

use super::progress::by_outlook;
use super::run::Purpose;
use crate::solver::Solution;

/// About a quarter of a second's work, and 6 MB.
const QUICK_ENTRIES: u64 = 3_000_000;
/// How many results the solver may store about the draw rules: a tenth of a second's work.
const ROOM: usize = 200_000;
/// How many it may store for a move, which needs no proof. The solver's outlook takes over from there.
const ROOM_IN_PLAY: usize = 10_000;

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
    Quick,
    /// All that the solver takes. On 10x10, the first ending of four pieces takes a second or two.
    #[default]
    All,
}

/// What the solver has to say at the root.
pub(super) enum Advice {
    /// One side can force a win, in this way.
    Decided(Solution),
    /// The game is drawn, and the moves that are left hold the draw.
    Drawn,
    /// Tables give this side a win, of which no line is proved. If there are any moves here, they are
    /// the ones to play unless the search finds a forced win.
    Favours(Color, Vec<Move>),
    /// Nothing that the search should report.
    Open,
}

/// Drops the moves that throw away a win or a draw.
pub(super) fn consult(
    solver: &mut Solver,
    endgames: Endgames,
    purpose: Purpose,
    game: &Game,
    moves: &mut Vec<Move>,
    stop: &dyn Fn() -> bool,
) -> Advice {
    let (position, stored) = (game.position(), solver.stored(&Node::root(game)));
    let is_wanted = match endgames {
        _ if stored.is_some_and(|stored| stored.value.is_exact()) => true,
        Endgames::Never => false,
        Endgames::Quick => Solver::cost(position).is_ok_and(|cost| cost <= QUICK_ENTRIES),
        Endgames::All => true,
    };
    if !is_wanted || solver.prepare(position, stop) != Ok(true) {
        let Some(Stored { value, .. }) = stored else {
            return Advice::Open;
        };
        let root = Node::root(game);
        keep_best(game, moves, |mv| {
            Some(solver.stored(&root.after(mv))?.value)
        });
        return by_outlook(solver, game, value, moves, stop);
    }
    let Ok(unlimited) = solver.solve_ignoring_draw_rules(position) else {
        return Advice::Open;
    };
    keep_best(game, moves, |mv| Some(solver.value(&after(position, mv))));

    let room = if purpose == Purpose::Play {
        ROOM_IN_PLAY
    } else {
        ROOM
    };
    match (solver.solve_within(game, room, stop), unlimited.value) {
        (Ok(solution), _) if solution.value != Known::Draw => {
            Advice::Decided(Solution::of(solution))
        }
        // The side that a draw rule saves keeps to the defence that is known to hold.
        (Ok(solution), Known::Loss(_)) => {
            *moves = solution.line;
            Advice::Drawn
        }
        (Ok(_), _) => Advice::Drawn,
        (Err(_), Known::Draw) => Advice::Open,
        (Err(_), value) => match by_outlook(solver, game, value, moves, stop) {
            // With nothing better, the quickest win is the best guess.
            Advice::Favours(winner, wanted) if wanted.is_empty() && value.rank() > 0 => {
                let first = unlimited.line.first().copied();
                let first = first.filter(|_| !meets_draw(game, &unlimited.line));
                Advice::Favours(winner, Vec::from_iter(first))
            }
            advice => advice,
        },
    }
}

/// Keeps the moves that have the best result if the draw rules are set aside, and any that draw at once.
/// `value_after` gives the value for the other side.
fn keep_best(game: &Game, moves: &mut Vec<Move>, value_after: impl Fn(Move) -> Option<Known>) {
    let result = |&mv: &Move| Some(-value_after(mv)?.rank().signum());
    if let Some(results) = moves.iter().map(result).collect::<Option<Vec<_>>>() {
        let best = results.into_iter().max();
        moves.retain(|mv| result(mv) == best || meets_draw(game, &[*mv]));
    }
}

/// Whether a draw rule would end the game somewhere along a line.
pub(super) fn meets_draw(game: &Game, line: &[Move]) -> bool {
    let mut game = game.clone().claim_only();
    line.iter()
        .any(|&mv| game.play(mv).is_ok() && game.claimable_draw().is_some())
}
