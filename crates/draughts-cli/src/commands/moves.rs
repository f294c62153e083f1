//! `draughts moves`.

use serde_json::json;

use crate::failure::Result;
use crate::output;
use crate::position_args::PositionArgs;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Print JSON, with the position after each move
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let game = self.position.game_in_play()?;
        let position = *game.position();
        // Only the game knows of a demand, but it is over as soon as either side has no piece.
        let mut moves = match game.outcome() {
            None => game.legal_moves(),
            Some(_) => position.legal_moves(),
        };
        moves.sort_by_key(|mv| (mv.from(), mv.to()));
        if self.json {
            let entries = moves.iter().map(|&mv| {
                let mut after = position;
                after.play_unchecked(mv);
                json!({"move": position.move_text(mv), "fen": after.fen()})
            });
            return output::json(
                &json!({"fen": position.fen(), "moves": entries.collect::<Vec<_>>()}),
            );
        }
        if moves.is_empty() {
            output::warning(format!("{} has no legal move", position.turn()));
        }
        moves
            .iter()
            .try_for_each(|&mv| output::line(position.move_text(mv)))
    }
}
