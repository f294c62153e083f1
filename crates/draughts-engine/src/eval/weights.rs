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
    (Man, 100, 100),
    (King, 300, 300),
    (Swap, 5, 5),
    (Advance, 0, 2),
    (BackRow, 10, 2),
    (Guard, 5, 0),
    (Centre, 5, 3),
    (Backed, 2, 2),
    (SafeSteps, 2, 2),
    (Runaway, 15, 15),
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
    (King, 350, 350),
    (Swap, 5, 5),
    (Advance, 0, 2),
    (BackRow, 10, 2),
    (Guard, 5, 0),
    (Centre, 5, 3),
    (Backed, 2, 2),
    (SafeSteps, 2, 2),
    (Runaway, 15, 15),
];

pub(super) const GIVEAWAY: Rows = &[(Man, 20, 20), (SafeSteps, 10, 10)];

pub(super) const FLYING_GIVEAWAY: Rows = &[(Man, 20, 20), (SafeSteps, 10, 10)];
