//! The ways in which rule sets differ.

/// The directions in which a man captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ManCaptures {
    /// Only as it moves: forward, and on the orthogonal board sideways (English, Turkish).
    Forward,
    /// Backward too (International, Russian).
    AnyDirection,
}

/// How far a king moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KingRange {
    /// One square (English).
    Short,
    /// Along a line, before and after its victim. It must land where it can go on, if it can.
    Flying,
}

/// Whether a capture must be made. A chain once begun is always finished, and the [`Priority`]
/// always decides among the captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obligation {
    /// A player who can capture must.
    Compulsory,
    /// A player may decline.
    Optional,
    /// A player may overlook a capture, and the opponent may then huff a piece that could have
    /// captured. A position lists the same moves as with `Optional`; a game referees the huff.
    HuffCapturer,
    /// As `HuffCapturer`, but the piece that goes is the one that was moved.
    HuffMover,
}

/// Which captures may be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Priority {
    /// Any (English, Russian).
    Free,
    /// Those that take the most pieces; a king counts as one (International, Turkish).
    MostPieces,
}

/// What happens to a man that reaches the far rank during a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Crowning {
    /// It is crowned and the move ends (English).
    EndsMove,
    /// It goes on as a man, and is crowned only if the chain ends there (International, Turkish).
    AtEnd,
    /// It is crowned and goes on as a king (Russian).
    MidChain,
}

/// When captured pieces leave the board. Either way, no piece turns straight back between jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lifting {
    /// When the chain is over. Until then they block, and cannot be jumped again.
    AfterChain,
    /// One by one, which may open new lines (Turkish).
    AfterJump,
}

/// What it means to be left without a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// That side has lost.
    Normal,
    /// That side has won. Draws by material do not apply.
    Giveaway,
}

/// The rulebook whose move limits and material draws apply, beside repetition and agreement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawRules {
    /// WCDF rule 1.32.
    English,
    /// FMJD Annex 1, article 6, as it stood before 2024.
    International,
    /// IDF rule 7.2.
    Russian,
    /// One piece against one is a draw, and there is no move limit.
    Turkish,
}

/// How squares and moves are written. Every form is read under every rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `11-15` and `15x22` (English, International).
    Numeric,
    /// `d3-d4` and `d4xd6` (Turkish).
    Algebraic,
    /// `c3-d4` and `d4:f6` (Russian).
    AlgebraicColon,
}
