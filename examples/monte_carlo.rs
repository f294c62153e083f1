//! A Monte Carlo bot: it picks the move whose random playouts go best, and here plays both sides.
//!
//! ```sh
//! cargo run --example monte_carlo -- russian
//! ```

use std::{env, error::Error};

use draughts_core::{Game, Move, Variant};

const PLAYOUTS: u64 = 500;

fn choose(game: &Game) -> Option<Move> {
    game.legal_moves().into_iter().max_by_key(|&mv| {
        let mut next = *game.position();
        next.play_unchecked(mv);
        // The tally is for the side to move, which is now the opponent.
        let tally = next.playouts(PLAYOUTS, game.plies() as u64);
        2 * tally.losses() + tally.unfinished()
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let variant: Variant = env::args().nth(1).as_deref().unwrap_or("english").parse()?;
    let mut game = Game::new(variant);
    while let Some(mv) = choose(&game) {
        print!("{} ", game.position().move_text(mv));
        game.play(mv)?;
    }
    if let Some(outcome) = game.outcome() {
        println!("\n{outcome}");
    }
    Ok(())
}
