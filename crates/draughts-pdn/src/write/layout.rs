//! A record as text.

use std::fmt::{self, Display, Write};

use draughts_core::Color;

use crate::text::turn_letter;
use crate::{Item, Record, escape, rules};

/// Lines are broken between tokens before they pass this many bytes.
const WIDTH: usize = 80;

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
        layout.line(&self.items, ply)?;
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
        let (mut branch, mut after_move) = (ply, false);
        for item in items {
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
                Item::Variation(items) if is_void(items) => {}
                Item::Variation(items) => {
                    self.start(format_args!("("))?;
                    self.line(items, branch)?;
                    self.word.push(')');
                }
            }
            after_move = matches!(item, Item::Move(_) | Item::UnknownMove);
            if after_move {
                branch = ply;
                ply += 1;
            }
        }
        Ok(())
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
