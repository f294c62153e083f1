//! The pieces of an ending.

use std::cmp::Ordering;
use std::fmt;

use draughts_core::{Finish, Position, Variant, raw};

/// How many there are of the mover's men, the other side's men, the mover's kings and the other
/// side's kings. Everything about the four kinds is kept in that order.
///
/// A material sorts after all that captures and crownings can make of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Material(pub(crate) [u8; 4]);

impl Material {
    pub(crate) fn of(words: [u64; 4]) -> Self {
        Self(words.map(|word| word.count_ones() as u8))
    }

    /// A position's pieces, as if White were to move.
    pub(crate) fn at(position: &Position) -> Self {
        let [men, kings, their_men, their_kings] = raw::words_by_color(position);
        Self::of([men, their_men, kings, their_kings])
    }

    /// The men and the kings of the mover (side 0), or of the other.
    #[inline(always)]
    pub(crate) fn side(self, side: usize) -> (usize, usize) {
        (self.0[side].into(), self.0[side + 2].into())
    }

    pub(crate) fn pieces(self) -> usize {
        self.0.into_iter().map(usize::from).sum()
    }

    /// The same pieces with the other side to move.
    pub(crate) fn opposite(self) -> Self {
        let [men, their_men, kings, their_kings] = self.0;
        Self([their_men, men, their_kings, kings])
    }

    /// The one of it and its opposite that names their ending: the mover has more pieces, or as
    /// many and no fewer men.
    pub(crate) fn ending(self) -> Self {
        let weight = |(men, kings)| (men + kings, men);
        match weight(self.side(0)) >= weight(self.side(1)) {
            true => self,
            false => self.opposite(),
        }
    }

    /// This material, and its opposite if that differs.
    pub(crate) fn turns(self) -> impl Iterator<Item = Self> {
        let count = if self == self.opposite() { 1 } else { 2 };
        [self, self.opposite()].into_iter().take(count)
    }

    /// Whether the game is over, wherever the pieces stand. Such a material has no table.
    #[inline]
    pub(crate) fn ends_game(self, rules: Variant) -> bool {
        let [men, their_men, kings, their_kings] = self.0;
        men | kings == 0
            || their_men | their_kings == 0
            || (rules.finish() == Finish::FirstKing && kings | their_kings != 0)
    }

    /// Every ending of exactly so many pieces, in order.
    pub(crate) fn endings(rules: Variant, pieces: u8) -> impl Iterator<Item = Self> {
        let sides = (pieces.div_ceil(2)..pieces).map(move |ours| (ours, pieces - ours));
        let all = sides.flat_map(|(ours, theirs)| {
            (0..=ours).flat_map(move |men| {
                (0..=theirs).map(move |other| Self([men, other, ours - men, theirs - other]))
            })
        });
        all.filter(move |material| material.ending() == *material && !material.ends_game(rules))
    }

    /// Whether captures and crownings can lead from this ending to that one, or they are the same.
    pub(crate) fn can_become(self, ending: Self) -> bool {
        let shrinks = |(men, kings), (fewer, later)| fewer <= men && fewer + later <= men + kings;
        (ending.turns()).any(|to| (0..2).all(|side| shrinks(self.side(side), to.side(side))))
    }

    /// Its ending and all that it can become, in order.
    pub(crate) fn reachable(self, rules: Variant) -> impl Iterator<Item = Self> {
        let all = (2..=self.pieces() as u8).flat_map(move |pieces| Self::endings(rules, pieces));
        all.filter(move |&ending| self.can_become(ending))
    }

    /// The endings that a quiet crowning makes of it.
    pub(crate) fn crowned(self) -> impl Iterator<Item = Self> {
        self.exchanged([(0, 2), (1, 3)])
    }

    /// The endings that a quiet crowning turns into it.
    pub(crate) fn uncrowned(self) -> impl Iterator<Item = Self> {
        self.exchanged([(2, 0), (3, 1)])
    }

    fn exchanged(self, kinds: [(usize, usize); 2]) -> impl Iterator<Item = Self> {
        kinds.into_iter().filter_map(move |(fewer, more)| {
            let mut counts = self.0;
            counts[fewer] = counts[fewer].checked_sub(1)?;
            counts[more] += 1;
            Some(Self(counts).ending())
        })
    }
}

impl Ord for Material {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |material: &Self| {
            let (men, kings) = material.side(0);
            (material.pieces(), men + kings, material.0)
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Material {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `2m1k-0m2k`: the mover's men and kings, then the other side's.
impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [men, their_men, kings, their_kings] = self.0;
        write!(f, "{men}m{kings}k-{their_men}m{their_kings}k")
    }
}
