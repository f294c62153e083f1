//! When a stored value holds for a node: the draw rules make it depend on more than the position.

use draughts_tablebase::raw::Node;

use super::table::Entry;
use super::tree::Tree;
use crate::score::{Value, WIN};

/// With fewer plies than this left before a draw, every value is stored by the draw counters.
const LIMIT_IN_SIGHT: u32 = 16;

/// A node's place in the transposition table.
#[derive(Clone, Copy)]
pub(super) struct Key {
    /// With the draw counters only if a limit is in sight.
    usual: u64,
    /// With the draw counters.
    clocked: u64,
    pub(super) plies_left: u32,
}

impl Key {
    /// Whether an entry is a forced result that the running counters might cut short.
    #[inline]
    fn needs_clock(self, entry: &Entry, ply: usize) -> bool {
        let plies = WIN - entry.value.abs() - ply as Value;
        entry.is_proof() && self.usual != self.clocked && plies.max(0) as u32 > self.plies_left
    }
}

impl Tree<'_> {
    #[inline]
    pub(super) fn key(&self, node: &Node) -> Key {
        let plain = self.path[node.ply] ^ self.shared.repeats.key(node);
        let (clocked, plies_left) = (plain ^ node.clock.key(), node.plies_left());
        let is_in_sight = plies_left < LIMIT_IN_SIGHT;
        let usual = if is_in_sight { clocked } else { plain };
        self.shared.table.prefetch(usual);
        Key {
            usual,
            clocked,
            plies_left,
        }
    }

    #[inline]
    pub(super) fn recall(&self, node: &Node, key: Key) -> Option<Entry> {
        let entry = self.shared.table.get(key.usual, node.ply)?;
        if !key.needs_clock(&entry, node.ply) {
            return Some(entry);
        }
        let clocked = self.shared.table.get(key.clocked, node.ply);
        Some(clocked.unwrap_or(entry.move_only()))
    }

    #[inline]
    pub(super) fn store(&mut self, node: &Node, key: Key, entry: Entry) {
        self.shared.table.put(key.usual, node.ply, entry);
        if key.needs_clock(&entry, node.ply) {
            self.shared.table.put(key.clocked, node.ply, entry);
        }
    }
}
