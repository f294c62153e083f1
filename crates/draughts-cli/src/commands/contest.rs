//! What `draughts match` and `draughts tournament` share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use draughts_arena::{Contest, Error, read_openings};
use draughts_core::Variant;
use draughts_engine::{Adjudication, Stop, TimeControl};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::{Failure, Result};

pub const PLAYER_HELP: &str = "\
A player is one of:
  random
  engine[:depth=N,nodes=N,time=S,strength=S,hash=MB,threads=N]
        [,eval=E,weights=FILE,endgames=E,tablebase=DIR]
  hub:cmd=COMMAND[,time=S,depth=N,nodes=N,dir=D,param.X=V,timeout=S]   a program that speaks Hub
  dxp:connect=HOST:PORT or dxp:listen=PORT[,time=S,timeout=S]          a DamExchange Follower
Each also takes name=N, and clock=C for a clock of its own.";

#[derive(Debug, clap::Args)]
pub struct ContestArgs {
    /// The rule set, with any house rules
    #[arg(long, default_value_t)]
    variant: Variant,
    /// The seed of the openings and of the players
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Each player's clock in seconds: 60, 10+0.1 with an increment, or 40/60 for every 40 moves
    #[arg(long, value_name = "C")]
    clock: Option<TimeControl>,
    /// How many seconds a move may overrun the clock without losing [default: 0.1]
    #[arg(long, value_name = "S", value_parser = seconds)]
    margin: Option<Duration>,
    /// Play the openings of this PDN file or list of FENs, each from both sides
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Adjudicate a win once both players put one side this many men ahead
    #[arg(long, value_name = "MEN", value_parser = amount)]
    adjudicate_win: Option<f64>,
    /// Adjudicate a draw once both players put the game within this many men of level
    #[arg(long, value_name = "MEN", value_parser = amount)]
    adjudicate_draw: Option<f64>,
    /// The first move at which a draw is adjudicated
    #[arg(
        long,
        value_name = "N",
        default_value_t = 40,
        requires = "adjudicate_draw"
    )]
    adjudicate_from: u32,
    /// How many such scores in a row each player must give
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    adjudicate_moves: u32,
    /// Save each result in this table. One that exists is continued
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Add each game to this PDN file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl ContestArgs {
    /// The contest, and how many openings `--openings` gave it.
    pub fn contest(&self) -> Result<(Contest, Option<u64>)> {
        let mut contest = Contest::new(self.variant)
            .with_seed(self.seed)
            .with_threads(self.threads.map_or(0, usize::from))
            .with_adjudication(self.adjudication());
        contest = self.clock.into_iter().fold(contest, Contest::with_clock);
        contest = self.margin.into_iter().fold(contest, Contest::with_margin);
        contest = self.table.iter().fold(contest, Contest::with_table);
        contest = self.pdn.iter().fold(contest, Contest::with_pdn);
        let Some(path) = &self.openings else {
            return Ok((contest, None));
        };
        let openings = read_openings(path, self.variant)?;
        let count = openings.len() as u64;
        Ok((contest.with_openings(openings), Some(count)))
    }

    fn adjudication(&self) -> Adjudication {
        let mut adjudication = Adjudication::new().with_moves(self.adjudicate_moves);
        if let Some(men) = self.adjudicate_win {
            adjudication = adjudication.with_win(men);
        }
        if let Some(men) = self.adjudicate_draw {
            adjudication = adjudication.with_draw(men, self.adjudicate_from);
        }
        adjudication
    }
}

fn amount(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text
        .parse()
        .ok()
        .filter(|&n: &f64| n.is_finite() && n >= 0.0);
    number.ok_or("it must be a number, 0 or more")
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    Duration::try_from_secs_f64(amount(text)?).or(Err("it is too long"))
}

/// Plays with a progress bar, on standard error and only if that is a terminal.
///
/// Ctrl-C or SIGTERM stops the contest, which saves its games and ends its engines, and then ends
/// this process by that signal. A second one ends it at once.
pub fn run<T>(
    contest: Contest,
    play: impl FnOnce(&Contest, &ProgressBar) -> std::result::Result<T, Error>,
) -> Result<T> {
    let (signal, is_hurried) = (
        Arc::new(AtomicUsize::new(0)),
        Arc::new(AtomicBool::new(false)),
    );
    for number in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(number, is_hurried.clone())?;
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
    }
    let stop = Stop::new();
    let shared = (signal.clone(), is_hurried.clone(), stop.clone());
    thread::spawn(move || {
        let (signal, is_hurried, stop) = shared;
        while signal.load(Ordering::Relaxed) == 0 {
            thread::sleep(Duration::from_millis(10));
        }
        stop.stop();
        is_hurried.store(true, Ordering::Relaxed);
    });

    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {wide_msg}");
    let bar = ProgressBar::new(0).with_finish(ProgressFinish::AndClear);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let played = play(&contest.with_stop(stop), &bar);
    drop(bar);
    is_hurried.store(true, Ordering::Relaxed);
    match signal.load(Ordering::Relaxed) {
        0 => {}
        number => signal_hook::low_level::emulate_default_handler(number as i32)?,
    }
    Ok(played?)
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::File(error) => error.into(),
            Error::Table(error) => error.into(),
            Error::Wrong { .. } | Error::Stopped(_) => Self::wrong(error),
            _ => Self::unusable(error),
        }
    }
}
