//! `draughts match`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use draughts_core::{Color, Variant};
use draughts_engine::{Match, MatchGame, PlayerSpec};
use draughts_pdn::{ErrorKind, Reader, Record};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use match_table::{Decision, Seat, Sprt, Table};

use crate::failure::{Failure, Result};
use crate::output;
use crate::table_report::{self, SprtArgs};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// random, engine, or engine with settings, as in engine:depth=8 or engine:time=0.1,hash=64.
    /// The settings are depth, nodes, time, strength, hash, eval and endgames
    #[arg(value_name = "PLAYER")]
    one: PlayerSpec,
    /// The opponent, in the same form
    #[arg(value_name = "PLAYER")]
    two: PlayerSpec,
    /// english, international, russian, turkish or giveaway, with any house rules
    #[arg(long, default_value_t)]
    variant: Variant,
    /// How many games to play [default: 10, or until --sprt decides, up to 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The seed of the openings and of the players
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    sprt: SprtArgs,
    /// Save each result in this match table. One that exists is continued
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Add each game to this PDN file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let sprt = self.sprt.test()?;
        let games = self
            .games
            .unwrap_or(if sprt.is_some() { 100_000 } else { 10 });
        let (mut table, [one, two]) = self.open_table()?;
        let mut pdn = self
            .pdn
            .as_deref()
            .map(|path| PdnFile::open(path, self.table.as_deref()))
            .transpose()?;

        let series = Match::new(self.variant, games).following(&table);
        let series = series
            .with_seed(self.seed)
            .with_threads(self.threads.map_or(0, usize::from));
        let progress = progress_bar(games);
        for game in series.play(move || one.player(), move || two.player()) {
            match &self.table {
                Some(path) => table = Table::update(path, |table| game.record(table))?,
                None => game.record(&mut table)?,
            }
            if let Some(pdn) = &mut pdn {
                pdn.add(&game, &table)?;
            }
            progress.inc(1);
            if !progress.is_hidden() {
                progress.set_message(table.statistics().to_string());
            }
            let is_decided = |sprt: Sprt| sprt.decide(&table.statistics()) != Decision::Continue;
            if table.standing().is_over()
                || (game.number() % 2 == 0 && sprt.is_some_and(is_decided))
            {
                break;
            }
        }
        drop(progress);
        self.report(&table, sprt)
    }

    /// The table, with the players in the order of its seats.
    fn open_table(&self) -> Result<(Table, [PlayerSpec; 2])> {
        let mut players = [self.one.clone(), self.two.clone()];
        let mut names = players.each_ref().map(|player| player.to_string());
        if Table::new(&names[0], &names[1]).is_err() {
            names = [format!("{} (1)", names[0]), format!("{} (2)", names[1])];
        }
        let mut table = Table::builder(&names[0], &names[1])
            .with_paired(true)
            .build()?;
        match &self.table {
            Some(path) if path.exists() => table = Table::load(path)?,
            Some(path) => table.create(path)?,
            None => {}
        }
        if (table.seat(&names[0])?, table.seat(&names[1])?) == (Seat::Two, Seat::One) {
            players.reverse();
        }
        Ok((table, players))
    }

    fn report(&self, table: &Table, sprt: Option<Sprt>) -> Result {
        if self.json {
            return output::json(&table_report::document(table, sprt));
        }
        output::line(table)?;
        output::line(table_report::statistics_line(table))?;
        sprt.map_or(Ok(()), |sprt| {
            output::line(table_report::sprt_line(&sprt, table))
        })
    }
}

/// It is drawn on standard error, and only if that is a terminal.
fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {wide_msg}");
    let bar = ProgressBar::new(games).with_finish(ProgressFinish::AndClear);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.tick();
    bar
}

struct PdnFile<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> PdnFile<'a> {
    fn open(path: &'a Path, table: Option<&Path>) -> Result<Self> {
        let real = |path: &Path| path.canonicalize().ok();
        if table
            .and_then(real)
            .is_some_and(|table| Some(table) == real(path))
        {
            return Err(Failure::unusable("--table and --pdn name the same file"));
        }
        if holds_something_else(path) {
            return Err(Failure::unusable(format!(
                "{} is not a PDN file, and adding games would spoil it",
                path.display()
            )));
        }
        let file = File::options().append(true).create(true).open(path);
        let file = file.map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path, file })
    }

    /// A game goes in one write, so that an interruption leaves no half of one.
    fn add(&mut self, game: &MatchGame, table: &Table) -> Result {
        let record = Record::from_game(game.game())
            .with_tag("Round", game.number().to_string())
            .with_tag("White", table.name(game.seat(Color::White)))
            .with_tag("Black", table.name(game.seat(Color::Black)));
        let is_first = self.file.metadata().is_ok_and(|file| file.len() == 0);
        let text = format!("{}{record}", if is_first { "" } else { "\n" });
        self.file
            .write_all(text.as_bytes())
            .map_err(|error| cannot_write(self.path, &error))
    }
}

/// Whether a file has content, but no game.
fn holds_something_else(path: &Path) -> bool {
    let has_content = path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() > 0);
    let first = || Reader::new(File::open(path).ok()?).next();
    has_content && matches!(first(), Some(Err(error)) if error.kind() == ErrorKind::NoGames)
}

fn cannot_write(path: &Path, error: &std::io::Error) -> Failure {
    Failure::unusable(format!("cannot write {}: {error}", path.display()))
}
