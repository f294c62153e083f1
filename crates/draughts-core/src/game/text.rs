//! Actions as words.

use core::fmt;

use super::{Action, Game, GameError, HistoryEntry};
use crate::board::Color;
use crate::movegen::Move;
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
    ///
    /// Letter case is ignored, and a space may stand for the colon.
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
        Ok(
            match argument(text, "resign").map(|side| (side, side.parse())) {
                Some(("", _)) => Action::Resign(self.position().turn()),
                Some((_, Ok(color))) => Action::Resign(color),
                _ if is(text, "demand") => Action::DemandCapture,
                _ if is(text, "draw") => Action::AgreeDraw,
                _ if is(text, "claim") => Action::ClaimDraw,
                _ => Action::Move(self.parse_move(text)?),
            },
        )
    }

    /// Plays the move that a text means, in any form that [`Position::parse_move`] reads, and
    /// returns it.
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
        match self.action {
            Action::Move(mv) => f.pad(&position.move_text(mv)),
            Action::Huff(square) => f.pad(&alloc::format!(
                "huff:{}",
                position.variant().square_name(square)
            )),
            Action::DemandCapture => f.pad("demand"),
            Action::Resign(Color::White) => f.pad("resign:white"),
            Action::Resign(Color::Black) => f.pad("resign:black"),
            Action::AgreeDraw => f.pad("draw"),
            Action::ClaimDraw => f.pad("claim"),
        }
    }
}
