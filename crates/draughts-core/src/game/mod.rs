//! Whole games: history, draws, huffing and the outcome.

mod clock;
mod ending_limits;
mod endings;
mod error;
mod history;
mod huffing;
mod lidraughts;
mod outcome;
mod repetitions;
mod restarts;
mod restore;
#[cfg(feature = "serde")]
mod serde;
mod state;
mod text;

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;

pub use clock::{DrawClock, ParseClockError};
pub use error::{GameError, LineError};
pub use outcome::{Outcome, Reason};
pub(crate) use repetitions::Repetitions;
pub use restarts::{carries_count, is_no_later, plies_to_restart, with_plies_left};
pub(crate) use state::outcome_of;
pub use state::{Action, HistoryEntry};

use crate::board::Color;
use crate::movegen::{Move, MoveList};
use crate::position::Position;
use crate::rules::{Rules, Variant};
use state::State;

/// A refereed game: it checks every action, keeps the history, and applies the draw rules. No
/// action takes longer as the game grows.
///
/// ```
/// use draughts_core::{Color, English, Game, Reason};
///
/// let mut game = Game::new(English);
/// game.play_text("11-15")?;
/// game.play(game.legal_moves()[0])?;
/// game.resign(Color::Black)?;
///
/// let outcome = game.outcome().unwrap();
/// assert_eq!(outcome.winner(), Some(Color::White));
/// assert_eq!(outcome.reason(), Reason::Resignation(Color::Black));
/// assert!(game.play_text("9-13").is_err());
/// # Ok::<(), draughts_core::GameError>(())
/// ```
#[derive(Clone)]
pub struct Game<R = Variant> {
    now: State<R>,
    history: Vec<HistoryEntry<R>>,
    /// What `redo` will do, last first.
    undone: Vec<Action>,
    /// The positions that a reversible move led to. Most moves are not, and skip the hashing.
    seen: Repetitions<R>,
    /// What came before the start of a restored game, newest first.
    earlier: Vec<Position<R>>,
    plies: usize,
    is_claim_only: bool,
}

impl<R: Rules> Game<R> {
    /// A game from the opening position.
    ///
    /// ```
    /// use draughts_core::{Game, Russian};
    ///
    /// let game = Game::new(Russian);
    /// assert_eq!((game.plies(), game.outcome()), (0, None));
    /// ```
    pub fn new(rules: R) -> Self {
        Self::from_position(Position::new(rules))
    }

    /// A game from a set-up position, with every draw counter at zero. It may be over already.
    ///
    /// ```
    /// use draughts_core::{English, Game, Position};
    ///
    /// let position = Position::from_fen(English, "W:W30:B1")?;
    /// assert_eq!(Game::from_position(position).legal_moves().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_position(start: Position<R>) -> Self {
        Self {
            now: State::judged(start, DrawClock::new(&start), false, false),
            history: Vec::new(),
            undone: Vec::new(),
            seen: Repetitions::new(),
            earlier: Vec::new(),
            plies: 0,
            is_claim_only: false,
        }
    }

    /// Makes the draw rules wait for a claim. The game then goes on past them, and
    /// [`claimable_draw`](Self::claimable_draw) says when one may be claimed. A game that such a
    /// rule had ended is open again.
    #[must_use]
    pub fn claim_only(mut self) -> Self {
        self.is_claim_only = true;
        // A draw can only have ended the game here, or on an oversight that was then punished.
        let earlier = self.history.iter_mut().map(|entry| &mut entry.before);
        for state in earlier.filter(|state| state.outcome.is_some()) {
            *state = State::judged(state.position, state.clock, state.is_repeated, true);
        }
        if self.now.outcome.map(Outcome::reason) == self.now.draw()
            && self.history.last().map(HistoryEntry::action) != Some(Action::ClaimDraw)
        {
            self.now.outcome = None;
        }
        self
    }

    /// Whether draws wait for a claim. By default they end the game at once.
    pub fn is_claim_only(&self) -> bool {
        self.is_claim_only
    }

    /// The position now.
    #[inline]
    pub fn position(&self) -> &Position<R> {
        &self.now.position
    }

    /// The position that the game began from.
    pub fn start(&self) -> &Position<R> {
        &self.first_state().position
    }

    fn first_state(&self) -> &State<R> {
        self.history
            .first()
            .map_or(&self.now, |entry| &entry.before)
    }

    /// The rules, as a value.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.position().variant()
    }

    /// The same game, with its rules as a [`Variant`] value. It is copied unless they are one already.
    pub fn to_dynamic(&self) -> Cow<'_, Game> {
        self.retyped(self.variant())
    }

    /// The same game, with another type for its rules. `None` if they are other rules.
    ///
    /// ```
    /// use draughts_core::{English, Game, Russian, Variant};
    ///
    /// let game = Game::new(Variant::ENGLISH);
    /// assert!(game.to_typed(English).is_some() && game.to_typed(Russian).is_none());
    /// ```
    pub fn to_typed<S: Rules>(&self, rules: S) -> Option<Cow<'_, Game<S>>> {
        (rules.variant() == self.variant()).then(|| self.retyped(rules))
    }

    fn retyped<S: Rules>(&self, rules: S) -> Cow<'_, Game<S>> {
        let entry = |entry: &HistoryEntry<R>| HistoryEntry {
            before: entry.before.under(rules),
            action: entry.action,
        };
        let copy = || Game {
            now: self.now.under(rules),
            history: self.history.iter().map(entry).collect(),
            undone: self.undone.clone(),
            seen: self.seen.under(rules),
            earlier: self
                .earlier
                .iter()
                .map(|earlier| earlier.under(rules))
                .collect(),
            plies: self.plies,
            is_claim_only: self.is_claim_only,
        };
        ((self as &dyn Any).downcast_ref()).map_or_else(|| Cow::Owned(copy()), Cow::Borrowed)
    }

    /// How the game ended, if it has.
    ///
    /// ```
    /// use draughts_core::{Color, English, Game, Position};
    ///
    /// let mut game = Game::from_position(Position::from_fen(English, "B:W18:B14")?);
    /// game.play_text("14x23")?;
    /// assert_eq!(game.outcome().unwrap().winner(), Some(Color::Black));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.now.outcome
    }

    /// The draw counters, for a search that goes on from here.
    #[inline]
    pub fn draw_clock(&self) -> DrawClock {
        self.now.clock
    }

    /// The moves that [`play`](Self::play) accepts: at least one until the game is over, then
    /// none. They are the position's, unless a capture has been demanded.
    ///
    /// ```
    /// use draughts_core::{English, Game};
    ///
    /// let mut game = Game::new(English);
    /// assert_eq!(game.legal_moves().len(), 7);
    /// game.agree_draw()?;
    /// assert!(game.legal_moves().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        if self.now.outcome.is_some() {
            return MoveList::new();
        }
        match self.demanded() {
            Some(position) => position.legal_moves(),
            None => self.position().legal_moves(),
        }
    }

    /// Plays a move.
    ///
    /// ```
    /// use draughts_core::{English, Game};
    ///
    /// let mut game = Game::new(English);
    /// game.play(game.legal_moves()[0])?;
    /// assert_eq!(game.plies(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, or the move is illegal, naming the rule.
    pub fn play(&mut self, mv: Move) -> Result<(), GameError> {
        self.check_open()?;
        match self.demanded() {
            Some(mut position) => position.play(mv)?,
            None => { *self.position() }.play(mv)?,
        }
        self.play_legal(mv.in_style_of(self.variant()));
        Ok(())
    }

    /// Carries out an action of any kind, by the method for that kind.
    ///
    /// ```
    /// use draughts_core::{Color, English, Game};
    ///
    /// let mut game = Game::new(English);
    /// game.apply(game.parse_action("resign:black")?)?;
    /// assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As that method.
    pub fn apply(&mut self, action: Action) -> Result<(), GameError> {
        match action {
            Action::Move(mv) => self.play(mv),
            Action::Huff(square) => self.huff(square),
            Action::DemandCapture => self.demand_capture(),
            Action::Resign(color) => self.resign(color),
            Action::AgreeDraw => self.agree_draw(),
            Action::ClaimDraw => self.claim_draw(),
            Action::LoseOnTime(color) => self.lose_on_time(color),
            Action::Forfeit(color) => self.forfeit(color),
            Action::Adjudicate(winner) => self.adjudicate(winner),
        }
    }

    /// As [`apply`](Self::apply), for what one player asks. A player may move, huff or demand a
    /// capture on their own turn, and may resign or claim a draw at any time.
    ///
    /// ```
    /// use draughts_core::{Action, Color, English, Game};
    ///
    /// let mut game = Game::new(English);
    /// assert!(game.apply_for(Color::Black, Action::Resign(Color::White)).is_err());
    /// assert!(game.apply_for(Color::Black, Action::AgreeDraw).is_err());
    /// assert!(game.apply_for(Color::White, Action::Resign(Color::White)).is_ok());
    /// ```
    ///
    /// # Errors
    /// If the action is not that player's to take, or as [`apply`](Self::apply).
    pub fn apply_for(&mut self, player: Color, action: Action) -> Result<(), GameError> {
        match action {
            Action::Move(_) | Action::Huff(_) | Action::DemandCapture
                if player != self.position().turn() =>
            {
                Err(GameError::OutOfTurn(player))
            }
            Action::Move(_) | Action::Huff(_) | Action::DemandCapture | Action::ClaimDraw => {
                self.apply(action)
            }
            Action::Resign(loser) if loser == player => self.apply(action),
            Action::Resign(_)
            | Action::AgreeDraw
            | Action::LoseOnTime(_)
            | Action::Forfeit(_)
            | Action::Adjudicate(_) => Err(GameError::NotTheirs(player)),
        }
    }

    #[inline]
    fn check_open(&self) -> Result<(), GameError> {
        self.now
            .outcome
            .map_or(Ok(()), |outcome| Err(GameError::Over(outcome)))
    }

    #[inline]
    pub(crate) fn play_legal(&mut self, mv: Move) {
        let mut position = self.now.position;
        position.play_unchecked(mv);
        let clock = self.now.clock.after(&self.now.position, mv, &position);
        let is_repeated = clock.reversible_plies() > 0 && {
            // The position from which the reversible moves began is the one that is not in `seen`.
            let first = (self.history.len() + 1).checked_sub(clock.reversible_plies());
            let first = first.and_then(|index| self.history.get(index));
            let was_first = first.is_some_and(|entry| *entry.position() == position);
            let times = self.seen.add(&position) + u32::from(was_first);
            self.variant().draws_after(times)
        };
        let next = State::judged(position, clock, is_repeated, self.is_claim_only);
        self.push(Action::Move(mv), next);
        self.plies += 1;
    }
}

/// A game from the opening position.
impl<R: Rules + Default> Default for Game<R> {
    fn default() -> Self {
        Self::new(R::default())
    }
}

/// Games are equal if they have the same start, history and way of drawing. What could be redone
/// is left out.
impl<R: Rules> PartialEq for Game<R> {
    fn eq(&self, other: &Self) -> bool {
        self.position() == other.position()
            && self.history == other.history
            && self.first_state().clock == other.first_state().clock
            && self.earlier == other.earlier
            && self.is_claim_only == other.is_claim_only
    }
}

impl<R: Rules> Eq for Game<R> {}

impl<R: Rules> fmt::Debug for Game<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("start", self.start())
            .field("history", &self.history)
            .field("outcome", &self.outcome())
            .field("is_claim_only", &self.is_claim_only)
            .finish()
    }
}
