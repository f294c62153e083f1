use core::fmt;

use crate::board::Color;

/// How a game ended. It prints as `White wins: Black has no move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    winner: Option<Color>,
    reason: Reason,
}

impl Outcome {
    pub(super) fn new(winner: Option<Color>, reason: Reason) -> Self {
        Self { winner, reason }
    }

    pub(super) fn draw(reason: Reason) -> Self {
        Self::new(None, reason)
    }

    /// Who won. `None` is a draw.
    #[inline]
    pub fn winner(self) -> Option<Color> {
        self.winner
    }

    /// The rule or the decision that ended the game.
    #[inline]
    pub fn reason(self) -> Reason {
        self.reason
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins: {}", self.reason),
            None => write!(f, "Draw: {}", self.reason),
        }
    }
}

/// Why a game ended. It prints as a phrase for people, whose wording may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// This side has no piece left.
    NoPieces(Color),
    /// This side is to move, and all its pieces are blocked.
    NoMoves(Color),
    /// This side resigned.
    Resignation(Color),
    /// The players agreed to a draw.
    Agreement,
    /// A position came up for the third time with the same side to move.
    Repetition,
    /// The rulebook's limit on plies without a capture or a man's move ran out.
    MoveLimit,
    /// The table's own limit ran out: [`Variant::call_limit`](crate::Variant::call_limit).
    CallLimit,
    /// A lone king outlasted the plies allowed to the stronger side.
    LoneKing,
    /// A lone king held the long diagonal against three pieces.
    LongDiagonal,
    /// An ending of four to seven pieces went too long without a capture or a crowning (Russian).
    UnchangedMaterial,
    /// Each side has one piece (Turkish).
    OnePieceEach,
    /// This side ran out of time.
    Time(Color),
    /// This side was given the loss, as for an illegal move or for not turning up.
    Forfeit(Color),
    /// An arbiter, or the program that runs the match, decided the result.
    Adjudication,
    /// This side made the first king (Breakthrough).
    FirstKing(Color),
    /// A position came up for the fourth time with the same side to move (Italian).
    FourthRepetition,
}

impl Reason {
    /// A word for programs, such as `no-moves` or `time`. It never changes.
    pub const fn code(self) -> &'static str {
        match self {
            Self::NoPieces(_) => "no-pieces",
            Self::NoMoves(_) => "no-moves",
            Self::Resignation(_) => "resignation",
            Self::Agreement => "agreement",
            Self::Repetition => "repetition",
            Self::MoveLimit => "move-limit",
            Self::CallLimit => "call-limit",
            Self::LoneKing => "lone-king",
            Self::LongDiagonal => "long-diagonal",
            Self::UnchangedMaterial => "unchanged-material",
            Self::OnePieceEach => "one-piece-each",
            Self::Time(_) => "time",
            Self::Forfeit(_) => "forfeit",
            Self::Adjudication => "adjudication",
            Self::FirstKing(_) => "first-king",
            Self::FourthRepetition => "fourth-repetition",
        }
    }
}

#[cfg(feature = "serde")]
impl Reason {
    /// Every reason, with `side` for those that name one.
    pub(super) fn all(side: Color) -> impl Iterator<Item = Self> {
        let named = [
            Self::NoPieces,
            Self::NoMoves,
            Self::FirstKing,
            Self::Resignation,
            Self::Time,
            Self::Forfeit,
        ];
        let others = [
            Self::Agreement,
            Self::Adjudication,
            Self::Repetition,
            Self::FourthRepetition,
        ];
        let limits = Limit::ALL.map(Limit::reason);
        named
            .map(|reason| reason(side))
            .into_iter()
            .chain(others)
            .chain(limits)
    }

    pub(super) fn side(self) -> Option<Color> {
        match self {
            Self::NoPieces(side)
            | Self::NoMoves(side)
            | Self::FirstKing(side)
            | Self::Resignation(side)
            | Self::Time(side)
            | Self::Forfeit(side) => Some(side),
            _ => None,
        }
    }

    /// Whether a game that ends for this reason can have this winner.
    pub(super) fn allows(self, winner: Option<Color>) -> bool {
        match self {
            Self::Adjudication => true,
            Self::Resignation(side) | Self::Time(side) | Self::Forfeit(side) => {
                winner == Some(!side)
            }
            _ => winner.is_some() == self.side().is_some(),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPieces(color) => return write!(f, "{color} has no pieces left"),
            Self::NoMoves(color) => return write!(f, "{color} has no move"),
            Self::Resignation(color) => return write!(f, "{color} resigned"),
            Self::Time(color) => return write!(f, "{color} ran out of time"),
            Self::Forfeit(color) => return write!(f, "{color} forfeited"),
            Self::Adjudication => "by adjudication",
            Self::FirstKing(color) => return write!(f, "{color} made the first king"),
            Self::FourthRepetition => "fourfold repetition",
            Self::Agreement => "by agreement",
            Self::Repetition => "threefold repetition",
            Self::MoveLimit => "the limit on moves without a capture or a man's move",
            Self::CallLimit => "the table's limit on moves without a capture or a man's advance",
            Self::LoneKing => "the limit on moves against a lone king",
            Self::LongDiagonal => "the limit on moves against a lone king on the long diagonal",
            Self::UnchangedMaterial => "the limit on moves without a capture or a crowning",
            Self::OnePieceEach => "one piece each",
        })
    }
}

/// The [`Reason`]s that a draw clock can give, in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Limit {
    Moves,
    Call,
    LoneKing,
    LongDiagonal,
    UnchangedMaterial,
    OnePieceEach,
}

impl Limit {
    pub(super) const ALL: [Self; 6] = [
        Self::Moves,
        Self::Call,
        Self::LoneKing,
        Self::LongDiagonal,
        Self::UnchangedMaterial,
        Self::OnePieceEach,
    ];

    #[inline]
    pub(super) fn reason(self) -> Reason {
        match self {
            Self::Moves => Reason::MoveLimit,
            Self::Call => Reason::CallLimit,
            Self::LoneKing => Reason::LoneKing,
            Self::LongDiagonal => Reason::LongDiagonal,
            Self::UnchangedMaterial => Reason::UnchangedMaterial,
            Self::OnePieceEach => Reason::OnePieceEach,
        }
    }
}
