//! Where the search looks less deeply than its depth says.

use draughts_core::{Move, Position};
use draughts_tablebase::raw::Node;

use crate::score::Value;

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $value:expr, at most $most:expr;)*) => {
        /// The search's constants, which `draughts-train` tries other values of. Margins are in
        /// hundredths of a man.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Pruning { $($(#[$doc])* pub(super) $name: i32,)* }

        /// Those that the engine plays by.
        impl Default for Pruning {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        #[cfg(feature = "tuning")]
        impl Pruning {
            /// Each constant's name, and the most that it may be.
            pub const RANGES: &[(&str, u16)] = &[$((stringify!($name), $most),)*];

            /// With one constant changed, if it has that name and the value is in its range.
            pub fn with(mut self, name: &str, value: u16) -> Option<Self> {
                match name {
                    $(stringify!($name) if value <= $most => self.$name = value.into(),)*
                    _ => return None,
                }
                Some(self)
            }
        }
    };
}

constants! {
    /// How far the first window of a depth reaches either way from the last depth's value.
    window = 6, at most 1000;
    /// How far an evaluation may be from the last one on its line, apart from the men that were taken.
    doubt_base = 30, at most 60_000;
    /// How much further for each ply between them.
    doubt_ply = 6, at most 1000;
    /// And for each of those men.
    doubt_man = 25, at most 1000;
    /// Up to this depth, the evaluation alone may show that a position is far too good.
    futility_depth = 6, at most 20;
    /// How far above beta it must be at any depth.
    futility_base = 10, at most 1000;
    /// And how much further for each ply.
    futility_margin = 9, at most 1000;
    /// From this depth on, a shallow search may stand in for a deep one.
    probcut_depth = 5, at most 200;
    /// The shallow search's depth, in hundredths of the deep one's.
    probcut_share = 33, at most 90;
    /// How far above beta it must come out, for each ply of the deep one.
    probcut_margin = 5, at most 20;
    /// How many times that it must be where a capture is due. That may be a sacrifice, whose point
    /// a shallow search misses.
    probcut_capture = 3, at most 5;
    /// From this depth on, a search half as deep may show that a calm position is far too bad.
    razor_depth = 4, at most 200;
    /// How far below beta the evaluation and that search must be, for each ply.
    razor_margin = 7, at most 20;
    /// On the principal variation, a quiet move loses a ply if this many have been tried before it.
    /// Elsewhere every move but the first does.
    late_principal = 3, at most 200;
    /// Deep in the search, one that is no sacrifice also loses a ply there after this many.
    late_principal_deep = 2, at most 200;
    /// Off the principal variation, a quiet move loses a second ply after this many.
    late_second = 3, at most 200;
    /// And a third, deep in the search, after this many.
    late_third = 7, at most 200;
    /// Up to this depth, the last quiet moves of a calm position are not searched at all.
    skip_depth = 1, at most 20;
    /// How many moves are searched there, for each ply.
    skip_after = 4, at most 200;
    /// Up to this depth, a calm position that is well below alpha has only one quiet move searched.
    behind_depth = 3, at most 20;
    /// How far below it must be.
    behind_margin = 50, at most 1000;
}

impl Pruning {
    /// How far above beta an evaluation must be to stand in for a search of this depth.
    #[inline]
    pub(super) fn futility(&self, depth: i32) -> Value {
        self.futility_base + self.futility_margin * depth
    }

    /// How many plies less a move gets for coming late in the order.
    #[inline]
    pub(super) fn reduction(
        &self,
        mv: Move,
        child: &Node,
        tried: usize,
        depth: i32,
        is_principal: bool,
    ) -> i32 {
        let after = |moves: i32, least_depth| {
            i32::from(tried as i32 >= moves.max(1) && depth >= least_depth)
        };
        if mv.is_capture() || mv.crowns() {
            after(1, 2)
        } else if is_principal {
            let deep = i32::from(!child.can_capture) * after(self.late_principal_deep, 5);
            after(self.late_principal, 2) + deep
        } else if child.can_capture {
            // A sacrifice looks bad, and so comes late, but every shot begins with one.
            after(1, 2)
        } else {
            after(1, 2) + after(self.late_second, 3) + after(self.late_third, 6)
        }
    }

    /// Whether the moves of a calm position that are still untried come too late to be searched,
    /// unless they are [sharp](is_sharp).
    #[inline]
    pub(super) fn is_late(&self, tried: usize, depth: i32, below_alpha: Value) -> bool {
        depth <= self.skip_depth && tried as i32 >= self.skip_after * depth
            || depth <= self.behind_depth && below_alpha >= self.behind_margin
    }
}

/// Whether a move crowns a man or offers a capture.
#[inline]
pub(super) fn is_sharp(position: &Position, mv: Move) -> bool {
    let mut child = *position;
    child.play_unchecked(mv);
    mv.crowns() || child.can_capture()
}
