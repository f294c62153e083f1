//! Which move to try first.

use draughts_core::{Color, Move, Position, Variant, raw};

/// The rate of a move that is always best.
const ALWAYS: i32 = 1 << 12;
/// How many bits number a move: one for the side, and six for each end.
const BITS: u32 = 13;
/// Each term of a rate takes up one part in this many of an error.
const SLOWNESS: [i32; 2] = [64, 8];

/// Learns how often each move turns out best. A rate has two terms: one for the move, and one for
/// the move with the same pieces next to its ends, which tells an exchange from a blunder.
#[derive(Clone)]
pub(crate) struct History {
    terms: Box<[[i16; 1 << BITS]; 2]>,
    /// For each bit of a raw word: those of the squares round it.
    near: [u64; 64],
}

impl History {
    pub(crate) fn new(variant: Variant) -> Self {
        let (mut near, squares) = ([0; 64], Vec::from_iter(raw::squares(variant.geometry())));
        for &(bit, square) in &squares {
            for &(other_bit, other) in &squares {
                let files = square.file().abs_diff(other.file());
                let ranks = square.rank().abs_diff(other.rank());
                near[bit] |= u64::from(files.max(ranks) <= 1) << other_bit;
            }
        }
        let terms = Box::new([[0; 1 << BITS]; 2]);
        Self { terms, near }
    }

    pub(crate) fn clear(&mut self) {
        self.terms.as_flattened_mut().fill(0);
    }

    /// Where a move's terms are. Those of different surroundings may share a place.
    #[inline(always)]
    fn places(&self, position: &Position, mv: Move) -> [usize; 2] {
        let [men, their_men, kings, their_kings] = raw::words(position);
        let [from, to] =
            <[u64; 2]>::from(raw::ends(mv)).map(|end| end.trailing_zeros() as usize % 64);
        let number = usize::from(position.turn() == Color::Black) << 12 | from << 6 | to;
        let near = self.near[from] | self.near[to];
        let own = ((men | kings) & near).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let other = ((their_men | their_kings) & near).wrapping_mul(0xc0ac_29b7_c97c_50dd);
        [
            number,
            number ^ (own.wrapping_add(other) >> (64 - BITS)) as usize,
        ]
    }

    #[inline(always)]
    fn rate(&self, [plain, surrounded]: [usize; 2]) -> i32 {
        ALWAYS / 3 + i32::from(self.terms[0][plain]) + i32::from(self.terms[1][surrounded])
    }

    /// Notes whether a move that was tried turned out best.
    #[inline(always)]
    pub(super) fn learn(&mut self, position: &Position, mv: Move, was_best: bool) {
        let places = self.places(position, mv);
        let error = ALWAYS * i32::from(was_best) - self.rate(places);
        for ((terms, place), slowness) in self.terms.iter_mut().zip(places).zip(SLOWNESS) {
            terms[place] = terms[place].saturating_add((error / slowness) as i16);
        }
    }

    /// Adds a rank for each move but the one that has been `tried`.
    #[inline(always)]
    pub(super) fn rank(
        &self,
        position: &Position,
        moves: &[Move],
        tried: Option<usize>,
        ranks: &mut Vec<Ranked>,
    ) {
        for (place, &mv) in moves.iter().enumerate() {
            let mut merit = self.rate(self.places(position, mv));
            if mv.is_capture() {
                merit += ALWAYS * mv.victims().len() as i32;
            }
            if Some(place) != tried {
                ranks.push(Ranked(i64::from(merit) << 32 | (place as i64) << 1));
            }
        }
    }
}

/// A move's merit, its place among the legal moves and a mark. The more promising compares greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i64);

impl Ranked {
    /// For a move that is tried before any other is ranked.
    #[inline]
    pub(super) fn first(place: usize) -> Self {
        Self((place as i64) << 1)
    }

    #[inline]
    pub(super) fn place(self) -> usize {
        (self.0 as u32 >> 1) as usize
    }

    #[inline]
    pub(super) fn is_marked(self) -> bool {
        self.0 & 1 != 0
    }
}

/// Marks the moves whose places pass a test, and counts them. Their order does not change.
#[inline]
pub(super) fn mark(moves: &mut [Ranked], test: impl Fn(usize) -> bool) -> usize {
    let mut count = 0;
    for ranked in moves {
        let passes = test(ranked.place());
        ranked.0 |= i64::from(passes);
        count += usize::from(passes);
    }
    count
}

/// Brings the best of some moves to the front. Most nodes end after a move or two, so this beats
/// sorting.
#[inline]
pub(super) fn pick(moves: &mut [Ranked]) -> Ranked {
    let mut best = moves[0];
    for other in &mut moves[1..] {
        (best, *other) = (best.max(*other), best.min(*other));
    }
    moves[0] = best;
    best
}
