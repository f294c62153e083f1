use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::cpu::Cpu;
use super::{Boards, Move};
use crate::board::layout::each_bit;

/// Only a side with many flying kings, or with a maze of captures, passes this.
const INLINE: usize = 128;

/// A list of moves, which derefs to a slice. It holds any number, and allocates only for positions
/// far outside ordinary play. The order of the moves is unspecified.
///
/// It is large, so in a hot loop iterate over a reference to it: `for &mv in &moves`.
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

    /// A list that `fill` has filled, built where the caller wants it.
    ///
    /// Safe code would fill a list and then move it, and copying its two kilobytes takes a third of
    /// the time of a ply. The optimiser drops the copy if one plain call does all the writing. This
    /// is not inlined, because in a caller with something to drop the call would not stay plain.
    #[inline(never)]
    #[allow(unsafe_code)]
    pub(super) fn filled_by(
        us: u64,
        them: u64,
        kings: u64,
        fill: impl FnOnce(&mut Self, Boards),
        cpu: impl Cpu,
    ) -> Self {
        let mut place = MaybeUninit::uninit();
        cpu.call(
            &mut place,
            us,
            them,
            kings,
            #[inline(always)]
            move |place, boards| {
                fill(
                    place.write(Self {
                        inline: ArrayVec::new(),
                        spilled: Vec::new(),
                    }),
                    boards,
                );
            },
        );
        // SAFETY: `Cpu::call` always calls the closure, which begins by initialising `place`.
        unsafe { place.assume_init() }
    }

    /// Adds `make(index)` for the index of each set bit.
    ///
    /// The number of bits is hard to predict, so this writes `FIRST` moves and then four at a time,
    /// and keeps only those that it did not make up. Safe pushes make a ply a tenth slower.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn push_each<C: Cpu, const FIRST: usize>(
        &mut self,
        mut bits: u64,
        make: impl Fn(u32) -> Move + Copy,
    ) {
        const ROOM: usize = 64 + 4;
        let len = self.inline.len();
        if len > INLINE - ROOM {
            return self.push_each_slowly(bits, &{ make });
        }
        let slots = &mut self.inline.spare_capacity_mut()[..ROOM];
        let real = if C::COUNTS_BITS {
            // The end is known at once, so nothing waits for the bits to be cleared one by one.
            let (real, mut written) = (bits.count_ones() as usize, FIRST);
            write_round(&mut slots[..FIRST], &mut bits, make);
            while written < real {
                write_round(&mut slots[written..written + 4], &mut bits, make);
                written += 4;
            }
            real
        } else {
            let mut real = write_round(&mut slots[..4], &mut bits, make);
            while bits != 0 {
                real += write_round(&mut slots[real..real + 4], &mut bits, make);
            }
            real
        };
        // SAFETY: each of the first `real` spare slots has been written.
        unsafe { self.inline.set_len(len + real) }
    }

    #[cold]
    #[inline(never)]
    fn push_each_slowly(&mut self, bits: u64, make: &dyn Fn(u32) -> Move) {
        each_bit(bits).for_each(|bit| self.push(make(bit.trailing_zeros())));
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

    #[inline(always)]
    fn has_spilled(&self) -> bool {
        #[cold]
        fn is_used(spilled: &[Move]) -> bool {
            !spilled.is_empty()
        }
        self.inline.is_full() && is_used(&self.spilled)
    }

    /// Keeps only the moves for which `keep` is true.
    pub fn retain(&mut self, mut keep: impl FnMut(&Move) -> bool) {
        *self = self.iter().copied().filter(|mv| keep(mv)).collect();
    }

    /// Adds a move unless the list has it, and says whether it did.
    #[inline(never)]
    pub(super) fn push_new(&mut self, mv: Move) -> bool {
        let is_new = !self.contains(&mv);
        if is_new {
            self.push(mv);
        }
        is_new
    }

    /// Empties the list, or not, without a branch.
    #[inline(always)]
    pub(super) fn clear_if(&mut self, clear: bool) {
        let keep = usize::from(clear).wrapping_sub(1);
        self.inline.truncate(self.inline.len() & keep);
        self.spilled.truncate(self.spilled.len() & keep);
    }
}

/// Fills every slot from the lowest bits, and says for how many there was a bit.
#[inline(always)]
fn write_round(
    slots: &mut [MaybeUninit<Move>],
    bits: &mut u64,
    make: impl Fn(u32) -> Move,
) -> usize {
    let mut real = 0;
    for slot in slots {
        real += usize::from(*bits != 0);
        slot.write(make(bits.trailing_zeros()));
        *bits &= bits.wrapping_sub(1);
    }
    real
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        if self.has_spilled() {
            &self.spilled
        } else {
            &self.inline
        }
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        if self.has_spilled() {
            &mut self.spilled
        } else {
            &mut self.inline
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
            list: self,
            next: 0,
        }
    }
}

/// The iterator that owns a [`MoveList`].
#[derive(Clone, Debug)]
pub struct Moves {
    list: MoveList,
    next: usize,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.list.get(self.next)?;
        self.next += 1;
        Some(mv)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.list[self.next..].iter().size_hint()
    }
}

impl ExactSizeIterator for Moves {}
impl FusedIterator for Moves {}
