//! Games between two engines, ended as soon as their result is plain.

use draughts_core::{Color, Game};
use draughts_engine::Engine;
use draughts_engine::training::glance;

use crate::selfplay::is_aimless;

/// A game is won once this many scores in a row put one side [`WON`] men ahead.
const PLIES_WON: usize = 6;
const WON: f64 = 2.5;
/// It is drawn once a king is on the board, and this many scores in a row are within [`LEVEL`].
const PLIES_LEVEL: usize = 12;
const LEVEL: f64 = 0.05;

/// The first engine's half points, as White and as Black.
pub(crate) fn play_pair(opening: &Game, [first, second]: &mut [Engine; 2]) -> [usize; 2] {
    let as_white = play(opening.clone(), [first, second]);
    [as_white, 2 - play(opening.clone(), [second, first])]
}

/// White's half points, with White first in `engines`.
fn play(mut game: Game, mut engines: [&mut Engine; 2]) -> usize {
    engines.iter_mut().for_each(|engine| engine.new_game(0));
    let mut scores = Vec::new();
    while game.outcome().is_none() && !is_aimless(&game) {
        let (position, moves) = (*game.position(), game.legal_moves());
        let side = usize::from(position.turn() == Color::Black);
        let mut mv = moves[0];
        if moves.len() > 1 {
            let report = glance(engines[side], &game, u64::MAX).expect("the game is not over");
            scores.push([1.0, -1.0][side] * report.score().men());
            mv = report.best_move();
        }
        let all = |plies, holds: fn(&f64) -> bool| {
            scores.len() >= plies && scores.iter().rev().take(plies).all(holds)
        };
        let has_king = !(position.kings(Color::White) | position.kings(Color::Black)).is_empty();
        if all(PLIES_WON, |&men| men >= WON) {
            return 2;
        } else if all(PLIES_WON, |&men| men <= -WON) {
            return 0;
        } else if has_king && all(PLIES_LEVEL, |men| men.abs() <= LEVEL) {
            return 1;
        }
        game.play(mv).expect("the engine's moves are legal");
    }
    let winner = game.outcome().and_then(|outcome| outcome.winner());
    winner.map_or(1, |winner| 2 * usize::from(winner == Color::White))
}
