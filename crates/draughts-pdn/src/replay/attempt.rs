//! Playing a record's main line under one rule set.

use draughts_core::{Position, Variant};

use super::cursor::{self, Cursor};
use super::dialect::Dialect;
use super::line::{Build, Line};
use crate::record::fen;
use crate::rules::squares::{Naming, is_inverted};
use crate::text::turn_letter;
use crate::warning::Warnings;
use crate::{Error, Record, rules};

pub(super) fn has_algebraic_moves(record: &Record) -> Option<bool> {
    let first = record.moves().next()?;
    Some(first.is_algebraic())
}

/// The ways in which a record may name its squares, the likeliest first.
fn dialects(record: &Record, variant: Variant) -> impl Iterator<Item = Dialect> {
    let geometry = variant.geometry();
    let stated = rules::naming(record, variant);
    let is_other_board = stated.is_some_and(|naming| naming.is_inverted != is_inverted(geometry));
    let stated = stated.map(|naming| Dialect::STANDARD.with(naming, geometry));
    let stated = stated.filter(|&dialect| dialect != Dialect::STANDARD);
    // PlayStrategy plays every game on the ordinary board, with the side that starts at the bottom.
    let ordinary = move || {
        let from = |is_algebraic, corner| Naming {
            is_algebraic,
            corner,
            is_inverted: false,
            starter: variant.first_mover(),
        };
        let letters = Dialect::STANDARD.with(from(true, 0), geometry);
        let is_mirrored = is_inverted(geometry);
        let dialect = if is_mirrored {
            letters.with(from(false, 2), geometry)
        } else {
            letters
        };
        let may_be =
            has_algebraic_moves(record) == Some(true) || is_mirrored && record.tag("P1").is_some();
        (may_be && dialect != Dialect::STANDARD).then_some(dialect)
    };
    // Many programs state the wrong corner, but none states another board by mistake.
    let likeliest = match is_other_board {
        true => [stated, Some(Dialect::STANDARD)],
        false => [Some(Dialect::STANDARD), stated],
    };
    likeliest
        .into_iter()
        .chain(std::iter::once_with(ordinary))
        .flatten()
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
    let attempt = |turn, dialect: Dialect| {
        let mut warnings = Warnings::default();
        let start = match fen.map(|fen| dialect.our_fen(variant.geometry(), fen)) {
            Some(fen) => {
                cursor::position(variant, &fen, turn, record.tag_line("FEN"), &mut warnings)?
            }
            None => Position::new(variant),
        };
        let plain = (dialect == Dialect::STANDARD)
            .then(|| Line::play_plain(&record.items, start, record.line, build));
        let mut line = plain.flatten().unwrap_or_else(|| {
            Line::play(
                &record.items,
                Cursor::new(start),
                dialect,
                record.line,
                build,
            )
        });
        line.warnings.append(warnings);
        line.error.take().map_or(Ok(line), Err)
    };
    let is_turn_open = fen.is_some_and(|fen| turn_letter(fen) == Some(b'?'));
    let turns = [variant.first_mover(), !variant.first_mover()];
    let mut furthest: Option<Error> = None;
    for dialect in dialects(record, variant) {
        for &turn in &turns[..=usize::from(is_turn_open)] {
            match attempt(turn, dialect) {
                Ok(line) => return Ok(line),
                Err(error)
                    if furthest
                        .as_ref()
                        .is_none_or(|best| error.ply() > best.ply()) =>
                {
                    furthest = Some(error)
                }
                Err(_) => {}
            }
        }
    }
    Err(furthest.expect("the standard dialect is always tried"))
}
