//! The trainer's matches. They are played by the engine's [`Match`], and kept in a [`Table`].

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use draughts_core::{Action, Game, Variant};
use draughts_engine::tuning::{Pruning, quick_search, set_pruning};
use draughts_engine::{
    Adjudication, Contestant, Engine, Fault, Limits, Match, Player, Referee, Reply, Turn, openings,
};
use match_table::{GameReport, GameResult, Seat, Table};

use crate::{Result, files, fraction, progress};

/// The results are saved, and a test is asked, after this many games.
const BATCH: u64 = 40;
/// A game ends as soon as its result is plain.
const ADJUDICATION: Adjudication = Adjudication::new().with_win(2.5).with_draw(0.05, 30);

/// How long a side may search for a move.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Effort {
    /// Nodes for each move of the match
    #[arg(long, value_name = "N", default_value_t = 2_000)]
    match_nodes: u64,
    /// Seconds for each move instead, up to 1. They show changes of speed, but no two runs are alike
    #[arg(long, value_name = "X", value_parser = fraction, conflicts_with = "match_nodes")]
    match_time: Option<f32>,
}

impl Effort {
    pub(crate) fn limits(self) -> Limits {
        let time = |seconds| Limits::time(Duration::from_secs_f32(seconds));
        (self.match_time).map_or(Limits::nodes(self.match_nodes), time)
    }
}

/// It is part of the fingerprint in a file of results, so it never changes.
impl fmt::Debug for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.match_time {
            Some(seconds) => write!(f, "{seconds} s"),
            None => write!(f, "{}", self.match_nodes),
        }
    }
}

/// An engine that spends no time on proving its wins.
#[derive(Clone)]
struct Side {
    engine: Engine,
    /// The constants of its search, for a game from some opening.
    pruning: Arc<dyn Fn(&Game) -> Pruning + Send + Sync>,
}

pub(crate) fn side(
    engine: Engine,
    pruning: impl Fn(&Game) -> Pruning + Send + Sync + 'static,
) -> Contestant {
    let side = Side {
        engine,
        pruning: Arc::new(pruning),
    };
    Contestant::new(move || side.clone())
}

impl Player for Side {
    fn begin_game(&mut self, opening: &Game, _: &Turn) -> std::result::Result<(), Fault> {
        self.engine.new_game(0);
        set_pruning(&mut self.engine, (self.pruning)(opening));
        Ok(())
    }

    fn act(&mut self, game: &Game, _: &Turn) -> std::result::Result<Reply, Fault> {
        if let [] | [_] = game.legal_moves()[..] {
            return Ok(Reply::new(
                game.legal_moves().first().map(|&mv| Action::Move(mv)),
            ));
        }
        let report = quick_search(&mut self.engine, game, u64::MAX).map_err(Fault::new)?;
        Ok(Reply::new(Some(Action::Move(report.best_move()))).with_score(report.score()))
    }
}

/// A match of the trainer, and where its results are kept.
pub(crate) struct Terms<'a> {
    pub(crate) variant: Variant,
    pub(crate) seed: u64,
    /// The [fingerprint](files::fingerprint) of all that the games depend on.
    pub(crate) job: u64,
    pub(crate) results: Option<&'a Path>,
}

impl Terms<'_> {
    /// The results so far. A file may also be the job's fingerprint and a list of numbers, which
    /// `pairs_of` turns into the first side's half points in each pair of games.
    pub(crate) fn table(&self, pairs_of: fn(&[usize]) -> Option<Vec<[usize; 2]>>) -> Result<Table> {
        let (mut table, job) = (
            Table::builder("new", "old").with_paired(true).build()?,
            format!("{:x}", self.job),
        );
        table.terms_mut().set("job", &job)?;
        let Some(path) = self.results.filter(|path| path.exists()) else {
            return Ok(table);
        };
        let other = || files::at(path, "it does not hold the results of this match");
        let text = std::io::read_to_string(atomic_save::open(path)?).map_err(|_| other())?;
        let Some(numbers) = text.strip_prefix(&job) else {
            return Table::from_json(text)
                .ok()
                .filter(|held| held.terms() == table.terms())
                .ok_or_else(other);
        };
        let numbers: Option<Vec<_>> = numbers
            .split_whitespace()
            .map(|word| word.parse().ok())
            .collect();
        let pairs = numbers
            .and_then(|numbers| pairs_of(&numbers))
            .ok_or_else(other)?;
        for (pair, opening) in pairs.into_iter().zip(openings(self.variant, self.seed)) {
            let opening =
                Vec::from_iter(opening.history().iter().map(ToString::to_string)).join(" ");
            for points in pair {
                let result = [
                    GameResult::Win(Seat::Two),
                    GameResult::Draw,
                    GameResult::Win(Seat::One),
                ][points];
                table.record_game(&GameReport::new(result).with_opening(&opening))?;
            }
        }
        Ok(table)
    }

    /// Plays on until the table has so many pairs, or `is_settled`.
    pub(crate) fn play(
        &self,
        table: &mut Table,
        pairs: u64,
        sides: [Contestant; 2],
        is_settled: impl Fn(&Table) -> bool,
    ) -> Result {
        let save = |table: &Table| {
            self.results.map_or(Ok(()), |path| {
                files::write(path, table.to_json().as_bytes())
            })
        };
        let left = pairs
            .saturating_mul(2)
            .saturating_sub(table.standing().played());
        if left == 0 || is_settled(table) {
            return Ok(());
        }
        let referee = Referee::new().with_adjudication(ADJUDICATION);
        let (terms, bar) = (
            Match::new(self.variant, left).with_referee(referee),
            progress("pairs", pairs),
        );
        for game in terms.play_from(openings(self.variant, self.seed), table, sides) {
            game.record(table)?;
            bar.set_position(game.number() / 2);
            if game.number().is_multiple_of(BATCH) {
                if is_settled(table) {
                    break;
                }
                save(table)?;
            }
        }
        save(table)
    }
}
