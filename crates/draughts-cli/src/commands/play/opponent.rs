//! The engine as an opponent and as an adviser.

use draughts_core::{Action, Color, Game};
use draughts_engine::{Engine, Score, Strength};

pub struct Opponent {
    pub color: Color,
    pub engine: Engine,
    strength: Strength,
}

impl Opponent {
    pub fn new(strength: Strength, color: Color, seed: u64) -> Self {
        let mut engine = Engine::with_strength(strength);
        engine.new_game(seed);
        Self {
            color,
            engine,
            strength,
        }
    }

    pub fn name(&self) -> String {
        format!("The {} engine", self.strength)
    }
}

/// The best thing for the side to move to do, with the score of a move.
pub fn hint(game: &Game) -> Option<(Action, Option<Score>)> {
    let mut adviser = Engine::with_strength(Strength::Hard);
    match adviser.choose_action(game)? {
        Action::Move(_) => {
            let report = adviser.search(game)?;
            Some((Action::Move(report.best_move()), Some(report.score())))
        }
        other => Some((other, None)),
    }
}
