//! What a search has found.

use std::time::Duration;

use draughts_core::{Color, Move, Position, Rules};

use crate::Score;

/// The best move so far, with its score and the line that is expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// Never empty.
    pub(super) lines: Vec<Variation>,
    pub(super) depth: u32,
    pub(super) nodes: u64,
    pub(super) time: Duration,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.lines[0].first_move()
    }

    /// What the position is worth to the side to move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The principal variation, from the best move on. With a forced result it has as many plies
    /// as the score says, and ends the game.
    pub fn line(&self) -> &[Move] {
        &self.lines[0].line
    }

    /// The best moves, best first, each with its score and line. There are as many as
    /// [`with_lines`](crate::Engine::with_lines) asked for, if the position has that many.
    pub fn lines(&self) -> &[Variation] {
        &self.lines
    }

    /// The depth that the best move was searched to. From the solver, it is the line's length.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// How many positions have been visited, by all the threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search has taken.
    pub fn time(&self) -> Duration {
        self.time
    }
}

/// One of the [best moves](Report::lines), and what is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub(super) score: Score,
    /// Never empty.
    pub(super) line: Vec<Move>,
    pub(super) winner_ignoring_draw_rules: Option<Color>,
}

impl Variation {
    pub(super) fn new(score: Score, line: Vec<Move>) -> Self {
        Self {
            score,
            line,
            winner_ignoring_draw_rules: None,
        }
    }

    /// The side that endgame tables give a win, if it is not known whether that win beats the draw
    /// rules. The score is then an estimate, and is not against that side.
    pub fn winner_ignoring_draw_rules(&self) -> Option<Color> {
        self.winner_ignoring_draw_rules
    }
    /// The move that it begins with.
    pub fn first_move(&self) -> Move {
        self.line[0]
    }

    /// What the position is worth to the side to move, if it plays that move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The moves, from the first on. With a forced result they end the game.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

/// Puts all but the first in the order of their scores.
pub(super) fn sort_others(lines: &mut [Variation]) {
    lines[1..].sort_by(|a, b| b.score.men().total_cmp(&a.score.men()));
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
