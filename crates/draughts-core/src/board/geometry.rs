use super::description::{Numbers, Play};
use super::square::{Cause, digits};
use super::{Color, Direction, ParseSquareError, Square, SquareSet, layout};
use crate::Geometry;

impl Geometry {
    /// The number of files, and of ranks.
    #[inline]
    pub const fn size(self) -> u8 {
        self.description().size
    }

    /// Whether play is along the diagonals, on the dark squares.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        match self.description().play {
            Play::LeftCorner | Play::RightCorner => true,
            Play::All => false,
        }
    }

    /// Every square in play.
    #[inline]
    pub const fn squares(self) -> SquareSet {
        self.masks().squares
    }

    /// How many squares are in play, which is also the highest number.
    #[inline]
    pub const fn square_count(self) -> u8 {
        self.per_rank() * self.size()
    }

    /// The squares in play on a rank, counted from zero. Empty for a rank off the board.
    #[inline]
    pub const fn rank(self, rank: u8) -> SquareSet {
        if rank < self.size() {
            layout::to_set(self, layout::rank(self, rank))
        } else {
            SquareSet::EMPTY
        }
    }

    /// The squares on which a side's men are crowned.
    #[inline]
    pub const fn crowning_rank(self, color: Color) -> SquareSet {
        layout::to_set(self, layout::crowning_rank(self, color))
    }

    /// The diagonal from corner to corner, which some draw rules name. It starts from a1 if that is
    /// in play.
    #[inline]
    pub const fn long_diagonal(self) -> SquareSet {
        layout::to_set(self, self.masks().long_diagonal)
    }

    /// Whether a square is drawn dark. On the diagonal boards, those are the squares in play.
    #[inline]
    pub const fn is_dark(self, square: Square) -> bool {
        square.file() % 2 == self.first_dark_file(square.rank())
    }

    /// The four ways in which a king moves. The third is opposite the first, and the fourth
    /// opposite the second.
    #[inline]
    pub const fn directions(self) -> [Direction; 4] {
        use Direction::*;
        if self.is_diagonal() {
            [UpLeft, UpRight, DownRight, DownLeft]
        } else {
            [Up, Left, Down, Right]
        }
    }

    /// Moves each of some squares one step. Those that leave play are dropped.
    ///
    /// ```
    /// use draughts_core::{Color, Direction, English, Geometry, Position};
    ///
    /// let men = Position::new(English).men(Color::White);
    /// let free = Geometry::Diagonal8.step(men, Direction::UpRight) - men;
    /// assert_eq!(free.len(), 4);
    /// ```
    #[inline(always)]
    pub const fn step(self, squares: SquareSet, direction: Direction) -> SquareSet {
        squares.shifted(direction, self.squares())
    }

    /// The squares that are one step from a square, in any of the [`directions`](Self::directions).
    #[inline]
    pub fn neighbours(self, square: Square) -> SquareSet {
        let steps = self.directions().map(|way| self.step(square.into(), way));
        steps[0] | steps[1] | steps[2] | steps[3]
    }

    /// The square with a number, if the board has one.
    #[inline]
    pub const fn square(self, number: u8) -> Option<Square> {
        if number == 0 || number > self.square_count() {
            return None;
        }
        let place = self.renumbered(number) - 1;
        let (rank, column) = (
            self.size() - 1 - place / self.per_rank(),
            place % self.per_rank(),
        );
        let file = if self.is_diagonal() {
            2 * column + self.first_dark_file(rank)
        } else {
            column
        };
        Square::new(file, rank)
    }

    /// The number of a square, if it is in play.
    #[inline]
    pub const fn number(self, square: Square) -> Option<u8> {
        if !self.squares().contains(square) {
            return None;
        }
        let column = if self.is_diagonal() {
            square.file() / 2
        } else {
            square.file()
        };
        Some(self.renumbered((self.size() - 1 - square.rank()) * self.per_rank() + column + 1))
    }

    /// Reads a square in play, written as a number or as `e3`.
    ///
    /// # Errors
    /// If the text is no square, or names one that is off the board or light.
    pub fn parse_square(self, text: &str) -> Result<Square, ParseSquareError> {
        let text = text.trim();
        let fault = |fault| ParseSquareError::new(text, fault);
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            let square = digits(text).and_then(|number| self.square(number));
            return square.ok_or_else(|| fault(Cause::NoSuchNumber(self.squares().len())));
        }
        let square: Square = text.parse()?;
        let last = self.size() - 1;
        match self.number(square) {
            Some(_) => Ok(square),
            None if square.file().max(square.rank()) <= last => Err(fault(Cause::Light)),
            None => Err(fault(Cause::OffBoard(Square::at(last, last)))),
        }
    }

    /// From a square's number to its place in reading order, or back.
    #[inline]
    const fn renumbered(self, number: u8) -> u8 {
        match self.description().numbers {
            Numbers::TopLeft => number,
            Numbers::BottomRight => self.square_count() + 1 - number,
        }
    }

    #[inline]
    pub(super) const fn first_dark_file(self, rank: u8) -> u8 {
        match self.description().play {
            Play::LeftCorner | Play::All => rank % 2,
            Play::RightCorner => 1 - rank % 2,
        }
    }

    /// How many ranks a side's men fill in this board's usual game.
    #[inline]
    pub(crate) const fn usual_ranks(self) -> u8 {
        self.description().home_ranks.1
    }

    /// How many men a side has in this board's usual game, which no set-up may pass.
    #[inline]
    pub(crate) const fn most_pieces(self) -> u8 {
        self.usual_ranks() * self.per_rank()
    }

    #[inline]
    pub(super) const fn per_rank(self) -> u8 {
        if self.is_diagonal() {
            self.size() / 2
        } else {
            self.size()
        }
    }
}
