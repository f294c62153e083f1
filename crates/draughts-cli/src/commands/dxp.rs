//! `draughts dxp`.

use std::io::Write;
use std::net::TcpStream;
use std::thread;

use draughts_arena::dxp::{self, Endpoint};
use draughts_core::Variant;
use draughts_engine::{Engine, Fault, Limits, Stop, Tablebase};

use crate::engine_args::EngineArgs;
use crate::failure::{Failure, Result};
use crate::output;
use crate::tablebase_args::TablebaseArgs;

/// Each connection has a thread and an engine, so only this many are served at once.
const MOST_CONNECTIONS: usize = 8;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "The engine keeps to the time that the other side gives, and to its own limits too."
)]
pub struct Args {
    #[command(flatten)]
    address: Address,
    /// A rule set on the 10x10 board. The other side must be set to the same
    #[arg(long, default_value = "international")]
    variant: Variant,
    #[command(flatten)]
    tablebase: TablebaseArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
struct Address {
    /// Serve whoever connects to this port of the loopback address, or to HOST:PORT, until Ctrl-C
    #[arg(long, value_name = "PORT", value_parser = |text: &str| Endpoint::listen(text).ok_or("it is PORT or HOST:PORT"))]
    listen: Option<Endpoint>,
    /// Connect to a program that is listening, and play until it has finished
    #[arg(long, value_name = "HOST:PORT", value_parser = |text: &str| Endpoint::connect(text).ok_or("it is HOST:PORT"))]
    connect: Option<Endpoint>,
}

impl Args {
    pub fn run(self) -> Result {
        dxp::check_rules(self.variant).map_err(Failure::unusable)?;
        let mut engine = self.engine.engine(
            Limits::NONE,
            self.variant,
            self.tablebase.open_for(self.variant)?,
        )?;

        if let Some(endpoint) = self.address.connect {
            let stream = endpoint.dial(&Stop::new()).map_err(Failure::unusable)?;
            follow(stream, self.variant, &mut engine).map_err(Failure::wrong)?;
        }
        let Some(endpoint) = self.address.listen else {
            return Ok(());
        };
        let listener = endpoint.bind().map_err(Failure::unusable)?;
        let _ = writeln!(std::io::stderr(), "listening on {}", listener.local_addr()?);
        let serve = || {
            for stream in listener.incoming().flatten() {
                if let Err(fault) = follow(stream, self.variant, &mut engine.clone()) {
                    output::warning(format_args!("a connection was dropped: {fault}"));
                }
            }
        };
        thread::scope(|scope| (0..MOST_CONNECTIONS).for_each(|_| _ = scope.spawn(serve)));
        Ok(())
    }
}

/// Plays one connection's games, and then warns of any damage in the tables.
fn follow(
    stream: TcpStream,
    rules: Variant,
    engine: &mut Engine,
) -> std::result::Result<(), Fault> {
    let followed = dxp::follow(stream, rules, engine);
    if let Some(fault) = engine.tablebase().and_then(Tablebase::fault) {
        output::warning(fault);
    }
    followed
}
