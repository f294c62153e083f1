//! The engine: its settings, and a search from start to finish.

mod endgame;
mod limits;
mod node;
mod ordering;
mod report;
mod root;
mod strength;
mod table;
mod tree;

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
use crate::eval::{Evaluation, Weights};
use crate::score::Value;
use endgame::Advice;
use node::{Node, drop_oversights};
use ordering::History;
use root::Root;
use table::Table;
use tree::{Judge, Memory, Tree};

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
    blur: Value,
    seed: u64,
    /// The rules that `memory` and `weights` are for.
    learnt: Option<(Variant, Weights)>,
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
            blur: 0,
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
        let (limits, blur, endgames) = strength.settings();
        Self {
            blur,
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
        let mut moves = game.legal_moves();
        drop_oversights(game.variant(), &mut moves);
        let mut moves = moves.to_vec();
        let first = *moves.first()?;

        let half_time = || is_past(limits.hard_time().map(|time| time / 2));
        let advice = endgame::consult(
            &mut self.solver,
            self.endgames,
            game,
            &mut moves,
            &half_time,
        );
        if let Advice::Decided(score, line) = advice {
            let report = Report {
                score,
                depth: line.len() as u32,
                line,
                nodes: 0,
                time: started.elapsed(),
            };
            on_report(&report);
            return Some(report);
        }

        let is_forced = purpose == Purpose::Play && moves.len() == 1;
        let mut root = Root {
            node: Node::root(game),
            moves,
            is_drawn: matches!(advice, Advice::Drawn),
            started,
            value: 0,
            line: vec![first],
            depth: 0,
        };
        let judge = Judge {
            weights: self.prepare(game.variant()),
            blur: self.blur,
            seed: self.seed,
        };
        let full_time = || is_past(limits.hard_time());
        let mut tree = Tree::new(
            &mut self.memory,
            judge,
            game,
            limits.nodes.unwrap_or(u64::MAX),
            &full_time,
        );
        while root.deepen(&mut tree).is_ok() {
            on_report(&root.report(&tree));
            if is_forced || root.is_finished(limits.depth) || is_past(limits.soft_time()) {
                break;
            }
        }
        Some(root.report(&tree))
    }

    /// Allocates the table, and forgets what was learnt under other rules.
    pub(crate) fn prepare(&mut self, variant: Variant) -> Weights {
        let weights = match self.learnt {
            Some((learnt, weights)) if learnt == variant => weights,
            _ => {
                self.new_game(self.seed);
                Weights::new(self.evaluation, variant)
            }
        };
        self.learnt = Some((variant, weights));
        self.memory.table.make_room(0);
        weights
    }

    /// Plays by weights that are on trial.
    #[cfg(test)]
    pub(crate) fn with_weights(mut self, variant: Variant, weights: Weights) -> Self {
        self.learnt = Some((variant, weights));
        self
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
