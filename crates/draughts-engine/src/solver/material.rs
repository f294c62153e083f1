//! The pieces of an ending, and the numbering of their placements.

use std::collections::BTreeSet;

use draughts_core::{Color, Finish, Geometry, Variant};

use super::view::{LONGEST_RUN, View, counts_king_runs};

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
        Self(view.words.map(|word| word.count_ones() as usize))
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
    /// Each comes after everything that it can become. Those in which the game is over are left out.
    pub(super) fn reachable(self, variant: Variant) -> Vec<Self> {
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
        found.retain(|material| !material.ends_game(variant));
        found.sort_by_key(|material| (material.pieces(), material.0[0] + material.0[2]));
        found
    }

    /// Whether the game is over, wherever the pieces stand. Such a material has no table.
    #[inline]
    pub(super) fn ends_game(self, variant: Variant) -> bool {
        let [men, kings, their_men, their_kings] = self.0;
        men + kings == 0
            || their_men + their_kings == 0
            || (variant.finish() == Finish::FirstKing && kings + their_kings > 0)
    }

    /// How many values each of [`View::runs`] can have. A side without a man has no run.
    #[inline]
    pub(super) fn runs(self, variant: Variant) -> [usize; 2] {
        let is_counted = |men| men > 0 && counts_king_runs(variant);
        let runs = |men, kings| 1 + usize::from(is_counted(men)) * kings * LONGEST_RUN;
        [runs(self.0[0], self.0[1]), runs(self.0[2], self.0[3])]
    }

    /// The length of its table. Each kind of piece is numbered as if it had the board to itself,
    /// so some entries stand for no position.
    pub(super) fn entries(self, variant: Variant) -> usize {
        let squares = variant.geometry().squares().len();
        let ways = self.0.map(|count| CHOOSE[count][squares] as usize);
        ways.iter().chain(&self.runs(variant)).product()
    }
}

impl View {
    /// Where it stands in the table of its material.
    #[inline]
    pub(super) fn index(self, variant: Variant) -> usize {
        let squares = usize::from(variant.geometry().square_count());
        let index = self.words.into_iter().fold(0, |index, mut word| {
            let (mut count, mut rank) = (0, 0);
            while word != 0 {
                count += 1;
                rank += CHOOSE[count][word.trailing_zeros() as usize];
                word &= word - 1;
            }
            index * CHOOSE[count][squares] as usize + rank as usize
        });
        if !counts_king_runs(variant) {
            return index;
        }
        let [ours, theirs] = Material::of(self).runs(variant);
        (index * ours + self.runs[0]) * theirs + self.runs[1]
    }
}

/// The inverse of [`View::index`], for one material.
#[derive(Clone)]
pub(super) struct Placements {
    words: [Vec<u64>; 4],
    runs: [usize; 2],
    len: usize,
    /// Where the mover's men would be kings, and the other side's.
    crowning: [u64; 2],
}

impl Placements {
    pub(super) fn new(material: Material, variant: Variant) -> Self {
        let geometry = variant.geometry();
        let words = |count| words_with(count, geometry.squares().len());
        Self {
            words: material.0.map(words),
            runs: material.runs(variant),
            len: material.entries(variant),
            crowning: [Color::White, Color::Black].map(|color| crowning_word(geometry, color)),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The pieces at an index.
    #[inline]
    pub(super) fn view(&self, mut index: u32) -> View {
        let mut view = View::default();
        if self.runs != [1; 2] {
            let (all, theirs) = (self.runs[0] * self.runs[1], self.runs[1]);
            view.runs = [index as usize % all / theirs, index as usize % theirs];
            index /= all as u32;
        }
        for (word, words) in view.words.iter_mut().zip(&self.words).rev() {
            *word = words[(index % words.len() as u32) as usize];
            index /= words.len() as u32;
        }
        view
    }

    /// Whether no pieces overlap, and no man stands where it would be a king. Building the position
    /// would tell too, but at the cost of a message.
    #[inline]
    pub(super) fn is_possible(&self, view: View) -> bool {
        let [men, kings, their_men, their_kings] = view.words;
        let overlap = (men & kings) | (their_men & their_kings);
        let overlap = overlap | ((men | kings) & (their_men | their_kings));
        overlap | (men & self.crowning[0]) | (their_men & self.crowning[1]) == 0
    }
}

fn crowning_word(geometry: Geometry, color: Color) -> u64 {
    let squares = geometry.crowning_rank(color).iter();
    let numbers = squares.filter_map(|square| geometry.number(square));
    numbers.fold(0, |word, number| word | 1 << (number - 1))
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
