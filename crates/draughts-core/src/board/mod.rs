//! Colours, pieces, squares and boards. Nothing here knows a rule.

mod color;
mod description;
mod direction;
mod geometry;
pub(crate) mod hops;
pub(crate) mod layout;
mod piece;
mod square;
mod square_set;

pub use color::{Color, ParseColorError};
pub use description::Geometry;
pub(crate) use description::per_geometry;
pub use direction::Direction;
pub use piece::Piece;
pub use square::{ParseSquareError, Square};
pub use square_set::{SquareSet, Squares};
