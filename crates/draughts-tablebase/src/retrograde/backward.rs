//! The pass backward: each result is told to the positions one move before it.

use draughts_core::{Color, raw};

use super::cells::{Queue, Sieve, Slot};
use super::kings::KingMoves;
use super::slice::{Context, Slice};
use crate::board::{Digits, LONGEST_RUN, each_bit};
use crate::grid::Grid;
use crate::value::{WIN, Worth};

/// More than any position has predecessors.
const MOST_PREDECESSORS: usize = 1 << 10;

/// The cells of a slice, as they learn of results. `SHARED` says whether other threads tell them too.
struct Learners<'a, const SHARED: bool> {
    cells: &'a [Slot],
    /// Those that are decided at the next distance, as nearly all are.
    next: Sieve<'a>,
    queue: &'a mut Queue,
}

impl Slice {
    /// Passes back the results of some entries, which were queued with these plies.
    #[inline(never)]
    pub(super) fn pass_back<B, const SHARED: bool>(
        &self,
        context: &Context<'_, B>,
        grids: &[Grid<'_>; 2],
        (entries, distance): (&[usize], u16),
        queue: &mut Queue,
    ) {
        let size = WIN - distance as Worth;
        let further = context.metric.earlier(size);
        let mut room = std::mem::take(&mut queue.room);
        room.resize(2 * MOST_PREDECESSORS, 0);
        let mut learners = Learners::<SHARED> {
            cells: &self.cells,
            next: Sieve::new(&mut room),
            queue,
        };
        for &entry in entries {
            let worth = self.cells[entry].get().best;
            // Otherwise a quicker win turned up, and has been passed back already.
            if worth == size {
                self.predecessors(context, grids, entry, |at| learners.learn_loss(at, further));
            } else if worth == -size {
                self.predecessors(context, grids, entry, |at| learners.learn_win(at, -further));
            }
            if learners.next.len() > MOST_PREDECESSORS {
                learners.queue.list(further).extend(learners.next.drain());
            }
        }
        learners.queue.list(further).extend(learners.next.drain());
        queue.room = room;
    }

    /// Visits the entries from which a move within the slice leads to this one. It may also visit some
    /// that are no position or have a capture due. Those have no open move, and so learn nothing.
    /// `visit` says whether the entry is left with none, so that it may be passed over from then on.
    #[inline(always)]
    fn predecessors<B>(
        &self,
        context: &Context<'_, B>,
        grids: &[Grid<'_>; 2],
        entry: usize,
        mut visit: impl FnMut(usize) -> bool,
    ) {
        let (board, slicing, side) = (
            context.board,
            context.slicing,
            usize::from(entry >= self.half),
        );
        let (grid, other) = (&grids[side], 1 - side);
        let within = (entry - side * self.half) as u64;
        if grid.shape.has_runs() {
            let digits = grid.shape.digits(within);
            if board.rules.geometry().is_diagonal() {
                let (shape, first) = (&grids[other].shape, self.first_of(other));
                let visit = |digits| _ = visit((first + shape.index(digits)) as usize);
                return before_with_runs(grid, digits, visit);
            }
            let position = grid.position(digits);
            let all = position.iter().flat_map(|at| at.predecessors());
            return (all.filter_map(|before| self.entry(board, slicing, &before)))
                .for_each(|at| _ = visit(at));
        }

        // Without runs of king moves, only one digit differs.
        let digits @ [ours, theirs, our_kings, their_kings] = grid.shape.piece_digits(within);
        let position = || {
            let words = std::array::from_fn(|kind| grid.words[kind][digits[kind] as usize]);
            raw::position(board.drawn, grid.turn, words)
        };
        let (shape, first) = (&grids[other].shape, self.first_of(other));
        let index = |men, kings| first + shape.piece_index([men, ours, kings, our_kings]);
        let (base, stride) = (index(theirs, 0) as usize, shape.0[3] as usize);
        let mut with_kings = |kings: u32| visit(base + kings as usize * stride);
        match &slicing.kings[other].moves {
            KingMoves::Short(steps) => {
                (steps.around(their_kings as usize).iter())
                    .for_each(|&kings| _ = with_kings(kings));
            }
            KingMoves::Flying(flights) => {
                let column = (theirs * shape.0[1] + ours) * shape.0[3] + our_kings;
                let closed = &self.closed[other].0[column as usize * flights.fewer()..];
                flights.before(&position(), their_kings as usize, closed, with_kings)
            }
        }
        let men = &slicing.men[other];
        if let Some(sideways) = &men.sideways {
            let start = men.group(self.groups[other]).start;
            for &at in sideways.around(start + theirs as usize) {
                visit(index(u64::from(at) - start as u64, their_kings) as usize);
            }
        }
    }
}

/// Visits the digits of the positions from which a king's move leads to these, in a shape with runs.
fn before_with_runs(grid: &Grid<'_>, digits: Digits, mut visit: impl FnMut(Digits)) {
    let [ours, theirs, our_kings, _, our_run, their_run] = digits;
    let words = std::array::from_fn(|kind| grid.words[kind][digits[kind] as usize]);
    let (board, mover, kings) = (grid.board, !grid.turn, words[3]);
    let (position, runs) = (
        raw::position(board.drawn, grid.turn, words),
        grid.shape.0[5],
    );
    // The digit of a run of no moves by one of some kings.
    let start = |kings: u64, king: u64| {
        let earlier = match mover {
            Color::Black => kings & (king - 1),
            Color::White => kings & !(king | (king - 1)),
        };
        u64::from(earlier.count_ones()) * LONGEST_RUN as u64
    };
    for to in each_bit(kings) {
        let count = their_run.wrapping_sub(start(kings, to));
        // Where runs are counted, the king that has just moved has one.
        if runs > 1 && !(1..=LONGEST_RUN as u64).contains(&count) {
            continue;
        }
        for from in each_bit(raw::origins(&position, to)) {
            let (before, own) = (kings ^ to ^ from, start(kings ^ to ^ from, from));
            let digit = board.digit(mover, before).1;
            let mut with_run = |run| visit([theirs, ours, digit, our_kings, run, our_run]);
            match count {
                2.. if runs > 1 => with_run(own + count - 1),
                _ => (0..runs.min(own + 1))
                    .chain(own + 1 + LONGEST_RUN as u64..runs)
                    .for_each(with_run),
            }
        }
    }
}

/// No branch could foresee which cells are still open, so these have none. Each says whether the cell is
/// now closed.
impl<const SHARED: bool> Learners<'_, SHARED> {
    /// Takes in a move that wins. Wins come nearest first, so no other move can be better.
    #[inline(always)]
    fn learn_win(&mut self, entry: usize, worth: Worth) -> bool {
        let old = self.cells[entry].update::<SHARED>(worth, u8::MAX);
        // A win that it had already has been queued.
        self.next.offer(entry, (old.open > 0) & (old.best < worth));
        true
    }

    /// Takes in a move that loses.
    #[inline(always)]
    fn learn_loss(&mut self, entry: usize, worth: Worth) -> bool {
        let old = self.cells[entry].update::<SHARED>(worth, 1);
        self.next
            .offer(entry, (old.open == 1) & (old.best <= worth));
        // A move that leaves the slice holds out longer.
        if (worth + 1..0).contains(&old.best) && old.open == 1 {
            self.queue.list(old.best).push(entry);
        }
        old.open <= 1
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use draughts_core::{Position, Variant};

    use super::*;
    use crate::board::Board;
    use crate::material::Material;
    use crate::retrograde::Slicing;

    #[test]
    fn the_digits_before_a_kings_move_are_those_of_cores_predecessors() {
        let (board, mut compared) = (Board::new(Variant::FRISIAN), 0);
        for pieces in [[1, 0, 2, 1], [1, 1, 1, 1], [1, 1, 3, 2], [1, 0, 1, 2]] {
            let slicing = Slicing::new(&board, Material(pieces));
            let groups = [12, 12 * usize::from(pieces[1])];
            for side in 0..2 {
                let [grid, other] = [side, 1 - side].map(|side| slicing.grid(&board, groups, side));
                for nth in 0..2_000 {
                    let digits = grid.shape.digits(nth * 1_000_003 % grid.shape.entries());
                    let Some(position) = grid.position(digits) else {
                        continue;
                    };
                    let mut found = Vec::new();
                    before_with_runs(&grid, digits, |digits| found.extend(other.position(digits)));
                    found.retain(|before| !before.can_capture());
                    let is_in_slice = |it: &Position| raw::words(it)[0] == raw::words(&position)[1];
                    let expected: HashSet<_> =
                        position.predecessors().filter(is_in_slice).collect();
                    assert_eq!(found.len(), expected.len(), "{}", position.fen());
                    assert_eq!(HashSet::from_iter(found), expected);
                    compared += expected.len();
                }
            }
        }
        assert!(compared > 10_000, "{compared}");
    }
}
