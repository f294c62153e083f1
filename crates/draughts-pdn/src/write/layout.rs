//! A record as text.

use std::fmt::{self, Display, Write};

use draughts_core::Color;

use crate::limits::{MAX_NESTING, MAX_TOKEN_BYTES};
use crate::text::turn_letter;
use crate::{Error, Item, Record, escape, rules};

/// Lines are broken between tokens before they pass this many bytes.
const WIDTH: usize = 80;

impl Record {
    /// The text that it displays as, once it is sure to read back.
    ///
    /// ```
    /// let record = draughts_pdn::Record::new().with_tag("Event", "x".repeat(300_000));
    /// assert!(record.to_pdn().is_err());
    /// ```
    ///
    /// # Errors
    /// If a tag, a comment, the nesting of variations or the whole is past the reader's
    /// [`limits`](crate::limits).
    pub fn to_pdn(&self) -> Result<String, Error> {
        let text = self.to_string();
        let may_be_too_deep = || text.bytes().filter(|&byte| byte == b'(').count() > MAX_NESTING;
        if text.len() > MAX_TOKEN_BYTES || may_be_too_deep() {
            text.parse::<Self>().map_err(|error| {
                let reason = format!("it could not be read back: {}", error.message());
                Error::new(error.kind(), reason).in_game(self.number)
            })?;
        }
        Ok(text)
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for tag in &self.tags {
            writeln!(f, "[{} \"{}\"]", tag.name, escape::value(&tag.value))?;
        }
        if !self.tags.is_empty() {
            writeln!(f)?;
        }
        let mut layout = Layout {
            out: f,
            column: 0,
            word: String::new(),
            first_mover: rules::first_mover(self),
        };
        let ply = self.tag("FEN").map_or(0, |fen| layout.align(0, fen));
        layout.line(&self.items, 2 * self.moves_before as usize + ply)?;
        layout.start(format_args!("*"))?;
        layout.flush()?;
        writeln!(f)
    }
}

struct Layout<'a, 'b> {
    out: &'a mut fmt::Formatter<'b>,
    column: usize,
    /// Text that stays together on one line, and may still get a bracket.
    word: String,
    first_mover: Color,
}

impl Layout<'_, '_> {
    /// Writes a line whose first move is `ply`, counted from 0 at the first player's first move.
    fn line(&mut self, items: &[Item], mut ply: usize) -> fmt::Result {
        let (mut items, mut branch, mut after_move) = (items.iter(), ply, false);
        // The lines that the one in hand is a variation of.
        let mut outer = Vec::new();
        loop {
            let Some(item) = items.next() else {
                let Some(resumed) = outer.pop() else {
                    return Ok(());
                };
                ((items, ply, branch), after_move) = (resumed, false);
                self.word.push(')');
                continue;
            };
            match item {
                Item::Move(written) => self.numbered(written, ply, after_move)?,
                Item::UnknownMove => self.numbered(&"-", ply, after_move)?,
                Item::Huff(square) => self.command(escape::HUFF, square)?,
                Item::Demand(taken_back) => self.command(escape::DEMAND, taken_back)?,
                Item::Setup(fen) => {
                    self.start(format_args!("/FEN \"{}\"/", escape::setup(fen)))?;
                    ply = self.align(ply, fen);
                    branch = ply;
                }
                Item::Comment(text) => self.start(format_args!("{{{}}}", escape::comment(text)))?,
                Item::Nag(glyph) => self.start(format_args!("${glyph}"))?,
                Item::Variation(inner) if is_void(inner) => {}
                Item::Variation(inner) => {
                    self.start(format_args!("("))?;
                    outer.push((std::mem::replace(&mut items, inner.iter()), ply, branch));
                    ply = branch;
                }
            }
            after_move = matches!(item, Item::Move(_) | Item::UnknownMove);
            if after_move {
                branch = ply;
                ply += 1;
            }
        }
    }

    /// The first ply from `ply` on that belongs to the side that `fen` gives the move.
    fn align(&self, ply: usize, fen: &str) -> usize {
        let turn = match turn_letter(fen) {
            Some(b'w') => Color::White,
            Some(b'b') => Color::Black,
            _ => return ply,
        };
        ply + (ply + usize::from(turn != self.first_mover)) % 2
    }

    fn numbered(&mut self, text: &dyn Display, ply: usize, after_move: bool) -> fmt::Result {
        match (ply / 2 + 1, ply % 2, after_move) {
            (number, 0, _) => self.start(format_args!("{number}. {text}")),
            (number, _, false) => self.start(format_args!("{number}... {text}")),
            _ => self.start(format_args!("{text}")),
        }
    }

    fn command(&mut self, name: &str, argument: &str) -> fmt::Result {
        self.start(format_args!("{{{name}{}]}}", escape::comment(argument)))
    }

    /// Starts a word, or goes on with one that only opens variations so far.
    fn start(&mut self, text: fmt::Arguments<'_>) -> fmt::Result {
        if !self.word.ends_with('(') {
            self.flush()?;
        }
        self.word.write_fmt(text)
    }

    fn flush(&mut self) -> fmt::Result {
        if self.column > 0 {
            let first_line = self.word.find('\n').unwrap_or(self.word.len());
            let fits = self.column + 1 + first_line <= WIDTH;
            self.out.write_char(if fits { ' ' } else { '\n' })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.out.write_str(&self.word)?;
        self.column = match self.word.rfind('\n') {
            Some(at) => self.word.len() - at - 1,
            None => self.column + self.word.len(),
        };
        self.word.clear();
        Ok(())
    }
}

/// Whether a variation has nothing to write. The standard has no `()`.
fn is_void(items: &[Item]) -> bool {
    (items.iter()).all(|item| matches!(item, Item::Variation(inner) if is_void(inner)))
}
