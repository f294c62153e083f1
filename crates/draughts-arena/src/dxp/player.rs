//! The Initiator's side: a Follower as a player.

use std::net::TcpListener;
use std::time::{Duration, Instant};

use draughts_core::{Action, Game, Position, Variant};
use draughts_engine::{Clock, Deadline, Fault, Player, Reply, Setting, SettingError, Stop, Turn};

use super::link::Link;
use super::message::{Body, Request, Step};
use super::{Endpoint, check_rules, endpoint};
/// The time for a move of a player that was given no time and no clock.
pub(super) const MOVE_TIME: Duration = Duration::from_secs(1);

/// How long the answer to an end of game is waited for.
const FAREWELL: Duration = Duration::from_secs(2);
/// More chat than this in place of an answer is a flood.
const MOST_CHATS: usize = 10_000;
/// A time for each move is asked for as this many times that for the whole game.
const USUAL_GAME: u32 = 60;
/// How many of a clock's increments are asked for in advance. A Follower that spends a tenth of what
/// it thinks is left on each move then never overruns the clock.
const INCREMENTS: u32 = 10;

#[derive(Clone, Debug)]
struct Settings {
    endpoint: Endpoint,
    time: Option<Duration>,
    timeout: Option<Duration>,
}

impl Settings {
    fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(Deadline::USUAL)
    }

    /// The time to ask for, in hundredths of a minute. It is for the whole game, since a Follower
    /// spreads a period as it likes, and may leave when the period's moves are played.
    fn centiminutes(&self, clock: Option<Clock>) -> u32 {
        let time = match (self.time, clock) {
            (None, Some(clock)) => clock.left() + INCREMENTS * clock.control().increment(),
            (time, _) => time.unwrap_or(MOVE_TIME).saturating_mul(USUAL_GAME),
        };
        // The field has three characters: `.17`, `2.5` or `120`.
        match (time.as_millis() / 600).clamp(1, 99_900) as u32 {
            short @ ..100 => short,
            middling @ ..1_000 => middling / 10 * 10,
            long => long / 100 * 100,
        }
    }
}

/// A DamExchange Follower as a player, over one connection. It plays under a
/// [`Referee`](draughts_engine::Referee), which tells it when each game begins and ends.
///
/// If it closes the connection, stalls, sends nonsense, plays an illegal move or leaves a game that
/// is not over without resigning, that is a [`Fault`]. A lost connection is made again for the next
/// game.
///
/// As an [`Entrant`](crate::Entrant) it has the settings `connect` or `listen`, `time` and `timeout`.
#[derive(Debug)]
pub struct DxpPlayer {
    settings: Settings,
    listener: Option<TcpListener>,
    link: Option<Link>,
    /// During a game, how many actions of its history the Follower knows.
    known: Option<usize>,
    /// What is left of the time that it was given for this game.
    left: Duration,
    /// Whether it has failed to answer a request with a fraction of a minute, which the protocol's
    /// first programs do not read.
    wants_whole_minutes: bool,
}

impl DxpPlayer {
    /// With no time and no clock it is asked for a second a move.
    pub fn new(endpoint: Endpoint) -> Self {
        let (time, timeout) = (None, None);
        Self {
            settings: Settings {
                endpoint,
                time,
                timeout,
            },
            listener: None,
            link: None,
            known: None,
            left: Duration::ZERO,
            wants_whole_minutes: false,
        }
    }

    /// Where its opponent is.
    pub(crate) fn endpoint(&self) -> &Endpoint {
        &self.settings.endpoint
    }

    /// Asks it to average this time for a move, by giving it 60 times as much for the whole game.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.settings.time = Some(time);
        self
    }

    /// Sets how long it may take to connect, to accept a game, or to move with no clock. By default
    /// that is 30 seconds, or for a move, what is left of its time for the game and two seconds.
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
                let wait = Deadline::new(self.settings.timeout(), stop);
                Link::new(endpoint::accept(self.listener.insert(listener), &wait)?)
            }
            None => Link::new(endpoint.dial(stop)?),
        }
    }

    fn request(&mut self, game: &Game, turn: &Turn) -> Result<(), Fault> {
        let mut link = self.connected(turn.stop())?;
        let mut centiminutes = self.settings.centiminutes(turn.clock());
        if self.wants_whole_minutes {
            centiminutes = (centiminutes / 100).max(1) * 100;
        }
        self.left = Duration::from_millis(600 * u64::from(centiminutes));
        let position = game.position();
        let is_usual = position.fen() == Position::new(Variant::INTERNATIONAL).fen();
        link.send(Body::Request(Request {
            version: 1,
            name: "draughts".to_owned(),
            follower: turn.color(),
            centiminutes,
            moves: 0,
            setup: (!is_usual).then(|| Box::new(position.to_setup())),
        }))?;
        let wait = Deadline::new(self.settings.timeout(), turn.stop());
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

impl TryFrom<&[Setting<'_>]> for DxpPlayer {
    type Error = SettingError;

    fn try_from(settings: &[Setting<'_>]) -> Result<Self, SettingError> {
        let (mut connect, mut listen, mut time, mut timeout) = (None, None, None, None);
        for &setting in settings {
            let address =
                |found: Option<_>, form| found.map(Some).ok_or_else(|| setting.is_not(form));
            match &*setting.name() {
                "connect" => connect = address(Endpoint::connect(setting.value()), "HOST:PORT")?,
                "listen" => {
                    listen = address(Endpoint::listen(setting.value()), "PORT or HOST:PORT")?
                }
                "time" => time = Some(setting.seconds()?),
                "timeout" => timeout = Some(setting.seconds()?),
                _ => return Err(setting.unknown("connect, listen, time or timeout")),
            }
        }
        let one = || SettingError::new("dxp needs one of connect=HOST:PORT and listen=PORT");
        let mut player = Self::new(connect.xor(listen).ok_or_else(one)?);
        (player.settings.time, player.settings.timeout) = (time, timeout);
        Ok(player)
    }
}

/// A copy has the same settings, and no connection yet.
impl Clone for DxpPlayer {
    fn clone(&self) -> Self {
        Self {
            settings: self.settings.clone(),
            ..Self::new(self.settings.endpoint.clone())
        }
    }
}

/// Whether the position now, or the one before, has come up three times.
fn has_come_thrice(game: &Game) -> bool {
    let all = || (game.history().iter().map(|entry| entry.position())).chain([game.position()]);
    let is_like = |a: &Position, b: &Position| a.to_setup() == b.to_setup();
    all()
        .rev()
        .take(2)
        .any(|last| all().filter(|other| is_like(last, other)).count() >= 3)
}

/// Reads on until `pick` finds what it wants. A take-back is refused.
fn hear<T>(
    link: &mut Link,
    wait: &Deadline<'_>,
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
    fn begin_game(&mut self, game: &Game, turn: &Turn) -> Result<(), Fault> {
        check_rules(game.variant())?;
        let was_connected = self.link.is_some();
        let mut requested = self.request(game, turn);
        // Some Followers hang up after each game.
        if requested.is_err() && was_connected && self.link.is_none() {
            requested = self.request(game, turn);
        }
        if requested.is_err() && !self.left.as_millis().is_multiple_of(60_000) {
            self.wants_whole_minutes = true;
            requested = requested.or_else(|fault| self.request(game, turn).map_err(|_| fault));
        }
        requested?;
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
        let allowed = turn.clock().map(Clock::allowance).or(self.settings.timeout);
        let (wait, asked) = (
            Deadline::new(allowed.unwrap_or(self.left + FAREWELL), turn.stop()),
            Instant::now(),
        );
        let heard = hear(&mut link, &wait, "move", |body| match body {
            Body::Move(step) => Some(Ok(step)),
            Body::End { reason, .. } => Some(Err(reason)),
            _ => None,
        });
        self.left = self.left.saturating_sub(asked.elapsed());
        // A slow Follower may still answer the end of the game, and many exit if we hang up.
        let link = match heard {
            Err(fault) if !wait.has_passed() => return Err(fault),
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
            _ if has_come_thrice(game) => Err(Fault::new(
                "it ended the game at a third repetition, which is no draw under these rules",
            )),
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
            answered.and_then(|()| hear(&mut link, &Deadline::new(FAREWELL, &stop), "end", is_end));
        self.link = answered.is_ok().then_some(link);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_game_is_asked_for_in_what_the_field_can_hold() {
        for (seconds, centiminutes) in [
            (0.001, 1),
            (0.1, 10),
            (1.0, 100),
            (2.55, 250),
            (20.5, 2_000),
        ] {
            let player = DxpPlayer::new(Endpoint::connect("1").unwrap());
            let settings = player
                .with_time(Duration::from_secs_f64(seconds))
                .settings
                .clone();
            assert_eq!(settings.centiminutes(None), centiminutes);
        }
    }

    #[test]
    fn a_third_repetition_is_seen_under_rules_that_have_no_such_draw() {
        let mut game = Game::from_position(
            Position::from_fen(Variant::FRISIAN, "W:WK46,K47,K48:BK1,K2").unwrap(),
        );
        for (ply, text) in "47-41 1-6 41-47 6-1 47-41 1-6 41-47 6-1"
            .split(' ')
            .enumerate()
        {
            game.play_text(text).unwrap();
            assert_eq!(has_come_thrice(&game), ply == 7);
        }
    }
}
