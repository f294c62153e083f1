//! What a search has found.

use std::time::Duration;

use draughts_core::{Move, Position, Rules};

use crate::Score;

/// The best move so far, with its score and the line that is expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(super) score: Score,
    /// Never empty.
    pub(super) line: Vec<Move>,
    pub(super) depth: u32,
    pub(super) nodes: u64,
    pub(super) time: Duration,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.line[0]
    }

    /// What the position is worth to the side to move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The principal variation, from the best move on. With a forced result it has as many plies
    /// as the score says, and ends the game.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The depth that the best move was searched to. From the solver, it is the line's length.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// How many positions have been visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search has taken.
    pub fn time(&self) -> Duration {
        self.time
    }
}

/// The [text](Position::move_text) of each move of a line that starts at `position`.
pub fn line_text<R: Rules>(position: &Position<R>, line: &[Move]) -> Vec<String> {
    let mut position = *position;
    let text = |&mv: &Move| {
        let text = position.move_text(mv);
        position.play_unchecked(mv);
        text
    };
    line.iter().map(text).collect()
}
