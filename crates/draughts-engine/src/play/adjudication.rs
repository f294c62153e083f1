//! Ending a game early on the players' own scores.

use std::fmt;

use draughts_core::Color;

use crate::Score;

/// When a game is ended on the players' scores. Both must agree, so a player that gives no score is
/// never adjudicated. By default no game is.
///
/// ```
/// use draughts_engine::{Adjudication, Referee};
///
/// let adjudication = Adjudication::new().with_win(3.0).with_draw(0.05, 40);
/// let referee = Referee::new().with_adjudication(adjudication);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Adjudication {
    win: Option<f64>,
    draw: Option<(f64, u32)>,
    moves: u32,
}

impl Adjudication {
    /// No adjudication.
    pub const fn new() -> Self {
        Self {
            win: None,
            draw: None,
            moves: 4,
        }
    }

    /// A win once both players put one side ahead by this many men or more.
    pub const fn with_win(mut self, men: f64) -> Self {
        self.win = Some(men);
        self
    }

    /// A draw once both players put the game within this many men of level, from this move on.
    pub const fn with_draw(mut self, men: f64, from_move: u32) -> Self {
        self.draw = Some((men, from_move));
        self
    }

    /// How many scores in a row each player must give. It is 4 by default, and at least 1.
    pub fn with_moves(mut self, moves: u32) -> Self {
        self.moves = moves.max(1);
        self
    }

    /// The winner, or `Some(None)` for a draw, once the scores settle the game.
    pub(super) fn verdict(&self, scores: &Scores, plies: usize) -> Option<Option<Color>> {
        let all = |holds: &dyn Fn(f64) -> bool| {
            scores.0.iter().all(|own| {
                let start = own.len().checked_sub(self.moves as usize);
                start.is_some_and(|start| own[start..].iter().copied().all(holds))
            })
        };
        let is_level = |(men, from_move): (f64, u32)| {
            plies / 2 + 1 >= from_move as usize && all(&|score| score.abs() <= men)
        };
        match self.win {
            Some(men) if all(&|score| score > 0.0 && score >= men) => Some(Some(Color::White)),
            Some(men) if all(&|score| score < 0.0 && score <= -men) => Some(Some(Color::Black)),
            _ => self.draw.is_some_and(is_level).then_some(None),
        }
    }
}

impl Default for Adjudication {
    fn default() -> Self {
        Self::new()
    }
}

/// As in `win at 3, draw within 0.05 from move 40, over 4 moves`, or `none`.
impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(men) = self.win {
            write!(f, "win at {men}, ")?;
        }
        match self.draw {
            Some((men, from_move)) => write!(f, "draw within {men} from move {from_move}, ")?,
            None if self.win.is_none() => return f.write_str("none"),
            None => {}
        }
        write!(f, "over {} moves", self.moves)
    }
}

/// The scores that each player has given, in men, as White sees them.
#[derive(Debug, Default)]
pub(super) struct Scores([Vec<f64>; 2]);

impl Scores {
    /// Notes a score as its player gave it.
    pub(super) fn add(&mut self, color: Color, score: Score) {
        match color {
            Color::White => self.0[0].push(score.men()),
            Color::Black => self.0[1].push(-score.men()),
        }
    }
}
