//! The Initiator's side: a Follower as a player.

use std::net::TcpListener;
use std::time::Duration;

use draughts_core::{Action, Game, Move, Position, Variant};
use draughts_engine::{Clock, Fault, Player, Reply, Stop, Turn};

use super::link::Link;
use super::message::{Body, Request, Step};
use super::{Endpoint, check_rules, endpoint};
use crate::outside::{self, MOVE_TIME, TIMEOUT, Wait};

/// How long the answer to an end of game is waited for.
const FAREWELL: Duration = Duration::from_secs(2);
/// More chat than this in place of an answer is a flood.
const MOST_CHATS: usize = 10_000;
/// A Follower may leave once a request's moves are played, so it is asked for more than a game has.
const LONG_GAME: f64 = 300.0;
/// A clock that no request can describe is spread over this many moves.
const SPREAD: u32 = 120;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) endpoint: Endpoint,
    pub(crate) time: Option<Duration>,
    pub(crate) timeout: Option<Duration>,
}

impl Settings {
    fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(TIMEOUT)
    }

    /// A request has only whole minutes for a number of moves, so most limits are given as a pace.
    fn minutes_and_moves(&self, clock: Option<Clock>) -> (u32, u32) {
        let pace = match (self.time, clock) {
            (Some(time), _) => time,
            (None, None) => MOVE_TIME,
            (None, Some(clock)) => match (clock.left().as_secs() / 60, clock.moves_to_go()) {
                (minutes @ 1.., None) => return (minutes.min(999) as u32, 0),
                (_, moves) => clock.left() / moves.unwrap_or(SPREAD) + clock.control().increment(),
            },
        };
        let minutes = (pace.as_secs_f64() * LONG_GAME / 60.0)
            .ceil()
            .clamp(1.0, 999.0);
        let moves = (minutes * 60.0 / pace.as_secs_f64())
            .ceil()
            .clamp(LONG_GAME, 999.0);
        (minutes as u32, moves as u32)
    }

    /// A Follower shares out its time as it likes, so one move may take many times the pace.
    fn move_timeout(&self, clock: Option<Clock>) -> Duration {
        let long = self
            .time
            .unwrap_or(MOVE_TIME)
            .saturating_mul(10)
            .saturating_add(FAREWELL);
        clock.map(Clock::allowance).or(self.timeout).unwrap_or(long)
    }
}

/// A DamExchange Follower as a player, over one connection. It plays under a
/// [`Referee`](draughts_engine::Referee), which tells it when each game begins and ends.
///
/// If it closes the connection, stalls, sends nonsense, plays an illegal move or leaves a game that
/// is not over without resigning, that is a [`Fault`]. A lost connection is made again for the next
/// game.
#[derive(Debug)]
pub struct DxpPlayer {
    settings: Settings,
    listener: Option<TcpListener>,
    link: Option<Link>,
    /// During a game, how many actions of its history the Follower knows.
    known: Option<usize>,
}

impl DxpPlayer {
    /// With no time and no clock it is asked for a second a move.
    pub fn new(endpoint: Endpoint) -> Self {
        let (time, timeout) = (None, None);
        Self::of(Settings {
            endpoint,
            time,
            timeout,
        })
    }

    pub(crate) fn of(settings: Settings) -> Self {
        Self {
            settings,
            listener: None,
            link: None,
            known: None,
        }
    }

    /// Asks it to average this time for a move. The least that can be asked is 0.06 seconds.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.settings.time = Some(time);
        self
    }

    /// Sets how long it may take to connect, to accept a game, or to move with no clock. By default
    /// that is 30 seconds, or for a move, ten times the average and two seconds.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = Some(timeout);
        self
    }

    /// Makes the connection, unless it stands. A game does so by itself.
    ///
    /// # Errors
    /// If DamExchange cannot carry these rules, or no connection is made.
    pub fn start(&mut self, rules: Variant, stop: &Stop) -> Result<(), Fault> {
        check_rules(rules)?;
        self.link = Some(self.connected(stop)?);
        Ok(())
    }

    /// The link is taken out while it is used, so that a fault closes it.
    fn connected(&mut self, stop: &Stop) -> Result<Link, Fault> {
        let Settings { endpoint, .. } = &self.settings;
        match self.link.take() {
            Some(link) => Ok(link),
            None if endpoint.is_listening() => {
                let listener = self.listener.take().map_or_else(|| endpoint.bind(), Ok)?;
                let wait = Wait::new(self.settings.timeout(), stop);
                Link::new(endpoint::accept(self.listener.insert(listener), &wait)?)
            }
            None => Link::new(endpoint.dial(stop)?),
        }
    }

    fn request(&mut self, game: &Game, turn: &Turn) -> Result<(), Fault> {
        let mut link = self.connected(turn.stop())?;
        let (minutes, moves) = self.settings.minutes_and_moves(turn.clock());
        let position = game.position();
        let is_usual = position.fen() == Position::new(Variant::INTERNATIONAL).fen();
        link.send(Body::Request(Request {
            version: 1,
            name: "draughts".to_owned(),
            follower: turn.color(),
            centiminutes: 100 * minutes,
            moves,
            setup: (!is_usual).then(|| Box::new(position.to_setup())),
        }))?;
        let wait = Wait::new(self.settings.timeout(), turn.stop());
        // What is left over from the last game is passed over.
        let code = hear(
            &mut link,
            &wait,
            "answer to the request",
            |body| match body {
                Body::Answer { code, .. } => Some(code),
                _ => None,
            },
        )?;
        self.link = Some(link);
        match code {
            0 => Ok(()),
            _ => Err(Fault::new(format_args!(
                "it refused the game, with code {code}"
            ))),
        }
    }
}

/// Reads on until `pick` finds what it wants. A take-back is refused.
fn hear<T>(
    link: &mut Link,
    wait: &Wait<'_>,
    wanted: &str,
    pick: impl Fn(Body) -> Option<T>,
) -> Result<T, Fault> {
    for _ in 0..MOST_CHATS {
        match link.receive(wait, wanted)? {
            None => return Err(Fault::new("it closed the connection")),
            Some(Body::TakeBack { .. }) => link.send(Body::TakenBack(2))?,
            Some(body) => {
                if let Some(found) = pick(body) {
                    return Ok(found);
                }
            }
        }
    }
    Err(Fault::new("it flooded the connection"))
}

impl Player for DxpPlayer {
    /// `None` after a fault, too.
    fn choose(&mut self, game: &Game) -> Option<Move> {
        outside::choose(self, game)
    }

    fn begin_game(&mut self, game: &Game, turn: &Turn) -> Result<(), Fault> {
        check_rules(game.variant())?;
        let was_connected = self.link.is_some();
        match self.request(game, turn) {
            // Some Followers hang up after each game.
            Err(_) if was_connected && self.link.is_none() => self.request(game, turn)?,
            requested => requested?,
        }
        self.known = Some(game.history().len());
        Ok(())
    }

    fn act(&mut self, game: &Game, turn: &Turn) -> Result<Reply, Fault> {
        if self.known.is_none_or(|known| known > game.history().len()) {
            self.end_game(game);
            self.begin_game(game, turn)?;
        }
        let mut link = self.connected(turn.stop())?;
        let known = self.known.take().unwrap_or_default();
        for entry in &game.history()[known..] {
            if let Action::Move(mv) = entry.action() {
                link.send(Body::Move(Step::of(mv, Duration::ZERO)))?;
            }
        }
        let wait = Wait::new(self.settings.move_timeout(turn.clock()), turn.stop());
        let heard = hear(&mut link, &wait, "move", |body| match body {
            Body::Move(step) => Some(Ok(step)),
            Body::End { reason, .. } => Some(Err(reason)),
            _ => None,
        });
        // A slow Follower may still answer the end of the game, and many exit if we hang up.
        let link = match heard {
            Err(fault) if !wait.is_over() => return Err(fault),
            _ => self.link.insert(link),
        };
        self.known = Some(game.history().len() + 1);
        let reason = match heard? {
            Ok(step) => {
                return Ok(Reply::new(Some(Action::Move(
                    step.find_in(game).map_err(Fault::new)?,
                ))));
            }
            Err(reason) => reason,
        };
        self.known = None;
        let _ = link.send(Body::End {
            reason: 0,
            is_last: false,
        });
        match reason {
            1 => Ok(Reply::new(None)),
            2 => Err(Fault::new("it claimed a draw that the rules do not give")),
            3 => Err(Fault::new("it claimed a win that the rules do not give")),
            _ => Err(Fault::new("it left the game")),
        }
    }

    /// An end is sent on one's own turn, so a last move that the Follower has not heard is not sent.
    fn end_game(&mut self, game: &Game) {
        let Some(mut link) = self.known.take().and_then(|_| self.link.take()) else {
            return;
        };
        let is_drawn = game
            .outcome()
            .is_some_and(|outcome| outcome.winner().is_none());
        let (reason, is_last) = (if is_drawn { 2 } else { 0 }, false);
        let is_end = |body| matches!(body, Body::End { .. }).then_some(());
        let stop = Stop::new();
        let answered = link.send(Body::End { reason, is_last });
        let answered =
            answered.and_then(|()| hear(&mut link, &Wait::new(FAREWELL, &stop), "end", is_end));
        self.link = answered.is_ok().then_some(link);
    }
}
