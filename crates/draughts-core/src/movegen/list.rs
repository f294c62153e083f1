//! Lists the legal moves.

use super::chain::{Chain, Collector, SHORTEST_LOOP};
use super::cpu::{Baseline, Cpu};
use super::lanes::union;
use super::mover::{Mover, Side, each_dir, specialise};
use super::{Boards, Counting, Move, MoveList, Style};
use crate::board::layout::each_bit;
use crate::board::{Color, Geometry};
use crate::rules::Rules;

#[inline(always)]
pub(crate) fn list<R: Rules>(
    rules: R,
    turn: Color,
    boards: Boards,
    counting: Counting,
) -> MoveList {
    let form = Form(Style::of(rules.variant()), counting);
    specialise!(rules, turn, |mover| mover.list_fastest(boards, form))
}

/// How the moves of a list are written and counted.
#[derive(Clone, Copy)]
pub(super) struct Form(pub(super) Style, pub(super) Counting);

impl<R: Rules, S: Side> Mover<R, S> {
    #[inline(always)]
    fn list_fastest(self, boards: Boards, form: Form) -> MoveList {
        #[cfg(all(target_arch = "x86_64", feature = "std"))]
        if let Some(cpu) = super::cpu::Bmi::detected() {
            return self.list(cpu, boards, form);
        }
        self.list(Baseline, boards, form)
    }

    /// Flying kings get a function of their own, which keeps the usual case short.
    #[inline(always)]
    pub(super) fn list(self, cpu: impl Cpu, boards: Boards, form: Form) -> MoveList {
        if self.kings_fly() && boards.our_kings() == 0 {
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
        Form(style, counting): Form,
    ) {
        // The same board, but as a constant.
        let style = Style {
            geometry: self.geometry(),
            ..style
        };
        let steps = self.steps::<u64, KINGS>(boards);
        if steps.prey != 0 {
            self.captures(
                boards,
                &mut Lister {
                    mover: self,
                    style,
                    counting,
                    most: 0,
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
        let empty = self.empty(boards);
        let kings = if KINGS { boards.our_kings() } else { 0 };
        each_dir!(D => if self.man_moves(D) {
            let targets = self.step(boards.us ^ kings, D) & empty;
            let make = move |to| Move::man_step(style, D, to);
            // About as many steps as the men of such a board usually have in one direction.
            match self.geometry() {
                Geometry::Diagonal8 => moves.push_each::<C, 5>(targets, make),
                _ => moves.push_each::<C, 7>(targets, make),
            }
        });
        let is_alone = kings & kings.wrapping_sub(1) == 0;
        for king in each_bit(kings) {
            let reach = match (self.kings_fly(), is_alone) {
                (true, true) => steps.flown,
                (true, false) => union(each_dir!(D => self.slide(king, D, empty))),
                (false, _) => union(each_dir!(D => self.step(king, D))),
            };
            let make = move |to| Move::new(style, king.trailing_zeros(), to, 0, false);
            moves.push_each::<C, 4>(reach & empty, make);
        }
    }
}

struct Lister<'a, R, S> {
    mover: Mover<R, S>,
    style: Style,
    counting: Counting,
    /// The length of the longest chain so far.
    most: u32,
    moves: &'a mut MoveList,
}

impl<R: Rules, S: Side> Collector for Lister<'_, R, S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&mut self, chain: Chain, mut ends: u64, crowns: bool) {
        if self.mover.must_take_most() {
            if chain.jumps < self.most {
                return;
            }
            self.moves.clear_if(chain.jumps > self.most);
            self.most = chain.jumps;
        }
        loop {
            let (from, to) = (chain.from.trailing_zeros(), ends.trailing_zeros());
            let mv = Move::new(self.style, from, to, chain.victims, crowns);
            if chain.jumps >= SHORTEST_LOOP && self.counting == Counting::Moves {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::layout;
    use crate::random::Random;
    use crate::rules::Variant;

    /// No public call can ask for the baseline on a CPU that has more.
    #[test]
    fn the_baseline_lists_the_same_moves() {
        let mut random = Random::new(1);
        for &variant in Variant::PRESETS.iter().cycle().take(1000) {
            let (geometry, mut turn) = (variant.geometry(), variant.first_mover());
            let (us, them) = (layout::home(geometry, turn), layout::home(geometry, !turn));
            let mut boards = Boards { us, them, kings: 0 };
            let form = Form(Style::of(variant), Counting::Moves);
            for _ in 0..300 {
                let moves = specialise!(variant, turn, |mover| mover.list(Baseline, boards, form));
                assert_eq!(moves, list(variant, turn, boards, Counting::Moves));
                let Some(mv) = moves.get(random.below(moves.len())) else {
                    break;
                };
                (boards, turn) = (mv.apply(boards, layout::board(geometry)), !turn);
            }
        }
    }
}
