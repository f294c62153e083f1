//! The ways of writing moves that only make sense in a file: from the other side of the board,
//! and one jump at a time.

use draughts_core::{Move, MoveError, Position};

use crate::Item;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dialect {
    Standard,
    /// English as PlayStrategy writes it: algebraic, with Black at the bottom.
    Mirrored,
}

impl Dialect {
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
        if self == Self::Standard && first_jump.is_none() {
            return (position.parse_move(text), 0);
        }

        let (mut path, mut jumps, mut jump) = (text.to_owned(), 0, first_jump);
        while let Some(onward) = jump.filter(|_| jumps < 32) {
            path += onward;
            jumps += 1;
            jump = jump_after(&path);
        }
        match position.parse_move(&self.standard(&path)) {
            // If the first token is a whole move, the fault lies with the next.
            Err(_) if jumps > 0 => (position.parse_move(&self.standard(text)), 0),
            found => (found, jumps),
        }
    }

    fn standard(self, text: &str) -> String {
        let turned = |byte| match (self, byte) {
            (Self::Mirrored, b'a'..=b'h') => b'h' - (byte - b'a'),
            (Self::Mirrored, b'1'..=b'8') => b'8' - (byte - b'1'),
            _ => byte,
        };
        text.bytes().map(turned).map(char::from).collect()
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
