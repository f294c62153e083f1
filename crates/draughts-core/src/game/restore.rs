//! Going on with a game whose moves are not at hand.

use super::state::State;
use super::{DrawClock, Game, GameError};
use crate::position::Position;
use crate::rules::Rules;

impl<R: Rules> Game<R> {
    /// A game that goes on from another's [`position`](Self::position),
    /// [`draw_clock`](Self::draw_clock) and [`repeatable_positions`](Self::repeatable_positions),
    /// and so is drawn when that one would be. It is for a server that stores where a game stands,
    /// and not its moves. Positions that are left out do not count towards a repetition.
    ///
    /// The history begins here. So where a capture has just been overlooked, restore the game as it
    /// was before that move, and play the move again.
    ///
    /// ```
    /// use draughts_core::{English, Game, Position, Reason};
    ///
    /// let position = Position::from_fen(English, "W:WK32:BK1")?;
    /// let mut game = Game::restore(position, "79".parse()?, [])?; // 79 plies without progress
    /// game.play_text("32-27")?;
    /// assert_eq!(game.outcome().unwrap().reason(), Reason::MoveLimit);
    /// assert_eq!(game.draw_clock().to_string(), "80 move-limit");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are more `earlier` positions than the clock has reversible plies, or one of them is
    /// not a reversible move before the one ahead of it.
    pub fn restore(
        position: Position<R>,
        clock: DrawClock,
        earlier: impl IntoIterator<Item = Position<R>>,
    ) -> Result<Self, GameError> {
        let mut game = Self::from_position(position);
        for before in earlier {
            let (after, number) = (
                game.earlier.last().unwrap_or(&position),
                game.earlier.len() + 1,
            );
            if number > clock.reversible_plies() || !leads_reversibly(&before, after) {
                return Err(GameError::NotEarlier { number });
            }
            game.seen.add(&before);
            game.earlier.push(before);
        }
        let is_repeated = clock.reversible_plies() > 0
            && position.variant().draws_after(game.seen.add(&position));
        game.now = State::judged(position, clock.at(&position), is_repeated, false);
        Ok(game)
    }
}

fn leads_reversibly<R: Rules>(before: &Position<R>, after: &Position<R>) -> bool {
    before.legal_moves().iter().any(|&mv| {
        let mut next = *before;
        next.play_unchecked(mv);
        next == *after && before.is_reversible(mv)
    })
}
