//! Iterative deepening.

use draughts_core::{Game, Move, Rules};
use web_time::Instant;

use super::report::Report;
use super::tree::{INFINITY, Tree};
use super::verify::Verifier;
use crate::node::Node;
use crate::proof::Stopped;
use crate::score::{DECIDED, MAX_ESTIMATE, Score, Value};
use crate::solver::Solution;

const MAX_DEPTH: u32 = 100;
/// From this depth on, a search starts with a narrow window round the last value.
const NARROW_FROM: u32 = 5;
const WINDOW: Value = 15;

/// The moves at the root, best first, and what is known of the best.
pub(super) struct Root<'a, R> {
    game: &'a Game<R>,
    moves: Vec<Move>,
    /// The score, if the solver has shown every move to draw.
    drawn: Option<Score>,
    started: Instant,
    value: Value,
    line: Vec<Move>,
    depth: u32,
    verifier: Verifier,
    /// The shortest forced result that has been proved.
    proven: Option<Solution>,
}

impl<'a, R: Rules> Root<'a, R> {
    /// There must be a move.
    pub(super) fn new(
        game: &'a Game<R>,
        moves: Vec<Move>,
        drawn: Option<Score>,
        started: Instant,
    ) -> Self {
        Self {
            game,
            line: vec![moves[0]],
            moves,
            drawn,
            started,
            value: 0,
            depth: 0,
            verifier: Verifier::default(),
            proven: None,
        }
    }

    /// Searches one ply deeper. If it is stopped, a better move that it has found stands.
    pub(super) fn deepen(&mut self, tree: &mut Tree<'_>) -> Result<(), Stopped> {
        let searched = self.aspire(tree);
        self.verify(tree);
        searched
    }

    fn aspire(&mut self, tree: &mut Tree<'_>) -> Result<(), Stopped> {
        let (depth, guess) = (self.depth + 1, self.value);
        tree.begin(depth);
        let is_narrow = depth >= NARROW_FROM && guess.abs() < DECIDED;
        let (mut below, mut above) = if is_narrow {
            (WINDOW, WINDOW)
        } else {
            (2 * INFINITY, 2 * INFINITY)
        };
        loop {
            let (alpha, beta) = (
                (guess - below).max(-INFINITY),
                (guess + above).min(INFINITY),
            );
            match self.search(tree, depth, alpha, beta)? {
                None => below *= 4,
                Some(value) if value >= beta => above *= 4,
                Some(_) => return Ok(()),
            }
        }
    }

    /// The best value above `alpha`, if there is one.
    fn search(
        &mut self,
        tree: &mut Tree<'_>,
        depth: u32,
        mut alpha: Value,
        beta: Value,
    ) -> Result<Option<Value>, Stopped> {
        let (node, mut best) = (Node::root(self.game), None);
        for tried in 0..self.moves.len() {
            let mv = self.moves[tried];
            let depths = (depth as i32 - 1, i32::from(depth >= 4 && tried >= 3));
            let value = tree.try_move(&node.after(mv), tried, depths, (alpha, beta))?;
            if value > alpha {
                (alpha, best, self.value, self.depth) = (value, Some(value), value, depth);
                self.line = [&[mv], tree.reply()].concat();
                self.moves[..=tried].rotate_right(1);
                if value >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Tries to prove a forced result that is new, or shorter.
    fn verify(&mut self, tree: &mut Tree<'_>) {
        let score = Score::estimate(self.value);
        let is_news = |plies| self.proven_plies().is_none_or(|proven| plies < proven);
        // A claim of a draw escapes any result, and a huff or a demand may escape a loss.
        let can_escape = self.game.claimable_draw().is_some()
            || (self.value < 0 && !self.game.huffable().is_empty());
        if score.plies().is_some_and(is_news) && self.drawn.is_none() && !can_escape {
            let proven = (self.verifier).verify(tree, self.game, (self.line[0], score));
            self.proven = proven.or(self.proven.take());
        }
    }

    fn proven_plies(&self) -> Option<u32> {
        self.proven.as_ref()?.score.plies()
    }

    /// Whether a deeper search is not allowed, or has little left to find.
    pub(super) fn is_finished(&self, limit: Option<u32>) -> bool {
        let forced = self.proven_plies().or(Score::estimate(self.value).plies());
        // A forced result that is not yet proved gets some more depths for that.
        let spare = if self.proven.is_some() { 2 } else { 10 };
        [limit, forced.map(|plies| plies + spare), Some(MAX_DEPTH)]
            .into_iter()
            .flatten()
            .any(|depth| self.depth >= depth)
    }

    pub(super) fn report(&self, tree: &Tree<'_>) -> Report {
        let (score, line) = match (&self.proven, self.drawn) {
            (Some(proven), _) => (proven.score, &proven.line),
            (None, Some(score)) => (score, &self.line),
            _ if self.value.abs() >= DECIDED && self.game.claimable_draw().is_some() => {
                (Score::Draw, &self.line)
            }
            _ => {
                let value = self.value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
                (Score::Estimate(value), &self.line)
            }
        };
        Report {
            score,
            line: line.clone(),
            depth: self.depth,
            nodes: tree.nodes,
            time: self.started.elapsed(),
        }
    }
}
