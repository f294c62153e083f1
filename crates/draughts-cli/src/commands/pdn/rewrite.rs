//! Where `format` and `annotate` write, and how they keep what they cannot read.

use std::fmt::Display;
use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use draughts_pdn::{Error, ErrorKind, Reader, Record, WarningKind};

use super::input::Games;
use crate::failure::{Failure, Result};
use crate::{files, output};

#[derive(Debug, clap::Args)]
pub struct OutputArgs {
    /// Write to this file, whole or not at all. It may be the file that is read [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep the games that cannot be read or do not replay, as they stand. This is the default
    #[arg(long, overrides_with = "drop_illegal")]
    keep_illegal: bool,
    /// Leave those games out
    #[arg(long, overrides_with = "keep_illegal")]
    drop_illegal: bool,
}

/// The games on their way out.
pub struct Rewrite {
    out: Target,
    keeps_illegal: bool,
    /// How the input stood at the start, if the output is to take its place.
    replaced: Option<Metadata>,
    /// Why the output is less than the input.
    loss: Option<String>,
    /// How many games have been written.
    games: usize,
}

enum Target {
    Stdout(Box<dyn Write>),
    /// They wait in a temporary file until all are there.
    File(PathBuf, BufWriter<File>),
}

impl OutputArgs {
    /// An output that cannot be written is refused now, before any work.
    pub fn open(&self, input: &Path) -> Result<Rewrite> {
        let (mut out, mut replaced) = (Target::Stdout(Box::new(output::stream())), None);
        if let Some(path) = self.output.as_ref().filter(|path| path.as_os_str() != "-") {
            files::PDN.check(path)?;
            let is_input = path
                .canonicalize()
                .is_ok_and(|path| input.canonicalize().ok() == Some(path));
            // What comes through a pipe may come from that very file.
            let may_be_input = is_input || input.as_os_str() == "-";
            replaced = path
                .metadata()
                .ok()
                .filter(|file| may_be_input && file.is_file());
            out = Target::File(path.clone(), BufWriter::new(tempfile::tempfile()?));
        }
        Ok(Rewrite {
            out,
            keeps_illegal: self.keep_illegal || !self.drop_illegal,
            replaced,
            loss: None,
            games: 0,
        })
    }
}

impl Rewrite {
    /// Whether the output takes the place of the input.
    pub fn is_in_place(&self) -> bool {
        self.replaced.is_some()
    }

    pub fn write(&mut self, game: impl Display) -> Result {
        self.games += 1;
        Ok(match &mut self.out {
            Target::Stdout(out) => writeln!(out, "{game}"),
            Target::File(_, out) => writeln!(out, "{game}"),
        }?)
    }

    /// Lets a reader of standard output see the games so far.
    pub fn flush(&mut self) -> Result {
        match &mut self.out {
            Target::Stdout(out) => Ok(out.flush()?),
            Target::File(..) => Ok(()),
        }
    }

    /// Notes whether reading a game has cost any of its text.
    pub fn watch(&mut self, record: &Record) {
        let is_loss = |warning: &&draughts_pdn::Warning| warning.kind() == WarningKind::BadBytes;
        let warning = record
            .warnings()
            .iter()
            .find(is_loss)
            .filter(|_| self.is_in_place());
        self.loss = self.loss.take().or(warning.map(ToString::to_string));
    }

    /// Keeps a game that does not replay, as it was written. If its text has a control character, which
    /// a terminal would obey, the record is written instead, since that escapes them.
    pub fn keep_illegal(&mut self, record: &Record, games: &Games) -> Result {
        if !self.keeps_illegal {
            return Ok(());
        }
        let is_plain = |text: &String| {
            text.chars()
                .all(|c| !c.is_control() || matches!(c, '\n' | '\t'))
        };
        match games.text().filter(is_plain) {
            Some(text) => self.write(text.trim_start()),
            None => self.write(record),
        }
    }

    /// Keeps the text of a game that could not be read.
    pub fn keep_unreadable(&mut self, error: &Error) -> Result {
        match error.text() {
            _ if !self.keeps_illegal && error.game().is_some() && error.kind() != ErrorKind::Io => {
            }
            Some(text) => self.write(format_args!("{}\n", text.trim()))?,
            None => _ = self.loss.get_or_insert(error.to_string()),
        }
        Ok(())
    }

    /// Puts the file in its place. One that is there stays if any of the input has been lost.
    pub fn finish(mut self) -> Result {
        self.flush()?;
        let Target::File(path, spool) = self.out else {
            return Ok(());
        };
        let state = |file: &Metadata| (file.len(), file.modified().ok());
        let now = path.metadata().ok();
        // A slip in naming the output must not cost an archive.
        let is_other_file = self.replaced.is_none() && now.as_ref().is_some_and(Metadata::is_file);
        let holds_more = |file| Reader::new(file).nth(self.games).is_some();
        let larger = (is_other_file && File::open(&path).is_ok_and(holds_more)).then(|| {
            "it holds more games than would take their place. Delete it first to replace it"
                .to_owned()
        });
        let has_changed = self
            .replaced
            .is_some_and(|then| now.as_ref().map(state) != Some(state(&then)));
        let mut spool = spool.into_inner().map_err(io::IntoInnerError::into_error)?;
        let nothing =
            (spool.stream_position()? == 0).then(|| "there is no game to write".to_owned());
        let cause = match self.loss.or(nothing).or(larger) {
            _ if has_changed => Some("it was changed in the meantime".to_owned()),
            loss => loss.filter(|_| now.is_some_and(|file| file.len() > 0)),
        };
        if let Some(cause) = cause {
            let path = path.display();
            return Err(Failure::wrong(format!(
                "{path} is left as it was, so that nothing is lost: {cause}"
            )));
        }
        spool.rewind()?;
        Ok(files::PDN.save(path, |out| io::copy(&mut spool, out).map(drop))?)
    }
}
