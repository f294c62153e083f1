use super::{MOST_LANES, Vector};
use crate::movegen::Boards;

/// A batch is worked off once it holds this many positions, which keeps it in the nearer caches.
pub(super) const FULL: usize = 1024;
/// Beyond that there is room for a move to every square from each lane, and for one spare vector.
const CAPACITY: usize = FULL + 64 * MOST_LANES + 2 * MOST_LANES;

/// Positions with the same side to move, as three columns of bitboards.
#[repr(C, align(64))]
pub(super) struct Batch {
    us: [u64; CAPACITY],
    them: [u64; CAPACITY],
    kings: [u64; CAPACITY],
    pub(super) len: usize,
}

#[inline]
fn window(column: &mut [u64; CAPACITY], at: usize) -> &mut [u64; MOST_LANES] {
    assert!(
        at <= CAPACITY - MOST_LANES,
        "a batch is worked off before it overflows"
    );
    column[at..]
        .first_chunk_mut()
        .expect("the assertion above leaves room")
}

impl Batch {
    pub(super) const EMPTY: Self = Self {
        us: [0; CAPACITY],
        them: [0; CAPACITY],
        kings: [0; CAPACITY],
        len: 0,
    };

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn load<V: Vector>(&mut self, at: usize) -> Boards<V> {
        Boards {
            us: V::load(window(&mut self.us, at)),
            them: V::load(window(&mut self.them, at)),
            kings: V::load(window(&mut self.kings, at)),
        }
    }

    #[inline(always)]
    fn store<V: Vector>(&mut self, at: usize, boards: Boards<V>) {
        boards.us.store(window(&mut self.us, at));
        boards.them.store(window(&mut self.them, at));
        boards.kings.store(window(&mut self.kings, at));
    }

    /// Writes the lanes in which `keep` is not zero from `at` on, without a branch, and returns
    /// where they end. The rest of a vector's width is overwritten too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write<V: Vector>(&mut self, at: usize, boards: Boards<V>, keep: V) -> usize {
        let (selection, count) = keep.select();
        let Boards { us, them, kings } = boards;
        self.store(
            at,
            Boards {
                us: us.pack(selection),
                them: them.pack(selection),
                kings: kings.pack(selection),
            },
        );
        at + count
    }

    #[inline(always)]
    pub(super) fn push(&mut self, boards: Boards) {
        self.store(self.len, boards);
        self.len += 1;
    }

    /// Moves the positions in which the side to move has a king to the back, by way of `spare`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn sort_by_kings<V: Vector>(&mut self, spare: &mut Self) {
        self.pad::<V>(self.len);
        let (mut without, mut with) = (0, 0);
        for at in (0..self.len).step_by(V::LANES) {
            let boards = self.load::<V>(at);
            let kings = boards.our_kings();
            with = spare.write(with, boards, kings);
            without = self.write(without, boards, kings.is_zero());
        }
        // The padding has no kings, so it was counted in `without`.
        let without = self.len - with;
        for at in (0..with).step_by(V::LANES) {
            self.store(without + at, spare.load::<V>(at));
        }
    }

    /// Fills the last vector with empty boards, which have no moves.
    #[inline(always)]
    pub(super) fn pad<V: Vector>(&mut self, len: usize) {
        self.store(
            len,
            Boards {
                us: V::zero(),
                them: V::zero(),
                kings: V::zero(),
            },
        );
    }
}
