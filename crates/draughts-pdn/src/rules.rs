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
    (FROM_POSITION, "International", Some(Variant::INTERNATIONAL)),
];

/// lidraughts' number for a game from a set-up. The FEN tag says as much, so it is not written.
const FROM_POSITION: u32 = 99;

/// Names for giveaway, alone or beside a game's name.
const GIVEAWAY_NAMES: [&str; 9] = [
    "giveaway",
    "give-away",
    "suicide",
    "losing",
    "losers",
    "loser's",
    "misere",
    "misère",
    "anti",
];

/// Values of a `Variant` tag which say that the rules are the usual ones.
const USUAL_NAMES: [&str; 6] = ["", "?", "-", "standard", "normal", "fromposition"];

/// The standard game type that is nearest to some rules, and the rules that it names.
pub(crate) fn game_type(variant: Variant) -> (&'static str, Variant) {
    match (variant.geometry(), variant.king_range()) {
        (Geometry::Diagonal10, _) => ("20", Variant::INTERNATIONAL),
        (Geometry::Orthogonal8, _) => ("30", Variant::TURKISH),
        (_, KingRange::Short) => ("21", Variant::ENGLISH),
        _ => ("25", Variant::RUSSIAN),
    }
}

/// The name of the game type that has exactly these rules.
pub(crate) fn name(variant: Variant) -> Option<&'static str> {
    let entry = GAME_TYPES.iter().find(|entry| entry.2 == Some(variant));
    entry.map(|entry| entry.1)
}

/// Whether two rule sets differ in their notation at most.
pub(crate) fn are_same(one: Variant, other: Variant) -> bool {
    one == other || one.with_notation(other.notation()) == other
}

/// A field of `20,W,10,10,N2,0`, from 0.
fn field(record: &Record, index: usize) -> Option<String> {
    record.tag("GameType")?.split(',').nth(index).map(plain)
}

/// The side that `GameType` says moves first. Where White usually does, programs put the side to
/// move of a set-up there, which says nothing about the rules.
pub(crate) fn start_colour(record: &Record, variant: Variant) -> Option<Color> {
    let stated = match field(record, 1)?.as_str() {
        "W" | "w" => Color::White,
        "B" | "b" => Color::Black,
        _ => return None,
    };
    let is_turn = variant.first_mover() == Color::White && crate::replay::fen(record).is_some();
    (!is_turn).then_some(stated)
}

/// The side that `1-0` is a win for. A house rule about who starts does not change it.
pub(crate) fn first_player(variant: Variant) -> Color {
    game_type(variant).1.first_mover()
}

/// The side whose moves are numbered, as far as the tags tell.
pub(crate) fn first_mover(record: &Record) -> Color {
    let variant = declared(record, &mut Warnings::default()).ok().flatten();
    variant.map_or(Color::White, |variant| {
        let is_usual = variant.first_mover() == first_player(variant);
        let stated = start_colour(record, variant).filter(|_| is_usual);
        stated.unwrap_or(variant.first_mover())
    })
}

/// Makes the tags name `variant`, with `1-0` a win for `first`: the side that moves first, or the
/// one that usually does. A number that names exactly these rules stays.
pub(crate) fn declare(record: &mut Record, variant: Variant, first: Color) {
    let (nearest, mut standard) = game_type(variant);
    let is_kept = |number: &String| {
        let is_exact =
            |entry: &(u32, _, _)| entry.0.to_string() == *number && entry.2 == Some(variant);
        GAME_TYPES.iter().any(is_exact) && *number != FROM_POSITION.to_string()
    };
    let mut value = field(record, 0).filter(is_kept).unwrap_or(nearest.into());
    if first != standard.first_mover() {
        let (letter, size) = (&first.to_string()[..1], variant.geometry().size());
        value += &format!(",{letter},{size},{size},{}", numbering(standard));
        standard = standard.with_first_mover(first);
    }
    record.set_tag("GameType", value);
    if variant != standard {
        record.set_tag("Variant", variant.to_string());
    } else if (record.tag("Variant")).is_some_and(|name| !matches!(by_name(name), Ok(None))) {
        record.remove_tag("Variant");
    }
}

/// The last two fields of a game type's long form.
fn numbering(standard: Variant) -> &'static str {
    match standard {
        Variant::ENGLISH => "N1,0",
        Variant::INTERNATIONAL => "N2,0",
        _ => "A0,0",
    }
}

/// The rules that the tags name, but for a [`start_colour`].
pub(crate) fn declared(record: &Record, warnings: &mut Warnings) -> Result<Option<Variant>, Error> {
    let variant = by_tags(record, warnings)?;
    let side = |index| field(record, index)?.parse::<u32>().ok().filter(|&n| n > 0);
    if let (Some(variant), Some(width), Some(height)) = (variant, side(2), side(3))
        && [width, height] != [variant.geometry().size().into(); 2]
    {
        let size = variant.geometry().size();
        let reason = format!(
            "GameType says that the board is {width}x{height}, and {variant} is played on {size}x{size}"
        );
        let error = Error::new(ErrorKind::UnsupportedRules, reason);
        return Err(error.on_line(record.tag_line("GameType")));
    }
    Ok(variant)
}

fn by_tags(record: &Record, warnings: &mut Warnings) -> Result<Option<Variant>, Error> {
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
    if let (None, Some(name)) = (named, record.tag("Variant"))
        && !USUAL_NAMES.contains(&plain(name).to_lowercase().as_str())
    {
        let name = excerpt(name);
        let message = format!("Variant `{name}` is not a game that this library knows; ignored it");
        warnings.push(WarningKind::Skipped, record.tag_line("Variant"), message);
    }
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

/// Reads the number of `20` or `20,W,10,10,N2,0`.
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
    let name = plain(value).to_lowercase();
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
        Err(_) => giveaway_by_name(&name),
    }
}

/// Reads `suicide`, `losing checkers` or `russian giveaway`.
fn giveaway_by_name(name: &str) -> Result<Option<Variant>, String> {
    if name == "поддавки" {
        return Ok(Some(Variant::RUSSIAN.with_goal(Goal::Giveaway)));
    }
    let word = GIVEAWAY_NAMES.iter().find(|word| name.contains(*word));
    let Some(word) = word.filter(|_| name.len() < 64) else {
        return Ok(None);
    };
    let rest = name.replace(word, "");
    Ok(match rest.trim_matches(|c: char| !c.is_alphanumeric()) {
        "" | "checkers" | "draughts" => Some(Variant::GIVEAWAY),
        base => by_name(base)?.map(|base| base.with_goal(Goal::Giveaway)),
    })
}
