//! Which rules a record is played by: the caller's, the tags', or those that fit its moves.

use std::cmp::Reverse;

use draughts_core::{Color, Goal, Notation, Variant};

use super::attempt::{has_algebraic_moves, under, under_from};
use super::dialect::Dialect;
use super::line::{Build, Line};
use crate::record::fen;
use crate::record::guess::Guess;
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
            let guess = (record.guess.clone()).unwrap_or_else(|| Guess::for_one(record).into());
            let (line, message) = guess.play(record, build)?;
            warnings.push(WarningKind::AssumedRules, record.line, message);
            let first = line.start.position.variant().first_mover();
            return Ok((Reading::new(line, first), true));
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
    // The unified rules of pool have White start, and write the squares as chess does.
    let is_algebraic = stated.is_some()
        && has_algebraic_moves(record) == Some(true)
        && variant.notation() == Notation::Numeric;
    let turned = variant.with_first_mover(!usual);
    let turned = if is_algebraic {
        turned.with_notation(Notation::Algebraic)
    } else {
        turned
    };
    let turned = under(record, turned).map(|line| Reading::new(line, !usual));
    if !is_turned {
        // By the standard, the start colour only says what the side that starts is called.
        return best_of([turned, recoloured(record, variant)]);
    }
    if turned.is_ok() {
        let message = "the player named White moves first, from White's side of the board";
        warnings.push(WarningKind::Repaired, record.tag_line("GameType"), message);
        return turned;
    }
    best_of([
        under(record, variant).map(|line| Reading::new(line, usual)),
        turned,
    ])
}

/// The reading that replays with the fewest doubts or, failing that, gets furthest. The first wins a tie.
fn best_of(readings: [Result<Reading<'_>, Error>; 2]) -> Result<Reading<'_>, Error> {
    let doubts = |reading: &Result<Reading<'_>, Error>| match reading {
        Ok(Reading { line, .. }) => (
            false,
            Reverse(None),
            line.dialect != Dialect::STANDARD,
            line.warnings.as_slice().len(),
        ),
        Err(error) => (true, Reverse(error.ply()), false, 0),
    };
    let [likelier, other] = readings;
    std::cmp::min_by_key(likelier, other, doubts)
}

/// Plays a game whose White is our Black.
fn recoloured(record: &Record, variant: Variant) -> Result<Reading<'_>, Error> {
    let other = |field: &str| match field.trim_start().split_at_checked(1) {
        Some(("W" | "w", rest)) => format!("B{rest}"),
        Some(("B" | "b", rest)) => format!("W{rest}"),
        _ => field.to_owned(),
    };
    let fen = fen(record).map(|fen| Vec::from_iter(fen.split(':').map(other)).join(":"));
    Ok(Reading {
        line: under_from(record, fen.as_deref(), variant, Build::WhenAsked)?,
        first_player: rules::first_player(variant),
        recoloured: true,
    })
}

/// Plays a game whose colours the standard has the other way round. Not every program follows it,
/// so a set-up decides: it may fit only one way, or put men on their crowning rank in the other.
fn in_either_colours(record: &Record, variant: Variant) -> Result<Reading<'_>, Error> {
    let as_ours =
        under(record, variant).map(|line| Reading::new(line, rules::first_player(variant)));
    match fen(record).is_none() || rules::colour_field(record).is_some() {
        true => best_of([recoloured(record, variant), as_ours]),
        false => best_of([as_ours, recoloured(record, variant)]),
    }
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
    let base = fitting_rules(record)?;
    let line = under(record, base.with_goal(Goal::Giveaway)).ok()?;
    Some(Reading::new(line, base.first_mover()))
}

/// A tag's number is sometimes wrong, so an error says which rules would have done.
fn with_hint(record: &Record, error: Error) -> Error {
    match fitting_rules(record) {
        Some(rules) => error.and(format_args!(
            "the tags may be wrong, for the game replays as {rules}"
        )),
        None => error,
    }
}

/// The rules that a record's moves fit, whatever its tags say.
fn fitting_rules(record: &Record) -> Option<Variant> {
    let (line, _) = Guess::for_one(record).play(record, Build::WhenAsked).ok()?;
    Some(line.start.position.variant())
}
