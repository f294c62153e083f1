//! Lists the legal moves.

use super::chain::{Chain, Collector, SHORTEST_LOOP};
use super::mover::{Dir, Mover, Side, each_dir, specialise};
use super::{Boards, Counting, Move, MoveList, Style};
use crate::board::Color;
use crate::board::layout::each_bit;
use crate::rules::Rules;

/// Fills an empty list.
#[inline(always)]
pub(crate) fn list<R: Rules>(
    rules: R,
    turn: Color,
    boards: &Boards,
    counting: Counting,
    moves: &mut MoveList,
) {
    let style = Style::of(rules.variant());
    specialise!(rules, turn, |mover| mover
        .list(boards, style, counting, moves));
}

impl<R: Rules, S: Side> Mover<R, S> {
    #[inline(never)]
    pub(super) fn list(
        self,
        boards: &Boards,
        style: Style,
        counting: Counting,
        moves: &mut MoveList,
    ) {
        let boards = *boards;
        let steps = self.steps_of(boards);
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
        let kings = boards.our_kings();
        let men = boards.us ^ kings;
        each_dir!(D => if self.man_moves(D) {
            let targets = steps.targets[D] & self.step(men, D);
            for to in each_bit(targets) {
                let crowns = to & self.crowning_rank::<u64>() != 0;
                let to = to.trailing_zeros();
                moves.push(Move::new(style, to.wrapping_add_signed(-self.offset(D)), to, 0, crowns));
            }
        });
        for king in each_bit(kings) {
            let empty = self.empty(boards);
            let targets = super::lanes::union(each_dir!(D => self.king_steps(king, D, empty)));
            for to in each_bit(targets & empty) {
                moves.push(Move::new(
                    style,
                    king.trailing_zeros(),
                    to.trailing_zeros(),
                    0,
                    false,
                ));
            }
        }
    }

    #[inline(always)]
    fn king_steps(self, king: u64, dir: Dir, empty: u64) -> u64 {
        if self.kings_fly() {
            self.slide(king, dir, empty)
        } else {
            self.step(king, dir)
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
    #[inline(always)]
    fn finish(&mut self, chain: Chain, ends: u64, crowns: bool) {
        if self.mover.must_take_most() {
            if chain.jumps < self.most {
                return;
            }
            if chain.jumps > self.most {
                self.most = chain.jumps;
                self.moves.clear();
            }
        }
        let may_repeat = chain.jumps >= SHORTEST_LOOP && self.counting == Counting::Moves;
        for end in each_bit(ends) {
            let (from, to) = (chain.from.trailing_zeros(), end.trailing_zeros());
            let mv = Move::new(self.style, from, to, chain.victims, crowns);
            if !(may_repeat && self.moves.contains(&mv)) {
                self.moves.push(mv);
            }
        }
    }
}
