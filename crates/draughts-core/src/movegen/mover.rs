//! The rule switches and the side to move, as the shifts and masks that the kernels need.

use core::marker::PhantomData;

use super::lanes::Lanes;
use super::{Boards, Style};
use crate::board::{Color, Geometry, layout};
use crate::rules::{
    Crowning, KingRange, Lifting, ManCaptures, Obligation, Priority, Rules, Variant,
};

/// One of four directions, clockwise from up-left on a diagonal board and from up on the
/// orthogonal one. `dir ^ 1` and `dir ^ 3` are at right angles to `dir`.
pub(super) type Dir = usize;

#[inline(always)]
pub(super) const fn back(dir: Dir) -> Dir {
    dir ^ 2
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
        use $crate::rules::{English, International, Rules, Russian, Turkish, Variant};
        let variant = Rules::variant(&$rules);
        if variant.moves_like(Variant::ENGLISH) {
            with_side!(English, $turn, |$mover| $body)
        } else if variant.moves_like(Variant::INTERNATIONAL) {
            with_side!(International, $turn, |$mover| $body)
        } else if variant.moves_like(Variant::RUSSIAN) {
            with_side!(Russian, $turn, |$mover| $body)
        } else if variant.moves_like(Variant::TURKISH) {
            with_side!(Turkish, $turn, |$mover| $body)
        } else {
            with_side!($rules, $turn, |$mover| $body)
        }
    }};
}
pub(super) use specialise;

/// Whether [`specialise`] has code of its own for these rules.
#[inline(always)]
pub(super) fn is_specialised(variant: Variant) -> bool {
    Variant::PRESETS
        .iter()
        .any(|&preset| variant.moves_like(preset))
}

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

    #[inline(always)]
    pub(super) fn geometry(self) -> Geometry {
        self.0.variant().geometry()
    }

    #[inline(always)]
    pub(super) fn style(self) -> Style {
        Style::of(self.0.variant())
    }

    #[inline(always)]
    pub(super) fn kings_fly(self) -> bool {
        self.0.variant().king_range() == KingRange::Flying
    }

    #[inline(always)]
    pub(super) fn must_capture(self) -> bool {
        self.0.variant().obligation() == Obligation::Compulsory
    }

    #[inline(always)]
    pub(super) fn must_take_most(self) -> bool {
        self.0.variant().priority() == Priority::MostPieces
    }

    #[inline(always)]
    pub(super) fn lifts_at_once(self) -> bool {
        self.0.variant().lifting() == Lifting::AfterJump
    }

    #[inline(always)]
    pub(super) fn crowning(self) -> Crowning {
        self.0.variant().crowning()
    }

    #[inline(always)]
    pub(super) fn man_moves(self, dir: Dir) -> bool {
        match (self.geometry().is_diagonal(), S::COLOR) {
            (true, Color::White) => dir < 2,
            (true, Color::Black) => dir >= 2,
            (false, Color::White) => dir != 2,
            (false, Color::Black) => dir != 0,
        }
    }

    #[inline(always)]
    pub(super) fn man_takes(self, dir: Dir) -> bool {
        self.man_moves(dir) || self.0.variant().man_captures() == ManCaptures::AnyDirection
    }

    #[inline(always)]
    pub(super) fn crowning_rank<V: Lanes>(self) -> V {
        V::splat(layout::crowning_rank(self.geometry(), S::COLOR))
    }

    #[inline(always)]
    pub(super) fn empty<V: Lanes>(self, boards: Boards<V>) -> V {
        V::splat(layout::board(self.geometry())) ^ (boards.us | boards.them)
    }

    /// How far a step moves a bit.
    #[inline(always)]
    pub(super) fn offset(self, dir: Dir) -> i32 {
        if self.geometry().is_diagonal() {
            [-6, -5, 6, 5][dir]
        } else {
            [-8, 1, 8, -1][dir]
        }
    }

    /// Moves bits by some steps, with no care for the edges: for squares known to stay on board.
    #[inline(always)]
    pub(super) fn shift<V: Lanes>(self, bits: V, dir: Dir, steps: u32) -> V {
        let by = self.offset(dir).unsigned_abs() * steps;
        if self.offset(dir) > 0 {
            bits.shl(by)
        } else {
            bits.shr(by)
        }
    }

    /// Drops the squares that a step could reach only by wrapping round the board.
    #[inline(always)]
    fn unwrapped<V: Lanes>(self, bits: V, dir: Dir) -> V {
        match self.offset(dir) {
            1 => bits & V::splat(!FILE_A),
            -1 => bits & V::splat(!(FILE_A << 7)),
            _ => bits,
        }
    }

    /// One step. A piece that leaves the board ends on no square, so mask the result with some.
    #[inline(always)]
    pub(super) fn step<V: Lanes>(self, bits: V, dir: Dir) -> V {
        self.unwrapped(self.shift(bits, dir, 1), dir)
    }

    /// `from`, and the runs of `empty` squares that lead away from it: a Kogge-Stone fill.
    #[inline(always)]
    pub(super) fn slide<V: Lanes>(self, from: V, dir: Dir, empty: V) -> V {
        let open = self.unwrapped(empty, dir);
        let run = from | (open & self.shift(from, dir, 1));
        let open2 = open & self.shift(open, dir, 1);
        let run = run | (open2 & self.shift(run, dir, 2));
        let open4 = open2 & self.shift(open2, dir, 2);
        let run = run | (open4 & self.shift(run, dir, 4));
        // That makes seven steps, and the 10x10 board needs nine.
        if self.geometry().size() > 8 {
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
