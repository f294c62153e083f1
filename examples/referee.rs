//! A referee for many games under different rules. It reads one JSON request a line, and answers
//! each with the state of that game or with the reason for a refusal.
//!
//! ```sh
//! cargo run --example referee <<'END'
//! {"new": {"id": "a", "rules": "russian"}}
//! {"new": {"id": "b", "rules": "english+huffing"}}
//! {"act": {"id": "a", "side": "white", "action": "c3-d4"}}
//! {"act": {"id": "b", "side": "black", "action": "resign:black"}}
//! END
//! ```
//!
//! A server would take `side` from the connection. A player can then move, huff, resign or claim a
//! draw, and can never act for the opponent or as the arbiter.

use std::collections::HashMap;
use std::error::Error;
use std::io;

use draughts_core::{Color, Game, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    New {
        id: String,
        rules: String,
    },
    Act {
        id: String,
        side: Color,
        action: String,
    },
}

fn answer(games: &mut HashMap<String, Game>, line: &str) -> Result<Value, Box<dyn Error>> {
    let game = match serde_json::from_str(line)? {
        Request::New { id, .. } if games.contains_key(&id) => return Err("the id is taken".into()),
        Request::New { id, rules } => games
            .entry(id)
            .or_insert(Game::new(rules.parse::<Variant>()?)),
        Request::Act { id, side, action } => {
            let game = games.get_mut(&id).ok_or("no such game")?;
            game.apply_for(side, game.parse_action(&action)?)?;
            game
        }
    };
    let position = game.position();
    let moves: Vec<String> = game
        .legal_moves()
        .iter()
        .map(|&mv| position.move_text(mv))
        .collect();
    let outcome = game.outcome().map(|outcome| outcome.to_string());
    Ok(json!({ "fen": position.fen(), "moves": moves, "outcome": outcome }))
}

fn main() -> io::Result<()> {
    let mut games = HashMap::new();
    for line in io::stdin().lines() {
        match answer(&mut games, &line?) {
            Ok(state) => println!("{state}"),
            Err(error) => println!("{}", json!({ "error": error.to_string() })),
        }
    }
    Ok(())
}
