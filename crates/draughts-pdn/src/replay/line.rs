//! Checking one line of play against the rules.

use draughts_core::{Game, Move, MoveError, MoveErrorKind, Position};

use super::cursor::{Action, Cursor};
use super::dialect::{Dialect, is_play};
use crate::warning::Warnings;
use crate::{Error, ErrorKind, Item, WarningKind};

/// A line of a record, as far as it could be played.
#[derive(Debug)]
pub(crate) struct Line<'a> {
    pub(crate) items: &'a [Item],
    pub(crate) start: Cursor,
    pub(crate) dialect: Dialect,
    /// One for each move, huff and set-up command, up to an unknown move or the error.
    pub(crate) actions: Vec<Action>,
    pub(crate) error: Option<Error>,
    pub(crate) warnings: Warnings,
    /// The line of the file at or just before the start.
    pub(crate) file_line: u64,
    /// The game, if playing the line has made it already.
    pub(crate) game: Option<Game>,
    /// The last position, if the line is plain and was played without a game.
    pub(crate) end: Option<Position>,
}

/// When to make a main line's [`Game`]. Its history and draw clock are a third of the work of
/// reading a record, and a search of an archive needs neither.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Build {
    Now,
    WhenAsked,
    /// The line is only a trial of some rules, so a refusal is not put into words either.
    Never,
}

impl<'a> Line<'a> {
    pub(crate) fn play(
        items: &'a [Item],
        start: Cursor,
        dialect: Dialect,
        file_line: u64,
        build: Build,
    ) -> Self {
        let mut line = Self::new(items, start, dialect, file_line);
        line.error = line.run(build != Build::Never).err();
        line
    }

    /// Plays a main line straight through, and into its game if that is wanted now, which saves
    /// checking each move twice. It gives up on all but legal moves in the standard dialect, and notes.
    pub(crate) fn play_plain(
        items: &'a [Item],
        start: Position,
        file_line: u64,
        build: Build,
    ) -> Option<Self> {
        let mut line = Self::new(items, Cursor::new(start), Dialect::STANDARD, file_line);
        if build == Build::Now {
            let mut game = Game::from_position(start).claim_only();
            line.take_moves(|text| game.play_text(text).ok())?;
            line.game = Some(game);
        } else {
            let mut position = start;
            line.take_moves(|text| {
                let mv = position.parse_move(text).ok()?;
                position.play_unchecked(mv);
                Some(mv)
            })?;
            line.end = Some(position);
        }
        Some(line)
    }

    #[inline]
    fn take_moves(&mut self, mut play: impl FnMut(&str) -> Option<Move>) -> Option<()> {
        for item in self.items {
            match item {
                Item::Move(written) => self.actions.push(Action::Move(play(written.text())?)),
                _ if is_play(item) => return None,
                _ => {}
            }
        }
        Some(())
    }

    fn new(items: &'a [Item], start: Cursor, dialect: Dialect, file_line: u64) -> Self {
        Self {
            items,
            start,
            dialect,
            actions: Vec::with_capacity(items.len()),
            error: None,
            warnings: Warnings::default(),
            file_line,
            game: None,
            end: None,
        }
    }

    /// The position after its last action.
    pub(crate) fn last_position(&self) -> Position {
        self.end.unwrap_or_else(|| {
            let mut cursor = self.start;
            self.actions
                .iter()
                .for_each(|action| cursor.advance(action));
            cursor.position
        })
    }

    fn run(&mut self, explains: bool) -> Result<(), Error> {
        let (mut cursor, mut line, mut jumps) = (self.start, self.file_line, 0);
        let (dialect, geometry) = (self.dialect, cursor.position.variant().geometry());
        for (index, item) in self.items.iter().enumerate() {
            let locate = |error: Error, token: &str, line| {
                let fen = match item {
                    Item::Move(_) => dialect.retell(&cursor.position, token, Position::fen),
                    _ => cursor.position.fen(),
                };
                error
                    .at_ply(cursor.ply + 1, fen)
                    .at_token(token)
                    .on_line(line)
            };
            let action = match item {
                Item::Move(_) if jumps > 0 => {
                    jumps -= 1;
                    Action::Jump
                }
                Item::Move(written) => {
                    line = written.line().unwrap_or(line);
                    let (text, rest) = (written.text(), &self.items[index + 1..]);
                    let found;
                    (found, jumps) = self.dialect.read(&cursor.position, text, rest);
                    let is_illegal = |error: &MoveError| error.kind() != MoveErrorKind::Ambiguous;
                    if !explains && found.as_ref().is_err_and(is_illegal) {
                        return Err(Error::new(ErrorKind::IllegalMove, ""));
                    }
                    if jumps > 0 && self.dialect == Dialect::STANDARD {
                        let message = format!("read `{text}` and the jumps after it as one move");
                        self.warnings.push(WarningKind::Repaired, line, message);
                    }
                    let mv = found.or_else(|error| self.disambiguate(error, cursor, index, line));
                    let mv =
                        mv.map_err(|error| dialect.retell_refusal(error, &cursor.position, text));
                    let mv = mv.map_err(|error| self.blame_brackets(error, cursor, index));
                    mv.and_then(|mv| cursor.play(mv))
                        .map_err(|error| locate(error, text, line))?
                }
                Item::Huff(square) => cursor
                    .huff(&dialect.ours(geometry, square))
                    .map_err(|error| locate(error, &format!("[%huff {square}]"), line))?,
                Item::Demand(text) => cursor
                    .demand(&dialect.ours(geometry, text))
                    .map_err(|error| locate(error, &format!("[%demand {text}]"), line))?,
                Item::Setup(fen) => {
                    cursor.setup(&dialect.our_fen(geometry, fen), line, &mut self.warnings)?
                }
                Item::UnknownMove => {
                    let ply = cursor.ply + 1;
                    let message = format!("ply {ply} is not recorded, so the replay stops there");
                    self.warnings.push(WarningKind::Incomplete, line, message);
                    break;
                }
                Item::Comment(_) | Item::Nag(_) | Item::Variation(_) => continue,
            };
            cursor.advance(&action);
            self.actions.push(action);
        }
        Ok(())
    }

    /// Dutch columns print Black's moves in brackets, where PDN has its variations.
    #[cold]
    fn blame_brackets(&self, error: Error, cursor: Cursor, index: usize) -> Error {
        if let [.., Item::Variation(before)] = &self.items[..index]
            && let [Item::Move(reply)] = &before[..]
            && self
                .dialect
                .read(&cursor.position, reply.text(), &[])
                .0
                .is_ok()
        {
            return error.and(format_args!(
                "if ({reply}) was played, take it out of its brackets"
            ));
        }
        error
    }

    /// Picks the one reading of an ambiguous move that the following moves allow.
    #[cold]
    fn disambiguate(
        &mut self,
        error: MoveError,
        cursor: Cursor,
        index: usize,
        line: u64,
    ) -> Result<Move, Error> {
        if error.kind() != MoveErrorKind::Ambiguous {
            return Err(Error::caused(ErrorKind::IllegalMove, error));
        }
        let rest = &self.items[index + 1..];
        let Some(mv) = survivor(self.dialect, cursor, error.candidates(), rest) else {
            return Err(Error::caused(ErrorKind::AmbiguousMove, error));
        };
        let sample = match &self.items[index] {
            Item::Move(written) => written.text(),
            _ => "",
        };
        let meant =
            (self.dialect).retell(&cursor.position, sample, |position| position.move_text(mv));
        let ply = cursor.ply + 1;
        let message = format!("ply {ply} is ambiguous; the following moves show it to be {meant}");
        self.warnings.push(WarningKind::SettledMove, line, message);
        Ok(mv)
    }
}

/// Plays on from every candidate in step, until only one of them is left.
fn survivor(dialect: Dialect, cursor: Cursor, candidates: &[Move], rest: &[Item]) -> Option<Move> {
    // Later moves may be ambiguous too, and each multiplies the readings.
    const MOST_READINGS: usize = 256;
    let after = |mut cursor: Cursor, action| {
        cursor.advance(&action);
        cursor
    };
    let first = |&mv| (mv, after(cursor, Action::Move(mv)));
    let mut readings: Vec<(Move, Cursor)> = candidates.iter().map(first).collect();
    let mut to_skip = 0;
    for (index, item) in rest.iter().enumerate().filter(|(_, item)| is_play(item)) {
        if to_skip > 0 {
            to_skip -= 1;
            continue;
        }
        for (origin, cursor) in std::mem::take(&mut readings) {
            let actions = match item {
                Item::Move(written) => {
                    let rest = &rest[index + 1..];
                    let (found, jumps) = dialect.read(&cursor.position, written.text(), rest);
                    to_skip = to_skip.max(jumps);
                    match found {
                        Ok(mv) => vec![Action::Move(mv)],
                        Err(error) if error.kind() == MoveErrorKind::Ambiguous => error
                            .candidates()
                            .iter()
                            .map(|&mv| Action::Move(mv))
                            .collect(),
                        Err(_) => Vec::new(),
                    }
                }
                Item::Huff(square) => cursor.huff(square).into_iter().collect(),
                Item::Demand(text) => cursor.demand(text).into_iter().collect(),
                _ => return None,
            };
            readings.extend(
                actions
                    .into_iter()
                    .map(|next| (origin, after(cursor, next))),
            );
        }
        let &(origin, _) = readings.first()?;
        if readings.iter().all(|&(other, _)| other == origin) {
            return Some(origin);
        }
        if readings.len() > MOST_READINGS {
            break;
        }
    }
    None
}
