//! `draughts pdn format`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use indicatif::ProgressDrawTarget;

use super::input::Options;
use super::report::Report;
use crate::failure::{Result, after_printing};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file to rewrite; - is standard input
    file: PathBuf,
    #[command(flatten)]
    options: Options,
    /// Also write the games that do not replay, with their moves as they stand
    #[arg(long)]
    keep_illegal: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let input = self.options.open(&self.file)?;
        if io::stdout().is_terminal() {
            input.bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        let mut out = BufWriter::new(io::stdout().lock());
        let mut report = Report::new(false, self.options.quiet);
        let printed = report.read(input, |report, record| {
            match record.replay(self.options.variant) {
                Ok(replay) => {
                    let strict = replay.to_strict();
                    report.warn(record, replay.warnings())?;
                    report.warn(record, strict.warnings())?;
                    writeln!(out, "{strict}")?;
                }
                Err(error) => {
                    report.problem(&error)?;
                    if self.keep_illegal {
                        writeln!(out, "{record}")?;
                    }
                }
            }
            Ok(())
        });
        after_printing(printed.and_then(|()| Ok(out.flush()?)), report.verdict())
    }
}
