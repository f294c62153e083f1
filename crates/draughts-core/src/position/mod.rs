//! Positions: who stands where, whose turn it is, and what can be played.

mod backward;
mod error;
mod explain;
mod king_run;
mod packed;
mod path;
mod priority;
mod setup;
mod view;

use core::hash::{Hash, Hasher};

pub use error::{MoveError, MoveErrorKind};
pub use packed::{PackedPosition, UnpackError};
pub use path::Path;
pub use setup::{Setup, SetupError};

use crate::board::{Color, Geometry, Piece, Square, SquareSet, layout};
use crate::movegen::{self, Boards, Counting, KingRuns, Move, MoveList};
use crate::rules::{Goal, Rules, Variant};

/// The pieces and the side to move, under a rule set. It is small and `Copy`, and has no history:
/// to take a move back, keep the position from before it.
///
/// `Position<English>` has its rules compiled in. Plain `Position` holds a [`Variant`], so one
/// type serves games of any rules.
///
/// ```
/// use draughts_core::{Color, English, Position};
///
/// let mut position = Position::new(English);
/// assert_eq!(position.legal_moves().len(), 7);
/// position.play(position.parse_move("11-15")?)?;
/// assert_eq!(position.turn(), Color::White);
/// # Ok::<(), draughts_core::MoveError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position<R = Variant> {
    pub(crate) boards: Boards,
    turn: Color,
    pub(crate) runs: KingRuns,
    rules: R,
}

impl<R: Rules> Position<R> {
    /// The opening position.
    ///
    /// ```
    /// use draughts_core::{Position, Russian, Variant};
    ///
    /// let typed = Position::new(Russian);
    /// let chosen = Position::new("russian".parse::<Variant>()?);
    /// assert_eq!(typed.to_dynamic(), chosen);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn new(rules: R) -> Self {
        let (variant, turn) = (rules.variant(), rules.variant().first_mover());
        let (us, them) = (variant.home(turn), variant.home(!turn));
        Self {
            boards: Boards { us, them, kings: 0 },
            turn,
            runs: KingRuns::NONE,
            rules,
        }
    }

    /// The rules, as they were given.
    #[inline]
    pub fn rules(&self) -> R {
        self.rules
    }

    /// The rules, as a value.
    #[inline(always)]
    pub fn variant(&self) -> Variant {
        self.rules.variant()
    }

    /// The same position with its rules as a value, to store beside games of other rules.
    #[inline]
    pub fn to_dynamic(&self) -> Position {
        self.under(self.variant())
    }

    /// The same pieces under other rules for the same board.
    #[inline]
    pub(crate) fn under<S: Rules>(&self, rules: S) -> Position<S> {
        Position {
            boards: self.boards,
            turn: self.turn,
            runs: self.runs,
            rules,
        }
    }

    /// Without the opposing piece on a square.
    pub(crate) fn huffed(mut self, square: Square) -> Self {
        let bit = layout::bit(self.geometry(), square);
        self.boards.them &= !bit;
        self.boards.kings &= !bit;
        self.runs = self.runs.kept(self.turn, self.boards);
        self
    }

    /// The side to move.
    ///
    /// ```
    /// use draughts_core::{Color, English, Position, Russian};
    ///
    /// assert_eq!(Position::new(English).turn(), Color::Black);
    /// assert_eq!(Position::new(Russian).turn(), Color::White);
    /// ```
    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The squares of a side's men and kings.
    ///
    /// ```
    /// use draughts_core::{Color, English, Position};
    ///
    /// let position = Position::from_fen(English, "W:W30,K18:B1")?;
    /// assert_eq!(position.pieces(Color::White).len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn pieces(&self, color: Color) -> SquareSet {
        layout::to_set(self.geometry(), self.side(color))
    }

    /// The squares of a side's men.
    ///
    /// ```
    /// use draughts_core::{Color, English, Position};
    ///
    /// let position = Position::from_fen(English, "W:W30,K18:B1")?;
    /// assert_eq!(position.men(Color::White).len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn men(&self, color: Color) -> SquareSet {
        layout::to_set(self.geometry(), self.bits(Piece::man(color)))
    }

    /// The squares of a side's kings.
    ///
    /// ```
    /// use draughts_core::{Color, English, Position};
    ///
    /// let position = Position::from_fen(English, "W:W30,K18:B1")?;
    /// assert!(position.kings(Color::Black).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn kings(&self, color: Color) -> SquareSet {
        layout::to_set(self.geometry(), self.bits(Piece::king(color)))
    }

    /// The squares of one kind of piece as a word in which square number `n` is bit `n - 1`.
    /// On the Turkish board that makes a8 bit 0 and h1 bit 63.
    #[inline]
    pub fn bitboard(&self, piece: Piece) -> u64 {
        layout::to_numbered(self.geometry(), self.bits(piece))
    }

    /// What stands on a square.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::new(English);
    /// let mv = position.parse_move("11-15")?;
    /// assert!(position.piece_at(mv.from()).is_some());
    /// assert_eq!(position.piece_at(mv.to()), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let bit = layout::bit(self.geometry(), square);
        let color = [self.turn, !self.turn]
            .into_iter()
            .find(|&color| self.side(color) & bit != 0)?;
        Some(if self.boards.kings & bit != 0 {
            Piece::king(color)
        } else {
            Piece::man(color)
        })
    }

    /// Every legal move, each once, in an unspecified order. There is none once the position has a
    /// [`winner`](Self::winner).
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::new(English);
    /// let moves = position.legal_moves();
    /// assert!(moves.contains(&position.parse_move("11-15")?));
    /// assert_eq!(moves.len(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn legal_moves(&self) -> MoveList {
        self.list(Counting::Moves)
    }

    #[inline(always)]
    pub(crate) fn list(&self, counting: Counting) -> MoveList {
        movegen::list(self.rules, self.turn, self.boards, self.runs, counting)
    }

    /// The number of legal moves, without building the list.
    ///
    /// ```
    /// use draughts_core::{International, Position};
    ///
    /// assert_eq!(Position::new(International).count_moves(), 9);
    /// ```
    #[inline]
    pub fn count_moves(&self) -> usize {
        if self.is_decided() {
            return 0;
        }
        movegen::count(self.rules, self.turn, self.boards, self.runs) as usize
    }

    /// Whether the side to move has a capture. This is much cheaper than listing the moves.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::from_fen(English, "B:W18,30:B1,14")?;
    /// assert!(position.can_capture());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn can_capture(&self) -> bool {
        movegen::can_capture(self.rules, self.turn, self.boards)
    }

    /// Whether the opponent would have a capture, if it were its turn.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::from_fen(English, "B:W18:B14,5")?;
    /// assert!(position.is_threatened()); // by 18x9
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_threatened(&self) -> bool {
        let Boards { us, them, kings } = self.boards;
        let (us, them) = (them, us);
        movegen::can_capture(self.rules, !self.turn, Boards { us, them, kings })
    }

    /// Whether a legal move could be undone by a later one: it is a king's move or a man's sideways step,
    /// and takes nothing. The draw rules count such moves.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::from_fen(English, "W:W30,K18:B1")?;
    /// assert!(position.is_reversible(position.parse_move("18-14")?));
    /// assert!(!position.is_reversible(position.parse_move("30-26")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn is_reversible(&self, mv: Move) -> bool {
        let (from, to, _) = mv.bits();
        // On the board that has sideways steps, a rank is one byte.
        let is_sideways =
            !self.geometry().is_diagonal() && from.trailing_zeros() / 8 == to.trailing_zeros() / 8;
        !mv.is_capture() && (self.boards.kings & from != 0 || is_sideways)
    }

    /// Who has won, if a side has no piece, the side to move has no move, or a king has ended the game. Draws need a history,
    /// which a game has.
    ///
    /// ```
    /// use draughts_core::{Color, English, Position};
    ///
    /// let mut position = Position::from_fen(English, "B:W18:B14")?;
    /// assert_eq!(position.winner(), None);
    /// position.play(position.parse_move("14x23")?)?;
    /// assert_eq!(position.winner(), Some(Color::Black));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn winner(&self) -> Option<Color> {
        let is_over =
            self.is_decided() || !movegen::has_move(self.rules, self.turn, self.boards, self.runs);
        is_over.then(|| self.winner_if_stuck(self.stuck_side()))
    }

    /// Plays a move, if it is legal.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let mut position = Position::new(English);
    /// let mv = position.parse_move("11-15")?;
    /// position.play(mv)?;
    /// assert!(position.play(mv).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is not; the error names the rule, and the position is unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.legal_moves().contains(&mv) {
            return Err(self.to_dynamic().explain_move(mv));
        }
        self.play_unchecked(mv);
        Ok(())
    }

    /// Plays one of [`legal_moves`](Self::legal_moves) without checking it. Any other move gives
    /// an unspecified position, but neither it nor a later call panics.
    ///
    /// ```
    /// use draughts_core::{Color, English, Position};
    ///
    /// let position = Position::new(English);
    /// for &mv in &position.legal_moves() {
    ///     let mut next = position;
    ///     next.play_unchecked(mv);
    ///     assert_eq!(next.turn(), Color::White);
    /// }
    /// ```
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) {
        self.boards = mv.apply(self.boards, self.variant().board());
        if self.variant().limits_king_moves() {
            self.runs = self.runs.after(self.turn, mv, self.boards);
        }
        self.turn = !self.turn;
    }

    /// A well-mixed hash of the pieces, the turn and any [`king_run`](Self::king_run), for transposition tables. Its value may
    /// change between releases, so do not store it.
    ///
    /// ```
    /// use draughts_core::{English, Game};
    ///
    /// let (mut one, mut other) = (Game::new(English), Game::new(English));
    /// one.play_line("9-13 24-20 11-15")?;
    /// other.play_line("11-15 24-20 9-13")?;
    /// assert_eq!(one.position().hash64(), other.position().hash64());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn hash64(&self) -> u64 {
        self.boards.hash64(self.turn as u64 | self.runs.key() << 8)
    }

    #[inline(always)]
    pub(crate) fn geometry(&self) -> Geometry {
        self.variant().geometry()
    }

    #[inline]
    pub(crate) fn square_at(&self, bit: u64) -> Square {
        layout::square(self.geometry(), bit.trailing_zeros() as u8)
    }

    /// Whether the game is over even if the side to move could move. A huff or a set-up can leave
    /// its opponent without a piece, and in Breakthrough there may be a king.
    #[inline(always)]
    pub(crate) fn is_decided(&self) -> bool {
        self.boards.them == 0 || (self.variant().ends_at_first_king() && self.boards.kings != 0)
    }

    /// The side that is out of pieces or moves, in a position that has a winner.
    #[inline]
    pub(crate) fn stuck_side(&self) -> Color {
        let has_crowned = self.variant().ends_at_first_king() && self.boards.our_kings() != 0;
        if has_crowned || (self.boards.them == 0 && self.boards.us != 0) {
            !self.turn
        } else {
            self.turn
        }
    }

    #[inline]
    pub(crate) fn winner_if_stuck(&self, stuck: Color) -> Color {
        match self.variant().goal() {
            Goal::Normal => !stuck,
            Goal::Giveaway => stuck,
        }
    }

    #[inline(always)]
    fn side(&self, color: Color) -> u64 {
        if color == self.turn {
            self.boards.us
        } else {
            self.boards.them
        }
    }

    #[inline(always)]
    fn bits(&self, piece: Piece) -> u64 {
        self.side(piece.color())
            & if piece.is_king() {
                self.boards.kings
            } else {
                !self.boards.kings
            }
    }
}

/// The opening position.
impl<R: Rules + Default> Default for Position<R> {
    fn default() -> Self {
        Self::new(R::default())
    }
}

impl<R: Rules> PartialEq for Position<R> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.boards == other.boards
            && self.turn == other.turn
            && self.runs == other.runs
            && self.variant() == other.variant()
    }
}

impl<R: Rules> Eq for Position<R> {}

impl<R: Rules> Hash for Position<R> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.boards, self.turn, self.runs).hash(state);
    }
}
