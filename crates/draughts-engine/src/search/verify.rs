//! Turns a win that the search has seen into a proof, with its whole line.

use draughts_core::{Game, Move, Position};
use draughts_tablebase::raw::{Guide, Lemmas, Node, Proof, Repeats, Stopped, sound_moves};

use super::guess::Guess;
use super::tree::{MAX_PLY, Tree};
use crate::score::{Score, Value, WIN};
use crate::solver::Solution;

/// The nodes that proofs may take in one search, beside two for each node of the search itself.
const SPARE_NODES: u64 = 100_000;
/// How many results they may store, in about 35 MB.
const ROOM: usize = 1_000_000;

/// The proofs of one search.
#[derive(Default)]
pub(super) struct Verifier {
    lemmas: Lemmas,
    nodes: u64,
}

impl Verifier {
    /// The forced result that the search gave for its best move, if it can be proved. It may come
    /// out shorter.
    pub(super) fn verify(
        &mut self,
        tree: &mut Tree<'_>,
        game: &Game,
        best: Option<Move>,
        score: Score,
    ) -> Option<Solution> {
        let (turn, is_win) = (game.position().turn(), matches!(score, Score::Win(_)));
        let plies = score.plies().filter(|&plies| plies < MAX_PLY as u32)?;
        // Those are the verdicts of a guide that knew less.
        self.lemmas.forget_failures();
        let allowed = (SPARE_NODES + 2 * tree.nodes).saturating_sub(self.nodes);
        let (line, nodes) = tree.aside(allowed, |tree| {
            let winner = if is_win { turn } else { !turn };
            let guide = BySearch { tree, best };
            Proof::new(game, winner, guide, &mut self.lemmas, ROOM).line(game, plies)
        });
        self.nodes += nodes;
        line.map(|line| Solution {
            score: Score::forced(is_win, line.len() as u32),
            line,
        })
    }

    /// As [`verify`](Self::verify), for the first move of a line that is not the best.
    pub(super) fn verify_other(
        &mut self,
        tree: &mut Tree<'_>,
        game: &Game,
        line: &[Move],
        score: Score,
    ) -> Option<Solution> {
        let (plies, is_win) = (score.plies()?, matches!(score, Score::Win(_)));
        let mut after = game.clone();
        after.play(line[0]).ok()?;
        let mut proven = vec![line[0]];
        if let Some(outcome) = after.outcome() {
            outcome.winner()?;
        } else {
            // The lemmas of the best line may be about the other side's win.
            let mut own = Self {
                nodes: self.nodes,
                ..Self::default()
            };
            let (repeats, claim) = (Repeats::of(&after), Score::forced(!is_win, plies - 1));
            let rest = own.verify(
                &mut tree.at(after.position(), &repeats),
                &after,
                line.get(1).copied(),
                claim,
            );
            self.nodes = own.nodes;
            proven.extend(rest?.line);
        }
        Some(Solution {
            score: Score::forced(is_win, proven.len() as u32),
            line: proven,
        })
    }
}

/// Takes the winner's moves from the transposition table, and searches for those that it lacks.
struct BySearch<'a, 'b> {
    tree: &'a mut Tree<'b>,
    best: Option<Move>,
}

impl Guide for BySearch<'_, '_> {
    fn visit(&mut self, node: &Node) -> Result<(), Stopped> {
        self.tree.path[node.ply] = node.hash;
        if self.tree.is_wild(node) {
            return Err(Stopped);
        }
        self.tree.visit()
    }

    fn fewest_plies(&self, _: &Position) -> u32 {
        0
    }

    fn winning_move(&mut self, node: &Node, within: u32) -> Result<Option<Move>, Stopped> {
        if node.ply == 0 && self.best.is_some() {
            return Ok(self.best);
        }
        let moves = sound_moves(&node.position).to_vec();
        if moves.len() == 1 {
            return Ok(None);
        }
        let least = WIN - node.ply as Value - within as Value;
        let known = self.tree.recall(node, self.tree.key(node));
        let known = known.filter(|entry| entry.is_proof() && entry.value >= least);
        if let Some(&mv) = known.and_then(|entry| moves.get(entry.best?)) {
            return Ok(Some(mv));
        }
        // Late moves are reduced, so a win may show only at more than its own depth.
        for depth in 0..2 * within as i32 {
            for &mv in &moves {
                if -self
                    .tree
                    .search(&node.after(mv), Guess::NONE, depth, -least, 1 - least)?
                    >= least
                {
                    return Ok(Some(mv));
                }
            }
        }
        Err(Stopped)
    }
}
