//! The network, in whole numbers, so that every machine gives the same values.
//!
//! The rows of the [inputs](super::inputs) are summed once for each side's view. The two sums are
//! clipped and go through one small layer to the log-odds of a point, to which material is added.

use super::inputs::ROWS;

/// The first layer's width is a whole number of blocks of this many neurons.
pub const BLOCK: usize = 64;
/// The most blocks that there may be.
pub const MOST_BLOCKS: usize = 8;
/// The second layer's neurons.
pub const HIDDEN: usize = 8;
/// What stands for 1 in the first layer's weights and sums.
pub const INPUT_ONE: i16 = 256;
/// What stands for 1 in every other weight.
pub const ONE: i16 = 1024;
/// The first layer's sums are clipped to between 0 and this.
pub const CEILING: i16 = 8;

/// One block of the first layer, with the weights that lead to it and from it. It has no bias,
/// since the inputs that count pieces serve as one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block<T = i16> {
    /// For each input.
    pub rows: [[T; BLOCK]; ROWS],
    /// For each hidden neuron: from the view of the side to move, and from the other.
    pub onward: [[[T; BLOCK]; 2]; HIDDEN],
}

/// What a set of weights was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    /// The squares along one side of the board.
    pub size: u8,
    /// Whether only every other square is in play.
    pub is_diagonal: bool,
    /// Whether the side that is left without a move wins.
    pub is_giveaway: bool,
}

/// A set of weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The games that it can judge.
    pub scope: Scope,
    /// From one to [`MOST_BLOCKS`].
    pub blocks: Vec<Block>,
    /// For each hidden neuron.
    pub hidden_bias: [i16; HIDDEN],
    /// From each hidden neuron to the log-odds.
    pub output: [i16; HIDDEN],
    /// The log-odds that being the side to move adds, and each spare man, and each spare king.
    pub direct: [i16; 3],
    /// The log-odds that are shown as one man. It is above zero.
    pub man: i16,
}
