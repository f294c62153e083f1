//! The transposition table. Threads share it without a lock: an entry is one word, with its key.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::prefetch::prefetch;
use crate::score::{DECIDED, Value, WIN};

/// What a stored value says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) value: Value,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    /// The best move's place among the legal moves.
    pub(super) best: Option<usize>,
}

impl Entry {
    /// Whether it shows a forced result, which holds at any depth.
    #[inline]
    pub(super) fn is_proof(&self) -> bool {
        (self.value >= DECIDED && self.bound != Bound::AtMost)
            || (self.value <= -DECIDED && self.bound != Bound::AtLeast)
    }

    /// The best move, with a value that says nothing.
    #[inline]
    pub(super) fn move_only(self) -> Self {
        Self {
            value: -WIN,
            bound: Bound::AtLeast,
            depth: 0,
            ..self
        }
    }
}

/// An entry as it is stored. All zeros is an empty slot.
#[derive(Clone, Copy)]
struct Slot {
    /// The low bits of the key, then four of age, then two of [`Bound`].
    tag: u32,
    value: i16,
    depth: u8,
    best: u8,
}

const AGE: u32 = 0b11_1100;
const BOUND: u32 = 0b11;
const CHECK: u32 = !(AGE | BOUND);
const NO_MOVE: u8 = u8::MAX;
const MUCH_DEEPER: i32 = 2;

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

impl Clone for Bucket {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.each_ref().map(|word| word.load(Relaxed).into()))
    }
}

const BUCKETS_IN_A_MEGABYTE: usize = (1 << 20) / size_of::<Bucket>();
pub(crate) const MOST_MEGABYTES: usize = 1 << 16;

/// Reserves a table of this size, without touching it, and gives it back.
pub(crate) fn can_reserve(megabytes: usize) -> bool {
    let mut trial = Vec::<Bucket>::new();
    let is_given = trial.try_reserve(megabytes * BUCKETS_IN_A_MEGABYTE).is_ok();
    // An allocation that nothing uses may be optimised away, and then never fails.
    std::hint::black_box(trial);
    is_given
}

/// It grows with the search, so that making it takes a small part of the time at any size.
#[derive(Clone, Default)]
pub(crate) struct Table {
    buckets: Vec<Bucket>,
    megabytes: usize,
    age: u32,
}

impl Table {
    /// A table of at most this size. It needs [`make_room`](Self::make_room) before use.
    pub(crate) fn new(megabytes: usize) -> Self {
        Self {
            buckets: Vec::new(),
            megabytes,
            age: 0,
        }
    }

    /// Grows to a slot for each of `nodes`, and at least a megabyte, as far as it may.
    pub(super) fn make_room(&mut self, nodes: u64) {
        let most = self.megabytes.saturating_mul(BUCKETS_IN_A_MEGABYTE).max(1);
        let wanted = (nodes / 4).next_power_of_two().min(most as u64) as usize;
        let (old, new) = (
            self.buckets.len(),
            wanted.max(BUCKETS_IN_A_MEGABYTE).min(most),
        );
        if new <= old {
            return;
        }
        // With all of it reserved, later growth is in place.
        let mut reserve = |length| self.buckets.try_reserve_exact(length - old).is_ok();
        if !reserve(most) && !reserve(new) && old > 0 {
            return;
        }
        self.buckets.resize_with(new, Bucket::default);
        // Keys are in order, so each new bucket takes over from the old one that had its keys.
        for index in (0..new).rev().filter(|_| old > 0) {
            let source = (index as u64 * old as u64 / new as u64) as usize;
            self.buckets[index] = self.buckets[source].clone();
        }
    }

    pub(crate) fn clear(&mut self) {
        self.buckets.clear();
        self.age = 0;
    }

    /// Marks what is stored as older than what comes next.
    pub(super) fn grow_older(&mut self) {
        self.age = (self.age + BOUND + 1) & AGE;
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    /// Asks the CPU for a key's bucket ahead of time.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.buckets, self.index(key));
    }

    #[inline]
    pub(super) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut slots = self.buckets[self.index(key)].0.iter().map(Slot::load);
        let slot = slots.find(|slot| slot.holds(key))?;
        let bound = match slot.tag & BOUND {
            0 => return None,
            1 => Bound::AtLeast,
            2 => Bound::AtMost,
            _ => Bound::Exact,
        };
        Some(Entry {
            value: nearer(slot.value.into(), -(ply as Value)),
            bound,
            depth: slot.depth.into(),
            best: (slot.best != NO_MOVE).then_some(slot.best.into()),
        })
    }

    /// Takes the slot of the same position, or else of the oldest and shallowest. A mere bound does not
    /// replace what a much deeper search of the position has just found.
    #[inline]
    pub(super) fn put(&self, key: u64, ply: usize, entry: Entry) {
        let (words, age) = (&self.buckets[self.index(key)].0, self.age);
        // With its place in the lowest bits, the least is found without a branch.
        let worth = |place: usize| {
            let slot = Slot::load(&words[place]);
            let worth = 1 + u32::from(slot.depth) + 256 * u32::from(slot.tag & AGE == age);
            (worth * u32::from(!slot.holds(key))) << 2 | place as u32
        };
        let word = &words[worth(0).min(worth(1)).min(worth(2)).min(worth(3)) as usize % 4];
        let slot = Slot::load(word);
        let is_deeper = slot.tag & AGE == age && i32::from(slot.depth) >= entry.depth + MUCH_DEEPER;
        if slot.holds(key) && is_deeper && entry.bound != Bound::Exact && !entry.is_proof() {
            return;
        }
        let known = if slot.holds(key) { slot.best } else { NO_MOVE };
        let slot = Slot {
            tag: key as u32 & CHECK | age | entry.bound as u32,
            value: nearer(entry.value, ply as Value) as i16,
            depth: entry.depth as u8,
            best: entry
                .best
                .and_then(|best| best.try_into().ok())
                .unwrap_or(known),
        };
        slot.store(word);
    }
}

impl Slot {
    #[inline]
    fn load(word: &AtomicU64) -> Self {
        let bits = word.load(Relaxed);
        Self {
            tag: bits as u32,
            value: (bits >> 32) as i16,
            depth: (bits >> 48) as u8,
            best: (bits >> 56) as u8,
        }
    }

    #[inline]
    fn store(self, word: &AtomicU64) {
        let [low, high] = self.value.to_le_bytes();
        let rest = u32::from_le_bytes([low, high, self.depth, self.best]);
        word.store(u64::from(rest) << 32 | u64::from(self.tag), Relaxed);
    }

    #[inline]
    fn holds(&self, key: u64) -> bool {
        (self.tag ^ key as u32) & CHECK == 0
    }
}

/// The search counts a win's plies from the root, and the table from the position itself.
#[inline]
fn nearer(value: Value, plies: Value) -> Value {
    if value.abs() >= DECIDED {
        value + value.signum() * plies
    } else {
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shallow_bound_leaves_a_deep_entry_of_the_same_search() {
        let mut table = Table::new(1);
        table.make_room(0);
        let depth_after = |table: &Table, depth, bound, value| {
            let best = None;
            table.put(
                1 << 20,
                0,
                Entry {
                    value,
                    bound,
                    depth,
                    best,
                },
            );
            table.get(1 << 20, 0).map(|entry| entry.depth)
        };
        assert_eq!(depth_after(&table, 9, Bound::AtMost, 0), Some(9));
        assert_eq!(depth_after(&table, 7, Bound::AtLeast, 0), Some(9));
        assert_eq!(depth_after(&table, 8, Bound::AtLeast, 0), Some(8));
        assert_eq!(depth_after(&table, 6, Bound::Exact, 0), Some(6));
        assert_eq!(depth_after(&table, 4, Bound::AtLeast, WIN - 9), Some(4));
        table.grow_older();
        assert_eq!(depth_after(&table, 1, Bound::AtMost, 0), Some(1));
    }

    #[test]
    fn grows_to_its_size_and_keeps_its_entries() {
        let keys = (1..1_000_u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut table = Table::new(5);
        table.make_room(0);
        assert_eq!(size_of_val(&table.buckets[..]), 1 << 20);
        for (value, key) in (0..).zip(keys.clone()) {
            let entry = Entry {
                value,
                bound: Bound::Exact,
                depth: 1,
                best: None,
            };
            table.put(key, 0, entry);
        }
        table.make_room(500_000);
        assert_eq!(size_of_val(&table.buckets[..]), 4 << 20);
        for (value, key) in (0..).zip(keys) {
            assert_eq!(table.get(key, 0).map(|entry| entry.value), Some(value));
        }
        table.make_room(u64::MAX);
        assert_eq!(table.buckets.capacity() * size_of::<Bucket>(), 5 << 20);
    }
}
