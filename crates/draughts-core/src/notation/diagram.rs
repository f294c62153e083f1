//! A position as a plain-text diagram.

use alloc::format;
use alloc::string::String;
use core::fmt;

use crate::board::{Color, Square};
use crate::position::Position;
use crate::rules::{Notation, Rules};

/// Draws the board with White at the bottom: `w` and `b` are men, `W` and `B` kings. Square numbers
/// stand beside it, or files and ranks around it.
impl<R: Rules> fmt::Display for Position<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(&self.to_dynamic(), f)
    }
}

impl<R: Rules> fmt::Debug for Position<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}, {})", self.variant(), self.fen())
    }
}

fn draw(position: &Position, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let geometry = position.geometry();
    let is_numeric = position.variant().notation() == Notation::Numeric;
    for rank in (0..geometry.size()).rev() {
        let squares = (0..geometry.size()).filter_map(|file| Square::new(file, rank));
        let board: String = squares
            .clone()
            .flat_map(|square| [' ', symbol(position, square)])
            .collect();
        let line = if is_numeric {
            let width = if geometry.is_diagonal() { 2 } else { 3 };
            let numbers = squares.map(|square| match geometry.number(square) {
                Some(number) => format!("{number:width$}"),
                None => " ".repeat(width),
            });
            numbers.fold(board + "     ", |line, number| line + &number)
        } else {
            format!("{:2} {board}", rank + 1)
        };
        write!(f, "{}{}", line.trim_end(), if rank > 0 { "\n" } else { "" })?;
    }
    if !is_numeric {
        f.write_str("\n   ")?;
        (b'a'..)
            .take(geometry.size().into())
            .try_for_each(|file| write!(f, " {}", char::from(file)))?;
    }
    Ok(())
}

fn symbol(position: &Position, square: Square) -> char {
    match position
        .piece_at(square)
        .map(|piece| (piece.color(), piece.is_king()))
    {
        Some((Color::White, false)) => 'w',
        Some((Color::White, true)) => 'W',
        Some((Color::Black, false)) => 'b',
        Some((Color::Black, true)) => 'B',
        None if position.geometry().number(square).is_some() => '.',
        None => ' ',
    }
}
