//! The result that a record states.

use crate::text::{fold, plain};

/// A game's result as its record states it, in either scoring.
///
/// The first player is Black in English draughts and White in the others;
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
        Self::from_points(value).or_else(|| {
            let value = plain(value);
            let drawn = Self::draw_at(&value) == Some(value.len());
            Self::from_points(&value).or(drawn.then_some(Self::Draw))
        })
    }

    /// Reads a result in whole points.
    #[inline]
    pub(crate) fn from_points(text: &str) -> Option<Self> {
        let [first, b'-' | b':', second] = text.as_bytes() else {
            return None;
        };
        match (first, second) {
            (b'1' | b'2', b'0') => Some(Self::FirstPlayerWins),
            (b'0', b'1' | b'2') => Some(Self::SecondPlayerWins),
            (b'1', b'1') => Some(Self::Draw),
            (b'0', b'0') => Some(Self::DoubleForfeit),
            _ => None,
        }
    }

    /// The length of the draw in half points with which `text` starts.
    #[inline]
    pub(crate) fn draw_at(text: &str) -> Option<usize> {
        fn half(text: &str) -> Option<&str> {
            ["1/2", "½", "0.5", "0,5"]
                .into_iter()
                .find_map(|half| text.strip_prefix(half))
        }
        let blank = |c| fold(c) == b' ';
        let first = half(text)?;
        let second = (first.trim_start_matches(blank))
            .strip_prefix(|c| matches!(fold(c), b'-' | b':'))
            .and_then(|rest| half(rest.trim_start_matches(blank)));
        let alone = || (!text.starts_with('0')).then_some(first);
        let rest = second.or_else(alone)?;
        let goes_on = rest.starts_with(|c: char| c.is_ascii_digit() || c == '/');
        (!goes_on).then_some(text.len() - rest.len())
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
