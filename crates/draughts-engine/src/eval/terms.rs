//! What the evaluation counts for one side.

use crate::grid::{Grid, View};

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// Something to count. Its weight may be of either sign.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Term { $($(#[$doc])* $name,)* }

        impl Term {
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

terms! {
    Man,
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

pub(crate) const TERMS: usize = Term::ALL.len();

/// The count of each term.
pub(crate) type Counts = [i16; TERMS];

/// Adds `sign` times the counts of one side.
#[inline(always)]
pub(super) fn count(view: View, grid: &Grid, to_move: bool, counts: &mut Counts, sign: i16) {
    let View { men, kings, .. } = view;
    let (us, them, empty) = (
        men | kings,
        view.their_men | view.their_kings,
        view.empty(grid),
    );
    let (size, half) = (grid.size, grid.size / 2);
    let files = |from: usize, to: usize| grid.files[from..to].iter().fold(0, |all, f| all | f);
    let ranks = |from: usize, to: usize| grid.ranks[from..to].iter().fold(0, |all, r| all | r);
    let n = |bits: u64| bits.count_ones() as i16;
    let mut add = |term: Term, count: i16| counts[term as usize] += sign * count;

    let (ours, theirs) = (n(us), n(them));
    add(Term::Man, n(men));
    add(Term::Swap, 32 * ours / (ours + theirs).max(1));
    add(Term::Turn, to_move.into());

    let ranks_with = |bit: usize| {
        (0..size)
            .filter(|r| r & bit != 0)
            .fold(0, |all, r| all | grid.ranks[r])
    };
    let advance = n(men & ranks_with(1))
        + 2 * n(men & ranks_with(2))
        + 4 * n(men & ranks_with(4))
        + 8 * n(men & ranks_with(8));
    add(Term::Advance, advance);
    if to_move && ours == theirs {
        add(
            Term::Opposition,
            2 * (n((us | them) & ranks_with(1)) & 1) - 1,
        );
    }

    let guards = match (grid.diagonal, size) {
        (true, 8) => grid.files[2] | grid.files[6],
        (true, _) => grid.files[4] | grid.files[6],
        (false, _) => files(2, 6),
    };
    // Turkish men start on the second rank, and never stand behind it.
    let back_row = grid.ranks[usize::from(!grid.diagonal)];
    add(Term::BackRow, n(men & back_row & !grid.files[0]));
    add(Term::Guard, n(men & back_row & guards));
    add(
        Term::Centre,
        n(men & files(2, size - 2) & ranks(half - 2, half + 1)),
    );
    add(Term::Edge, n(men & (grid.files[0] | grid.files[size - 1])));
    add(
        Term::Outpost,
        n(men & files(1, size - 1) & ranks(half, size - 2)),
    );
    add(
        Term::Lopsided,
        (n(men & files(0, half - 1)) - n(men & files(half + 1, size))).abs(),
    );

    // `friend[d]` holds the squares whose neighbour in direction `d` is one of our men.
    let friend = grid.beside(men);
    let enemy = grid.beside(them);
    let gap = grid.beside(empty);
    let between = [friend[0] & friend[2], friend[1] & friend[3]];
    add(Term::Backed, n(men & friend[2]) + n(men & friend[3]));
    add(Term::Column, n(men & between[0]) + n(men & between[1]));
    add(Term::Gap, n(empty & (between[0] | between[1])));
    add(
        Term::Loose,
        n(men & !(friend[0] | friend[1] | friend[2] | friend[3])),
    );

    for &d in grid.man_directions() {
        let (left, right) = ((d + 3) % 4, (d + 1) % 4);
        let exposed = enemy[d] | (enemy[left] & gap[right]) | (enemy[right] & gap[left]);
        let targets = friend[d ^ 2] & empty;
        add(Term::Steps, n(targets));
        add(Term::SafeSteps, n(targets & !exposed));
    }

    if men & ranks(size - 4, size) != 0 {
        let clear = empty & !(enemy[0] | enemy[1] | if grid.diagonal { 0 } else { enemy[2] });
        let mut road = empty & grid.far_rank();
        for _ in 0..3 {
            let behind = grid.step(road, 3) | if grid.diagonal { grid.step(road, 2) } else { 0 };
            add(Term::Runaway, i16::from(men & behind != 0));
            road |= behind & clear;
        }
    }

    if kings != 0 {
        add(Term::King, n(kings));
        add(Term::FirstKing, 1);
        add(
            Term::FreeKing,
            n(kings & files(1, size - 1) & ranks(1, size - 1)),
        );
        if ours > theirs {
            let mut near = them | grid.around(them);
            for _ in 0..4 {
                near |= grid.around(near);
                add(Term::Hunt, n(kings & near));
            }
        }
    }
}
