//! Hashes that are the same on every machine.

/// A number that looks random, from a position's hash and a seed.
#[inline]
pub(crate) fn mixed(hash: u64, seed: u64) -> u64 {
    let product =
        u128::from(hash ^ seed.wrapping_mul(0xc0ac_29b7_c97c_50dd)) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// FNV-1a. Tables keep its values, so it never changes.
pub(crate) fn lasting_hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step)
}
