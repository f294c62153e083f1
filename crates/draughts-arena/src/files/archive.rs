//! A PDN file that games are added to.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use atomic_save::Claim;
use draughts_pdn::{Encoding, Reader, Record};

use super::journal;
use crate::Error;

/// Several contests may add to one file. Each holds it for a moment, and waits this long for it.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub(super) struct Archive {
    path: PathBuf,
    table: Option<PathBuf>,
    encoding: Encoding,
    /// A pipe or a device, which can only be written to, and whether it has had a game.
    stream: Option<(File, bool)>,
    /// What an interrupted run may have left in the file.
    pub(super) warning: Option<String>,
}

impl Archive {
    /// `table` is absolute, with its links followed.
    pub(super) fn open(path: &Path, table: Option<&Path>, names: &[String]) -> Result<Self, Error> {
        let mut archive = Self {
            path: path.into(),
            table: table.map(PathBuf::from),
            encoding: Encoding::UTF_8,
            stream: None,
            warning: None,
        };
        if path.metadata().is_ok_and(|file| !file.is_file()) {
            archive.stream = Some((archive.append()?, false));
            return Ok(archive);
        }
        if table.is_some_and(|table| is_same(table, path)) {
            return Err(Error::unusable(
                path,
                "the table and the PDN name the same file",
            ));
        }
        let _claim = archive.claim()?;
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            archive
                .examine(names)
                .map_err(|reason| Error::unusable(path, reason))?;
        }
        Ok(archive)
    }

    pub(super) fn create(&mut self) -> Result<(), Error> {
        match self.stream {
            Some(_) => Ok(()),
            None => self.append().map(drop),
        }
    }

    /// Adds games, and has `enter` put them in the table, which then has `played`.
    pub(super) fn add(
        &mut self,
        texts: &[String],
        played: u64,
        enter: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        if let Some((stream, has_games)) = &mut self.stream {
            let gap = if std::mem::replace(has_games, true) {
                "\n"
            } else {
                ""
            };
            let written = write!(stream, "{gap}{}", texts.join("\n"));
            written.map_err(|error| self.cannot_write(&error))?;
            return enter();
        }
        let claim = self.claim()?;
        let mut file = self.append()?;
        let offset = file
            .metadata()
            .map_err(|error| self.cannot_write(&error))?
            .len();
        let games = texts.iter().enumerate().map(|(index, text)| {
            let gap = if (offset, index) == (0, 0) { "" } else { "\n" };
            self.encode(&format!("{gap}{text}"))
        });
        let games = Vec::from_iter(games);
        journal::write(&claim, offset, &games, self.table.as_deref(), played)?;
        let written = file
            .write_all(&games.concat())
            .and_then(|()| atomic_save::sync(&file));
        match written
            .map_err(|error| self.cannot_write(&error))
            .and_then(|()| enter())
        {
            Ok(()) => journal::close(&claim),
            // If this fails too, the journal stays for the next run.
            Err(error) => {
                let _ = journal::recover(&claim);
                Err(error)
            }
        }
    }

    /// Waits for the file, and mends what an interrupted run left in it.
    fn claim(&mut self) -> Result<Claim, Error> {
        let started = Instant::now();
        loop {
            match Claim::take(&self.path) {
                Err(error)
                    if error.kind() == std::io::ErrorKind::WouldBlock
                        && started.elapsed() < LONGEST_WAIT =>
                {
                    thread::sleep(Duration::from_millis(5));
                }
                claim => {
                    let claim = claim?;
                    self.warning = journal::recover(&claim)?.or(self.warning.take());
                    return Ok(claim);
                }
            }
        }
    }

    /// Finds the file's encoding, and tries whether a game added to it would be read back.
    fn examine(&mut self, names: &[String]) -> Result<(), String> {
        let open = || File::open(&self.path).map_err(|error| format!("cannot read it: {error}"));
        if !Reader::new(open()?).holds_games() {
            return Err("it is not a PDN file, and adding games would spoil it".to_owned());
        }
        self.encoding = Encoding::detect(open()?).map_err(|error| error.message())?;
        let unwritable = |error| format!("the players' names cannot be written in it: {error}");
        self.encoding.encode(&names.concat()).map_err(unwritable)?;

        let trial = "\n[GameType \"20\"]\n[Round \"trial\"]\n\n1. 32-28 *\n";
        let added = self.encode(trial);
        let games = Reader::new(open()?.chain(&added[..])).map(Result::ok);
        let (own_last, last) = games.fold((None, None), |(_, last), game| (last, game));
        if last != trial.parse::<Record>().ok() {
            return Err(
                "it ends in the middle of a game, so games added to it could not be read"
                    .to_owned(),
            );
        }
        let mut warnings = own_last.iter().flat_map(Record::warnings);
        if let Some(cut) = warnings.find(|warning| warning.message().ends_with("cut short")) {
            self.warning
                .get_or_insert(format!("{}: {cut}", self.path.display()));
        }
        Ok(())
    }

    /// The names are known to fit. An engine's last words may not, and then lose some letters.
    fn encode(&self, text: &str) -> Vec<u8> {
        let encode = |text: &str| self.encoding.encode(text);
        let letter = |c: char| encode(c.encode_utf8(&mut [0; 4])).unwrap_or_else(|_| b"?".into());
        encode(text).unwrap_or_else(|_| text.chars().flat_map(letter).collect())
    }

    fn append(&self) -> Result<File, Error> {
        let file = File::options().append(true).create(true).open(&self.path);
        file.map_err(|error| self.cannot_write(&error))
    }

    fn cannot_write(&self, error: &io::Error) -> Error {
        Error::unusable(&self.path, format_args!("cannot write it: {error}"))
    }
}

/// Whether `path`, which may not exist yet, leads to `resolved`.
fn is_same(resolved: &Path, path: &Path) -> bool {
    let unborn = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(unborn).as_deref() == Some(resolved)
}
