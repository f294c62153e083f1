//! The engine as an opponent and as an adviser.

use draughts_core::{Action, Color, Game};
use draughts_engine::{Engine, Player, Score, Strength};

pub struct Opponent {
    pub color: Color,
    strength: Strength,
    engine: Engine,
}

impl Opponent {
    pub fn new(strength: Strength, color: Color, seed: u64) -> Self {
        let mut engine = Engine::with_strength(strength);
        engine.new_game(seed);
        Self {
            color,
            strength,
            engine,
        }
    }

    pub fn name(&self) -> String {
        format!("The {} engine", self.strength)
    }

    /// What it does on its turn. `None` lets the end of the game stand.
    pub fn act(&mut self, game: &Game) -> Option<Action> {
        if game.claimable_draw().is_some() && wants_draw(game, self.color) {
            return Some(Action::ClaimDraw);
        }
        penalty(game).or_else(|| self.engine.choose(game).map(Action::Move))
    }

    pub fn accepts_draw(&self, game: &Game) -> bool {
        wants_draw(game, self.color)
    }
}

/// Judgements are made at one level, whatever the opponent's strength.
fn judge() -> Engine {
    Engine::with_strength(Strength::Hard)
}

/// The best thing for the side to move to do, with the score of a move.
pub fn hint(game: &Game) -> Option<(Action, Option<Score>)> {
    let best_move = || {
        judge()
            .search(game)
            .map(|report| (Action::Move(report.best_move()), Some(report.score())))
    };
    penalty(game)
        .map(|action| (action, None))
        .or_else(best_move)
}

/// What the game is worth to a side, in men.
fn worth(game: &Game, color: Color) -> f64 {
    let (score, side) = match (
        judge().search(game),
        game.outcome().and_then(|outcome| outcome.winner()),
    ) {
        (Some(report), _) => (report.score(), game.position().turn()),
        (None, Some(winner)) => (Score::Win(0), winner),
        (None, None) => (Score::Draw, color),
    };
    if side == color {
        score.men()
    } else {
        -score.men()
    }
}

/// It takes a draw when it is half a man behind, or no better than level in an ending.
fn wants_draw(game: &Game, color: Color) -> bool {
    let pieces = game.position().pieces(color) | game.position().pieces(!color);
    worth(game, color) <= if pieces.len() <= 10 { 0.2 } else { -0.5 }
}

/// The huff or the demand that is better than letting an oversight stand.
fn penalty(game: &Game) -> Option<Action> {
    if game.huffable().is_empty() {
        return None;
    }
    let color = game.position().turn();
    let choices = game
        .huffable()
        .iter()
        .map(Action::Huff)
        .chain([Action::DemandCapture]);
    let judged = choices.filter_map(|action| {
        let mut after = game.clone();
        after.apply(action).ok()?;
        Some((worth(&after, color), action))
    });
    let (best, action) = judged.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (best >= worth(game, color)).then_some(action)
}
