//! Which captures may be chosen: those of the highest rank.
//!
//! Each test of any rule set has some bits of the rank, and the earlier tests have the higher ones.
//! A [`Priority`] is a choice of tests.

use crate::rules::Priority;

/// A ground for preferring one capture to another, with the place of its lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    /// A king is worth two men.
    MostValue = 56,
    MostPieces = 49,
    FewestKings = 42,
    ByKing = 40,
    MostKings = 32,
    KingsSoonest = 0,
}

impl Test {
    const ALL: [Self; 6] = [
        Self::MostValue,
        Self::MostPieces,
        Self::FewestKings,
        Self::ByKing,
        Self::MostKings,
        Self::KingsSoonest,
    ];

    /// Those that give the same for every capture in a position without kings.
    pub(super) const OF_KINGS: u64 = (1 << Self::MostPieces as u32) - 1;

    /// The bits of some tests.
    const fn bits(tests: &[Self]) -> u64 {
        let [test, rest @ ..] = tests else {
            return 0;
        };
        let (mut index, mut above) = (0, u64::MAX);
        while Self::ALL[index] as u32 > *test as u32 {
            above = (1 << Self::ALL[index] as u32) - 1;
            index += 1;
        }
        (above & u64::MAX << (*test as u32)) | Self::bits(rest)
    }

    /// The first test that tells two ranks apart.
    pub(crate) fn between(rank: u64, other: u64) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|&test| (rank ^ other) >> test as u32 != 0)
    }
}

/// The bits of the tests that a priority applies.
#[inline(always)]
pub(super) const fn tests(priority: Priority) -> u64 {
    use Test::*;
    match priority {
        Priority::Free => 0,
        Priority::MostPieces => const { Test::bits(&[MostPieces]) },
        Priority::KingFirst => const { Test::bits(&[ByKing]) },
        Priority::MostPiecesThenKings => const { Test::bits(&[MostPieces, MostKings]) },
        Priority::Italian => const { Test::bits(&[MostPieces, ByKing, MostKings, KingsSoonest]) },
        Priority::MostValue => const { Test::bits(&[MostValue, FewestKings, ByKing]) },
    }
}

/// The rank of a finished chain. `kings` are those that stood on the board before it.
#[inline(always)]
pub(super) fn rank(priority: Priority, chain: Chain, kings: u64) -> u64 {
    let (pieces, taken) = (
        u64::from(chain.jumps),
        u64::from(chain.kings_met.count_ones()),
    );
    let all = (pieces + taken) << Test::MostValue as u32
        | pieces << Test::MostPieces as u32
        | (63 ^ taken) << Test::FewestKings as u32
        | u64::from(chain.from & kings != 0) << Test::ByKing as u32
        | taken << Test::MostKings as u32
        | u64::from(chain.kings_met) << Test::KingsSoonest as u32;
    all & tests(priority)
}

/// The highest rank so far, for a collector that keeps only the chains that have it.
#[derive(Clone, Copy, Default)]
pub(super) struct Best(pub(super) u64);

impl Best {
    /// `None` if a chain of this rank may not be chosen. Otherwise, whether it puts out all those
    /// before it.
    #[inline(always)]
    pub(super) fn admit(&mut self, rank: u64) -> Option<bool> {
        (rank >= self.0).then(|| rank > core::mem::replace(&mut self.0, rank))
    }
}

/// A chain so far.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    pub(super) from: u64,
    pub(super) victims: u64,
    pub(super) jumps: u32,
    /// A bit for each victim that is set for a king, the latest lowest. It is kept only where the
    /// priority looks at kings.
    pub(super) kings_met: u32,
}

impl Chain {
    #[inline(always)]
    pub(super) fn starting(from: u64) -> Self {
        Self {
            from,
            victims: 0,
            jumps: 0,
            kings_met: 0,
        }
    }
}
