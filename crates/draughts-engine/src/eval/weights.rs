//! The weights of each family of rules, as `tuning.rs` prints them.

use super::Term::{self, *};

/// A term, its weight on a full board, and its weight on an empty one.
type Rows = &'static [(Term, i16, i16)];

pub(super) const ENGLISH: Rows = &[
    (Man, 100, 100),
    (King, 140, 140),
    (Swap, 5, 5),
    (Advance, 0, 2),
    (BackRow, 10, 2),
    (Guard, 5, 0),
    (Centre, 5, 3),
    (Backed, 2, 2),
    (SafeSteps, 2, 2),
    (Runaway, 15, 15),
];

pub(super) const INTERNATIONAL: Rows = &[
    (Man, 78, 78),
    (King, 179, 179),
    (FirstKing, 71, 71),
    (Advance, -3, 5),
    (BackRow, 15, 17),
    (Guard, -9, 5),
    (Centre, 9, -2),
    (Edge, 0, 11),
    (Outpost, -45, 23),
    (Backed, 2, 11),
    (Column, -1, 6),
    (Loose, 4, -5),
    (Lopsided, 5, -12),
    (SafeSteps, -6, 17),
    (Runaway, 39, 39),
    (Turn, 1, 10),
];

pub(super) const RUSSIAN: Rows = &[
    (Man, 100, 100),
    (King, 250, 250),
    (Swap, 5, 5),
    (Advance, 0, 2),
    (BackRow, 10, 2),
    (Guard, 5, 0),
    (Centre, 5, 3),
    (Backed, 2, 2),
    (SafeSteps, 2, 2),
    (Runaway, 15, 15),
];

pub(super) const TURKISH: Rows = &[
    (Man, 100, 100),
    (King, 240, 275),
    (FirstKing, 187, 263),
    (Swap, -6, 2),
    (Advance, 5, 13),
    (BackRow, 4, 14),
    (Guard, 2, -7),
    (Centre, -1, -16),
    (Edge, 6, 28),
    (Outpost, -4, -12),
    (Backed, 16, 21),
    (Column, -5, 9),
    (Loose, 0, 1),
    (Gap, 4, 2),
    (Lopsided, 5, -8),
    (SafeSteps, 4, 13),
    (Runaway, 62, 32),
    (FreeKing, -40, -24),
    (Hunt, -43, -5),
    (Turn, 5, 12),
    (Opposition, 0, 1),
];

pub(super) const GIVEAWAY: Rows = &[
    (Man, 11, 11),
    (King, 1, 3),
    (FirstKing, -2, -4),
    (Swap, -3, 1),
    (Advance, -3, 3),
    (BackRow, 10, -19),
    (Guard, 0, 4),
    (Centre, 1, 2),
    (Edge, 10, -18),
    (Outpost, -6, 2),
    (Backed, 4, -3),
    (Column, 2, -3),
    (Loose, -1, 2),
    (Gap, 1, -3),
    (Lopsided, -3, 6),
    (SafeSteps, 5, -1),
    (Runaway, -10, -4),
    (FreeKing, -3, 9),
    (Hunt, 0, 2),
    (Turn, 1, 4),
    (Opposition, 15, -23),
];

pub(super) const FLYING_GIVEAWAY: Rows = &[
    (Man, 18, 18),
    (King, -22, -18),
    (FirstKing, -17, -1),
    (Swap, 0, -2),
    (Advance, 0, -2),
    (BackRow, 10, -17),
    (Guard, -3, 10),
    (Centre, 1, 2),
    (Edge, 17, -24),
    (Outpost, -3, 0),
    (Backed, 10, -14),
    (Column, 0, 3),
    (Loose, 0, -3),
    (SafeSteps, 12, -10),
    (Runaway, 16, -17),
    (FreeKing, -10, 21),
    (Hunt, 17, -6),
    (Turn, -1, 7),
    (Opposition, -1, 3),
];
