//! Asks the CPU for memory ahead of time.

/// Starts to load `items[index]`. It is only a hint, so any index will do.
#[inline(always)]
#[allow(unsafe_code, unused_unsafe, unused_variables)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 CPU has the instruction, which cannot fault.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast()) }
    }
}
