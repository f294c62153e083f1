//! Counting how often a position has come up.

use hashbrown::HashTable;

use crate::position::Position;
use crate::rules::Rules;

/// How often each position has been added. A game without a move limit can shuffle for ever, so
/// looking back through its history would not take constant time.
#[derive(Clone)]
pub(crate) struct Repetitions<R>(HashTable<(Position<R>, u32)>);

impl<R: Rules> Repetitions<R> {
    pub(crate) fn new() -> Self {
        Self(HashTable::new())
    }

    pub(super) fn under<S: Rules>(&self, rules: S) -> Repetitions<S> {
        let mut table = HashTable::with_capacity(self.0.len());
        for (position, count) in &self.0 {
            let entry = (position.under(rules), *count);
            table.insert_unique(position.hash64(), entry, |(other, _)| other.hash64());
        }
        Repetitions(table)
    }

    /// Counts a position once more, and returns its count.
    pub(crate) fn add(&mut self, position: &Position<R>) -> u32 {
        let is_same = |(other, _): &(Position<R>, u32)| other == position;
        let entry = self
            .0
            .entry(position.hash64(), is_same, |(other, _)| other.hash64());
        let (_, count) = entry.or_insert((*position, 0)).into_mut();
        *count += 1;
        *count
    }

    /// Undoes one [`add`](Self::add).
    pub(super) fn remove(&mut self, position: &Position<R>) {
        if let Ok(mut entry) = self
            .0
            .find_entry(position.hash64(), |(other, _)| other == position)
        {
            entry.get_mut().1 -= 1;
            if entry.get().1 == 0 {
                entry.remove();
            }
        }
    }
}
