//! The generator's own forms, for a program that goes through billions of positions.
//!
//! The engine, the tablebase, the tree search and the PDN reader are built on them. Unlike the rest of the crate, they
//! may change in any release, so pin this crate's exact version if you use them.
//!
//! A *word* has a bit for each square in play, in reading order from the top left, with gaps between
//! some ranks. It costs nothing to get, while [`Position::bitboard`] has to close the gaps.
//!
//! ```
//! use draughts_core::{English, Position, raw};
//!
//! let position = Position::from_fen(English, "W:WK18:B1")?;
//! let [_, _, kings, _] = raw::words(&position);
//! let (bit, _) = raw::squares(position.variant().geometry()).nth(17).unwrap();
//! assert_eq!(kings, 1 << bit);
//! # Ok::<(), draughts_core::FenError>(())
//! ```

pub use crate::batch::Branches;
use crate::board::{Color, Geometry, Square, layout};
use crate::game::Game;
pub use crate::game::{carries_count, is_no_later, plies_to_restart, with_plies_left};
use crate::movegen::{self, Boards, KingRuns, Move};
pub use crate::movegen::{Choice, NOT_QUIET, count_reversible};
pub use crate::notation::scan;
use crate::position::Position;
use crate::rules::Rules;
pub use crate::rules::generator::Generator;

/// Each square in play, in reading order, with the index of its bit.
pub fn squares(geometry: Geometry) -> impl Iterator<Item = (usize, Square)> {
    geometry
        .squares()
        .iter()
        .map(move |square| (layout::index(geometry, square).into(), square))
}

/// The mover's men, the other side's men, the mover's kings and the other side's kings.
#[inline(always)]
pub fn words<R: Rules>(position: &Position<R>) -> [u64; 4] {
    let Boards { us, them, kings } = position.boards;
    [us & !kings, them & !kings, us & kings, them & kings]
}

/// White's men, White's kings, Black's men and Black's kings.
#[inline(always)]
pub fn words_by_color<R: Rules>(position: &Position<R>) -> [u64; 4] {
    let [men, their_men, kings, their_kings] = words(position);
    match position.turn() {
        Color::White => [men, kings, their_men, their_kings],
        Color::Black => [their_men, their_kings, men, kings],
    }
}

/// The inverse of [`words`]. Bits that are off the board, or taken, are dropped.
#[inline(always)]
pub fn position<R: Rules>(rules: R, turn: Color, words: [u64; 4]) -> Position<R> {
    let [men, their_men, kings, their_kings] = words;
    let board = rules.variant().board();
    let us = (men | kings) & board;
    let them = (their_men | their_kings) & board & !us;
    let kings = (kings | their_kings) & board;
    Position::assembled(rules, turn, Boards { us, them, kings }, KingRuns::NONE)
}

/// The squares from which the opposing piece on the bit `to` could have made a quiet move, if no
/// capture was due and no king had to rest.
#[inline]
pub fn origins<R: Rules>(position: &Position<R>, to: u64) -> u64 {
    movegen::origins(position.rules(), !position.turn(), position.boards, to)
}

/// Whether the side to move [can capture](Position::can_capture), and whether the position has a
/// [winner](Position::winner), for little more than the cost of one.
#[inline]
pub fn capture_and_end<R: Rules>(position: &Position<R>) -> (bool, bool) {
    let (can_capture, has_move) = movegen::mobility(
        position.rules(),
        position.turn(),
        position.boards,
        position.runs,
    );
    (can_capture, !has_move || position.is_decided())
}

/// The start and the end of a move, each as a word.
#[inline(always)]
pub fn ends(mv: Move) -> (u64, u64) {
    let (from, to, _) = mv.bits();
    (from, to)
}

/// Plays one of a game's [`legal_moves`](Game::legal_moves) without listing them again. Any other
/// move leaves the game meaningless.
#[inline]
pub fn play_listed<R: Rules>(game: &mut Game<R>, mv: Move) {
    game.play_legal(mv);
}
