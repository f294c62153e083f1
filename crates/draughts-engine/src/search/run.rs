//! A search from start to finish: the solver's advice, then iterative deepening.

use std::time::Duration;

use draughts_core::{Game, Move, Rules};
use web_time::Instant;

use super::endgame::{self, Advice};
use super::helpers::{WORTH_STARTING, helped};
use super::probe::{Prober, has_ending_limit};
use super::progress::progressing;
use super::ranking::Ranking;
use super::report::{Variation, sort_others};
use super::root::Root;
use super::tree::{Shared, Tree};
use super::{Engine, Limits, Report, Stop};
use crate::Score;
use draughts_tablebase::raw::{Node, Repeats, Solver, sound_moves};

/// The search of the position after a move that the solver has set aside, for its score and line.
const ASIDE: Limits = Limits::depth(4).with_nodes(2_000);

/// Why a search is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// For a move, so a forced one needs no thought.
    Play,
    /// For the score and the line too.
    Analyse,
    /// For the trainer. Nothing is proved, and no depth is begun after this many nodes.
    Train(u64),
}

impl Engine {
    pub(crate) fn run<R: Rules>(
        &mut self,
        game: &Game<R>,
        stop: &Stop,
        purpose: Purpose,
        on_report: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let (started, limits) = (Instant::now(), self.limits);
        let is_past = |time: Option<Duration>| {
            stop.is_stopped() || time.is_some_and(|time| started.elapsed() >= time)
        };
        if game.outcome().is_some() {
            return None;
        }
        let mut moves = sound_moves(game.position()).to_vec();
        let count = moves.len();
        self.prepare(game.variant());

        let half_time = || is_past(limits.usual_time().map(|time| time / 2));
        let (solver, endgames) = (&mut self.solver, self.endgames);
        let position = game.position().to_dynamic();
        let is_ending = Solver::cost(&position).is_ok() || solver.stored_value(&position).is_some();
        let ending = is_ending.then(|| game.to_dynamic());
        let consult = |game| endgame::consult(solver, endgames, game, &mut moves, &half_time);
        let advice = ending.as_ref().map_or(Advice::Open, consult);
        // The search ranks only the moves that the solver has kept.
        let is_advised = !matches!(advice, Advice::Open) || moves.len() < count;
        let aside = match is_advised && self.lines > 1 {
            true => self.each_move_apart(game, stop, started),
            false => Vec::new(),
        };
        let lines = self.lines;
        let completed = |mut report: Report| {
            for other in &aside {
                let mut shown = report.lines.iter().map(Variation::first_move);
                if report.lines.len() < lines && !shown.any(|mv| mv == other.first_move()) {
                    report.lines.push(other.clone());
                }
            }
            sort_others(&mut report.lines);
            report
        };
        let (is_drawn, favourite) = match advice {
            Advice::Open => (false, None),
            Advice::Unproved(winner) => (false, Some(winner)),
            Advice::Drawn => (true, None),
            Advice::Decided(solution) => {
                let report = completed(Report {
                    depth: solution.line.len() as u32,
                    lines: vec![Variation::new(solution.score, solution.line)],
                    nodes: 0,
                    time: started.elapsed(),
                });
                on_report(&report);
                return Some(report);
            }
        };
        // A win in a small ending may need a quiet move more than it needs a man's advance.
        let must_progress =
            favourite == Some(game.position().turn()) && !has_ending_limit(game.position());
        let wanted = ending
            .filter(|_| must_progress)
            .map(|game| progressing(&mut self.solver, &game, &moves, &half_time));

        let is_forced = purpose == Purpose::Play && moves.len() == 1;
        let mut root = Root::new(game, Ranking::new(moves, lines).preferring(wanted));
        (root.is_drawn, root.favourite) = (is_drawn, favourite);
        let (repeats, hard_time, mut nodes) = (Repeats::of(game), limits.hard_time(), 0);
        self.table.grow_older();
        loop {
            let stop = || is_past(hard_time);
            let is_whole = self.deepen((game, &mut root, &repeats), &mut nodes, purpose, &stop);
            if let Purpose::Train(enough) = purpose {
                if is_whole && nodes < enough && !root.is_finished(limits.depth) {
                    continue;
                }
                return Some(root.report(nodes, started.elapsed()));
            }
            let report = completed(root.report(nodes, started.elapsed()));
            if is_whole {
                on_report(&report);
            }
            let is_over = is_forced || root.is_finished(limits.depth);
            if !is_whole || is_over || is_past(limits.soft_time()) {
                return Some(report);
            }
        }
    }

    /// Searches one ply deeper on every thread, and says whether that was finished.
    fn deepen<R: Rules>(
        &mut self,
        (game, root, repeats): (&Game<R>, &mut Root<'_, R>, &Repeats),
        nodes: &mut u64,
        purpose: Purpose,
        stop: &dyn Fn() -> bool,
    ) -> bool {
        self.table.make_room(*nodes);
        // Once the game is in the tables, they would leave the search nothing to choose by.
        let tablebase = self.solver.tablebase().filter(|_| !root.is_known());
        let shared = Shared {
            prober: tablebase.and_then(|tablebase| Prober::new(tablebase, game.variant())),
            table: &self.table,
            repeats,
            pruning: &self.pruning,
        };
        let (first, helpers) = self.workers.split_at_mut(1);
        let (node, depth) = (Node::root(game), root.ranking.depth + 1);
        let limit = self.limits.nodes.unwrap_or(u64::MAX);
        loop {
            // Each thread gets an equal share of the nodes that are left.
            let share = limit.saturating_sub(*nodes) / (helpers.len() as u64 + 1);
            let is_helped = !helpers.is_empty() && share.min(*nodes) >= WORTH_STARTING;
            let own = (*nodes, if is_helped { *nodes + share } else { limit });
            let mut tree = Tree::new(shared, &mut first[0], &node.position, own, stop);
            let (searched, helpers_nodes) = if is_helped {
                let start = (node, root.ranking.clone());
                let work = || root.ranking.deepen(&mut tree, &node, depth);
                helped((shared, helpers), start, share, work)
            } else {
                (root.ranking.deepen(&mut tree, &node, depth), 0)
            };
            if !matches!(purpose, Purpose::Train(_)) {
                root.verify(&mut tree);
                root.judge_hints(&mut tree);
            }
            *nodes = tree.nodes + helpers_nodes;
            // What a slow helper has left of its share is shared out again.
            if searched.is_ok() || !is_helped || stop() {
                return searched.is_ok();
            }
        }
    }

    /// A score and a line for every move, best first, from the position that follows it.
    fn each_move_apart<R: Rules>(
        &mut self,
        game: &Game<R>,
        stop: &Stop,
        started: Instant,
    ) -> Vec<Variation> {
        let (limits, lines) = (self.limits, std::mem::replace(&mut self.lines, 1));
        let variation = |&mv: &Move| {
            let mut after = game.clone();
            after.play(mv).ok()?;
            let time = limits.usual_time();
            let left = time.map(|time| (time / 2).saturating_sub(started.elapsed()));
            self.limits = left.map_or(ASIDE, |left| ASIDE.with_time(left));
            let mut line = vec![mv];
            let score = match self.run(&after, stop, Purpose::Analyse, &mut |_| {}) {
                Some(reply) => {
                    line.extend(reply.line());
                    reply.score().before_move()
                }
                None => (after.outcome()?.winner()).map_or(Score::Draw, |winner| {
                    Score::forced(winner == game.position().turn(), 1)
                }),
            };
            Some(Variation::new(score, line))
        };
        let mut all = Vec::from_iter(sound_moves(game.position()).iter().filter_map(variation));
        (self.limits, self.lines) = (limits, lines);
        all.sort_by(|a, b| b.score.men().total_cmp(&a.score.men()));
        all
    }
}
