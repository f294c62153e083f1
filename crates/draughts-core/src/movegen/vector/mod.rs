//! Perft and playouts, on many positions at once.
//!
//! Positions with the same side to move wait in a [`batch`]. A [`sweep`] takes them a vector at a
//! time and finds their moves as sets of end squares: first the quiet moves, then, for those that
//! can capture, the [`jumps`]. The few that sets cannot settle go to the capture search. [`tree`]
//! counts the moves or plays them all; [`games`] plays one at random.
//!
//! It is all written once, over [`Vector`], and runs on [`avx2`] or on the [`portable`] type.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod choices;
mod games;
mod jumps;
mod portable;
mod sweep;
mod tree;

pub(crate) use games::Pool;
pub(crate) use tree::Tree;

use super::lanes::Lanes;

/// The most lanes that any [`Vector`] has.
const MOST_LANES: usize = 4;

/// What the batch kernels need beyond bit logic.
trait Vector: Lanes {
    const LANES: usize;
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
    fn run<V: Vector>(self) -> Self::Output;
}

/// Runs a job on the fastest path that this CPU has, or on the portable one if asked to.
#[inline(always)]
fn dispatch<J: Job>(job: J, portable: bool) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    let job = match avx2::try_run(job, !portable) {
        Ok(output) => return output,
        Err(job) => job,
    };
    #[cfg(not(target_arch = "x86_64"))]
    let _ = portable;
    job.run::<portable::Portable>()
}
