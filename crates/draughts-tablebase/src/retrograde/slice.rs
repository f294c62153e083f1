//! Solves one slice.
//!
//! One pass forward takes the worth of the moves that leave the slice, and counts those that stay.
//! Results then spread back along the second kind, nearest first; what they never reach is drawn.

use std::hint::select_unpredictable;

use draughts_core::{Position, raw};

use super::slicing::{COLORS, Groups, Slicing};
use crate::Error;
use crate::board::{Board, each_bit};
use crate::grid::Grid;
use crate::tables::{Packed, Tables, after};
use crate::value::{Counts, WIN, Worth, at_end, earlier, plies, to_code};
use crate::workers::in_parallel;

/// How many entries are dealt with between two chances to stop.
const POLL: usize = 1 << 9;

/// What the work on a slice draws on.
pub(crate) struct Context<'a, F> {
    pub(crate) board: &'a Board,
    pub(crate) slicing: &'a Slicing,
    pub(crate) counts_plies: bool,
    /// The worth of a position outside the slice.
    pub(crate) beyond: F,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    NoPosition,
    CaptureDue,
    Quiet,
}

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    /// The worth of the best move whose result is known.
    best: Worth,
    /// How many moves within the slice have no result yet, and might be better.
    open: u8,
    kind: Kind,
}

impl Cell {
    /// Once the work is done. A move that never got a result holds the draw.
    #[inline(always)]
    fn worth(self) -> Worth {
        self.best.max(if self.open > 0 { 0 } else { -WIN })
    }
}

/// The work on a slice. It can be stopped anywhere, and go on later.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slice {
    pub(crate) groups: Groups,
    /// The entries for each side to move.
    half: usize,
    /// One, if turning the board round takes the slice to itself.
    halves: usize,
    /// As far as the pass forward has come: White's half, then Black's.
    cells: Vec<Cell>,
    /// The decided entries that have still to be passed back, by their distance in plies.
    decided: Vec<Vec<usize>>,
    /// The distance of the results that are being passed back.
    plies: usize,
}

impl Slice {
    /// The most memory that it takes for an entry.
    pub(crate) const BYTES_AN_ENTRY: u64 = (size_of::<Cell>() + size_of::<usize>()) as u64;

    /// Turns to another slice, and keeps the memory.
    pub(crate) fn begin(&mut self, board: &Board, slicing: &Slicing, groups: Groups) {
        self.groups = groups;
        self.half = slicing.grid(board, groups, 0).shape.entries() as usize;
        self.halves = 2 - usize::from(slicing.is_even() && groups[0] == groups[1]);
        self.cells.clear();
        self.cells.reserve_exact(self.len());
        self.decided.truncate(1);
        self.decided.iter_mut().for_each(Vec::clear);
        self.plies = 0;
    }

    pub(crate) fn len(&self) -> usize {
        self.half * self.halves
    }

    /// Goes on until `stop` says so, and says whether the slice is solved.
    pub(crate) fn work<F: Fn(&Position) -> Worth>(
        &mut self,
        context: &Context<'_, F>,
        stop: &dyn Fn() -> bool,
    ) -> bool {
        let grids = [0, 1].map(|side| context.slicing.grid(context.board, self.groups, side));
        while self.cells.len() < self.len() {
            let first = self.cells.len();
            let (side, entry) = (first / self.half, first % self.half);
            let count = POLL.min(self.half - entry);
            self.cells.resize(first + count, Cell::default());
            forward(context, &grids[side], entry, &mut self.cells[first..]);
            self.collect_decided(first);
            if count == POLL && stop() {
                return false;
            }
        }
        let mut done = 0;
        while self.plies < self.decided.len() {
            while let Some(entry) = self.decided[self.plies].pop() {
                self.pass_back(context.slicing, &grids, context.counts_plies, entry);
                done += 1;
                if done % POLL == 0 && stop() {
                    return false;
                }
            }
            if self.plies > 0 {
                self.decided[self.plies] = Vec::new();
            }
            self.plies += 1;
        }
        true
    }

    /// Makes the whole pass forward of a slice that has just begun, on several threads.
    pub(crate) fn forward_on<F: Fn(&Position) -> Worth + Sync>(
        &mut self,
        threads: usize,
        context: &Context<'_, F>,
    ) -> Result<(), Error> {
        const SHARE: usize = 1 << 15;
        self.cells.resize(self.len(), Cell::default());
        let (groups, halves) = (self.groups, self.cells.chunks_mut(self.half).enumerate());
        let shares = halves.flat_map(|(side, half)| {
            (half.chunks_mut(SHARE).enumerate()).map(move |(at, cells)| (side, at * SHARE, cells))
        });
        in_parallel(threads, shares, |(), (side, first, cells)| {
            let grid = context.slicing.grid(context.board, groups, side);
            forward(context, &grid, first, cells);
            Ok(())
        })?;
        self.collect_decided(0);
        Ok(())
    }

    fn collect_decided(&mut self, first: usize) {
        for entry in first..self.cells.len() {
            let Cell { best, open, .. } = self.cells[entry];
            if best > 0 || (best < 0 && open == 0) {
                self.decide(entry, best);
            }
        }
    }

    #[inline(always)]
    fn decide(&mut self, entry: usize, worth: Worth) {
        let plies = usize::from(plies(worth));
        if self.decided.len() <= plies {
            self.decided.resize(plies + 1, Vec::new());
        }
        self.decided[plies].push(entry);
    }

    /// Tells the positions one move before an entry of its result.
    #[inline(always)]
    fn pass_back(&mut self, slicing: &Slicing, grids: &[Grid<'_>; 2], counts: bool, entry: usize) {
        let worth = self.cells[entry].best;
        // Otherwise a quicker win turned up, and has been passed back already.
        if usize::from(plies(worth)) != self.plies {
            return;
        }
        let (side, worth) = (usize::from(entry >= self.half), earlier(worth, counts));
        let (grid, other) = (&grids[side], 1 - side);
        let digits = grid.shape.digits((entry - side * self.half) as u64);
        let Some(position) = grid.position(digits) else {
            return;
        };
        if grid.shape.has_runs() {
            for before in position.predecessors() {
                if let Some(entry) = self.entry(grid.board, slicing, &before) {
                    self.learn(entry, worth);
                }
            }
            return;
        }

        // Without runs of king moves, only one digit differs. A position in which a capture was due
        // has no open move, and so learns nothing.
        let (board, shape, color) = (grid.board, &grids[other].shape, COLORS[other]);
        let [_, men, _, kings] = raw::words(&position);
        let first = self.first_of(other);
        let index = |men, kings| first + shape.index([men, digits[0], kings, digits[2], 0, 0]);
        let (base, stride) = (index(digits[1], 0), shape.0[3]);
        for to in each_bit(kings) {
            for from in each_bit(raw::origins(&position, to)) {
                let (_, kings) = board.digit(color, kings ^ to ^ from);
                self.learn((base + kings * stride) as usize, worth);
            }
        }
        for to in each_bit(if shape.0[0] > 1 { men } else { 0 }) {
            for from in each_bit(raw::origins(&position, to) & board.rank_of(to)) {
                let (_, men) = board.digit(color, men ^ to ^ from);
                if let Some(men) = self.member(slicing, other, men) {
                    self.learn(index(men, digits[3]) as usize, worth);
                }
            }
        }
    }

    /// Takes in the worth of one move within the slice. Wins come nearest first.
    #[inline(always)]
    fn learn(&mut self, entry: usize, worth: Worth) {
        let cell = &mut self.cells[entry];
        // No branch could foresee which entries are still open.
        let (before, was_open) = (cell.best, cell.open > 0);
        let best = before.max(select_unpredictable(was_open, worth, -WIN));
        (cell.best, cell.open) = (best, cell.open.saturating_sub(1) * u8::from(worth < 0));
        if was_open & (cell.open == 0) & ((best < 0) | (best > before.max(0))) {
            self.decide(entry, best);
        }
    }

    #[inline(always)]
    fn first_of(&self, side: usize) -> u64 {
        (side * (self.halves - 1) * self.half) as u64
    }

    /// Where a digit of a side's men stands in this slice's group, if it is in it.
    #[inline]
    fn member(&self, slicing: &Slicing, side: usize, digit: u64) -> Option<u64> {
        let men = &slicing.men[side];
        let (group, at) = (men.group(self.groups[side]), men.order[digit as usize]);
        group.contains(&at).then(|| (at - group.start) as u64)
    }

    /// The entry of a position that has the ending's pieces, if it is in this slice.
    fn entry(&self, board: &Board, slicing: &Slicing, position: &Position) -> Option<usize> {
        let side = usize::from(position.turn() == COLORS[1]);
        let (_, mut digits) = board.locate(position);
        digits[0] = self.member(slicing, side, digits[0])?;
        digits[1] = self.member(slicing, 1 - side, digits[1])?;
        let shape = slicing.grid(board, self.groups, side).shape;
        Some((self.first_of(side) + shape.index(digits)) as usize)
    }

    /// The worth of a position that has the ending's pieces, if it is in this slice, once that is
    /// solved.
    pub(crate) fn worth(&self, board: &Board, slicing: &Slicing, at: &Position) -> Option<Worth> {
        Some(self.cells[self.entry(board, slicing, at)?].worth())
    }

    /// Puts a solved slice into its tables. For each of the ending's turns, `notes` has a mark for
    /// the entries that a file must hold, and the counts. It may be empty.
    pub(crate) fn store(
        &self,
        slicing: &Slicing,
        tables: &Tables,
        notes: &mut [(&Packed, Counts)],
    ) {
        let row = slicing.row();
        for (side, half) in self.cells.chunks(self.half).enumerate() {
            let materials = [slicing.material, slicing.material.opposite()];
            let table = tables.of(materials[side]);
            let digits = |side: usize| {
                let men = &slicing.men[side];
                men.digits[men.group(self.groups[side])].iter()
            };
            let theirs = |&ours| digits(1 - side).map(move |&theirs| (ours as u64, theirs as u64));
            let rows = digits(side).flat_map(theirs).zip(half.chunks(row as usize));
            for ((ours, theirs), cells) in rows {
                let first = table.shape.index([ours, theirs, 0, 0, 0, 0]);
                let codes = cells.iter().map(|cell| to_code(cell.worth()));
                table.codes.fill(first, codes);
                let turn = if slicing.is_even() { 0 } else { side };
                if let Some((marks, counts)) = notes.get_mut(turn) {
                    let is_quiet = |cell: &Cell| (cell.kind == Kind::Quiet).into();
                    marks.fill(first, cells.iter().map(is_quiet));
                    let worths = cells
                        .iter()
                        .map(|cell| (cell.kind != Kind::NoPosition, cell.worth()));
                    counts.add(Counts::of(worths));
                }
            }
        }
    }
}

/// The pass forward, for the entries of a grid from `first` on.
#[inline(never)]
fn forward<F: Fn(&Position) -> Worth>(
    context: &Context<'_, F>,
    grid: &Grid<'_>,
    first: usize,
    cells: &mut [Cell],
) {
    let (board, entries) = (context.board, first as u64..(first + cells.len()) as u64);
    grid.walk(entries, |offset, position| {
        let moves = position.legal_moves();
        let is_due = board.must_capture() && moves.first().is_some_and(|mv| mv.is_capture());
        let mut cell = Cell {
            best: if moves.is_empty() {
                at_end(position)
            } else {
                -WIN
            },
            open: 0,
            kind: if is_due {
                Kind::CaptureDue
            } else {
                Kind::Quiet
            },
        };
        for &mv in &moves {
            if position.is_reversible(mv) {
                cell.open += 1;
                continue;
            }
            let worth = (context.beyond)(&after(position, mv));
            cell.best = cell.best.max(earlier(worth, context.counts_plies));
            if cell.best == WIN {
                cell.open = 0;
                break;
            }
        }
        cells[offset] = cell;
    });
}
