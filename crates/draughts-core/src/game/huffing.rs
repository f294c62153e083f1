//! What the opponent may do about an overlooked capture.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::state::State;
use super::{Action, Game, GameError, HistoryEntry};
use crate::board::{Square, SquareSet};
use crate::movegen::Move;
use crate::position::Position;
use crate::rules::{Obligation, Rules};

impl<R: Rules> Game<R> {
    /// The pieces of which the side to move may [`huff`](Self::huff) one. It is empty unless the
    /// rules have huffing and the last move overlooked a capture.
    ///
    /// If that move also ended the game, by a block or a draw rule, the outcome stands unless the
    /// opponent huffs or demands the capture. Either reopens the game.
    pub fn huffable(&self) -> SquareSet {
        let Ok((before, played)) = self.overlooked() else {
            return SquareSet::EMPTY;
        };
        if self.variant().obligation() == Obligation::HuffMover {
            return played.to().into();
        }
        let captures = before.position.legal_moves().into_iter();
        let capturers = captures.filter(|mv| mv.is_capture()).map(Move::from);
        let moved = |square| {
            if square == played.from() {
                played.to()
            } else {
                square
            }
        };
        capturers.map(moved).collect()
    }

    /// Removes one of the [`huffable`](Self::huffable) pieces. The same side is still to move.
    ///
    /// ```
    /// use draughts_core::{Color, Game, Position, Variant};
    ///
    /// let rules: Variant = "english+huffing".parse()?;
    /// let mut game = Game::from_position(Position::from_fen(rules, "B:W18,30:B1,14")?);
    /// game.play_text("1-5")?; // overlooks 14x23
    /// let square = game.huffable().iter().next().unwrap();
    /// game.huff(square)?;
    /// assert_eq!(game.position().fen(), "W:W18,30:B5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no capture has just been overlooked, or that piece may not be huffed.
    pub fn huff(&mut self, square: Square) -> Result<(), GameError> {
        if !self.huffable().contains(square) {
            return Err(self.not_huffable());
        }
        let position = self.now.position.huffed(square);
        let clock = self.now.clock.after_huff(&self.now.position, &position);
        let next = State::judged(position, clock, false, self.is_claim_only);
        self.push(Action::Huff(square), next);
        Ok(())
    }

    /// Instead of huffing, makes the opponent take the move back and capture. Only captures are
    /// then legal. The history keeps both the move and the demand.
    ///
    /// # Errors
    /// If no capture has just been overlooked.
    pub fn demand_capture(&mut self) -> Result<(), GameError> {
        let next = State {
            must_capture: true,
            ..*self.overlooked()?.0
        };
        // The move stays in `seen`, which is harmless: after the capture it cannot come again.
        self.push(Action::DemandCapture, next);
        self.plies -= 1;
        Ok(())
    }

    pub(crate) fn is_capture_demanded(&self) -> bool {
        self.now.must_capture
    }

    /// The position as one of compulsory capture, while a capture is demanded. Its moves are
    /// those of the game, and its errors name the captures.
    pub(super) fn demanded(&self) -> Option<Position> {
        let position = self.now.must_capture.then_some(&self.now.position)?;
        let rules = position.variant().with_obligation(Obligation::Compulsory);
        Some(position.under(rules))
    }

    /// Why a huff was refused.
    pub(super) fn not_huffable(&self) -> GameError {
        self.overlooked().err().unwrap_or_else(|| {
            let name = |square| self.variant().square_name(square).to_string();
            let choices: Vec<_> = self.huffable().iter().map(name).collect();
            GameError::NotHuffable {
                choices: choices.join(" or "),
            }
        })
    }

    /// The last action, if it is a move that overlooked a capture.
    fn overlooked(&self) -> Result<(&State<R>, Move), GameError> {
        if !self.variant().has_huffing() {
            return Err(GameError::NoHuffing);
        }
        match self.history.last() {
            Some(HistoryEntry {
                before,
                action: Action::Move(mv),
            }) if !mv.is_capture() && before.position.can_capture() => Ok((before, *mv)),
            _ => Err(self
                .outcome()
                .map_or(GameError::NothingOverlooked, GameError::Over)),
        }
    }
}
