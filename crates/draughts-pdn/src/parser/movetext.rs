//! The moves and notes of one game, built into a tree without recursion.

use super::misread::{Place, is_dotted_step, resembles_move};
use super::notes::note;
use super::stray::Stray;
use crate::lexer::{Plain, Span, Token, ends_game, moves};
use crate::limits::{LAST_MOVE_NUMBER, MAX_NESTING};
use crate::text::excerpt;
use crate::warning::Warnings;
use crate::{Error, ErrorKind, Item, MoveText, StatedResult, WarningKind};

/// The glyph for a forced move, which old files mark with a star.
const FORCED: u32 = 7;

#[derive(Default)]
pub(super) struct Movetext {
    line: Line,
    /// The lines that `line` is a variation of.
    outer: Vec<Line>,
    words: Stray,
    previous: Previous,
    /// Whether a star has marked the next move as forced.
    is_next_forced: bool,
    /// The number that the first move stands under, or 0.
    pub(super) first_number: u32,
}

#[derive(Default)]
struct Line {
    items: Vec<Item>,
    /// Where its `(` stands.
    opened: u64,
    /// The latest move number, or 0.
    number: u32,
    /// Whether that number follows the one before, as a year or a rank in prose would not.
    in_sequence: bool,
    /// The moves under that number.
    moves: u32,
    /// Whether both players moved under the number before.
    full: bool,
    /// The index of the latest move.
    last_move: Option<usize>,
    /// Whether a move was written as `3228`.
    run_together: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Previous {
    Number,
    Move,
    /// An ellipsis where the second player's move should be.
    Gap,
    #[default]
    Other,
}

#[derive(Clone, Copy, PartialEq)]
enum Marked {
    Last,
    Next,
}

impl Movetext {
    pub(super) fn starting_with(mut items: Vec<Item>, expected: usize) -> Self {
        items.reserve(expected.min(128));
        let mut movetext = Self::default();
        movetext.line.items = items;
        movetext
    }

    pub(super) fn items(&self) -> &[Item] {
        &self.line.items
    }

    pub(super) fn is_in_main_line(&self) -> bool {
        self.outer.is_empty()
    }

    pub(super) fn has_run_together_move(&self) -> bool {
        self.line.run_together
    }

    /// Whether this `1.` begins another game. Within move 1, it may stand before the reply.
    pub(super) fn is_started_again(&self, one: Span<'_>) -> bool {
        let line = &self.line;
        let is_reply = one.text().ends_with("..")
            || one.text().ends_with('…')
            || moves::scan(one.ahead()).is_some_and(|(next, _)| next == Token::Ellipsis);
        let starts_line = one.breaks > 0 && self.previous == Previous::Move && !is_reply;
        let is_after_set_up = matches!(line.items.last(), Some(Item::Setup(_)));
        self.outer.is_empty()
            && !is_after_set_up
            && (line.number > 1 || line.number == 1 && (line.moves > 1 || starts_line))
    }

    /// The number that was just read, if no move stands under it.
    pub(super) fn dangling_number(&self) -> Option<u32> {
        (self.previous == Previous::Number && self.line.moves == 0).then_some(self.line.number)
    }

    /// Whether a result or a star ends the game here.
    pub(super) fn can_end(&self, result: Option<StatedResult>, span: Span<'_>) -> bool {
        self.outer.is_empty() && (result.is_some() || self.forced_mark(span).is_none())
    }

    /// Which move a star marks as forced, if it does not end the game.
    fn forced_mark(&self, span: Span<'_>) -> Option<Marked> {
        let touches_next = span.onward().len() == 1 + span.ahead().len();
        let touches_last = self.previous == Previous::Move && span.is_glued();
        let is_on_same_line =
            !span.onward()[..span.onward().len() - span.ahead().len()].contains('\n');
        match moves::scan(span.ahead()).map(|(next, _)| next) {
            Some(Token::Number(1)) => None,
            _ if touches_last && !ends_game(span.ahead()) => Some(Marked::Last),
            Some(Token::Move(_)) if touches_next || self.line.number > 0 && is_on_same_line => {
                Some(Marked::Next)
            }
            Some(Token::Number(next)) if next == self.line.number + 1 && is_on_same_line => {
                Some(Marked::Last)
            }
            _ => None,
        }
    }

    pub(super) fn push(&mut self, item: Item) {
        self.line.items.push(item);
    }

    /// Ends a run of words.
    #[inline]
    pub(super) fn flush(&mut self, warnings: &mut Warnings) {
        if !self.words.is_empty() {
            self.line.items.extend(self.words.keep(warnings));
        }
    }

    #[inline]
    pub(super) fn take(
        &mut self,
        token: Token,
        span: Span<'_>,
        warnings: &mut Warnings,
    ) -> Result<(), Error> {
        let token = match token {
            Token::Move(_) => token,
            _ => self.in_context(token, span),
        };
        if token != Token::Word || self.words.is_full(span) {
            self.flush(warnings);
        }
        let marked = (token == Token::Terminator(None))
            .then(|| self.forced_mark(span))
            .flatten();
        let previous = std::mem::take(&mut self.previous);
        match token {
            Token::Move(text) => self.push_written(MoveText::new(text, span.line)),
            Token::RunTogether(text) => {
                self.line.run_together = true;
                self.push_written(MoveText::new(text, span.line));
            }
            Token::Dash => self.push_move(Item::UnknownMove),
            Token::Number(number) => {
                if previous == Previous::Gap && number > self.line.number {
                    self.push_move(Item::UnknownMove);
                }
                self.number(number);
            }
            Token::Ellipsis => self.ellipsis(previous, span),
            Token::Strength => {
                let last = self.line.last_move.map(|index| &mut self.line.items[index]);
                match last {
                    Some(Item::Move(written)) => written.add_strength(span.text()),
                    _ => self.words.add(span),
                }
                self.previous = previous;
            }
            Token::Terminator(_) => {
                let message = "read the `*` beside a move as $7, a forced move";
                warnings.push(WarningKind::Repaired, span.line, message);
                match marked {
                    Some(Marked::Next) => (self.is_next_forced, self.previous) = (true, previous),
                    _ => self.push(Item::Nag(FORCED)),
                }
            }
            Token::Setup(command) => {
                if command.repaired {
                    let message = format!("read `{}` as a FEN command", excerpt(span.text()));
                    warnings.push(WarningKind::Repaired, span.line, message);
                }
                self.push(Item::Setup(command.value.into()));
            }
            Token::Prose => {
                self.words.add(span);
                self.flush(warnings);
            }
            Token::Open => self.open(span)?,
            Token::Close => self.close(span, warnings),
            Token::BrokenMove => return Err(syntax("this is not a move", span)),
            Token::UnclosedComment => return Err(syntax("this comment is never closed", span)),
            other => match note(&other, span, warnings) {
                Some(note) => self.push(note),
                None => self.words.add(span),
            },
        }
        Ok(())
    }

    /// [`take`](Self::take) for a plain token, unless it needs more than adding.
    #[inline(always)]
    pub(super) fn take_plain(&mut self, token: Plain<'_>, line: u64) -> bool {
        match token {
            _ if !self.words.is_empty()
                || self.previous == Previous::Gap
                || self.is_next_forced =>
            {
                return false;
            }
            Plain::Number(number) if number == 1 || number != self.line.number + 1 => return false,
            Plain::Number(number) => self.number(number),
            Plain::Move(text) => {
                // Copying a string that was just built stalls the processor, so it is built in place.
                self.push_move(Item::Move(MoveText::EMPTY));
                if let Some(Item::Move(written)) = self.line.items.last_mut() {
                    written.fill(text, line);
                }
            }
        }
        true
    }

    #[inline]
    fn number(&mut self, number: u32) {
        self.line.in_sequence = self.line.number == 0 || number.abs_diff(self.line.number) <= 1;
        if number != self.line.number {
            self.line.full = self.line.moves == 2;
            self.line.moves = 0;
        }
        self.line.number = number;
        self.previous = Previous::Number;
    }

    /// Settles the tokens whose meaning depends on their neighbours.
    fn in_context(&self, token: Token, span: Span<'_>) -> Token {
        let after_number = self.previous == Previous::Number;
        let reply_due = self.previous == Previous::Move && self.line.moves == 1;
        let next = || moves::scan(span.ahead()).map(|(token, _)| token);
        let move_follows = || matches!(next(), Some(Token::Move(_) | Token::RunTogether(..)));
        let word_follows = || next().is_none() && span.ahead().starts_with(char::is_alphabetic);
        match token {
            Token::Dash if after_number || reply_due && !move_follows() && !word_follows() => token,
            Token::Strength if after_number && span.text().starts_with('?') => Token::Dash,
            Token::Terminator(None) if self.forced_mark(span).is_some() => token,
            Token::RunTogether(..) if self.words.is_empty() => {
                let is_due = after_number || self.line.moves == 1 || self.line.run_together;
                if is_due || matches!(next(), Some(Token::RunTogether(..))) {
                    token
                } else {
                    Token::Word
                }
            }
            // A move number without its dot.
            Token::Digits(n) if n == self.line.number + 1 && !after_number && move_follows() => {
                Token::Number(n)
            }
            Token::Number(n)
                if n != self.line.number + 1
                    && self.is_move_due()
                    && is_dotted_step(span.onward(), n, span.text().len()) =>
            {
                Token::BrokenMove
            }
            Token::Number(n) if self.is_prose(n, span) => Token::Word,
            Token::Word | Token::Digits(_) if self.hides_move(span) => Token::BrokenMove,
            Token::Close if !self.outer.is_empty() => token,
            Token::Dash
            | Token::Digits(_)
            | Token::RunTogether(..)
            | Token::Terminator(_)
            | Token::Close => Token::Word,
            _ => token,
        }
    }

    /// Whether digits with a dot are a year, a time or a score. As a move number they would be lost.
    fn is_prose(&self, number: u32, span: Span<'_>) -> bool {
        let is_due = number.abs_diff(self.line.number) <= 1 && number > 0;
        let is_in_sentence = !self.words.is_empty();
        let touches_next = span.onward().len() == span.text().len() + span.ahead().len();
        match moves::scan(span.ahead()).map(|(next, _)| next) {
            // The middle of `12.05.1998`.
            next if is_in_sentence && span.is_glued() && !matches!(next, Some(Token::Move(_))) => {
                true
            }
            // The start of that, or of `1.47`.
            Some(Token::Digits(_) | Token::Number(_))
                if touches_next && !resembles_move(span.ahead(), Place::AfterNumericMove) =>
            {
                true
            }
            Some(Token::Digits(_)) => !is_due || is_in_sentence,
            None if span.ahead().starts_with(char::is_alphabetic) => {
                is_in_sentence || !is_due && !resembles_move(span.ahead(), Place::AfterNumber)
            }
            _ => !is_due && (is_in_sentence || number > LAST_MOVE_NUMBER),
        }
    }

    fn push_written(&mut self, written: MoveText) {
        self.push_move(Item::Move(written));
        if std::mem::take(&mut self.is_next_forced) {
            self.push(Item::Nag(FORCED));
        }
    }

    /// Whether the next thing could be a move. In the midst of a sentence it is not expected.
    fn is_move_due(&self) -> bool {
        self.words.is_empty() && (self.previous == Previous::Number || self.line.moves > 0)
    }

    /// Whether a word would hide a move if it were read as a comment.
    fn hides_move(&self, span: Span<'_>) -> bool {
        // What is glued to a number is the rest of a time or a score, as in `0.35`.
        let is_fraction = span.is_glued() && span.text().bytes().all(|b| b.is_ascii_digit());
        let is_numbered = self.previous == Previous::Number && self.line.in_sequence;
        let place = match self.line.last_move.map(|index| &self.line.items[index]) {
            _ if is_numbered && !is_fraction => Place::AfterNumber,
            Some(Item::Move(last)) if last.is_algebraic() => Place::AfterAlgebraicMove,
            Some(_) if self.is_move_due() => Place::AfterNumericMove,
            _ => Place::Start,
        };
        self.words.is_empty() && resembles_move(span.onward(), place)
    }

    #[inline(always)]
    fn push_move(&mut self, item: Item) {
        if self.line.last_move.is_none() && self.outer.is_empty() {
            self.first_number = self.line.number;
        }
        self.line.last_move = Some(self.line.items.len());
        self.line.items.push(item);
        self.line.moves += 1;
        self.previous = Previous::Move;
    }

    /// `4. ... 7-12` only skips the first player's move if that is written elsewhere.
    fn ellipsis(&mut self, previous: Previous, span: Span<'_>) {
        let moves_follow = matches!(
            moves::scan(span.ahead()),
            Some((Token::Move(_) | Token::Ellipsis, _))
        );
        let line = &self.line;
        let follows_moves = matches!(line.items.last(), Some(Item::Move(_) | Item::UnknownMove));
        match (previous, line.moves) {
            (Previous::Number, 0) if follows_moves && line.full && moves_follow => {
                self.push_move(Item::UnknownMove);
            }
            (Previous::Number, 0) => self.line.moves = 1,
            (Previous::Move, 1) => return self.previous = Previous::Gap,
            _ => {}
        }
        self.previous = Previous::Number;
    }

    fn open(&mut self, span: Span<'_>) -> Result<(), Error> {
        if self.outer.len() == MAX_NESTING {
            let reason = format!("variations are nested more than {MAX_NESTING} deep");
            return Err(Error::new(ErrorKind::Limit, reason).at_token("("));
        }
        self.outer.push(std::mem::take(&mut self.line));
        self.line.opened = span.line;
        Ok(())
    }

    fn close(&mut self, span: Span<'_>, warnings: &mut Warnings) {
        let outer = self.outer.pop().unwrap_or_default();
        let variation = std::mem::replace(&mut self.line, outer).items;
        if variation.is_empty() {
            let message = "skipped a variation with nothing in it";
            warnings.push(WarningKind::Skipped, span.line, message);
        } else {
            self.push(Item::Variation(variation));
        }
    }

    pub(super) fn finish(&mut self) -> Result<Vec<Item>, Error> {
        if !self.outer.is_empty() {
            let error = Error::new(ErrorKind::Syntax, "this variation is never closed");
            return Err(error.at_token("(").on_line(self.line.opened));
        }
        Ok(std::mem::take(&mut self.line.items))
    }
}

fn syntax(reason: &str, span: Span<'_>) -> Error {
    Error::new(ErrorKind::Syntax, reason).at_token(span.text())
}
