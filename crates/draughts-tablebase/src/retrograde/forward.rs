//! The pass forward: the worth of the moves that leave a slice, and the number of those that stay.

use std::hint::select_unpredictable;

use draughts_core::{Goal, Position, raw};

use super::cells::{Cell, Sieve, Slot};
use super::slice::{Beyond, Context};
use crate::board::{Digits, LONGEST_RUN, each_bit};
use crate::grid::Grid;
use crate::material::Material;
use crate::tables::{CAPTURE_DUE, QUIET, Tables, after};
use crate::value::{WIN, Worth, at_end, settled};

/// How many entries are worked on together.
pub(super) const BATCH: usize = 512;

/// The entries of one batch, which have the same men. It is kept from one batch to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Batch {
    /// The mover's pieces, the other side's and the kings, for each entry that is a position.
    words: [Vec<u64>; 3],
    /// Its place in the batch, and the digits of the mover's kings and of the other side's.
    digits: Vec<[u32; 3]>,
    reversible: Vec<u8>,
    /// The least worth of the positions that its men can advance to.
    least: Vec<Worth>,
    /// Those that need the move generator.
    others: Vec<usize>,
}

impl<B: Beyond> Context<'_, B> {
    /// Fills the cells of a grid's entries, from `first` on. They must be blank.
    pub(super) fn forward(&self, grid: &Grid<'_>, first: usize, cells: &[Slot], batch: &mut Batch) {
        let has_men = grid.words[0][0] != 0;
        if grid.shape.has_runs() {
            return self.forward_with_runs(grid, first, cells);
        } else if has_men && self.beyond.tables().is_none() {
            let entries = first as u64..(first + cells.len()) as u64;
            return grid.walk(entries, |at, position| {
                cells[at].set(self.by_moves(position));
            });
        }
        let (row, mut done) = (grid.shape.stride(1) as usize, 0);
        while done < cells.len() {
            let count = (row - (first + done) % row).min(cells.len() - done);
            let digits = grid.shape.digits((first + done) as u64);
            self.forward_row(grid, digits, &cells[done..done + count], batch);
            done += count;
        }
    }

    /// Every move that leaves the slice ends the mover's run, so that run matters only where it bars a
    /// king's move. Other entries are copies of the one that has none.
    fn forward_with_runs(&self, grid: &Grid<'_>, first: usize, cells: &[Slot]) {
        grid.shape
            .walk(first as u64..(first + cells.len()) as u64, |at, digits| {
                let (run, stride) = (digits[4] as usize, grid.shape.0[5] as usize);
                let plain = at.checked_sub(run * stride).filter(|_| run > 0);
                let plain = plain.map(|plain| cells[plain].get());
                match plain.filter(|cell| run % LONGEST_RUN != 0 || cell.kind != QUIET) {
                    Some(cell) => cells[at].set(cell),
                    None => (grid.position(digits).iter())
                        .for_each(|it| cells[at].set(self.by_moves(it))),
                }
            });
    }

    /// The short way, for entries that have the same men. Most positions are quiet, and need no list
    /// of moves: an advance leads to the same row of a table for them all.
    fn forward_row(&self, grid: &Grid<'_>, digits: Digits, cells: &[Slot], batch: &mut Batch) {
        let men = [0, 1].map(|side| grid.words[side][digits[side] as usize]);
        if men[0] & men[1] != 0 {
            return;
        }
        batch.place_kings(grid, men, digits, cells.len());
        let (rules, words) = (self.board.drawn, batch.words.each_ref().map(Vec::as_slice));
        raw::count_reversible(rules, grid.turn, words, &mut batch.reversible);
        if let Some(tables) = self.beyond.tables() {
            self.advance(tables, grid, men, batch);
        }

        batch.others.resize(cells.len(), 0);
        let mut others = Sieve::new(&mut batch.others);
        for (at, (&open, &least)) in batch.reversible.iter().zip(&batch.least).enumerate() {
            let best = match least {
                Worth::MAX => -WIN,
                _ => self.metric.earlier(least),
            };
            cells[batch.digits[at][0] as usize].set(Cell {
                best,
                open: open * u8::from(best < WIN - 1),
                kind: QUIET,
            });
            others.offer(at, open == raw::NOT_QUIET);
        }
        let last_capture = self.last_capture(grid.material());
        for &at in others.drain() {
            let [us, them, kings] = batch.words.each_ref().map(|words| words[at]);
            let words = [us, them, us & kings, them & kings];
            let position = raw::position(rules, grid.turn, words);
            let cell = last_capture.filter(|_| position.can_capture());
            let cell = cell.unwrap_or_else(|| self.by_moves(&position));
            cells[batch.digits[at][0] as usize].set(cell);
        }
    }

    /// The cell of every position in which a capture is due, if any capture wins the game. Those then
    /// need no list of moves.
    fn last_capture(&self, material: Material) -> Option<Cell> {
        let ((men, kings), board) = (material.side(1), self.board);
        let wins = men + kings == 1 && board.rules.goal() == Goal::Normal;
        (wins && board.must_capture()).then(|| Cell {
            best: self.metric.earlier(-WIN),
            open: 0,
            kind: CAPTURE_DUE,
        })
    }

    /// Takes in each advance of the mover's men, for all the positions of a batch.
    #[inline(never)]
    fn advance(&self, tables: &Tables, grid: &Grid<'_>, men: [u64; 2], batch: &mut Batch) {
        let (board, turn, material) = (self.board, grid.turn, grid.material());
        let (_, theirs) = board.digit(!turn, men[1]);
        for from in each_bit(men[0]) {
            for to in each_bit(board.advances(turn, from) & !(men[0] | men[1])) {
                let crowns = board.crowns(turn, to);
                let ((count, ours), [_, their_men, kings, their_kings]) = (
                    board.digit(turn, men[0] ^ from ^ if crowns { 0 } else { to }),
                    material.0,
                );
                let next = Material([their_men, count, their_kings, kings + u8::from(crowns)]);
                let runs_on = self.metric.spans_slices()
                    && (self.metric).runs_on(&board.sample(material), false, &board.sample(next));
                let Some(table) = tables.get(next) else {
                    // The first king ends the game, so there is no other.
                    let words = [men[1], men[0] ^ from, 0, to];
                    let worth = at_end(&raw::position(board.drawn, !turn, words));
                    batch.take_advance(to, |_| worth);
                    continue;
                };
                let first = table.shape.index([theirs, ours, 0, 0, 0, 0]);
                let strides = [2, 3].map(|digit| table.shape.stride(digit));
                let entry =
                    |ours, theirs: u32| first + u64::from(theirs) * strides[0] + ours * strides[1];
                // Each case gets a loop of its own.
                if crowns || table.has_plies() {
                    let mut last = (u32::MAX, 0);
                    batch.take_advance(to, |[ours, theirs]| {
                        if ours != last.0 {
                            let kings = grid.words[2][ours as usize] | if crowns { to } else { 0 };
                            last = (ours, board.digit(turn, kings).1);
                        }
                        let worth = table.worth(entry(last.1, theirs));
                        if runs_on { worth } else { settled(worth) }
                    });
                } else {
                    batch
                        .take_advance(to, |[ours, theirs]| table.worth(entry(ours.into(), theirs)));
                }
            }
        }
    }

    /// The long way, for any position.
    #[inline(always)]
    fn by_moves(&self, position: &Position) -> Cell {
        let moves = position.legal_moves();
        let Some(first) = moves.first() else {
            return Cell {
                best: at_end(position),
                open: 0,
                kind: QUIET,
            };
        };
        let is_due = self.board.must_capture() && first.is_capture();
        let mut cell = Cell {
            best: -WIN,
            open: 0,
            kind: if is_due { CAPTURE_DUE } else { QUIET },
        };
        for &mv in &moves {
            if position.is_reversible(mv) {
                cell.open += 1;
                continue;
            }
            let next = after(position, mv);
            let worth =
                (self.beyond).worth(&next, self.metric.runs_on(position, mv.is_capture(), &next));
            cell.best = cell.best.max(self.metric.earlier(worth));
            if cell.best == WIN - 1 {
                cell.open = 0;
                break;
            }
        }
        cell
    }
}

impl Batch {
    /// Takes in an advance to a square, wherever no king stands on it. `worth` is that of the position
    /// after it, from the digits of the kings before.
    #[inline(always)]
    fn take_advance(&mut self, to: u64, mut worth: impl FnMut([u32; 2]) -> Worth) {
        let positions = self.words[2].iter().zip(&self.digits).zip(&mut self.least);
        for ((&kings, &[_, ours, theirs]), least) in positions {
            let worth = select_unpredictable(kings & to == 0, worth([ours, theirs]), Worth::MAX);
            *least = worth.min(*least);
        }
    }

    /// Lists the positions among so many entries of a row, from some digits on.
    fn place_kings(&mut self, grid: &Grid<'_>, men: [u64; 2], digits: Digits, entries: usize) {
        self.words.iter_mut().for_each(|all| all.resize(entries, 0));
        self.digits.resize(entries, [0; 3]);
        let [us, them, kings] = self.words.each_mut().map(|all| &mut all[..entries]);
        let places = &mut self.digits[..entries];
        let (mut ours, mut theirs, mut count) = (digits[2] as usize, digits[3] as usize, 0);
        for at in 0..entries {
            let words = [grid.words[2][ours], grid.words[3][theirs]];
            (us[count], them[count]) = (men[0] | words[0], men[1] | words[1]);
            kings[count] = words[0] | words[1];
            places[count] = [at as u32, ours as u32, theirs as u32];
            let overlap = (words[0] & words[1]) | ((words[0] | words[1]) & (men[0] | men[1]));
            count += usize::from(overlap == 0);
            theirs += 1;
            if theirs == grid.words[3].len() {
                (ours, theirs) = (ours + 1, 0);
            }
        }
        self.words.iter_mut().for_each(|all| all.truncate(count));
        self.digits.truncate(count);
        self.reversible.resize(count, 0);
        self.least.clear();
        self.least.resize(count, Worth::MAX);
    }
}
