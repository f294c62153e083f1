//! One game of a match.

use std::sync::atomic::{AtomicBool, Ordering};

use draughts_core::{Color, Game, Rules, Variant};
use match_table::{GameResult, Seat, Table};

use crate::Player;

/// Turkish has no move limit, so a match sets this one. Every other rulebook's is shorter.
const MOST_IDLE_PLIES: usize = 100;

/// A finished game of a [`Match`](crate::Match).
#[derive(Clone, Debug)]
pub struct MatchGame<R: Rules = Variant> {
    number: u64,
    first_mover: Seat,
    opening: String,
    game: Game<R>,
    ending: String,
}

impl<R: Rules> MatchGame<R> {
    /// A game that has still to be played from its opening.
    pub(super) fn new(number: u64, first_mover: Seat, game: Game<R>) -> Self {
        let moves = game.history().iter().map(ToString::to_string);
        Self {
            number,
            first_mover,
            opening: Vec::from_iter(moves).join(" "),
            game,
            ending: String::new(),
        }
    }

    /// Plays to the end, unless the match is called off first.
    pub(super) fn play(
        mut self,
        players: [&mut dyn Player<R>; 2],
        called_off: &AtomicBool,
    ) -> Option<Self> {
        let has_own_limit = self.game.variant().call_limit().is_some();
        loop {
            if let Some(outcome) = self.game.outcome() {
                if self.ending.is_empty() {
                    self.ending = outcome.reason().to_string();
                }
                return Some(self);
            }
            if called_off.load(Ordering::Relaxed) {
                return None;
            }
            let turn = self.game.position().turn();
            if !has_own_limit && self.game.draw_clock().reversible_plies() >= MOST_IDLE_PLIES {
                self.ending = format!("called after {MOST_IDLE_PLIES} plies without progress");
                self.game.agree_draw().ok()?;
            } else if let Some(mv) = players[self.seat(turn).index()].choose(&self.game) {
                if let Err(error) = self.game.play(mv) {
                    self.ending = format!("{turn} forfeited by the illegal move {mv}: {error}");
                    self.game.resign(turn).ok()?;
                }
            } else {
                self.game.resign(turn).ok()?;
            }
        }
    }

    /// Its number in the match, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The game, with its opening.
    pub fn game(&self) -> &Game<R> {
        &self.game
    }

    /// Who played a colour.
    pub fn seat(&self, color: Color) -> Seat {
        if color == self.game.start().turn() {
            self.first_mover
        } else {
            self.first_mover.other()
        }
    }

    /// Who won.
    pub fn result(&self) -> GameResult {
        let winner = self.game.outcome().and_then(|outcome| outcome.winner());
        winner.map_or(GameResult::Draw, |color| GameResult::Win(self.seat(color)))
    }

    /// Closes a table's open game with this one's opening, result and ending.
    ///
    /// # Errors
    /// If the table's series is over, or it holds the first game of this pair with another opening.
    pub fn record(&self, table: &mut Table) -> Result<(), match_table::Error> {
        if !self.opening.is_empty() {
            table.set_opening(&self.opening)?;
        }
        table.record_with_ending(self.result(), &self.ending)
    }
}
