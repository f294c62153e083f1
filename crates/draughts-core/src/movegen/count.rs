//! Counts the legal moves without listing them.

use super::chain::Collector;
use super::cpu::Baseline;
use super::direction::each_dir;
use super::dispatch::{Side, specialise};
use super::lanes::union;
use super::list::Form;
use super::mover::{Mover, Sideless};
use super::rank::Best;
use super::{Boards, KingRuns, Move, MoveList, Style};
use crate::board::Color;
use crate::board::layout::each_bit;
use crate::movegen::Counting;
use crate::movegen::rank::Chain;
use crate::rules::{Rules, Variant};

/// Runs an `#[inline(always)]` closure. Where the rules are a value, it has code for every family, so
/// it is kept out of line and compiled once.
#[inline(always)]
fn inline_if_typed<R: Rules, T>(body: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn out_of_line<T>(body: impl FnOnce() -> T) -> T {
        body()
    }
    if const { R::GENERATOR.family.is_none() && R::GENERATOR.is_built_in } {
        out_of_line(body)
    } else {
        body()
    }
}

#[inline]
pub(crate) fn count<R: Rules>(rules: R, turn: Color, boards: Boards, runs: KingRuns) -> u32 {
    specialise!(rules: R, turn, |mover| mover.count(boards, mover.runs(runs), Counting::Moves))
}

#[inline]
pub(crate) fn has_move<R: Rules>(rules: R, turn: Color, boards: Boards, runs: KingRuns) -> bool {
    // Some piece can nearly always step as a man does.
    let can_step = inline_if_typed::<R, _>(
        #[inline(always)]
        move || {
            specialise!(rules: R, turn, |mover| {
                union(mover.steps::<u64, false>(boards).targets) != 0 && mover.barred(runs) == 0
            })
        },
    );
    can_step || has_listed_move(rules, turn, boards, runs)
}

/// As [`can_capture`] and [`has_move`], which share most of their work.
#[inline]
pub(crate) fn mobility<R: Rules>(
    rules: R,
    turn: Color,
    boards: Boards,
    runs: KingRuns,
) -> (bool, bool) {
    let (can_capture, can_step) = inline_if_typed::<R, _>(
        #[inline(always)]
        move || {
            specialise!(rules: R, turn, |mover| {
                let steps = mover.steps_of(boards);
                (steps.prey != 0, union(steps.targets) != 0 && mover.barred(runs) == 0)
            })
        },
    );
    (
        can_capture,
        can_capture || can_step || has_listed_move(rules, turn, boards, runs),
    )
}

/// Counting would be a little quicker, but most programs then need not compile it.
#[inline(never)]
fn has_listed_move<R: Rules>(rules: R, turn: Color, boards: Boards, runs: KingRuns) -> bool {
    !super::list::list(rules, turn, boards, runs, Counting::Routes).is_empty()
}

#[inline]
pub(crate) fn can_capture<R: Rules>(rules: R, turn: Color, boards: Boards) -> bool {
    inline_if_typed::<R, _>(
        #[inline(always)]
        move || specialise!(rules: R, turn, |mover| mover.steps_of(boards).prey != 0),
    )
}

impl<R: Rules, S: Side> Mover<R, S> {
    #[inline(never)]
    pub(super) fn count(self, boards: Boards, runs: KingRuns, counting: Counting) -> u32 {
        if Self::IS_GENERAL {
            return self
                .list(Baseline, boards, Form(self.style(), counting, runs))
                .len() as u32;
        }
        let steps = self.steps_of(boards);
        let captures = if steps.prey != 0 {
            self.count_captures(boards, counting)
        } else {
            0
        };
        if captures > 0 && self.must_capture() {
            return captures;
        }
        let barred = self.king_reach(self.barred(runs), self.open(boards));
        let quiet: u32 = steps.targets.iter().map(|ends| ends.count_ones()).sum();
        captures + quiet - barred.count_ones()
    }

    /// Where one king can move to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn king_reach(self, king: u64, empty: u64) -> u64 {
        empty
            & union(
                each_dir!(D => if self.kings_fly() { self.slide(king, D, empty) } else { self.step(king, D) }),
            )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn count_captures(self, boards: Boards, counting: Counting) -> u32 {
        let loops = &mut MoveList::new();
        let mut counter = Counter {
            mover: self.for_side(),
            counting,
            best: Best::default(),
            count: 0,
            loops,
            rank_of_loops: 0,
        };
        self.captures(boards, &mut counter);
        counter.count
    }
}

struct Counter<'a, R> {
    mover: Sideless<R>,
    counting: Counting,
    best: Best,
    count: u32,
    /// The chains that are long enough to be found twice.
    loops: &'a mut MoveList,
    /// The same move may come again by a route of a higher rank.
    rank_of_loops: u64,
}

impl<R: Rules> Counter<'_, R> {
    #[inline(never)]
    fn count_unseen(&mut self, chain: Chain, ends: u64) -> u32 {
        self.loops.clear_if(self.rank_of_loops != self.best.0);
        self.rank_of_loops = self.best.0;
        let (style, from) = (Style::of(Variant::ENGLISH), chain.from.trailing_zeros());
        let moves = each_bit(ends)
            .map(|end| Move::new(style, from, end.trailing_zeros(), chain.victims, false));
        moves.map(|mv| u32::from(self.loops.push_new(mv))).sum()
    }
}

impl<R: Rules> Collector for Counter<'_, R> {
    #[inline(always)]
    fn finish(&mut self, chain: Chain, rank: u64, ends: u64, _crowns: bool) {
        if self.mover.has_priority() {
            let Some(is_better) = self.best.admit(rank) else {
                return;
            };
            self.count = if is_better { 0 } else { self.count };
        }
        let may_repeat = chain.jumps >= self.mover.shortest_loop();
        self.count += if may_repeat && self.counting == Counting::Moves {
            self.count_unseen(chain, ends)
        } else {
            ends.count_ones()
        };
    }
}
