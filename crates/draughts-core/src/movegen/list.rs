//! Lists the legal moves.

use super::chain::Collector;
use super::cpu::{Baseline, Cpu};
use super::direction::each_dir;
use super::dispatch::{Side, specialise};
use super::lanes::union;
use super::mover::{Mover, Sideless};
use super::rank::Best;
use super::{Boards, KingRuns, Move, MoveList, Style};
use crate::board::Color;
use crate::board::layout::each_bit;
use crate::movegen::rank::Chain;
use crate::rules::Rules;

#[inline(always)]
pub(crate) fn list<R: Rules>(
    rules: R,
    turn: Color,
    boards: Boards,
    runs: KingRuns,
    counting: Counting,
) -> MoveList {
    let style = Style::of(rules.variant());
    specialise!(rules: R, turn, |mover| {
        mover.list_fastest(boards, Form(style, counting, mover.runs(runs)))
    })
}

/// What a list depends on beside the boards: how its moves are written and counted, and which king
/// has to rest.
#[derive(Clone, Copy)]
pub(super) struct Form(pub(super) Style, pub(super) Counting, pub(super) KingRuns);

impl<R: Rules, S: Side> Mover<R, S> {
    #[inline(always)]
    fn list_fastest(self, boards: Boards, form: Form) -> MoveList {
        if Self::IS_GENERAL {
            return self.list(Baseline, boards, form);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = super::cpu::Avx2::found() {
            return self.list(cpu, boards, form);
        }
        self.list_slowly(boards.us, boards.them, boards.kings, form)
    }

    /// A program's first list comes this way, and finds the faster one for the rest.
    #[cfg_attr(target_arch = "x86_64", inline(never))]
    #[cfg_attr(not(target_arch = "x86_64"), inline(always))]
    fn list_slowly(self, us: u64, them: u64, kings: u64, form: Form) -> MoveList {
        #[cfg(target_arch = "x86_64")]
        super::cpu::Avx2::find();
        self.list(Baseline, Boards { us, them, kings }, form)
    }

    /// Flying kings get a function of their own, which keeps the usual case short.
    #[inline(always)]
    pub(super) fn list(self, cpu: impl Cpu, boards: Boards, form: Form) -> MoveList {
        if Self::IS_GENERAL {
            self.list_with::<_, true>(Baseline, boards, form)
        } else if self.kings_fly() && boards.our_kings() == 0 {
            self.list_with::<_, false>(cpu, boards, form)
        } else {
            self.list_with::<_, true>(cpu, boards, form)
        }
    }

    #[inline(always)]
    fn list_with<C: Cpu, const KINGS: bool>(self, cpu: C, boards: Boards, form: Form) -> MoveList {
        MoveList::filled_by(
            boards.us,
            boards.them,
            boards.kings,
            #[inline(always)]
            move |moves, boards| self.add_moves::<C, KINGS>(moves, boards, form),
            cpu,
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_moves<C: Cpu, const KINGS: bool>(
        self,
        moves: &mut MoveList,
        boards: Boards,
        Form(style, counting, runs): Form,
    ) {
        // The same board, but as a constant.
        let style = style.on(self.geometry());
        let steps = self.steps::<u64, KINGS>(boards);
        if steps.prey != 0 {
            self.captures(
                boards,
                &mut Lister {
                    mover: self.for_side(),
                    style,
                    counting,
                    best: Best::default(),
                    moves,
                },
            );
            if self.must_capture() {
                return;
            }
        }
        if boards.them == 0 {
            return;
        }
        let empty = self.open(boards);
        let kings = if KINGS { boards.our_kings() } else { 0 };
        each_dir!(D => if self.man_moves(D) {
            let targets = self.step(boards.us ^ kings, D) & empty;
            let make = move |to| Move::man_step(style, D, to);
            // About as many steps as the men of such a board usually have in one direction.
            if self.is_large() || !self.is_diagonal() {
                moves.push_each::<C, 7>(targets, make);
            } else {
                moves.push_each::<C, 5>(targets, make);
            }
        });
        let is_alone = kings & kings.wrapping_sub(1) == 0;
        for king in each_bit(kings & !self.barred(runs)) {
            let reach = if self.kings_fly() && is_alone {
                union(steps.reach) & empty
            } else {
                self.king_reach(king, empty)
            };
            let make = move |to| Move::new(style, king.trailing_zeros(), to, 0, false);
            moves.push_each::<C, 4>(reach, make);
        }
    }
}

struct Lister<'a, R> {
    mover: Sideless<R>,
    style: Style,
    counting: Counting,
    best: Best,
    moves: &'a mut MoveList,
}

impl<R: Rules> Collector for Lister<'_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&mut self, chain: Chain, rank: u64, mut ends: u64, crowns: bool) {
        if self.mover.has_priority() {
            let Some(is_better) = self.best.admit(rank) else {
                return;
            };
            self.moves.clear_if(is_better);
        }
        loop {
            let (from, to) = (chain.from.trailing_zeros(), ends.trailing_zeros());
            let mv = Move::new(self.style, from, to, chain.victims, crowns);
            if chain.jumps >= self.mover.shortest_loop() && self.counting == Counting::Moves {
                self.moves.push_new(mv);
            } else {
                self.moves.push(mv);
            }
            ends &= ends - 1;
            if ends == 0 {
                return;
            }
        }
    }
}

/// Whether two orders of taking the same victims, between the same squares, count as one or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    Moves,
    Routes,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Position;
    use crate::random::Random;
    use crate::rules::Variant;

    /// No public call can ask for the baseline on a CPU that has more.
    #[test]
    fn the_baseline_lists_the_same_moves() {
        let mut random = Random::new(1);
        for &variant in Variant::PRESETS.iter().cycle().take(1000) {
            let mut position = Position::new(variant);
            for _ in 0..300 {
                let form = Form(Style::of(variant), Counting::Moves, position.runs);
                let moves = specialise!(variant: Variant, position.turn(), |mover| {
                    mover.list(Baseline, position.boards, form)
                });
                assert_eq!(moves, position.legal_moves());
                let Some(&mv) = moves.get(random.below(moves.len())) else {
                    break;
                };
                position.play_unchecked(mv);
            }
        }
    }
}
