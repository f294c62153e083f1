//! The arguments of every command that takes a position.

use draughts_core::{Position, Setup, Variant};

use crate::failure::{Failure, Result};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct PositionArgs {
    /// english, international, russian, turkish or giveaway, with any house rules, as in
    /// english+huffing
    #[arg(long, default_value_t)]
    pub variant: Variant,
    /// The position to start from [default: the opening position]
    #[arg(long)]
    pub fen: Option<String>,
    /// Moves to play from there, separated by spaces
    #[arg(long, value_name = "M M ...")]
    pub moves: Option<String>,
}

impl PositionArgs {
    /// The position before `--moves`.
    pub fn start(&self) -> Result<Position> {
        let Some(fen) = &self.fen else {
            return Ok(Position::new(self.variant));
        };
        let bad_fen = |error: &dyn std::fmt::Display| Failure::wrong(format!("--fen: {error}"));
        let geometry = self.variant.geometry();
        let mut setup = Setup::from_fen(geometry, fen).map_err(|error| bad_fen(&error))?;
        for square in setup.crown_far_men(geometry) {
            let square = self.variant.square_name(square);
            output::warning(format!(
                "the man on {square} is on its crowning rank: read as a king"
            ));
        }
        Position::from_setup(self.variant, &setup).map_err(|error| bad_fen(&error))
    }

    /// Gives each move of `--moves` to `play`, and says which one it refused.
    pub fn each_move<E: std::fmt::Display>(
        &self,
        mut play: impl FnMut(&str) -> std::result::Result<(), E>,
    ) -> Result {
        let moves = self.moves.as_deref().unwrap_or_default();
        // Move numbers, as in `1. 11-15` or `1.11-15`, come along when a game is pasted.
        let words = moves.split(|c: char| c.is_whitespace() || c == ',');
        let texts = words.map(|word| match word.split_once('.') {
            Some((number, rest)) if number.bytes().all(|byte| byte.is_ascii_digit()) => {
                rest.trim_start_matches('.')
            }
            _ => word,
        });
        for (index, text) in texts.filter(|text| !text.is_empty()).enumerate() {
            play(text).map_err(|error| {
                Failure::wrong(format!(
                    "move {} ({}): {error}",
                    index + 1,
                    text.escape_debug()
                ))
            })?;
        }
        Ok(())
    }

    /// The position after `--moves`, draw rules aside.
    pub fn position(&self) -> Result<Position> {
        let mut position = self.start()?;
        self.each_move(|text| {
            position
                .parse_move(text)
                .map(|mv| position.play_unchecked(mv))
        })?;
        Ok(position)
    }
}
