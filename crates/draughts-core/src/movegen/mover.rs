//! The rule switches and the side to move, as the shifts and masks that the kernels need.

use core::marker::PhantomData;

use super::lanes::Lanes;
use super::{Boards, Style};
use crate::board::{Color, Geometry, layout};
use crate::rules::{Crowning, KingRange, Lifting, ManCaptures, Obligation, Priority, Rules};

/// One of four directions: up-left, up-right, down-right and down-left on a diagonal board, and up,
/// left, down and right on the orthogonal one. `dir ^ 1` and `dir ^ 3` are at right angles to `dir`.
pub(super) type Dir = usize;

#[inline(always)]
pub(super) const fn back(dir: Dir) -> Dir {
    dir ^ 2
}

/// How far a step moves a bit: up the word for directions 2 and 3, down it for the others.
#[inline]
pub(super) const fn stride(geometry: Geometry, dir: Dir) -> u32 {
    match (geometry.is_diagonal(), dir & 1) {
        (true, 0) => 6,
        (true, _) => 5,
        (false, 0) => 8,
        (false, _) => 1,
    }
}

/// An array of `$body` for each direction. Unlike a loop, it makes the direction a constant.
macro_rules! each_dir {
    ($dir:ident => $body:expr) => {
        [
            {
                const $dir: usize = 0;
                $body
            },
            {
                const $dir: usize = 1;
                $body
            },
            {
                const $dir: usize = 2;
                $body
            },
            {
                const $dir: usize = 3;
                $body
            },
        ]
    };
}
pub(super) use each_dir;

/// The side to move, as a type, so that "forward" is a constant.
pub(super) trait Side: Copy + 'static {
    const COLOR: Color;
    type Other: Side;
}

#[derive(Clone, Copy)]
pub(super) struct White;
#[derive(Clone, Copy)]
pub(super) struct Black;

impl Side for White {
    const COLOR: Color = Color::White;
    type Other = Black;
}

impl Side for Black {
    const COLOR: Color = Color::Black;
    type Other = White;
}

/// Evaluates `$body` with `$mover` bound to the [`Mover`] for these rules and this turn.
macro_rules! with_side {
    ($rules:expr, $turn:expr, |$mover:ident| $body:expr) => {{
        use $crate::movegen::mover::{Black, Mover, White};
        match $turn {
            $crate::board::Color::White => {
                let $mover = Mover::<_, White>::new($rules);
                $body
            }
            $crate::board::Color::Black => {
                let $mover = Mover::<_, Black>::new($rules);
                $body
            }
        }
    }};
}
pub(super) use with_side;

/// As [`with_side`], but rules that move like a preset get the code compiled for that preset.
/// For rules that are a constant, the choice is made at compile time.
macro_rules! specialise {
    ($rules:expr, $turn:expr, |$mover:ident| $body:expr) => {{
        use $crate::movegen::mover::with_side;
        use $crate::rules::{English, Family, International, Rules, Russian, Turkish};
        match Rules::variant(&$rules).family() {
            Family::English => with_side!(English, $turn, |$mover| $body),
            Family::International => with_side!(International, $turn, |$mover| $body),
            Family::Russian => with_side!(Russian, $turn, |$mover| $body),
            Family::Turkish => with_side!(Turkish, $turn, |$mover| $body),
            Family::Other => with_side!($rules, $turn, |$mover| $body),
        }
    }};
}
pub(super) use specialise;

const FILE_A: u64 = 0x0101_0101_0101_0101;

/// Rules and a side to move. It has no size when the rules are a constant, and every question put
/// to it is then answered at compile time.
#[derive(Clone, Copy)]
pub(super) struct Mover<R, S>(R, PhantomData<S>);

impl<R: Rules, S: Side> Mover<R, S> {
    #[inline(always)]
    pub(super) fn new(rules: R) -> Self {
        Self(rules, PhantomData)
    }

    #[inline(always)]
    pub(super) fn opponent(self) -> Mover<R, S::Other> {
        Mover::new(self.0)
    }

    #[inline]
    pub(super) fn geometry(self) -> Geometry {
        self.0.variant().geometry()
    }

    #[inline]
    pub(super) fn style(self) -> Style {
        Style::of(self.0.variant())
    }

    #[inline]
    pub(super) fn kings_fly(self) -> bool {
        self.0.variant().king_range() == KingRange::Flying
    }

    #[inline]
    pub(super) fn must_capture(self) -> bool {
        self.0.variant().obligation() == Obligation::Compulsory
    }

    #[inline]
    pub(super) fn must_take_most(self) -> bool {
        self.0.variant().priority() == Priority::MostPieces
    }

    #[inline]
    pub(super) fn lifts_at_once(self) -> bool {
        self.0.variant().lifting() == Lifting::AfterJump
    }

    #[inline]
    pub(super) fn crowning(self) -> Crowning {
        self.0.variant().crowning()
    }

    #[inline]
    pub(super) fn man_moves(self, dir: Dir) -> bool {
        match (self.geometry().is_diagonal(), S::COLOR) {
            (true, Color::White) => dir < 2,
            (true, Color::Black) => dir >= 2,
            (false, Color::White) => dir != 2,
            (false, Color::Black) => dir != 0,
        }
    }

    #[inline]
    pub(super) fn is_forward(self, dir: Dir) -> bool {
        self.man_moves(dir) && !self.man_moves(back(dir))
    }

    #[inline]
    pub(super) fn man_takes(self, dir: Dir) -> bool {
        self.man_moves(dir) || self.0.variant().man_captures() == ManCaptures::AnyDirection
    }

    #[inline]
    fn stride(self, dir: Dir) -> u32 {
        stride(self.geometry(), dir)
    }

    /// The squares that a step can reach without wrapping round the board.
    #[inline]
    fn reachable(self, dir: Dir) -> u64 {
        match (self.geometry().is_diagonal(), dir) {
            (false, 1) => !(FILE_A << 7),
            (false, 3) => !FILE_A,
            _ => u64::MAX,
        }
    }

    #[inline]
    fn board(self) -> u64 {
        layout::board(self.geometry())
    }

    #[inline]
    pub(super) fn crowning_rank(self) -> u64 {
        layout::crowning_rank(self.geometry(), S::COLOR)
    }

    #[inline]
    fn is_large(self) -> bool {
        self.geometry().size() > 8
    }

    #[inline(always)]
    pub(super) fn empty<V: Lanes>(self, boards: Boards<V>) -> V {
        V::splat(self.board()) ^ (boards.us | boards.them)
    }

    /// Moves bits by some steps, with no care for the edges: for squares known to stay on board.
    #[inline(always)]
    pub(super) fn shift<V: Lanes>(self, bits: V, dir: Dir, steps: u32) -> V {
        let by = self.stride(dir).wrapping_mul(steps);
        if dir >= 2 { bits.shl(by) } else { bits.shr(by) }
    }

    /// One step. A piece that leaves the board ends on no square, so mask the result with some.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn step<V: Lanes>(self, bits: V, dir: Dir) -> V {
        self.shift(bits, dir, 1) & V::splat(self.reachable(dir))
    }

    /// `from`, and the runs of `empty` squares that lead away from it: a Kogge-Stone fill.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn slide<V: Lanes>(self, from: V, dir: Dir, empty: V) -> V {
        let open = empty & V::splat(self.reachable(dir));
        let run = from | (open & self.shift(from, dir, 1));
        let open2 = open & self.shift(open, dir, 1);
        let run = run | (open2 & self.shift(run, dir, 2));
        let open4 = open2 & self.shift(open2, dir, 2);
        let run = run | (open4 & self.shift(run, dir, 4));
        // That makes seven steps, and the 10x10 board needs nine.
        if self.is_large() {
            run | (open2 & self.shift(run, dir, 2))
        } else {
            run
        }
    }

    /// Those of `pieces` that have an empty square behind them, seen along `dir`.
    #[inline(always)]
    pub(super) fn exposed<V: Lanes>(self, pieces: V, dir: Dir, empty: V) -> V {
        pieces & self.step(empty, back(dir))
    }
}
