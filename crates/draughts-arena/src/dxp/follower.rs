//! The Follower's side: the engine under a GUI or a match program.

use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use draughts_core::{Color, Game, Variant};
use draughts_engine::{Deadline, Engine, Fault, Limits, Stop};

use super::check_rules;
use super::link::Link;
use super::message::{Body, Request, Step};
use super::player::MOVE_TIME;

/// Some Initiators take all that one read gives them for one message, so two are never sent at once.
const GAP: Duration = Duration::from_millis(100);

/// Plays the games that the Initiator at the other end asks for, until it says that a game is the
/// last or closes the connection.
///
/// The engine keeps to each request's minutes and moves, and to its own limits too. It accepts
/// take-backs, resigns when it has lost on the board, and claims a draw that the rules give.
///
/// ```no_run
/// use draughts_arena::dxp::{self, Endpoint};
/// use draughts_core::Variant;
/// use draughts_engine::{Engine, Limits};
///
/// let listener = Endpoint::listen("27531").unwrap().bind()?;
/// dxp::follow(listener.accept()?.0, Variant::INTERNATIONAL, &mut Engine::new(Limits::NONE))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If DamExchange cannot carry the rules, the engine's options do not fit them, the connection fails, or a message cannot be read.
pub fn follow(stream: TcpStream, rules: Variant, engine: &mut Engine) -> Result<(), Fault> {
    check_rules(rules)?;
    engine.options().check(rules).map_err(Fault::new)?;
    let mut follower = Follower {
        link: Link::new(stream)?,
        rules,
        engine,
        current: None,
    };
    let never = Stop::new();
    while let Some(body) = follower
        .link
        .receive(&Deadline::new(Duration::MAX, &never), "message")?
    {
        let is_last = matches!(body, Body::End { is_last: true, .. });
        let is_answered = matches!(body, Body::Request(_) | Body::TakeBack { .. });
        follower.hear(body)?;
        if is_last {
            break;
        }
        follower.take_turn(is_answered)?;
    }
    Ok(())
}

struct Follower<'a> {
    link: Link,
    rules: Variant,
    engine: &'a mut Engine,
    current: Option<OpenGame>,
}

/// A game in progress.
struct OpenGame {
    game: Game,
    color: Color,
    period: Duration,
    /// The moves of a period, or 0 if there is only one.
    moves: u32,
    /// The time that was left before each of its moves.
    earlier: Vec<Duration>,
    left: Duration,
}

impl Follower<'_> {
    fn hear(&mut self, body: Body) -> Result<(), Fault> {
        match (body, &mut self.current) {
            (Body::Request(request), _) => {
                self.current = OpenGame::new(&request, self.rules).filter(|_| request.version == 1);
                self.engine.new_game(0);
                let code = match (request.version, &self.current) {
                    (_, Some(_)) => 0,
                    (1, None) => 2,
                    (_, None) => 1,
                };
                let name = concat!("draughts ", env!("CARGO_PKG_VERSION")).to_owned();
                self.link.send(Body::Answer { name, code })
            }
            (Body::Move(step), Some(OpenGame { game, .. })) => {
                let found = step.find_in(game);
                match found.and_then(|mv| game.play(mv).map_err(|error| error.to_string())) {
                    Ok(()) => Ok(()),
                    Err(reason) => {
                        self.link.send(Body::Chat(reason))?;
                        thread::sleep(GAP);
                        self.end(0, false)
                    }
                }
            }
            (Body::End { is_last, .. }, Some(_)) => self.end(0, is_last),
            (Body::TakeBack { number, turn }, current) => {
                let is_done = current
                    .as_mut()
                    .is_some_and(|current| current.take_back(number, turn));
                self.link.send(Body::TakenBack(if is_done { 0 } else { 2 }))
            }
            // Chat, the answer to our own end of game, and a move that crossed it.
            _ => Ok(()),
        }
    }

    fn take_turn(&mut self, has_just_spoken: bool) -> Result<(), Fault> {
        let is_due = |current: &&mut OpenGame| current.game.position().turn() == current.color;
        let Some(current) = self.current.as_mut().filter(is_due) else {
            return Ok(());
        };
        if has_just_spoken {
            thread::sleep(GAP);
        }
        match current.think(self.engine) {
            Some(step) => self.link.send(Body::Move(step)),
            None => {
                let winner = current.game.outcome().and_then(|outcome| outcome.winner());
                let reason = winner.map_or(2, |winner| if winner == current.color { 3 } else { 1 });
                self.end(reason, false)
            }
        }
    }

    fn end(&mut self, reason: u32, is_last: bool) -> Result<(), Fault> {
        self.current = None;
        self.link.send(Body::End { reason, is_last })
    }
}

impl OpenGame {
    fn new(request: &Request, rules: Variant) -> Option<Self> {
        let period = Duration::from_millis(600 * u64::from(request.centiminutes));
        Some(Self {
            // The Initiator may play on past a draw.
            game: Game::from_position(request.start(rules)?).claim_only(),
            color: request.follower,
            period,
            moves: request.moves,
            earlier: Vec::new(),
            left: period,
        })
    }

    /// Makes a move, unless the game is over or can be claimed.
    fn think(&mut self, engine: &mut Engine) -> Option<Step> {
        if self.game.claimable_draw().is_some() {
            return None;
        }
        let (own, started) = (engine.limits(), Instant::now());
        let to_go = self.moves
            - (self.earlier.len() as u32)
                .checked_rem(self.moves)
                .unwrap_or(0);
        self.earlier.push(self.left);
        let limits = match self.period {
            Duration::ZERO if own == Limits::NONE => Limits::time(MOVE_TIME),
            Duration::ZERO => own,
            _ => own
                .with_clock(self.left, Duration::ZERO)
                .with_moves_to_go(to_go),
        };
        let report = engine.search_with(&self.game, limits, &Stop::new(), |_| {});
        self.left = self.left.saturating_sub(started.elapsed());
        self.left += if to_go == 1 {
            self.period
        } else {
            Duration::ZERO
        };
        let mv = report.ok()?.best_move();
        self.game.play(mv).ok()?;
        Some(Step::of(mv, started.elapsed()))
    }

    /// Goes back to a side's move of this number. A game starts at move 1, whoever is to move.
    fn take_back(&mut self, number: u32, turn: Color) -> bool {
        let half = |color| usize::from(color != self.game.variant().first_mover());
        let ply =
            (2 * number as usize + half(turn)).checked_sub(2 + half(self.game.start().turn()));
        let Some(ply) = ply.filter(|&ply| ply <= self.game.plies()) else {
            return false;
        };
        while self.game.plies() > ply && self.game.undo().is_some() {
            if self.game.position().turn() == self.color {
                self.left = self.earlier.pop().unwrap_or(self.left);
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_take_back_gives_back_the_moves_and_the_time() {
        let request = Request {
            version: 1,
            name: String::new(),
            follower: Color::White,
            centiminutes: 100,
            moves: 2,
            setup: None,
        };
        let mut current = OpenGame::new(&request, Variant::INTERNATIONAL).unwrap();
        let mut engine = Engine::new(Limits::depth(1));
        for _ in 0..3 {
            current.think(&mut engine).unwrap();
            current.game.play(current.game.legal_moves()[0]).unwrap();
        }
        assert!(current.left > current.period);
        assert!(current.take_back(2, Color::White));
        assert_eq!(current.earlier.len(), 1);
        assert!(current.left < current.period);
    }
}
