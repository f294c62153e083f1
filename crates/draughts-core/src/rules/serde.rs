//! A rule set is stored as its text.

use alloc::format;
use alloc::string::String;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Giveaway, Rules, Variant};

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// It reads as [`Variant::from_stored`] does.
impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_stored(&String::deserialize(deserializer)?).map_err(Error::custom)
    }
}

/// Rules that are a type are written as their [`Variant`], and refuse to read any other.
macro_rules! as_variant {
    ($kind:ty $(where $inner:ident)?) => {
        impl<$($inner: Rules)?> ::serde::Serialize for $kind {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                ::serde::Serialize::serialize(&self.variant(), serializer)
            }
        }

        impl<'de, $($inner: Rules + Default)?> ::serde::Deserialize<'de> for $kind {
            fn deserialize<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::rules::serde::expect(deserializer)
            }
        }
    };
}
pub(super) use as_variant;

as_variant!(Giveaway<R> where R);

pub(super) fn expect<'de, R: Rules + Default, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<R, D::Error> {
    let (found, expected) = (Variant::deserialize(deserializer)?, R::default().variant());
    if found != expected {
        return Err(Error::custom(format!(
            "the rules are {found}, not {expected}"
        )));
    }
    Ok(R::default())
}
