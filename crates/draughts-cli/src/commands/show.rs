//! `draughts show`.

use std::path::PathBuf;

use draughts_core::{Color, Game};
use serde_json::{Value, json};

use crate::failure::Result;
use crate::game_args::GameArgs;
use crate::{board_text, files, output};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Besides moves, --moves takes huff:SQUARE, demand, claim, draw, resign, resign:SIDE, time:SIDE, forfeit:SIDE, adjudicate:SIDE and adjudicate:draw."
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Write a picture of the position to this file too
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// The side at the bottom of the board: white or black
    #[arg(long, default_value = "white")]
    side: Color,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let game = self.game.game()?;
        if let Some(path) = &self.svg {
            let picture = game.svg().with_viewer(self.side);
            files::SVG.save(path, |out| write!(out, "{picture}"))?;
        }
        if self.json {
            return output::json(&document(&game));
        }
        output::line(board_text::board(&game, self.side))?;
        output::line(game.position().fen())?;
        match game.outcome() {
            Some(outcome) => output::line(outcome)?,
            None => output::line(format!("{} to move", game.position().turn()))?,
        }
        if let Some(reason) = game.claimable_draw() {
            output::line(format!("A draw may be claimed: {reason}"))?;
        }
        match huffable(&game).join(" or ").as_str() {
            "" => Ok(()),
            squares => output::line(format!("A capture was overlooked: {squares} may be huffed")),
        }
    }
}

fn huffable(game: &Game) -> Vec<String> {
    let name = |square| game.variant().square_name(square).to_string();
    game.huffable().iter().map(name).collect()
}

fn document(game: &Game) -> Value {
    let side = |color: Color| color.to_string().to_lowercase();
    json!({
        "fen": game.position().fen(),
        "result": game.outcome().map(|outcome| outcome.winner().map_or("draw".into(), side)),
        "reason": game.outcome().map(|outcome| outcome.reason().to_string()),
        "reason_code": game.outcome().map(|outcome| outcome.reason().code()),
        "plies": game.plies(),
        "claimable": game.claimable_draw().map(|reason| reason.to_string()),
        "huffable": huffable(game),
    })
}
