//! Our engine as an analyst.

use draughts_core::{Color, Game};
use draughts_engine::{Engine, Score, Stop, Variation};

use super::{Analysis, Analyst, Effort, USUAL_MAN, whites_points};
use crate::Eval;

/// The least that a win in the tables is worth, when it is not proved to beat the draw rules.
const TABLE_WIN: f64 = 0.95;

/// An [`Engine`] as an [`Analyst`]. Each search has the engine's limits times an [`Effort::factor`].
///
/// It uses the engine's solver and tables. It takes its weights' curve from score to result where that
/// is steeper than the one in [`Analysis::new`]. It forgets each search before the next, so its answers
/// do not depend on the order of the questions.
#[derive(Clone, Debug)]
pub struct EngineAnalyst {
    engine: Engine,
    stop: Stop,
    nodes: u64,
}

impl EngineAnalyst {
    /// An analyst that searches with this engine.
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            stop: Stop::new(),
            nodes: 0,
        }
    }

    /// Makes it answer no more once this signal is given.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Its engine.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// How many positions its searches have visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn analysis(&self, game: &Game, variation: &Variation) -> Analysis {
        let eval = Eval::from_score(variation.score(), game.position().turn());
        let man = self.engine.log_odds_of_a_man(game.variant());
        // Weights learn from hasty games, which throw many leads away, so some rate a man too low.
        let points = whites_points(eval, man.map_or(USUAL_MAN, |man| man.max(USUAL_MAN)));
        let analysis = Analysis::new(eval, variation.line()).with_points(Color::White, points);
        match variation.winner_ignoring_draw_rules() {
            Some(side) if analysis.points(side) < TABLE_WIN => {
                analysis.with_points(side, TABLE_WIN)
            }
            _ => analysis,
        }
    }
}

impl Analyst for EngineAnalyst {
    fn analyse(&mut self, game: &Game, effort: Effort, lines: usize) -> Vec<Analysis> {
        if self.stop.is_stopped() {
            return Vec::new();
        }
        // Setting an option also makes it forget.
        self.engine = std::mem::take(&mut self.engine).with_lines(lines);
        let limits = self.engine.limits().scaled(effort.factor());
        match self.engine.search_with(game, limits, &self.stop, |_| {}) {
            Ok(report) if !self.stop.is_stopped() => {
                self.nodes += report.nodes();
                let lines = report.lines().iter();
                lines.map(|line| self.analysis(game, line)).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Eval {
    /// An engine's score for a side.
    pub fn from_score(score: Score, side: Color) -> Self {
        match score {
            Score::Win(plies) => Self::Win(side, plies),
            Score::Loss(plies) => Self::Win(!side, plies),
            _ => Self::advantage(side, (100.0 * score.men()).round() as i32),
        }
    }
}

#[cfg(test)]
mod tests {
    use draughts_core::{Position, Variant};
    use draughts_engine::Limits;

    use super::*;

    #[test]
    fn no_weights_make_a_lead_count_for_less_than_usual() {
        let mut analyst = EngineAnalyst::new(Engine::new(Limits::depth(2)));
        for &rules in Variant::PRESETS {
            // The last square of the starting position is one of Black's men.
            let fen = Position::new(rules).fen();
            let position = Position::from_fen(rules, fen.rsplit_once(',').unwrap().0).unwrap();
            let found = analyst.analyse(&Game::from_position(position), Effort::Quick, 1);
            let lead = |it: &Analysis| (it.points(Color::White) - 0.5).abs();
            let usual = Analysis::new(found[0].eval(), &[]);
            assert!(lead(&found[0]) >= lead(&usual), "{rules}");
        }
    }
}
