//! What has happened in a game, and going back and forth through it.

use super::Game;
use crate::game::State;
use crate::movegen::Move;
use crate::position::Position;
use crate::rules::Rules;
use crate::{Action, HistoryEntry};

impl<R: Rules> Game<R> {
    /// Every action so far, oldest first, down to a resignation or an agreed draw. Giving each to
    /// [`apply`](Self::apply), from the [`start`](Self::start), plays the game again.
    ///
    /// ```
    /// use draughts_core::{Action, English, Game};
    ///
    /// let mut game = Game::new(English);
    /// let mv = game.play_text("11-15")?;
    /// assert_eq!(game.history()[0].action(), Action::Move(mv));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn history(&self) -> &[HistoryEntry<R>] {
        &self.history
    }

    /// The number of moves that stand: huffs and moves taken back on demand do not count.
    #[inline]
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// The latest move that stands, with the position that it was played in.
    ///
    /// ```
    /// use draughts_core::{English, Game};
    ///
    /// let mut game = Game::new(English);
    /// game.play_text("11-15")?;
    /// let (before, mv) = game.last_move().unwrap();
    /// assert_eq!(before.move_text(mv), "11-15");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn last_move(&self) -> Option<(&Position<R>, Move)> {
        self.standing_moves().next()
    }

    /// The earlier positions that could come up again, one for each of the clock's
    /// [`reversible_plies`](super::DrawClock::reversible_plies), newest first. A
    /// [restored](Self::restore) game knows only those that it was given.
    pub fn repeatable_positions(&self) -> impl Iterator<Item = &Position<R>> {
        let moves = self.standing_moves().map(|(position, _)| position);
        (moves.chain(&self.earlier)).take(self.now.clock.reversible_plies())
    }

    /// Takes back the last action of any kind, and returns it. Every counter is as it was.
    ///
    /// ```
    /// use draughts_core::{Action, English, Game};
    ///
    /// let mut game = Game::new(English);
    /// let mv = game.play_text("11-15")?;
    /// assert_eq!(game.undo(), Some(Action::Move(mv)));
    /// assert_eq!(game.undo(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Action> {
        let HistoryEntry { before, action } = self.history.pop()?;
        match action {
            Action::Move(_) => {
                self.plies -= 1;
                if self.now.clock.reversible_plies() > 0 {
                    self.seen.remove(&self.now.position);
                }
            }
            Action::DemandCapture => self.plies += 1,
            _ => {}
        }
        self.now = before;
        self.undone.push(action);
        Some(action)
    }

    /// Does again what [`undo`](Self::undo) last took back, and returns it. Any new action
    /// forgets what was undone.
    ///
    /// ```
    /// use draughts_core::{English, Game};
    ///
    /// let mut game = Game::new(English);
    /// game.play_text("11-15")?;
    /// game.undo();
    /// game.redo();
    /// assert_eq!(game.plies(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn redo(&mut self) -> Option<Action> {
        let action = self.undone.pop()?;
        let rest = core::mem::take(&mut self.undone);
        let done = self.apply(action);
        self.undone = rest;
        done.ok().map(|()| action)
    }

    /// Records an action that has been checked.
    #[inline]
    pub(super) fn push(&mut self, action: Action, next: State<R>) {
        let before = core::mem::replace(&mut self.now, next);
        self.history.push(HistoryEntry { before, action });
        self.undone.clear();
    }

    /// The moves that were not taken back on demand, newest first.
    fn standing_moves(&self) -> impl Iterator<Item = (&Position<R>, Move)> {
        let mut is_taken_back = false;
        self.history.iter().rev().filter_map(move |entry| {
            let is_demand = entry.action == Action::DemandCapture;
            match (
                entry.action,
                core::mem::replace(&mut is_taken_back, is_demand),
            ) {
                (Action::Move(mv), false) => Some((entry.position(), mv)),
                _ => None,
            }
        })
    }
}
