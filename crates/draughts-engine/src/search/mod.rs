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
use std::time::{Duration, Instant};

use draughts_core::{Game, Move, Rules, Variant};

pub use endgame::Endgames;
pub use limits::{Limits, Stop};
pub use report::{Report, line_text};
pub use strength::Strength;

use crate::eval::{Evaluation, Weights};
use crate::score::Value;
use crate::{Player, Solver};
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
    megabytes: usize,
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
            megabytes: 16,
            evaluation: Evaluation::default(),
            endgames: Endgames::default(),
            blur: 0,
            seed: 0,
            learnt: None,
            memory: Memory {
                table: Table::default(),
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

    /// Sets the size of the transposition table, which is allocated at the first search. It is
    /// smaller if the system refuses that much.
    #[must_use]
    pub fn with_hash_megabytes(mut self, megabytes: usize) -> Self {
        (self.megabytes, self.memory.table) = (megabytes, Table::default());
        self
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

        let half_time = || is_past(limits.time.map(|time| time / 2));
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
        let full_time = || is_past(limits.time);
        let mut tree = Tree::new(
            &mut self.memory,
            judge,
            game,
            limits.nodes.unwrap_or(u64::MAX),
            &full_time,
        );
        while root.deepen(&mut tree).is_ok() {
            on_report(&root.report(&tree));
            if is_forced || root.is_finished(limits.depth) {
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
        if !self.memory.table.is_allocated() {
            self.memory.table = Table::new(self.megabytes);
        }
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

/// It plays a forced move at once, and never resigns.
impl<R: Rules> Player<R> for Engine {
    fn choose(&mut self, game: &Game<R>) -> Option<Move> {
        let report = self.run(game, &Stop::new(), Purpose::Play, &mut |_| {});
        report.map(|report| report.best_move())
    }

    fn new_game(&mut self, seed: u64) {
        Engine::new_game(self, seed);
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("limits", &self.limits)
            .field("hash_megabytes", &self.megabytes)
            .field("evaluation", &self.evaluation)
            .field("endgames", &self.endgames)
            .finish_non_exhaustive()
    }
}
