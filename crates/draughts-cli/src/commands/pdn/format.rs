//! `draughts pdn format`.

use std::io::Write;
use std::path::PathBuf;

use draughts_pdn::Record;

use super::filters::Filters;
use super::input::Options;
use super::report::Report;
use crate::failure::{Result, after_printing};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file to rewrite; - is standard input
    file: PathBuf,
    #[command(flatten)]
    options: Options,
    /// Also write the games that do not replay, with their moves as they stand
    #[arg(long)]
    keep_illegal: bool,
    /// Write Russian captures with x in place of :, for programs such as pydraughts
    #[arg(long)]
    x_captures: bool,
    #[command(flatten)]
    filters: Filters,
}

impl Args {
    pub fn run(self) -> Result {
        let input = self.options.open(&self.file)?;
        let (mut out, mut filter) = (output::stream(), self.filters.filter());
        let mut write = |record: Record| match self.x_captures {
            true => writeln!(out, "{}", record.with_x_captures()),
            false => writeln!(out, "{record}"),
        };
        let mut report = Report::new(false, self.options.quiet);
        report.beside_output();
        let printed = report.read(input, |report, record| {
            let failures = report.failures;
            if let Some(replay) = report.select(&mut filter, record, self.options.variant)? {
                let strict = replay.to_strict();
                report.warn(record, strict.warnings())?;
                write(strict)?;
            } else if self.keep_illegal && report.failures > failures {
                write(record.clone())?;
            }
            Ok(())
        });
        report.check_position(&filter);
        after_printing(printed.and_then(|()| Ok(out.flush()?)), report.verdict())
    }
}
