//! The client's side of the Hub protocol.

mod answer;
mod process;

use std::path::PathBuf;
use std::time::Duration;

use draughts_core::{Action, Color, Game, Move, Variant};
use draughts_engine::hub::{self, Line};
use draughts_engine::{Fault, Player, Reply, Stop, Turn};

pub use answer::HubAnswer;

use crate::outside::{self, MOVE_TIME, TIMEOUT, Wait};
use process::Process;

/// A move may take twice its set time, and this much more.
const OVERTIME: Duration = Duration::from_secs(2);
/// How long an engine that has never answered a `ping` is given to.
const FIRST_PONG: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    command: Vec<String>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) params: Vec<(String, String)>,
    pub(crate) time: Option<Duration>,
    pub(crate) depth: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) timeout: Option<Duration>,
}

impl Settings {
    pub(crate) fn new(command: Vec<String>) -> Self {
        Self {
            command,
            ..Self::default()
        }
    }

    fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(TIMEOUT)
    }

    /// The `level` line for a turn, and how long its answer may take.
    fn level(&self, turn: &Turn) -> (Line, Duration) {
        let is_unlimited = self.depth.or(self.nodes).is_none() && turn.clock().is_none();
        let time = self.time.or(is_unlimited.then_some(MOVE_TIME));
        let mut line = Line::new("level");
        let mut add = |name, value: Option<String>| {
            if let Some(value) = value {
                line = line.clone().with(name, value);
            }
        };
        let seconds = |time: Duration| format!("{:.4}", time.as_secs_f64());
        add("depth", self.depth.map(|depth| depth.to_string()));
        add("nodes", self.nodes.map(|nodes| nodes.to_string()));
        add("move-time", time.map(seconds));
        let Some(clock) = turn.clock() else {
            let overdue = time.map(|time| time.saturating_mul(2).saturating_add(OVERTIME));
            return (line, self.timeout.or(overdue).unwrap_or(TIMEOUT));
        };
        // Hub adds the increment before the move, and the referee after it.
        let increment = clock.control().increment().min(clock.left());
        add("moves", clock.moves_to_go().map(|moves| moves.to_string()));
        add("time", Some(seconds(clock.left() - increment)));
        add("inc", (!increment.is_zero()).then(|| seconds(increment)));
        (line, clock.allowance())
    }
}

/// An engine that runs as a child process and speaks version 2 of the Hub protocol.
///
/// If it crashes, stalls, floods its output or plays an illegal move, that is a [`Fault`]; it is
/// killed, and started again for the next game. It ends when the player is dropped. On Unix it also
/// ends, with its own children, if this process is killed.
///
/// Hub has no word for a huff, so the player demands every overlooked capture.
///
/// ```no_run
/// use draughts_arena::HubPlayer;
/// use draughts_core::{Game, Variant};
/// use draughts_engine::Player;
///
/// let mut scan = HubPlayer::new(["./scan", "hub"]).with_param("book", "false").with_depth(10);
/// let mv = scan.choose(&Game::new(Variant::INTERNATIONAL));
/// ```
#[derive(Debug)]
pub struct HubPlayer {
    settings: Settings,
    engine: Option<Running>,
    color: Color,
}

#[derive(Debug)]
struct Running {
    process: Process,
    rules: Variant,
    /// Unknown until the first `ping`.
    answers_ping: Option<bool>,
}

impl HubPlayer {
    /// A program and its arguments. With no limit and no clock it gets a second for each move.
    pub fn new(command: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::of(Settings::new(command.into_iter().map(Into::into).collect()))
    }

    pub(crate) fn of(settings: Settings) -> Self {
        let (engine, color) = (None, Color::White);
        Self {
            settings,
            engine,
            color,
        }
    }

    /// Runs it in this folder.
    #[must_use]
    pub fn with_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.folder = Some(folder.into());
        self
    }

    /// Sets one of the engine's own parameters when it starts.
    #[must_use]
    pub fn with_param(mut self, name: &str, value: &str) -> Self {
        self.settings.params.push((name.into(), value.into()));
        self
    }

    /// Gives it this time for each move.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.settings.time = Some(time);
        self
    }

    /// Limits each search to a depth.
    #[must_use]
    pub fn with_depth(mut self, plies: u32) -> Self {
        self.settings.depth = Some(plies.into());
        self
    }

    /// Limits each search to a number of nodes.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.settings.nodes = Some(nodes);
        self
    }

    /// Sets how long it may take to start, or to move with no clock. By default that is 30 seconds,
    /// or for a move with a set time, twice that time and two seconds.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = Some(timeout);
        self
    }

    /// Starts the engine for these rules, unless it is running. A game does so by itself.
    ///
    /// # Errors
    /// If the program cannot be run, does not speak Hub, or refuses the rules or a parameter.
    pub fn start(&mut self, rules: Variant, stop: &Stop) -> Result<(), Fault> {
        self.engine = Some(self.running(rules, stop)?);
        Ok(())
    }

    /// The engine is taken out while it is talked to, so that a fault drops it.
    fn running(&mut self, rules: Variant, stop: &Stop) -> Result<Running, Fault> {
        match self.engine.take() {
            Some(engine) if engine.rules == rules => Ok(engine),
            _ => Running::start(&self.settings, rules, stop),
        }
    }
}

/// The value of the parameter `variant` that asks for some rules, or else a listed one that has the
/// same moves.
fn value_for(rules: Variant, listed: &str) -> String {
    let known = listed
        .split_whitespace()
        .filter_map(|value| Some((value, hub::parse_variant(value).ok()?)));
    let alike = known.filter(|(_, other)| other.plays_like(rules));
    let nearest = alike.min_by_key(|&(_, other)| other != rules);
    nearest.map_or_else(|| hub::variant_name(rules), |(value, _)| value.to_owned())
}

impl Running {
    fn start(settings: &Settings, rules: Variant, stop: &Stop) -> Result<Self, Fault> {
        let process = Process::spawn(&settings.command, settings.folder.as_deref());
        let process = process.map_err(|error| Fault::new(format!("it cannot be run: {error}")))?;
        let answers_ping = None;
        let mut engine = Self {
            process,
            rules,
            answers_ping,
        };
        let wait = Wait::new(settings.timeout(), stop);
        let (mut variant, mut values, mut is_ours) = (None, String::new(), false);
        engine.process.send("hub");
        engine.expect("wait", &wait, |line| {
            match (line.command(), line.get("name")) {
                ("id", name) => is_ours = name == Some("draughts"),
                ("param", Some("variant")) => {
                    variant = Some(line.get("value").unwrap_or_default().to_owned());
                    line.get("values")
                        .unwrap_or_default()
                        .clone_into(&mut values);
                }
                _ => {}
            }
        })?;
        // Ours takes any rules, listed or not, and should know the draw rules too.
        let listed = if is_ours { "" } else { &values };
        // An engine with no such parameter is taken to play the one game that it is entered in.
        let wanted = ("variant".to_owned(), value_for(rules, listed));
        let is_set = settings.params.iter().any(|(name, _)| name == "variant");
        let variant = variant
            .filter(|now| !is_set && *now != wanted.1)
            .map(|_| &wanted);
        for (name, value) in variant.into_iter().chain(&settings.params) {
            let line = Line::new("set-param")
                .with("name", name)
                .with("value", value);
            engine.process.send(line);
        }
        engine.process.send("init");
        engine.expect("ready", &wait, |_| {})?;
        Ok(engine)
    }

    fn expect(
        &mut self,
        word: &str,
        wait: &Wait<'_>,
        mut hear: impl FnMut(&Line),
    ) -> Result<(), Fault> {
        let (mut answer, wanted) = (HubAnswer::new(), format!("`{word}`"));
        loop {
            let text = self.process.read(wait, &wanted);
            match answer.screen(&text.map_err(|fault| answer.explain(fault))?)? {
                Some(line) if line.command() == word => return Ok(()),
                Some(line) => hear(&line),
                None => {}
            }
        }
    }

    /// The `ping` keeps the clearing of its hash table off its clock, and drains stale lines.
    fn new_game(mut self, timeout: Duration, stop: &Stop) -> Result<Self, Fault> {
        self.process.send("new-game");
        let time = match self.answers_ping {
            Some(false) => return Ok(self),
            Some(true) => timeout,
            None => FIRST_PONG,
        };
        let wait = Wait::new(time, stop);
        self.process.send("ping");
        match self.expect("pong", &wait, |_| {}) {
            Ok(()) => self.answers_ping = Some(true),
            Err(_) if self.answers_ping.is_none() && wait.is_over() => {
                self.answers_ping = Some(false)
            }
            Err(fault) => return Err(fault),
        }
        Ok(self)
    }

    fn think(&mut self, game: &Game, level: &Line, wait: &Wait<'_>) -> Result<Reply, Fault> {
        let (start, moves) = outside::plain_moves(game);
        let mut position = Line::new("pos").with("pos", hub::position_text(&start));
        if !moves.is_empty() {
            let texts = moves.iter().map(|(before, mv)| hub::move_text(before, *mv));
            position = position.with("moves", Vec::from_iter(texts).join(" "));
        }
        self.process
            .send(format_args!("{position}\n{level}\ngo think"));
        let mut answer = HubAnswer::new();
        loop {
            let text = self.process.read(wait, "move");
            let text = text.map_err(|fault| answer.explain(fault))?;
            if let Some(reply) = answer.read(game.position(), &text)? {
                return Ok(reply);
            }
        }
    }
}

impl Player for HubPlayer {
    /// `None` after a fault, too.
    fn choose(&mut self, game: &Game) -> Option<Move> {
        outside::choose(self, game)
    }

    fn begin_game(&mut self, game: &Game, turn: &Turn) -> Result<(), Fault> {
        let (rules, timeout, stop) = (game.variant(), self.settings.timeout(), turn.stop());
        self.color = turn.color();
        // An engine that died after its last move has lost no game by it.
        let kept = self.engine.take().filter(|engine| engine.rules == rules);
        self.engine = Some(match kept.map(|engine| engine.new_game(timeout, stop)) {
            Some(Ok(engine)) => engine,
            _ => Running::start(&self.settings, rules, stop)?.new_game(timeout, stop)?,
        });
        Ok(())
    }

    fn act(&mut self, game: &Game, turn: &Turn) -> Result<Reply, Fault> {
        if !game.huffable().is_empty() {
            return Ok(Reply::new(Some(Action::DemandCapture)));
        }
        let mut engine = self.running(game.variant(), turn.stop())?;
        let (level, time) = self.settings.level(turn);
        let reply = engine.think(game, &level, &Wait::new(time, turn.stop()))?;
        self.engine = Some(engine);
        Ok(reply)
    }

    fn end_game(&mut self, game: &Game) {
        if outside::has_failed(game, self.color) {
            self.engine = None;
        }
    }
}

impl Drop for HubPlayer {
    fn drop(&mut self) {
        if let Some(engine) = self.engine.take() {
            engine.process.quit();
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_engine_is_asked_for_the_listed_rules_with_the_same_moves() {
        for (rules, value) in [
            ("frysk", "frisian"),
            ("international+limit=40", "normal"),
            ("international+giveaway", "losing"),
            ("killer", "killer"),
            ("russian", "russian"),
        ] {
            let scans = "normal killer bt frisian losing";
            assert_eq!(super::value_for(rules.parse().unwrap(), scans), value);
        }
    }
}
