//! `draughts hub`.

use std::io;

use crate::failure::Result;

#[derive(Debug, clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result {
        Ok(draughts_engine::serve_hub(
            io::stdin().lock(),
            io::stdout(),
        )?)
    }
}
