//! What marks and puzzles ask of an engine.

#[cfg(feature = "engine")]
mod engine;
mod share;

use draughts_core::{Action, Color, Game, Move, Position};

#[cfg(feature = "engine")]
pub use engine::EngineAnalyst;
pub(crate) use share::share;

use crate::Eval;

/// No line is kept further than this.
const LINE_PLIES: usize = 8;
/// The log-odds of a point that one man stands for, unless an engine says that it is more.
const USUAL_MAN: f64 = 1.2;
/// Expected points are kept as so many parts of one.
const PARTS: f64 = 10_000.0;

/// An engine that judges positions, for [`Replay::annotate`](crate::Replay::annotate).
///
/// The feature `engine` adds `EngineAnalyst`. A closure from a game to an `Option<Analysis>` will
/// do too. It gives one line at one effort, so it finds mistakes but no good moves.
pub trait Analyst {
    /// The best moves in a game that is not over, best first, or none if it cannot tell. As many as
    /// `lines` are wanted. The answer should not depend on earlier questions.
    fn analyse(&mut self, game: &Game, effort: Effort, lines: usize) -> Vec<Analysis>;
}

impl<F: FnMut(&Game) -> Option<Analysis>> Analyst for F {
    fn analyse(&mut self, game: &Game, _: Effort, _: usize) -> Vec<Analysis> {
        Vec::from_iter(self(game))
    }
}

/// How hard an [`Analyst`] should look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// A first look at every position.
    Quick,
    /// A second look, where the first has found something.
    Usual,
    /// The search that confirms a blunder, a good move or a puzzle.
    Deep,
    /// The search that confirms a smaller mistake.
    Deepest,
}

impl Effort {
    pub(crate) fn next(self) -> Option<Self> {
        match self {
            Self::Quick => Some(Self::Usual),
            Self::Usual => Some(Self::Deep),
            Self::Deep => Some(Self::Deepest),
            Self::Deepest => None,
        }
    }

    /// Its work, as a multiple of a budget for each position.
    pub fn factor(self) -> f64 {
        match self {
            Self::Quick => 0.0625,
            Self::Usual => 0.5,
            Self::Deep => 4.0,
            Self::Deepest => 16.0,
        }
    }
}

/// A line of play, and what a position is worth if that is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(crate) eval: Eval,
    pub(crate) line: Vec<Move>,
    whites_parts: u16,
}

impl Analysis {
    /// The line counts as far as it is legal, and for eight plies at most. A lead of `s` men is taken
    /// to be worth `1 / (1 + exp(-1.2 s))` of a point.
    pub fn new(eval: Eval, line: &[Move]) -> Self {
        let analysis = Self {
            eval,
            line: line.iter().copied().take(LINE_PLIES).collect(),
            whites_parts: 0,
        };
        analysis.with_points(Color::White, whites_points(eval, USUAL_MAN))
    }

    /// Says what a side may expect, from 0 for a sure loss to 1 for a sure win.
    #[must_use]
    pub fn with_points(mut self, side: Color, points: f64) -> Self {
        self.whites_parts = (for_side(side, points.clamp(0.0, 1.0)) * PARTS).round() as u16;
        self
    }

    /// What the position is worth.
    pub fn eval(&self) -> Eval {
        self.eval
    }

    /// The moves.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// What a side may expect, from 0 to 1.
    pub fn points(&self, side: Color) -> f64 {
        for_side(side, f64::from(self.whites_parts) / PARTS)
    }

    pub(crate) fn starts_with(&self, mv: Move) -> bool {
        self.line.first() == Some(&mv)
    }

    /// The same for the position before, in which this move is played.
    pub(crate) fn preceded_by(mut self, mv: Move) -> Self {
        if let Eval::Win(_, plies) = &mut self.eval {
            *plies = plies.saturating_add(1);
        }
        self.line.insert(0, mv);
        self.line.truncate(LINE_PLIES);
        self
    }

    fn legal_from(mut self, mut position: Position) -> Self {
        let is_legal = |mv: &&Move| position.play(**mv).is_ok();
        let legal = self.line.iter().take_while(is_legal).count();
        self.line.truncate(legal);
        self
    }
}

/// Turns White's points into a side's, and back.
fn for_side(side: Color, points: f64) -> f64 {
    match side {
        Color::White => points,
        Color::Black => 1.0 - points,
    }
}

/// A man matters less the further one side is ahead.
fn whites_points(eval: Eval, log_odds_of_a_man: f64) -> f64 {
    match eval {
        Eval::Estimate(hundredths) => {
            1.0 / (1.0 + (-log_odds_of_a_man * f64::from(hundredths) / 100.0).exp())
        }
        Eval::Win(winner, _) => f64::from(winner == Color::White),
    }
}

/// An analyst's answer with the illegal moves cut off, or the result if the game is over.
pub(crate) fn best_lines(
    analyst: &mut impl Analyst,
    game: &Game,
    effort: Effort,
    lines: usize,
) -> Vec<Analysis> {
    if let Some(outcome) = game.outcome() {
        let won = outcome.winner().map(|winner| Eval::Win(winner, 0));
        return vec![Analysis::new(won.unwrap_or(Eval::Estimate(0)), &[])];
    }
    let found = analyst.analyse(game, effort, lines).into_iter();
    found.map(|it| it.legal_from(*game.position())).collect()
}

/// What one move is worth, from a search of the position after it. If it overlooks a capture, the
/// opponent may also huff or demand that capture.
pub(crate) fn try_move(
    analyst: &mut impl Analyst,
    game: &Game,
    mv: Move,
    effort: Effort,
) -> Option<Analysis> {
    let mut game = game.clone();
    game.play(mv).ok()?;
    let (opponent, huffable) = (game.position().turn(), game.huffable());
    let mut reply = best_lines(analyst, &game, effort, 1).into_iter().next()?;
    let demand = (!huffable.is_empty()).then_some(Action::DemandCapture);
    for penalty in huffable.iter().map(Action::Huff).chain(demand) {
        let mut after = game.clone();
        after.apply(penalty).ok()?;
        let mut found = best_lines(analyst, &after, effort, 1).into_iter().next()?;
        if found.points(opponent) > reply.points(opponent) {
            // A line holds only moves.
            found.line.clear();
            reply = found;
        }
    }
    Some(reply.preceded_by(mv))
}
