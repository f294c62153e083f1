//! The engine: its options, and what it remembers from search to search.

use std::fmt;

use draughts_core::{Game, Position, Rules, Variant};
use draughts_tablebase::Tablebase;

use crate::eval::{Evaluation, Evaluator, Source, Weights};
use crate::options::EngineOptions;
use crate::score::Score;
use crate::search::{
    self, Endgames, Limits, Purpose, Report, Request, SearchError, Searcher, Strength,
};
use crate::setting::SettingError;
use crate::stop::Stop;

/// A searching player for any rule set.
///
/// ```
/// use draughts_core::{English, Game, Position};
/// use draughts_engine::{Engine, Limits};
///
/// let game = Game::from_position(Position::from_fen(English, "W:W19,23,26,30:B3,5,7,12")?);
/// let report = Engine::new(Limits::depth(8)).search(&game)?;
/// println!("{} scores {}", report.best_move(), report.score());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Engine {
    pub(crate) options: EngineOptions,
    pub(crate) searcher: Searcher,
}

impl Engine {
    /// The most threads that a search takes.
    pub const MOST_THREADS: usize = search::MOST_THREADS;

    /// An engine at full strength within `limits`, on one thread and with a hash size of 16 MB.
    pub fn new(limits: Limits) -> Self {
        EngineOptions::default().or_limits(limits).into()
    }

    /// An engine at a ready-made level. Below [`Strength::Expert`], its play varies with the seed
    /// of [`new_game`](Self::new_game).
    pub fn with_strength(strength: Strength) -> Self {
        Self::default().changed(|options| options.strength = Some(strength))
    }

    /// Sets the most that the transposition table may take. It starts at a megabyte and grows as
    /// a search fills it, for as long as the system gives memory.
    #[must_use]
    pub fn with_hash_megabytes(self, megabytes: usize) -> Self {
        self.changed(|options| options.megabytes = megabytes)
    }

    /// Sets how many threads search, from 1 to [`MOST_THREADS`](Self::MOST_THREADS). They share
    /// the hash table and any node limit. With more than one, a search is not deterministic.
    ///
    /// A thread that the system will not start, as in a browser, is done without.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        self.changed(|options| options.threads = threads.clamp(1, Self::MOST_THREADS))
    }

    /// Sets how many of the best moves get a score and a line. They share the limits, so each is
    /// searched less deeply than one alone.
    ///
    /// ```
    /// use draughts_core::{Game, Russian};
    /// use draughts_engine::{Engine, Limits};
    ///
    /// let report = Engine::new(Limits::depth(8)).with_lines(3).search(&Game::new(Russian))?;
    /// for line in report.lines() {
    ///     println!("{} scores {}", line.first_move(), line.score());
    /// }
    /// # assert_eq!(report.lines().len(), 3);
    /// # Ok::<(), draughts_engine::SearchError>(())
    /// ```
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Self {
        self.changed(|options| options.lines = lines.max(1))
    }

    /// Sets how positions are judged, in place of any weights or evaluator.
    #[must_use]
    pub fn with_evaluation(self, evaluation: Evaluation) -> Self {
        self.changed(|options| options.source = evaluation.into())
    }

    /// Judges positions by these weights. A search refuses a game that they do not
    /// [fit](Weights::check).
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> Self {
        self.changed(|options| {
            (options.source, options.weights_path) = (Source::Weights(weights), None)
        })
    }

    /// Judges positions by an [`Evaluator`] of your own.
    #[must_use]
    pub fn with_evaluator(self, evaluator: impl Evaluator) -> Self {
        self.changed(|options| options.source = Source::custom(evaluator))
    }

    /// Sets which endings go to the solver.
    #[must_use]
    pub fn with_endgames(self, endgames: Endgames) -> Self {
        self.changed(|options| options.endgames = Some(endgames))
    }

    /// Looks endings up in a tablebase, within the search and once the game has reached them. Under
    /// rules that it has no tables for, it is not used.
    ///
    /// A search does without a block that is damaged: see [`Tablebase::fault`].
    #[must_use]
    pub fn with_tablebase(self, tablebase: Tablebase) -> Self {
        self.changed(|options| options.tablebase = Some(tablebase))
    }

    fn changed(mut self, change: impl FnOnce(&mut EngineOptions)) -> Self {
        change(&mut self.options);
        self.searcher.reset();
        self
    }

    /// Its options.
    pub fn options(&self) -> &EngineOptions {
        &self.options
    }

    /// Sets an option by name, and forgets earlier searches.
    ///
    /// # Errors
    /// As [`EngineOptions::set`].
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        self.options
            .set(name, value)
            .map(|()| self.searcher.reset())
    }

    /// The tablebase that it was given.
    pub fn tablebase(&self) -> Option<&Tablebase> {
        self.options.tablebase.as_ref()
    }

    /// The limits of each search. Those of a [`Strength`] adapt to the rules that are played.
    pub fn limits(&self) -> Limits {
        self.options.limits()
    }

    /// Changes the limits, and keeps what has been learnt.
    pub fn set_limits(&mut self, limits: Limits) {
        self.options.limits = Some(limits);
    }

    /// The log-odds of scoring a point that a lead of one man stands for under some rules. Its weights
    /// have learnt that, or else the built-in ones. `None` if there are neither.
    pub fn log_odds_of_a_man(&self, rules: Variant) -> Option<f64> {
        self.options.source.log_odds_of_a_man(rules)
    }

    /// Forgets earlier searches, so that what follows depends on them no more. Only a weakened
    /// engine uses the seed.
    pub fn new_game(&mut self, seed: u64) {
        self.searcher.new_game(seed);
    }

    /// Finds the best move.
    ///
    /// # Errors
    /// If the game is over, or the weights do not fit its rules.
    pub fn search<R: Rules>(&mut self, game: &Game<R>) -> Result<Report, SearchError> {
        self.search_with(game, self.limits(), &Stop::new(), |_| {})
    }

    /// As [`search`](Self::search), within other limits. `stop` can end it, and `on_report` hears of
    /// each depth that is finished.
    ///
    /// ```
    /// use draughts_core::{Game, Russian};
    /// use draughts_engine::{Engine, Limits, Stop};
    ///
    /// let (mut engine, stop) = (Engine::default(), Stop::new());
    /// let last = engine.search_with(&Game::new(Russian), Limits::NONE, &stop, |report| {
    ///     if report.depth() == 6 {
    ///         stop.stop();
    ///     }
    /// });
    /// assert_eq!(last.map(|report| report.depth()), Ok(6));
    /// ```
    ///
    /// # Errors
    /// As [`search`](Self::search).
    pub fn search_with<R: Rules>(
        &mut self,
        game: &Game<R>,
        limits: Limits,
        stop: &Stop,
        mut on_report: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        let request = Request {
            limits,
            stop,
            purpose: Purpose::Analyse,
        };
        self.run(&game.to_dynamic(), request, &mut on_report)
    }

    /// What its evaluation makes of a position, with no search and none of a weak level's errors. It
    /// does not see a capture that is due, nor that the game is over.
    ///
    /// # Errors
    /// If the weights do not fit the rules.
    pub fn evaluate<R: Rules>(&mut self, position: &Position<R>) -> Result<Score, SearchError> {
        self.prepare(position.variant())?;
        Ok(Score::Estimate(
            self.searcher.evaluate(&position.to_dynamic()),
        ))
    }

    /// The one way into the search. It is not generic, so the search is compiled once, in this crate.
    pub(crate) fn run(
        &mut self,
        game: &Game,
        request: Request<'_>,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Report, SearchError> {
        self.prepare(game.variant())?;
        self.searcher.run(game, request, on_report)
    }

    /// Allocates what a search under these rules needs, so that no clock need run meanwhile.
    pub(crate) fn prepare(&mut self, rules: Variant) -> Result<(), SearchError> {
        let options = &self.options;
        options.source.check(rules)?;
        self.searcher.prepare(rules, || search::Setup {
            judge: options.source.judge(rules),
            skill: options.strength.and_then(|strength| strength.skill(rules)),
            megabytes: options.megabytes,
            threads: options.threads,
            lines: options.lines,
            endgames: options.endgames(),
            tablebase: options.tablebase.clone(),
        });
        Ok(())
    }
}

impl From<EngineOptions> for Engine {
    fn from(options: EngineOptions) -> Self {
        Self {
            options,
            searcher: Searcher::default(),
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Engine({})", self.options)
    }
}
