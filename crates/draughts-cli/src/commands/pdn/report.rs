//! Reporting problems and warnings as they are found, so that memory does not grow with the file.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Seek, Write};

use draughts_pdn::{Error, ErrorKind, Record, Warning, WarningKind};
use indicatif::ProgressBar;
use serde_json::json;
use tempfile::SpooledTempFile;

use super::input::Input;
use crate::failure::{Failure, Result};

pub struct Report {
    pub games: u64,
    /// The games whose main line replays.
    pub legal: u64,
    pub problems: List,
    pub warnings: List,
    quiet: bool,
    file: String,
    bar: ProgressBar,
    /// In most archives no game names its rules, so that warning is given once for each rule set:
    /// its message, with the first game, that game's line, and the count.
    assumed: BTreeMap<String, (Option<u64>, Option<u64>, u64)>,
}

/// The problems or the warnings: lines on standard error, or the elements of a JSON array.
pub struct List {
    pub count: u64,
    label: &'static str,
    json: Option<BufWriter<SpooledTempFile>>,
}

impl Report {
    pub fn new(json: bool, quiet: bool) -> Self {
        let list = |label| List {
            count: 0,
            label,
            json: json.then(|| BufWriter::new(SpooledTempFile::new(4 << 20))),
        };
        Self {
            games: 0,
            legal: 0,
            problems: list("error"),
            warnings: list("warning"),
            quiet,
            file: String::new(),
            bar: ProgressBar::hidden(),
            assumed: BTreeMap::new(),
        }
    }

    /// Hands each game that can be read to `each`, and reports the others.
    pub fn read(
        &mut self,
        input: Input,
        mut each: impl FnMut(&mut Self, &Record) -> Result,
    ) -> Result {
        (self.file, self.bar) = (input.name, input.bar);
        for record in input.games {
            match record {
                Ok(record) => {
                    self.games += 1;
                    self.warn(&record, record.warnings())?;
                    each(self, &record)?;
                }
                Err(error) if error.kind() == ErrorKind::Io => {
                    let (file, cause) = (&self.file, error.reason());
                    return Err(Failure::unusable(format!("cannot read {file}: {cause}")));
                }
                Err(error) => {
                    self.games += u64::from(error.game().is_some());
                    self.problem(&error)?;
                }
            }
        }
        self.bar.finish_and_clear();
        for (message, (game, line, count)) in std::mem::take(&mut self.assumed) {
            let message = match count {
                1 => message,
                _ => format!(
                    "{message} (here and in {})",
                    counted(count - 1, "later game")
                ),
            };
            (self.warnings).add(&self.file, game, line, &message, &self.bar)?;
        }
        Ok(())
    }

    pub fn problem(&mut self, error: &Error) -> Result {
        let mut message = error.message();
        if error.kind() == ErrorKind::UnknownRules {
            message = message.replace("name the variant", "name the variant with --variant");
        }
        (self.problems).add(&self.file, error.game(), error.line(), &message, &self.bar)
    }

    pub fn warn(&mut self, record: &Record, warnings: &[Warning]) -> Result {
        for warning in warnings.iter().filter(|_| !self.quiet) {
            let (game, line, message) = (record.number(), warning.line(), warning.message());
            if warning.kind() == WarningKind::AssumedRules {
                let entry = self.assumed.entry(message.to_owned());
                entry.or_insert((game, line, 0)).2 += 1;
            } else {
                (self.warnings).add(&self.file, game, line, message, &self.bar)?;
            }
        }
        Ok(())
    }

    pub fn write_json(&mut self) -> Result {
        let mut out = io::stdout().lock();
        let Self { games, legal, .. } = self;
        write!(out, r#"{{"games":{games},"legal":{legal},"problems":["#)?;
        self.problems.copy_to(&mut out)?;
        write!(out, r#"],"warnings":["#)?;
        self.warnings.copy_to(&mut out)?;
        Ok(writeln!(out, "]}}")?)
    }

    pub fn verdict(&self) -> Result {
        match self.problems.count {
            0 => Ok(()),
            count => Err(Failure::wrong(format!(
                "found {}",
                counted(count, "problem")
            ))),
        }
    }
}

impl List {
    fn add(
        &mut self,
        file: &str,
        game: Option<u64>,
        line: Option<u64>,
        message: &str,
        bar: &ProgressBar,
    ) -> Result {
        self.count += 1;
        if let Some(spool) = &mut self.json {
            let comma = if self.count > 1 { "," } else { "" };
            let entry = json!({"file": file, "game": game, "line": line, "message": message});
            return Ok(write!(spool, "{comma}{entry}")?);
        }
        let line = line.map_or(String::new(), |line| format!(":{line}"));
        let game = game.map_or(String::new(), |game| format!("game {game}: "));
        let text = format!("{file}{line}: {}: {game}{message}\n", self.label);
        // With standard error closed, the output and the exit code are still worth having.
        let _ = bar.suspend(|| io::stderr().write_all(text.as_bytes()));
        Ok(())
    }

    fn copy_to(&mut self, out: &mut impl Write) -> io::Result<()> {
        if let Some(spool) = &mut self.json {
            spool.rewind()?;
            io::copy(spool.get_mut(), out)?;
        }
        Ok(())
    }
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
