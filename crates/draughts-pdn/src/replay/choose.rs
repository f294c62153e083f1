//! Which rules a record is played by: the caller's, the tags', or those that fit its moves.

use std::cmp::Reverse;

use draughts_core::{Color, FenError, Geometry, Goal, MoveError, MoveErrorKind, Position, Variant};

use super::cursor::{self, Action, Cursor};
use super::dialect::Dialect;
use super::line::Line;
use crate::text::{fold, turn_letter};
use crate::warning::Warnings;
use crate::{Error, ErrorKind, Record, WarningKind, rules};

/// A main line, and the side that the record's `1-0` is a win for.
type Reading<'a> = (Line<'a>, Color);

/// Plays the main line, and says whether its rules were assumed.
pub(super) fn main_line<'a>(
    record: &'a Record,
    choice: Option<Variant>,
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
            from_either_side(record, chosen, warnings)?
        }
        (None, Ok(Some(declared))) => from_either_side(record, declared, warnings)
            .or_else(|error| giveaway_on_another_board(record, declared).ok_or(error))
            .map_err(|error| with_hint(record, error))?,
        (None, Ok(None)) => {
            let line = infer(record)?;
            let variant = line.start.position.variant();
            let message = match rules::name(variant) {
                Some(name) => ["no tag names the rules; assumed ", name].concat(),
                None => format!("no tag names the rules; assumed {variant}"),
            };
            let message = message.to_ascii_lowercase();
            warnings.push(WarningKind::AssumedRules, record.line, message);
            return Ok(((line, variant.first_mover()), true));
        }
        (None, Err(error)) => return Err(error),
    };
    Ok((reading, false))
}

/// Plays the main line with the first mover that the tags point to, or else with the usual one.
fn from_either_side<'a>(
    record: &'a Record,
    variant: Variant,
    warnings: &mut Warnings,
) -> Result<Reading<'a>, Error> {
    let (first, usual) = (variant.first_mover(), rules::first_player(variant));
    let stated = rules::start_colour(record, variant);
    let is_turned = stated.is_none() && has_white_at_the_bottom(record, variant);
    if first != usual || stated != Some(!usual) && !is_turned {
        let first_player = if stated == Some(first) { first } else { usual };
        return Ok((under(record, variant)?, first_player));
    }
    let mut warn = |kind, message| warnings.push(kind, record.tag_line("GameType"), message);
    match under(record, variant.with_first_mover(!usual)) {
        Ok(line) => {
            if is_turned {
                let message = "the player named White moves first, from White's side of the board";
                warn(WarningKind::Repaired, message.to_owned());
            }
            Ok((line, !usual))
        }
        Err(turned) => match under(record, variant) {
            Ok(line) => {
                if !is_turned {
                    let message = format!("GameType has {} start, but {usual} does", !usual);
                    warn(WarningKind::Conflict, message);
                }
                Ok((line, usual))
            }
            Err(error) if error.ply() > turned.ply() || is_turned && turned.ply() <= Some(1) => {
                Err(error)
            }
            Err(_) => Err(turned),
        },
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
    let base = infer(record).ok()?.start.position.variant();
    let line = under(record, base.with_goal(Goal::Giveaway)).ok()?;
    Some((line, base.first_mover()))
}

/// A tag's number is sometimes wrong, so an error says which rules would have done.
fn with_hint(record: &Record, error: Error) -> Error {
    let Ok(line) = infer(record) else {
        return error;
    };
    let (reason, fitting) = (error.reason(), line.start.position.variant());
    let reason = format!("{reason}; the tags may be wrong, for the game replays as {fitting}");
    let kind = error.kind();
    error.reworded(kind, reason)
}

pub(crate) fn fen(record: &Record) -> Option<&str> {
    record
        .tag("FEN")
        .filter(|fen| !matches!(fen.trim(), "" | "?" | "-"))
}

fn has_algebraic_moves(record: &Record) -> Option<bool> {
    let first = record.moves().next()?;
    Some(first.is_algebraic())
}

/// Plays the main line under one rule set, trying each way in which it could be meant.
fn under(record: &Record, variant: Variant) -> Result<Line<'_>, Error> {
    let attempt = |turn, dialect| {
        let mut warnings = Warnings::default();
        let start = match fen(record) {
            Some(fen) => {
                cursor::position(variant, fen, turn, record.tag_line("FEN"), &mut warnings)?
            }
            None => Position::new(variant),
        };
        let plain = (dialect == Dialect::Standard)
            .then(|| Line::play_plain(&record.items, start, record.line));
        let mut line = plain
            .flatten()
            .unwrap_or_else(|| Line::play(&record.items, Cursor::new(start), dialect, record.line));
        line.warnings.append(warnings);
        line.error.take().map_or(Ok(line), Err)
    };
    let first = variant.first_mover();
    let mut best = match attempt(first, Dialect::Standard) {
        Ok(line) => return Ok(line),
        Err(error) => error,
    };

    let open_turn = fen(record).is_some_and(|fen| turn_letter(fen) == Some(b'?'));
    let may_mirror = (variant.geometry(), first) == (Geometry::Diagonal8, Color::Black)
        && has_algebraic_moves(record) == Some(true);
    for (possible, turn, dialect) in [
        (open_turn, !first, Dialect::Standard),
        (may_mirror, first, Dialect::Mirrored),
        (open_turn && may_mirror, !first, Dialect::Mirrored),
    ] {
        match possible.then(|| attempt(turn, dialect)) {
            Some(Ok(line)) => return Ok(line),
            Some(Err(error)) if error.ply() > best.ply() => best = error,
            _ => {}
        }
    }
    Err(best)
}

/// The rule sets that are written as this record is. Giveaway is left out, for it has the moves
/// of English.
fn candidates(record: &Record) -> &'static [Variant] {
    use Variant as V;
    let is_algebraic = |fen: &str| fen.contains(|c| b"acdeg".contains(&fold(c)));
    match (has_algebraic_moves(record), fen(record).map(is_algebraic)) {
        // The likelier comes first, which saves time.
        (Some(false), None)
            if record
                .moves()
                .take(1)
                .any(|first| first.text().starts_with('3')) =>
        {
            &[V::INTERNATIONAL, V::ENGLISH]
        }
        (Some(false), _) => &[V::ENGLISH, V::INTERNATIONAL],
        (Some(true), _) | (None, Some(true)) => &[V::RUSSIAN, V::TURKISH],
        (None, Some(false)) => &[V::ENGLISH, V::INTERNATIONAL, V::RUSSIAN],
        (None, None) => &[V::ENGLISH, V::INTERNATIONAL, V::RUSSIAN, V::TURKISH],
    }
}

fn infer(record: &Record) -> Result<Line<'_>, Error> {
    let (mut fits, mut failures) = (Vec::new(), Vec::new());
    for &variant in candidates(record) {
        match under(record, variant) {
            // No two opening positions have a move in common, so no other rules can fit.
            Ok(line)
                if fen(record).is_none() && matches!(line.actions[..], [Action::Move(_), ..]) =>
            {
                return Ok(line);
            }
            Ok(line) => fits.push(line),
            Err(error) => failures.push((error, variant)),
        }
    }
    // PlayStrategy calls its players P1 and P2. Elsewhere, an algebraic game that happens to
    // replay as English is far more likely to be Czech, or Russian with a slip.
    if fits.is_empty() && record.tag("P1").is_some() {
        fits.extend(under(record, Variant::ENGLISH));
    }

    // Many programs let White start in English.
    if fits.is_empty() && fen(record).is_none() && has_algebraic_moves(record) == Some(false) {
        let variant = Variant::ENGLISH.with_first_mover(Color::White);
        match under(record, variant) {
            Ok(line) => fits.push(line),
            Err(error) if error.ply() > Some(1) => failures.push((error, variant)),
            Err(_) => {}
        }
    }

    if let (Some(opening), None) = (&record.opening, fen(record)) {
        let opens = |line: &Line<'_>| line.start.position.parse_move(opening.text()).is_ok();
        if fits.iter().any(opens) {
            fits.retain(opens);
        }
    }

    let is_ambiguous = |error: &Error| error.kind() == ErrorKind::AmbiguousMove;
    let progress = |(error, _): &(Error, _)| {
        Reverse((error.ply(), is_ambiguous(error), !is_off_the_board(error)))
    };
    match (fits.len(), failures.into_iter().min_by_key(progress)) {
        (1, _) => Ok(fits.remove(0)),
        // Naming the rules would mend neither of these.
        (0, Some((error, _))) if is_ambiguous(&error) || is_no_fen(&error) => Err(error),
        (0, Some((error, variant))) => {
            let reason = format!(
                "{}; no rule set fits, and {variant} gets furthest: name the variant if it is another",
                error.reason()
            );
            Err(error.reworded(ErrorKind::UnknownRules, reason))
        }
        _ => {
            let name = |line: &Line<'_>| line.start.position.variant().to_string();
            let names = fits.iter().map(name).collect::<Vec<_>>().join(" or ");
            let reason =
                format!("no tag names the rules and it could be {names}; name the variant");
            Err(Error::new(ErrorKind::UnknownRules, reason).on_line(record.line))
        }
    }
}

fn is_no_fen(error: &Error) -> bool {
    matches!(
        error.cause(),
        Some(FenError::Unexpected { .. } | FenError::Side { .. })
    )
}

/// Whether an error only shows that the game is for another board.
fn is_off_the_board(error: &Error) -> bool {
    matches!(error.cause(), Some(FenError::Square(_)))
        || error.cause().map(MoveError::kind) == Some(MoveErrorKind::Unreadable)
}
