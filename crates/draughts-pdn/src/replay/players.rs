//! Who played which colour, and who won.

use std::fmt::{self, Display};
use std::str::FromStr;

use draughts_core::Color;

use crate::{Error, ErrorKind, Replay, StatedResult};

/// The tags that name players: the standard's, PlayStrategy's, and those of Italian archives.
pub(crate) const NAME_TAGS: [&str; 6] = ["White", "Black", "P1", "P2", "Bianco", "Nero"];

/// A result by colour, whatever the rule set's scoring. As text it is `white`, `black` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameResult {
    /// This side won.
    Win(Color),
    /// Neither did.
    Draw,
}

impl Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Color::White) => "white",
            Self::Win(Color::Black) => "black",
            Self::Draw => "draw",
        })
    }
}

impl FromStr for GameResult {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("draw") {
            return Ok(Self::Draw);
        }
        let refusal = Error::new(ErrorKind::Syntax, "a result is white, black or draw");
        text.parse().map(Self::Win).or(Err(refusal.at_token(text)))
    }
}

impl Replay<'_> {
    /// The record's result, or the board's if the record states none. A double forfeit has none.
    pub fn result(&self) -> Option<GameResult> {
        let winner = match self.record.result() {
            Some(StatedResult::DoubleForfeit) => return None,
            Some(_) => self.winner(),
            None => self.winner_at_end()?,
        };
        Some(winner.map_or(GameResult::Draw, GameResult::Win))
    }

    /// The name of the player who had a side, if the tags give it. Thai files call the side that
    /// starts Black, and here it is White.
    pub fn player(&self, color: Color) -> Option<&str> {
        let side = usize::from((color == Color::Black) != self.recoloured);
        let seat = usize::from(color != self.variant().first_mover());
        let tags = [NAME_TAGS[side], NAME_TAGS[2 + seat], NAME_TAGS[4 + side]];
        tags.into_iter().find_map(|tag| self.record.tag(tag))
    }
}
