//! `draughts play`.

mod input;
mod opponent;
mod rules;
mod saving;
mod scoresheet;
mod session;
mod sides;
mod words;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use draughts_core::{Color, Game};
use draughts_engine::{Strength, openings};
use opponent::Opponent;
use saving::Saver;
use scoresheet::Scoresheet;
use session::Session;

use super::pdn::read_book;
use crate::commands::play::sides::Sides;
use crate::engine_args::{self, EngineArgs};
use crate::failure::{Failure, Result, after_printing};
use crate::game_args::GameArgs;
use crate::output;
use crate::tablebase_args::TablebaseArgs;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Play against the engine: a level from 1 to 16, or beginner, easy, medium, hard or expert
    #[arg(long, value_name = "STRENGTH", num_args = 0..=1, default_missing_value = "medium")]
    engine: Option<Strength>,
    /// Let the engine open as the games in this PDN file do
    #[arg(long, value_name = "FILE", requires = "engine")]
    book: Option<PathBuf>,
    #[command(flatten)]
    tablebase: TablebaseArgs,
    /// Your side, at the bottom of the board: white, black or a name from the table
    #[arg(long)]
    side: Option<String>,
    /// Take the names and colours from a match table, and record the result there
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Start from an opening drawn by lot
    #[arg(long, conflicts_with_all = ["fen", "moves", "resume"])]
    ballot: bool,
    /// Keep the game in this PDN file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from the game in a PDN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    resume: Option<PathBuf>,
    /// Makes the ballot and the engine's play repeatable
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    options: EngineArgs,
}

impl Args {
    pub fn run(self) -> Result {
        if self.engine.is_none() && !self.options.is_empty() {
            return Err(Failure::unusable("the engine's options need --engine"));
        }
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let position = &self.game.position;
        let sheet = self.table.as_deref().map(Scoresheet::open).transpose()?;

        let mut saver = Saver::default();
        let mut game = match &self.resume {
            Some(path) => match saver.resume(path, position.variant)? {
                game if self.game.claim_only => game.claim_only(),
                game => game,
            },
            None => self.game.game()?,
        };
        if self.resume.is_some() && sheet.is_some() && game.outcome().is_some() {
            return Err(Failure::wrong(
                "that game is over, so it cannot go in the table as a new one",
            ));
        }
        let drawn = self.open(&mut game, sheet.as_ref(), seed)?;

        let first = game.start().turn();
        let names = match &sheet {
            Some(sheet) => sheet.names(first, &saver.names())?,
            None => saver.names(),
        };
        let side = match (&self.side, &sheet) {
            (Some(text), Some(sheet)) => Some(
                text.parse::<Color>()
                    .or_else(|_| sheet.color_of(text, first))?,
            ),
            (Some(text), None) => Some(
                text.parse::<Color>()
                    .map_err(|error| Failure::unusable(format!("--side: {error}")))?,
            ),
            (None, Some(sheet)) => self.engine.map(|_| sheet.first_named(first)),
            (None, None) => self.engine.map(|_| game.position().turn()),
        };
        let book = self
            .book
            .as_ref()
            .map(|path| read_book(path, game.variant()));
        let book = book.transpose()?.unwrap_or_default();
        let tablebase = self.tablebase.open_for(game.variant())?;
        let opponent = self.engine.zip(side).map(|(strength, side)| -> Result<_> {
            let options = self
                .options
                .options(&[("strength", &strength.to_string())])?;
            // The variable alone must not make a weak engine perfect.
            let is_wanted = self.tablebase.is_named()
                || options.get("strength") == Some(Strength::Expert.to_string());
            let engine = engine_args::engine(
                options,
                game.variant(),
                tablebase.clone().filter(|_| is_wanted),
            )?;
            Ok(Opponent::new(engine, !side, book, seed))
        });
        let opponent = opponent.transpose()?;
        let names = Sides::new(|color| {
            let engine = opponent.as_ref().filter(|engine| engine.color == color);
            names.get(color).clone().or(engine.map(Opponent::name))
        });

        saver.set_names(&names);
        if let Some(path) = &self.save {
            saver.keep_in(path, &game)?;
        }
        if let Some(sheet) = &sheet {
            sheet.begin(drawn.as_deref())?;
        }
        let mut session = Session {
            floor: if drawn.is_some() {
                game.history().len()
            } else {
                0
            },
            viewer: side.unwrap_or(Color::White),
            game,
            names,
            opponent,
            tablebase,
            saver,
        };
        let played = session.run();
        // A result is recorded even if nobody is left to read about it.
        match (sheet, session.game.outcome()) {
            (Some(sheet), Some(outcome)) => after_printing(played, sheet.record(outcome, first)),
            _ => played,
        }
    }

    /// Plays the opening that the table has for this game, or one drawn by lot, and returns it.
    fn open(
        &self,
        game: &mut Game,
        sheet: Option<&Scoresheet>,
        seed: u64,
    ) -> Result<Option<String>> {
        let position = &self.game.position;
        if self.resume.is_some() || position.fen.is_some() || position.moves.is_some() {
            return Ok(None);
        }
        let opening = match sheet.and_then(Scoresheet::opening) {
            Some(opening) => opening.to_owned(),
            None if self.ballot => {
                let lots = || openings(game.variant(), seed).map(|lot| words::moves_so_far(&lot));
                let unplayed = lots().find(|lot| sheet.is_none_or(|sheet| !sheet.has_had(lot)));
                let lot = unplayed.or_else(|| lots().next());
                lot.ok_or_else(|| Failure::wrong("these rules leave no opening to draw"))?
            }
            None => return Ok(None),
        };
        let mut opened = game.clone();
        match opening
            .split_whitespace()
            .try_for_each(|text| opened.play_text(text).map(drop))
        {
            Ok(()) => *game = opened,
            Err(error) => output::warning(format!(
                "play the table's opening, `{}`, yourselves: {error}",
                opening.escape_debug()
            )),
        }
        Ok(Some(opening))
    }
}
