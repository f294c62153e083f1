//! Rules by their name, as a `Variant` tag has it.

use draughts_core::{Goal, Variant};

use super::game_types::GAME_TYPES;
use crate::text::plain;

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

/// Whether a name says only that the rules are the usual ones.
pub(super) fn is_usual(name: &str) -> bool {
    let usual = ["", "?", "-", "standard", "normal", "fromposition"];
    usual.contains(&plain(name).to_lowercase().as_str())
}

/// Reads a name. One that is no game's, such as `Standard` or an opening's, says nothing.
pub(super) fn by_name(value: &str) -> Result<Option<Variant>, String> {
    let name = plain(value).to_lowercase();
    let bare = ["draughts", "checkers"].map(|noun| name.strip_suffix(noun).unwrap_or(&name));
    let listed = GAME_TYPES.iter().find(|known| {
        let letters = known.name.bytes().filter(|&byte| byte != b' ');
        let letters = letters.map(|byte| byte.to_ascii_lowercase());
        bare.iter().any(|name| name.bytes().eq(letters.clone()))
    });
    if let Some(known) = listed {
        return known.playable();
    }
    let is_ours = |base: &str| base.parse::<Variant>().is_ok();
    match Variant::from_stored(&name) {
        Ok(variant) => Ok(Some(variant)),
        Err(error) if name.split('+').next().is_some_and(is_ours) => {
            Err(format!("cannot be read: {error}"))
        }
        Err(_) if name == "killerdraughts" => Ok(Some(Variant::KILLER)),
        Err(_) if name == "поддавки" => {
            Ok(Some(Variant::RUSSIAN.with_goal(Goal::Giveaway)))
        }
        Err(_) => giveaway_by_name(&name),
    }
}

/// Reads `suicide`, `losing checkers` or `russian giveaway`.
fn giveaway_by_name(name: &str) -> Result<Option<Variant>, String> {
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
