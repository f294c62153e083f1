//! A game is stored as its actions, and read by playing them again.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::state::State;
use super::{DrawClock, Game, Outcome, Reason};
use crate::board::Color;
use crate::notation::serde::as_text;
use crate::position::Position;
use crate::rules::Rules;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct Record<R> {
    variant: R,
    /// A FEN. In a restored game the draw clock and the earlier positions follow, each after a `;`.
    /// Fields of their own would keep formats without field names from reading older records.
    start: String,
    claim_only: bool,
    history: Vec<String>,
    /// What can be redone, in the order of redoing.
    undone: Vec<String>,
    /// This and the result follow from the rest, and are checked against it.
    fen: String,
    result: Option<String>,
}

fn start<R: Rules>(game: &Game<R>) -> String {
    let State {
        position, clock, ..
    } = game.first_state();
    let mut parts = vec![position.fen()];
    if *clock != DrawClock::new(position) {
        parts.push(clock.to_string());
        parts.extend(game.earlier.iter().map(Position::fen));
    }
    parts.join(";")
}

fn result<R: Rules>(game: &Game<R>) -> Option<&'static str> {
    game.outcome().map(|outcome| match outcome.winner() {
        Some(Color::White) => "white",
        Some(Color::Black) => "black",
        None => "draw",
    })
}

/// As `{"variant", "start", "claim_only", "history", "undone", "fen", "result"}`, with positions
/// as FEN and actions as the words of [`Game::parse_action`].
impl<R: Rules + Serialize> Serialize for Game<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut whole = self.clone();
        while whole.redo().is_some() {}
        let mut history: Vec<_> = whole.history.iter().map(ToString::to_string).collect();
        let undone = history.split_off(self.history.len());
        Record {
            variant: self.position().rules(),
            start: start(self),
            claim_only: self.is_claim_only,
            history,
            undone,
            fen: self.position().fen(),
            result: result(self).map(String::from),
        }
        .serialize(serializer)
    }
}

/// Plays the record again. It is refused unless every action is legal and they lead to the stated
/// position and result.
impl<'de, R: Rules + Deserialize<'de>> Deserialize<'de> for Game<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        replay(&Record::deserialize(deserializer)?).map_err(Error::custom)
    }
}

fn replay<R: Rules>(record: &Record<R>) -> Result<Game<R>, String> {
    let position = |field, fen| {
        Position::from_stored_fen(record.variant, fen)
            .map_err(|error| format!("`{field}`: {error}"))
    };
    let mut parts = record.start.split(';');
    let start = position("start", parts.next().unwrap_or_default())?;
    let mut game = match parts.next() {
        None => Game::from_position(start),
        Some(clock) => {
            let clock = clock.parse().map_err(|error| format!("`start`: {error}"))?;
            let earlier: Result<Vec<_>, _> = parts.map(|fen| position("start", fen)).collect();
            Game::restore(start, clock, earlier?).map_err(|error| format!("`start`: {error}"))?
        }
    };
    if record.claim_only {
        game = game.claim_only();
    }
    for (text, number) in record.history.iter().chain(&record.undone).zip(1_u64..) {
        game.parse_action(text)
            .and_then(|action| game.apply(action))
            .map_err(|error| format!("action {number} ({}): {error}", text.escape_debug()))?;
    }
    for _ in &record.undone {
        game.undo();
    }
    if *game.position() != position("fen", &record.fen)? {
        let fen = game.position().fen();
        return Err(format!(
            "`fen` disagrees with the history, which leads to {fen}"
        ));
    }
    if result(&game) != record.result.as_deref() {
        let result = result(&game).unwrap_or("none");
        return Err(format!(
            "`result` disagrees with the history, whose result is {result}"
        ));
    }
    Ok(game)
}

as_text!(DrawClock);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Outcome", deny_unknown_fields)]
struct StoredOutcome {
    winner: Option<Color>,
    reason: String,
    side: Option<Color>,
}

/// As `{"winner": "white", "reason": "time", "side": "black"}`: the [`Reason::code`], and the side
/// that the reason names, if any. A draw has no winner.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredOutcome {
            winner: self.winner(),
            reason: self.reason().code().into(),
            side: self.reason().side(),
        }
        .serialize(serializer)
    }
}

/// It is refused unless a game can end so.
impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredOutcome {
            winner,
            reason: code,
            side,
        } = StoredOutcome::deserialize(deserializer)?;
        let reason = Reason::all(side.unwrap_or(Color::White)).find(|reason| reason.code() == code);
        let reason = reason
            .ok_or_else(|| Error::custom(format!("unknown reason `{}`", code.escape_debug())))?;
        if reason.side() != side || !reason.allows(winner) {
            return Err(Error::custom(format!(
                "the winner and the side do not fit the reason `{code}`"
            )));
        }
        Ok(Self::new(winner, reason))
    }
}
