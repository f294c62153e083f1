//! Ready-made levels of play.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::endgame::Endgames;
use super::limits::Limits;
use crate::score::Value;
use crate::setting::SettingError;

/// A level of play for [`Engine::with_strength`](crate::Engine::with_strength). It prints and
/// parses as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Strength {
    /// Looks one ply ahead, and misjudges positions by more than a man.
    Beginner,
    /// Looks two plies ahead, and misjudges positions by up to half a man.
    Easy,
    /// Looks four plies ahead.
    #[default]
    Medium,
    /// Searches 100,000 positions, and solves small endings.
    Hard,
    /// Searches for a second, and solves small endings.
    Expert,
}

impl Strength {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[
        Self::Beginner,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Expert,
    ];

    pub(crate) fn limits(self) -> Limits {
        match self {
            Self::Beginner => Limits::depth(1),
            Self::Easy => Limits::depth(2),
            Self::Medium => Limits::depth(4),
            Self::Hard => Limits::nodes(100_000),
            Self::Expert => Limits::time(Duration::from_secs(1)),
        }
    }

    /// The most by which it misjudges a position.
    pub(crate) fn noise(self) -> Value {
        [150, 50, 10, 2, 0][self as usize]
    }

    pub(crate) fn endgames(self) -> Endgames {
        if self >= Self::Hard {
            Endgames::Quick
        } else {
            Endgames::Never
        }
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        })
    }
}

impl FromStr for Strength {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names = Vec::from_iter(Self::ALL.iter().map(Self::to_string));
        let found = names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(text.trim()));
        let expected = || format!("a strength: {}", names.join(", "));
        found
            .map(|at| Self::ALL[at])
            .ok_or_else(|| SettingError::is_not(text, expected()))
    }
}
