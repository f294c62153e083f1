//! Solves one slice.

use std::convert::Infallible;

use draughts_core::{DrawClock, Position, raw};

use super::cells::{Cell, Closed, Queue, Slot};
use super::forward::{BATCH, Batch};
use super::limit_search::LimitSearch;
use super::metric::Metric;
use super::slicing::{COLORS, Groups, Slicing};
use crate::board::Board;
use crate::grid::Grid;
use crate::material::Material;
use crate::tables::{Table, Tables};
use crate::value::{SPOILED, Tally, Worth, settled};
use crate::workers::in_parallel;

/// What lies outside a slice.
pub(crate) trait Beyond {
    /// The worth of a position. It has its plies only if they are counted on into it.
    fn worth(&self, position: &Position, runs_on: bool) -> Worth;

    /// The tables, if they are in memory.
    fn tables(&self) -> Option<&Tables>;

    /// Whether one of the worths was not to be had, so that the work must stop.
    fn is_lacking(&self) -> bool {
        false
    }
}

impl Beyond for &Tables {
    #[inline(always)]
    fn worth(&self, position: &Position, runs_on: bool) -> Worth {
        let worth = Tables::worth(self, position);
        if runs_on { worth } else { settled(worth) }
    }

    fn tables(&self) -> Option<&Tables> {
        Some(self)
    }
}

/// What the work on a slice draws on.
pub(crate) struct Context<'a, B> {
    pub(crate) board: &'a Board,
    pub(crate) slicing: &'a Slicing,
    pub(crate) metric: Metric,
    pub(crate) beyond: B,
}

/// The work on a slice. It can be stopped anywhere, and go on later.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slice {
    pub(crate) groups: Groups,
    /// The entries for each side to move.
    pub(super) half: usize,
    /// One, if turning the board round takes the slice to itself.
    halves: usize,
    /// As far as the pass forward has come: White's half, then Black's.
    pub(super) cells: Vec<Slot>,
    /// For each side to move, if it has flying kings.
    pub(super) closed: [Closed; 2],
    batch: Batch,
    queue: Queue,
    /// The entries that are being passed back, and their plies.
    nearest: (Vec<usize>, u16),
    /// No win before this entry is in doubt.
    searched: usize,
    search: LimitSearch,
}

impl Slice {
    /// The most memory that it takes for an entry: its cell, its place in the queue, and its share of
    /// [`Closed`].
    pub(crate) const BYTES_AN_ENTRY: u64 = (size_of::<Slot>() + size_of::<usize>() + 2) as u64;

    /// Turns to another slice, and keeps the memory.
    pub(crate) fn begin(&mut self, board: &Board, slicing: &Slicing, groups: Groups) {
        self.groups = groups;
        let shape = slicing.grid(board, groups, 0).shape;
        self.half = shape.entries() as usize;
        self.halves = 2 - usize::from(slicing.is_even() && groups[0] == groups[1]);
        self.cells.clear();
        self.cells.reserve_exact(self.len());
        for (side, closed) in self.closed.iter_mut().enumerate() {
            // In a slice of one half, every move that is taken back is Black's.
            let is_used = !shape.has_runs() && (side == 1 || self.halves == 2);
            closed.reset(slicing.kings[side].words_for(if is_used { self.half } else { 0 }));
        }
        self.queue.clear();
        self.nearest.0.clear();
        self.searched = 0;
    }

    pub(crate) fn len(&self) -> usize {
        self.half * self.halves
    }

    /// Lets go of all but the results.
    pub(crate) fn shrink(&mut self) {
        (self.closed, self.batch, self.queue, self.nearest) = Default::default();
    }

    fn grids<'a, B>(&self, context: &Context<'a, B>) -> [Grid<'a>; 2] {
        [0, 1].map(|side| context.slicing.grid(context.board, self.groups, side))
    }

    /// Goes on until `stop` says so, and says whether the slice is solved.
    pub(crate) fn work<B: Beyond>(
        &mut self,
        context: &Context<'_, B>,
        stop: &dyn Fn() -> bool,
    ) -> bool {
        let grids = &self.grids(context);
        while self.cells.len() < self.len() {
            let first = self.cells.len();
            let (side, entry) = (first / self.half, first % self.half);
            let count = BATCH.min(self.half - entry);
            self.cells.resize_with(first + count, Slot::default);
            context.forward(&grids[side], entry, &self.cells[first..], &mut self.batch);
            if context.beyond.is_lacking() {
                self.cells.truncate(first);
                return false;
            }
            if grids[1 - side].has_reversible_moves() {
                self.queue.add_decided(&self.cells[first..], first);
            }
            if count == BATCH && stop() {
                return false;
            }
        }

        let (mut queue, (mut entries, mut plies)) = (
            std::mem::take(&mut self.queue),
            std::mem::take(&mut self.nearest),
        );
        let (mut unpolled, mut is_stopped) = (0, false);
        while !is_stopped {
            if entries.is_empty() {
                let Some(nearest) = queue.take_nearest(&mut entries) else {
                    break;
                };
                plies = nearest;
            }
            let rest = entries.len().saturating_sub(BATCH);
            self.pass_back::<_, false>(context, grids, (&entries[rest..], plies), &mut queue);
            unpolled += entries.len() - rest;
            entries.truncate(rest);
            is_stopped = unpolled >= BATCH && std::mem::take(&mut unpolled) > 0 && stop();
        }
        (self.queue, self.nearest) = (queue, (entries, plies));
        !is_stopped && self.settle_doubts(context, grids, stop)
    }

    /// Solves a slice that has just begun, on several threads.
    pub(crate) fn work_on<B: Beyond + Sync>(&mut self, threads: usize, context: &Context<'_, B>) {
        const SHARE: usize = 8 * BATCH;
        let (grids, mut queue) = (&self.grids(context), Queue::default());
        self.cells.resize_with(self.len(), Slot::default);
        let halves = self.cells.chunks(self.half).enumerate();
        let shares = halves.flat_map(|(side, half)| {
            (half.chunks(SHARE).enumerate()).map(move |(at, cells)| (side, at * SHARE, cells))
        });
        let Ok(parts) = in_parallel(
            threads,
            shares,
            |(batch, queue): &mut (Batch, Queue), (side, first, cells)| {
                context.forward(&grids[side], first, cells, batch);
                if grids[1 - side].has_reversible_moves() {
                    queue.add_decided(cells, side * self.half + first);
                }
                Ok::<_, Infallible>(())
            },
        );
        parts.into_iter().for_each(|(_, part)| queue.append(part));

        let mut entries = Vec::new();
        while let Some(plies) = queue.take_nearest(&mut entries) {
            let threads = threads.min(entries.len().div_ceil(BATCH));
            let Ok(parts) = in_parallel(threads, entries.chunks(BATCH), |queue, entries| {
                self.pass_back::<_, true>(context, grids, (entries, plies), queue);
                Ok::<_, Infallible>(())
            });
            entries = Vec::new();
            parts.into_iter().for_each(|part| queue.append(part));
        }
        self.settle_doubts(context, grids, &|| false);
    }

    /// Marks the wins that turn out to be spoiled, and says whether it got to the end.
    fn settle_doubts<B: Beyond>(
        &mut self,
        context: &Context<'_, B>,
        grids: &[Grid<'_>; 2],
        stop: &dyn Fn() -> bool,
    ) -> bool {
        if !context.metric.has_doubt() {
            return true;
        }
        let (mut search, mut next) = (std::mem::take(&mut self.search), self.searched);
        let worth_of = |position: &Position, runs_on: bool| {
            let material = Material::of(raw::words(position));
            let is_own = material == grids[usize::from(position.turn() == COLORS[1])].material();
            let own =
                (runs_on && is_own).then(|| self.worth(context.board, context.slicing, position));
            (own.flatten()).or_else(|| Some(context.beyond.worth(position, runs_on)))
        };
        while let Some(slot) = self.cells.get(next) {
            let (cell, entry) = (slot.get(), next);
            next += 1;
            if !context.metric.is_in_doubt(cell.worth()) {
                continue;
            }
            let grid = &grids[entry / self.half];
            if let Some(position) = grid.position(grid.shape.digits((entry % self.half) as u64))
                && search.stands(&position, DrawClock::new(&position), cell.best, &worth_of)
                    == Some(false)
            {
                let best = cell.best.signum() * SPOILED;
                slot.set(Cell { best, ..cell });
            }
            if stop() {
                break;
            }
        }
        (self.search, self.searched) = (search, next);
        next == self.len()
    }

    #[inline(always)]
    pub(super) fn first_of(&self, side: usize) -> u64 {
        (side * (self.halves - 1) * self.half) as u64
    }

    /// Where a digit of a side's men stands in this slice's group, if it is in it.
    #[inline]
    pub(super) fn member(&self, slicing: &Slicing, side: usize, digit: u64) -> Option<u64> {
        let men = &slicing.men[side];
        let (group, at) = (men.group(self.groups[side]), men.order[digit as usize]);
        group.contains(&at).then(|| (at - group.start) as u64)
    }

    /// The entry of a position that has the ending's pieces, if it is in this slice.
    pub(super) fn entry(&self, board: &Board, slicing: &Slicing, at: &Position) -> Option<usize> {
        let side = usize::from(at.turn() == COLORS[1]);
        let (_, mut digits) = board.locate(at);
        digits[0] = self.member(slicing, side, digits[0])?;
        digits[1] = self.member(slicing, 1 - side, digits[1])?;
        let shape = slicing.grid(board, self.groups, side).shape;
        Some((self.first_of(side) + shape.index(digits)) as usize)
    }

    /// The worth of a position that has the ending's pieces, if it is in this slice, once that is
    /// solved.
    pub(crate) fn worth(&self, board: &Board, slicing: &Slicing, at: &Position) -> Option<Worth> {
        Some(self.cells[self.entry(board, slicing, at)?].get().worth())
    }

    /// Puts a solved slice into its tables, and gives a tally for each of the ending's turns.
    pub(crate) fn store(
        &mut self,
        slicing: &Slicing,
        tables: &Tables,
        threads: usize,
    ) -> [Tally; 2] {
        const SHARE: usize = 1 << 12;
        let (row, groups) = (slicing.row() as usize, self.groups);
        let halves = self.cells.chunks_mut(self.half).enumerate();
        let shares = halves.flat_map(|(side, half)| {
            let materials = [slicing.material, slicing.material.opposite()];
            let table = tables.of(materials[side]);
            let digits = move |side: usize| {
                let men = &slicing.men[side];
                men.digits[men.group(groups[side])].iter()
            };
            let theirs = move |&ours| digits(1 - side).map(move |&theirs| [ours, theirs]);
            let rows = digits(side).flat_map(theirs).zip(half.chunks_mut(row));
            rows.flat_map(move |([ours, theirs], cells)| {
                let first = table.shape.index([ours as u64, theirs as u64, 0, 0, 0, 0]);
                let turn = if slicing.is_even() { 0 } else { side };
                let shares = (first..).step_by(SHARE).zip(cells.chunks_mut(SHARE));
                shares.map(move |(first, cells)| (table, turn, first, cells))
            })
        });
        let put =
            |tallies: &mut [Tally; 2],
             (table, turn, first, cells): (&Table, usize, u64, &mut [Slot])| {
                let entries = cells.iter_mut().map(Slot::get_alone);
                tallies[turn].add(Tally::of(
                    entries.map(|cell| (cell.kind != 0, cell.worth())),
                ));
                let entries = cells.iter_mut().map(Slot::get_alone);
                table.fill(first, entries.map(|cell| (cell.worth(), cell.kind)));
            };
        let mut tallies = [Tally::default(); 2];
        if threads == 1 {
            shares.for_each(|share| put(&mut tallies, share));
            return tallies;
        }
        let Ok(parts) = in_parallel(threads, shares, |tallies, share| {
            put(tallies, share);
            Ok::<_, Infallible>(())
        });
        (parts.into_iter()).for_each(|part| Tally::add_each(&mut tallies, part));
        tallies
    }
}
