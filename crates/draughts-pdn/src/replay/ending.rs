//! The tags that say how a game ends, which its moves cannot show.

use draughts_core::{Action, Color, Game, Rules};

use crate::{Record, StatedResult};

pub(crate) const TERMINATION: &str = "Termination";
pub(crate) const DRAW_MODE: &str = "DrawMode";

/// Sets the tags that [`has_automatic_draws`] and [`last_action`] read.
pub(crate) fn describe<R: Rules>(game: &Game<R>, record: &mut Record) {
    match game.history().last().map(|entry| entry.action()) {
        Some(Action::Resign(_)) => record.set_tag(TERMINATION, "resignation"),
        Some(Action::AgreeDraw) => record.set_tag(TERMINATION, "agreement"),
        Some(Action::ClaimDraw) => record.set_tag(TERMINATION, "claim"),
        Some(Action::LoseOnTime(_)) => record.set_tag(TERMINATION, "time"),
        Some(Action::Forfeit(_)) => record.set_tag(TERMINATION, "forfeit"),
        Some(Action::Adjudicate(_)) => record.set_tag(TERMINATION, "adjudication"),
        _ => {}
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
    let by = |word| says(record, TERMINATION, word);
    match winner {
        Some(winner) if by("resignation") => Some(Action::Resign(!winner)),
        // The second names are those of chess's PGN.
        Some(winner) if by("time") || by("time forfeit") => Some(Action::LoseOnTime(!winner)),
        Some(winner) if by("forfeit") || by("rules infraction") => Some(Action::Forfeit(!winner)),
        Some(_) if by("adjudication") => Some(Action::Adjudicate(winner)),
        _ if record.result() != Some(StatedResult::Draw) => None,
        _ if by("adjudication") => Some(Action::Adjudicate(None)),
        _ if by("agreement") => Some(Action::AgreeDraw),
        _ => by("claim").then_some(Action::ClaimDraw),
    }
}
