//! The tags that say how a game ends, which its moves cannot show.

use draughts_core::{Action, Color, Game, Rules};

use crate::{Record, StatedResult};

pub(crate) const TERMINATION: &str = "Termination";
/// It says what the few words of `Termination` cannot.
pub(crate) const DETAILS: &str = "TerminationDetails";
pub(crate) const DRAW_MODE: &str = "DrawMode";

/// Sets the tags that [`has_automatic_draws`] and [`last_action`] read.
pub(crate) fn describe<R: Rules>(game: &Game<R>, record: &mut Record) {
    // The words of `Termination` are those of chess's PGN, to which the standard refers.
    let (termination, details) = match game.history().last().map(|entry| entry.action()) {
        Some(Action::Resign(_)) => (Some("normal"), Some("resignation")),
        Some(Action::AgreeDraw) => (Some("normal"), Some("agreement")),
        Some(Action::ClaimDraw) => (Some("normal"), Some("claim")),
        Some(Action::LoseOnTime(_)) => (Some("time forfeit"), None),
        Some(Action::Forfeit(_)) => (Some("rules infraction"), None),
        Some(Action::Adjudicate(_)) => (Some("adjudication"), None),
        _ => (None, None),
    };
    for (tag, word) in [(TERMINATION, termination), (DETAILS, details)] {
        word.inspect(|&word| record.set_tag(tag, word));
    }
    if !game.is_claim_only() {
        record.set_tag(DRAW_MODE, "automatic");
    }
}

fn says(record: &Record, tag: &str, word: &str) -> bool {
    (record.tag(tag)).is_some_and(|value| value.trim().eq_ignore_ascii_case(word))
}

pub(super) fn has_automatic_draws(record: &Record) -> bool {
    says(record, DRAW_MODE, "automatic")
}

/// Whether [`last_action`] may give one.
pub(super) fn may_be_stopped(record: &Record) -> bool {
    record.tag(TERMINATION).is_some()
        && [Some(Color::White), None]
            .into_iter()
            .any(|winner| last_action(record, winner).is_some())
}

/// The action that ended the game, if the tags name one.
pub(super) fn last_action(record: &Record, winner: Option<Color>) -> Option<Action> {
    let by = |word| says(record, TERMINATION, word) || says(record, DETAILS, word);
    match winner {
        Some(winner) if by("resignation") => Some(Action::Resign(!winner)),
        Some(winner) if by("time") || by("time forfeit") => Some(Action::LoseOnTime(!winner)),
        Some(winner) if by("forfeit") || by("rules infraction") => Some(Action::Forfeit(!winner)),
        Some(_) if by("adjudication") => Some(Action::Adjudicate(winner)),
        _ if record.result() != Some(StatedResult::Draw) => None,
        _ if by("adjudication") => Some(Action::Adjudicate(None)),
        _ if by("agreement") => Some(Action::AgreeDraw),
        _ => by("claim").then_some(Action::ClaimDraw),
    }
}
