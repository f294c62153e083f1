//! `draughts completions`.

use std::io::Write;

use clap::CommandFactory;

use crate::failure::Result;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> Result {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut crate::Cli::command(),
            "draughts",
            &mut script,
        );
        Ok(std::io::stdout().write_all(&script)?)
    }
}
