//! Which instructions the move list is built with. A plain x86-64 build may not assume those that
//! count and clear bits, so they are looked for at run time.

use super::Boards;

pub(super) trait Cpu: Copy {
    /// Whether counting the bits of a word takes one instruction.
    const COUNTS_BITS: bool;

    /// Calls `fill`, an `#[inline(always)]` closure, with these instructions. The boards go
    /// word by word and so stay in registers, which makes a ply a tenth faster.
    fn call<T>(
        self,
        out: &mut T,
        us: u64,
        them: u64,
        kings: u64,
        fill: impl FnOnce(&mut T, Boards),
    );
}

/// What the build's target has.
#[derive(Clone, Copy)]
pub(super) struct Baseline;

impl Cpu for Baseline {
    const COUNTS_BITS: bool = cfg!(any(target_feature = "popcnt", target_arch = "wasm32"));

    #[inline(never)]
    fn call<T>(
        self,
        out: &mut T,
        us: u64,
        them: u64,
        kings: u64,
        fill: impl FnOnce(&mut T, Boards),
    ) {
        // A program's first list comes this way, and finds the faster one for the rest.
        #[cfg(all(target_arch = "x86_64", feature = "std"))]
        Bmi::detect();
        fill(out, Boards { us, them, kings });
    }
}

#[cfg(all(target_arch = "x86_64", feature = "std"))]
pub(super) use bmi::Bmi;

#[cfg(all(target_arch = "x86_64", feature = "std"))]
mod bmi {
    use core::sync::atomic::{AtomicBool, Ordering};
    use std::arch::is_x86_feature_detected as has;

    use super::{Boards, Cpu};

    /// Proof that the CPU has BMI1, BMI2 and POPCNT.
    #[derive(Clone, Copy)]
    pub(in crate::movegen) struct Bmi(());

    static IS_THERE: AtomicBool = AtomicBool::new(false);

    impl Bmi {
        /// What [`Self::detect`] has found. It makes no call, so its caller saves no registers.
        #[inline(always)]
        pub(in crate::movegen) fn detected() -> Option<Self> {
            IS_THERE.load(Ordering::Relaxed).then_some(Self(()))
        }

        #[inline]
        pub(super) fn detect() {
            if has!("bmi1") && has!("bmi2") && has!("popcnt") {
                IS_THERE.store(true, Ordering::Relaxed);
            }
        }
    }

    impl Cpu for Bmi {
        const COUNTS_BITS: bool = true;

        #[inline(always)]
        #[allow(unsafe_code)]
        fn call<T>(
            self,
            out: &mut T,
            us: u64,
            them: u64,
            kings: u64,
            fill: impl FnOnce(&mut T, Boards),
        ) {
            #[inline(never)]
            #[target_feature(enable = "bmi1,bmi2,popcnt")]
            fn with_features<T>(
                out: &mut T,
                us: u64,
                them: u64,
                kings: u64,
                fill: impl FnOnce(&mut T, Boards),
            ) {
                fill(out, Boards { us, them, kings });
            }
            // SAFETY: there is a `Bmi` only once `detect` has found these features.
            unsafe { with_features(out, us, them, kings, fill) }
        }
    }
}
