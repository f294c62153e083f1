//! One game of a match.

use std::time::Duration;

use draughts_core::{Action, Color, Game, Rules, Variant};
use match_table::{GameReport, GameResult, Seat, Table};

use super::openings::opening_text;
use super::player::typed;
use crate::hash::lasting_hash;
use crate::score::Score;

/// A finished game of a [`Match`](crate::Match).
#[derive(Clone, Debug)]
pub struct MatchGame<R: Rules = Variant> {
    pub(super) number: u64,
    pub(super) game: Game<R>,
    /// The index of each seat's player.
    pub(super) players: [usize; 2],
    first_mover: Seat,
    opening: String,
    /// The referee's words, where they say more than the outcome's.
    ending: Option<String>,
    /// By the action's place in the history.
    thoughts: Vec<Option<Thought>>,
}

/// What went into one action of a [`MatchGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thought {
    pub(super) score: Option<Score>,
    pub(super) time: Duration,
    pub(super) left: Option<Duration>,
}

impl Thought {
    /// What the player said the game was worth to it.
    pub fn score(self) -> Option<Score> {
        self.score
    }

    /// How long the player took.
    pub fn time(self) -> Duration {
        self.time
    }

    /// What its clock showed afterwards, with the increment added.
    pub fn time_left(self) -> Option<Duration> {
        self.left
    }
}

impl MatchGame {
    /// A game that has still to be played from its opening.
    pub(super) fn new(first_mover: Seat, game: Game) -> Self {
        Self {
            number: 1,
            players: [0, 1],
            first_mover,
            opening: opening_text(&game),
            game,
            ending: None,
            thoughts: Vec::new(),
        }
    }

    /// Notes the thought behind the last action.
    pub(super) fn note(&mut self, thought: Thought) {
        self.thoughts.resize(self.game.history().len() - 1, None);
        self.thoughts.push(Some(thought));
    }

    /// Ends the game, unless it is over already.
    pub(super) fn end(&mut self, action: Action, ending: Option<String>) {
        if self.game.apply(action).is_ok() {
            self.ending = ending;
        }
    }

    pub(super) fn typed<R: Rules>(self, rules: R) -> MatchGame<R> {
        let Self {
            number,
            game,
            players,
            first_mover,
            opening,
            ending,
            thoughts,
        } = self;
        let game = typed(&game, rules).into_owned();
        MatchGame {
            number,
            game,
            players,
            first_mover,
            opening,
            ending,
            thoughts,
        }
    }
}

impl<R: Rules> MatchGame<R> {
    /// The same for two games only if they have the same start and the same actions.
    pub(super) fn fingerprint(&self) -> u64 {
        lasting_hash(opening_text(&self.game.to_dynamic()).bytes())
    }

    /// The index of the player in a seat. In a match of two, that is the seat's own index.
    pub fn player(&self, seat: Seat) -> usize {
        self.players[seat.index()]
    }

    /// Its number in the match or the tournament, from 1.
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

    /// How it ended, in words for people. A forfeit says what the player did.
    pub fn ending(&self) -> String {
        let reason = || Some(self.game.outcome()?.reason().to_string());
        self.ending.clone().or_else(reason).unwrap_or_default()
    }

    /// The thought behind the action at this index of the game's history. The opening has none.
    pub fn thought(&self, index: usize) -> Option<Thought> {
        *self.thoughts.get(index)?
    }

    /// All that a table can keep of it.
    pub fn report(&self) -> GameReport {
        let report = GameReport::new(self.result())
            .with_opening(&self.opening)
            .with_ending(self.ending())
            .with_fingerprint(self.fingerprint());
        match self.game.outcome() {
            Some(outcome) => report.with_reason(outcome.reason().code()),
            None => report,
        }
    }

    /// Closes a table's open game with this one's [`report`](Self::report).
    ///
    /// # Errors
    /// If the table's series is over, or it holds the first game of this pair with another opening.
    pub fn record(&self, table: &mut Table) -> Result<(), match_table::Error> {
        table.record_game(&self.report())
    }
}
