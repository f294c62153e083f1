//! Serde goes through the text forms, so whatever is read is checked as text is.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Geometry, Square, SquareSet, layout};
use crate::movegen::{Move, Style};
use crate::position::Position;
use crate::rules::{Notation, Rules};

macro_rules! as_text {
    ($($kind:ty),*) => {$(
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(Error::custom)
            }
        }
    )*};
}
pub(crate) use as_text;

as_text!(Square);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position")]
struct Stored<R> {
    variant: R,
    fen: String,
}

/// As `{"variant": "english", "fen": "B:W18:B14"}`.
impl<R: Rules + Serialize> Serialize for Position<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored {
            variant: self.rules(),
            fen: self.fen(),
        }
        .serialize(serializer)
    }
}

impl<'de, R: Rules + Deserialize<'de>> Deserialize<'de> for Position<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        Self::from_stored_fen(stored.variant, &stored.fen).map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Move", deny_unknown_fields)]
struct StoredMove {
    from: Square,
    to: Square,
    victims: Vec<Square>,
    crowns: bool,
    board: String,
    notation: String,
}

/// As `{"from": "c3", "to": "e5", "victims": ["d4"], "crowns": false, "board": "8x8", "notation":
/// "numeric"}`, where the last two are words of a [`Variant`](crate::Variant).
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredMove {
            from: self.from(),
            to: self.to(),
            victims: self.victims().iter().collect(),
            crowns: self.crowns(),
            board: Geometry::WORDS[self.style().geometry() as usize].into(),
            notation: Notation::WORDS[self.style().notation() as usize].into(),
        }
        .serialize(serializer)
    }
}

/// Its squares must be in play. Only a position can tell whether it is legal, so give it to
/// [`Position::play`] or [`Game::play`](crate::Game::play).
impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredMove::deserialize(deserializer)?;
        let index = |word: &str, words: &'static [&str]| {
            let index = words.iter().position(|known| *known == word);
            index
                .map(|index| index as u64)
                .ok_or_else(|| Error::unknown_variant(word, words))
        };
        let geometry = Geometry::from_index(index(&stored.board, Geometry::WORDS)?);
        let notation = Notation::from_index(index(&stored.notation, Notation::WORDS)?);
        let victims: SquareSet = stored.victims.into_iter().collect();
        let stray = victims.with(stored.from).with(stored.to) - geometry.squares();
        if let Some(square) = stray.iter().next() {
            return Err(Error::custom(format!(
                "{square} is not a playing square of this board"
            )));
        }
        let [from, to] = [stored.from, stored.to].map(|end| layout::index(geometry, end).into());
        let victims = layout::from_set(geometry, victims);
        Ok(Self::new(
            Style::new(geometry, notation),
            from,
            to,
            victims,
            stored.crowns,
        ))
    }
}
