//! Saving the game as PDN, and going on from a saved one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use draughts_core::{Game, Variant};
use draughts_pdn::{ErrorKind, Reader, Record};

use super::Sides;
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
            ErrorKind::Io => Failure::unusable(format!("cannot read {name}: {error}")),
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
        self.tags = record;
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
        self.replace(path, record.to_string().into_bytes())
            .map_err(|error| {
                Failure::unusable(format!("cannot save to {}: {error}", path.display()))
            })
    }

    /// Writes beside the file and renames, so that a failure leaves the last save whole.
    fn replace(&mut self, path: &Path, bytes: Vec<u8>) -> io::Result<()> {
        let existing = fs::canonicalize(path).ok();
        if let Some(path) = &existing {
            let is_own = |(own, held): &(PathBuf, Vec<u8>)| {
                own == path && fs::read(path).is_ok_and(|now| now == *held)
            };
            let is_empty = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0);
            if !is_empty && !self.own.iter().any(is_own) {
                return Err(io::Error::other(
                    "it exists, and holds more than this game; choose another name",
                ));
            }
        }
        let target = existing
            .clone()
            .map_or_else(|| std::path::absolute(path), Ok)?;
        let folder = target.parent().unwrap_or(&target);
        // Asked first, so that a missing folder's error does not name the temporary file.
        fs::metadata(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(&bytes)?;
        file.as_file().sync_all()?;
        if existing.is_some() {
            file.as_file()
                .set_permissions(fs::metadata(&target)?.permissions())?;
            file.persist(&target)?;
        } else {
            file.persist_noclobber(&target)?;
        }
        let target = fs::canonicalize(target)?;
        self.own.retain(|(own, _)| *own != target);
        self.own.push((target, bytes));
        Ok(())
    }
}
