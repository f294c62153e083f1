use super::Vector;
use super::batch::Batch;
use super::choices::{Choices, Quiet};
use super::coverage::{Coverage, counts_eight_ways, coverage};
use super::jumps::Jumps;
use crate::movegen::Boards;
use crate::movegen::direction::each_dir;
use crate::movegen::dispatch::Side;
use crate::movegen::mover::Mover;
use crate::rules::Rules;

/// What is done with the moves of a batch. Each position's moves arrive in exactly one call.
pub(super) trait Visitor<V: Vector> {
    /// Whether the number of moves is all that it wants, which [`Self::add`] then gives.
    const ONLY_COUNTS: bool = false;

    #[inline(always)]
    fn add(&mut self, _counts: V) {}

    /// A pass over `len` positions begins.
    #[inline(always)]
    fn begin(&mut self, _len: usize) {}

    /// The moves of the vector that starts at position `at` of this pass.
    fn visit<C: Choices<V>>(&mut self, at: usize, choices: &C);

    /// A position that has a capture, and whose moves are left to the capture search.
    fn visit_hard(&mut self, cpu: V::Cpu, boards: Boards);
}

impl<R: Rules, S: Side> Mover<R, S> {
    /// Works a batch off in three passes. Each packs what it cannot settle at the front of the
    /// batch for the next, so that every pass runs on full vectors of like positions.
    ///
    /// The visits come in the same order whatever the number of lanes.
    #[inline(always)]
    pub(super) fn sweep<V: Vector, T: Visitor<V>>(
        self,
        cpu: V::Cpu,
        batch: &mut Batch,
        visitor: &mut T,
    ) {
        let len = core::mem::take(&mut batch.len);
        let mut left = self.pass::<V, false>(batch, len, visitor);
        // The constants save compiling a pass that would never run, or seldom.
        if const { !Self::IS_GENERAL && (R::FAMILY.is_none() || !Self::MAY_TAKE_EIGHT_WAYS) }
            && coverage(self.variant()) != Coverage::Nothing
        {
            left = self.pass::<V, true>(batch, left, visitor);
        }
        if const { T::ONLY_COUNTS && !Self::IS_GENERAL && Self::MAY_TAKE_EIGHT_WAYS }
            && counts_eight_ways(self.variant())
        {
            batch.pad::<V>(left);
            for at in (0..core::mem::take(&mut left)).step_by(V::LANES) {
                let boards = batch.load::<V>(at);
                let (counts, hard) = self.count_eight_ways(boards);
                visitor.add(counts);
                left = batch.write(left, boards, hard);
            }
        }
        for at in 0..left {
            visitor.visit_hard(cpu, batch.load(at));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pass<V: Vector, const CAPTURES: bool>(
        self,
        batch: &mut Batch,
        len: usize,
        visitor: &mut impl Visitor<V>,
    ) -> usize {
        batch.pad::<V>(len);
        visitor.begin(len);
        let (mut at, mut left) = (0, 0);
        while at < len {
            let boards = batch.load::<V>(at);
            let unsettled = if CAPTURES {
                match boards.our_kings().any() {
                    false => self.visit_jumps::<V, false>(at, boards, visitor),
                    true => self.visit_jumps::<V, true>(at, boards, visitor),
                }
            } else if Self::IS_GENERAL {
                self.visit_quiet::<V, true>(at, boards, visitor)
            } else {
                match boards.our_kings().any() {
                    false => self.visit_quiet::<V, false>(at, boards, visitor),
                    true => self.visit_quiet::<V, true>(at, boards, visitor),
                }
            };
            left = batch.write(left, boards, unsettled);
            at += V::LANES;
        }
        left
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_quiet<V: Vector, const KINGS: bool>(
        self,
        at: usize,
        boards: Boards<V>,
        visitor: &mut impl Visitor<V>,
    ) -> V {
        let steps = self.steps::<V, KINGS>(boards);
        let is_quiet = steps.prey.is_zero();
        let ends = each_dir!(D => steps.targets[D] & is_quiet);
        visitor.visit(
            at,
            &Quiet::<R, S, V, KINGS> {
                mover: self,
                boards,
                ends,
            },
        );
        steps.prey
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_jumps<V: Vector, const KINGS: bool>(
        self,
        at: usize,
        boards: Boards<V>,
        visitor: &mut impl Visitor<V>,
    ) -> V {
        let jumps = Jumps::<R, S, V, KINGS>::new(self, boards);
        visitor.visit(at, &jumps);
        jumps.hard
    }
}
