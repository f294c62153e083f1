//! Actions as words.

use core::fmt;

use super::{Action, Game, GameError, HistoryEntry, LineError};
use crate::board::Color;
use crate::movegen::Move;
use crate::notation::line;
use crate::position::MoveErrorKind;
use crate::rules::Rules;

impl<R: Rules> Game<R> {
    /// Reads an action, to give to [`apply`](Self::apply).
    ///
    /// | Text | Action |
    /// |---|---|
    /// | `11-15`, or any form that [`Position::parse_move`] reads | a move |
    /// | `huff:14`; `huff` where there is no choice | a huff |
    /// | `demand` | a demand for the overlooked capture |
    /// | `resign:white`, `resign:black`; `resign` for the side to move | a resignation |
    /// | `draw` | an agreed draw |
    /// | `claim` | a claimed draw |
    /// | `time:white`, `forfeit:black`; either word alone for the side to move | a loss on time, a forfeit |
    /// | `adjudicate:white`, `adjudicate:black`, `adjudicate:draw` | an arbiter's result |
    ///
    /// Letter case is ignored, and a space may stand for the colon. These words can end the game for
    /// either side, so give a player's text to [`play_text`](Self::play_text), or its action to
    /// [`apply_for`](Self::apply_for).
    ///
    /// # Errors
    /// If the text is none of these, or names no legal move or no piece to huff.
    ///
    /// [`Position::parse_move`]: crate::Position::parse_move
    pub fn parse_action(&self, text: &str) -> Result<Action, GameError> {
        let text = text.trim();
        let is = |text: &str, word| text.eq_ignore_ascii_case(word);
        if let Some(square) = argument(text, "huff") {
            let choices = self.huffable();
            let square = match square {
                "" => choices.iter().next().filter(|_| choices.len() == 1),
                _ => self.variant().geometry().parse_square(square).ok(),
            };
            return square.map(Action::Huff).ok_or_else(|| self.not_huffable());
        }
        let side = |word| match argument(text, word)? {
            "" => Some(self.position().turn()),
            side => side.parse().ok(),
        };
        let winner = argument(text, "adjudicate").and_then(|winner| match winner.parse() {
            Ok(color) => Some(Some(color)),
            Err(_) => is(winner, "draw").then_some(None),
        });
        let word = (side("resign").map(Action::Resign))
            .or(side("time").map(Action::LoseOnTime))
            .or(side("forfeit").map(Action::Forfeit))
            .or(winner.map(Action::Adjudicate))
            .or(is(text, "demand").then_some(Action::DemandCapture))
            .or(is(text, "draw").then_some(Action::AgreeDraw))
            .or(is(text, "claim").then_some(Action::ClaimDraw));
        word.map_or_else(|| self.parse_move(text).map(Action::Move), Ok)
    }

    /// Plays the move that a text means, in any form that [`Position::parse_move`] reads, and
    /// returns it.
    ///
    /// ```
    /// use draughts_core::{English, Game};
    ///
    /// let mut game = Game::new(English);
    /// game.play_text("11-15")?;
    /// assert!(game.play_text("resign:white").is_err()); // only a move will do
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, or the move is unreadable, illegal or ambiguous.
    ///
    /// [`Position::parse_move`]: crate::Position::parse_move
    pub fn play_text(&mut self, text: &str) -> Result<Move, GameError> {
        let mv = self.parse_move(text)?;
        self.play_legal(mv);
        Ok(mv)
    }

    /// Carries out a line as people paste it, with whatever [`split_moves`] passes over and any words
    /// of [`parse_action`](Self::parse_action). So it is for a record of a game, not for what one
    /// player sends.
    ///
    /// A move in brackets is a variation if it could replace the move before it. Otherwise it is the
    /// reply, as Dutch columns print Black's moves.
    ///
    /// ```
    /// use draughts_core::{Game, International};
    ///
    /// let mut game = Game::new(International);
    /// game.play_line("1. 33-28 (32-28) 18-22 2. 38-33 (12-18)")?;
    /// assert_eq!(game.plies(), 4);
    /// # Ok::<(), draughts_core::LineError>(())
    /// ```
    ///
    /// # Errors
    /// At the first word that is refused. The game is then as it was.
    ///
    /// [`split_moves`]: crate::split_moves
    pub fn play_line(&mut self, line: &str) -> Result<(), LineError> {
        let (mut game, mut number) = (self.clone(), 0);
        for word in line::words(line) {
            let inside = line::bracketed(word);
            if inside.is_some_and(|text| game.could_replace_last_move(text)) {
                continue;
            }
            number += 1;
            let action = game.parse_action(inside.unwrap_or(word));
            action
                .and_then(|action| game.apply(action))
                .map_err(|cause| LineError {
                    number,
                    word: word.into(),
                    cause,
                })?;
        }
        *self = game;
        Ok(())
    }

    /// Whether a text starts from a piece of the side that has just moved. It need not be legal.
    fn could_replace_last_move(&self, text: &str) -> bool {
        self.last_move().is_some_and(|(before, _)| {
            let refusal = before.parse_move(text).err();
            refusal.is_none_or(|error| error.kind() != MoveErrorKind::NoPiece)
        })
    }

    fn parse_move(&self, text: &str) -> Result<Move, GameError> {
        self.check_open()?;
        Ok(match self.demanded() {
            Some(position) => position.parse_move(text)?,
            None => self.position().parse_move(text)?,
        })
    }
}

/// What follows a leading word.
fn argument<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word)
        .then(|| rest.trim_start_matches(|c: char| c == ':' || c.is_whitespace()))
}

impl<R: Rules> fmt::Display for HistoryEntry<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.position();
        let mut with_side = |word, side| {
            let side = match side {
                Some(Color::White) => "white",
                Some(Color::Black) => "black",
                None => "draw",
            };
            f.pad(&alloc::format!("{word}:{side}"))
        };
        match self.action {
            Action::Move(mv) => f.pad(&position.move_text(mv)),
            Action::Huff(square) => f.pad(&alloc::format!(
                "huff:{}",
                position.variant().square_name(square)
            )),
            Action::DemandCapture => f.pad("demand"),
            Action::Resign(color) => with_side("resign", Some(color)),
            Action::LoseOnTime(color) => with_side("time", Some(color)),
            Action::Forfeit(color) => with_side("forfeit", Some(color)),
            Action::Adjudicate(winner) => with_side("adjudicate", winner),
            Action::AgreeDraw => f.pad("draw"),
            Action::ClaimDraw => f.pad("claim"),
        }
    }
}
