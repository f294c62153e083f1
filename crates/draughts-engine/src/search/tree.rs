//! Alpha-beta below the root: principal variation search, then captures at the horizon.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use draughts_core::{Game, Move, Obligation, Rules};

use super::node::{Node, drop_oversights};
use super::ordering::{History, Ranked, pick};
use super::table::{Bound, Entry, Table};
use crate::eval::Weights;
use crate::score::{DECIDED, Value, WIN, stuck};

/// No line is followed further than this.
const MAX_PLY: usize = 128;
/// How many nodes pass between two looks at the clock.
const POLL: u64 = 1024;
/// How many nodes depth 1 may take, whatever the limits. Only freak positions need more.
const GRACE: u64 = 100_000;
/// Beyond every value.
pub(super) const INFINITY: Value = WIN + 1;

/// From this depth on, a shallow search may stand in for a deep one.
const PROBE_FROM: i32 = 3;
/// How far above beta it must come out, for each ply of the deep one.
const PROBE_MARGIN: Value = 10;

/// The search ran into a limit.
pub(super) struct Stopped;

/// What an engine learns in one search and uses in the next.
#[derive(Clone)]
pub(crate) struct Memory {
    pub(crate) table: Table,
    pub(crate) history: History,
}

/// How positions at the horizon are judged.
#[derive(Clone, Copy)]
pub(crate) struct Judge {
    pub(crate) weights: Weights,
    /// The most by which a weakened engine misjudges a position.
    pub(crate) blur: Value,
    pub(crate) seed: u64,
}

/// The state of one search.
pub(super) struct Tree<'a> {
    memory: &'a mut Memory,
    judge: Judge,
    pub(super) nodes: u64,
    node_limit: u64,
    stop: &'a dyn Fn() -> bool,
    next_poll: u64,
    /// How far from the root a threat at the horizon still earns another ply.
    threat_plies: usize,
    /// The hashes of the game's repeatable positions, then of the line that is being searched.
    path: Vec<u64>,
    /// Where the root stands in `path`.
    root: usize,
    /// Whether the ending is small enough for the short limits on material to be near.
    is_ending: bool,
    /// The best line from each ply of the principal variation.
    lines: Vec<Vec<Move>>,
    /// A stack of the moves of every node on the path.
    ranked: Vec<Ranked>,
}

impl<'a> Tree<'a> {
    pub(super) fn new<R: Rules>(
        memory: &'a mut Memory,
        judge: Judge,
        game: &Game<R>,
        node_limit: u64,
        stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let position = game.position();
        let mut path = Vec::from_iter(game.repeatable_positions().map(|old| old.hash64()));
        path.reverse();
        let root = path.len();
        path.resize(root + MAX_PLY + 1, position.hash64());
        memory.table.grow_older();
        let pieces = position.pieces(position.turn()) | position.pieces(!position.turn());
        Self {
            memory,
            judge,
            nodes: 0,
            node_limit,
            stop,
            next_poll: GRACE,
            threat_plies: 0,
            path,
            root,
            is_ending: pieces.len() <= 6 && judge.weights.knows_draws(),
            lines: vec![Vec::new(); MAX_PLY + 2],
            ranked: Vec::new(),
        }
    }

    /// The line that the last search with an open window found after a move at the root.
    pub(super) fn reply(&self) -> &[Move] {
        &self.lines[1]
    }

    /// Gets ready for a search of this depth. The limits bind from depth 2.
    pub(super) fn begin(&mut self, depth: u32) {
        self.memory.table.make_room(self.nodes);
        self.threat_plies = 2 * depth as usize;
        if depth > 1 {
            self.next_poll = 0;
        }
    }

    /// The value of the move that led to `child`, which is the `tried`th of its position. All but
    /// the first are expected to fail, and get a narrow and perhaps shallow search to show it.
    #[inline(always)]
    pub(super) fn try_move<R: Rules>(
        &mut self,
        child: &Node<R>,
        tried: usize,
        (depth, reduction): (i32, i32),
        (alpha, beta): (Value, Value),
    ) -> Result<Value, Stopped> {
        if tried > 0 {
            let mut value = -self.search(child, depth - reduction, -alpha - 1, -alpha)?;
            if value > alpha && reduction > 0 {
                value = -self.search(child, depth, -alpha - 1, -alpha)?;
            }
            if value <= alpha || beta == alpha + 1 {
                return Ok(value);
            }
        }
        Ok(-self.search(child, depth, -beta, -alpha)?)
    }

    fn search<R: Rules>(
        &mut self,
        node: &Node<R>,
        mut depth: i32,
        mut alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        let Node { position, ply, .. } = node;
        let (ply, variant, turn) = (*ply, position.variant(), position.turn());
        let is_principal = beta > alpha + 1;
        self.lines[ply].clear();
        let hash = position.hash64();
        self.path[self.root + ply] = hash;
        if self.repeats(node) {
            self.visit()?;
            return Ok(0);
        }
        if depth == 0
            && ply <= self.threat_plies
            && !position.can_capture()
            && position.is_threatened()
        {
            depth = 1;
        }
        if depth <= 0 || ply >= MAX_PLY || node.clock.draw().is_some() {
            return self.settle(node, alpha, beta);
        }
        self.visit()?;
        // A quicker win than any from here is already in hand.
        if alpha >= WIN - ply as Value {
            return Ok(alpha);
        }

        let key = self.key(node, hash);
        let known = self.memory.table.get(key, ply);
        if let Some(entry) = known.filter(|entry| !is_principal && entry.depth >= depth) {
            match entry.bound {
                Bound::AtLeast if entry.value < beta => {}
                Bound::AtMost if entry.value > alpha => {}
                _ => return Ok(entry.value),
            }
        }

        // A position that a much shallower search finds far too good is not worth a deep one.
        if !is_principal && depth >= PROBE_FROM && beta.abs() < DECIDED / 2 {
            let margin = PROBE_MARGIN * depth;
            let value = self.search(
                node,
                (depth * 2 / 5).max(1),
                beta + margin - 1,
                beta + margin,
            )?;
            if value >= beta + margin {
                return Ok(if value < DECIDED {
                    value - margin
                } else {
                    value
                });
            }
        }

        let mut moves = node.position.legal_moves();
        drop_oversights(variant, &mut moves);
        if moves.is_empty() {
            return Ok(final_value(node));
        }
        let base = self.ranked.len();
        let (history, hint) = (&self.memory.history, known.and_then(|entry| entry.best));
        self.ranked
            .extend(moves.iter().enumerate().map(|(place, &mv)| match hint {
                Some(hint) if hint == place => Ranked::first(place),
                _ => history.rank(turn, mv, place),
            }));

        // A forced move costs no depth.
        let next_depth = depth - i32::from(moves.len() > 1);
        let (mut best_value, mut best) = (-INFINITY, None);
        for tried in 0..moves.len() {
            let place = pick(&mut self.ranked[base + tried..]);
            let (mv, child) = (moves[place], node.after(moves[place]));
            let reduction = reduction(mv, tried, depth, is_principal);
            let value = self.try_move(&child, tried, (next_depth, reduction), (alpha, beta))?;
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

        if let Some(best) = best.filter(|_| moves.len() > 1) {
            for (tried, ranked) in self.ranked[base..=base + best].iter().enumerate() {
                self.memory
                    .history
                    .learn(turn, moves[ranked.place()], tried == best);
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
            best: best.map(|tried| self.ranked[base + tried].place()),
        };
        self.memory.table.put(key, ply, entry);
        self.ranked.truncate(base);
        Ok(best_value)
    }

    /// Plays out the captures, and judges the position in which none is left.
    fn settle<R: Rules>(
        &mut self,
        node: &Node<R>,
        alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        self.visit()?;
        let position = &node.position;
        let is_drawn = node.clock.draw().is_some();
        if is_drawn || !position.can_capture() {
            return Ok(match position.winner() {
                Some(_) => final_value(node),
                None if is_drawn => 0,
                None => self.evaluate(node),
            });
        }
        let moves = node.position.legal_moves();
        let may_decline = position.variant().obligation() == Obligation::Optional
            && moves.iter().any(|mv| !mv.is_capture());
        let mut best = if may_decline {
            self.evaluate(node)
        } else {
            -INFINITY
        };
        for &mv in moves.iter().filter(|mv| mv.is_capture()) {
            if best >= beta {
                break;
            }
            best = best.max(-self.settle(&node.after(mv), -beta, -alpha.max(best))?);
        }
        Ok(best)
    }

    #[inline]
    fn evaluate<R: Rules>(&self, node: &Node<R>) -> Value {
        let Judge {
            weights,
            blur,
            seed,
            ..
        } = &self.judge;
        let value = weights.evaluate(&node.position);
        if *blur == 0 {
            return value;
        }
        value + (mix((node.position.hash64(), seed)) % (2 * *blur as u64 + 1)) as Value - blur
    }

    #[inline(always)]
    fn visit(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            if self.nodes >= self.node_limit || (self.stop)() {
                return Err(Stopped);
            }
            self.next_poll = self.node_limit.min(self.nodes + POLL);
        }
        self.nodes += 1;
        Ok(())
    }

    /// Whether a position has come for the third time, or for the second within the search: what
    /// led back to it once can do so again.
    #[inline]
    fn repeats<R: Rules>(&self, node: &Node<R>) -> bool {
        let now = self.root + node.ply;
        let earlier = (4..=node.clock.reversible_plies().min(now)).step_by(2);
        let mut same = earlier.filter(|back| self.path[now - back] == self.path[now]);
        same.next()
            .is_some_and(|back| back <= node.ply || same.next().is_some())
    }

    /// Where a move limit may be in sight, a value holds only for the counters it was found with.
    #[inline]
    fn key<R: Rules>(&self, node: &Node<R>, hash: u64) -> u64 {
        if self.is_ending || node.clock.reversible_plies() >= 20 {
            hash ^ mix(node.clock)
        } else {
            hash
        }
    }

    fn extend_line(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }
}

/// How many plies less a quiet move gets for coming late in the order.
#[inline]
fn reduction(mv: Move, tried: usize, depth: i32, is_principal: bool) -> i32 {
    if depth < 2 || mv.is_capture() || mv.crowns() {
        0
    } else if is_principal {
        i32::from(tried >= 3)
    } else {
        i32::from(tried >= 1) + i32::from(tried >= 4 && depth >= 3)
    }
}

/// The value of a position with no move. Nearer results count for more.
#[inline]
fn final_value<R: Rules>(node: &Node<R>) -> Value {
    let value = stuck(node.position.variant());
    value - value.signum() * node.ply as Value
}

fn mix(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
