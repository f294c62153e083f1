//! `draughts hub`.

use std::io;
use std::time::Duration;

use draughts_core::Variant;
use draughts_engine::{Limits, hub};

use crate::engine_args::EngineArgs;
use crate::failure::Result;
use crate::tablebase_args::TablebaseArgs;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The rules to play until the client sets others
    #[arg(long, default_value = "international")]
    variant: Variant,
    #[command(flatten)]
    tablebase: TablebaseArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    pub fn run(self) -> Result {
        let limits = Limits::time(Duration::from_secs(1));
        // The client may go on to other rules, which the tables may be for.
        let engine = self
            .engine
            .engine(limits, self.variant, self.tablebase.open()?)?;
        Ok(hub::serve_engine(
            engine,
            self.variant,
            io::stdin().lock(),
            io::stdout(),
        )?)
    }
}
