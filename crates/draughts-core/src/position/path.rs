//! The ways of making a move, and finding a move from the squares that it visits.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use core::hash::{Hash, Hasher};

use super::{MoveError, MoveErrorKind, Position};
use crate::board::{Square, layout};
use crate::movegen::{self, Jump, Move, MoveList, Route, Style};
use crate::rules::{Priority, Rules};

/// One way of making a move, with every landing square chosen. It prints as `9x18x27`.
#[derive(Clone, Debug)]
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

/// As with moves, the notation is left out.
impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        (&self.squares, &self.victims) == (&other.squares, &other.victims)
    }
}

impl Eq for Path {}

impl Hash for Path {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.squares, &self.victims).hash(state);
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
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::from_fen(English, "B:W14,22:B9")?;
    /// let paths = position.paths(position.parse_move("9x25")?);
    /// assert_eq!(paths[0].squares().len(), 3); // 9, 18 and 25
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::new(English);
    /// let mv = position.parse_move("11-15")?;
    /// assert_eq!(position.find_move(&[mv.from(), mv.to()])?, mv);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no legal move fits, naming the rule, or if several do, listing them.
    pub fn find_move(&self, squares: &[Square]) -> Result<Move, MoveError> {
        self.to_dynamic().find_among(&self.legal_moves(), squares)
    }
}

impl Position {
    /// Shows `visit` each route of each of these legal moves, with the move's index. It takes one
    /// capture search, however many they are.
    pub(crate) fn routes_of(&self, moves: &[Move], mut visit: impl FnMut(usize, Route<'_>)) {
        let captures = moves.iter().enumerate().filter(|(_, mv)| mv.is_capture());
        let mut indices = BTreeMap::new();
        indices.extend(captures.map(|(index, mv)| (mv.bits(), index)));
        if indices.is_empty() {
            return;
        }
        // Only where the order of the victims counts can a legal move have a route that is not.
        let best = (self.rules.priority() == Priority::Italian).then(|| self.best_rank());
        movegen::routes(self.rules, self.turn, self.boards, &mut |route| {
            if best.is_some_and(|best| route.rank < best) {
                return;
            }
            for to in layout::each_bit(route.ends) {
                if let Some(&index) = indices.get(&(route.from, to, route.victims)) {
                    visit(index, route);
                }
            }
        });
    }

    /// The paths of a move that is known to be legal.
    fn paths_of(&self, mv: Move) -> Vec<Path> {
        if !mv.is_capture() {
            return self.first_paths(&[mv]);
        }
        let mut paths = Vec::new();
        self.routes_of(&[mv], |_, route| {
            let mut walks = vec![Vec::new()];
            for pauses in self.pauses(route) {
                walks = (walks.iter())
                    .flat_map(|walk| pauses.iter().map(|&pause| [&walk[..], &[pause]].concat()))
                    .collect();
            }
            paths.extend(
                walks
                    .into_iter()
                    .map(|walk| self.path(mv, walk, route.jumps)),
            );
        });
        paths
    }

    /// The path to write down for each of these legal moves.
    pub(crate) fn first_paths(&self, moves: &[Move]) -> Vec<Path> {
        let mut paths: Vec<_> = moves.iter().map(|&mv| self.path(mv, [], &[])).collect();
        self.routes_of(moves, |index, route| {
            if paths[index].victims.is_empty() {
                let nearest = self.pauses(route).map(|pauses| pauses[0]);
                paths[index] = self.path(moves[index], nearest, route.jumps);
            }
        });
        paths
    }

    fn path(&self, mv: Move, pauses: impl IntoIterator<Item = Square>, jumps: &[Jump]) -> Path {
        Path {
            squares: [mv.from()]
                .into_iter()
                .chain(pauses)
                .chain([mv.to()])
                .collect(),
            victims: jumps
                .iter()
                .map(|jump| self.square_at(jump.victim))
                .collect(),
            style: Style::of(self.rules),
        }
    }

    /// Where the piece can stand between each two jumps, from the last victim outward.
    fn pauses(&self, route: Route<'_>) -> impl Iterator<Item = Vec<Square>> {
        route.jumps.windows(2).map(|pair| {
            let behind = self.square_at(pair[0].victim);
            let pauses = layout::each_bit(pair[1].take_offs).map(|bit| self.square_at(bit));
            let mut pauses: Vec<_> = pauses.collect();
            // They lie on one line from the victim, so they are in order or in reverse.
            if pauses[0] < behind {
                pauses.reverse();
            }
            pauses
        })
    }

    /// Whether a route can land on `stops`, in order, between its start and its end.
    pub(super) fn passes(&self, route: &Route<'_>, stops: &[Square]) -> bool {
        let mut pauses = route.jumps[1..].iter().map(|jump| jump.take_offs);
        let mut stops = stops.iter().map(|&stop| layout::bit(self.geometry(), stop));
        stops.all(|stop| pauses.any(|pause| pause & stop != 0))
    }

    /// Those of `moves` that visit the squares as [`Position::find_move`] describes.
    pub(super) fn fitting(&self, moves: &[Move], squares: &[Square]) -> Vec<Move> {
        let bit = |&square: &Square| layout::bit(self.geometry(), square);
        let [from, stops @ .., to] = squares else {
            return Vec::new();
        };
        let ends = (bit(from), bit(to));
        let fits = moves.iter().filter(|mv| (mv.bits().0, mv.bits().1) == ends);
        let fits: Vec<_> = fits.copied().collect();
        if stops.is_empty() {
            return fits;
        }
        let mut passing = vec![None; fits.len()];
        self.routes_of(&fits, |index, route| {
            if self.passes(&route, stops) {
                passing[index] = Some(fits[index]);
            }
        });
        passing.into_iter().flatten().collect()
    }

    pub(crate) fn find_among(
        &self,
        moves: &MoveList,
        squares: &[Square],
    ) -> Result<Move, MoveError> {
        let fits = self.fitting(moves, squares);
        match fits[..] {
            [] => return Err(self.explain(squares)),
            [only] => return Ok(only),
            _ => {}
        }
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
