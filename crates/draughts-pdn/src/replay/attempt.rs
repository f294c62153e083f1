//! Playing a record's main line under one rule set.

use draughts_core::{Color, Position, Variant};

use super::cursor::{self, Cursor};
use super::dialect::Dialect;
use super::line::{Build, Line};
use crate::text::turn_letter;
use crate::warning::Warnings;
use crate::{Error, Record};

pub(crate) fn fen(record: &Record) -> Option<&str> {
    record
        .tag("FEN")
        .filter(|fen| !matches!(fen.trim(), "" | "?" | "-"))
}

pub(super) fn has_algebraic_moves(record: &Record) -> Option<bool> {
    let first = record.moves().next()?;
    Some(first.is_algebraic())
}

/// Plays the main line under one rule set, trying each way in which it could be meant.
pub(super) fn under(record: &Record, variant: Variant) -> Result<Line<'_>, Error> {
    under_from(record, fen(record), variant, Build::WhenAsked)
}

pub(super) fn under_from<'a>(
    record: &'a Record,
    fen: Option<&str>,
    variant: Variant,
    build: Build,
) -> Result<Line<'a>, Error> {
    let attempt = |turn, dialect| {
        let mut warnings = Warnings::default();
        let start = match fen {
            Some(fen) => {
                cursor::position(variant, fen, turn, record.tag_line("FEN"), &mut warnings)?
            }
            None => Position::new(variant),
        };
        let plain = (dialect == Dialect::Standard)
            .then(|| Line::play_plain(&record.items, start, record.line, build));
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

    let open_turn = fen.is_some_and(|fen| turn_letter(fen) == Some(b'?'));
    let may_mirror = (variant.geometry(), first) == (Variant::ENGLISH.geometry(), Color::Black)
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
