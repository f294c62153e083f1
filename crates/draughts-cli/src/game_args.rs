//! The arguments of the commands that referee a game.

use draughts_core::Game;

use crate::failure::Result;
use crate::position_args::PositionArgs;

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    #[command(flatten)]
    pub position: PositionArgs,
    /// Play on past the draw rules until a draw is claimed
    #[arg(long)]
    pub claim_only: bool,
}

impl GameArgs {
    /// The game after `--moves`.
    pub fn game(&self) -> Result<Game> {
        self.position.game(self.claim_only)
    }
}
