//! The engine plays a series against itself, and a match table keeps the score.
//!
//! ```sh
//! cargo run --example selfplay -- --variant russian --games 4 --seed 7
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::process;

use draughts_core::Variant;
use draughts_engine::{Engine, Limits, Match, Strength};
use lexopt::prelude::*;
use match_table::Table;

const HELP: &str = "\
The engine plays a series against itself.

Options:
  --variant <VARIANT>  The rules, such as international or russian+giveaway [default: english]
  --games <GAMES>      How many games to play [default: 10]
  --seed <SEED>        The same seed gives the same games [default: 1]
  -h, --help           Print this help";

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse().unwrap_or_else(|error| {
        eprintln!("error: {error}\n\nFor the options, try --help.");
        process::exit(2)
    });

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

struct Args {
    variant: Variant,
    games: u64,
    seed: u64,
}

impl Args {
    fn parse() -> Result<Self, lexopt::Error> {
        let mut args = Self {
            variant: Variant::default(),
            games: 10,
            seed: 1,
        };
        let mut parser = lexopt::Parser::from_env();
        while let Some(arg) = parser.next()? {
            match arg {
                Long("variant") => args.variant = parser.value()?.parse()?,
                Long("games") => args.games = parser.value()?.parse()?,
                Long("seed") => args.seed = parser.value()?.parse()?,
                Short('h') | Long("help") => {
                    println!("{HELP}");
                    process::exit(0)
                }
                _ => return Err(arg.unexpected()),
            }
        }
        Ok(args)
    }
}
