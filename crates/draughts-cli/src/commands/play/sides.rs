//! A value for each colour.

use draughts_core::Color;

/// Something for each colour.
pub(super) struct Sides<T>([T; 2]);

impl<T> Sides<T> {
    pub(super) fn new(of: impl FnMut(Color) -> T) -> Self {
        Self([Color::White, Color::Black].map(of))
    }

    pub(super) fn get(&self, color: Color) -> &T {
        &self.0[usize::from(color == Color::Black)]
    }
}
