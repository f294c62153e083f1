//! Why the solver has no answer.

/// Why a position was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The ending is too large.
    #[error("the position has {pieces} pieces, and the solver takes at most {most} on this board")]
    #[non_exhaustive]
    TooManyPieces {
        /// How many there are.
        pieces: usize,
        /// How many the solver takes.
        most: usize,
    },
    /// The count of a king's moves in a row would make the tables of four pieces too large.
    #[error(
        "where a king's moves in a row are limited, the solver takes four pieces only if no side \
         has a man and a second piece"
    )]
    KingRuns,
    /// The side to move may huff or demand a capture, which a line of moves cannot show.
    #[error("a capture has just been overlooked: solve the game after the huff or the demand")]
    Oversight,
    /// One side would win but for the draw rules, and they leave too much to work out.
    #[error("it is too much work to find out whether the win beats the draw rules")]
    DrawRules,
    /// The ending is too large for memory, and the tablebase has no distances for it.
    #[error("the tablebase has no distances for this ending")]
    NoDistances,
    /// The tablebase has the ending, but not all that it can become.
    #[error("the tablebase lacks a smaller ending that this one can become")]
    Incomplete,
    /// A file of the tablebase is damaged or cannot be read, or there is no memory for a table.
    #[error(transparent)]
    Tablebase(crate::Error),
}
