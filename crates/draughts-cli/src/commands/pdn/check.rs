//! `draughts pdn check`.

use std::path::PathBuf;

use draughts_pdn::Record;

use super::input::Options;
use super::report::{Report, counted};
use crate::failure::{Failure, Result, after_printing};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The files to check; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let mut report = Report::new(self.json, self.options.quiet);
        // A file that cannot be read does not keep the others from being checked.
        let mut unreadable = Vec::new();
        for path in &self.files {
            let input = self.options.open(path);
            match input.and_then(|input| report.read(input, |r, record| self.check(r, record))) {
                Err(Failure::Unusable(message)) => unreadable.push(message),
                other => other?,
            }
        }

        let printed = if unreadable.len() < self.files.len() {
            self.summarise(&mut report)
        } else {
            Ok(())
        };
        if !unreadable.is_empty() {
            return Err(Failure::unusable(unreadable.join("; ")));
        }
        after_printing(printed, report.verdict())
    }

    fn check(&self, report: &mut Report, record: &Record) -> Result {
        let mut replay = match record.replay(self.options.variant) {
            Ok(replay) => replay,
            Err(error) => return report.problem(&error),
        };
        report.legal += 1;
        let errors = replay.check_variations();
        report.warn(record, replay.warnings())?;
        errors.iter().try_for_each(|error| report.problem(error))
    }

    fn summarise(&self, report: &mut Report) -> Result {
        if self.json {
            return report.write_json();
        }
        let (games, legal) = (counted(report.games, "game"), report.legal);
        let mut summary = format!("{games}, {legal} legal");
        for (count, noun) in [
            (report.problems.count, "problem"),
            (report.warnings.count, "warning"),
        ] {
            if count > 0 {
                summary += &format!(", {}", counted(count, noun));
            }
        }
        output::line(summary)
    }
}
