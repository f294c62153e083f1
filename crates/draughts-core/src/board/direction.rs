/// One of the eight ways from a square, as White sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Along the file, away from White.
    Up,
    /// Towards the last file and the last rank.
    UpRight,
    /// Along the rank, towards the last file.
    Right,
    /// Towards the last file and the first rank.
    DownRight,
    /// Along the file, towards White.
    Down,
    /// Towards the first file and the first rank.
    DownLeft,
    /// Along the rank, towards the first file.
    Left,
    /// Towards the first file and the last rank.
    UpLeft,
}

impl Direction {
    /// What a step adds to the file and to the rank.
    #[inline]
    pub const fn offset(self) -> (i8, i8) {
        match self {
            Self::Up => (0, 1),
            Self::UpRight => (1, 1),
            Self::Right => (1, 0),
            Self::DownRight => (1, -1),
            Self::Down => (0, -1),
            Self::DownLeft => (-1, -1),
            Self::Left => (-1, 0),
            Self::UpLeft => (-1, 1),
        }
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::UpRight => Self::DownLeft,
            Self::Right => Self::Left,
            Self::DownRight => Self::UpLeft,
            Self::Down => Self::Up,
            Self::DownLeft => Self::UpRight,
            Self::Left => Self::Right,
            Self::UpLeft => Self::DownRight,
        }
    }
}
