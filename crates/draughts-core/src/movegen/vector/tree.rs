//! Perft in batches.

use alloc::vec::Vec;
use core::sync::atomic::AtomicBool;

use super::descent::{Descent, Ply, Task};
use super::rows::{Room, Row, Rows};
use super::{Word, dispatch};
use crate::board::Color;
use crate::movegen::cpu::Token;
use crate::movegen::dispatch::{Side, specialise};
use crate::movegen::mover::Mover;
use crate::movegen::{Boards, Counting};
use crate::rules::Rules;

/// Counts leaves. It holds a batch for each ply, so keep it for the next count.
pub(crate) struct Tree<'a> {
    narrow: Vec<Ply<u32>>,
    wide: Vec<Ply<u64>>,
    task: Task<'a>,
    pub(super) token: Token,
}

impl<'a> Tree<'a> {
    pub(crate) fn new(counting: Counting, portable: bool, stop: Option<&'a AtomicBool>) -> Self {
        Self {
            narrow: Vec::new(),
            wide: Vec::new(),
            task: Task { counting, stop },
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
        specialise!(rules: R, turn, |mover| self.descend(mover, root, depth))
    }

    #[inline(never)]
    fn descend<R: Rules, S: Side>(&mut self, mover: Mover<R, S>, root: Boards, depth: u32) -> u64 {
        let task = self.task;
        if const { Mover::<R, S>::IS_NARROW } {
            let batches = rooted(&mut self.narrow, root, depth);
            dispatch(
                Descent {
                    mover,
                    batches,
                    task,
                },
                self.token,
            )
        } else {
            let batches = rooted(&mut self.wide, root, depth);
            dispatch(
                Descent {
                    mover,
                    batches,
                    task,
                },
                self.token,
            )
        }
    }
}

/// A batch for each ply, with the root in the first.
fn rooted<W: Word>(batches: &mut Vec<Ply<W>>, root: Boards, depth: u32) -> &mut [Ply<W>] {
    batches.resize_with(batches.len().max(depth as usize), || {
        (Rows::new(), Room::new())
    });
    batches[0].0.push(Row::untagged(root.map(W::from_wide)));
    &mut batches[..depth as usize]
}
