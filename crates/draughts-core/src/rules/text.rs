//! The text form of a [`Variant`].

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::{
    Crowning, DrawRules, Goal, KingRange, Lifting, ManCaptures, Notation, Obligation, Priority,
    Variant,
};
use crate::board::{Color, Geometry};

const NAMES: &[(&str, Variant)] = &[
    ("english", Variant::ENGLISH),
    ("international", Variant::INTERNATIONAL),
    ("russian", Variant::RUSSIAN),
    ("turkish", Variant::TURKISH),
    ("giveaway", Variant::GIVEAWAY),
];

const ALIASES: &[(&str, Variant)] = &[
    ("american", Variant::ENGLISH),
    ("checkers", Variant::ENGLISH),
    ("shashki", Variant::RUSSIAN),
    ("dama", Variant::TURKISH),
];

type Setter = fn(Variant) -> Variant;

/// Every value of every switch.
const WORDS: &[(&str, Setter)] = &[
    ("giveaway", |v| v.with_goal(Goal::Giveaway)),
    ("normal", |v| v.with_goal(Goal::Normal)),
    ("optional-capture", |v| {
        v.with_obligation(Obligation::Optional)
    }),
    ("huffing", |v| v.with_obligation(Obligation::HuffCapturer)),
    ("huffing-mover", |v| {
        v.with_obligation(Obligation::HuffMover)
    }),
    ("compulsory-capture", |v| {
        v.with_obligation(Obligation::Compulsory)
    }),
    ("white-starts", |v| v.with_first_mover(Color::White)),
    ("black-starts", |v| v.with_first_mover(Color::Black)),
    ("8x8", |v| v.with_geometry(Geometry::Diagonal8)),
    ("10x10", |v| v.with_geometry(Geometry::Diagonal10)),
    ("orthogonal", |v| v.with_geometry(Geometry::Orthogonal8)),
    ("forward-capture", |v| {
        v.with_man_captures(ManCaptures::Forward)
    }),
    ("backward-capture", |v| {
        v.with_man_captures(ManCaptures::AnyDirection)
    }),
    ("short-kings", |v| v.with_king_range(KingRange::Short)),
    ("flying-kings", |v| v.with_king_range(KingRange::Flying)),
    ("free-choice", |v| v.with_priority(Priority::Free)),
    ("most-pieces", |v| v.with_priority(Priority::MostPieces)),
    ("crown-ends-move", |v| v.with_crowning(Crowning::EndsMove)),
    ("crown-at-end", |v| v.with_crowning(Crowning::AtEnd)),
    ("crown-mid-chain", |v| v.with_crowning(Crowning::MidChain)),
    ("lift-after-chain", |v| v.with_lifting(Lifting::AfterChain)),
    ("lift-after-jump", |v| v.with_lifting(Lifting::AfterJump)),
    ("english-draws", |v| v.with_draw_rules(DrawRules::English)),
    ("international-draws", |v| {
        v.with_draw_rules(DrawRules::International)
    }),
    ("russian-draws", |v| v.with_draw_rules(DrawRules::Russian)),
    ("turkish-draws", |v| v.with_draw_rules(DrawRules::Turkish)),
    ("numeric", |v| v.with_notation(Notation::Numeric)),
    ("algebraic", |v| v.with_notation(Notation::Algebraic)),
    ("algebraic-colon", |v| {
        v.with_notation(Notation::AlgebraicColon)
    }),
];

const LIMIT: &str = "limit=";

/// The words that turn `base` into `variant`.
fn changes(base: Variant, variant: Variant) -> impl Iterator<Item = &'static str> {
    let needed = move |set: Setter| set(variant) == variant && set(base) != base;
    WORDS
        .iter()
        .filter(move |(_, set)| needed(*set))
        .map(|(word, _)| *word)
}

/// The nearest preset, and what differs from it.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nearest = NAMES
            .iter()
            .min_by_key(|(_, base)| changes(*base, *self).count());
        let &(name, base) = nearest.unwrap_or(&NAMES[0]);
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
        let text = text.to_lowercase();
        let mut parts = text.split('+').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let named = NAMES
            .iter()
            .chain(ALIASES)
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
        None => match WORDS.iter().find(|(known, _)| *known == word) {
            Some((_, set)) => Ok(set(variant)),
            None => Err(Fault::Word(word.into())),
        },
    };
    changed.map_err(ParseVariantError)
}

/// The text is no rule set. The message lists the names or the words that are known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseVariantError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("unknown variant `{}`; the known ones are {}", .0.escape_debug(), list(NAMES))]
    Name(String),
    #[error("unknown rule `{}`; the known ones are {LIMIT}PLIES, {}", .0.escape_debug(), list(WORDS))]
    Word(String),
    #[error("`{}` needs a number of plies from 1 to {}", .0.escape_debug(), u16::MAX)]
    Limit(String),
    #[error("`{}` and `{}` contradict each other", .0.escape_debug(), .1.escape_debug())]
    Conflict(String, String),
}

fn list<T>(entries: &[(&str, T)]) -> String {
    entries
        .iter()
        .map(|(name, _)| *name)
        .collect::<Vec<_>>()
        .join(", ")
}
