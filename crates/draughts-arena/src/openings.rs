//! Openings from a file.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use draughts_core::{Action, Game, Position, Variant};
use draughts_pdn::{ErrorKind, Reader, Record};
use match_table::Table;

use crate::Error;

/// No FEN is longer than this.
const LONGEST_LINE: u64 = 4096;

/// Reads openings, in order, from a PDN file or from a list with a FEN on each line. In a list, blank
/// lines and whatever follows `#` or `;` are passed over.
///
/// # Errors
/// If the file cannot be read or has no opening, or one is illegal, is of other rules, or is a
/// finished game. The message says which.
pub fn read_openings(path: impl AsRef<Path>, rules: Variant) -> Result<Vec<Game>, Error> {
    let path = path.as_ref();
    let unreadable = |error| Error::unusable(path, format_args!("cannot read it: {error}"));
    let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
    let start = String::from_utf8_lossy(file.fill_buf().map_err(unreadable)?);
    let first = start.lines().map(content).find(|line| !line.is_empty());
    let is_list =
        first.is_some_and(|line| matches!(line.as_bytes(), [b'W' | b'B' | b'w' | b'b', b':', ..]));

    let mut openings = Vec::new();
    if is_list {
        for number in 1.. {
            let mut line = Vec::new();
            let length = (&mut file).take(LONGEST_LINE).read_until(b'\n', &mut line);
            let opening = match length.map_err(unreadable)? as u64 {
                0 => break,
                LONGEST_LINE => Err("it is too long for a FEN".to_owned()),
                _ => match content(&String::from_utf8_lossy(&line)) {
                    "" => continue,
                    fen => from_fen(fen, rules),
                },
            };
            let located = |reason| Error::wrong(path, format_args!("line {number}: {reason}"));
            openings.push(opening.and_then(unfinished).map_err(located)?);
        }
    } else {
        for record in Reader::new(file) {
            let record = record.map_err(|error| match error.kind() {
                ErrorKind::Io => Error::unusable(path, error.message()),
                _ => Error::wrong(path, error),
            })?;
            openings
                .push(from_record(&record, rules).map_err(|reason| Error::wrong(path, reason))?);
        }
    }
    match openings.is_empty() {
        true => Err(Error::wrong(path, "it holds no opening")),
        false => Ok(openings),
    }
}

fn content(line: &str) -> &str {
    let line = line.trim_start_matches('\u{feff}');
    line.split(['#', ';']).next().unwrap_or_default().trim()
}

fn from_fen(fen: &str, rules: Variant) -> Result<Game, String> {
    let position = Position::from_fen(rules, fen).map_err(|error| error.to_string())?;
    Ok(Game::from_position(position))
}

/// The record's moves, under the match's own draw rules and without any resignation.
fn from_record(record: &Record, rules: Variant) -> Result<Game, String> {
    let replay = record.replay(rules).map_err(|error| error.to_string())?;
    let located = |reason| format!("game {}: {reason}", record.number().unwrap_or(1));
    let mut game = Game::from_position(*replay.game().start());
    for entry in replay.game().history() {
        if let Action::Move(_) | Action::Huff(_) | Action::DemandCapture = entry.action() {
            game.apply(entry.action())
                .map_err(|error| located(error.to_string()))?;
        }
    }
    unfinished(game).map_err(located)
}

fn unfinished(game: Game) -> Result<Game, String> {
    match game.outcome() {
        Some(outcome) => Err(format!("the game is over already. {outcome}")),
        None => Ok(game),
    }
}

/// The first of a table's openings that is written in moves, and that these rules do not allow.
pub(crate) fn first_foreign(table: &Table, rules: Variant) -> Option<&str> {
    let is_move =
        |word: &str| word.ends_with(|c: char| c.is_ascii_digit()) && word.contains(['-', 'x', ':']);
    let mut openings = table.rows().filter_map(|row| row.opening());
    openings.find(|text| {
        text.split(' ').all(is_move) && draughts_engine::read_opening(rules, text).is_none()
    })
}
