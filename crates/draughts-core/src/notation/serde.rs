//! Serde goes through the text forms, so whatever is read is checked as text is.

use alloc::format;
use alloc::string::String;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Square;
use crate::position::Position;
use crate::rules::{English, Giveaway, International, Rules, Russian, Turkish, Variant};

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

as_text!(Square, Variant);

/// Rules that are a type are written as their [`Variant`], and refuse to read any other.
macro_rules! as_variant {
    ($($kind:ty $(where $inner:ident)?),*) => {$(
        impl<$($inner: Rules)?> Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.variant().serialize(serializer)
            }
        }

        impl<'de, $($inner: Rules + Default)?> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let (found, expected) = (Variant::deserialize(deserializer)?, Self::default().variant());
                if found != expected {
                    return Err(Error::custom(format!("the rules are {found}, not {expected}")));
                }
                Ok(Self::default())
            }
        }
    )*};
}

as_variant!(English, International, Russian, Turkish, Giveaway<R> where R);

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
        Self::from_fen(stored.variant, &stored.fen).map_err(Error::custom)
    }
}
