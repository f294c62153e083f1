use core::fmt;
use core::hash::{Hash, Hasher};

use super::direction::{Dir, stride};
use super::{Boards, Style};
use crate::board::{Color, Geometry, Square, SquareSet, layout, per_geometry};
use crate::rules::{Notation, Variant};

/// A start, an end and a set of victims. Get one from [`Position::legal_moves`] or
/// [`Position::parse_move`]; [`Position::paths`] gives the ways of making it.
///
/// It prints as its start and end, `11-15` or `15x22`. Two captures may share both, so write
/// records with [`Position::move_text`], which is never ambiguous. Moves that differ only in their
/// notation are equal.
///
/// [`Position::legal_moves`]: crate::Position::legal_moves
/// [`Position::move_text`]: crate::Position::move_text
/// [`Position::parse_move`]: crate::Position::parse_move
/// [`Position::paths`]: crate::Position::paths
#[derive(Clone, Copy)]
pub struct Move {
    victims: u64,
    /// A byte each for the start's bit index, the end's, whether it crowns, and the style.
    packed: u32,
}

/// [`Move::packed`] for each step of a man, by direction and end. A look-up takes half the
/// instructions of working it out.
type ManSteps = [[u32; 65]; 4];

/// By board and notation.
static MAN_STEPS: [[ManSteps; 4]; Geometry::ALL.len()] = per_geometry!(|geometry| [
    man_steps(geometry, Notation::Numeric),
    man_steps(geometry, Notation::Algebraic),
    man_steps(geometry, Notation::AlgebraicColon),
    // With an entry for any two bits, there is no bound to check.
    [[0; 65]; 4],
]);

const fn man_steps(geometry: Geometry, notation: Notation) -> ManSteps {
    let far = [
        layout::crowning_rank(geometry, Color::White),
        layout::crowning_rank(geometry, Color::Black),
    ];
    let mut steps = [[0; 65]; 4];
    let mut entry = 0;
    while entry < 4 * 64 {
        let (dir, to) = (entry / 64, entry as u32 % 64);
        let from = if dir >= 2 {
            to + 64 - stride(geometry.is_diagonal(), dir)
        } else {
            to + stride(geometry.is_diagonal(), dir)
        };
        let is_sideways = !geometry.is_diagonal() && dir % 2 == 1;
        let crowns = !is_sideways && far[dir / 2] >> to & 1 == 1;
        steps[dir][to as usize] = pack(Style::new(geometry, notation), from % 64, to, crowns);
        entry += 1;
    }
    steps
}

#[inline(always)]
const fn pack(style: Style, from: u32, to: u32, crowns: bool) -> u32 {
    from | to << 8 | (crowns as u32) << 16 | (style.0 as u32) << 24
}

impl Move {
    #[inline(always)]
    pub(crate) fn new(style: Style, from: u32, to: u32, victims: u64, crowns: bool) -> Self {
        Self {
            victims,
            packed: pack(style, from, to, crowns),
        }
    }

    /// The quiet move of a man along `dir` to the bit `to`. Past the board, it is some other move.
    #[inline(always)]
    pub(super) fn man_step(style: Style, dir: Dir, to: u32) -> Self {
        Self {
            victims: 0,
            packed: MAN_STEPS[style.geometry() as usize][style.notation_index()][dir][to as usize],
        }
    }

    /// The square that the piece starts from.
    #[inline]
    pub fn from(self) -> Square {
        layout::square(self.style().geometry(), self.packed as u8)
    }

    /// The square that it ends on. A capture may end where it began.
    #[inline]
    pub fn to(self) -> Square {
        layout::square(self.style().geometry(), (self.packed >> 8) as u8)
    }

    /// The squares of the pieces that it takes.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::from_fen(English, "B:W14,22:B9")?;
    /// assert_eq!(position.parse_move("9x25")?.victims().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn victims(self) -> SquareSet {
        layout::to_set(self.style().geometry(), self.victims)
    }

    /// Whether it takes anything.
    #[inline]
    pub fn is_capture(self) -> bool {
        self.victims != 0
    }

    /// Whether it makes a man a king.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::from_fen(English, "W:W6:B20")?;
    /// assert!(position.parse_move("6-1")?.crowns());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn crowns(self) -> bool {
        self.packed >> 16 & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn style(self) -> Style {
        Style((self.packed >> 24) as u8)
    }

    /// The same move, written as these rules write it.
    #[inline]
    pub(crate) fn in_style_of(self, variant: Variant) -> Self {
        let style = Style::of(variant).on(self.style().geometry());
        Self {
            packed: self.packed & 0xff_ffff | u32::from(style.0) << 24,
            ..self
        }
    }

    #[inline(always)]
    fn identity(self) -> (u32, u64) {
        (
            self.packed & !(u32::from(Style::NOTATION_BITS) << 24),
            self.victims,
        )
    }

    /// Its start, end and victims as bitboards.
    #[inline(always)]
    pub(crate) fn bits(self) -> (u64, u64, u64) {
        (
            1 << (self.packed & 63),
            1 << (self.packed >> 8 & 63),
            self.victims,
        )
    }

    /// Plays the move. Even a move from another position leaves the boards well formed: the piece
    /// displaces whatever stood on its end, or vanishes if that is not on `board`.
    #[inline(always)]
    pub(crate) fn apply(self, boards: Boards, board: u64) -> Boards {
        let (from, to, victims) = self.bits();
        let after = boards.after(from, to, victims, u64::from(self.crowns()).wrapping_neg());
        Boards {
            us: after.us & !to,
            them: after.them & board,
            kings: after.kings & board,
        }
    }
}

impl PartialEq for Move {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Move {}

impl Hash for Move {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.style()
            .write(f, &[self.from(), self.to()], self.is_capture())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self}")?;
        for (index, victim) in self.victims().iter().enumerate() {
            let lead = if index == 0 { " taking " } else { "," };
            write!(f, "{lead}{}", self.style().name(victim))?;
        }
        f.write_str(if self.crowns() { ", crowns)" } else { ")" })
    }
}
