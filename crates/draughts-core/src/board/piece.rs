use super::Color;

/// A man or a king of either colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    color: Color,
    king: bool,
}

impl Piece {
    /// An uncrowned piece.
    #[inline]
    pub const fn man(color: Color) -> Self {
        Self { color, king: false }
    }

    /// A crowned piece.
    #[inline]
    pub const fn king(color: Color) -> Self {
        Self { color, king: true }
    }

    /// Whose piece it is.
    #[inline]
    pub const fn color(self) -> Color {
        self.color
    }

    /// Whether it is crowned.
    #[inline]
    pub const fn is_king(self) -> bool {
        self.king
    }
}
