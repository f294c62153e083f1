//! What the evaluation counts for one side.

use draughts_core::SquareSet;

use super::side::Side;

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// Something to count. Its weight may be of either sign.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Term { $($(#[$doc])* $name,)* }

        impl Term {
            /// Every term, in the order of the weights.
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

terms! {
    /// Men.
    Man,
    /// Kings.
    King,
    /// Having a king at all.
    FirstKing,
    /// The side's share of all the pieces, which a swap raises for whoever is ahead.
    Swap,
    /// Ranks that the men have advanced.
    Advance,
    /// Men on the back row, other than the one in the single corner.
    BackRow,
    /// The men of the back row that guard the double corner and make the bridge.
    Guard,
    /// Men in the middle of the board.
    Centre,
    /// Men on the side files.
    Edge,
    /// Men in the opponent's half, away from the sides.
    Outpost,
    /// Men with a friend behind them.
    Backed,
    /// Three men in a line.
    Column,
    /// Men with no friend next to them.
    Loose,
    /// Empty squares between two men.
    Gap,
    /// How many more men one wing has than the other.
    Lopsided,
    /// Men's moves.
    Steps,
    /// Men's moves that offer no capture.
    SafeSteps,
    /// Men near the far rank with a clear road to it.
    Runaway,
    /// Kings off the rim.
    FreeKing,
    /// How near the kings of the side with more pieces are to their prey.
    Hunt,
    /// Being the side to move.
    Turn,
    /// "The move": with equal numbers, being the side that would have the last waiting move.
    Opposition,
}

impl Term {
    /// Its bit in a set of terms.
    #[inline(always)]
    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// How many terms there are.
pub const TERMS: usize = Term::ALL.len();

/// The count of each term.
pub(super) type Counts = [i16; TERMS];

/// One side's pieces.
#[derive(Clone, Copy)]
pub(super) struct Army {
    pub(super) men: SquareSet,
    pub(super) kings: SquareSet,
}

impl Army {
    #[inline(always)]
    pub(super) fn all(self) -> SquareSet {
        self.men | self.kings
    }

    #[inline(always)]
    pub(super) fn within(self, squares: SquareSet) -> Self {
        Self {
            men: self.men & squares,
            kings: self.kings & squares,
        }
    }
}

/// Adds `sign` times the counts of the first army, for the terms whose bits are `wanted`.
#[inline(always)]
pub(super) fn count(
    side: &Side,
    armies: [Army; 2],
    to_move: bool,
    counts: &mut Counts,
    (sign, wanted): (i16, u32),
) {
    let Army { men, kings } = armies[0];
    let (us, them) = (armies[0].all(), armies[1].all());
    let empty = side.geometry.squares() - us - them;
    let size = usize::from(side.geometry.size());
    let (half, is_diagonal) = (size / 2, side.geometry.is_diagonal());
    let (rank, file) = (|r| side.ranks(r, r + 1), |f| side.files(f, f + 1));
    let n = |squares: SquareSet| squares.len() as i16;
    macro_rules! add {
        ($term:path, $count:expr) => {
            if wanted & $term.bit() != 0 {
                counts[$term as usize] += sign * $count;
            }
        };
    }

    let (ours, theirs) = (n(us), n(them));
    add!(Term::Man, n(men));
    add!(Term::Swap, 32 * ours / (ours + theirs).max(1));
    add!(Term::Turn, i16::from(to_move));

    // A man's rank, one binary digit at a time.
    let odd_ranks = rank(1) | rank(3) | rank(5) | rank(7) | rank(9);
    let advance = n(men & odd_ranks)
        + 2 * n(men & (side.ranks(2, 4) | side.ranks(6, 8)))
        + 4 * n(men & side.ranks(4, 8))
        + 8 * n(men & side.ranks(8, 10));
    add!(Term::Advance, advance);
    if to_move && ours == theirs {
        add!(Term::Opposition, 2 * (n((us | them) & odd_ranks) & 1) - 1);
    }

    let guards = if is_diagonal {
        file(size - 6) | file(6)
    } else {
        side.files(2, size - 2)
    };
    // Turkish men start on the second rank, and never stand behind it.
    let back_row = men & rank(usize::from(!is_diagonal));
    let centre = side.files(2, size - 2) & side.ranks(half - 2, half + 1);
    let inner_files = side.files(1, size - 1);
    let outposts = inner_files & side.ranks(half, size - 2);
    let wings = (side.files(0, half - 1), side.files(half + 1, size));
    add!(Term::BackRow, n(back_row - file(0)));
    add!(Term::Guard, n(back_row & guards));
    add!(Term::Centre, n(men & centre));
    add!(Term::Edge, n(men - inner_files));
    add!(Term::Outpost, n(men & outposts));
    add!(Term::Lopsided, (n(men & wings.0) - n(men & wings.1)).abs());

    // `friend[way]` holds the squares whose neighbour that way is one of our men.
    let friend = side.beside(men);
    let enemy = side.beside(them);
    let gap = side.beside(empty);
    let between = [friend[0] & friend[2], friend[1] & friend[3]];
    add!(Term::Backed, n(men & friend[2]) + n(men & friend[3]));
    add!(Term::Column, n(men & between[0]) + n(men & between[1]));
    add!(Term::Gap, n(empty & (between[0] | between[1])));
    add!(Term::Loose, n(men - side.around(men)));

    let mut clear = empty;
    for way in 0..4 {
        if side.gain(way) >= 0 {
            let (left, right) = ((way + 3) % 4, (way + 1) % 4);
            let exposed = enemy[way] | (enemy[left] & gap[right]) | (enemy[right] & gap[left]);
            let targets = friend[way ^ 2] & empty;
            add!(Term::Steps, n(targets));
            add!(Term::SafeSteps, n(targets - exposed));
            clear -= enemy[way];
        }
    }

    if !(men & side.ranks(size - 4, size)).is_empty() {
        let mut road = empty & rank(size - 1);
        for _ in 0..3 {
            let mut behind = SquareSet::EMPTY;
            for way in 0..4 {
                if side.gain(way) < 0 {
                    behind |= side.step(road, way);
                }
            }
            add!(Term::Runaway, i16::from(!(men & behind).is_empty()));
            road |= behind & clear;
        }
    }

    if !kings.is_empty() {
        add!(Term::King, n(kings));
        add!(Term::FirstKing, 1);
        let off_rim = inner_files & side.ranks(1, size - 1);
        add!(Term::FreeKing, n(kings & off_rim));
        if ours > theirs {
            let mut near = them | side.around(them);
            for _ in 0..4 {
                near |= side.around(near);
                add!(Term::Hunt, n(kings & near));
            }
        }
    }
}
