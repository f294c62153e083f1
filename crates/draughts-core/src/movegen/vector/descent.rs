//! Each ply of a perft fills the batch of the next, and the last one only counts.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicBool, Ordering};

use super::choices::Choices;
use super::order::is_worth_sorting;
use super::rows::{FULL, Room, Row, Rows};
use super::visitor::Visitor;
use super::{Job, Vector, Word};
use crate::movegen::direction::each_dir;
use crate::movegen::dispatch::Side;
use crate::movegen::lanes::union;
use crate::movegen::list::Form;
use crate::movegen::mover::Mover;
use crate::movegen::{Counting, KingRuns};
use crate::rules::Rules;

/// A ply's positions, and the room that a sweep needs beside them.
pub(super) type Ply<W> = (Box<Rows<W, 0>>, Room<W, 0>);

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) counting: Counting,
    /// Once it is set, the count ends soon, and is wrong.
    pub(super) stop: Option<&'a AtomicBool>,
}

/// The plies that are left, of which the first has its batch filled.
pub(super) struct Descent<'a, R, S, W> {
    pub(super) mover: Mover<R, S>,
    pub(super) batches: &'a mut [Ply<W>],
    pub(super) task: Task<'a>,
}

impl<R: Rules, S: Side, W: Word> Job<W> for Descent<'_, R, S, W> {
    type Output = u64;

    /// Counts all that lies below the first batch, and leaves every batch empty. It is cold so that
    /// the loops of the ply above keep their vectors in registers.
    #[cold]
    #[inline(never)]
    fn run<V: Vector<Word = W>>(self, cpu: V::Cpu) -> u64 {
        let Self {
            mover,
            batches,
            task,
        } = self;
        match batches {
            [] => 0,
            [(first, _), ..] if task.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) => {
                first.len = 0;
                0
            }
            [(last, room)] => call!(V, {
                let counter = Counter {
                    mover,
                    counting: task.counting,
                    lanes: V::zero(),
                    hard: 0,
                };
                let counter = mover.sweep(cpu, last, room, counter);
                counter.lanes.sum() + counter.hard
            }),
            [(first, room), below @ ..] => call!(V, {
                if const { V::LANES > 1 && Mover::<R, S>::SORTS } && is_worth_sorting::<V>(first) {
                    call!(V, mover.sort::<V>(first, &mut room.aside));
                    core::mem::swap(first, &mut room.aside);
                }
                let expander = Expander {
                    cpu,
                    mover,
                    task,
                    below,
                    leaves: 0,
                };
                let mut expander = mover.sweep::<V, _, 0>(cpu, first, room, expander);
                expander.flush_from(1);
                expander.leaves
            }),
        }
    }
}

struct Counter<R, S, V> {
    mover: Mover<R, S>,
    counting: Counting,
    lanes: V,
    hard: u64,
}

impl<R: Rules, S: Side, V: Vector> Visitor<V, 0> for Counter<R, S, V> {
    const ONLY_COUNTS: bool = true;

    #[inline(always)]
    fn add(&mut self, counts: V) {
        self.lanes = self.lanes.add(counts);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<C: Choices<V>>(&mut self, vectors: &[([V; 0], C)]) {
        for (_, choices) in vectors {
            self.add(V::count_all(choices.sets()));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_hard(&mut self, _cpu: V::Cpu, row: Row<V::Word, 0>) {
        let (mover, boards) = (self.mover, row.boards.map(Word::to_wide));
        self.hard += u64::from(
            if const { !Mover::<R, S>::IS_GENERAL } && mover.must_capture() {
                mover.count_captures(boards, self.counting)
            } else {
                mover.count(boards, KingRuns::NONE, self.counting)
            },
        );
    }
}

struct Expander<'a, R, S, V: Vector> {
    cpu: V::Cpu,
    mover: Mover<R, S>,
    task: Task<'a>,
    below: &'a mut [Ply<V::Word>],
    leaves: u64,
}

impl<R: Rules, S: Side, V: Vector> Expander<'_, R, S, V> {
    /// Works the next ply's batch off if it has this many positions. Says whether it had.
    #[inline(always)]
    fn flush_from(&mut self, least: usize) -> bool {
        let is_due = self.below[0].0.len >= least;
        if is_due {
            let (mover, task) = (self.mover.for_side::<S::Other>(), self.task);
            self.leaves += Descent {
                mover,
                batches: self.below,
                task,
            }
            .run::<V>(self.cpu);
        }
        is_due
    }

    /// Each lane takes its next move from the first set that has one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn play_chains(&mut self, choices: &impl Choices<V>) {
        let mut sets = choices.sets();
        while union(sets).any() {
            let mut is_due = !V::zero();
            let chosen = each_dir!(D => {
                let chosen = sets[D].lowest_bit() & is_due;
                is_due = is_due & sets[D].is_zero();
                sets[D] = sets[D] ^ chosen;
                chosen
            });
            let next = &mut *self.below[0].0;
            next.len = next.write(
                next.len,
                Row::untagged(part!(V, choices.play(chosen))),
                !is_due,
            );
            self.flush_from(FULL);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn play_set<C: Choices<V>, const SET: usize>(&mut self, choices: &C) {
        let (mut set, mut chosen) = (choices.sets()[SET], [V::zero(); 4]);
        loop {
            let next = &mut *self.below[0].0;
            let mut len = next.len;
            // While every lane has a move there is nothing to pack. With kings, that is seldom.
            while const { V::LANES > 1 && Mover::<R, S>::SORTS && !C::HAS_KINGS }
                && set.zeros() == 0
                && len < FULL
            {
                chosen[SET] = set.lowest_bit();
                next.store(len, Row::untagged(choices.play(chosen)));
                (len, set) = (len + V::LANES, set.beyond_one());
            }
            while set.any() && len < FULL {
                chosen[SET] = set.lowest_bit();
                len = next.write(len, Row::untagged(choices.play(chosen)), set);
                set = set.beyond_one();
            }
            next.len = len;
            if !self.flush_from(FULL) {
                return;
            }
        }
    }
}

impl<R: Rules, S: Side, V: Vector> Visitor<V, 0> for Expander<'_, R, S, V> {
    #[inline(always)]
    fn visit<C: Choices<V>>(&mut self, vectors: &[([V; 0], C)]) {
        for (_, choices) in vectors {
            if const { C::ARE_CHAINS } {
                self.play_chains(choices);
            } else {
                each_dir!(D => if const { D < C::SETS } {
                    part!(V, self.play_set::<C, D>(choices));
                });
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_hard(&mut self, cpu: V::Cpu, row: Row<V::Word, 0>) {
        let boards = row.boards.map(Word::to_wide);
        let form = Form(self.mover.style(), self.task.counting, KingRuns::NONE);
        for mv in &self.mover.list(cpu, boards, form) {
            let after = mv.apply(boards, u64::MAX).map(V::Word::from_wide);
            self.below[0].0.push(Row::untagged(after));
            self.flush_from(FULL);
        }
    }
}
