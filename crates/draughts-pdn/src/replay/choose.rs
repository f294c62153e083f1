//! Which rules a record is played by: the caller's, the tags', or those that fit its moves.

use std::cmp::Reverse;

use draughts_core::{Color, Goal, Variant};

use super::attempt::{fen, has_algebraic_moves, under, under_from};
use super::infer::infer;
use super::line::{Build, Line};
use crate::warning::Warnings;
use crate::{Error, Record, WarningKind, rules};

/// A main line, and what the record's colours and result mean.
pub(super) struct Reading<'a> {
    pub(super) line: Line<'a>,
    /// The side that the record's `1-0` is a win for.
    pub(super) first_player: Color,
    /// Whether the record's White is our Black.
    pub(super) recoloured: bool,
}

impl<'a> Reading<'a> {
    fn new(line: Line<'a>, first_player: Color) -> Self {
        Self {
            line,
            first_player,
            recoloured: false,
        }
    }
}

/// Plays the main line, and says whether its rules were assumed.
pub(super) fn main_line<'a>(
    record: &'a Record,
    choice: Option<Variant>,
    build: Build,
    warnings: &mut Warnings,
) -> Result<(Reading<'a>, bool), Error> {
    let tag_line = || record.tag_line(record.tag("Variant").map_or("GameType", |_| "Variant"));
    let reading = match (choice, rules::declared(record, warnings)) {
        (Some(chosen), declared) => {
            let objection = match declared {
                Ok(declared) => declared
                    .filter(|&declared| declared != chosen)
                    .map(|declared| format!("the tags say {declared}")),
                Err(error) => Some(error.reason().to_owned()),
            };
            if let Some(objection) = objection {
                let message = format!("{objection}; read as {chosen}, as asked");
                warnings.push(WarningKind::Conflict, tag_line(), message);
            }
            from_either_side(record, chosen, build, warnings)?
        }
        (None, Ok(Some(declared))) => from_either_side(record, declared, build, warnings)
            .or_else(|error| giveaway_on_another_board(record, declared).ok_or(error))
            .map_err(|error| with_hint(record, error))?,
        (None, Ok(None)) => {
            let line = infer(record, build)?;
            let variant = line.start.position.variant();
            let message = match rules::name(variant) {
                Some(name) => ["no tag names the rules; assumed ", name].concat(),
                None => format!("no tag names the rules; assumed {variant}"),
            };
            let message = message.to_ascii_lowercase();
            warnings.push(WarningKind::AssumedRules, record.line, message);
            return Ok((Reading::new(line, variant.first_mover()), true));
        }
        (None, Err(error)) => return Err(error),
    };
    Ok((reading, false))
}

/// Plays the main line with the first mover that the tags point to, or else with the usual one.
fn from_either_side<'a>(
    record: &'a Record,
    variant: Variant,
    build: Build,
    warnings: &mut Warnings,
) -> Result<Reading<'a>, Error> {
    let (first, usual) = (variant.first_mover(), rules::first_player(variant));
    if rules::is_recoloured(record, variant) {
        return in_either_colours(record, variant);
    }
    let stated = rules::start_colour(record, variant);
    let is_turned = stated.is_none() && has_white_at_the_bottom(record, variant);
    if first != usual || stated != Some(!usual) && !is_turned {
        let first_player = if stated == Some(first) { first } else { usual };
        let line = under_from(record, fen(record), variant, build)?;
        return Ok(Reading::new(line, first_player));
    }
    let mut warn = |kind, message| warnings.push(kind, record.tag_line("GameType"), message);
    match under(record, variant.with_first_mover(!usual)) {
        Ok(line) => {
            if is_turned {
                let message = "the player named White moves first, from White's side of the board";
                warn(WarningKind::Repaired, message.to_owned());
            }
            Ok(Reading::new(line, !usual))
        }
        Err(turned) => match under(record, variant) {
            Ok(line) => {
                if !is_turned {
                    let message = format!("GameType has {} start, but {usual} does", !usual);
                    warn(WarningKind::Conflict, message);
                }
                Ok(Reading::new(line, usual))
            }
            Err(error) if error.ply() > turned.ply() || is_turned && turned.ply() <= Some(1) => {
                Err(error)
            }
            Err(_) => Err(turned),
        },
    }
}

/// Plays a game whose colours the standard has the other way round. Not every program follows it,
/// so a set-up decides: it may fit only one way, or put men on their crowning rank in the other.
fn in_either_colours(record: &Record, variant: Variant) -> Result<Reading<'_>, Error> {
    let other = |field: &str| match field.trim_start().split_at_checked(1) {
        Some(("W" | "w", rest)) => format!("B{rest}"),
        Some(("B" | "b", rest)) => format!("W{rest}"),
        _ => field.to_owned(),
    };
    let turned = fen(record).map(|fen| Vec::from_iter(fen.split(':').map(other)).join(":"));
    let is_stated = turned.is_none() || rules::colour_field(record).is_some();
    let readings = [is_stated, !is_stated].map(|recoloured| {
        let fen = if recoloured {
            turned.as_deref()
        } else {
            fen(record)
        };
        Ok(Reading {
            recoloured,
            ..Reading::new(
                under_from(record, fen, variant, Build::WhenAsked)?,
                rules::first_player(variant),
            )
        })
    });
    let faults = |reading: &Result<Reading<'_>, Error>| match reading {
        Ok(reading) => (false, Reverse(None), reading.line.warnings.as_slice().len()),
        Err(error) => (true, Reverse(error.ply()), 0),
    };
    let [likelier, other] = readings;
    std::cmp::min_by_key(likelier, other, faults)
}

/// Whether a game in which Black starts is written as chess is: in algebraic, naming White first.
fn has_white_at_the_bottom(record: &Record, variant: Variant) -> bool {
    let mut colours = (record.tags.iter()).filter(|tag| matches!(tag.name(), "White" | "Black"));
    variant.first_mover() == Color::Black
        && has_algebraic_moves(record) == Some(true)
        && colours.next().is_some_and(|tag| tag.name() == "White")
        && fen(record).or(record.tag("P1")).is_none()
}

/// A name such as `Suicide` says what the goal is, and not what the board is.
fn giveaway_on_another_board(record: &Record, declared: Variant) -> Option<Reading<'_>> {
    (declared == Variant::GIVEAWAY && record.tag("GameType").is_none()).then_some(())?;
    let base = infer(record, Build::WhenAsked)
        .ok()?
        .start
        .position
        .variant();
    let line = under(record, base.with_goal(Goal::Giveaway)).ok()?;
    Some(Reading::new(line, base.first_mover()))
}

/// A tag's number is sometimes wrong, so an error says which rules would have done.
fn with_hint(record: &Record, error: Error) -> Error {
    let Ok(line) = infer(record, Build::WhenAsked) else {
        return error;
    };
    let (reason, fitting) = (error.reason(), line.start.position.variant());
    let reason = format!("{reason}; the tags may be wrong, for the game replays as {fitting}");
    let kind = error.kind();
    error.reworded(kind, reason)
}
