//! The weights of each family of rules, as `draughts-train fit` prints them. A term that is missing
//! did not win its trial.

use super::Term::{self, *};

/// A term, its weight on a full board, and its weight on an empty one.
type Rows = &'static [(Term, i16, i16)];

pub(super) const ENGLISH: Rows = &[
    (Man, 79, 79),
    (King, 99, 99),
    (FirstKing, 19, 19),
    // Not fitted. Three kings beat two only by a swap, which nothing else here rewards.
    (Swap, 0, 4),
    (Advance, -4, 3),
    (BackRow, 14, 15),
    (Centre, 7, -3),
    (Outpost, -13, 11),
    (Backed, -4, 7),
    (Loose, -1, 0),
    (Lopsided, -7, 1),
    (SafeSteps, -3, 11),
    (Runaway, 6, 6),
    (Hunt, 1, 1),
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
    (Man, 69, 69),
    (King, 158, 158),
    (FirstKing, 54, 54),
    (Advance, -2, 6),
    (BackRow, 17, 10),
    (Centre, 7, 2),
    (Edge, 8, 8),
    (Backed, -4, 17),
    (Column, 3, 3),
    (Loose, -2, -3),
    (Lopsided, -3, -7),
    (SafeSteps, -2, 22),
    (Runaway, 29, 29),
    (Hunt, 3, 3),
    (Opposition, 1, 0),
];

pub(super) const TURKISH: Rows = &[
    (Man, 66, 66),
    (King, 154, 154),
    (FirstKing, 126, 126),
    (Advance, 6, 2),
    (Guard, 2, -5),
    (Centre, -1, -6),
    (Edge, 4, 25),
    (Outpost, -8, 14),
    (Backed, 7, 0),
    (Gap, 0, -2),
    (SafeSteps, 3, 2),
    (Runaway, 29, 29),
    (FreeKing, -21, -21),
    (Turn, 2, 17),
];

pub(super) const GIVEAWAY: Rows = &[
    (Man, -13, -13),
    (King, -33, -33),
    (FirstKing, -6, -6),
    (Swap, 0, 9),
    (Advance, -2, 2),
    (Centre, 0, 6),
    (Edge, 16, -28),
    (Outpost, -3, -1),
    (Backed, 14, -16),
    (SafeSteps, 13, -14),
    (FreeKing, 15, 15),
    (Opposition, 27, -57),
];

pub(super) const FLYING_GIVEAWAY: Rows = &[
    (Man, -2, -2),
    (King, -11, -11),
    (Advance, 0, -2),
    (BackRow, 4, -17),
    (Guard, -2, 13),
    (Centre, 5, -4),
    (Edge, 20, -31),
    (Outpost, 1, -9),
    (Column, 0, -1),
    (Lopsided, 2, -4),
    (Hunt, -11, -11),
    (Turn, -2, 11),
];
