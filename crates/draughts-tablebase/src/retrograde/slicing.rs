//! The slices of an ending, and the order in which they can be solved.

use std::cmp::Reverse;
use std::ops::Range;

use draughts_core::{Color, raw};

use super::kings::Kings;
use super::steps::{Steps, one_step_before};
use crate::board::{Board, Shape, each_bit};
use crate::grid::Grid;
use crate::material::Material;

/// The two sides. White has the pieces that the ending gives the mover.
pub(super) const COLORS: [Color; 2] = [Color::White, Color::Black];

/// A slice, as the group of White's men and that of Black's.
pub(crate) type Groups = [usize; 2];

/// The placements of one side's men, furthest advanced first. Those that sideways moves can lead
/// between are neighbours, and make a *group*.
#[derive(Clone, Debug)]
pub(super) struct Men {
    words: Vec<u64>,
    /// The digit of each of `words`.
    pub(super) digits: Vec<usize>,
    /// The inverse of `digits`.
    pub(super) order: Vec<usize>,
    /// Where each group starts, and the last one ends.
    starts: Vec<usize>,
    /// The groups, by the ranks that their men have gone in all.
    by_advance: Vec<Range<usize>>,
    /// For each of `words`, those that are a sideways move from it. `None` on a diagonal board.
    pub(super) sideways: Option<Steps>,
}

impl Men {
    fn new(board: &Board, color: Color, count: usize) -> Self {
        let words = board.words(color, 0, count);
        let advances = |digit: usize| each_bit(words[digit]).map(|man| board.advance(color, man));
        let advance = |digit| advances(digit).sum::<usize>();
        let group = |digit| match board.rules.geometry().is_diagonal() {
            true => digit as u64,
            // How many men each rank has.
            false => advances(digit).map(|rank| 1 << (4 * rank)).sum(),
        };
        let mut digits = Vec::from_iter(0..words.len());
        digits.sort_by_cached_key(|&digit| (Reverse(advance(digit)), group(digit)));

        let mut order = vec![0; words.len()];
        (digits.iter().enumerate()).for_each(|(at, &digit)| order[digit] = at);
        let (mut starts, mut by_advance) = (vec![0], vec![0..0; advance(digits[0]) + 1]);
        for (at, members) in digits.chunk_by(|&a, &b| group(a) == group(b)).enumerate() {
            starts.push(starts[at] + members.len());
            let groups = &mut by_advance[advance(members[0])];
            *groups = if groups.end == 0 { at } else { groups.start }..at + 1;
        }
        let words = Vec::from_iter(digits.iter().map(|&digit| words[digit]));
        let beside = |word| {
            let position = raw::position(board.rules, !color, [0, word, 0, 0]);
            let origins = move |to| raw::origins(&position, to) & board.rank_of(to);
            one_step_before(word, origins).map(|word| order[board.digit(color, word).1 as usize])
        };
        Self {
            sideways: (!board.rules.geometry().is_diagonal()).then(|| Steps::new(&words, beside)),
            words,
            digits,
            order,
            starts,
            by_advance,
        }
    }

    #[inline]
    pub(super) fn group(&self, group: usize) -> Range<usize> {
        self.starts[group]..self.starts[group + 1]
    }

    fn groups(&self) -> usize {
        self.starts.len() - 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Slicing {
    /// With White to move.
    pub(crate) material: Material,
    pub(super) men: [Men; 2],
    pub(super) kings: [Kings; 2],
    /// Of the whole table, for each side to move.
    shapes: [Shape; 2],
}

impl Slicing {
    pub(crate) fn new(board: &Board, material: Material) -> Self {
        Self {
            material,
            men: [0, 1].map(|side| Men::new(board, COLORS[side], material.side(side).0)),
            kings: [0, 1].map(|side| Kings::new(board, COLORS[side], material.side(side).1)),
            shapes: [material, material.opposite()].map(|material| board.shape(material)),
        }
    }

    /// No slice of an ending has more entries, with both sides to move. It saturates.
    pub(crate) fn most_entries(board: &Board, material: Material) -> u64 {
        let (geometry, mut shape) = (board.rules.geometry(), board.shape(material));
        for side in 0..2 {
            let choices = match geometry.is_diagonal() {
                true => 1,
                false => u64::from(geometry.size()),
            };
            shape.0[side] = choices.saturating_pow(material.0[side].into());
        }
        (shape.entries().saturating_mul(2)).min(board.entries(material))
    }

    /// How many entries one placement of the men has, with one side to move.
    pub(crate) fn row(&self) -> u64 {
        self.shapes[0].stride(1)
    }

    /// Whether both sides have the same pieces. Turning the board round then takes each slice to
    /// another, and only one of the two is solved.
    pub(super) fn is_even(&self) -> bool {
        self.material == self.material.opposite()
    }

    /// For each level in turn, its slices.
    pub(crate) fn levels(&self) -> impl Iterator<Item = impl Iterator<Item = Groups> + Clone> {
        let [white, black] = self.men.each_ref().map(|men| &men.by_advance);
        (0..white.len() + black.len()).rev().map(move |level| {
            let slices = (0..=level).flat_map(move |ours| {
                let whites = white.get(ours).cloned().unwrap_or_default();
                let blacks = black.get(level - ours).cloned().unwrap_or_default();
                whites.flat_map(move |white| blacks.clone().map(move |black| [white, black]))
            });
            slices.filter(|[white, black]| !self.is_even() || white <= black)
        })
    }

    /// The slice after this one, in an order for one thread. The first is `[0, 0]`.
    pub(crate) fn next(&self, [white, black]: Groups) -> Option<Groups> {
        if black + 1 < self.men[1].groups() {
            return Some([white, black + 1]);
        }
        let first = if self.is_even() { white + 1 } else { 0 };
        (white + 1 < self.men[0].groups()).then_some([white + 1, first])
    }

    /// The slice that has White's men and Black's on these digits.
    pub(crate) fn find(&self, digits: [u64; 2]) -> Option<Groups> {
        let group = |side: usize| {
            let at = self.men[side].order.get(digits[side] as usize)?;
            Some(self.men[side].starts.partition_point(|start| start <= at) - 1)
        };
        Some([group(0)?, group(1)?])
    }

    /// The positions of a slice with one side to move.
    #[inline]
    pub(super) fn grid<'a>(&'a self, board: &'a Board, groups: Groups, side: usize) -> Grid<'a> {
        let men = |side: usize| &self.men[side].words[self.men[side].group(groups[side])];
        let (ours, theirs, mut shape) = (men(side), men(1 - side), self.shapes[side]);
        (shape.0[0], shape.0[1]) = (ours.len() as u64, theirs.len() as u64);
        Grid {
            board,
            turn: COLORS[side],
            words: [
                ours,
                theirs,
                &self.kings[side].words,
                &self.kings[1 - side].words,
            ],
            shape,
        }
    }
}
