//! An action, and all that it changes.

use core::fmt;

use crate::{Color, DrawClock, Move, Outcome, Position, Reason, Rules, Square, Variant};

/// Something that a player or an arbiter does. [`Game::apply`](super::Game::apply) carries it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A move.
    Move(Move),
    /// The side to move removes the opposing piece on this square, and is still to move.
    Huff(Square),
    /// The move just played is taken back, and its player must capture instead.
    DemandCapture,
    /// This side resigns.
    Resign(Color),
    /// The players agree to a draw.
    AgreeDraw,
    /// A player claims the draw that a rule gives.
    ClaimDraw,
    /// This side's time runs out.
    LoseOnTime(Color),
    /// This side is given the loss.
    Forfeit(Color),
    /// An arbiter names the winner, or with `None` calls a draw.
    Adjudicate(Option<Color>),
}

/// Everything that an action changes, so that putting it back undoes the action.
#[derive(Clone, Copy)]
pub(super) struct State<R> {
    pub(super) position: Position<R>,
    pub(super) clock: DrawClock,
    /// This position has come up often enough to draw.
    pub(super) is_repeated: bool,
    /// The opponent has demanded a capture.
    pub(super) must_capture: bool,
    pub(super) outcome: Option<Outcome>,
}

/// One line of [`Game::history`](super::Game::history): an action, and the position that it was taken in.
///
/// It prints as the one word that [`Game::parse_action`](super::Game::parse_action) reads in that position.
#[derive(Clone, Copy)]
pub struct HistoryEntry<R = Variant> {
    pub(super) before: State<R>,
    pub(super) action: Action,
}

impl<R: Rules> HistoryEntry<R> {
    /// The position before the action.
    #[inline]
    pub fn position(&self) -> &Position<R> {
        &self.before.position
    }

    /// What was done.
    #[inline]
    pub fn action(&self) -> Action {
        self.action
    }
}

impl<R: Rules> PartialEq for HistoryEntry<R> {
    fn eq(&self, other: &Self) -> bool {
        self.action == other.action && self.position() == other.position()
    }
}

impl<R: Rules> Eq for HistoryEntry<R> {}

impl<R: Rules> fmt::Debug for HistoryEntry<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HistoryEntry({self})")
    }
}

impl<R: Rules> State<R> {
    #[inline]
    pub(super) fn judged(
        position: Position<R>,
        clock: DrawClock,
        is_repeated: bool,
        claim_only: bool,
    ) -> Self {
        let mut state = Self {
            position,
            clock,
            is_repeated,
            must_capture: false,
            outcome: win(&position),
        };
        if state.outcome.is_none() && !claim_only {
            state.outcome = state.draw().map(Outcome::draw);
        }
        state
    }

    pub(super) fn under<S: Rules>(self, rules: S) -> State<S> {
        State {
            position: self.position.under(rules),
            clock: self.clock,
            is_repeated: self.is_repeated,
            must_capture: self.must_capture,
            outcome: self.outcome,
        }
    }

    #[inline]
    pub(super) fn draw(&self) -> Option<Reason> {
        let repetition = || match self.position.variant().repetitions() {
            Some(4) => Reason::FourthRepetition,
            _ => Reason::Repetition,
        };
        self.clock.draw().or(self.is_repeated.then(repetition))
    }
}

/// How a game that does not wait for claims stands, for a referee that keeps its own history.
pub(crate) fn outcome_of(
    position: Position,
    clock: DrawClock,
    is_repeated: bool,
) -> Option<Outcome> {
    State::judged(position, clock, is_repeated, false).outcome
}

/// The outcome that the board alone gives.
#[inline]
fn win<R: Rules>(position: &Position<R>) -> Option<Outcome> {
    let winner = position.winner()?;
    let stuck = position.stuck_side();
    let reason = if position.pieces(stuck).is_empty() {
        Reason::NoPieces(stuck)
    } else if position.is_decided() {
        Reason::FirstKing(!stuck)
    } else {
        Reason::NoMoves(stuck)
    };
    Some(Outcome::new(Some(winner), reason))
}
