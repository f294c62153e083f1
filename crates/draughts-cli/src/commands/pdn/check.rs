//! `draughts pdn check`.

use std::path::PathBuf;

use draughts_pdn::Record;

use super::input::Options;
use super::report::{Report, counted};
use crate::failure::{Result, after_printing};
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
        report.read_all(&self.files, &self.options, |report, record| {
            self.check(report, record)
        })?;
        let printed = if report.unreadable.len() < self.files.len() {
            self.summarise(&mut report)
        } else {
            Ok(())
        };
        after_printing(printed, report.verdict())
    }

    fn check(&self, report: &mut Report, record: &Record) -> Result {
        report.warn(record, record.warnings())?;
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
