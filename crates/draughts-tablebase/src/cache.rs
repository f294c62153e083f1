//! Decoded blocks, within a limit, for all threads.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Mutex;

use crate::tables::Packed;
use crate::value::Code;
use crate::workers::lock;

/// What it takes to keep a block, beside its codes.
const OVERHEAD: u64 = 160;

/// It is in many parts, so that threads seldom wait for each other.
#[derive(Debug)]
pub(crate) struct Cache {
    shards: Vec<Mutex<Shard>>,
    /// For each shard, in bytes.
    limit: u64,
}

/// The oldest block goes first, but one that has been used since its last turn gets another.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Shard {
    blocks: HashMap<u64, (Packed, bool), BuildHasherDefault<Mixer>>,
    by_age: VecDeque<u64>,
    bytes: u64,
}

#[derive(Default)]
pub(crate) struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = mixed(self.0 ^ word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[inline]
fn mixed(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

impl Cache {
    pub(crate) fn new(bytes: u64) -> Self {
        let count = 1 << (bytes >> 19).clamp(1, 256).ilog2();
        Self {
            shards: (0..count).map(|_| Mutex::default()).collect(),
            limit: bytes / count,
        }
    }

    #[inline]
    fn shard(&self, key: u64) -> &Mutex<Shard> {
        &self.shards[(mixed(key) >> 40) as usize & (self.shards.len() - 1)]
    }

    #[inline]
    pub(crate) fn get(&self, key: u64, entry: u64) -> Option<Code> {
        let mut shard = lock(self.shard(key));
        let (codes, is_used) = shard.blocks.get_mut(&key)?;
        *is_used = true;
        Some(codes.get(entry))
    }

    pub(crate) fn put(&self, key: u64, codes: Packed) {
        let (shard, size) = (&mut *lock(self.shard(key)), codes.size() + OVERHEAD);
        if size > self.limit || shard.blocks.contains_key(&key) {
            return;
        }
        while shard.bytes + size > self.limit
            && let Some(oldest) = shard.by_age.pop_front()
        {
            if let Some((_, is_used @ true)) = shard.blocks.get_mut(&oldest) {
                *is_used = false;
                shard.by_age.push_back(oldest);
            } else if let Some((codes, _)) = shard.blocks.remove(&oldest) {
                shard.bytes -= codes.size() + OVERHEAD;
            }
        }
        shard.blocks.insert(key, (codes, false));
        shard.by_age.push_back(key);
        shard.bytes += size;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_to_its_limit_and_keeps_what_is_used() {
        let cache = Cache::new(1 << 20);
        for key in 0..1000 {
            let codes = Packed::new(8192, 16).unwrap();
            codes.fill(5, &[key as Code]);
            cache.put(key, codes);
            assert_eq!(
                (cache.get(0, 5), cache.get(key / 2, 4).unwrap_or(0)),
                (Some(0), 0)
            );
        }
        let kept = (0..1000).filter(|&key| cache.get(key, 5) == Some(key as Code));
        assert!((56..=64).contains(&kept.count()));
    }
}
