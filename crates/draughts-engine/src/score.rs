//! What a position is worth.

use std::fmt;

use draughts_core::Position;
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// A score inside the search and the solver: hundredths of a man, or [`WIN`] less the plies to go.
pub(crate) type Value = i32;

/// The lead of one man.
pub(crate) const MAN: Value = 100;
/// The value of a game that is won now.
pub(crate) const WIN: Value = 30_000;
/// No estimate is larger.
pub(crate) const MAX_ESTIMATE: Value = 8_000;
/// Forced results are beyond this.
pub(crate) const DECIDED: Value = 25_000;

/// What a position is worth to the side to move.
///
/// It prints as `+0.35`, `win in 33 plies`, `loss in 2 plies` or `draw`. Its serde form has the
/// fields `kind`, `men`, `plies` and `text`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// A judgement, in hundredths of a man. The solver never gives one.
    Estimate(i32),
    /// A forced win in this many plies. The solver's count is exact; a deeper search may find a
    /// shorter win. It has been proved under the game's draw rules, unless the name of the method
    /// that gave it says that it ignores them.
    Win(u32),
    /// A forced loss in this many plies.
    Loss(u32),
    /// Neither side can force a win.
    Draw,
}

impl Score {
    /// The score as one number, in men, where more is better. A win counts 100 less a hundredth
    /// for each ply, which is more than any estimate.
    pub fn men(self) -> f64 {
        let hundredths = match self {
            Self::Estimate(value) => f64::from(value),
            Self::Win(plies) => 10_000.0 - f64::from(plies),
            Self::Loss(plies) => f64::from(plies) - 10_000.0,
            Self::Draw => 0.0,
        };
        hundredths / 100.0
    }

    /// The score that [`men`](Self::men) stands for, as the Hub protocol carries it. `None` if the
    /// number is not finite.
    pub fn from_men(men: f64) -> Option<Self> {
        let plies = ((100.0 - men.abs()) * 100.0).round() as u32;
        men.is_finite().then(|| match men.abs() {
            90.0.. => Self::forced(men > 0.0, plies),
            _ => Self::Estimate((men * 100.0).round() as i32),
        })
    }

    /// A lasting word for a result that has been proved: `win`, `loss` or `draw`.
    pub fn result(self) -> Option<&'static str> {
        match self {
            Self::Win(_) => Some("win"),
            Self::Loss(_) => Some("loss"),
            Self::Draw => Some("draw"),
            Self::Estimate(_) => None,
        }
    }

    /// The plies to the end of the game, if one side can force a win.
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Estimate(_) | Self::Draw => None,
        }
    }

    pub(crate) fn estimate(value: Value) -> Self {
        match value {
            DECIDED.. => Self::Win(WIN.abs_diff(value)),
            _ if value <= -DECIDED => Self::Loss(WIN.abs_diff(-value)),
            _ => Self::Estimate(value),
        }
    }

    pub(crate) fn forced(is_win: bool, plies: u32) -> Self {
        if is_win {
            Self::Win(plies)
        } else {
            Self::Loss(plies)
        }
    }

    /// The same result for the other side, a ply earlier.
    pub(crate) fn before_move(self) -> Self {
        match self {
            Self::Estimate(value) => Self::Estimate(-value),
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Loss(plies) => Self::Win(plies + 1),
            Self::Draw => Self::Draw,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = |plies| if plies == 1 { "ply" } else { "plies" };
        f.pad(&match *self {
            Self::Estimate(_) => format!("{:+.2}", self.men()),
            Self::Win(plies) => format!("win in {plies} {}", unit(plies)),
            Self::Loss(plies) => format!("loss in {plies} {}", unit(plies)),
            Self::Draw => "draw".to_owned(),
        })
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Score", 4)?;
        fields.serialize_field("kind", self.result().unwrap_or("estimate"))?;
        fields.serialize_field("men", &self.men())?;
        fields.serialize_field("plies", &self.plies())?;
        fields.serialize_field("text", &self.to_string())?;
        fields.end()
    }
}

/// The value of a position with no move.
#[inline]
pub(crate) fn final_value(position: &Position) -> Value {
    if position.winner() == Some(position.turn()) {
        WIN
    } else {
        -WIN
    }
}

/// Beyond every value.
pub(crate) const INFINITY: Value = WIN + 1;
