//! The whole way from no knowledge to a file that the engine can ship.

use std::fmt::Debug;
use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_save::Claim;
use clap::value_parser;
use draughts_core::Variant;
use draughts_engine::Weights;
use draughts_tablebase::Build;

use crate::fit::Fit;
use crate::generate::{EXPLORE, Generate};
use crate::plans::Plan;
use crate::rounds::{Course, round_seed};
use crate::{Result, files};

/// Rounds that are all played and fitted alike.
#[derive(Debug)]
struct Stage {
    name: &'static str,
    /// The positions of a round, in tenths of `--positions`.
    tenths: u64,
    nodes: u64,
    window: u32,
    rate: f32,
    /// A narrower network is widened to this.
    blocks: u8,
}

// Young weights change quickly, so their rounds are short. Older ones gain more from deeper searches.
#[rustfmt::skip]
impl Stage {
    const SHORT: Self = Self { name: "short", tenths: 1, nodes: 60, window: 6, rate: 0.003, blocks: 1 };
    const LONG: Self = Self { name: "long", tenths: 10, nodes: 60, window: 3, rate: 0.003, blocks: 2 };
    const ADAPT: Self = Self { name: "adapt", tenths: 10, nodes: 60, window: 3, rate: 0.0015, blocks: 1 };
    const DEEP: Self = Self { name: "deep", tenths: 20, nodes: 250, window: 4, rate: 0.001, blocks: 1 };
}

/// Rounds that a finished network plays for another one to learn from.
#[derive(Debug)]
struct Lesson {
    name: &'static str,
    /// As in a [`Stage`].
    tenths: u64,
    nodes: u64,
}

#[rustfmt::skip]
impl Lesson {
    const LATE: Self = Self { name: "late", tenths: 140, nodes: 60 };
    const POLISH: Self = Self { name: "polish", tenths: 40, nodes: 300 };
}

/// A fit over many rounds takes no more than so many, and goes over them so many times.
const MOST_ROUNDS: usize = 14;
const EPOCHS: u32 = 5;
/// Its rate for a new network, and for one that has learnt already.
const FRESH_RATE: f32 = 0.004;
const LAST_RATE: f32 = 0.002;

#[derive(Debug, clap::Args)]
pub(crate) struct Recipe {
    /// Gets a folder for the work on each rule set, and `RULES.weights`
    folder: PathBuf,
    /// The most rounds of any stage
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// The positions of a long round. The other rounds are in proportion
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1_000..=1 << 30))]
    positions: u64,
    /// The most pieces of any endgame tables
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..))]
    pieces: Option<u8>,
    /// How many games are played at once. It does not change the weights
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
}

impl Recipe {
    /// Follows the plan for some rules, and writes their weights.
    pub(crate) fn run(&self, variant: Variant, seed: u64, output: &mut impl Write) -> Result {
        let (plan, mut work) = (Plan::of(variant), self.train(variant, seed, output)?);
        if let Some(polish) = plan.polish {
            let mut games = work.deep_games.clone();
            if polish.keeps_late_games {
                games.append(&mut work.late_games);
            }
            games.extend(work.play(&Lesson::POLISH, polish.rounds)?);
            let mut fit = Fit::new(EPOCHS, FRESH_RATE, plan.blocks);
            fit.carry = polish.carry;
            work.forget()?;
            work.fit(&games, fit)?;
        }
        let out = self.folder.join(format!("{variant}.weights"));
        files::write_weights(&out, &work.weights)?;
        Ok(writeln!(work.output, "made {}", out.display())?)
    }

    /// All of a plan but its polish. That is as far as the plan of a relative is followed.
    fn train<'a, W: Write>(
        &'a self,
        variant: Variant,
        seed: u64,
        output: &'a mut W,
    ) -> Result<Work<'a, W>> {
        let plan = Plan::of(variant);
        let mut work = Work {
            weights: match plan.relative {
                Some(relative) => self.train(relative, seed, output)?.weights,
                None => files::read_weights("new".as_ref(), variant, seed)?,
            },
            recipe: self,
            variant,
            seed,
            folder: self.folder.join(variant.to_string()),
            tablebase: None,
            deep_games: Vec::new(),
            late_games: Vec::new(),
            output,
        };
        work.build_tables(plan.pieces.min(self.pieces.map_or(usize::MAX, usize::from)))?;
        let mut games;
        if plan.relative.is_some() {
            games = work.learn(&Stage::ADAPT, plan.long_rounds)?;
        } else {
            work.learn(&Stage::SHORT, Plan::SHORT_ROUNDS)?;
            games = work.learn(&Stage::LONG, plan.long_rounds)?;
            games.drain(..games.len() / 5);
            // Neurons that are added to a trained network learn little, so the wide one starts afresh.
            work.forget()?;
            work.fit(&games, Fit::new(EPOCHS, FRESH_RATE, plan.blocks))?;
        }
        work.deep_games = work.learn(&Stage::DEEP, plan.deep_rounds)?;
        games.extend_from_slice(&work.deep_games);
        work.fit(&games, Fit::new(EPOCHS, LAST_RATE, plan.blocks))?;
        if let Some(blocks) = plan.pupil_blocks {
            work.late_games = work.play(&Lesson::LATE, 1)?;
            let games = [&work.deep_games[..], &work.late_games].concat();
            work.forget()?;
            work.fit(&games, Fit::new(EPOCHS, FRESH_RATE, blocks))?;
        }
        Ok(work)
    }

    fn at_most(&self, rounds: u32) -> u32 {
        rounds.min(self.rounds.unwrap_or(rounds))
    }
}

/// The recipe under way for one rule set. The name of each step's folder or file has a fingerprint of what
/// it is made from, so a run with other settings takes over only what would come out the same.
struct Work<'a, W> {
    recipe: &'a Recipe,
    variant: Variant,
    seed: u64,
    folder: PathBuf,
    tablebase: Option<PathBuf>,
    /// The folders of games that later networks learn from too.
    deep_games: Vec<PathBuf>,
    late_games: Vec<PathBuf>,
    /// The latest.
    weights: Weights,
    output: &'a mut W,
}

impl<W: Write> Work<'_, W> {
    fn build_tables(&mut self, pieces: usize) -> Result {
        if pieces > 0 {
            writeln!(self.output, "{}: tables of {pieces} pieces", self.variant)?;
            // Games use all the tables in a folder, so each size has its own.
            let folder = self.folder.join(format!("tables-{pieces}"));
            let build = Build::new(self.tablebase.insert(folder), self.variant, pieces);
            build
                .with_threads(self.recipe.threads.into())
                .plan()?
                .run()?;
        }
        Ok(())
    }

    /// Goes back to weights that know only material.
    fn forget(&mut self) -> Result {
        self.weights = files::read_weights("new".as_ref(), self.variant, self.seed)?;
        Ok(())
    }

    /// The folder for a step that starts from the latest weights.
    fn folder_of(&self, name: &str, step: impl Debug) -> PathBuf {
        let tables = self.tablebase.as_deref().and_then(Path::file_name);
        let settings = (step, self.recipe.positions, tables, self.seed);
        let job = files::fingerprint(settings, &[&self.weights]);
        self.folder.join(format!("{name}-{job:x}"))
    }

    /// How the rounds of a step are played, and their seed.
    fn self_play(&self, tenths: u64, nodes: u64) -> (Generate, u64) {
        let generate = Generate {
            positions: self.recipe.positions * tenths / 10,
            nodes,
            explore: EXPLORE,
            tablebase: self.tablebase.clone(),
            threads: self.recipe.threads,
        };
        // The steps of one plan differ in size, so this gives each its own openings.
        (generate, self.seed ^ tenths << 16)
    }

    /// Plays some rounds and fits nothing. It gives the folders of their games.
    fn play(&self, lesson: &Lesson, rounds: u32) -> Result<Vec<PathBuf>> {
        let (generate, seed) = self.self_play(lesson.tenths, lesson.nodes);
        let folder = self.folder_of(lesson.name, lesson);
        files::create_folder(&folder)?;
        // The claim needs no file of this name. It keeps other runs out of the folder.
        let _alone = Claim::take(folder.join("rounds"))?;
        let play = |round| {
            let games = folder.join(format!("{round:04}"));
            generate.run(self.variant, &self.weights, round_seed(seed, round), &games)?;
            Ok(games)
        };
        (1..=self.recipe.at_most(rounds)).map(play).collect()
    }

    /// Plays and fits the rounds of a stage, and gives the folders of their games.
    fn learn(&mut self, stage: &Stage, rounds: u32) -> Result<Vec<PathBuf>> {
        let rounds = self.recipe.at_most(rounds);
        if rounds == 0 {
            return Ok(Vec::new());
        }
        let (generate, seed) = self.self_play(stage.tenths, stage.nodes);
        let course = Course {
            folder: self.folder_of(stage.name, stage),
            window: stage.window,
            generate,
            fit: Fit::new(1, stage.rate, stage.blocks),
        };
        let _alone = course.begin(&self.weights)?;
        for round in 1..=rounds {
            course.round(self.variant, seed, round, self.output)?;
        }
        self.weights = Weights::load(course.fitted(rounds))?;
        Ok(Vec::from_iter(
            (1..=rounds).map(|round| course.games(round)),
        ))
    }

    /// Fits the weights to the latest of these games, unless an earlier run has done so.
    fn fit(&mut self, games: &[PathBuf], fit: Fit) -> Result {
        let games = &games[games.len().saturating_sub(MOST_ROUNDS)..];
        let names = Vec::from_iter(games.iter().map(|it| it.strip_prefix(&self.folder)));
        let job = files::fingerprint((&fit, names, self.seed), &[&self.weights]);
        let out = self.folder.join(format!("{job:x}.weights"));
        if !out.exists() {
            let summary = fit.run(self.variant, &self.weights, self.seed, games, &out)?;
            writeln!(self.output, "{} rounds together: {summary}", games.len())?;
        }
        self.weights = Weights::load(out)?;
        Ok(())
    }
}
