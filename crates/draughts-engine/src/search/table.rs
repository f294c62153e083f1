//! The transposition table.

use crate::score::{DECIDED, Value};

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

/// An entry as it is stored. All zeros is an empty slot.
#[derive(Clone, Copy, Default)]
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

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([Slot; 4]);

#[derive(Clone, Default)]
pub(crate) struct Table {
    buckets: Vec<Bucket>,
    age: u32,
}

impl Table {
    /// A table of at most this size, and less if the system will not give that much.
    pub(crate) fn new(megabytes: usize) -> Self {
        let mut length = (megabytes.saturating_mul(1 << 20) / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        while length > 1 && buckets.try_reserve_exact(length).is_err() {
            length /= 2;
        }
        buckets.resize(length, Bucket::default());
        Self { buckets, age: 0 }
    }

    pub(crate) fn is_allocated(&self) -> bool {
        !self.buckets.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.buckets.fill(Bucket::default());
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

    #[inline]
    pub(super) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let slots = &self.buckets[self.index(key)].0;
        let slot = slots.iter().find(|slot| slot.holds(key))?;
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

    /// Takes the slot of the same position, or else of the oldest and shallowest.
    #[inline]
    pub(super) fn put(&mut self, key: u64, ply: usize, entry: Entry) {
        let (index, age) = (self.index(key), self.age);
        let worth = |slot: &&mut Slot| match slot.holds(key) {
            true => 0,
            false => 1 + u32::from(slot.depth) + 256 * u32::from(slot.tag & AGE == age),
        };
        let Some(slot) = self.buckets[index].0.iter_mut().min_by_key(worth) else {
            return;
        };
        let known = if slot.holds(key) { slot.best } else { NO_MOVE };
        *slot = Slot {
            tag: key as u32 & CHECK | age | entry.bound as u32,
            value: nearer(entry.value, ply as Value) as i16,
            depth: entry.depth as u8,
            best: entry
                .best
                .and_then(|best| best.try_into().ok())
                .unwrap_or(known),
        };
    }
}

impl Slot {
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
    fn takes_the_size_it_was_given() {
        assert_eq!(
            Table::new(3).buckets.capacity() * size_of::<Bucket>(),
            3 << 20
        );
    }
}
