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
    /// The game after `--moves`, which may hold any action, such as `huff:14` or `resign`.
    pub fn game(&self) -> Result<Game> {
        let mut game = self.refereed(Game::from_position(self.position.start()?));
        self.position
            .each_move(|text| game.apply(game.parse_action(text)?))?;
        Ok(game)
    }

    /// Applies `--claim-only`.
    pub fn refereed(&self, game: Game) -> Game {
        if self.claim_only {
            game.claim_only()
        } else {
            game
        }
    }
}
