//! Openings from a file.

use std::fs::File;
use std::ops::Deref;
use std::path::Path;

use draughts_core::{Action, Game, Variant};
use draughts_pdn::{ErrorKind, Reader, Record, WarningKind};
use match_table::Table;

use crate::Error;

/// How many warnings of a file are spelt out.
const MOST_WARNINGS: usize = 10;

/// The games that a [`Contest`](crate::Contest) starts from. It can be used as a slice of them.
#[derive(Clone, Debug, Default)]
pub struct Openings {
    pub(crate) games: Vec<Game>,
    warnings: Vec<String>,
}

impl Openings {
    /// What was repaired or guessed in reading them. A contest tells of these before its first game.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Deref for Openings {
    type Target = [Game];

    fn deref(&self) -> &[Game] {
        &self.games
    }
}

impl From<Vec<Game>> for Openings {
    fn from(games: Vec<Game>) -> Self {
        Self {
            games,
            warnings: Vec::new(),
        }
    }
}

impl IntoIterator for Openings {
    type Item = Game;
    type IntoIter = std::vec::IntoIter<Game>;

    fn into_iter(self) -> Self::IntoIter {
        self.games.into_iter()
    }
}

/// Reads openings, in order, from a PDN file, or from a list with a FEN or a line of play on each
/// line. In a list of FENs, blank lines and whatever follows `#` or `;` are passed over.
///
/// # Errors
/// If the file cannot be read or has no opening, or one is illegal, is of other rules, has a man
/// where it would be a king, or is a finished game. The message says which.
pub fn read_openings(path: impl AsRef<Path>, rules: Variant) -> Result<Openings, Error> {
    let path = path.as_ref();
    let file = File::open(path);
    let file =
        file.map_err(|error| Error::unusable(path, format_args!("cannot read it: {error}")))?;
    let (mut games, mut warnings) = (Vec::new(), Vec::new());
    for record in Reader::new(file).with_game_per_line() {
        let record = record.map_err(|error| match error.kind() {
            ErrorKind::Io => Error::unusable(path, error.message()),
            ErrorKind::NoGames => Error::wrong(path, format_args!("it holds no opening: {error}")),
            _ => Error::wrong(path, error),
        })?;
        let game = from_record(&record, rules, &mut warnings);
        games.push(game.map_err(|reason| Error::wrong(path, reason))?);
    }
    if games.is_empty() {
        return Err(Error::wrong(path, "it holds no opening"));
    }
    if let more @ 1.. = warnings.len().saturating_sub(MOST_WARNINGS) {
        warnings.truncate(MOST_WARNINGS);
        warnings.push(format!("and {more} more warnings"));
    }
    let warnings = warnings
        .iter()
        .map(|text| format!("{}: {text}", path.display()));
    Ok(Openings {
        games,
        warnings: warnings.collect(),
    })
}

/// The record's moves, under the match's own draw rules and without any resignation.
fn from_record(
    record: &Record,
    rules: Variant,
    warnings: &mut Vec<String>,
) -> Result<Game, String> {
    let (number, line) = (record.number().unwrap_or(1), record.line().unwrap_or(1));
    let located = |reason: String| format!("game {number}, line {line}: {reason}");
    if let Some(other) = record
        .other_rules_than(rules)
        .map_err(|error| error.to_string())?
    {
        return Err(located(format!(
            "it is an opening of {other}, and the rules are {rules}"
        )));
    }
    let replay = record.replay(rules).map_err(|error| error.to_string())?;
    for warning in record.warnings().iter().chain(replay.warnings()) {
        if warning.kind() == WarningKind::Crowned {
            return Err(located(format!(
                "it does not fit {rules}: {}",
                warning.message()
            )));
        }
        warnings.push(warning.to_string());
    }
    let mut game = Game::from_position(*replay.game().start());
    for entry in replay.game().history() {
        if let Action::Move(_) | Action::Huff(_) | Action::DemandCapture = entry.action() {
            game.apply(entry.action())
                .map_err(|error| located(error.to_string()))?;
        }
    }
    game.position()
        .check_captures()
        .map_err(|error| located(error.to_string()))?;
    match game.outcome() {
        Some(outcome) => Err(located(format!("the game is over already. {outcome}"))),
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
