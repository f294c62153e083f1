//! The worth of a quiet position: a weighted sum of terms, in hundredths of a man.

mod terms;
#[cfg(test)]
mod tuning;
mod weights;

use draughts_core::{Color, Goal, KingRange, Position, Rules, Variant};

use crate::grid::{Grid, View};
use crate::score::{MAX_ESTIMATE, Value};
use terms::{Counts, TERMS, Term};

/// How an [`Engine`](crate::Engine) judges a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evaluation {
    /// Material and position, weighed for the rule set.
    #[default]
    Standard,
    /// Material alone, negated in a giveaway game: a baseline to measure against. A short king
    /// counts a man and a half, and a flying one three men.
    Material,
}

/// The weight of each term on a full board and on an empty one. Between them it is interpolated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Weights {
    early: [i16; TERMS],
    late: [i16; TERMS],
    /// Whether to mark down a lead that a flying king is likely to hold to a draw.
    knows_draws: bool,
}

impl Weights {
    pub(crate) fn new(evaluation: Evaluation, variant: Variant) -> Self {
        let flying = variant.king_range() == KingRange::Flying;
        let giveaway = variant.goal() == Goal::Giveaway;
        let grid = Grid::of(variant.geometry());
        let (man, king) = (
            if giveaway { -100 } else { 100 },
            if flying { 6 } else { 3 },
        );
        let material = [
            (Term::Man, man, man),
            (Term::King, man * king / 2, man * king / 2),
        ];
        let rows = match (giveaway, flying) {
            _ if evaluation == Evaluation::Material => &material,
            (true, false) => weights::GIVEAWAY,
            (true, true) => weights::FLYING_GIVEAWAY,
            (false, false) => weights::ENGLISH,
            _ if !grid.diagonal => weights::TURKISH,
            _ if grid.size == 8 => weights::RUSSIAN,
            _ => weights::INTERNATIONAL,
        };
        let mut weights = Self {
            early: [0; TERMS],
            late: [0; TERMS],
            knows_draws: evaluation == Evaluation::Standard && flying && !giveaway && grid.diagonal,
        };
        for &(term, early, late) in rows {
            (weights.early[term as usize], weights.late[term as usize]) = (early, late);
        }
        weights
    }

    pub(crate) fn knows_draws(&self) -> bool {
        self.knows_draws
    }

    /// The worth of a position to the side to move.
    #[inline]
    pub(crate) fn evaluate<R: Rules>(&self, position: &Position<R>) -> Value {
        let grid = Grid::of(position.variant().geometry());
        let (white, turn) = (View::of_white(position), position.turn());
        let value = match (grid.diagonal, grid.size) {
            (false, _) => self.for_white::<64>(white, turn),
            (true, 8) => self.for_white::<32>(white, turn),
            (true, _) => self.for_white::<50>(white, turn),
        };
        if turn == Color::White { value } else { -value }
    }

    /// It is compiled once for each board, so that the masks are constants.
    fn for_white<const SQUARES: usize>(&self, white: View, turn: Color) -> Value {
        let grid = match SQUARES {
            32 => &Grid::DIAGONAL_8,
            50 => &Grid::DIAGONAL_10,
            _ => &Grid::ORTHOGONAL_8,
        };
        let counts = white_less_black(white, turn, grid);
        let sum = |weights: &[i16; TERMS]| -> Value {
            let products = weights.iter().zip(&counts);
            products
                .map(|(&w, &n)| Value::from(w) * Value::from(n))
                .sum()
        };
        let (pieces, full) = fullness(white, grid);
        let mut value = (sum(&self.early) * pieces + sum(&self.late) * (full - pieces)) / full;
        if self.knows_draws && white.kings | white.their_kings != 0 {
            value /= drawishness(white, value > 0);
        }
        value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}

#[inline(always)]
fn white_less_black(white: View, turn: Color, grid: &Grid) -> Counts {
    let mut counts = [0; TERMS];
    terms::count(white, grid, turn == Color::White, &mut counts, 1);
    terms::count(
        white.opposite(grid),
        grid,
        turn == Color::Black,
        &mut counts,
        -1,
    );
    counts
}

/// The pieces on the board, and how many a game starts with.
#[inline(always)]
fn fullness(view: View, grid: &Grid) -> (Value, Value) {
    let full = if grid.diagonal {
        grid.squares - grid.size
    } else {
        grid.squares / 2
    };
    (
        (grid.board ^ view.empty(grid)).count_ones() as Value,
        full as Value,
    )
}

/// What to divide a lead by. Three pieces seldom catch a flying king, and one spare man seldom
/// wins once both sides have crowned.
#[inline]
fn drawishness(white: View, white_leads: bool) -> Value {
    let [a, b, c, d] = white.words().map(u64::count_ones);
    let [men, kings, their_men, their_kings] = if white_leads {
        [a, b, c, d]
    } else {
        [c, d, a, b]
    };
    if their_kings == 0 {
        1
    } else if men + kings <= 3 {
        8
    } else if kings <= their_kings && men <= their_men + 2 || men + kings <= 4 {
        2
    } else {
        1
    }
}
