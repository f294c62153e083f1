//! The game that is being read: its tags, its end, and the text around it.

use super::movetext::Movetext;
use super::notes::{check_characters, note};
use super::stray::Stray;
use crate::lexer::{RawTag, Span, Token, starts_play};
use crate::record::tag::{LONGEST_NAME, strict_name};
use crate::text::excerpt;
use crate::{Error, ErrorKind, Item, Record, StatedResult, Tag, WarningKind};

#[derive(Default)]
pub(super) struct Draft {
    record: Record,
    movetext: Movetext,
    stage: Stage,
    /// Text outside the game.
    stray: Stray,
    /// Comments on the lines after the game. They go to the next game, if there is one.
    trailing: Vec<Item>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Before,
    Tags,
    Moves,
    /// The terminator was on this line.
    After(u64),
}

impl Draft {
    pub(super) fn is_blank(&self) -> bool {
        self.stage == Stage::Before && self.movetext.items().is_empty() && self.stray.is_empty()
    }

    /// The notes that stand before the game, if it has not begun.
    pub(super) fn preface(&self) -> &[Item] {
        self.movetext.items()
    }

    pub(super) fn has_begun(&self) -> bool {
        self.stage != Stage::Before
    }

    pub(super) fn has_no_moves(&self) -> bool {
        matches!(self.stage, Stage::Before | Stage::Tags)
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(self.stage, Stage::After(_))
    }

    pub(super) fn has_ended_above(&self, line: u64) -> bool {
        matches!(self.stage, Stage::After(last) if last < line)
    }

    /// Whether `token` is a move on a new line, after moves with neither tags nor numbers.
    pub(super) fn is_bare_line_ended_by(&self, token: &Token, span: Span<'_>) -> bool {
        let is_bare = self.record.tags.is_empty() && self.movetext.first_number == 0;
        let starts_line = span.breaks > 0 && matches!(token, Token::Move(_) | Token::Number(1));
        self.stage == Stage::Moves && is_bare && starts_line && self.movetext.is_in_main_line()
    }

    /// The movetext, once the game is in the midst of it.
    pub(super) fn open_movetext(&mut self) -> Option<&mut Movetext> {
        (self.stage == Stage::Moves).then_some(&mut self.movetext)
    }

    /// Whether `token` belongs to the next game.
    #[inline]
    pub(super) fn is_ended_by(&self, token: &Token, span: Span<'_>) -> bool {
        match (self.stage, token) {
            (_, Token::End) | (Stage::Moves, Token::Tag(_)) => true,
            (Stage::Moves, Token::Number(1)) => {
                self.movetext.is_started_again(span) && starts(span)
            }
            (Stage::Tags, Token::Tag(tag)) => self.is_next_header(tag, span),
            (Stage::After(_), _) => *token == Token::TooLong || self.starts_game(token, span),
            _ => false,
        }
    }

    /// Tells a repeated tag from a game that has tags and nothing else, as in a list of problems.
    fn is_next_header(&self, tag: &RawTag, span: Span<'_>) -> bool {
        let is_repeat = |earlier: &Tag| earlier.name.eq_ignore_ascii_case(&tag.name);
        let tags = &self.record.tags;
        if tag.name.eq_ignore_ascii_case("FEN") {
            let mut recent = tags.iter().rev().take(RECENT_TAGS);
            let differs = |earlier: &Tag| tag.bare || earlier.value != tag.value;
            return recent.any(|earlier| is_repeat(earlier) && differs(earlier));
        }
        span.breaks > 1
            && tags.first().is_some_and(is_repeat)
            && !tags.last().is_some_and(is_repeat)
    }

    /// Tells the start of a game from a title such as `Round 3, 10-12 May`.
    fn starts_game(&self, token: &Token, span: Span<'_>) -> bool {
        match token {
            Token::Tag(_) | Token::Setup(_) => true,
            Token::Number(1) => starts(span),
            Token::Number(_) | Token::Digits(1) | Token::Move(_) | Token::Open => {
                !self.stray.reaches(span.line) && starts(span)
            }
            _ => false,
        }
    }

    #[inline]
    pub(super) fn take(&mut self, token: Token, span: Span<'_>) -> Result<(), Error> {
        if self.stage == Stage::Before && self.starts_game(&token, span) {
            self.keep_stray();
            self.stray = Stray::default();
            self.record.line = span.line;
            self.stage = Stage::Tags;
        }
        let warnings = &mut self.record.warnings;
        match (self.stage, token) {
            (Stage::Before | Stage::After(_), token) => self.take_outside(token, span),
            (_, Token::Tag(tag)) => self.take_tag(*tag, span),
            (_, Token::Terminator(result)) if self.movetext.can_end(result, span) => {
                self.movetext.flush(warnings);
                if let Some(number) = self.movetext.dangling_number() {
                    let message = format!("skipped the number {number}, which has no move");
                    warnings.push(WarningKind::Skipped, span.line, message);
                }
                self.stage = Stage::After(span.line);
                self.take_result(result, span);
            }
            (_, Token::OddResult) => {
                let message = format!("read `{}` as the result", excerpt(span.text()));
                warnings.push(WarningKind::Repaired, span.line, message);
                self.stage = Stage::After(span.line);
            }
            (_, token) => {
                if matches!(token, Token::Move(_) | Token::Number(_) | Token::Setup(_)) {
                    self.stage = Stage::Moves;
                }
                self.movetext.take(token, span, warnings)?;
                if self.movetext.has_run_together_move() {
                    self.stage = Stage::Moves;
                }
            }
        }
        Ok(())
    }

    fn take_outside(&mut self, token: Token, span: Span<'_>) {
        let note = note(&token, span, &mut self.record.warnings);
        let leaves_game = matches!(self.stage, Stage::After(line) if span.line > line && self.stray.reaches(line));
        if note.is_some() || leaves_game || self.stray.is_full(span) {
            self.keep_stray();
        }
        match (note, token) {
            (Some(note), _) => self.keep_outside(note, span.line),
            (None, Token::Terminator(result))
                if self.stage == Stage::After(span.line) && !self.stray.reaches(span.line) =>
            {
                self.take_result(result, span);
            }
            (None, _) => self.stray.add(span),
        }
    }

    fn keep_stray(&mut self) {
        if let Some(comment) = self.stray.keep(&mut self.record.warnings) {
            self.keep_outside(comment, self.stray.last_line());
        }
    }

    /// What follows a game on its last line is about that game, and the rest about the next.
    fn keep_outside(&mut self, note: Item, line: u64) {
        match self.stage {
            Stage::After(last) if line > last => self.trailing.push(note),
            _ => self.movetext.push(note),
        }
    }

    fn take_tag(&mut self, tag: RawTag, span: Span<'_>) {
        let record = &mut self.record;
        self.movetext.flush(&mut record.warnings);
        let (written, value) = (tag.name.len(), tag.value);
        if !tag.name.is_ascii() || written > LONGEST_NAME {
            // The standard has no room for such a name, so it would be lost.
            self.movetext.push(Item::Comment(span.text().into()));
        }
        let name = strict_name(tag.name);
        let mut warn = |kind, message| record.warnings.push(kind, span.line, message);
        if tag.repaired || name.len() != written {
            let (text, value) = (excerpt(span.text()), excerpt(&value));
            let message = format!("read `{text}` as the tag {name} with the value `{value}`");
            warn(WarningKind::Repaired, message);
        }
        let mut recent = record.tags.iter().rev().take(RECENT_TAGS);
        if recent.any(|earlier| earlier.name == name && earlier.value != value) {
            let message = format!("the tag {name} is repeated; its first value counts");
            warn(WarningKind::Conflict, message);
        }
        check_characters(&value, span.line, &mut record.warnings);
        if record.tags.is_empty() {
            record.tags.reserve(USUAL_TAGS);
            record.tag_lines.reserve(USUAL_TAGS);
        }
        record.tags.push(Tag { name, value });
        record.tag_lines.push(span.line);
    }

    /// The `Result` tag, if it is in a scoring of its own, such as `4-6`.
    pub(super) fn odd_result(&self) -> Option<&str> {
        let tag = self.record.tags.last().filter(|tag| tag.name == "Result")?;
        let value = tag.value.trim();
        let is_odd = value.len() <= 32
            && value.starts_with(|c: char| c.is_ascii_digit())
            && StatedResult::from_tag(value).is_none();
        is_odd.then_some(value)
    }

    fn take_result(&mut self, result: Option<StatedResult>, span: Span<'_>) {
        let record = &mut self.record;
        if result.is_none() || result == record.result() {
            return;
        }
        let text = StatedResult::text(result, matches!(span.text(), "2-0" | "0-2" | "1-1"));
        let stated = record.tag("Result");
        let is_blank = stated.is_none_or(StatedResult::is_blank);
        if let Some(stated) = stated.map(excerpt) {
            let winner = if is_blank { "the latter" } else { "the tag" };
            let message = format!(
                "the Result tag is `{stated}` but the game ends with {text}; {winner} counts"
            );
            (record.warnings).push(WarningKind::Conflict, span.line, message);
        }
        if is_blank {
            let lines = std::mem::take(&mut record.tag_lines);
            record.set_tag("Result", text);
            record.tag_lines = lines;
        } else {
            self.movetext.push(Item::Comment(span.text().into()));
        }
    }

    /// Hands over the game, if there is one, and starts on the next.
    pub(super) fn finish(&mut self, at_end: bool) -> Result<Option<Record>, Error> {
        self.movetext.flush(&mut self.record.warnings);
        self.keep_stray();
        if self.stage == Stage::Before {
            return Ok(None);
        }
        let written = Some(self.movetext.first_number).filter(|&number| number > 0);
        // lidraughts gives the number in the FEN, as in `:F40`.
        let in_fen = || {
            self.record
                .tag("FEN")?
                .split(':')
                .find_map(|field| field.strip_prefix('F')?.parse().ok())
        };
        if let Some(number) = written.or_else(in_fen) {
            self.record.set_first_move_number(number);
        }
        let mut items = self.movetext.finish()?;
        let is_play =
            |item: &Item| matches!(item, Item::Move(_) | Item::UnknownMove | Item::Setup(_));
        if self.record.tags.is_empty() && !items.iter().any(is_play) {
            let error = Error::new(ErrorKind::Syntax, "the game has no tags and no moves");
            return Err(error.on_line(self.record.line));
        }
        // The standard lets the last game go without, but then a stated result suggests a cut.
        // A line of a list, whether of problems or of openings, has nothing to cut.
        let is_listed =
            self.record.tags.is_empty() || self.has_no_moves() && self.record.tag("FEN").is_some();
        if !self.has_ended() && !is_listed && (!at_end || self.record.result().is_some()) {
            let message = "the game does not end with a result or `*`; it may be cut short";
            (self.record.warnings).push(WarningKind::Repaired, self.record.line, message);
        }

        let Self {
            mut record,
            trailing,
            ..
        } = std::mem::take(self);
        if at_end {
            items.extend(trailing);
        } else {
            self.movetext = Movetext::starting_with(trailing, items.len());
        }
        record.items = items;
        Ok(Some(record))
    }
}

const USUAL_TAGS: usize = 12;

/// A repeated tag is looked for this far back, which keeps a header of any length fast.
const RECENT_TAGS: usize = 64;

fn starts(span: Span<'_>) -> bool {
    starts_play(span.onward())
}
