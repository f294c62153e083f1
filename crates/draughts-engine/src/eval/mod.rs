//! The worth of a quiet position: a weighted sum of terms, in hundredths of a man.

mod side;
mod terms;
mod weights;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use draughts_core::{
    CaptureLines, Color, Geometry, Goal, KingRange, Landing, Position, Rules, Variant,
};

use crate::score::{MAX_ESTIMATE, Value};
use side::Side;
use terms::{Army, Counts};
pub use terms::{TERMS, Term};

/// The boards for which the evaluation is compiled with its masks as constants. Any other board
/// gets the same values, more slowly.
const COMPILED: [Geometry; 5] = [
    Geometry::Diagonal8,
    Geometry::Diagonal10,
    Geometry::Orthogonal8,
    Geometry::Mirrored8,
    Geometry::Mirrored8FromWhite,
];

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
pub struct Weights {
    /// By [`Term`], on a full board.
    pub early: [i16; TERMS],
    /// By [`Term`], on an empty board.
    pub late: [i16; TERMS],
    /// Whether to mark down a lead that a flying king is likely to hold to a draw.
    knows_draws: bool,
}

impl Weights {
    /// The weights that are compiled in, or those of the nearest rule set that has some.
    pub fn new(evaluation: Evaluation, variant: Variant) -> Self {
        let flying = variant.king_range() == KingRange::Flying;
        let giveaway = variant.goal() == Goal::Giveaway;
        let (is_diagonal, size) = (variant.geometry().is_diagonal(), variant.geometry().size());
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
            (false, true) if !is_diagonal => weights::TURKISH,
            (false, true) if size <= 8 => weights::RUSSIAN,
            (false, true) => weights::INTERNATIONAL,
        };
        // With other landings or more lines, two kings can catch one.
        let is_king_elusive = flying
            && is_diagonal
            && variant.landing() == Landing::Anywhere
            && variant.capture_lines() == CaptureLines::FourWays;
        let mut weights = Self {
            early: [0; TERMS],
            late: [0; TERMS],
            knows_draws: evaluation == Evaluation::Standard && is_king_elusive && !giveaway,
        };
        for &(term, early, late) in rows {
            (weights.early[term as usize], weights.late[term as usize]) = (early, late);
        }
        weights
    }

    /// The terms that have a weight.
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        let has_weight = |&term: &Term| self.early[term as usize] | self.late[term as usize] != 0;
        Term::ALL.iter().copied().filter(has_weight)
    }

    /// What each early weight and each late one is multiplied by, in White's evaluation.
    pub fn factors<R: Rules>(&self, position: &Position<R>) -> [[f64; TERMS]; 2] {
        let (sides, armies) = (Side::both(position.variant().geometry()), armies(position));
        let counts = white_less_black(&sides, armies, position.turn(), u32::MAX);
        let white_leads = self.for_white(&sides, armies, position.turn(), u32::MAX) > 0;
        let (pieces, full) = fullness(armies, sides[0].geometry);
        let divisor = f64::from(full * self.drawishness(armies, white_leads));
        [pieces, full - pieces]
            .map(|share| counts.map(|count| f64::from(Value::from(count) * share) / divisor))
    }

    #[inline(always)]
    fn for_white(&self, sides: &[Side; 2], armies: [Army; 2], turn: Color, wanted: u32) -> Value {
        // This tells the compiler which squares are in play.
        let board = sides[0].geometry.squares();
        let armies = [armies[0].within(board), armies[1].within(board)];
        let counts = white_less_black(sides, armies, turn, wanted);
        let sum = |weights: &[i16; TERMS]| -> Value {
            let products = weights.iter().zip(&counts);
            products
                .map(|(&w, &n)| Value::from(w) * Value::from(n))
                .sum()
        };
        let (pieces, full) = fullness(armies, sides[0].geometry);
        let mut value = (sum(&self.early) * pieces + sum(&self.late) * (full - pieces)) / full;
        if !(armies[0].kings | armies[1].kings).is_empty() {
            value /= self.drawishness(armies, value > 0);
        }
        value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// What to divide a lead by. Three pieces seldom catch a flying king, and one spare man seldom
    /// wins once both sides have crowned.
    #[inline(always)]
    fn drawishness(&self, [white, black]: [Army; 2], white_leads: bool) -> Value {
        let (ahead, behind) = if white_leads {
            (white, black)
        } else {
            (black, white)
        };
        if !self.knows_draws || behind.kings.is_empty() {
            return 1;
        }
        let (men, kings) = (ahead.men.len(), ahead.kings.len());
        if men + kings <= 3 {
            8
        } else if kings <= behind.kings.len() && men <= behind.men.len() + 2 || men + kings <= 4 {
            2
        } else {
            1
        }
    }
}

type ForWhite = fn(&Evaluator, &[Army; 2], Color) -> Value;

/// The weights at work on one board.
#[derive(Clone)]
pub(crate) struct Evaluator {
    weights: Weights,
    /// The terms that have a weight. No other is counted.
    wanted: u32,
    sides: [Side; 2],
    for_white: ForWhite,
    /// The most by which a weakened engine misjudges a position.
    pub(crate) noise: Value,
    pub(crate) seed: u64,
}

impl Evaluator {
    pub(crate) fn new(weights: Weights, geometry: Geometry) -> Self {
        let compiled: [ForWhite; COMPILED.len()] = [
            Self::compiled::<0>,
            Self::compiled::<1>,
            Self::compiled::<2>,
            Self::compiled::<3>,
            Self::compiled::<4>,
        ];
        let place = COMPILED.iter().position(|&other| other == geometry);
        Self {
            weights,
            wanted: weights.terms().fold(0, |bits, term| bits | term.bit()),
            sides: Side::both(geometry),
            for_white: place.map_or(Self::general, |place| compiled[place]),
            noise: 0,
            seed: 0,
        }
    }

    /// The worth of a position to the side to move.
    #[inline]
    pub(crate) fn evaluate<R: Rules>(&self, position: &Position<R>) -> Value {
        let turn = position.turn();
        let value = (self.for_white)(self, &armies(position), turn);
        let value = if turn == Color::White { value } else { -value };
        if self.noise == 0 {
            return value;
        }
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let random = hasher.hash_one((position.hash64(), self.seed));
        value + (random % (2 * self.noise as u64 + 1)) as Value - self.noise
    }

    fn compiled<const BOARD: usize>(&self, armies: &[Army; 2], turn: Color) -> Value {
        let sides = &const { Side::both(COMPILED[BOARD]) };
        self.weights.for_white(sides, *armies, turn, self.wanted)
    }

    fn general(&self, armies: &[Army; 2], turn: Color) -> Value {
        self.weights
            .for_white(&self.sides, *armies, turn, self.wanted)
    }
}

/// White's pieces, then Black's.
#[inline(always)]
fn armies<R: Rules>(position: &Position<R>) -> [Army; 2] {
    let army = |color| Army {
        men: position.men(color),
        kings: position.kings(color),
    };
    [army(Color::White), army(Color::Black)]
}

#[inline(always)]
fn white_less_black(
    sides: &[Side; 2],
    [white, black]: [Army; 2],
    turn: Color,
    wanted: u32,
) -> Counts {
    let (mut counts, is_whites) = ([0; TERMS], turn == Color::White);
    terms::count(
        &sides[0],
        [white, black],
        is_whites,
        &mut counts,
        (1, wanted),
    );
    terms::count(
        &sides[1],
        [black, white],
        !is_whites,
        &mut counts,
        (-1, wanted),
    );
    counts
}

/// The pieces on the board, and how many a full board has.
#[inline(always)]
fn fullness([white, black]: [Army; 2], geometry: Geometry) -> (Value, Value) {
    // The two ranks between the armies are empty, and on the orthogonal board the back rows too.
    let empty_ranks = if geometry.is_diagonal() { 2 } else { 4 };
    let full = geometry.squares().len() - empty_ranks * geometry.rank(0).len();
    let pieces = white.all().len() + black.all().len();
    (pieces as Value, full as Value)
}

#[cfg(test)]
mod tests {
    use draughts_core::random_openings;

    use super::*;

    #[test]
    fn the_factors_that_the_trainer_fits_add_up_to_the_evaluation() {
        for &variant in Variant::PRESETS {
            let weights = Weights::new(Evaluation::Standard, variant);
            let evaluator = Evaluator::new(weights, variant.geometry());
            for game in random_openings(variant, 24, 1).take(20) {
                let factors = weights.factors(game.position()).into_iter().flatten();
                let products = factors.zip(weights.early.iter().chain(&weights.late));
                let sum: f64 = products.map(|(f, &w)| f * f64::from(w)).sum();
                let value = f64::from(evaluator.evaluate(game.position()));
                let is_whites = game.position().turn() == Color::White;
                let error = sum - if is_whites { value } else { -value };
                assert!(error.abs() <= 1.0, "{}", game.position().fen());
            }
        }
    }
}
