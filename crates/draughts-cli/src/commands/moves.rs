//! `draughts moves`.

use draughts_core::{Action, HistoryEntry};
use serde_json::json;

use crate::board_text::move_order;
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
        let mut moves = position.move_texts();
        // Only the game knows of a demand.
        if game.history().last().map(HistoryEntry::action) == Some(Action::DemandCapture) {
            moves.retain(|(mv, _)| mv.is_capture());
        }
        moves.sort_by_key(|&(mv, _)| move_order(position.variant(), mv));
        if self.json {
            let entries = moves.iter().map(|(mv, text)| {
                let mut after = position;
                after.play_unchecked(*mv);
                json!({"move": text, "fen": after.fen()})
            });
            return output::json(
                &json!({"fen": position.fen(), "moves": entries.collect::<Vec<_>>()}),
            );
        }
        if moves.is_empty() {
            output::warning(match game.outcome() {
                Some(outcome) => format!("{} has no legal move. {outcome}", position.turn()),
                None => format!("{} has no legal move", position.turn()),
            });
        }
        moves.iter().try_for_each(|(_, text)| output::line(text))
    }
}
