//! Random games in batches: every game of a pool moves once in each sweep.

use alloc::boxed::Box;

use super::batch::{Batch, FULL};
use super::choices::Choices;
use super::sweep::Visitor;
use super::{Job, MOST_LANES, Vector, dispatch};
use crate::board::Color;
use crate::movegen::cpu::Token;
use crate::movegen::direction::each_dir;
use crate::movegen::dispatch::{Side, specialise, with_side};
use crate::movegen::lanes::union;
use crate::movegen::list::Form;
use crate::movegen::mover::Mover;
use crate::movegen::{Boards, Counting, KingRuns};
use crate::random::Random;
use crate::rules::family::LIKE_FRISIAN;
use crate::rules::{Rules, Variant};

/// How some games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Endings {
    /// The games in which the side that began was left without a move, and the other side.
    pub(crate) stuck: [u64; 2],
    pub(crate) unfinished: u64,
    pub(crate) plies: u64,
}

pub(crate) struct Pool {
    batches: Box<[Batch]>,
    dice: Dice,
    pub(super) token: Token,
}

struct Dice {
    random: Random,
    /// One for each position of a pass. They are drawn in order, whatever the number of lanes.
    rolls: [u64; FULL + MOST_LANES],
}

impl Pool {
    pub(crate) fn new(seed: u64, portable: bool) -> Self {
        let dice = Dice {
            random: Random::new(seed),
            rolls: [0; FULL + MOST_LANES],
        };
        Self {
            batches: (0..2).map(|_| Batch::EMPTY).collect(),
            dice,
            token: Token::find(portable),
        }
    }

    pub(crate) fn play<R: Rules>(
        &mut self,
        rules: R,
        turn: Color,
        root: Boards,
        games: u64,
        max_plies: u32,
    ) -> Endings {
        let mut endings = Endings::default();
        for started in (0..games).step_by(FULL) {
            self.batches.iter_mut().for_each(|batch| batch.len = 0);
            (started..games)
                .take(FULL)
                .for_each(|_| self.batches[0].push(root));
            for ply in 0..=max_plies {
                let now = ply as usize % 2;
                let (playing, turn) = (
                    self.batches[now].len as u64,
                    if now == 0 { turn } else { !turn },
                );
                let moved = if R::IS_BUILT_IN || rules.variant().has_own_kernels() {
                    self.advance_built_in(rules.variant(), turn, ply)
                } else {
                    with_side!(rules, turn, |mover| self.advance(mover, ply))
                };
                endings.stuck[now] += playing - moved;
                // The sweep at the limit only tells which games have a move left.
                *(if ply == max_plies {
                    &mut endings.unfinished
                } else {
                    &mut endings.plies
                }) += moved;
                if moved == 0 {
                    break;
                }
            }
        }
        endings
    }

    /// Not generic, so these kernels are compiled once, in this crate.
    #[inline(never)]
    fn advance_built_in(&mut self, variant: Variant, turn: Color, ply: u32) -> u64 {
        specialise!(variant: Variant, turn, |mover| self.advance(mover, ply))
    }

    /// Moves every game from one batch into the other, and says how many had a move.
    fn advance<R: Rules, S: Side>(&mut self, mover: Mover<R, S>, ply: u32) -> u64 {
        if const { matches!(R::FAMILY, Some(LIKE_FRISIAN)) } {
            unreachable!("games with kings' runs are played one by one");
        }
        let now = ply as usize % 2;
        let Ok([games, next]) = self.batches.get_disjoint_mut([now, 1 - now]) else {
            return 0;
        };
        let picker = Picker {
            mover,
            dice: &mut self.dice,
            next,
            len: 0,
        };
        // Flying kings double the work of any vector that has one, so they are kept together. Kings
        // come and go slowly, and sorting for each side's every other move is enough.
        let sorts = mover.kings_fly() && ply % 4 < 2;
        dispatch(
            Ply {
                games,
                picker,
                sorts,
            },
            self.token,
        ) as u64
    }
}

struct Ply<'a, R, S> {
    games: &'a mut Batch,
    picker: Picker<'a, R, S>,
    sorts: bool,
}

impl<R: Rules, S: Side> Job for Ply<'_, R, S> {
    type Output = usize;

    fn run<V: Vector>(self, cpu: V::Cpu) -> usize {
        V::call(
            #[inline(always)]
            move || {
                let Self {
                    games,
                    mut picker,
                    sorts,
                } = self;
                if sorts {
                    games.sort_by_kings::<V>(picker.next);
                }
                picker.mover.sweep::<V, _>(cpu, games, &mut picker);
                picker.next.len = picker.len;
                picker.len
            },
        )
    }
}

struct Picker<'a, R, S> {
    mover: Mover<R, S>,
    dice: &'a mut Dice,
    next: &'a mut Batch,
    /// The length of `next`, kept here so that it can stay in a register.
    len: usize,
}

impl<R: Rules, S: Side, V: Vector> Visitor<V> for Picker<'_, R, S> {
    #[inline(always)]
    fn begin(&mut self, len: usize) {
        let mut random = self.dice.random.clone();
        self.dice.rolls[..len]
            .iter_mut()
            .for_each(|roll| *roll = random.word());
        self.dice.random = random;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<C: Choices<V>>(&mut self, at: usize, choices: &C) {
        let Some(rolls) = self.dice.rolls[at..].first_chunk() else {
            return;
        };
        let (roll, ends) = (V::load(rolls), choices.ends());
        let counts = each_dir!(D => ends[D].count_ones());
        let before = [
            V::zero(),
            counts[0],
            counts[0].add(counts[1]),
            counts[0].add(counts[1]).add(counts[2]),
        ];
        let total = before[3].add(counts[3]);
        // The top word of `roll * total`: uniform to within `total` parts in 2^64.
        let pick = roll
            .shr(32)
            .mul32(total)
            .add(roll.mul32(total).shr(32))
            .shr(32);

        // Find the direction in which move number `pick` lies, and its number there.
        let is_chosen =
            each_dir!(D => before[D].add(counts[D]).exceeds(pick) & !before[D].exceeds(pick));
        let skip = pick.sub(union(each_dir!(D => before[D] & is_chosen[D])));
        let to = nth_bit(
            union(each_dir!(D => ends[D] & is_chosen[D])),
            skip,
            C::USUAL - 1,
        );
        self.len = self.next.write(
            self.len,
            choices.play(each_dir!(D => to & is_chosen[D])),
            total,
        );
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_hard(&mut self, cpu: V::Cpu, boards: Boards) {
        let moves = self.mover.list(
            cpu,
            boards,
            Form(self.mover.style(), Counting::Moves, KingRuns::NONE),
        );
        let mv = moves[self.dice.random.below(moves.len())];
        self.len = self.next.write(self.len, mv.apply(boards, u64::MAX), 1);
    }
}

/// The set bit that has `skip` others below it. It skips `round` bits to a round, since a wasted
/// step costs less than a mispredicted branch.
#[inline(always)]
fn nth_bit<V: Vector>(mut bits: V, mut skip: V, round: u64) -> V {
    loop {
        for step in 0..round {
            // Adding all ones subtracts one, which makes this clear the lowest bit.
            bits = bits & bits.add(skip.exceeds(V::splat(step)));
        }
        let has_more = skip.exceeds(V::splat(round));
        if !has_more.any() {
            return bits.lowest_bit();
        }
        skip = skip.sub(V::splat(round)) & has_more;
    }
}
