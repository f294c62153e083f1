//! Perft and playouts, on many positions at once.
//!
//! Positions with the same side to move wait in a [`batch`]. A [`sweep`] takes them a vector at a
//! time and finds their moves as sets of end squares: first the quiet moves, then, for those that
//! can capture, the [`jumps`]. Those that sets cannot settle go to the capture search, as do all
//! that lie outside their [`coverage`]. [`tree`]
//! counts the moves or plays them all; [`games`] plays one at random.
//!
//! It is all written once, over [`Vector`], and runs on [`avx2`] or on the [`portable`] type.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod choices;
mod coverage;
mod eight_ways;
mod games;
mod jumps;
mod portable;
mod sweep;
mod tree;

pub(crate) use games::Pool;
pub(crate) use tree::Tree;

use super::cpu::{Baseline, Cpu, Token};
use super::lanes::Lanes;

/// The most lanes that any [`Vector`] has.
const MOST_LANES: usize = 4;

/// What the batch kernels need beyond bit logic.
trait Vector: Lanes {
    const LANES: usize;
    /// What it needs of the CPU, which the capture search may then use too.
    type Cpu: Cpu;
    /// A choice of lanes, ready for [`Self::pack`].
    type Selection: Copy;

    fn load(words: &[u64; MOST_LANES]) -> Self;
    fn store(self, words: &mut [u64; MOST_LANES]);
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// The product of the low 32 bits of each.
    fn mul32(self, other: Self) -> Self;
    /// All ones in each lane that is the greater, for values below 2^63.
    fn exceeds(self, other: Self) -> Self;
    fn count_ones(self) -> Self;
    /// The lanes that are not zero, and how many they are.
    fn select(self) -> (Self::Selection, usize);
    /// Moves the selected lanes to the front, in order. The rest hold anything.
    fn pack(self, selection: Self::Selection) -> Self;
    /// Runs an `#[inline(always)]` closure as a function with this type's CPU features.
    fn call<T>(body: impl FnOnce() -> T) -> T;

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & Self::zero().sub(self)
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        let mut words = [0; MOST_LANES];
        self.store(&mut words);
        words.iter().sum()
    }
}

/// Work that can run on any [`Vector`].
trait Job {
    type Output;
    fn run<V: Vector>(self, cpu: V::Cpu) -> Self::Output;
}

#[inline(always)]
fn dispatch<J: Job>(job: J, token: Token) -> J::Output {
    match token {
        Token::Baseline => job.run::<portable::Portable>(Baseline),
        #[cfg(target_arch = "x86_64")]
        Token::Avx2(cpu) => avx2::run(job, cpu),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::movegen::Counting;

    struct CountLanes;

    impl Job for CountLanes {
        type Output = usize;

        fn run<V: Vector>(self, _: V::Cpu) -> usize {
            V::LANES
        }
    }

    /// Otherwise the tests that compare the two paths would compare one with itself.
    #[test]
    fn the_two_paths_are_two() {
        #[cfg(all(target_arch = "x86_64", feature = "std"))]
        let is_wide = std::arch::is_x86_feature_detected!("avx2");
        #[cfg(not(all(target_arch = "x86_64", feature = "std")))]
        let is_wide = cfg!(target_feature = "avx2");
        for (portable, lanes) in [(true, 1), (false, if is_wide { 4 } else { 1 })] {
            for token in [
                Tree::new(Counting::Moves, portable).token,
                Pool::new(0, portable).token,
            ] {
                assert_eq!(dispatch(CountLanes, token), lanes);
            }
        }
    }
}
