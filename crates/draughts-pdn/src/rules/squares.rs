//! How a file names its squares: the last two fields of a long `GameType`.

use draughts_core::{Color, Geometry, Square};

/// A board as the side that starts sees it, and the corner that its squares are named from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Naming {
    pub(crate) is_algebraic: bool,
    /// Where `a1` or 1 is: 0 is bottom left, 1 bottom right, 2 top left and 3 top right.
    pub(crate) corner: u8,
    /// Whether the bottom left corner is out of play.
    pub(crate) is_inverted: bool,
    /// Our colour for the side that starts.
    pub(crate) starter: Color,
}

pub(crate) fn is_inverted(geometry: Geometry) -> bool {
    Square::new(0, 0).is_some_and(|corner| !geometry.squares().contains(corner))
}

impl Naming {
    /// The one that gives a board's squares our own names.
    pub(crate) fn ours(geometry: Geometry, starter: Color, is_algebraic: bool) -> Self {
        let from = |corner| Self {
            is_algebraic,
            corner,
            is_inverted: is_inverted(geometry),
            starter,
        };
        let found = (0..4).map(from).find(|naming| naming.is_ours(geometry));
        found.unwrap_or(from(0))
    }

    pub(crate) fn is_ours(self, geometry: Geometry) -> bool {
        geometry
            .squares()
            .iter()
            .all(|square| match self.is_algebraic {
                true => self.place(geometry, square) == (square.file(), square.rank()),
                false => Some(self.number(geometry, square)) == geometry.number(square),
            })
    }

    /// Whether the file's files, and its ranks, run the other way from ours.
    pub(crate) fn flips(self, geometry: Geometry) -> [bool; 2] {
        let is_turned = self.starter == Color::Black;
        let is_mirrored = geometry.is_diagonal() && self.is_inverted != is_inverted(geometry);
        [
            is_turned ^ is_mirrored ^ (self.corner & 1 != 0),
            is_turned ^ (self.corner & 2 != 0),
        ]
    }

    /// A square's file and rank, counted from the corner.
    fn place(self, geometry: Geometry, square: Square) -> (u8, u8) {
        let count = |is_flipped, at| {
            if is_flipped {
                geometry.size() - 1 - at
            } else {
                at
            }
        };
        let [files, ranks] = self.flips(geometry);
        (count(files, square.file()), count(ranks, square.rank()))
    }

    /// The file's number for one of our squares.
    pub(crate) fn number(self, geometry: Geometry, square: Square) -> u8 {
        let (file, rank) = self.place(geometry, square);
        (rank * geometry.size() + file) / (1 + u8::from(geometry.is_diagonal())) + 1
    }

    /// As in `N2,0`.
    pub(crate) fn fields(self) -> String {
        let letter = if self.is_algebraic { 'A' } else { 'N' };
        format!("{letter}{},{}", self.corner, u8::from(self.is_inverted))
    }
}
