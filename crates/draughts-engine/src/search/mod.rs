//! The engine and its settings.

mod endgame;
mod helpers;
mod limits;
mod ordering;
mod probe;
mod progress;
mod pruning;
mod quiescence;
mod ranking;
mod recall;
mod report;
mod root;
mod run;
mod strength;
mod table;
mod tree;
mod verify;

use std::fmt;

use draughts_core::{Game, Rules, Variant};
use draughts_tablebase::raw::Solver;

pub use endgame::Endgames;
pub use limits::{Limits, Stop};
pub use pruning::Pruning;
pub use report::{Report, Variation, line_text};
pub(crate) use run::Purpose;
pub use strength::Strength;
pub use table::HashError;

use crate::eval::{Evaluation, Source};
use crate::score::Value;
use crate::{Evaluator, Tablebase, Weights, WeightsError};
use table::Table;
use tree::Worker;

/// A searching player for any rule set.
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
    source: Source,
    threads: usize,
    lines: usize,
    pub(crate) pruning: Pruning,
    endgames: Endgames,
    /// The most by which a weakened engine misjudges a position.
    noise: Value,
    seed: u64,
    /// The rules that the table and the workers are for.
    learnt: Option<Variant>,
    table: Table,
    /// One for each thread.
    workers: Vec<Worker>,
    solver: Solver,
}

impl Engine {
    /// The most threads that a search takes.
    pub const MOST_THREADS: usize = 256;

    /// An engine at full strength within `limits`, on one thread and with a hash size of 16 MB.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            source: Source::Standard,
            threads: 1,
            lines: 1,
            pruning: Pruning::DEFAULT,
            endgames: Endgames::default(),
            noise: 0,
            seed: 0,
            learnt: None,
            table: Table::new(16),
            workers: Vec::new(),
            solver: Solver::default(),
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
        self.table = Table::new(megabytes);
        self
    }

    /// As [`with_hash_megabytes`](Self::with_hash_megabytes), for a size that a user gave.
    ///
    /// # Errors
    /// At once, if it is over 65,536 or the system will not reserve that much.
    pub fn try_with_hash_megabytes(self, megabytes: usize) -> Result<Self, HashError> {
        Table::check(megabytes).map(|()| self.with_hash_megabytes(megabytes))
    }

    /// Sets how many threads search, from 1 to [`MOST_THREADS`](Self::MOST_THREADS). They share
    /// the hash table and any node limit. With more than one, a search is not deterministic.
    ///
    /// A thread that the system will not start, as in a browser, is done without.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, Self::MOST_THREADS);
        self
    }

    /// Sets how many of the best moves get a score and a line. They share the limits, so each is
    /// searched less deeply than one alone.
    ///
    /// ```
    /// use draughts_core::{Game, Russian};
    /// use draughts_engine::{Engine, Limits};
    ///
    /// let mut engine = Engine::new(Limits::depth(8)).with_lines(3).with_threads(2);
    /// let report = engine.search(&Game::new(Russian)).expect("the game is not over");
    /// for line in report.lines() {
    ///     println!("{} scores {}", line.first_move(), line.score());
    /// }
    /// assert_eq!(report.lines().len(), 3);
    /// ```
    #[must_use]
    pub fn with_lines(mut self, lines: usize) -> Self {
        self.lines = lines.max(1);
        self
    }

    /// Sets how positions are judged, in place of any weights or evaluator.
    #[must_use]
    pub fn with_evaluation(self, evaluation: Evaluation) -> Self {
        self.with_source(evaluation.into())
    }

    /// Judges positions by these weights, in every game that they [fit](Weights::check). Other
    /// games get the built-in ones.
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> Self {
        self.with_source(Source::Weights(weights))
    }

    /// Judges positions by an [`Evaluator`] of your own.
    #[must_use]
    pub fn with_evaluator(self, evaluator: impl Evaluator) -> Self {
        self.with_source(Source::custom(evaluator))
    }

    /// With the knowledge of another engine, unless that one only counts material.
    pub(crate) fn with_knowledge_of(mut self, other: &Self) -> Self {
        self.set_tablebase(other.tablebase().cloned());
        match &other.source {
            Source::Material => self,
            source => self.with_source(source.clone()),
        }
    }

    fn with_source(mut self, source: Source) -> Self {
        (self.source, self.learnt) = (source, None);
        self
    }

    /// Its hash size in megabytes, its threads and its lines.
    pub(crate) fn sizes(&self) -> [usize; 3] {
        [self.table.megabytes(), self.threads, self.lines]
    }

    /// Whether any weights that it was given fit these rules.
    pub(crate) fn check_weights(&self, variant: Variant) -> Result<(), WeightsError> {
        match &self.source {
            Source::Weights(weights) => weights.check(variant),
            Source::Standard | Source::Material | Source::Custom(_) => Ok(()),
        }
    }

    /// Sets which endings go to the solver.
    #[must_use]
    pub fn with_endgames(mut self, endgames: Endgames) -> Self {
        self.endgames = endgames;
        self
    }

    /// Looks endings up in a tablebase, within the search and once the game has reached them. Under
    /// rules that it has no tables for, it is not used.
    ///
    /// A search goes on without a block that is damaged: see [`Tablebase::fault`].
    #[must_use]
    pub fn with_tablebase(mut self, tablebase: Tablebase) -> Self {
        self.set_tablebase(Some(tablebase));
        self
    }

    pub(crate) fn set_tablebase(&mut self, tablebase: Option<Tablebase>) {
        self.solver.set_tablebase(tablebase);
        self.learnt = None;
    }

    /// The tablebase that it was given.
    pub fn tablebase(&self) -> Option<&Tablebase> {
        self.solver.tablebase()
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
        self.table.clear();
        for worker in &mut self.workers {
            worker.history.clear();
            worker.judge.forget();
        }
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

    /// Allocates the table and the workers, and forgets what was learnt under other rules.
    pub(crate) fn prepare(&mut self, variant: Variant) {
        if self.learnt != Some(variant) {
            self.workers.clear();
            self.new_game(self.seed);
            self.learnt = Some(variant);
        }
        let worker = || Worker::new(self.source.judge(variant), variant);
        self.workers.resize_with(self.threads, worker);
        for worker in &mut self.workers {
            (worker.judge.noise, worker.judge.seed) = (self.noise, self.seed);
        }
        self.table.make_room(0);
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("limits", &self.limits)
            .field("hash_megabytes", &self.table.megabytes())
            .field("evaluation", &self.source)
            .field("threads", &self.threads)
            .field("lines", &self.lines)
            .field("endgames", &self.endgames)
            .field("tablebase", &self.tablebase())
            .finish_non_exhaustive()
    }
}
