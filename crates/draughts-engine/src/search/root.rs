//! What a search knows of its root: the best moves, and which results have been proved.

use std::time::Duration;

use draughts_core::{Color, Game, Move};
use draughts_tablebase::raw::Node;

use super::probe::is_hint;
use super::ranking::{Candidate, Ranking};
use super::report::{Report, Variation, sort_others};
use super::tree::Tree;
use super::verify::Verifier;
use crate::score::{DECIDED, MAX_ESTIMATE, Score};
use crate::solver::Solution;

pub(super) const MAX_DEPTH: u32 = 100;

pub(super) struct Root<'a> {
    pub(super) game: &'a Game,
    pub(super) ranking: Ranking,
    /// Those of all the threads so far.
    pub(super) nodes: u64,
    /// Whether the solver has shown every move to draw.
    pub(super) is_drawn: bool,
    /// The side that tables give the win, if the draw rules are set aside.
    pub(super) favourite: Option<Color>,
    verifier: Verifier,
    /// The shortest forced result that has been proved.
    proven: Option<Solution>,
    /// The same for other moves than the best, the latest last.
    proven_others: Vec<Solution>,
}

impl<'a> Root<'a> {
    pub(super) fn new(game: &'a Game, ranking: Ranking) -> Self {
        Self {
            game,
            ranking,
            nodes: 0,
            is_drawn: false,
            favourite: None,
            verifier: Verifier::default(),
            proven: None,
            proven_others: Vec::new(),
        }
    }

    /// Whether tables have the result already.
    pub(super) fn is_known(&self) -> bool {
        self.is_drawn || self.favourite.is_some()
    }

    /// Gives each line that ends in a tablebase's hint an estimate to report in its place.
    pub(super) fn judge_hints(&mut self, tree: &mut Tree<'_>) {
        for candidate in self.ranking.best.iter_mut().filter(|it| is_hint(it.value)) {
            candidate.estimate = tree.judge_line(&Node::root(self.game), &candidate.line);
        }
    }

    /// Tries to prove each forced result that is new, or shorter.
    pub(super) fn verify(&mut self, tree: &mut Tree<'_>) {
        let is_news = |score: Score, proven: Option<&Solution>| {
            let known = proven.and_then(|proven| proven.score.plies());
            (score.plies()).is_some_and(|plies| known.is_none_or(|known| plies < known))
        };
        let Candidate { line, value, .. } = &self.ranking.best[0];
        let score = Score::estimate(*value);
        // A claim of a draw escapes any result, and a huff or a demand may escape a loss.
        let can_escape = self.game.claimable_draw().is_some()
            || (*value < 0 && !self.game.huffable().is_empty());
        if self.is_drawn || can_escape {
            return;
        }
        if is_news(score, self.proven.as_ref()) {
            let proven = (self.verifier).verify(tree, self.game, Some(line[0]), score);
            self.proven = proven.or(self.proven.take());
        }
        let first = self
            .proven
            .as_ref()
            .map_or(line[0], |proven| proven.line[0]);
        let has_others = self.ranking.best.len() > 1;
        for Candidate { line, value, .. } in &self.ranking.best {
            let score = Score::estimate(*value);
            if has_others && line[0] != first && is_news(score, self.proof_of(line[0])) {
                let proven = self.verifier.verify_other(tree, self.game, line, score);
                self.proven_others.extend(proven);
            }
        }
    }

    fn proof_of(&self, mv: Move) -> Option<&Solution> {
        self.proven_others.iter().rfind(|proof| proof.line[0] == mv)
    }

    /// Whether a deeper search is not allowed, or has little left to find.
    pub(super) fn is_finished(&self, limit: Option<u32>) -> bool {
        let depth = self.ranking.depth;
        let is_settled = |(place, candidate): (usize, &Candidate)| {
            let proven = match place {
                0 => self.proven.as_ref(),
                _ => self.proof_of(candidate.line[0]),
            };
            // A forced result that is not yet proved gets some more depths for that.
            let (score, spare) = match proven {
                Some(proven) => (proven.score, 2),
                None => (Score::estimate(candidate.value), 10),
            };
            score.plies().is_some_and(|plies| depth >= plies + spare)
        };
        depth >= limit.unwrap_or(MAX_DEPTH).min(MAX_DEPTH)
            || self.ranking.best.iter().enumerate().all(is_settled)
    }

    fn variation(&self, candidate: &Candidate, proven: Option<&Solution>) -> Variation {
        if let Some(proven) = proven {
            return Variation::new(proven.score, proven.line.clone());
        }
        let (value, line, turn) = (
            candidate.value,
            candidate.line.clone(),
            self.game.position().turn(),
        );
        if self.is_drawn || value.abs() >= DECIDED && self.game.claimable_draw().is_some() {
            return Variation::new(Score::Draw, line);
        }
        let hinted = is_hint(value).then_some(if value > 0 { turn } else { !turn });
        let winner = self.favourite.or(hinted);
        let least = if winner == Some(turn) {
            0
        } else {
            -MAX_ESTIMATE
        };
        let most = if winner == Some(!turn) {
            0
        } else {
            MAX_ESTIMATE
        };
        Variation {
            score: Score::Estimate(candidate.estimate.clamp(least, most)),
            line,
            winner_ignoring_draw_rules: winner,
        }
    }

    pub(super) fn report(&self, time: Duration) -> Report {
        let best = &self.ranking.best;
        let mut lines = vec![self.variation(&best[0], self.proven.as_ref())];
        // A proof may begin with another move than the search's best.
        let (first, score) = (lines[0].first_move(), lines[0].score);
        let others = best.iter().filter(|other| other.line[0] != first);
        for other in others.take(best.len() - 1) {
            lines.push(self.variation(other, self.proof_of(other.line[0])));
        }
        // Of two wins the one that is proved to be shorter comes first, but no unproved loss
        // displaces a proved one.
        match score {
            Score::Loss(_) => sort_others(&mut lines),
            // The move that makes progress in a won ending stays first too.
            Score::Estimate(_) if self.favourite.is_some() => sort_others(&mut lines),
            _ => lines.sort_by(|a, b| b.score.men().total_cmp(&a.score.men())),
        }
        Report {
            lines,
            depth: self.ranking.depth,
            nodes: self.nodes,
            time,
        }
    }
}
