//! The result that a record states.

use draughts_core::raw::scan::{self, Token};

use crate::text::plain;

/// A game's result as its record states it, in either scoring.
///
/// The first player is Black in English draughts and pool, and White in the others;
/// [`Replay::winner`](crate::Replay::winner) gives the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StatedResult {
    /// `1-0` or `2-0`.
    FirstPlayerWins,
    /// `0-1` or `0-2`.
    SecondPlayerWins,
    /// `1/2-1/2` or `1-1`.
    Draw,
    /// `0-0`: both players lost.
    DoubleForfeit,
}

impl StatedResult {
    /// Reads the value of a `Result` tag.
    pub(crate) fn from_tag(value: &str) -> Option<Self> {
        let read = |text: &str| match scan::token(text)? {
            (Token::Result(first, second), length) if length == text.len() => {
                Some(Self::from_scorers(first, second))
            }
            _ => None,
        };
        // Lists and filters ask several times a game, so the usual forms skip the scanner.
        match value {
            "*" => None,
            "1-0" | "2-0" => Some(Self::FirstPlayerWins),
            "0-1" | "0-2" => Some(Self::SecondPlayerWins),
            "1/2-1/2" | "1-1" => Some(Self::Draw),
            _ => read(value).or_else(|| read(&plain(value))),
        }
    }

    /// The result in which each of the players did or did not score.
    pub(crate) fn from_scorers(first: bool, second: bool) -> Self {
        match (first, second) {
            (true, false) => Self::FirstPlayerWins,
            (false, true) => Self::SecondPlayerWins,
            (true, true) => Self::Draw,
            (false, false) => Self::DoubleForfeit,
        }
    }

    /// The value of the `Result` tag, when a win is worth two points or one.
    pub(crate) fn text(result: Option<Self>, two_points: bool) -> &'static str {
        match (result, two_points) {
            (None, _) => "*",
            (Some(Self::FirstPlayerWins), false) => "1-0",
            (Some(Self::FirstPlayerWins), true) => "2-0",
            (Some(Self::SecondPlayerWins), false) => "0-1",
            (Some(Self::SecondPlayerWins), true) => "0-2",
            (Some(Self::Draw), false) => "1/2-1/2",
            (Some(Self::Draw), true) => "1-1",
            (Some(Self::DoubleForfeit), _) => "0-0",
        }
    }

    /// Whether a `Result` tag says that there is no result.
    pub(crate) fn is_blank(value: &str) -> bool {
        matches!(plain(value).as_str(), "" | "*" | "?" | "-")
    }
}
