//! Random games in batches: every game of a pool moves once in each sweep.

use alloc::boxed::Box;

use super::pick::{Dice, Picker};
use super::rows::{Room, Row, Rows};
use super::watch::{Layout, Watch, Watcher, tag};
use super::{Job, Vector, Word, dispatch};
use crate::board::Color;
use crate::movegen::Boards;
use crate::movegen::cpu::Token;
use crate::movegen::dispatch::{Side, specialise};
use crate::movegen::mover::Mover;
use crate::rules::Rules;
use crate::rules::family::LIKE_FRISIAN;

struct Games<W> {
    now: Box<Rows<W, 1>>,
    next: Box<Rows<W, 1>>,
    room: Room<W, 1>,
}

impl<W: Word> Games<W> {
    fn new() -> Self {
        Self {
            now: Rows::new(),
            next: Rows::new(),
            room: Room::new(),
        }
    }

    fn start(&mut self, roots: impl Iterator<Item = (Boards, usize)>) {
        self.now.len = 0;
        for (number, (root, run)) in roots.enumerate() {
            self.now.push(Row {
                boards: root.map(W::from_wide),
                tags: [tag(number, run)],
            });
        }
    }

    fn watch(&mut self, watcher: &mut impl Watcher, token: Token) {
        let (games, room) = (&mut *self.now, &mut self.room);
        dispatch(
            Watch {
                games,
                room,
                watcher,
            },
            token,
        );
    }
}

enum Batches {
    Narrow(Games<u32>),
    Wide(Games<u64>),
}

/// Up to [`FULL`](super::FULL) games, all with the same rules and the same side to move.
pub(crate) struct Pool<R> {
    rules: R,
    batches: Batches,
    counts_runs: bool,
    pub(super) token: Token,
}

impl<R: Rules> Pool<R> {
    pub(crate) fn new(rules: R, portable: bool) -> Self {
        let batches = if Layout::of(rules.variant()).is_narrow {
            Batches::Narrow(Games::new())
        } else {
            Batches::Wide(Games::new())
        };
        let token = Token::find(portable);
        Self {
            rules,
            batches,
            counts_runs: false,
            token,
        }
    }

    /// A pool that can be [watched](Self::watch).
    pub(crate) fn watched(self) -> Self {
        Self {
            counts_runs: true,
            ..self
        }
    }

    /// Replaces the games, and numbers the new ones from zero. Each has its reversible plies.
    pub(crate) fn start(&mut self, roots: impl Iterator<Item = (Boards, usize)>) {
        match &mut self.batches {
            Batches::Narrow(games) => games.start(roots),
            Batches::Wide(games) => games.start(roots),
        }
    }

    /// Shows the games to a watcher, and drops those that it ends.
    #[inline(always)]
    pub(crate) fn watch(&mut self, watcher: &mut impl Watcher) {
        match &mut self.batches {
            Batches::Narrow(games) => games.watch(watcher, self.token),
            Batches::Wide(games) => games.watch(watcher, self.token),
        }
    }

    /// Plays a move in every game, drops those that have none, and says how many are left.
    pub(crate) fn advance(&mut self, turn: Color, ply: u32, dice: Dice) -> usize {
        let round = Round {
            ply,
            dice,
            counts_runs: self.counts_runs,
            token: self.token,
        };
        let rules = self.rules;
        specialise!(rules: R, turn, |mover| self.batches.advance(mover, round))
    }
}

#[derive(Clone, Copy)]
struct Round {
    ply: u32,
    dice: Dice,
    counts_runs: bool,
    token: Token,
}

impl Batches {
    #[inline(never)]
    fn advance<R: Rules, S: Side>(&mut self, mover: Mover<R, S>, round: Round) -> usize {
        if const { matches!(R::GENERATOR.family, Some(LIKE_FRISIAN)) } {
            unreachable!("games with kings' runs are played one by one");
        }
        if const { Mover::<R, S>::IS_NARROW } {
            if let Self::Narrow(games) = self {
                return dispatch(
                    Ply {
                        mover,
                        games,
                        round,
                    },
                    round.token,
                );
            }
        } else if let Self::Wide(games) = self {
            return dispatch(
                Ply {
                    mover,
                    games,
                    round,
                },
                round.token,
            );
        }
        unreachable!("the batches were made for these rules")
    }
}

struct Ply<'a, R, S, W> {
    mover: Mover<R, S>,
    games: &'a mut Games<W>,
    round: Round,
}

impl<R: Rules, S: Side, W: Word> Job<W> for Ply<'_, R, S, W> {
    type Output = usize;

    fn run<V: Vector<Word = W>>(self, cpu: V::Cpu) -> usize {
        let Self {
            mover,
            games,
            round,
        } = self;
        core::mem::swap(&mut games.now, &mut games.next);
        let (next, room, games) = (&mut *games.now, &mut games.room, &mut *games.next);
        V::call(
            #[inline(always)]
            move || {
                // Flying kings double the work of any vector that has one, so they are kept together.
                // Kings come and go slowly, and sorting for each side's every fourth move is enough.
                if V::LANES > 1 && mover.kings_fly() && round.ply % 8 < 2 {
                    games.sort_by_kings::<V>(next);
                }
                next.len = 0;
                let picker = Picker {
                    mover,
                    dice: round.dice,
                    counts_runs: round.counts_runs,
                    next,
                };
                let picker = mover.sweep::<V, _, 1>(cpu, games, room, picker);
                picker.next.len
            },
        )
    }
}
