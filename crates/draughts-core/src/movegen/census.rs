//! Counts the reversible moves of many positions, for a program that solves endings.

use super::Boards;
use super::cpu::{Baseline, Cpu};
use super::direction::each_dir;
use super::dispatch::{Side, specialise};
use super::lanes::union;
use super::mover::Mover;
use crate::board::Color;
use crate::rules::Rules;

/// Stands for a position that has a capture, or no move at all.
pub const NOT_QUIET: u8 = u8::MAX;

/// For each position, the number of its [reversible](crate::Position::is_reversible) moves, or
/// [`NOT_QUIET`]. `words` has the mover's pieces, the other side's and all the kings. No king rests.
#[inline]
pub fn count_reversible<R: Rules>(rules: R, turn: Color, words: [&[u64]; 3], counts: &mut [u8]) {
    specialise!(rules: R, turn, |mover| {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = super::cpu::Avx2::found() {
            return mover.census(cpu, words, counts);
        }
        mover.census(Baseline, words, counts);
    })
}

impl<R: Rules, S: Side> Mover<R, S> {
    /// The loop has no branch, so the compiler can make it work on several positions at once.
    #[inline(always)]
    fn census(self, cpu: impl Cpu, [us, them, kings]: [&[u64]; 3], mut counts: &mut [u8]) {
        cpu.call(
            &mut counts,
            0,
            0,
            0,
            #[inline(always)]
            |counts, _| {
                let positions = us.iter().zip(them).zip(kings);
                for (count, ((&us, &them), &kings)) in counts.iter_mut().zip(positions) {
                    let steps = self.steps::<u64, true>(Boards { us, them, kings });
                    let reversible = each_dir!(D => {
                        let men = if self.is_forward(D) { us & !kings } else { 0 };
                        u64::from((steps.targets[D] & !self.step(men, D)).count_ones())
                    });
                    let is_quiet = (steps.prey == 0) & (union(steps.targets) != 0);
                    *count = match is_quiet {
                        true => reversible.into_iter().sum::<u64>() as u8,
                        false => NOT_QUIET,
                    };
                }
            },
        );
    }
}
