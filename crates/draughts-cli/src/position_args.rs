//! The arguments of every command that takes a position.

use draughts_core::{Action, Game, GameError, HistoryEntry, Position, Variant};

use crate::failure::{Failure, Result};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct PositionArgs {
    /// english, international, russian, turkish, giveaway, brazilian, pool, italian, spanish, czech,
    /// thai, frisian, frysk, breakthrough or killer, with any house rules, as in english+huffing
    /// [default: english]
    #[arg(long)]
    pub variant: Option<Variant>,
    /// The position to start from [default: the opening position]
    #[arg(long)]
    pub fen: Option<String>,
    /// Moves to play from there, as a game file would have them. A huff is huff:SQUARE
    #[arg(long, value_name = "M M ...")]
    pub moves: Option<String>,
}

impl PositionArgs {
    /// The position before `--moves`.
    fn start(&self) -> Result<Position> {
        let variant = self.variant.unwrap_or_default();
        let Some(fen) = &self.fen else {
            return Ok(Position::new(variant));
        };
        let read = Position::from_fen_crowning(variant, fen);
        let (position, crowned) =
            read.map_err(|error| Failure::wrong(format!("--fen: {error}")))?;
        for square in crowned {
            let square = variant.square_name(square);
            output::warning(format!(
                "the man on {square} is on its crowning rank: read as a king"
            ));
        }
        Ok(position)
    }

    /// The game after `--moves`, which may hold any action, such as `huff:14` or `resign`.
    pub fn game(&self, claim_only: bool) -> Result<Game> {
        let mut game = Game::from_position(self.start()?);
        if claim_only {
            game = game.claim_only();
        }
        let moves = self.moves.as_deref().unwrap_or_default();
        game.play_line(moves).map_err(Failure::wrong)?;
        game.position().check_captures().map_err(Failure::wrong)?;
        Ok(game)
    }

    /// The game after `--moves`, draw rules aside, if the players have not ended it themselves.
    pub fn game_in_play(&self) -> Result<Game> {
        let game = self.game(true)?;
        match (last_action(&game), game.outcome()) {
            (None | Some(Action::Move(_) | Action::Huff(_) | Action::DemandCapture), _)
            | (_, None) => Ok(game),
            (_, Some(outcome)) => Err(Failure::wrong(GameError::Over(outcome))),
        }
    }

    /// The position after `--moves`, draw rules aside.
    pub fn position(&self) -> Result<Position> {
        let game = self.game_in_play()?;
        if last_action(&game) == Some(Action::DemandCapture) {
            return Err(Failure::wrong(
                "a position cannot show that a capture is demanded: add the capture to --moves",
            ));
        }
        Ok(*game.position())
    }
}

fn last_action(game: &Game) -> Option<Action> {
    game.history().last().map(HistoryEntry::action)
}
