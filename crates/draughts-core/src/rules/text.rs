//! The text form of a [`Variant`].

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::Variant;
use super::field::Field;
use super::presets::{ALIASES, NAMES};

const LIMIT: &str = "limit=";

/// Any rule set may be written from one of the first presets. A later one is used only with its own
/// draw rules, so a new name never changes how a text that could be stored before it is printed.
const FIRST_PRESETS: usize = 5;

fn presets() -> impl Iterator<Item = (&'static str, Variant)> {
    NAMES.iter().copied().zip(Variant::PRESETS.iter().copied())
}

/// Every value of every switch: its word, the switch and its index.
fn words() -> impl Iterator<Item = (&'static str, Field, u64)> {
    Variant::SWITCHES.iter().flat_map(|&field| {
        (field.words.iter().zip(0..)).map(move |(&word, index)| (word, field, index))
    })
}

/// The words that turn `base` into `variant`.
fn changes(base: Variant, variant: Variant) -> impl Iterator<Item = &'static str> {
    let changed = Variant::SWITCHES
        .iter()
        .filter(move |field| field.get(base.0) != field.get(variant.0));
    changed.map(move |field| field.words[field.get(variant.0) as usize])
}

/// The nearest preset, and what differs from it.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let later = presets().filter(|(_, base)| base.draw_rules() == self.draw_rules());
        let bases = presets().take(FIRST_PRESETS).chain(later);
        let nearest = bases.min_by_key(|&(_, base)| changes(base, *self).count());
        let (name, base) = nearest.ok_or(fmt::Error)?;
        let mut text =
            changes(base, *self).fold(String::from(name), |text, word| text + "+" + word);
        if let Some(plies) = self.call_limit() {
            text += &alloc::format!("+{LIMIT}{plies}");
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Variant({self})")
    }
}

/// Ignores letter case, and spaces around the words.
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let variant = Self::from_words(text)?;
        match variant.contradiction() {
            Some(reason) => Err(ParseVariantError(Fault::Senseless(reason))),
            None => Ok(variant),
        }
    }
}

impl Variant {
    pub(super) fn from_words(text: &str) -> Result<Self, ParseVariantError> {
        let text = text.to_lowercase();
        let mut parts = text.split('+').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let named = presets()
            .chain(ALIASES.iter().copied())
            .find(|(known, _)| *known == name);
        let mut variant = named
            .ok_or_else(|| ParseVariantError(Fault::Name(name.into())))?
            .1;

        let mut applied = BTreeSet::<&str>::new();
        for word in parts {
            variant = apply(variant, word)?;
            // A later word that undoes an earlier one is a mistake, not an override.
            for &earlier in &applied {
                if apply(variant, earlier)? != variant {
                    return Err(ParseVariantError(Fault::Conflict(
                        earlier.into(),
                        word.into(),
                    )));
                }
            }
            applied.insert(word);
        }
        Ok(variant)
    }
}

fn apply(variant: Variant, word: &str) -> Result<Variant, ParseVariantError> {
    let changed = match word.strip_prefix(LIMIT) {
        Some(plies) => match plies.trim().parse() {
            Ok(plies) => Ok(variant.with_call_limit(Some(plies))),
            Err(_) => Err(Fault::Limit(word.into())),
        },
        None => match words().find(|(known, ..)| *known == word) {
            Some((_, field, index)) => Ok(variant.with(field, index)),
            None => Err(Fault::Word(word.into())),
        },
    };
    changed.map_err(ParseVariantError)
}

/// The text is no rule set. The message lists the known names or words, or says which switches
/// make no sense together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseVariantError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("unknown variant `{}`; the known ones are {}", .0.escape_debug(), NAMES.join(", "))]
    Name(String),
    #[error("unknown rule `{}`; the known ones are {LIMIT}PLIES, {}", .0.escape_debug(), all_words())]
    Word(String),
    #[error("`{}` needs a number of plies from 1 to {}", .0.escape_debug(), u16::MAX)]
    Limit(String),
    #[error("`{}` and `{}` contradict each other", .0.escape_debug(), .1.escape_debug())]
    Conflict(String, String),
    #[error("these rules make no sense: {0}")]
    Senseless(&'static str),
}

fn all_words() -> String {
    words()
        .map(|(word, ..)| word)
        .collect::<Vec<_>>()
        .join(", ")
}
