//! The pieces of an ending, and the numbering of their placements.

use std::collections::BTreeSet;

use crate::grid::{Grid, View};

/// No kind of piece is more numerous than this in an ending that the solver takes.
pub(super) const MOST_PIECES: usize = 4;

/// `CHOOSE[k][n]` is the number of ways to put `k` like pieces on `n` squares.
static CHOOSE: [[u32; 65]; MOST_PIECES + 1] = {
    let mut table = [[1; 65]; MOST_PIECES + 1];
    let mut k = 1;
    while k <= MOST_PIECES {
        table[k][0] = 0;
        let mut n = 1;
        while n <= 64 {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    table
};

/// How many there are of the mover's men and kings, then of the other side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material([usize; 4]);

impl Material {
    /// One more than the largest [`Self::slot`].
    pub(super) const SLOTS: usize = (MOST_PIECES + 1).pow(4);

    #[inline]
    pub(super) fn of(view: View) -> Self {
        Self(view.words().map(|word| word.count_ones() as usize))
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        self.0
            .iter()
            .fold(0, |slot, n| slot * (MOST_PIECES + 1) + n)
    }

    pub(super) fn pieces(self) -> usize {
        self.0.iter().sum()
    }

    /// The same pieces with the other side to move.
    pub(super) fn opposite(self) -> Self {
        let [men, kings, their_men, their_kings] = self.0;
        Self([their_men, their_kings, men, kings])
    }

    /// This material and all that captures and crownings can make of it, with either side to move.
    /// Each comes after everything that it can become.
    pub(super) fn reachable(self) -> Vec<Self> {
        let mut found = BTreeSet::new();
        let mut waiting = vec![self];
        while let Some(material) = waiting.pop() {
            if !found.insert(material) {
                continue;
            }
            let [men, kings, a, b] = material.0;
            waiting.push(material.opposite());
            if men > 0 {
                waiting.extend([
                    Self([men - 1, kings, a, b]),
                    Self([men - 1, kings + 1, a, b]),
                ]);
            }
            if kings > 0 {
                waiting.push(Self([men, kings - 1, a, b]));
            }
        }
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|material| (material.pieces(), material.0[0] + material.0[2]));
        found
    }

    /// The length of its table. Each kind of piece is numbered as if it had the board to itself,
    /// so some entries stand for no position.
    pub(super) fn entries(self, grid: &Grid) -> usize {
        let ways = self.0.map(|count| CHOOSE[count][grid.squares] as usize);
        ways.iter().product()
    }
}

/// Where a position stands in the table of its material.
#[inline]
pub(super) fn index(view: View, grid: &Grid) -> usize {
    view.words().into_iter().fold(0, |index, mut word| {
        let (mut count, mut rank) = (0, 0);
        while word != 0 {
            count += 1;
            rank += CHOOSE[count][word.trailing_zeros() as usize];
            word &= word - 1;
        }
        index * CHOOSE[count][grid.squares] as usize + rank as usize
    })
}

/// The inverse of [`index`], for one material.
pub(super) struct Placements([Vec<u64>; 4]);

impl Placements {
    pub(super) fn new(material: Material, grid: &Grid) -> Self {
        Self(material.0.map(|count| words_with(count, grid.squares)))
    }

    /// The pieces at an index. They may overlap.
    #[inline]
    pub(super) fn view(&self, mut index: u32) -> View {
        let mut next = |kind: usize| {
            let words = &self.0[kind];
            let word = words[(index % words.len() as u32) as usize];
            index /= words.len() as u32;
            word
        };
        View {
            their_kings: next(3),
            their_men: next(2),
            kings: next(1),
            men: next(0),
        }
    }
}

/// Every word with `count` of its lowest `squares` bits set, in rising order.
fn words_with(count: usize, squares: usize) -> Vec<u64> {
    if count == 0 {
        return vec![0];
    }
    let under = |top| {
        words_with(count - 1, top)
            .into_iter()
            .map(move |rest| rest | 1 << top)
    };
    (0..squares).flat_map(under).collect()
}
