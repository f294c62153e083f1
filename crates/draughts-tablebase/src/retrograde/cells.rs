//! What is known of each entry of a slice, and which results have still to be passed back.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::tables::Kind;
use crate::value::{MOST_PLIES, WIN, Worth, plies};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    /// The worth of the best move whose result is known.
    pub(super) best: Worth,
    /// How many moves within the slice have no result yet, and might be better.
    pub(super) open: u8,
    pub(super) kind: Kind,
}

impl Cell {
    /// Once the work is done. A move that never got a result holds the draw.
    #[inline(always)]
    pub(super) fn worth(self) -> Worth {
        self.best.max(if self.open > 0 { 0 } else { -WIN })
    }

    /// Whether it has a result to pass back. A win may still become quicker.
    #[inline(always)]
    pub(super) fn is_decided(self) -> bool {
        (self.best > 0) | ((self.best < 0) & (self.open == 0))
    }

    #[inline(always)]
    fn of(word: u32) -> Self {
        Self {
            best: word as Worth,
            open: (word >> 16) as u8,
            kind: (word >> 24) as u8,
        }
    }

    #[inline(always)]
    fn word(self) -> u32 {
        u32::from(self.best as u16) | u32::from(self.open) << 16 | u32::from(self.kind) << 24
    }
}

/// A [`Cell`] that threads can share.
#[derive(Debug, Default)]
pub(super) struct Slot(AtomicU32);

impl Slot {
    #[inline(always)]
    pub(super) fn get(&self) -> Cell {
        Cell::of(self.0.load(Relaxed))
    }

    /// As [`get`](Self::get), in a form that the compiler can do to many at once.
    #[inline(always)]
    pub(super) fn get_alone(&mut self) -> Cell {
        Cell::of(*self.0.get_mut())
    }

    #[inline(always)]
    pub(super) fn set(&self, cell: Cell) {
        self.0.store(cell.word(), Relaxed);
    }

    /// If the cell is open, gives it a move of some worth and closes so many of its moves, which is one
    /// or all. It returns the cell as it was. `SHARED` says whether other threads may write to it.
    #[inline(always)]
    pub(super) fn update<const SHARED: bool>(&self, worth: Worth, closed: u8) -> Cell {
        const OPEN: u32 = 0xff << 16;
        let changed = |word: u32| {
            let rest = if closed == 1 {
                word.wrapping_sub(1 << 16)
            } else {
                word & !OPEN
            };
            rest & !0xffff | u32::from((word as Worth).max(worth) as u16)
        };
        if SHARED {
            let next = |word| (word & OPEN != 0).then(|| changed(word));
            let (Ok(old) | Err(old)) = self.0.fetch_update(Relaxed, Relaxed, next);
            return Cell::of(old);
        }
        let old = self.0.load(Relaxed);
        (self.0).store(
            select_unpredictable(old & OPEN != 0, changed(old), old),
            Relaxed,
        );
        Cell::of(old)
    }
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

/// Bits for the cells that are known to have no open move, in the order that
/// [`Flights::before`](super::kings::Flights::before) keeps them. A flying king has many ways into a
/// position, and these save most of the visits. Threads can share them.
#[derive(Debug, Default)]
pub(super) struct Closed(pub(super) Vec<AtomicU64>);

impl Closed {
    pub(super) fn reset(&mut self, words: usize) {
        self.0.clear();
        self.0.resize_with(words, AtomicU64::default);
    }
}

impl Clone for Closed {
    fn clone(&self) -> Self {
        Self(Vec::from_iter(
            self.0.iter().map(|word| word.load(Relaxed).into()),
        ))
    }
}

/// The decided entries that have still to be passed back.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    by_plies: Vec<Vec<usize>>,
    spoiled: Vec<usize>,
    /// No list before this one has any.
    first: usize,
    /// For a [`Sieve`] of those that are about to be queued.
    pub(super) room: Vec<usize>,
}

impl Queue {
    pub(super) fn clear(&mut self) {
        // Small slices are many, and most of their entries are decided in a ply or two.
        self.by_plies.truncate(4);
        self.by_plies.iter_mut().for_each(Vec::clear);
        self.spoiled.clear();
        self.first = 0;
    }

    /// The list for the entries of a worth.
    #[inline(always)]
    pub(super) fn list(&mut self, worth: Worth) -> &mut Vec<usize> {
        let plies = usize::from(plies(worth));
        if plies > MOST_PLIES.into() {
            return &mut self.spoiled;
        }
        if self.by_plies.len() <= plies {
            self.by_plies.resize(plies + 1, Vec::new());
        }
        &mut self.by_plies[plies]
    }

    /// Adds those of some cells that are decided. `first` is the entry of the first.
    pub(super) fn add_decided(&mut self, cells: &[Slot], first: usize) {
        let mut room = std::mem::take(&mut self.room);
        room.resize(room.len().max(cells.len()), 0);
        // Most are decided by their next move.
        let mut next = Sieve::new(&mut room);
        for (entry, cell) in (first..).zip(cells.iter().map(Slot::get)) {
            let is_next = plies(cell.best) == 1;
            next.offer(entry, cell.is_decided() & is_next);
            if cell.is_decided() & !is_next {
                self.list(cell.best).push(entry);
            }
        }
        self.list(WIN - 1).extend(next.drain());
        self.room = room;
    }

    pub(super) fn append(&mut self, other: Self) {
        for (plies, list) in (0..).zip(other.by_plies) {
            self.list(WIN - plies).extend(list);
        }
        self.spoiled.extend(other.spoiled);
    }

    /// Swaps the nearest entries for an empty list, and gives their plies.
    pub(super) fn take_nearest(&mut self, empty: &mut Vec<usize>) -> Option<u16> {
        while let Some(list) = self.by_plies.get_mut(self.first) {
            if !list.is_empty() {
                std::mem::swap(list, empty);
                // A large list's memory is not kept.
                list.shrink_to(1 << 16);
                return Some(self.first as u16);
            }
            self.first += 1;
        }
        std::mem::swap(&mut self.spoiled, empty);
        (!empty.is_empty()).then_some(MOST_PLIES + 1)
    }
}

/// A list that keeps some of what it is offered. It does so without a branch, since none could foresee
/// which.
pub(super) struct Sieve<'a> {
    room: &'a mut [usize],
    len: usize,
}

impl<'a> Sieve<'a> {
    /// It must have room for one more than it keeps.
    #[inline(always)]
    pub(super) fn new(room: &'a mut [usize]) -> Self {
        Self { room, len: 0 }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, item: usize, is_wanted: bool) {
        self.room[self.len] = item;
        self.len += usize::from(is_wanted);
    }

    #[inline(always)]
    pub(super) fn drain(&mut self) -> &[usize] {
        &self.room[..std::mem::take(&mut self.len)]
    }
}
