//! What the players that are other programs have in common.

use std::time::{Duration, Instant};

use draughts_core::{Action, Game, Move, Position, Reason};
use draughts_engine::{Fault, Player, Stop, Turn};

/// How long an answer is waited for where no clock says.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(30);
/// The time for a move of a player that was given no limit and no clock.
pub(crate) const MOVE_TIME: Duration = Duration::from_secs(1);
/// How often a wait looks up to see whether it is called off.
const TICK: Duration = Duration::from_millis(50);

/// A wait that ends at a time, or when the game is called off.
pub(crate) struct Wait<'a> {
    started: Instant,
    time: Duration,
    stop: &'a Stop,
}

impl<'a> Wait<'a> {
    pub(crate) fn new(time: Duration, stop: &'a Stop) -> Self {
        let started = Instant::now();
        Self {
            started,
            time,
            stop,
        }
    }

    /// How long to block for next. It is never zero.
    pub(crate) fn tick(&self, wanted: &str) -> Result<Duration, Fault> {
        if self.stop.is_stopped() {
            return Err(Fault::new("it was called off"));
        }
        let seconds = self.time.as_secs_f64();
        match self.time.saturating_sub(self.started.elapsed()) {
            Duration::ZERO => Err(Fault::new(format!(
                "no {wanted} came within {seconds:.1} s"
            ))),
            left => Ok(left.min(TICK)),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.started.elapsed() >= self.time
    }
}

/// The position after the last huff, or else the start, and each move that has stood since, with
/// the position that it was played in. No protocol can say "huff" or "demand".
pub(crate) fn plain_moves(game: &Game) -> (Position, Vec<(Position, Move)>) {
    let mut moves = Vec::new();
    for entry in game.history() {
        match entry.action() {
            Action::Move(mv) => moves.push((*entry.position(), mv)),
            Action::DemandCapture => _ = moves.pop(),
            Action::Huff(_) => moves.clear(),
            _ => {}
        }
    }
    let start = moves.first().map_or(*game.position(), |first| first.0);
    (start, moves)
}

/// Whether the game ended because this player failed.
pub(crate) fn has_failed(game: &Game, color: draughts_core::Color) -> bool {
    let reason = game.outcome().map(|outcome| outcome.reason());
    [Some(Reason::Time(color)), Some(Reason::Forfeit(color))].contains(&reason)
}

/// [`Player::choose`] for a player that does its work in [`Player::act`].
pub(crate) fn choose(player: &mut impl Player, game: &Game) -> Option<Move> {
    // Only a move is wanted, so an oversight is let stand.
    let plain = Game::from_position(*game.position());
    let game = if game.huffable().is_empty() {
        game
    } else {
        &plain
    };
    if game.outcome().is_some() {
        return None;
    }
    match player
        .act(game, &Turn::new(game.position().turn()))
        .ok()?
        .action()?
    {
        Action::Move(mv) => Some(mv),
        _ => None,
    }
}
