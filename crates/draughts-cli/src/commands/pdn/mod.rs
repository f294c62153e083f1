//! `draughts pdn`.

mod check;
mod format;
mod input;
mod report;

use crate::failure::Result;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Replay every game and variation, and report what is wrong
    Check(check::Args),
    /// Rewrite a file as PDN 3.0 on standard output
    Format(format::Args),
}

impl Args {
    pub fn run(self) -> Result {
        match self.command {
            Command::Check(args) => args.run(),
            Command::Format(args) => args.run(),
        }
    }
}
