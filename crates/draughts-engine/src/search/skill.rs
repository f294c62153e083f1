//! How a weakened engine goes wrong.
//!
//! It does so as people do. It looks only a little way ahead, it misjudges positions, and now and then
//! it moves without asking what the reply will be. All of that follows from one number, its *points*.

use draughts_core::{Action, Game, Goal, HistoryEntry, Move};
use draughts_tablebase::raw::{Node, piece_count};

use crate::eval::Judge;
use crate::hash::mixed;
use crate::score::{MAN, Value, final_value};

/// By points: the chance of a careless move in thousandths, and the most by which a position is
/// misjudged. Between two rows they change evenly.
const FAULTS: [(i32, [i32; 2]); 9] = [
    (8, [1000, 200]),
    (24, [500, 150]),
    (40, [150, 100]),
    (48, [60, 70]),
    (56, [20, 40]),
    (64, [5, 20]),
    (72, [0, 10]),
    (80, [0, 5]),
    (96, [0, 2]),
];
/// For each point below the first row, a careless move gains this much by coming up against a piece.
const RASHNESS: Value = 20;

/// After this many plies without progress a weak player may repeat itself, so that a dead game ends.
const PATIENCE: usize = 30;

/// A simple ending has no more pieces than this, and a lead of at least a man.
const SIMPLE_PIECES: usize = 7;
/// A player who knows how to finish one searches at least so many positions there, with no faults.
const FINISHING_NODES: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Skill {
    points: i32,
    finishes: bool,
}

impl Skill {
    pub(crate) fn new(points: u8, finishes: bool) -> Self {
        let points = points.into();
        Self { points, finishes }
    }

    /// How many positions it searches. Four points double them.
    pub(crate) fn nodes(self) -> u64 {
        let quarters = [256, 304, 362, 431][self.points as usize % 4];
        (quarters << (self.points / 4).min(40) >> 16).max(1)
    }

    fn faults(self) -> [i32; 2] {
        let points = self.points.clamp(FAULTS[0].0, FAULTS[FAULTS.len() - 1].0);
        let above = FAULTS.partition_point(|row| row.0 < points).max(1);
        let [(low, from), (high, to)] = [FAULTS[above - 1], FAULTS[above]];
        [0, 1].map(|at| from[at] + (to[at] - from[at]) * (points - low) / (high - low))
    }

    /// The most by which it misjudges a position in this game's search, and the positions that it searches.
    pub(super) fn effort(self, game: &Game, judge: &mut Judge) -> (Value, u64) {
        match self.is_finishing(game, judge) {
            true => (0, self.nodes().max(FINISHING_NODES)),
            false => (self.faults()[1], self.nodes()),
        }
    }

    fn is_finishing(self, game: &Game, judge: &mut Judge) -> bool {
        let position = game.position();
        self.finishes && piece_count(position) <= SIMPLE_PIECES && judge.work_out(position) >= MAN
    }

    /// Drops the moves that it does not think of. At least one is left.
    pub(super) fn narrow(self, game: &Game, judge: &mut Judge, seed: u64, moves: &mut Vec<Move>) {
        let root = Node::root(game);
        // A player who cannot see why a piece should go back does not shuffle it to and fro.
        let is_new = |&mv: &Move| {
            let last = game.history().iter().nth_back(1).map(HistoryEntry::action);
            let is_back = matches!(last, Some(Action::Move(last)) if (last.from(), last.to()) == (mv.to(), mv.from()));
            let next = root.after(mv).position;
            mv.is_capture() || !is_back && game.repeatable_positions().all(|seen| *seen != next)
        };
        if !self.finishes && root.clock.reversible_plies() < PATIENCE && moves.iter().any(is_new) {
            moves.retain(is_new);
        }
        let lot = mixed(root.hash, !seed ^ game.plies() as u64) % 1000;
        if lot < self.faults()[0] as u64 && !self.is_finishing(game, judge) {
            let best = moves
                .iter()
                .max_by_key(|&&mv| self.at_first_sight(&root.after(mv), judge));
            *moves = Vec::from_iter(best.copied());
        }
    }

    /// What a move seems to be worth to a player who does not look at the reply.
    fn at_first_sight(self, after: &Node, judge: &mut Judge) -> Value {
        if after.is_decided {
            return -final_value(&after.position);
        }
        // A novice likes to go up to the other side's pieces, and is slow to give any away on purpose.
        let is_tempting = after.can_capture == (after.position.variant().goal() != Goal::Giveaway);
        let rashness = RASHNESS * (FAULTS[0].0 - self.points).max(0);
        rashness * Value::from(is_tempting) - judge.evaluate(after)
    }
}
