//! What a table keeps of a game.

use crate::Seat;

/// How a game was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameResult {
    /// This player won.
    Win(Seat),
    /// Nobody won.
    Draw,
}

impl GameResult {
    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Seat> {
        match self {
            Self::Win(seat) => Some(seat),
            Self::Draw => None,
        }
    }

    /// What the game is worth to [`Seat::One`], in half points.
    pub(crate) const fn half_points(self) -> usize {
        match self {
            Self::Win(Seat::Two) => 0,
            Self::Draw => 1,
            Self::Win(Seat::One) => 2,
        }
    }
}

/// What a row holds besides its result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Details {
    pub(crate) begun: bool,
    pub(crate) opening: Option<String>,
    pub(crate) ending: Option<String>,
    pub(crate) reason: Option<String>,
    pub(crate) fingerprint: Option<u64>,
    pub(crate) notes: Vec<String>,
}

impl Details {
    pub(crate) const EMPTY: &'static Self = &Self {
        begun: false,
        opening: None,
        ending: None,
        reason: None,
        fingerprint: None,
        notes: Vec::new(),
    };

    pub(crate) fn is_walkover(&self) -> bool {
        is_walkover([&self.ending, &self.reason], self.fingerprint)
    }
}

/// A game that has its result. The details are boxed so that a bare result takes 16 bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Closed {
    pub(crate) result: GameResult,
    pub(crate) is_repeat: bool,
    pub(crate) details: Option<Box<Details>>,
}

/// Whether a game was decided without play, by its ending, its reason and its fingerprint.
pub(crate) fn is_walkover(texts: [&Option<String>; 2], fingerprint: Option<u64>) -> bool {
    if fingerprint.is_some() || texts.iter().all(|text| text.is_none()) {
        return false;
    }
    let words = texts
        .into_iter()
        .flatten()
        .flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_lowercase));
    let has = |phrases: &[&str]| {
        phrases.iter().any(|phrase| {
            let length = phrase.split(' ').count();
            words
                .windows(length)
                .any(|run| run.iter().eq(phrase.split(' ')))
        })
    };
    let is_absent = has(&[
        "walkover",
        "absent",
        "no show",
        "not show up",
        "not arrive",
        "not appear",
    ]);
    let is_forfeit = has(&["forfeit", "forfeits", "forfeited"]) && !has(&["time"]);
    (is_absent || is_forfeit) && !has(&["resigned", "resignation"])
}
