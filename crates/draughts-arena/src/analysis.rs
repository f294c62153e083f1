//! The engine's judgement, as PDN has it.

use draughts_core::{Color, Game};
use draughts_engine::{Engine, Score, Stop};
use draughts_pdn::{Analysis, Eval};

/// What an engine makes of a position, for [`Replay::annotate`](draughts_pdn::Replay::annotate).
/// It forgets earlier searches first, so the notes do not depend on the order of the positions.
/// `None` if the game is over, or `stop` has been given.
pub fn analyse(engine: &mut Engine, game: &Game, stop: &Stop) -> Option<Analysis> {
    if stop.is_stopped() {
        return None;
    }
    engine.new_game(0);
    let report = engine
        .search_with(game, engine.limits(), stop, |_| {})
        .ok()?;
    Some(Analysis::new(
        eval(report.score(), game.position().turn(), 0),
        report.line(),
    ))
}

/// A side's score, for the position so many plies later.
pub(crate) fn eval(score: Score, side: Color, later: u32) -> Eval {
    match score {
        Score::Win(plies) => Eval::Win(side, plies.saturating_sub(later)),
        Score::Loss(plies) => Eval::Win(!side, plies.saturating_sub(later)),
        _ => Eval::advantage(side, (100.0 * score.men()).round() as i32),
    }
}
