//! The `GameType` and `Variant` tags.

use draughts_core::{Color, Geometry, Goal, KingRange, Variant};

use crate::text::{excerpt, plain};
use crate::warning::Warnings;
use crate::{Error, ErrorKind, Record, WarningKind};

const INTERNATIONAL_GIVEAWAY: Variant = Variant::INTERNATIONAL.with_goal(Goal::Giveaway);

/// Game types by number and name, with their rules if we play them. The numbers from 96 on, and
/// the second names, are those of lidraughts and PlayStrategy.
const GAME_TYPES: &[(u32, &str, Option<Variant>)] = &[
    (0, "chess", None),
    (1, "Chinese chess", None),
    (20, "International", Some(Variant::INTERNATIONAL)),
    (21, "English", Some(Variant::ENGLISH)),
    (21, "American/English", Some(Variant::ENGLISH)),
    (21, "American", Some(Variant::ENGLISH)),
    (22, "Italian", None),
    (23, "Pool", None),
    (24, "Spanish", None),
    (25, "Russian", Some(Variant::RUSSIAN)),
    (26, "Brazilian", None),
    (27, "Canadian", None),
    (28, "Portuguese", None),
    (29, "Czech", None),
    (30, "Turkish", Some(Variant::TURKISH)),
    (31, "Thai", None),
    (40, "Frisian", None),
    (41, "Spantsiretti", None),
    (50, "Othello", None),
    (96, "Breakthrough", None),
    (97, "Frysk!", None),
    (98, "Antidraughts", Some(INTERNATIONAL_GIVEAWAY)),
];

/// The standard game type that is nearest to some rules, and the rules that it names.
pub(crate) fn game_type(variant: Variant) -> (&'static str, Variant) {
    match (variant.geometry(), variant.king_range()) {
        (Geometry::Diagonal10, _) => ("20", Variant::INTERNATIONAL),
        (Geometry::Orthogonal8, _) => ("30", Variant::TURKISH),
        (_, KingRange::Short) => ("21", Variant::ENGLISH),
        _ => ("25", Variant::RUSSIAN),
    }
}

/// The name of the standard game type that is nearest to some rules.
pub(crate) fn name(variant: Variant) -> &'static str {
    let standard = Some(game_type(variant).1);
    let entry = GAME_TYPES.iter().find(|entry| entry.2 == standard);
    entry.map_or("", |entry| entry.1)
}

/// The side that `1-0` is a win for. A house rule about who starts does not change it.
pub(crate) fn first_player(variant: Variant) -> Color {
    game_type(variant).1.first_mover()
}

/// The side whose moves are numbered, as far as the tags tell.
pub(crate) fn first_mover(record: &Record) -> Color {
    let variant = declared(record, &mut Warnings::default()).ok().flatten();
    variant.map_or(Color::White, Variant::first_mover)
}

/// Makes the tags name `variant`.
pub(crate) fn declare(record: &mut Record, variant: Variant) {
    let (number, standard) = game_type(variant);
    record.set_tag("GameType", number);
    if variant != standard {
        record.set_tag("Variant", variant.to_string());
    } else if (record.tag("Variant")).is_some_and(|name| !matches!(by_name(name), Ok(None))) {
        record.remove_tag("Variant");
    }
}

/// The rules that the tags name.
pub(crate) fn declared(record: &Record, warnings: &mut Warnings) -> Result<Option<Variant>, Error> {
    let read = |tag, parse: fn(&str) -> Result<Option<Variant>, String>| {
        let value = record.tag(tag).unwrap_or_default();
        if matches!(value.trim(), "" | "?" | "-") {
            return Ok(None);
        }
        parse(value).map_err(|reason| {
            let reason = format!("{tag} `{}` {reason}", excerpt(value));
            Error::new(ErrorKind::UnsupportedRules, reason).on_line(record.tag_line(tag))
        })
    };
    let (named, numbered) = (read("Variant", by_name)?, read("GameType", by_number));
    match (named, numbered) {
        (None, numbered) => numbered,
        (Some(Variant::GIVEAWAY), Ok(Some(base))) => Ok(Some(base.with_goal(Goal::Giveaway))),
        (Some(named), Ok(None)) => Ok(Some(named)),
        (Some(named), Ok(Some(base))) if base == named || base == game_type(named).1 => {
            Ok(Some(named))
        }
        (Some(named), _) => {
            let message = format!("the GameType tag disagrees with Variant; read as {named}");
            warnings.push(WarningKind::Conflict, record.tag_line("GameType"), message);
            Ok(Some(named))
        }
    }
}

fn playable(&(_, name, variant): &(u32, &str, Option<Variant>)) -> Result<Option<Variant>, String> {
    let refusal = || format!("is {name}, a game that this library does not play");
    variant.map(Some).ok_or_else(refusal)
}

/// Reads `20` or `20,W,10,10,N2,0`. Files get the fields after the number wrong too often to use.
fn by_number(value: &str) -> Result<Option<Variant>, String> {
    let number = plain(value).split(',').next().and_then(|n| n.parse().ok());
    match GAME_TYPES.iter().find(|entry| Some(entry.0) == number) {
        Some(entry) => playable(entry),
        None => by_name(value)?
            .map(Some)
            .ok_or_else(|| "is not a game that this library knows".into()),
    }
}

/// Reads a name. One that is no game's, such as `Standard` or an opening's, says nothing.
fn by_name(value: &str) -> Result<Option<Variant>, String> {
    let name = plain(value).to_ascii_lowercase();
    let bare = ["draughts", "checkers"].map(|noun| name.strip_suffix(noun).unwrap_or(&name));
    let listed = GAME_TYPES
        .iter()
        .find(|(_, known, _)| (bare.iter()).any(|name| known.eq_ignore_ascii_case(name)));
    if let Some(entry) = listed {
        return playable(entry);
    }
    let is_ours = |base: &str| base.parse::<Variant>().is_ok();
    match name.parse::<Variant>() {
        Ok(variant) => Ok(Some(variant)),
        Err(error) if name.split('+').next().is_some_and(is_ours) => {
            Err(format!("cannot be read: {error}"))
        }
        Err(_) => Ok(None),
    }
}
