//! Entering a move square by square.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use crate::board::{Square, SquareSet, layout};
use crate::game::Game;
use crate::movegen::Move;
use crate::position::{MoveError, MoveErrorKind, Position};
use crate::rules::Rules;

/// Builds a move one square at a time: first the piece, then each square that it lands on. It is
/// for click interfaces, and for agents that act one jump at a time.
///
/// It accepts every legal path, and every square that it offers leads on to a legal move.
///
/// ```
/// use draughts_core::{MoveBuilder, Position, Russian};
///
/// let position = Position::from_fen(Russian, "W:Wc3,g1:Bd4,f6")?;
/// let mut builder = MoveBuilder::new(&position);
/// assert_eq!(builder.choices().len(), 1); // only c3 can move: it must capture
/// builder.push("c3".parse()?)?;
/// builder.push("e5".parse()?)?;
/// assert_eq!(builder.victims(), ["d4".parse()?]);
/// let finished = builder.push("g7".parse()?)?;
/// assert_eq!(finished, Some(position.parse_move("c3:g7")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveBuilder {
    position: Position,
    ways: Vec<Way>,
    squares: Vec<Square>,
    victims: Vec<Square>,
}

/// A move with one order of victims. A flying king's pauses stay as sets, since their
/// combinations can run to millions.
#[derive(Clone, Debug)]
struct Way {
    mv: Move,
    /// The start, the pauses between jumps, and the end.
    stops: Vec<u64>,
    victims: Vec<u64>,
}

impl<R: Rules> Game<R> {
    /// A builder for the game's [`legal_moves`](Self::legal_moves). Give the finished move to
    /// [`play`](Self::play).
    pub fn move_builder(&self) -> MoveBuilder {
        MoveBuilder::among(self.position().to_dynamic(), &self.legal_moves())
    }
}

impl MoveBuilder {
    /// A builder for the position's legal moves, with no square chosen.
    pub fn new<R: Rules>(position: &Position<R>) -> Self {
        Self::among(position.to_dynamic(), &position.legal_moves())
    }

    fn among(position: Position, moves: &[Move]) -> Self {
        let steps = moves.iter().filter(|mv| !mv.is_capture()).map(|&mv| Way {
            mv,
            stops: vec![mv.bits().0, mv.bits().1],
            victims: Vec::new(),
        });
        let mut ways: Vec<_> = steps.collect();
        position.routes_of(moves, |index, route| {
            let (from, to, _) = moves[index].bits();
            let pauses = route.jumps[1..].iter().map(|jump| jump.take_offs);
            ways.push(Way {
                mv: moves[index],
                stops: [from].into_iter().chain(pauses).chain([to]).collect(),
                victims: route.jumps.iter().map(|jump| jump.victim).collect(),
            });
        });
        Self {
            position,
            ways,
            squares: Vec::new(),
            victims: Vec::new(),
        }
    }

    /// The pieces that can move, whatever has been chosen since.
    pub fn movable(&self) -> SquareSet {
        self.ways.iter().map(|way| way.mv.from()).collect()
    }

    /// What may be chosen next: the pieces that can move, then where this one can land. It is
    /// empty once the move is finished.
    pub fn choices(&self) -> SquareSet {
        let next = self
            .fitting()
            .filter_map(|way| way.stops.get(self.squares.len()));
        layout::to_set(
            self.position.geometry(),
            next.fold(0, |all, stop| all | stop),
        )
    }

    /// Chooses a square, and returns the move if that finishes it.
    ///
    /// # Errors
    /// If the square is not among the [`choices`](Self::choices). The builder is as it was.
    pub fn push(&mut self, square: Square) -> Result<Option<Move>, MoveError> {
        if !self.choices().contains(square) {
            return Err(self.refusal(square));
        }
        self.squares.push(square);
        // Two landings in a row have one piece between them, so all the ways that fit agree on it.
        let jump = self.squares.len().checked_sub(2);
        let victim = self
            .fitting()
            .find_map(|way| way.victims.get(jump?).copied());
        let geometry = self.position.geometry();
        self.victims
            .extend(layout::to_set(geometry, victim.unwrap_or(0)));
        Ok(self.finished())
    }

    /// Steps back, and returns the square that was chosen last.
    pub fn pop(&mut self) -> Option<Square> {
        self.victims.pop();
        self.squares.pop()
    }

    /// Starts again, with no square chosen.
    pub fn clear(&mut self) {
        self.victims.clear();
        self.squares.clear();
    }

    /// The squares chosen so far, from the start.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The pieces jumped so far, in order.
    pub fn victims(&self) -> &[Square] {
        &self.victims
    }

    /// The move, once its last square has been chosen.
    pub fn finished(&self) -> Option<Move> {
        let whole = self
            .fitting()
            .find(|way| way.stops.len() == self.squares.len());
        whole.map(|way| way.mv)
    }

    /// The ways that begin with the squares chosen.
    fn fitting(&self) -> impl Iterator<Item = &Way> {
        self.ways.iter().filter(|way| {
            let mut stops = way.stops.iter();
            self.squares.iter().all(|&square| {
                let bit = layout::bit(self.position.geometry(), square);
                stops.next().is_some_and(|stop| stop & bit != 0)
            })
        })
    }

    #[cold]
    fn refusal(&self, square: Square) -> MoveError {
        use MoveErrorKind as Kind;
        let name = |square| self.position.variant().square_name(square).to_string();
        let choices: Vec<String> = self.choices().iter().map(name).collect();
        let (at, choices, turn) = (name(square), choices.join(" or "), self.position.turn());
        let bit = layout::bit(self.position.geometry(), square);
        let (kind, message) = if self.ways.is_empty() {
            (Kind::NoMoves, "the game is over".into())
        } else if self.finished().is_some() {
            (Kind::Unreachable, "the move is finished".into())
        } else if !self.squares.is_empty() {
            (
                Kind::Unreachable,
                format!("the piece cannot land on {at}: choose {choices}"),
            )
        } else if !self.position.pieces(turn).contains(square) {
            (
                Kind::NoPiece,
                format!("{turn} has no piece on {at}: choose {choices}"),
            )
        } else if let Some((kind, rule)) = self.position.outranked(|route| route.from == bit) {
            (kind, format!("{rule}: choose {choices}"))
        } else if self.ways.iter().all(|way| way.mv.is_capture()) {
            (
                Kind::CaptureCompulsory,
                format!("a capture is due from another piece: choose {choices}"),
            )
        } else if self.position.runs.barred(turn) == bit {
            (
                Kind::KingMustRest,
                format!("{}: choose {choices}", self.position.must_rest(square)),
            )
        } else {
            (
                Kind::Unreachable,
                format!("the piece on {at} has no move: choose {choices}"),
            )
        };
        let mut moves: Vec<_> = self.fitting().map(|way| way.mv).collect();
        moves.sort_unstable_by_key(|mv| mv.bits());
        moves.dedup();
        MoveError::new(kind, message, moves)
    }
}
