//! The endings that somebody decides, and the board does not.

use super::state::State;
use super::{Action, Game, GameError, Outcome, Reason};
use crate::board::Color;
use crate::rules::Rules;

impl<R: Rules> Game<R> {
    /// Ends the game as a loss for `color`, whoever is to move.
    ///
    /// ```
    /// use draughts_core::{Color, English, Game};
    ///
    /// let mut game = Game::new(English);
    /// game.resign(Color::Black)?;
    /// assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over.
    pub fn resign(&mut self, color: Color) -> Result<(), GameError> {
        self.end(
            Action::Resign(color),
            Some(!color),
            Reason::Resignation(color),
        )
    }

    /// Ends the game as a loss for `color`, whose time has run out. The caller keeps the clocks.
    ///
    /// ```
    /// use draughts_core::{Color, English, Game};
    ///
    /// let mut game = Game::new(English);
    /// game.lose_on_time(Color::Black)?;
    /// let outcome = game.outcome().unwrap();
    /// assert_eq!(outcome.to_string(), "White wins: Black ran out of time");
    /// assert_eq!(outcome.reason().code(), "time");
    /// # Ok::<(), draughts_core::GameError>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over.
    pub fn lose_on_time(&mut self, color: Color) -> Result<(), GameError> {
        self.end(Action::LoseOnTime(color), Some(!color), Reason::Time(color))
    }

    /// Ends the game as a loss for `color`, who has broken a rule or is not there.
    ///
    /// # Errors
    /// If the game is over.
    pub fn forfeit(&mut self, color: Color) -> Result<(), GameError> {
        self.end(Action::Forfeit(color), Some(!color), Reason::Forfeit(color))
    }

    /// Ends the game with the winner that an arbiter names, or with `None` as a draw.
    ///
    /// # Errors
    /// If the game is over.
    pub fn adjudicate(&mut self, winner: Option<Color>) -> Result<(), GameError> {
        self.end(Action::Adjudicate(winner), winner, Reason::Adjudication)
    }

    /// Ends the game as a draw that both players have agreed to.
    ///
    /// ```
    /// use draughts_core::{English, Game};
    ///
    /// let mut game = Game::new(English);
    /// game.agree_draw()?;
    /// assert_eq!(game.outcome().unwrap().winner(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over.
    pub fn agree_draw(&mut self) -> Result<(), GameError> {
        self.end(Action::AgreeDraw, None, Reason::Agreement)
    }

    /// The draw that either player of a [`claim_only`](Self::claim_only) game may claim now. The
    /// claim lapses when its rule no longer holds.
    pub fn claimable_draw(&self) -> Option<Reason> {
        self.now.draw().filter(|_| self.now.outcome.is_none())
    }

    /// Ends the game by the [`claimable_draw`](Self::claimable_draw).
    ///
    /// ```
    /// use draughts_core::{English, Game, Position};
    ///
    /// let kings = Position::from_fen(English, "W:WK32:BK1")?;
    /// let mut game = Game::from_position(kings).claim_only();
    /// assert!(game.claim_draw().is_err());
    /// game.play_line("32-28 1-5 28-32 5-1 32-28 1-5 28-32 5-1")?;
    /// game.claim_draw()?; // for the third repetition
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is none, or the game is over.
    pub fn claim_draw(&mut self) -> Result<(), GameError> {
        self.check_open()?;
        let reason = self.now.draw().ok_or(GameError::NothingToClaim)?;
        self.end(Action::ClaimDraw, None, reason)
    }

    fn end(
        &mut self,
        action: Action,
        winner: Option<Color>,
        reason: Reason,
    ) -> Result<(), GameError> {
        self.check_open()?;
        let outcome = Some(Outcome::new(winner, reason));
        self.push(
            action,
            State {
                outcome,
                ..self.now
            },
        );
        Ok(())
    }
}
