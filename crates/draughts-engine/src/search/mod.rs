//! The engine: its settings, and a search from start to finish.

mod endgame;
mod limits;
mod ordering;
mod quiescence;
mod recall;
mod report;
mod root;
mod strength;
mod table;
mod tree;
mod verify;

use std::fmt;
use std::time::Duration;

use draughts_core::{Game, Rules, Variant};
use web_time::Instant;

pub use endgame::Endgames;
pub use limits::{Limits, Stop};
pub use report::{Report, line_text};
pub use strength::Strength;
pub use table::HashError;

use crate::Solver;
use crate::eval::{Evaluation, Evaluator, Weights};
use crate::node::sound_moves;
use crate::score::Value;
use endgame::Advice;
use ordering::History;
use root::Root;
use table::Table;
use tree::{Memory, Tree};

/// A searching player for any rule set, on one thread.
///
/// ```
/// use draughts_core::{English, Game, Position};
/// use draughts_engine::{Engine, Limits};
///
/// let game = Game::from_position(Position::from_fen(English, "W:W19,23,26,30:B3,5,7,12")?);
/// let report = Engine::new(Limits::depth(8)).search(&game).expect("the game is not over");
/// println!("{} scores {}", report.best_move(), report.score());
/// # Ok::<(), draughts_core::FenError>(())
/// ```
#[derive(Clone)]
pub struct Engine {
    limits: Limits,
    evaluation: Evaluation,
    endgames: Endgames,
    /// The most by which a weakened engine misjudges a position.
    noise: Value,
    seed: u64,
    /// The rules that `memory` and the evaluator are for.
    learnt: Option<(Variant, Evaluator)>,
    memory: Memory,
    solver: Solver,
}

impl Engine {
    /// An engine at full strength within `limits`, with a hash size of 16 MB.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            evaluation: Evaluation::default(),
            endgames: Endgames::default(),
            noise: 0,
            seed: 0,
            learnt: None,
            memory: Memory {
                table: Table::new(16),
                history: History::new(),
            },
            solver: Solver::new(),
        }
    }

    /// An engine at a ready-made level. Below [`Strength::Expert`], its play varies with the seed
    /// of [`new_game`](Self::new_game).
    pub fn with_strength(strength: Strength) -> Self {
        let (limits, noise, endgames) = strength.settings();
        Self {
            noise,
            endgames,
            ..Self::new(limits)
        }
    }

    /// Sets the most that the transposition table may take. It starts at a megabyte and grows as
    /// a search fills it, for as long as the system gives memory.
    #[must_use]
    pub fn with_hash_megabytes(mut self, megabytes: usize) -> Self {
        self.memory.table = Table::new(megabytes);
        self
    }

    /// As [`with_hash_megabytes`](Self::with_hash_megabytes), for a size that a user gave.
    ///
    /// # Errors
    /// At once, if it is over 65,536 or the system will not reserve that much.
    pub fn try_with_hash_megabytes(self, megabytes: usize) -> Result<Self, HashError> {
        Table::check(megabytes).map(|()| self.with_hash_megabytes(megabytes))
    }

    /// Sets how positions are judged.
    #[must_use]
    pub fn with_evaluation(mut self, evaluation: Evaluation) -> Self {
        (self.evaluation, self.learnt) = (evaluation, None);
        self
    }

    /// Sets which endings go to the solver.
    #[must_use]
    pub fn with_endgames(mut self, endgames: Endgames) -> Self {
        self.endgames = endgames;
        self
    }

    /// The limits of each search.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Changes the limits, and keeps what has been learnt.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Forgets earlier searches, so that what follows depends on them no more. Only a weakened
    /// engine uses the seed.
    pub fn new_game(&mut self, seed: u64) {
        self.seed = seed;
        self.memory.table.clear();
        self.memory.history = History::new();
        self.solver.forget_games();
    }

    /// Finds the best move. `None` if the game is over.
    pub fn search<R: Rules>(&mut self, game: &Game<R>) -> Option<Report> {
        self.search_with(game, &Stop::new(), |_| {})
    }

    /// As [`search`](Self::search), for a move in a game: a forced one is made after depth 1.
    pub fn think<R: Rules>(&mut self, game: &Game<R>) -> Option<Report> {
        self.run(game, &Stop::new(), Purpose::Play, &mut |_| {})
    }

    /// As [`search`](Self::search), but `stop` can end it, and `on_report` hears of each depth that
    /// is finished.
    ///
    /// ```
    /// use draughts_core::{Game, Russian};
    /// use draughts_engine::{Engine, Limits, Stop};
    ///
    /// let stop = Stop::new();
    /// let last = Engine::new(Limits::NONE).search_with(&Game::new(Russian), &stop, |report| {
    ///     if report.depth() == 6 {
    ///         stop.stop();
    ///     }
    /// });
    /// assert_eq!(last.map(|report| report.depth()), Some(6));
    /// ```
    pub fn search_with<R: Rules>(
        &mut self,
        game: &Game<R>,
        stop: &Stop,
        mut on_report: impl FnMut(&Report),
    ) -> Option<Report> {
        self.run(game, stop, Purpose::Analyse, &mut on_report)
    }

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
        let mut evaluator = self.prepare(game.variant());
        (evaluator.noise, evaluator.seed) = (self.noise, self.seed);

        let half_time = || is_past(limits.usual_time().map(|time| time / 2));
        let (solver, endgames) = (&mut self.solver, self.endgames);
        let drawn = match endgame::consult(solver, endgames, game, &mut moves, &half_time) {
            Advice::Open => None,
            Advice::Drawn(score) => Some(score),
            Advice::Decided(solution) => {
                let report = Report {
                    score: solution.score,
                    depth: solution.line.len() as u32,
                    line: solution.line,
                    nodes: 0,
                    time: started.elapsed(),
                };
                on_report(&report);
                return Some(report);
            }
        };

        let is_forced = purpose == Purpose::Play && moves.len() == 1;
        let mut root = Root::new(game, moves, drawn, started);
        let (nodes, hard_time) = (limits.nodes.unwrap_or(u64::MAX), limits.hard_time());
        let full_time = || is_past(hard_time);
        let mut tree = Tree::new(&mut self.memory, &evaluator, game, nodes, &full_time);
        while root.deepen(&mut tree).is_ok() {
            on_report(&root.report(&tree));
            if is_forced || root.is_finished(limits.depth) || is_past(limits.soft_time()) {
                break;
            }
        }
        Some(root.report(&tree))
    }

    /// Allocates the table, and forgets what was learnt under other rules.
    pub(crate) fn prepare(&mut self, variant: Variant) -> Evaluator {
        let evaluator = match &self.learnt {
            Some((learnt, evaluator)) if *learnt == variant => evaluator.clone(),
            _ => self.learn(variant, Weights::new(self.evaluation, variant)),
        };
        self.memory.table.make_room(0);
        evaluator
    }

    /// Plays a rule set by weights that are on trial. It is for `draughts-train` alone.
    #[doc(hidden)]
    #[must_use]
    pub fn with_weights(mut self, variant: Variant, weights: Weights) -> Self {
        self.learn(variant, weights);
        self
    }

    fn learn(&mut self, variant: Variant, weights: Weights) -> Evaluator {
        self.new_game(self.seed);
        let evaluator = Evaluator::new(weights, variant.geometry());
        self.learnt = Some((variant, evaluator.clone()));
        evaluator
    }
}

/// Why a search is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// For a move, so a forced one needs no thought.
    Play,
    /// For the score and the line too.
    Analyse,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("limits", &self.limits)
            .field("hash_megabytes", &self.memory.table.megabytes())
            .field("evaluation", &self.evaluation)
            .field("endgames", &self.endgames)
            .finish_non_exhaustive()
    }
}
