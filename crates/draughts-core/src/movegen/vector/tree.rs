//! Perft in batches: each ply fills the batch of the next, and the last one only counts.

use alloc::vec::Vec;

use super::batch::{Batch, FULL};
use super::choices::Choices;
use super::sweep::Visitor;
use super::{Job, Vector, dispatch};
use crate::board::Color;
use crate::movegen::cpu::Token;
use crate::movegen::direction::each_dir;
use crate::movegen::dispatch::{Side, specialise, with_side};
use crate::movegen::list::Form;
use crate::movegen::mover::Mover;
use crate::movegen::{Boards, Counting, KingRuns};
use crate::rules::{Rules, Variant};

/// Counts leaves. It holds a batch for each ply, so keep it for the next count.
pub(crate) struct Tree {
    batches: Vec<Batch>,
    counting: Counting,
    pub(super) token: Token,
}

impl Tree {
    pub(crate) fn new(counting: Counting, portable: bool) -> Self {
        Self {
            batches: Vec::new(),
            counting,
            token: Token::find(portable),
        }
    }

    /// Kings' runs are not counted, so the caller must know that none can reach its limit.
    ///
    /// The count grows by a few hundred at most for each position visited, so it cannot overflow
    /// within years of running.
    pub(crate) fn leaves<R: Rules>(
        &mut self,
        rules: R,
        turn: Color,
        root: Boards,
        depth: u32,
    ) -> u64 {
        if depth == 0 {
            return 1;
        }
        self.batches
            .resize_with(self.batches.len().max(depth as usize), || Batch::EMPTY);
        self.batches[0].push(root);
        if R::IS_BUILT_IN || rules.variant().has_own_kernels() {
            self.descend_built_in(rules.variant(), turn, depth)
        } else {
            with_side!(rules, turn, |mover| self.descend(mover, depth))
        }
    }

    /// Not generic, so these kernels are compiled once, in this crate.
    #[inline(never)]
    fn descend_built_in(&mut self, variant: Variant, turn: Color, depth: u32) -> u64 {
        specialise!(variant: Variant, turn, |mover| self.descend(mover, depth))
    }

    fn descend<R: Rules, S: Side>(&mut self, mover: Mover<R, S>, depth: u32) -> u64 {
        let batches = &mut self.batches[..depth as usize];
        dispatch(
            Descent {
                mover,
                batches,
                counting: self.counting,
            },
            self.token,
        )
    }
}

/// The plies that are left, of which the first has its batch filled.
struct Descent<'a, R, S> {
    mover: Mover<R, S>,
    batches: &'a mut [Batch],
    counting: Counting,
}

impl<R: Rules, S: Side> Job for Descent<'_, R, S> {
    type Output = u64;

    /// Counts all that lies below the first batch, and leaves every batch empty.
    fn run<V: Vector>(self, cpu: V::Cpu) -> u64 {
        let Self {
            mover,
            batches,
            counting,
        } = self;
        match batches {
            [] => 0,
            [last] => V::call(
                #[inline(always)]
                move || {
                    let mut counter = Counter {
                        mover,
                        counting,
                        lanes: V::zero(),
                        hard: 0,
                    };
                    mover.sweep(cpu, last, &mut counter);
                    counter.lanes.sum() + counter.hard
                },
            ),
            [first, below @ ..] => V::call(
                #[inline(always)]
                move || {
                    let mut expander = Expander {
                        cpu,
                        mover,
                        counting,
                        below,
                        len: 0,
                        leaves: 0,
                    };
                    mover.sweep::<V, _>(cpu, first, &mut expander);
                    expander.flush();
                    expander.leaves
                },
            ),
        }
    }
}

struct Counter<R, S, V> {
    mover: Mover<R, S>,
    counting: Counting,
    lanes: V,
    hard: u64,
}

impl<R: Rules, S: Side, V: Vector> Visitor<V> for Counter<R, S, V> {
    const ONLY_COUNTS: bool = true;

    #[inline(always)]
    fn add(&mut self, counts: V) {
        self.lanes = self.lanes.add(counts);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<C: Choices<V>>(&mut self, _at: usize, choices: &C) {
        let ends = choices.ends();
        each_dir!(D => self.lanes = self.lanes.add(ends[D].count_ones()));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_hard(&mut self, _cpu: V::Cpu, boards: Boards) {
        self.hard += u64::from(
            if const { !Mover::<R, S>::IS_GENERAL } && self.mover.must_capture() {
                self.mover.count_captures(boards, self.counting)
            } else {
                self.mover.count(boards, KingRuns::NONE, self.counting)
            },
        );
    }
}

struct Expander<'a, R, S, V: Vector> {
    cpu: V::Cpu,
    mover: Mover<R, S>,
    counting: Counting,
    below: &'a mut [Batch],
    /// The length of the next ply's batch, kept here so that it can stay in a register.
    len: usize,
    leaves: u64,
}

impl<R: Rules, S: Side, V: Vector> Expander<'_, R, S, V> {
    #[inline(always)]
    fn flush(&mut self) {
        self.below[0].len = core::mem::take(&mut self.len);
        if self.below[0].len > 0 {
            self.leaves += descend::<R, S::Other, V>(
                self.cpu,
                self.mover.for_side(),
                self.below,
                self.counting,
            );
        }
    }
}

/// Cold, so that the loops around it keep their vectors in registers.
#[cold]
#[inline(never)]
fn descend<R: Rules, S: Side, V: Vector>(
    cpu: V::Cpu,
    mover: Mover<R, S>,
    batches: &mut [Batch],
    counting: Counting,
) -> u64 {
    Descent {
        mover,
        batches,
        counting,
    }
    .run::<V>(cpu)
}

impl<R: Rules, S: Side, V: Vector> Visitor<V> for Expander<'_, R, S, V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<C: Choices<V>>(&mut self, _at: usize, choices: &C) {
        each_dir!(D => {
            let mut ends = choices.ends()[D];
            while ends.any() {
                let mut to = [V::zero(); 4];
                to[D] = ends.lowest_bit();
                self.len = self.below[0].write(self.len, choices.play(to), ends);
                ends = ends ^ to[D];
            }
            if self.len >= FULL {
                self.flush();
            }
        });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_hard(&mut self, cpu: V::Cpu, boards: Boards) {
        let moves = self.mover.list(
            cpu,
            boards,
            Form(self.mover.style(), self.counting, KingRuns::NONE),
        );
        for mv in &moves {
            self.len = self.below[0].write(self.len, mv.apply(boards, u64::MAX), 1);
            if self.len >= FULL {
                self.flush();
            }
        }
    }
}
