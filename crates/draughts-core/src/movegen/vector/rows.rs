use alloc::boxed::Box;

use super::register::packings;
use super::{MOST_LANES, Vector, Word};
use crate::movegen::Boards;

/// A batch is worked off once it holds this many positions, which keeps it in the nearer caches.
pub(crate) const FULL: usize = 1024;
/// Beyond that there is room for the rest of the last vector, and for a spare one. The columns are
/// whole cache lines.
pub(super) const CAPACITY: usize = FULL + 4 * MOST_LANES;

pub(super) type Column<W> = [W; CAPACITY];

/// A position in each lane, with `TAGS` words that travel with it.
#[derive(Clone, Copy)]
pub(super) struct Row<V, const TAGS: usize> {
    pub(super) boards: Boards<V>,
    pub(super) tags: [V; TAGS],
}

impl<V> Row<V, 0> {
    #[inline(always)]
    pub(super) fn untagged(boards: Boards<V>) -> Self {
        Self { boards, tags: [] }
    }
}

/// Positions with the same side to move, as three columns of bitboards and one for each tag.
#[repr(C, align(64))]
pub(super) struct Rows<W, const TAGS: usize> {
    us: Column<W>,
    them: Column<W>,
    kings: Column<W>,
    tags: [Column<W>; TAGS],
    pub(super) len: usize,
}

/// What a sweep needs beside its batch.
pub(super) struct Room<W, const TAGS: usize> {
    pub(super) aside: Box<Rows<W, TAGS>>,
    pub(super) indexes: Box<[Column<u16>; 2]>,
}

impl<W: Word, const TAGS: usize> Room<W, TAGS> {
    pub(super) fn new() -> Self {
        Self {
            aside: Rows::new(),
            indexes: Box::new([[0; CAPACITY]; 2]),
        }
    }
}

#[inline]
pub(super) fn window<W>(column: &mut Column<W>, at: usize) -> &mut [W; MOST_LANES] {
    assert!(
        at <= CAPACITY - MOST_LANES,
        "a batch is worked off before it overflows"
    );
    column[at..]
        .first_chunk_mut()
        .expect("the assertion above leaves room")
}

/// Some positions of a batch, by index.
pub(super) struct Marks<'a> {
    indexes: &'a mut Column<u16>,
    len: usize,
}

/// For each pattern of zero lanes, the other lanes.
static LANES_LEFT: [[u16; MOST_LANES]; 256] = {
    let bytes = packings::<MOST_LANES, 256>(1);
    let (mut lanes, mut entry) = ([[0; MOST_LANES]; 256], 0);
    while entry < 256 * MOST_LANES {
        let (zeros, lane) = (entry / MOST_LANES, entry % MOST_LANES);
        lanes[zeros][lane] = bytes[zeros][lane] as u16;
        entry += 1;
    }
    lanes
};

impl<'a> Marks<'a> {
    #[inline(always)]
    pub(super) fn new(indexes: &'a mut Column<u16>) -> Self {
        Self { indexes, len: 0 }
    }

    /// Adds the lanes that are not zero, of the vector that starts at `at`.
    #[inline(always)]
    pub(super) fn add<V: Vector>(&mut self, at: usize, lanes: V) {
        let zeros = lanes.zeros();
        let indexes = window(self.indexes, self.len);
        for (index, lane) in indexes
            .iter_mut()
            .zip(LANES_LEFT[usize::from(zeros)])
            .take(V::LANES)
        {
            *index = (at as u16).wrapping_add(if V::LANES == 1 { 0 } else { lane });
        }
        self.len += kept::<V>(zeros);
    }

    #[inline(always)]
    pub(super) fn indexes(self) -> &'a [u16] {
        &self.indexes[..self.len]
    }
}

#[inline(always)]
fn kept<V: Vector>(zeros: u8) -> usize {
    V::LANES
        - if V::LANES == 1 {
            zeros.into()
        } else {
            zeros.count_ones() as usize
        }
}

impl<W: Word, const TAGS: usize> Rows<W, TAGS> {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            us: [W::ZERO; CAPACITY],
            them: [W::ZERO; CAPACITY],
            kings: [W::ZERO; CAPACITY],
            tags: [[W::ZERO; CAPACITY]; TAGS],
            len: 0,
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn load<V: Vector<Word = W>>(&mut self, at: usize) -> Row<V, TAGS> {
        let mut tags = [V::zero(); TAGS];
        for (tag, column) in tags.iter_mut().zip(&mut self.tags) {
            *tag = V::load(window(column, at));
        }
        let boards = Boards {
            us: V::load(window(&mut self.us, at)),
            them: V::load(window(&mut self.them, at)),
            kings: V::load(window(&mut self.kings, at)),
        };
        Row { boards, tags }
    }

    #[inline(always)]
    pub(super) fn store<V: Vector<Word = W>>(
        &mut self,
        at: usize,
        Row { boards, tags }: Row<V, TAGS>,
    ) {
        boards.us.store(window(&mut self.us, at));
        boards.them.store(window(&mut self.them, at));
        boards.kings.store(window(&mut self.kings, at));
        for (tag, column) in tags.into_iter().zip(&mut self.tags) {
            tag.store(window(column, at));
        }
    }

    /// The first tag of each position.
    #[inline(always)]
    pub(super) fn tags(&self) -> &[W] {
        &self.tags[0][..self.len]
    }

    #[inline(always)]
    pub(super) fn push(&mut self, row: Row<W, TAGS>) {
        self.store(self.len, row);
        self.len += 1;
    }

    /// Writes the lanes in which `keep` is not zero from `at` on, without a branch, and returns
    /// where they end. The rest of a vector's width is overwritten too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write<V: Vector<Word = W>>(
        &mut self,
        at: usize,
        mut row: Row<V, TAGS>,
        keep: V,
    ) -> usize {
        let zeros = keep.zeros();
        row.boards = Boards {
            us: row.boards.us.pack(zeros),
            them: row.boards.them.pack(zeros),
            kings: row.boards.kings.pack(zeros),
        };
        for tag in &mut row.tags {
            *tag = tag.pack(zeros);
        }
        self.store(at, row);
        at + kept::<V>(zeros)
    }

    /// Drops all positions but these, which are in order.
    #[inline(never)]
    pub(super) fn keep(&mut self, indexes: &[u16]) {
        for (to, &from) in indexes.iter().enumerate() {
            let row = self.load::<W>(from.into());
            self.store(to, row);
        }
        self.len = indexes.len();
    }

    /// Replaces the positions with these of another batch.
    #[inline(never)]
    pub(super) fn take_from(&mut self, other: &mut Self, indexes: &[u16]) {
        for (to, &from) in indexes.iter().enumerate() {
            self.store(to, other.load::<W>(from.into()));
        }
        self.len = indexes.len();
    }

    /// Moves the positions in which the side to move has a king to the back, by way of `spare`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn sort_by_kings<V: Vector<Word = W>>(&mut self, spare: &mut Self) {
        let (mut without, mut with) = (0, 0);
        for at in self.vectors::<V>() {
            let row = self.load::<V>(at);
            let kings = row.boards.our_kings();
            with = spare.write(with, row, kings);
            without = self.write(without, row, kings.is_zero());
        }
        // The padding has no kings, so it was counted in `without`.
        let without = self.len - with;
        for at in (0..with).step_by(V::LANES) {
            self.store(without + at, spare.load::<V>(at));
        }
    }

    /// Where each vector starts. The last one is filled up with empty boards, which have no moves.
    #[inline(always)]
    pub(super) fn vectors<V: Vector<Word = W>>(
        &mut self,
    ) -> impl Iterator<Item = usize> + use<V, W, TAGS> {
        let none = V::zero();
        let boards = Boards {
            us: none,
            them: none,
            kings: none,
        };
        let tags = [none; TAGS];
        self.store(self.len, Row { boards, tags });
        (0..self.len.div_ceil(V::LANES)).map(|index| index * V::LANES)
    }
}
