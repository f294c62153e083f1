//! A search from start to finish: the solver's advice, then iterative deepening.

use std::time::Duration;

use draughts_core::{Game, Move, Outcome, Position, SetupError, Variant};
use draughts_tablebase::Tablebase;
use draughts_tablebase::raw::{Node, Repeats, Solver, sound_moves};
use web_time::Instant;

use super::endgame::{self, Advice, Endgames};
use super::helpers::{Helpers, WORTH_STARTING};
use super::limits::Limits;
use super::probe::Prober;
use super::pruning::Pruning;
use super::ranking::Ranking;
use super::report::{Report, Variation, sort_others};
use super::root::Root;
use super::skill::Skill;
use super::table::Table;
use super::tree::{Shared, Tree, Worker};
use crate::eval::{Judge, WeightsError};
use crate::score::{Score, Value};
use crate::stop::Stop;

/// The search of the position after a move that the solver has set aside, for its score and line.
const ASIDE: Limits = Limits::depth(4).with_nodes(2_000);
/// A forced move is played after this many nodes. It is often part of a shot, which depth 1 would score as a gain.
const FORCED_NODES: u64 = 2_000;

/// Why an [`Engine`](crate::Engine) did not search.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// There is no move to look for.
    #[error("the game is over. {0}")]
    GameOver(Outcome),
    /// The engine's weights are for other rules.
    #[error(transparent)]
    Weights(#[from] WeightsError),
    /// The position has so many ways to capture that no time limit could be kept.
    #[error(transparent)]
    Position(#[from] SetupError),
}

/// Why a search is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// For a move, so a forced one needs only a rough score.
    Play,
    /// For the score and the line too.
    Analyse,
    /// For the trainer. Nothing is proved, and no depth is begun after this many nodes.
    #[cfg_attr(not(feature = "tuning"), expect(dead_code))]
    Train(u64),
}

/// What one search is asked to do.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) limits: Limits,
    pub(crate) stop: &'a Stop,
    pub(crate) purpose: Purpose,
}

/// An engine's options, as they apply under one rule set.
pub(crate) struct Setup {
    pub(crate) judge: Judge,
    /// `None` at full strength.
    pub(crate) skill: Option<Skill>,
    pub(crate) megabytes: usize,
    pub(crate) threads: usize,
    pub(crate) lines: usize,
    pub(crate) endgames: Endgames,
    pub(crate) tablebase: Option<Tablebase>,
}

/// What is kept from one search to the next.
#[derive(Clone, Default)]
pub(crate) struct Searcher {
    /// The rules that it is prepared for.
    rules: Option<Variant>,
    pub(crate) seed: u64,
    lines: usize,
    endgames: Endgames,
    pub(crate) pruning: Pruning,
    skill: Option<Skill>,
    /// What the trainer puts in the place of that.
    pub(crate) tried_skill: Option<Skill>,
    table: Table,
    /// One for each thread.
    workers: Vec<Worker>,
    solver: Solver,
    tablebase: Option<Tablebase>,
}

impl Searcher {
    /// Makes the next search prepare anew.
    pub(crate) fn reset(&mut self) {
        self.rules = None;
    }

    pub(crate) fn prepare(&mut self, rules: Variant, setup: impl FnOnce() -> Setup) {
        if self.rules.replace(rules) != Some(rules) {
            let setup = setup();
            (self.lines, self.endgames) = (setup.lines, setup.endgames);
            self.skill = self.tried_skill.or(setup.skill);
            self.table = Table::new(setup.megabytes);
            self.workers = vec![Worker::new(setup.judge, rules); setup.threads];
            self.tablebase.clone_from(&setup.tablebase);
            self.solver.set_tablebase(setup.tablebase);
            self.new_game(self.seed);
        }
        self.table.make_room(0);
    }

    pub(crate) fn new_game(&mut self, seed: u64) {
        self.seed = seed;
        self.table.clear();
        for worker in &mut self.workers {
            worker.history.clear();
            worker.judge.new_game(seed);
        }
        self.solver.forget_games();
    }

    /// It must be prepared for the position's rules.
    pub(crate) fn evaluate(&mut self, position: &Position) -> Value {
        self.workers[0].judge.work_out(position)
    }

    /// It must be prepared for the game's rules.
    pub(crate) fn run(
        &mut self,
        game: &Game,
        request: Request<'_>,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Report, SearchError> {
        let request = self.at_level(game, request);
        let (
            started,
            Request {
                limits,
                stop,
                purpose,
            },
        ) = (Instant::now(), request);
        let is_past = |time: Option<Duration>| {
            stop.is_stopped() || time.is_some_and(|time| started.elapsed() >= time)
        };
        if let Some(outcome) = game.outcome() {
            return Err(SearchError::GameOver(outcome));
        }
        let position = game.position();
        position.check_captures()?;
        let mut moves = sound_moves(position).to_vec();
        let (count, lines) = (moves.len(), self.lines);

        let half_time = || is_past(limits.usual_time().map(|time| time / 2));
        let advice = endgame::consult(
            &mut self.solver,
            self.endgames,
            purpose,
            game,
            &mut moves,
            &half_time,
        );
        if let (Some(skill), Advice::Open) = (self.skill, &advice) {
            skill.narrow(game, &mut self.workers[0].judge, self.seed, &mut moves);
        }
        // The search ranks only the moves that the solver has kept.
        let is_advised = !matches!(advice, Advice::Open) || moves.len() < count;
        let aside = match is_advised && lines > 1 {
            true => self.each_move_apart(game, request, started),
            false => Vec::new(),
        };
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
        let (is_drawn, favourite, wanted) = match advice {
            Advice::Open => (false, None, Vec::new()),
            Advice::Favours(winner, wanted) => (false, Some(winner), wanted),
            Advice::Drawn => (true, None, Vec::new()),
            Advice::Decided(solution) => {
                let report = completed(Report {
                    depth: solution.line.len() as u32,
                    lines: vec![Variation::new(solution.score, solution.line)],
                    nodes: 0,
                    time: started.elapsed(),
                });
                on_report(&report);
                return Ok(report);
            }
        };

        let is_forced = purpose == Purpose::Play && moves.len() == 1;
        let mut root = Root::new(game, Ranking::new(moves, lines).preferring(wanted));
        (root.is_drawn, root.favourite) = (is_drawn, favourite);
        let (repeats, hard_time) = (Repeats::of(game), limits.hard_time());
        self.table.grow_older();
        loop {
            let is_whole = self.deepen(&mut root, &repeats, request, &|| is_past(hard_time));
            let is_plain = is_forced && root.nodes >= FORCED_NODES;
            let is_over = !is_whole || is_plain || root.is_finished(limits.depth);
            if matches!(purpose, Purpose::Train(enough) if !is_over && root.nodes < enough) {
                continue;
            }
            let report = completed(root.report(started.elapsed()));
            if is_whole {
                on_report(&report);
            }
            if is_over || matches!(purpose, Purpose::Train(_)) || is_past(limits.soft_time()) {
                return Ok(report);
            }
        }
    }

    /// Gives a weakened engine its faults for this search, and its level's own limit if that is asked for.
    fn at_level<'a>(&mut self, game: &Game, mut request: Request<'a>) -> Request<'a> {
        if let Some(skill) = self.skill {
            let (noise, nodes) = skill.effort(game, &mut self.workers[0].judge);
            self.set_noise(noise);
            request.limits = request.limits.at_level(nodes);
        }
        request
    }

    fn set_noise(&mut self, noise: Value) {
        (self.workers.iter_mut()).for_each(|worker| worker.judge.noise = noise);
    }

    /// Searches one ply deeper on every thread, and says whether that was finished.
    fn deepen(
        &mut self,
        root: &mut Root<'_>,
        repeats: &Repeats,
        request: Request<'_>,
        stop: &dyn Fn() -> bool,
    ) -> bool {
        self.table.make_room(root.nodes);
        // Once the game is in the tables, they would leave the search nothing to choose by.
        let tablebase = self.tablebase.as_ref().filter(|_| !root.is_known());
        let shared = Shared {
            prober: tablebase.and_then(|tablebase| Prober::new(tablebase, root.game.variant())),
            table: &self.table,
            repeats,
            pruning: &self.pruning,
        };
        let (first, workers) = self.workers.split_at_mut(1);
        let (node, depth) = (Node::root(root.game), root.ranking.depth + 1);
        let limit = request.limits.nodes.unwrap_or(u64::MAX);
        loop {
            // Each thread gets an equal share of the nodes that are left.
            let share = limit.saturating_sub(root.nodes) / (workers.len() as u64 + 1);
            let is_helped = !workers.is_empty() && share.min(root.nodes) >= WORTH_STARTING;
            let own = root.nodes..if is_helped { root.nodes + share } else { limit };
            let mut tree = Tree::new(shared, &mut first[0], &node.position, own, stop);
            let (searched, helpers_nodes) = if is_helped {
                let helpers = Helpers {
                    shared,
                    root: node,
                    ranking: root.ranking.clone(),
                    node_limit: share,
                };
                helpers.help(workers, || root.ranking.deepen(&mut tree, &node, depth))
            } else {
                (root.ranking.deepen(&mut tree, &node, depth), 0)
            };
            if !matches!(request.purpose, Purpose::Train(_)) {
                root.verify(&mut tree);
                root.judge_hints(&mut tree);
            }
            root.nodes = tree.nodes + helpers_nodes;
            // What a slow helper has left of its share is shared out again.
            if searched.is_ok() || !is_helped || stop() {
                return searched.is_ok();
            }
        }
    }

    /// A score and a line for every move, best first, from the position that follows it.
    fn each_move_apart(
        &mut self,
        game: &Game,
        request: Request<'_>,
        started: Instant,
    ) -> Vec<Variation> {
        let lines = std::mem::replace(&mut self.lines, 1);
        let noise = self.workers[0].judge.noise;
        let variation = |&mv: &Move| {
            let mut after = game.clone();
            after.play(mv).ok()?;
            let left = (request.limits.usual_time())
                .map(|time| (time / 2).saturating_sub(started.elapsed()));
            let limits = left.map_or(ASIDE, |left| ASIDE.with_time(left));
            let request = Request {
                limits,
                purpose: Purpose::Analyse,
                ..request
            };
            let (score, rest) = match self.run(&after, request, &mut |_| {}) {
                Ok(reply) => (reply.score().before_move(), reply.line().to_vec()),
                Err(_) => {
                    let won = |winner| Score::forced(winner == game.position().turn(), 1);
                    (
                        after.outcome()?.winner().map_or(Score::Draw, won),
                        Vec::new(),
                    )
                }
            };
            Some(Variation::new(score, [vec![mv], rest].concat()))
        };
        let mut all = Vec::from_iter(sound_moves(game.position()).iter().filter_map(variation));
        self.lines = lines;
        // Those searches have set a weakened engine's faults for other positions.
        self.set_noise(noise);
        all.sort_by(|a, b| b.score.men().total_cmp(&a.score.men()));
        all
    }
}
