//! The ways of making a move, and finding a move from the squares that it visits.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use super::{MoveError, MoveErrorKind, Position};
use crate::board::{Square, layout};
use crate::movegen::{self, Move, MoveList, Route, Style};
use crate::rules::Rules;

/// One way of making a move, with every landing square chosen. It prints as `9x18x27`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    squares: Vec<Square>,
    victims: Vec<Square>,
    style: Style,
}

impl Path {
    /// The start, then each square that the piece lands on.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The pieces taken, in the order of the jumps.
    pub fn victims(&self) -> &[Square] {
        &self.victims
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.style.write(f, &self.squares, !self.victims.is_empty())
    }
}

impl<R: Rules> Position<R> {
    /// Every way of making a move: each order of its victims, and each square on which a flying
    /// king can pause. The first path is the one to write down: wherever the line goes straight
    /// on, it lands just behind the victim. A move that is not legal here has none.
    pub fn paths(&self, mv: Move) -> Vec<Path> {
        if self.legal_moves().contains(&mv) {
            self.to_dynamic().paths_of(mv)
        } else {
            Vec::new()
        }
    }

    /// The legal move that starts on the first of these squares, ends on the last, and lands on
    /// the others in order. A whole path means its own move, even if a longer one fits too.
    ///
    /// # Errors
    /// If no legal move fits, naming the rule, or if several do, listing them.
    pub fn find_move(&self, squares: &[Square]) -> Result<Move, MoveError> {
        self.to_dynamic().find_among(&self.legal_moves(), squares)
    }
}

impl Position {
    /// The paths of a move that is known to be legal.
    pub(crate) fn paths_of(&self, mv: Move) -> Vec<Path> {
        let style = mv.style();
        if !mv.is_capture() {
            return vec![Path {
                squares: vec![mv.from(), mv.to()],
                victims: Vec::new(),
                style,
            }];
        }
        let square = |bit: u64| layout::square(style.geometry, bit.trailing_zeros() as u8);
        let mut paths = Vec::new();
        self.routes_of(mv, |route| {
            let victims: Vec<_> = route.jumps.iter().map(|jump| square(jump.victim)).collect();
            let mut walks = vec![vec![mv.from()]];
            for (jump, behind) in route.jumps[1..].iter().zip(&victims) {
                let mut pauses: Vec<_> = layout::each_bit(jump.take_offs).map(square).collect();
                pauses.sort_by_key(|pause| {
                    pause.file().abs_diff(behind.file()) + pause.rank().abs_diff(behind.rank())
                });
                walks = (walks.iter())
                    .flat_map(|walk| pauses.iter().map(|&pause| [&walk[..], &[pause]].concat()))
                    .collect();
            }
            paths.extend(walks.into_iter().map(|mut squares| {
                squares.push(mv.to());
                Path {
                    squares,
                    victims: victims.clone(),
                    style,
                }
            }));
        });
        paths
    }

    fn routes_of(&self, mv: Move, mut visit: impl FnMut(Route<'_>)) {
        let (from, to, victims) = mv.bits();
        movegen::routes(self.rules, self.turn, self.boards, &mut |route| {
            if route.from == from && route.victims == victims && route.ends & to != 0 {
                visit(route);
            }
        });
    }

    /// Whether some path of the move lands on `stops`, in order, between its start and its end.
    pub(super) fn passes(&self, mv: Move, stops: &[Square]) -> bool {
        let mut found = stops.is_empty();
        if !found {
            self.routes_of(mv, |route| {
                let mut pauses = route.jumps[1..].iter().map(|jump| jump.take_offs);
                let mut stops = stops.iter().map(|&stop| layout::bit(self.geometry(), stop));
                found |= stops.all(|stop| pauses.any(|pause| pause & stop != 0));
            });
        }
        found
    }

    /// Those of `moves` that visit the squares as [`Position::find_move`] describes.
    pub(super) fn fitting<'a>(
        &'a self,
        moves: &'a [Move],
        squares: &'a [Square],
    ) -> impl Iterator<Item = Move> + 'a {
        let bit = |square: Option<&Square>| square.map_or(0, |&s| layout::bit(self.geometry(), s));
        let ends = (
            bit(squares.first()),
            bit(squares.get(1..).and_then(<[_]>::last)),
        );
        moves.iter().copied().filter(move |mv| {
            let (from, to, _) = mv.bits();
            (from, to) == ends && self.passes(*mv, &squares[1..squares.len() - 1])
        })
    }

    pub(crate) fn find_among(
        &self,
        moves: &MoveList,
        squares: &[Square],
    ) -> Result<Move, MoveError> {
        let mut fits = self.fitting(moves, squares);
        let first = fits.next().ok_or_else(|| self.explain(squares))?;
        let Some(second) = fits.next() else {
            return Ok(first);
        };
        let fits: Vec<_> = [first, second].into_iter().chain(fits).collect();
        match fits
            .iter()
            .find(|mv| mv.victims().len().max(1) + 1 == squares.len())
        {
            Some(&whole_path) => Ok(whole_path),
            None => Err(self.ambiguous(fits)),
        }
    }

    pub(crate) fn ambiguous(&self, moves: Vec<Move>) -> MoveError {
        let message = format!(
            "the move is ambiguous: it could be {}",
            self.list_in_full(&moves)
        );
        MoveError::new(MoveErrorKind::Ambiguous, message, moves)
    }
}
