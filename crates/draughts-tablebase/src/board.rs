//! The numbering of positions. Files depend on it, so it never changes.
//!
//! Each side counts *places* from its own back rank, so the two colours share their tables. The
//! pieces of one kind make one *digit* of an index, and a quiet move changes only that one.

use std::ops::Range;

use draughts_core::{Color, KingMoves, Obligation, Position, Square, Variant, raw};

use crate::material::Material;
use crate::rules::{essence, with_draws};

/// The longest run of moves with one king, where rules limit it.
pub(crate) const LONGEST_RUN: usize = 3;

/// `CHOOSE[k][n]` is the number of ways to put `k` like pieces on `n` squares.
static CHOOSE: [[u64; 65]; 65] = {
    let mut table = [[1; 65]; 65];
    let mut k = 1;
    while k <= 64 {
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

/// One for each kind of piece, then the mover's run of king moves and the other side's.
pub(crate) type Digits = [u64; 6];

/// How many values each digit of a material has. Each kind is numbered as if it had the board to
/// itself, so some entries stand for no position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape(pub(crate) Digits);

impl Shape {
    /// It saturates.
    pub(crate) fn entries(self) -> u64 {
        self.0.into_iter().fold(1, u64::saturating_mul)
    }

    #[inline(always)]
    pub(crate) fn index(&self, digits: Digits) -> u64 {
        let ([_, b, c, d, e, f], at) = (self.0, digits);
        ((((at[0] * b + at[1]) * c + at[2]) * d + at[3]) * e + at[4]) * f + at[5]
    }

    /// How far apart two entries are that differ by one in a digit.
    pub(crate) fn stride(&self, digit: usize) -> u64 {
        self.0[digit + 1..].iter().product()
    }

    /// Whether any of its positions has a run of king moves.
    #[inline(always)]
    pub(crate) fn has_runs(&self) -> bool {
        self.0[4] | self.0[5] > 1
    }

    #[inline(always)]
    pub(crate) fn digits(&self, mut index: u64) -> Digits {
        let mut digits = [0; 6];
        for at in (0..6).rev() {
            if self.0[at] > 1 {
                (index, digits[at]) = (index / self.0[at], index % self.0[at]);
            }
        }
        digits
    }

    /// Visits the digits of some entries, each with its distance from the first.
    #[inline(always)]
    pub(crate) fn walk(&self, entries: Range<u64>, mut visit: impl FnMut(usize, Digits)) {
        let mut digits = self.digits(entries.start);
        let last = (0..6).rfind(|&at| self.0[at] > 1).unwrap_or(0);
        for offset in 0..(entries.end - entries.start) as usize {
            visit(offset, digits);
            for at in (0..=last).rev() {
                digits[at] += 1;
                if digits[at] < self.0[at] {
                    break;
                }
                digits[at] = 0;
            }
        }
    }

    /// [`index`](Self::index), in a shape with no runs.
    #[inline(always)]
    pub(crate) fn piece_index(&self, at: [u64; 4]) -> u64 {
        ((at[0] * self.0[1] + at[1]) * self.0[2] + at[2]) * self.0[3] + at[3]
    }

    /// The first four digits, in a shape with no runs.
    #[inline(always)]
    pub(crate) fn piece_digits(&self, index: u64) -> [u64; 4] {
        let [men, their_men, kings, their_kings, ..] = self.0;
        let (rest, last) = (index / their_kings, index % their_kings);
        // A slice on a diagonal board has one placement of the men.
        if men * their_men == 1 {
            return [0, 0, rest, last];
        }
        let pair = rest / kings;
        [pair / their_men, pair % their_men, rest % kings, last]
    }
}

/// A rule set's squares, as the bits of core's raw words and as places.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// Their [`essence`].
    pub(crate) rules: Variant,
    /// The same [with their draw rules](with_draws).
    pub(crate) drawn: Variant,
    /// In reading order.
    squares: Vec<(Square, u64)>,
    /// By colour and the index of a bit.
    places: [[u8; 64]; 2],
    /// All the bits of a bit's rank.
    ranks: [u64; 64],
    /// By colour and the index of a bit: where a man can advance to on an empty board.
    advances: [[u64; 64]; 2],
}

impl Board {
    pub(crate) fn new(rules: Variant) -> Self {
        let (rules, drawn) = (essence(rules), with_draws(rules));
        let squares = Vec::from_iter(
            raw::squares(rules.geometry()).map(|(bit, square)| (square, 1_u64 << bit)),
        );
        let (mut places, mut ranks) = ([[0; 64]; 2], [0; 64]);
        for (place, &(square, bit)) in squares.iter().enumerate() {
            let at = bit.trailing_zeros() as usize;
            places[Color::Black as usize][at] = place as u8;
            places[Color::White as usize][at] = (squares.len() - 1 - place) as u8;
            let beside = squares.iter().filter(|(on, _)| on.rank() == square.rank());
            ranks[at] = beside.map(|(_, bit)| bit).sum();
        }
        let mut advances = [[0; 64]; 2];
        for &(_, bit) in &squares {
            let at = bit.trailing_zeros() as usize;
            for color in [Color::White, Color::Black] {
                let position = raw::position(rules, !color, [0, bit, 0, 0]);
                for from in each_bit(raw::origins(&position, bit) & !ranks[at]) {
                    advances[color as usize][from.trailing_zeros() as usize] |= bit;
                }
            }
        }
        Self {
            rules,
            drawn,
            squares,
            places,
            ranks,
            advances,
        }
    }

    /// Where a man can advance to on an empty board.
    #[inline(always)]
    pub(crate) fn advances(&self, color: Color, man: u64) -> u64 {
        self.advances[color as usize][man.trailing_zeros() as usize % 64]
    }

    /// Whether a bit is on a side's last rank.
    #[inline(always)]
    pub(crate) fn crowns(&self, color: Color, bit: u64) -> bool {
        self.advances(color, bit) == 0
    }

    /// Some position that has a material, for the questions that depend on nothing else.
    pub(crate) fn sample(&self, material: Material) -> Position {
        let mut bits = self.squares.iter().map(|&(_, bit)| bit);
        let words = (material.0).map(|count| bits.by_ref().take(count.into()).sum());
        raw::position(self.drawn, Color::White, words)
    }

    /// Whether a side that can capture must. Files leave such positions out.
    #[inline(always)]
    pub(crate) fn must_capture(&self) -> bool {
        self.rules.obligation() == Obligation::Compulsory
    }

    /// The squares on the rank of a bit.
    #[inline(always)]
    pub(crate) fn rank_of(&self, bit: u64) -> u64 {
        self.ranks[bit.trailing_zeros() as usize % 64]
    }

    /// How many ranks a bit is from a side's back rank.
    pub(crate) fn advance(&self, color: Color, bit: u64) -> usize {
        self.place(color, bit) / self.per_rank()
    }

    /// How many squares a man has on the ranks before it, without being crowned.
    pub(crate) fn squares_ahead(&self, color: Color, man: u64) -> u64 {
        self.room(0)
            .saturating_sub((self.advance(color, man) + 1) * self.per_rank()) as u64
    }

    fn per_rank(&self) -> usize {
        self.squares.len() / usize::from(self.rules.geometry().size())
    }

    #[inline(always)]
    fn place(&self, color: Color, bits: u64) -> usize {
        usize::from(self.places[color as usize][bits.trailing_zeros() as usize % 64] % 64)
    }

    /// How many places a kind of piece has. A man is never on the last rank.
    fn room(&self, kind: usize) -> usize {
        self.squares.len() - if kind < 2 { self.per_rank() } else { 0 }
    }

    pub(crate) fn shape(&self, material: Material) -> Shape {
        let ways = |kind| CHOOSE[usize::from(material.0[kind]).min(64)][self.room(kind)];
        let runs = |side| match material.side(side) {
            (1.., kings) if self.counts_runs() => 1 + (kings * LONGEST_RUN) as u64,
            _ => 1,
        };
        Shape([ways(0), ways(1), ways(2), ways(3), runs(0), runs(1)])
    }

    /// The entries of an ending, with either side to move. It saturates.
    pub(crate) fn entries(&self, ending: Material) -> u64 {
        (self.shape(ending).entries()).saturating_mul(ending.turns().count() as u64)
    }

    /// How many like pieces there are, and their digit: the number of their places in the
    /// combinatorial number system.
    #[inline(always)]
    pub(crate) fn digit(&self, color: Color, mut word: u64) -> (u8, u64) {
        let (mut count, mut digit) = (0, 0);
        while word != 0 {
            // White's places run against the bits.
            let at = match color {
                Color::Black => word.trailing_zeros(),
                Color::White => word.ilog2(),
            };
            count += 1;
            digit += CHOOSE[count % 64][usize::from(self.places[color as usize][at as usize] % 64)];
            word ^= 1 << at;
        }
        (count as u8, digit)
    }

    /// A position's material, and where it stands in the table of that.
    #[inline(always)]
    pub(crate) fn locate(&self, position: &Position) -> (Material, Digits) {
        match position.turn() {
            Color::White => self.locate_for(Color::White, position),
            Color::Black => self.locate_for(Color::Black, position),
        }
    }

    #[inline(always)]
    fn locate_for(&self, turn: Color, position: &Position) -> (Material, Digits) {
        let words = raw::words(position);
        let (a, b) = (self.digit(turn, words[0]), self.digit(!turn, words[1]));
        let (c, d) = (self.digit(turn, words[2]), self.digit(!turn, words[3]));
        let mut digits = [a.1, b.1, c.1, d.1, 0, 0];
        if self.counts_runs() {
            digits[4] = self.run(position, turn, words[2]);
            digits[5] = self.run(position, !turn, words[3]);
        }
        (Material([a.0, b.0, c.0, d.0]), digits)
    }

    /// The word for each value of a digit.
    pub(crate) fn words(&self, color: Color, kind: usize, count: usize) -> Vec<u64> {
        let mut bits = Vec::from_iter(self.squares.iter().map(|&(_, bit)| bit));
        bits.sort_by_key(|&bit| self.place(color, bit));
        // The sets within the first places come first, so each round extends some of the last.
        (0..count).fold(vec![0], |smaller, size| {
            let places = bits.iter().enumerate().take(self.room(kind));
            let with_top = places.flat_map(|(place, top)| {
                let below = &smaller[..CHOOSE[size][place] as usize];
                below.iter().map(move |rest| rest | top)
            });
            with_top.collect()
        })
    }

    #[inline(always)]
    fn counts_runs(&self) -> bool {
        self.rules.king_moves() == KingMoves::ThreeInARow
    }

    /// The digit of a side's run: zero for none, then the counts of each king, by its place.
    fn run(&self, position: &Position, color: Color, kings: u64) -> u64 {
        let Some((square, count)) = position.king_run(color) else {
            return 0;
        };
        let is_earlier = |king| match color {
            Color::Black => self.square(king) < square,
            Color::White => self.square(king) > square,
        };
        let earlier = each_bit(kings).filter(|&king| is_earlier(king)).count();
        (earlier * LONGEST_RUN) as u64 + u64::from(count)
    }

    /// The inverse of [`Self::run`].
    pub(crate) fn king_run(&self, color: Color, kings: u64, digit: u64) -> Option<(Square, u8)> {
        let run = (digit as usize).checked_sub(1)?;
        let nth = match color {
            Color::Black => run / LONGEST_RUN,
            Color::White => kings.count_ones() as usize - 1 - run / LONGEST_RUN,
        };
        let king = each_bit(kings).nth(nth)?;
        Some((self.square(king), (run % LONGEST_RUN) as u8 + 1))
    }

    fn square(&self, bit: u64) -> Square {
        self.squares[self.place(Color::Black, bit)].0
    }
}

/// Each set bit of a word, as a word of its own, lowest first.
#[inline(always)]
pub(crate) fn each_bit(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
