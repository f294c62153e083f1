use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::{Deref, DerefMut, Range};

use arrayvec::ArrayVec;

use super::Move;

/// It takes a side with nine or more flying kings to pass this.
const INLINE: usize = 128;

/// A list of moves, which derefs to a slice. It holds any number, and allocates only for positions
/// far outside ordinary play. The order of the moves is unspecified.
#[derive(Clone, Default)]
pub struct MoveList {
    inline: ArrayVec<Move, INLINE>,
    /// Holds all the moves, once `inline` has run out.
    spilled: Vec<Move>,
}

impl MoveList {
    /// An empty list.
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            inline: ArrayVec::new_const(),
            spilled: Vec::new(),
        }
    }

    /// Adds a move at the end.
    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        if self.inline.try_push(mv).is_err() {
            self.spill(mv);
        }
    }

    #[cold]
    #[inline(never)]
    fn spill(&mut self, mv: Move) {
        if self.spilled.is_empty() {
            self.spilled.extend_from_slice(&self.inline);
        }
        self.spilled.push(mv);
    }

    /// Keeps only the moves for which `keep` is true.
    pub fn retain(&mut self, mut keep: impl FnMut(&Move) -> bool) {
        *self = self.iter().copied().filter(|mv| keep(mv)).collect();
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.inline.clear();
        self.spilled.clear();
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        if self.spilled.is_empty() {
            &self.inline
        } else {
            &self.spilled
        }
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        if self.spilled.is_empty() {
            &mut self.inline
        } else {
            &mut self.spilled
        }
    }
}

impl PartialEq for MoveList {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for MoveList {}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl FromIterator<Move> for MoveList {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut list = Self::new();
        moves.into_iter().for_each(|mv| list.push(mv));
        list
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = core::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        Moves {
            left: 0..self.len(),
            list: self,
        }
    }
}

/// The iterator that owns a [`MoveList`].
#[derive(Clone, Debug)]
pub struct Moves {
    list: MoveList,
    left: Range<usize>,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.list.get(self.left.next()?).copied()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl ExactSizeIterator for Moves {}
impl FusedIterator for Moves {}
