use alloc::string::{String, ToString};

use super::Position;
use crate::board::{Color, Geometry, Piece, Square, SquareSet, layout};
use crate::movegen::{self, Boards, KingRuns, Style};
use crate::rules::{CaptureLines, KingRange, Rules, Variant};

/// Pieces placed freely, as in a board editor. [`Position::from_setup`] checks it against a rule
/// set.
///
/// ```
/// use draughts_core::{Color, Piece, Position, Russian, Setup};
///
/// let mut setup = Setup::new();
/// setup.set("a1".parse()?, Some(Piece::king(Color::White)));
/// setup.set("f6".parse()?, Some(Piece::man(Color::Black)));
/// assert_eq!(Position::from_setup(Russian, &setup)?.fen(), "W:WKa1:Bf6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Setup {
    white: SquareSet,
    black: SquareSet,
    kings: SquareSet,
    turn: Option<Color>,
    king_runs: [Option<(Square, u8)>; 2],
}

impl Setup {
    /// An empty board, with the turn left open.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// The side to move. `None` stands for the rule set's first mover.
    pub fn turn(&self) -> Option<Color> {
        self.turn
    }

    /// Gives the move to a side.
    #[inline]
    pub fn set_turn(&mut self, color: Color) {
        self.turn = Some(color);
    }

    /// A side's [`Position::king_run`].
    pub fn king_run(&self, color: Color) -> Option<(Square, u8)> {
        self.king_runs[color as usize]
    }

    /// Says with which king a side has made its last moves, and how many. Rules that do not count
    /// them ignore it.
    pub fn set_king_run(&mut self, color: Color, run: Option<(Square, u8)>) {
        self.king_runs[color as usize] = run;
    }

    /// What stands on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = [Color::White, Color::Black]
            .into_iter()
            .find(|&c| self.pieces(c).contains(square))?;
        Some(if self.kings.contains(square) {
            Piece::king(color)
        } else {
            Piece::man(color)
        })
    }

    /// Puts a piece on a square, or clears it. A king that stood there loses its run.
    #[inline]
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        let put = |set: SquareSet, wanted: fn(Piece) -> bool| {
            if piece.is_some_and(wanted) {
                set.with(square)
            } else {
                set - square.into()
            }
        };
        self.white = put(self.white, |piece| piece.color() == Color::White);
        self.black = put(self.black, |piece| piece.color() == Color::Black);
        self.kings = put(self.kings, Piece::is_king);
        for run in &mut self.king_runs {
            run.take_if(|(king, _)| *king == square);
        }
    }

    /// Crowns the men that stand on their crowning rank, as some published problems have them,
    /// and returns their squares.
    pub fn crown_far_men(&mut self, geometry: Geometry) -> SquareSet {
        let far = (self.white & geometry.crowning_rank(Color::White))
            | (self.black & geometry.crowning_rank(Color::Black));
        let men = far - self.kings;
        self.kings |= men;
        men
    }

    #[inline]
    fn pieces(&self, color: Color) -> SquareSet {
        match color {
            Color::White => self.white,
            Color::Black => self.black,
        }
    }
}

/// Why some pieces make no position. Squares are named in the rule set's notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A piece is off the board or on a light square.
    #[error("{square} is not a playing square of this board")]
    #[non_exhaustive]
    NotInPlay {
        /// The square.
        square: String,
    },
    /// Two pieces share a square.
    #[error("square {square} is given twice")]
    #[non_exhaustive]
    GivenTwice {
        /// The square.
        square: String,
    },
    /// A man stands where it would have been crowned.
    #[error("the man on {square} stands on its crowning rank, so it must be a king")]
    #[non_exhaustive]
    UncrownedMan {
        /// The square.
        square: String,
    },
    /// A side has more pieces than the board's usual game gives it.
    #[error("too many pieces: {color} has {count}, and a side has at most {most}")]
    #[non_exhaustive]
    TooManyPieces {
        /// The side.
        color: Color,
        /// How many it has.
        count: usize,
        /// How many it may have.
        most: usize,
    },
    /// A count of moves in a row is not from 1 to 3, or its square holds no king of that side.
    #[error(
        "{color}'s moves in a row must be 1 to 3, with a king of its own: not {count} on {square}"
    )]
    #[non_exhaustive]
    KingRun {
        /// The side.
        color: Color,
        /// The square.
        square: String,
        /// The count.
        count: u8,
    },
    /// Both sides have a king, under rules where the first one ends the game.
    #[error("both sides have a king, but under these rules the first king ends the game")]
    BothCrowned,
    /// The side to move has more ways to capture than can be listed in a moment.
    #[error(
        "{color} has too many ways to capture: they take {MOST_JUMPS} jumps or more in all, which is the limit"
    )]
    #[non_exhaustive]
    TooManyCaptures {
        /// The side to move.
        color: Color,
    },
}

/// All the capture routes of a set-up have fewer jumps than this. Real games have some hundreds at
/// most, but a king among twenty well-placed Frisian pieces has millions.
const MOST_JUMPS: u32 = 100_000;

/// The name of the first of some squares.
#[cold]
fn name(variant: Variant, bits: u64) -> String {
    let square = layout::square(variant.geometry(), bits.trailing_zeros() as u8);
    Style::of(variant).name(square).to_string()
}

impl<R: Rules> Position<R> {
    /// Checks a set-up. A side may have no pieces: that is a finished game.
    ///
    /// # Errors
    /// If a piece is on a square that is not in play, a man is on its crowning rank, a side has
    /// more pieces than the board's usual game, the kings break a rule of their own, or the
    /// position fails [`check_captures`](Self::check_captures).
    pub fn from_setup(rules: R, setup: &Setup) -> Result<Self, SetupError> {
        let position = Self::from_stored_setup(rules, setup)?;
        position.check_captures().map(|()| position)
    }

    /// Makes sure that the legal moves can be listed in a moment. It takes milliseconds at most.
    ///
    /// # Errors
    /// If the capture routes of the side to move have 100,000 jumps or more in all.
    pub fn check_captures(&self) -> Result<(), SetupError> {
        match self.capture_work(MOST_JUMPS) {
            ..MOST_JUMPS => Ok(()),
            _ => Err(SetupError::TooManyCaptures { color: self.turn }),
        }
    }

    /// About how many jumps it takes to list the captures, counted as far as `most`. It is zero
    /// where few pieces can be taken. A search on a clock asks this before it lists a wild position.
    #[inline]
    pub fn capture_work(&self, most: u32) -> u32 {
        let variant = self.variant();
        let can_roam = variant.capture_lines() == CaptureLines::EightWays
            || self.boards.our_kings() != 0 && variant.king_range() == KingRange::Flying;
        match can_roam {
            true => movegen::count_jumps(variant, self.turn, self.boards, most),
            false => 0,
        }
    }

    pub(crate) fn from_stored_setup(rules: R, setup: &Setup) -> Result<Self, SetupError> {
        let geometry = rules.variant().geometry();
        if let Some(square) = ((setup.white | setup.black) - geometry.squares())
            .iter()
            .next()
        {
            return Err(SetupError::NotInPlay {
                square: square.to_string(),
            });
        }
        let turn = setup.turn.unwrap_or(rules.variant().first_mover());
        let [us, them, kings] = [setup.pieces(turn), setup.pieces(!turn), setup.kings]
            .map(|set| layout::from_set(geometry, set));
        Self {
            boards: Boards { us, them, kings },
            turn,
            runs: KingRuns::NONE,
            rules,
        }
        .checked()?
        .with_runs_of(setup)
    }

    fn with_runs_of(mut self, setup: &Setup) -> Result<Self, SetupError> {
        for color in [Color::White, Color::Black] {
            let run = setup
                .king_run(color)
                .filter(|_| self.variant().limits_king_moves());
            let Some((square, count)) = run else {
                continue;
            };
            if !self.kings(color).contains(square) || !(1..=KingRuns::MOST).contains(&count) {
                let square = Style::of(self.variant()).name(square).to_string();
                return Err(SetupError::KingRun {
                    color,
                    square,
                    count,
                });
            }
            self.runs = self
                .runs
                .with(color, layout::bit(self.geometry(), square), count);
        }
        self.runs = self.runs.kept(self.turn, self.boards);
        Ok(self)
    }

    /// Builds a position from the raw word for each kind of piece, packed as by
    /// [`bitboard`](Self::bitboard).
    ///
    /// ```
    /// use draughts_core::{Color, English, Position};
    ///
    /// let start = Position::new(English);
    /// let copy = Position::from_bitboards(English, Color::Black, |piece| start.bitboard(piece));
    /// assert_eq!(copy, Ok(start));
    /// ```
    ///
    /// # Errors
    /// As [`from_setup`](Self::from_setup), and if two words share a square.
    #[inline]
    pub fn from_bitboards(
        rules: R,
        turn: Color,
        mut bitboard: impl FnMut(Piece) -> u64,
    ) -> Result<Self, SetupError> {
        let geometry = rules.variant().geometry();
        let mut words = [
            bitboard(Piece::man(turn)),
            bitboard(Piece::king(turn)),
            bitboard(Piece::man(!turn)),
            bitboard(Piece::king(!turn)),
        ];
        let in_play = u64::MAX >> (64 - geometry.square_count());
        let stray = (words[0] | words[1] | words[2] | words[3]) & !in_play;
        if stray != 0 {
            return Err(SetupError::NotInPlay {
                square: (stray.trailing_zeros() + 1).to_string(),
            });
        }
        for word in &mut words {
            *word = layout::from_numbered(geometry, *word);
        }
        let [our_men, our_kings, their_men, their_kings] = words;
        let (us, them) = (our_men | our_kings, their_men | their_kings);
        match (us & them) | (our_men & our_kings) | (their_men & their_kings) {
            0 => Self {
                boards: Boards {
                    us,
                    them,
                    kings: our_kings | their_kings,
                },
                turn,
                runs: KingRuns::NONE,
                rules,
            }
            .checked(),
            shared => Err(SetupError::GivenTwice {
                square: name(rules.variant(), shared),
            }),
        }
    }

    /// The pieces and the turn, to edit.
    ///
    /// ```
    /// use draughts_core::{Color, English, Position};
    ///
    /// let mut setup = Position::new(English).to_setup();
    /// setup.set_turn(Color::White);
    /// assert_eq!(Position::from_setup(English, &setup)?.turn(), Color::White);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_setup(&self) -> Setup {
        Setup {
            white: self.pieces(Color::White),
            black: self.pieces(Color::Black),
            kings: layout::to_set(self.geometry(), self.boards.kings),
            turn: Some(self.turn),
            king_runs: [Color::White, Color::Black].map(|color| self.king_run(color)),
        }
    }

    #[inline]
    fn checked(self) -> Result<Self, SetupError> {
        for color in [Color::White, Color::Black] {
            let count = self.side(color).count_ones() as usize;
            let most = self.geometry().most_pieces().into();
            if count > most {
                return Err(SetupError::TooManyPieces { color, count, most });
            }
            let far_men =
                self.bits(Piece::man(color)) & layout::crowning_rank(self.geometry(), color);
            if far_men != 0 {
                return Err(SetupError::UncrownedMan {
                    square: name(self.variant(), far_men),
                });
            }
        }
        let Boards { us, them, kings } = self.boards;
        if self.variant().ends_at_first_king() && us & kings != 0 && them & kings != 0 {
            return Err(SetupError::BothCrowned);
        }
        Ok(self)
    }
}
