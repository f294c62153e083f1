//! The ways of writing moves that only make sense in a file: with the squares named in another way,
//! and one jump at a time.

use draughts_core::{Geometry, Move, MoveError, MoveErrorKind, Notation, Position, Square};

use crate::rules::squares::Naming;
use crate::{Error, Item};

/// How a file's squares differ from ours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dialect {
    /// Whether its letters, and its ranks, run the other way.
    flips: [bool; 2],
    /// Its numbering, if that is not ours.
    numbers: Option<Naming>,
}

impl Dialect {
    pub(crate) const STANDARD: Self = Self {
        flips: [false; 2],
        numbers: None,
    };

    /// This one, with letters or numbers as `naming` has them.
    pub(crate) fn with(mut self, naming: Naming, geometry: Geometry) -> Self {
        match naming.is_algebraic {
            true => self.flips = naming.flips(geometry),
            false => self.numbers = Some(naming).filter(|naming| !naming.is_ours(geometry)),
        }
        self
    }

    /// Finds the move that `text` means, and how many of the items in `rest` carry it on.
    #[inline]
    pub(crate) fn read(
        self,
        position: &Position,
        text: &str,
        rest: &[Item],
    ) -> (Result<Move, MoveError>, usize) {
        let mut next = rest.iter().filter(|item| is_play(item));
        // The opponent cannot start from the square where a move ends, so such a token is a jump.
        let mut jump_after = |text: &str| match next.next() {
            Some(Item::Move(jump)) => continuation(text, jump.text()),
            _ => None,
        };
        let first_jump = jump_after(text);
        if self == Self::STANDARD && first_jump.is_none() {
            return (position.parse_move(text), 0);
        }

        let (mut path, mut jumps, mut jump) = (text.to_owned(), 0, first_jump);
        while let Some(onward) = jump.filter(|_| jumps < 32) {
            path += onward;
            jumps += 1;
            jump = jump_after(&path);
        }
        let parse = |text| position.parse_move(&self.ours(position.variant().geometry(), text));
        match parse(&path) {
            // If the first token is a whole move, the fault lies with the next.
            Err(_) if jumps > 0 => (parse(text), 0),
            found => (found, jumps),
        }
    }

    /// A move or a square of the file, in our names. What is off the board stays as it is.
    pub(crate) fn ours(self, geometry: Geometry, text: &str) -> String {
        let is_algebraic = text.starts_with(|c: char| c.is_ascii_lowercase());
        let last = geometry.size() - 1;
        let renamed = |piece: &str| match (piece.parse::<u8>(), piece.as_bytes()) {
            (Ok(rank @ 1..), _) if is_algebraic && self.flips[1] => {
                Some((last.checked_sub(rank - 1)? + 1).to_string())
            }
            (Ok(number), _) if !is_algebraic => {
                let (naming, mut squares) = (self.numbers?, geometry.squares().iter());
                let square = squares.find(|&square| naming.number(geometry, square) == number)?;
                Some(geometry.number(square)?.to_string())
            }
            (_, &[file @ b'a'..=b'j']) if self.flips[0] => {
                Some(char::from(b'a' + last.checked_sub(file - b'a')?).into())
            }
            _ => None,
        };
        let pieces = text
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit() || !b.is_ascii());
        let pieces = pieces.map(String::from_utf8_lossy);
        pieces
            .map(|piece| renamed(&piece).unwrap_or(piece.into()))
            .collect()
    }

    /// A FEN of the file, in our names.
    pub(crate) fn our_fen(self, geometry: Geometry, fen: &str) -> String {
        if self == Self::STANDARD {
            return fen.into();
        }
        let item = |item: &str| {
            let squares = item.trim_start_matches('k');
            let ours = |square: &str| {
                item[..item.len() - squares.len()].to_owned() + &self.ours(geometry, square)
            };
            let range = squares
                .split_once('-')
                .and_then(|(first, last)| Some(first.parse::<u8>().ok()?..=last.parse().ok()?));
            match range.filter(|range| !range.is_empty()) {
                Some(range) => {
                    Vec::from_iter(range.map(|number| ours(&number.to_string()))).join(",")
                }
                None => ours(squares),
            }
        };
        let field = |field: &str| match field.split_at_checked(1) {
            Some((side @ ("w" | "b"), list)) => {
                side.to_owned() + &Vec::from_iter(list.split(',').map(item)).join(",")
            }
            _ => field.into(),
        };
        let fen = crate::text::plain(fen).to_lowercase();
        Vec::from_iter(fen.trim_end_matches('.').split(':').map(field)).join(":")
    }

    /// What `describe` says of a position, with the squares named as in `sample`, one of the file's moves.
    pub(crate) fn retell(
        self,
        position: &Position,
        sample: &str,
        describe: impl FnOnce(&Position) -> String,
    ) -> String {
        let (variant, geometry) = (position.variant(), position.variant().geometry());
        let is_algebraic = sample.starts_with(|c: char| c.is_ascii_lowercase());
        if self == Self::STANDARD && is_algebraic == (variant.notation() != Notation::Numeric) {
            return describe(position);
        }
        // Unlike numbers, our letters can be picked out of a sentence.
        let lettered = Position::from_setup(
            variant.with_notation(Notation::Algebraic),
            &position.to_setup(),
        );
        let text = describe(&lettered.unwrap_or(*position));
        let theirs = |square: Square| match (is_algebraic, self.numbers) {
            (true, _) => Some(self.ours(geometry, &square.to_string())),
            (false, Some(naming)) => Some(naming.number(geometry, square).to_string()),
            (false, None) => Some(geometry.number(square)?.to_string()),
        };
        let (mut retold, mut rest) = (String::new(), text.as_str());
        while let Some(first) = rest.chars().next() {
            let digits = rest[first.len_utf8()..]
                .bytes()
                .take_while(u8::is_ascii_digit)
                .count();
            let (name, after) = rest.split_at(first.len_utf8() + digits);
            let square = name.parse().ok().filter(|_| first.is_ascii_lowercase());
            retold += square.and_then(theirs).as_deref().unwrap_or(name);
            rest = after;
        }
        retold
    }

    /// The refusal of a move, in the file's own squares.
    pub(crate) fn retell_refusal(self, error: Error, position: &Position, text: &str) -> Error {
        // A text that cannot be read is quoted, and only letters can be turned back in that.
        let Some(cause) = error
            .cause::<MoveError>()
            .filter(|cause| cause.kind() != MoveErrorKind::Unreadable || self.flips != [false; 2])
        else {
            return error;
        };
        let ours = self.ours(position.variant().geometry(), text);
        let describe = |position: &Position| {
            position
                .parse_move(&ours)
                .err()
                .as_ref()
                .unwrap_or(cause)
                .to_string()
        };
        let (kind, reason) = (error.kind(), self.retell(position, text, describe));
        error.reworded(kind, reason)
    }
}

/// Whether an item changes the position.
pub(crate) fn is_play(item: &Item) -> bool {
    !matches!(item, Item::Comment(_) | Item::Nag(_) | Item::Variation(_))
}

/// The `x25` of `18x25`, if that follows `9x18`.
#[inline]
fn continuation<'a>(text: &str, next: &'a str) -> Option<&'a str> {
    let is_separator = |byte| matches!(byte, b'-' | b'x' | b':');
    let end = &text[text.bytes().rposition(is_separator)? + 1..];
    let onward = next.strip_prefix(end)?;
    onward
        .bytes()
        .next()
        .is_some_and(is_separator)
        .then_some(onward)
}
