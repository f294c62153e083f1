//! Which of the two players is meant.

/// One of the two players, in the order they were named. A seat stays with its player for the
/// whole series, while the first move alternates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Seat {
    /// The player named first. Statistics take this player's point of view.
    One,
    /// The player named second.
    Two,
}

impl Seat {
    /// Both seats, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 0 or 1, to index an array of two.
    pub const fn index(self) -> usize {
        self as usize
    }
}
