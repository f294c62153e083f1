//! Saving the game as PDN, and going on from a saved one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use atomic_save::Turn;
use draughts_core::{Game, Variant};
use draughts_pdn::{ErrorKind, Reader, Record};

use crate::commands::play::Sides;
use crate::failure::{Failure, Result};
use crate::output;

/// Keeps the game in a file. It replaces only a file that holds nothing but this game.
#[derive(Default)]
pub struct Saver {
    /// The players' names, and the other tags of the resumed game.
    tags: Record,
    /// Each file that may be replaced, with what it must still hold.
    own: Vec<(PathBuf, Vec<u8>)>,
    resumed: Option<PathBuf>,
    /// Where the game goes after every action.
    target: Option<PathBuf>,
}

impl Saver {
    pub fn resume(&mut self, path: &Path, variant: Option<Variant>) -> Result<Game> {
        let name = path.display();
        let refused = |error: draughts_pdn::Error| match error.kind() {
            ErrorKind::Io => Failure::unusable(format!("cannot read {name}: {}", error.reason())),
            _ => Failure::wrong(format!("{name}: {error}")),
        };
        let file = File::open(path).map_err(|error| refused(error.into()))?;
        let mut reader = Reader::new(file);
        let record = reader.next().transpose().map_err(refused)?;
        let record = record.ok_or_else(|| Failure::wrong(format!("{name}: no games found")))?;
        let is_alone = reader.next().is_none();
        if !is_alone {
            output::warning(format!(
                "{name} holds several games: going on from the first"
            ));
        }
        let replay = record.replay(variant).map_err(refused)?;
        for warning in record.warnings().iter().chain(replay.warnings()) {
            output::warning(format!("{name}: {warning}"));
        }
        let is_whole = record.warnings().is_empty();
        let game = replay.into_game();

        let rewritten = Record::from_game(&game);
        let loses_nothing =
            rewritten.items() == record.items() && rewritten.result() == record.result();
        if is_alone && is_whole && loses_nothing && path.is_file() {
            self.own
                .extend(fs::canonicalize(path).ok().zip(fs::read(path).ok()));
        }
        self.tags = rewritten.with_tags_of(&record);
        self.resumed = Some(path.into());
        Ok(game)
    }

    /// The names in the resumed game, fit for a terminal.
    pub fn names(&self) -> Sides<Option<String>> {
        Sides::new(|color| {
            let name = self
                .tags
                .tag(&color.to_string())?
                .replace(char::is_control, " ");
            Some(name.trim().to_owned()).filter(|name| !matches!(name.as_str(), "" | "?"))
        })
    }

    pub fn set_names(&mut self, names: &Sides<Option<String>>) {
        use draughts_core::Color::{Black, White};
        for color in [White, Black] {
            if let Some(name) = names.get(color) {
                self.tags.set_tag(&color.to_string(), name);
            }
        }
    }

    pub fn target(&self) -> Option<&Path> {
        self.target.as_deref()
    }

    /// The file that `save` means when it names none.
    pub fn usual_file(&self) -> Option<PathBuf> {
        self.target.clone().or(self.resumed.clone())
    }

    /// Saves the game now, and from now on.
    pub fn keep_in(&mut self, path: &Path, game: &Game) -> Result {
        self.write(path, game)?;
        self.target = Some(path.into());
        Ok(())
    }

    /// Brings the file up to date. If that fails, the game is no longer kept there.
    pub fn update(&mut self, game: &Game) -> Result {
        self.target
            .take()
            .map_or(Ok(()), |path| self.keep_in(&path, game))
    }

    fn write(&mut self, path: &Path, game: &Game) -> Result {
        let record = Record::from_game(game).with_tags_of(&self.tags);
        let failure =
            |cause| Failure::unusable(format!("cannot save to {}: {cause}", path.display()));
        self.replace(path, record.to_string().into_bytes())
            .map_err(failure)
    }

    /// Whether a file is empty, or holds what it held when this game was last in it.
    fn may_replace(&self, path: &Path) -> io::Result<bool> {
        let (target, length) = (fs::canonicalize(path)?, path.metadata()?.len());
        let own = self
            .own
            .iter()
            .find(|(own, bytes)| *own == target && bytes.len() as u64 == length);
        own.map_or(Ok(length == 0), |(_, bytes)| Ok(fs::read(path)? == *bytes))
    }

    /// A failure leaves the last save whole.
    fn replace(&mut self, path: &Path, bytes: Vec<u8>) -> std::result::Result<(), String> {
        let taken = || "it exists, and holds more than this game; choose another name".to_owned();
        let cause = |error: std::io::Error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => taken(),
            _ => error.to_string(),
        };
        if path.is_file() {
            let turn = Turn::wait(path).map_err(cause)?;
            if !self.may_replace(path).unwrap_or(false) {
                return Err(taken());
            }
            turn.replace(|out| out.write_all(&bytes)).map_err(cause)?;
        } else {
            atomic_save::create(path, |out| out.write_all(&bytes)).map_err(cause)?;
        }
        let target = fs::canonicalize(path).map_err(|error| error.to_string())?;
        self.own.retain(|(own, _)| *own != target);
        self.own.push((target, bytes));
        Ok(())
    }
}
