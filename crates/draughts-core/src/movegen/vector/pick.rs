//! Plays one move at random in each game.

use arrayvec::ArrayVec;

use super::choices::Choices;
use super::rows::{Row, Rows};
use super::visitor::{MOST_VISITED, Visitor};
use super::watch::tag_after;
use super::{Vector, Word};
use crate::movegen::direction::each_dir;
use crate::movegen::dispatch::Side;
use crate::movegen::lanes::union;
use crate::movegen::list::Form;
use crate::movegen::mover::Mover;
use crate::movegen::{Boards, Counting, KingRuns};
use crate::rules::Rules;

/// The dice of one ply. A game's roll depends only on them and its tag, and so not on the order
/// in which the games are visited.
#[derive(Clone, Copy)]
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    /// A number below `bound`, uniform to within `bound` parts in 2^24.
    #[inline(always)]
    fn below<V: Vector>(self, game: V, bound: V) -> V {
        // The first round sets the games apart. The second is a bijection of 32 random bits.
        let mixed = (game ^ V::splat(self.0)).mul32(V::splat(0x9e37_79b1));
        let roll = (mixed ^ mixed.shr(16) ^ V::splat(self.0 >> 32)).mul32(V::splat(0x85eb_ca6b));
        if V::IS_NARROW {
            roll.shr(8).mul32(bound).shr(24)
        } else {
            roll.mul32(bound).shr(32)
        }
    }

    /// Picks a move. Gives the sets, of which all but its own are emptied, and its number there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pick<V: Vector, C: Choices<V>>(self, game: V, choices: &C) -> ([V; 4], V) {
        let sets = choices.sets();
        let mut total = V::zero();
        let before = each_dir!(D => {
            let before = total;
            total = if D < C::SETS { total.add(sets[D].count_ones()) } else { total };
            before
        });
        let pick = self.below(game, total);
        let is_past = each_dir!(D => match D {
            0 => V::zero(),
            _ if D < C::SETS => before[D].exceeds(pick),
            _ => !V::zero(),
        });
        let is_chosen =
            each_dir!(D => !is_past[D] & if D < 3 { is_past[(D + 1) % 4] } else { !V::zero() });
        let skip = pick.sub(union(each_dir!(D => before[D] & is_chosen[D])));
        (each_dir!(D => sets[D] & is_chosen[D]), skip)
    }
}

pub(super) struct Picker<'a, R, S, W> {
    pub(super) mover: Mover<R, S>,
    pub(super) dice: Dice,
    pub(super) counts_runs: bool,
    pub(super) next: &'a mut Rows<W, 1>,
}

impl<R: Rules, S: Side, W> Picker<'_, R, S, W> {
    #[inline(always)]
    fn row<V: Vector>(&self, [tag]: [V; 1], before: Boards<V>, boards: Boards<V>) -> Row<V, 1> {
        let tag = if self.counts_runs {
            tag_after(tag, before, boards, self.mover.is_diagonal())
        } else {
            tag
        };
        Row {
            boards,
            tags: [tag],
        }
    }
}

impl<R: Rules, S: Side, V: Vector> Visitor<V, 1> for Picker<'_, R, S, V::Word> {
    const PICKS: bool = true;

    /// Each stage waits long for the one before, so each has a loop of its own, in which the CPU
    /// can work on several vectors at once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<C: Choices<V>>(&mut self, vectors: &[([V; 1], C)]) {
        let mut picks = ArrayVec::<_, MOST_VISITED>::new();
        let mut chosen_sets = ArrayVec::<_, MOST_VISITED>::new();
        for ([game], choices) in vectors {
            let (sets, skip) = self.dice.pick(*game, choices);
            picks.push((union(sets), skip));
            if C::SETS > 1 {
                chosen_sets.push(sets);
            }
        }
        for (bits, skip) in &mut picks {
            *bits = if C::ARE_CHAINS {
                nth_bit::<V, 3>(*bits, *skip)
            } else {
                nth_of_many(*bits, *skip)
            };
        }
        let mut len = self.next.len;
        for (nth, (&(tags, ref choices), &(chosen, _))) in vectors.iter().zip(&picks).enumerate() {
            let in_sets = each_dir!(D => match C::SETS {
                1 if D == 0 => chosen,
                _ if D < C::SETS => chosen & chosen_sets[nth][D],
                _ => V::zero(),
            });
            len = self.next.write(
                len,
                self.row(tags, choices.boards(), part!(V, choices.play(in_sets))),
                chosen,
            );
        }
        self.next.len = len;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_hard(&mut self, cpu: V::Cpu, Row { boards, tags }: Row<V::Word, 1>) {
        let (before, boards) = (boards, boards.map(Word::to_wide));
        let form = Form(self.mover.style(), Counting::Moves, KingRuns::NONE);
        let moves = self.mover.list(cpu, boards, form);
        let mv = moves[self.dice.below::<u64>(tags[0].into(), moves.len() as u64) as usize];
        let boards = mv.apply(boards, u64::MAX).map(V::Word::from_wide);
        self.next.push(self.row(tags, before, boards));
    }
}

/// The set bit that has `skip` others below it. It skips `ROUND` bits to a round, since a wasted
/// step costs less than a mispredicted branch.
#[inline(always)]
fn nth_bit<V: Vector, const ROUND: u64>(mut bits: V, mut skip: V) -> V {
    loop {
        for step in 0..ROUND {
            // Adding all ones subtracts one, which makes this clear the lowest bit.
            bits = bits & bits.add(skip.exceeds(V::splat(step)));
        }
        let has_more = skip.exceeds(V::splat(ROUND));
        if !has_more.any() {
            return bits.lowest_bit();
        }
        skip = skip.sub(V::splat(ROUND)) & has_more;
    }
}

/// As [`nth_bit`], but it first drops the bytes that lie wholly below that bit.
#[inline(always)]
fn nth_of_many<V: Vector>(bits: V, skip: V) -> V {
    let (counts, tops) = (bits.count_in_bytes(), V::splat(0x8080_8080_8080_8080));
    let (mut up_to, mut skips) = (counts.add(counts.shl(8)), skip.mul32(V::splat(0x0101_0101)));
    up_to = up_to.add(up_to.shl(16));
    if !V::IS_NARROW {
        (up_to, skips) = (up_to.add(up_to.shl(32)), skips | skips.shl(32));
    }
    let is_below = (skips | tops).sub(up_to) & tops;
    let below = is_below.shl(1).sub(is_below.shr(7));
    nth_bit::<V, 4>(bits & !below, skip.sub((counts & below).add_bytes()))
}
