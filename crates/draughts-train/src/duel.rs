//! Games between two engines, ended as soon as their result is plain.

use draughts_core::{Color, Game};
use draughts_engine::training::{Scores, glance, verdict};
use draughts_engine::{Adjudication, Engine};

use crate::selfplay::is_aimless;

/// The lead that wins a game, in men.
const WON: f64 = 2.5;
/// Scores within this of level draw it, once a king is on the board.
const LEVEL: f64 = 0.05;

/// The first engine's half points, as White and as Black.
pub(crate) fn play_pair(opening: &Game, [first, second]: &mut [Engine; 2]) -> [usize; 2] {
    let as_white = play(opening.clone(), [first, second]);
    [as_white, 2 - play(opening.clone(), [second, first])]
}

/// White's half points, with White first in `engines`.
fn play(game: Game, engines: [&mut Engine; 2]) -> usize {
    winner(game, engines).map_or(1, |winner| 2 * usize::from(winner == Color::White))
}

fn winner(mut game: Game, mut engines: [&mut Engine; 2]) -> Option<Color> {
    let win = Adjudication::new().with_win(WON).with_moves(3);
    let draw = Adjudication::new().with_draw(LEVEL, 1).with_moves(6);
    engines.iter_mut().for_each(|engine| engine.new_game(0));
    let mut scores = Scores::default();
    while game.outcome().is_none() && !is_aimless(&game) {
        let (position, moves) = (*game.position(), game.legal_moves());
        let mut mv = moves[0];
        if moves.len() > 1 {
            let engine = &mut engines[usize::from(position.turn() == Color::Black)];
            let report = glance(engine, &game, u64::MAX).expect("the game is not over");
            scores.add(position.turn(), report.score());
            mv = report.best_move();
        }
        let has_king = !(position.kings(Color::White) | position.kings(Color::Black)).is_empty();
        let drawn = verdict(draw, &scores, &game).filter(|_| has_king);
        if let Some(winner) = verdict(win, &scores, &game).or(drawn) {
            return winner;
        }
        game.play(mv).expect("the engine's moves are legal");
    }
    game.outcome()?.winner()
}
