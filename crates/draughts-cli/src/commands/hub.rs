//! `draughts hub`.

use std::io;

use draughts_core::Variant;
use draughts_engine::hub;

use crate::failure::Result;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The rules to play until the client sets others
    #[arg(long, default_value = "international")]
    variant: Variant,
}

impl Args {
    pub fn run(self) -> Result {
        Ok(hub::serve(self.variant, io::stdin().lock(), io::stdout())?)
    }
}
