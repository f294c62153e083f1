//! The engine plays a series against itself, and a match table keeps the score.
//!
//! ```sh
//! cargo run --example selfplay -- --variant russian --games 4 --seed 7
//! ```

use std::error::Error;
use std::io::{self, Write};

use clap::Parser;
use draughts_core::Variant;
use draughts_engine::{Engine, Limits, Match, Strength};
use match_table::Table;

/// The engine plays a series against itself.
#[derive(Parser)]
struct Args {
    /// english, international, russian, turkish or giveaway
    #[arg(long, default_value_t)]
    variant: Variant,
    /// How many games to play
    #[arg(long, default_value_t = 10)]
    games: u64,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();

    // A limit in nodes makes play repeatable. A longer series gets less thought for each move.
    let limits = Limits::nodes(100_000 / args.games.max(10));
    let engine = move || {
        // At this strength the seed decides between moves of nearly equal worth, so games differ.
        let mut engine = Engine::with_strength(Strength::Hard).with_hash_megabytes(1);
        engine.set_limits(limits);
        engine
    };

    // Each opening is drawn by lot and played twice, with the colours swapped.
    let series = Match::new(args.variant, args.games).with_seed(args.seed);
    let mut table = Table::builder("North", "South").with_paired(true).build()?;
    let mut last_board = None;
    for finished in series.play(engine, engine) {
        finished.record(&mut table)?;
        last_board = Some(*finished.game().position());
    }

    let mut out = io::stdout();
    if let Some(board) = last_board {
        writeln!(out, "{board}\n")?;
    }
    Ok(writeln!(out, "{table}")?)
}
