//! One module for each subcommand.

mod completions;

use crate::failure::Result;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Completions(args) => args.run(),
        }
    }
}
