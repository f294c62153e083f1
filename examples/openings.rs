//! Lists the ten most common openings of three plies in a PDN archive.
//!
//! ```sh
//! cargo run --example openings < games.pdn
//! ```

use std::{cmp::Reverse, collections::BTreeMap, io};

use draughts_core::{Game, Position};
use draughts_pdn::Reader;

/// The first moves as the rule set writes them, however the file spelt them.
fn opening(game: &Game) -> Option<String> {
    let moves: Vec<String> = game
        .history()
        .get(..3)?
        .iter()
        .map(ToString::to_string)
        .collect();
    let from_the_start = *game.start() == Position::new(game.variant());
    from_the_start.then(|| format!("{}: {}", game.variant(), moves.join(" ")))
}

fn main() {
    let mut counts = BTreeMap::new();
    for record in Reader::new(io::stdin()) {
        match record.and_then(|record| record.to_game()) {
            Ok(game) => {
                if let Some(opening) = opening(&game) {
                    *counts.entry(opening).or_insert(0) += 1;
                }
            }
            Err(error) => eprintln!("skipped {error}"),
        }
    }
    let mut counts: Vec<(String, u64)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, games)| Reverse(games));
    for (opening, games) in counts.iter().take(10) {
        println!("{games:5}  {opening}");
    }
}
