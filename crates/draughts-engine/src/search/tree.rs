//! Alpha-beta below the root: principal variation search, down to the horizon.

use std::ops::Range;

use draughts_core::{Move, Position, Variant};
use draughts_tablebase::raw::{Node, Repeats, Stopped, sound_moves};

use super::guess::Guess;
use super::ordering::{History, Ranked, mark, pick};
use super::probe::Prober;
use super::pruning::{Pruning, is_sharp};
use super::table::{Bound, Entry, Table};
use crate::eval::Judge;
use crate::score::{DECIDED, INFINITY, Value, WIN, final_value};

/// No line is followed further than this.
pub(super) const MAX_PLY: usize = 128;
/// How many nodes pass between two looks at the clock.
const POLL: u64 = 256;
/// How many nodes depth 1 takes at each [`Pace`]. Only freak positions need more than the first.
const GRACE: u64 = 30_000;
/// A position whose captures take this many jumps to list is judged as it stands.
const WILD_JUMPS: u32 = 2_000;

/// How a search meets its limits. Depth 1 is always finished, so that every score has been searched,
/// and it gets less thorough the longer it takes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pace {
    /// It stops at a limit.
    Limited,
    /// It plays out every capture.
    Thorough,
    /// It plays out only the first capture of each position.
    Hurried,
    /// It judges each position as it stands.
    Static,
}

/// What every thread of a search reads.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub(super) table: &'a Table,
    pub(super) repeats: &'a Repeats,
    pub(super) prober: Option<Prober<'a>>,
    pub(super) pruning: &'a Pruning,
}

impl Shared<'_> {
    /// Asks the CPU for the table's entries of a position's children.
    #[inline]
    fn prefetch_children(&self, position: &Position, moves: &[Move]) {
        for &mv in moves {
            let mut child = *position;
            child.play_unchecked(mv);
            self.table.prefetch(child.hash64());
        }
    }
}

/// What one thread has to itself, and keeps from search to search.
#[derive(Clone)]
pub(super) struct Worker {
    pub(super) judge: Judge,
    pub(super) history: History,
    /// The best line from each ply of the principal variation.
    lines: Vec<Vec<Move>>,
    /// A stack of the moves of every node on the path.
    ranked: Vec<Ranked>,
}

impl Worker {
    pub(super) fn new(judge: Judge, variant: Variant) -> Self {
        Self {
            judge,
            history: History::new(variant),
            lines: vec![Vec::new(); MAX_PLY + 2],
            ranked: Vec::new(),
        }
    }
}

/// One thread at work on one depth.
pub(super) struct Tree<'a> {
    pub(super) shared: Shared<'a>,
    pub(super) worker: &'a mut Worker,
    pub(super) nodes: u64,
    node_limit: u64,
    stop: &'a dyn Fn() -> bool,
    next_poll: u64,
    pub(super) pace: Pace,
    /// How far from the root a line may still earn another ply.
    pub(super) extension_plies: usize,
    /// The hashes of the line that is being searched.
    pub(super) path: [u64; MAX_PLY + 1],
}

impl<'a> Tree<'a> {
    /// It counts on from the start of `nodes`, and stops at their end.
    pub(super) fn new(
        shared: Shared<'a>,
        worker: &'a mut Worker,
        root: &Position,
        nodes: Range<u64>,
        stop: &'a dyn Fn() -> bool,
    ) -> Self {
        worker.ranked.clear();
        Self {
            shared,
            worker,
            nodes: nodes.start,
            node_limit: nodes.end,
            stop,
            next_poll: nodes.start + POLL,
            pace: Pace::Limited,
            extension_plies: 0,
            path: [root.hash64(); MAX_PLY + 1],
        }
    }

    /// The same thread at work on a later position of the game.
    pub(super) fn at<'b>(&'b mut self, root: &Position, repeats: &'b Repeats) -> Tree<'b> {
        let shared = Shared {
            repeats,
            ..self.shared
        };
        let nodes = self.nodes..self.node_limit;
        Tree {
            extension_plies: self.extension_plies,
            ..Tree::new(shared, self.worker, root, nodes, self.stop)
        }
    }

    /// The line that the last search with an open window found after a move at the root.
    pub(super) fn reply(&self) -> &[Move] {
        &self.worker.lines[1]
    }

    /// Gets ready for a search of this depth. The limits bind from depth 2.
    pub(super) fn begin(&mut self, depth: u32) {
        self.extension_plies = 2 * depth as usize;
        (self.pace, self.next_poll) = match depth {
            1 => (Pace::Thorough, self.nodes + GRACE),
            _ => (Pace::Limited, 0),
        };
    }

    /// Does other work with a node limit of its own, and gives the nodes that it took.
    pub(super) fn aside<T>(&mut self, limit: u64, work: impl FnOnce(&mut Self) -> T) -> (T, u64) {
        let before = (self.nodes, self.node_limit, self.next_poll);
        let pace = std::mem::replace(&mut self.pace, Pace::Limited);
        (self.nodes, self.node_limit, self.next_poll) = (0, limit, POLL);
        let done = (work(self), self.nodes);
        (self.nodes, self.node_limit, self.next_poll) = before;
        self.pace = pace;
        done
    }

    /// The value of the move that led to `child`, which is the `tried`th of its position. All but
    /// the first are expected to fail, and get a narrow and perhaps shallow search to show it.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        child: &Node,
        guess: Guess,
        tried: usize,
        depth: i32,
        reduction: i32,
        Range {
            start: alpha,
            end: beta,
        }: Range<Value>,
    ) -> Result<Value, Stopped> {
        if tried > 0 {
            let mut value = -self.search(child, guess, depth - reduction, -alpha - 1, -alpha)?;
            if value > alpha && reduction > 0 {
                value = -self.search(child, guess, depth, -alpha - 1, -alpha)?;
            }
            if value <= alpha || beta == alpha + 1 {
                return Ok(value);
            }
        }
        Ok(-self.search(child, guess, depth, -beta, -alpha)?)
    }

    pub(super) fn search(
        &mut self,
        node: &Node,
        guess: Guess,
        mut depth: i32,
        alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        let Node { position, ply, .. } = node;
        let ply = *ply;
        self.worker.lines[ply].clear();
        self.path[ply] = node.hash;
        if self.is_repetition(node) {
            self.visit()?;
            return Ok(0);
        }
        if depth == 0
            && ply <= self.extension_plies
            && !node.can_capture
            && position.is_threatened()
        {
            depth = 1;
        }
        if depth <= 0 || ply >= MAX_PLY || node.clock.draw().is_some() || self.is_wild(node) {
            return self.quiescence(node, guess, alpha, beta);
        }
        self.visit()?;
        // A quicker win than any from here is already in hand.
        if alpha >= WIN - ply as Value {
            return Ok(alpha);
        }
        let (least, most) = self.bounds(node);
        let (alpha, beta) = (alpha.max(least), beta.min(most));
        if alpha >= beta {
            return Ok(if least >= beta { least } else { most });
        }
        Ok(self
            .expand(node, guess, depth, alpha, beta)?
            .max(least)
            .min(most))
    }

    /// [`search`](Self::search), for a node that is not at the end of its line.
    #[inline(always)]
    fn expand(
        &mut self,
        node: &Node,
        mut guess: Guess,
        depth: i32,
        mut alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        let (position, ply, pruning) = (&node.position, node.ply, self.shared.pruning);
        let is_principal = beta > alpha + 1;
        let key = self.key(node);
        // The table's entry arrives from memory meanwhile.
        let calm_value = match is_principal {
            true => None,
            false => self.calm_value(node, &mut guess, key.plies_left, depth, beta),
        };
        let known = self.recall(node, key);
        let is_enough = |entry: &Entry| entry.depth >= depth || entry.is_proof();
        if let Some(entry) = known.filter(|entry| !is_principal && is_enough(entry)) {
            match entry.bound {
                Bound::AtLeast if entry.value < beta => {}
                Bound::AtMost if entry.value > alpha => {}
                _ => return Ok(entry.value),
            }
        }

        if !is_principal && let Some(value) = self.prune(node, guess, calm_value, depth, beta)? {
            return Ok(value);
        }

        let moves = sound_moves(position);
        if moves.is_empty() {
            return Ok(value_at_end(node));
        }
        // Often the first move is enough, so the others are ranked only after it.
        let hint = known.and_then(|entry| entry.best);
        let first = hint
            .or((moves.len() == 1).then_some(0))
            .filter(|&place| place < moves.len());
        let base = self.worker.ranked.len();
        self.worker.ranked.extend(first.map(Ranked::first));

        // A forced move costs no depth.
        let next_depth = depth - i32::from(moves.len() > 1);
        let (mut best_value, mut best) = (-INFINITY, None);
        // Once it is late, only so many more moves are searched.
        let mut sharp_left = None;
        for tried in 0..moves.len() {
            let Worker {
                history, ranked, ..
            } = &mut *self.worker;
            if ranked.len() == base + tried {
                history.rank(position, &moves, first, ranked);
                if depth > 2 {
                    self.shared.prefetch_children(position, &moves);
                }
            }
            let untried = &mut ranked[base + tried..];
            // A loss is not known until every move has been tried.
            if let (Some(value), None) = (calm_value, sharp_left)
                && best_value > -DECIDED / 2
                && pruning.is_late(tried, depth, alpha - value)
            {
                // The moves that are skipped may be worth about as much as the position.
                best_value = best_value.max(value.min(alpha));
                sharp_left = Some(mark(untried, |place| is_sharp(position, moves[place])));
            }
            if sharp_left == Some(0) {
                break;
            }
            let next = pick(untried);
            match &mut sharp_left {
                Some(left) if next.is_marked() => *left -= 1,
                Some(_) => continue,
                None => {}
            }
            let mv = moves[next.place()];
            // A copy that is changed in place is quicker than one of fields that were just written.
            let mut child = *node;
            child.play(mv, |hash| {
                self.worker.judge.prefetch(hash);
                if next_depth > 0 {
                    self.shared.table.prefetch(hash);
                }
            });
            let reduction = pruning.reduction(mv, &child, tried, depth, is_principal);
            let guess = guess.after(position, mv, &child.position, pruning);
            let value = self.try_move(&child, guess, tried, next_depth, reduction, alpha..beta)?;
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, Some(tried));
                if is_principal {
                    self.extend_line(ply, mv);
                }
                if value >= beta {
                    break;
                }
            }
        }

        // The table's move teaches nothing when it holds.
        if let Some(best) = best.filter(|&best| best > 0 || first.is_none()) {
            for (tried, ranked) in self.worker.ranked[base..=base + best].iter().enumerate() {
                self.worker
                    .history
                    .learn(position, moves[ranked.place()], tried == best);
            }
        }
        let entry = Entry {
            value: best_value,
            bound: match best {
                None => Bound::AtMost,
                Some(_) if best_value >= beta => Bound::AtLeast,
                Some(_) => Bound::Exact,
            },
            depth,
            best: best.map(|tried| self.worker.ranked[base + tried].place()),
        };
        self.store(node, key, entry);
        self.worker.ranked.truncate(base);
        Ok(best_value)
    }

    #[inline(always)]
    pub(super) fn visit(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        if self.pace != Pace::Limited {
            self.pace = if self.pace == Pace::Thorough {
                Pace::Hurried
            } else {
                Pace::Static
            };
            (self.next_poll, self.extension_plies) = (self.nodes + GRACE, 0);
        } else if self.nodes >= self.node_limit || (self.stop)() {
            return Err(Stopped);
        } else {
            self.next_poll = self.node_limit.min(self.nodes + POLL);
        }
        Ok(())
    }

    /// Whether listing a node's captures could take longer than a time limit allows.
    #[inline(always)]
    pub(super) fn is_wild(&mut self, node: &Node) -> bool {
        if !node.can_capture {
            return false;
        }
        let jumps = node.position.capture_work(WILD_JUMPS);
        self.poll_sooner(u64::from(jumps / 4));
        jumps >= WILD_JUMPS
    }

    /// Brings the next look at the clock nearer.
    pub(super) fn poll_sooner(&mut self, nodes: u64) {
        self.next_poll = self.next_poll.saturating_sub(nodes);
    }

    /// Whether a position draws the game by repetition, or has come before within the search: what
    /// led back to it once can do so again.
    #[inline]
    fn is_repetition(&self, node: &Node) -> bool {
        let (hash, reversible) = (self.path[node.ply], node.clock.reversible_plies());
        let mut earlier = (4..=reversible.min(node.ply)).step_by(2);
        reversible >= 4
            && (earlier.any(|back| self.path[node.ply - back] == hash)
                || self.shared.repeats.contains(hash))
    }

    fn extend_line(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.worker.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }
}

/// The value of a position with no move. Nearer results count for more.
#[inline]
pub(super) fn value_at_end(node: &Node) -> Value {
    let value = final_value(&node.position);
    value - value.signum() * node.ply as Value
}
