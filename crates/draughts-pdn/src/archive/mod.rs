//! Questions about many games: which of them match, and what was played.

mod dates;
mod explorer;
mod filter;
mod query;
mod tree;

pub use dates::DateRange;
pub use explorer::Explorer;
pub use filter::Filter;
pub use query::PositionQuery;
pub use tree::{Continuations, OpeningTree, Results};
