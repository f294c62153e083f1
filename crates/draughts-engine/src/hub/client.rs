//! The client's side of the Hub protocol.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use draughts_core::{Action, Color, Game, Reason, Variant};

use super::answer::Answer;
use super::line::Line;
use super::notation::{move_text, parse_variant, position_text, variant_name};
use super::process::{Process, locate, words};
use crate::hash::lasting_hash;
use crate::{Deadline, Fault, Player, Reply, Setting, SettingError, Stop, Turn};

/// The time for a move of a player that was given no limit and no clock.
const MOVE_TIME: Duration = Duration::from_secs(1);
/// A move may take twice its set time, and this much more.
const OVERTIME: Duration = Duration::from_secs(2);
/// How long an engine that has never answered a `ping` is given to.
const FIRST_PONG: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default)]
struct Settings {
    command: Vec<String>,
    folder: Option<PathBuf>,
    params: Vec<(String, String)>,
    time: Option<Duration>,
    depth: Option<u64>,
    nodes: Option<u64>,
    timeout: Option<Duration>,
}

impl Settings {
    fn set(&mut self, setting: Setting<'_>) -> Result<(), SettingError> {
        let (value, param) = (setting.value(), setting.name.strip_prefix("param."));
        match (&*setting.name(), param.filter(|param| !param.is_empty())) {
            ("cmd", _) => {
                let unclosed = || setting.is_not("a command with its quotes closed");
                self.command = words(setting.text).ok_or_else(unclosed)?;
            }
            ("dir", _) => self.folder = Some(value.into()),
            ("time", _) => self.time = Some(setting.seconds()?),
            ("depth", _) => self.depth = Some(setting.count(u64::MAX)?),
            ("nodes", _) => self.nodes = Some(setting.count(u64::MAX)?),
            ("timeout", _) => self.timeout = Some(setting.seconds()?),
            (_, Some(_)) if value.contains(|c: char| c == '"' || c.is_control()) => {
                return Err(setting
                    .is_not("a value that Hub can carry, with no quote or control character"));
            }
            (_, Some(param)) => self.params.push((param.into(), value.into())),
            _ => return Err(setting.unknown("cmd, time, depth, nodes, dir, timeout or param.NAME")),
        }
        Ok(())
    }

    fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(Deadline::USUAL)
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
            return (line, self.timeout.or(overdue).unwrap_or(Deadline::USUAL));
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
/// It is read from these settings:
///
/// | Setting | Value |
/// |---|---|
/// | `cmd` | the program and its arguments, which no shell runs. Quotes hold a word together |
/// | `dir` | the folder to run it in |
/// | `time`, `depth`, `nodes` | its limits for a move. With none and no clock, it gets a second |
/// | `param.NAME` | one of the engine's own parameters |
/// | `timeout` | the seconds that it may take to start, or to move with no clock |
///
/// ```no_run
/// use draughts_core::{Game, Variant};
/// use draughts_engine::{Player, hub::HubPlayer};
///
/// let mut scan: HubPlayer = "cmd=./scan hub,param.book=false,depth=10".parse()?;
/// let mv = scan.choose(&Game::new(Variant::INTERNATIONAL));
/// # Ok::<(), draughts_engine::SettingError>(())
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

impl TryFrom<&[Setting<'_>]> for HubPlayer {
    type Error = SettingError;

    fn try_from(all: &[Setting<'_>]) -> Result<Self, SettingError> {
        let mut settings = Settings::default();
        all.iter().try_for_each(|&setting| settings.set(setting))?;
        if settings.command.is_empty() {
            return Err(SettingError::new("hub needs cmd=COMMAND"));
        }
        Ok(Self {
            settings,
            engine: None,
            color: Color::White,
        })
    }
}

/// A copy has the same settings, and starts a process of its own.
impl Clone for HubPlayer {
    fn clone(&self) -> Self {
        Self {
            settings: self.settings.clone(),
            engine: None,
            color: self.color,
        }
    }
}

impl FromStr for HubPlayer {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        Setting::split(text)[..].try_into()
    }
}

impl HubPlayer {
    /// Starts the engine for these rules, unless it is running. A game does so by itself.
    ///
    /// # Errors
    /// If the program cannot be run, does not speak Hub, or refuses the rules or a parameter.
    pub fn start(&mut self, rules: Variant, stop: &Stop) -> Result<(), Fault> {
        self.engine = Some(self.running(rules, stop)?);
        Ok(())
    }

    /// A hash of the program's file, by which a table can tell two builds apart. An argument that
    /// is a script or a `.jar` counts too, and so does a file of `weights`. It is `None` if the command names no such file by its path.
    pub fn fingerprint(&self) -> Option<u64> {
        let Settings {
            command,
            folder,
            params,
            ..
        } = &self.settings;
        let program = locate(command.first()?.as_ref(), folder.as_deref()).ok();
        let program = program.filter(|path| path.components().count() > 1);
        let is_code = |word: &&String| {
            [".py", ".jar", ".js", ".sh", ".exe"]
                .iter()
                .any(|end| word.ends_with(end))
        };
        let flags = command.windows(2).map(|pair| (&pair[0], &pair[1]));
        let weights = flags
            .chain(params.iter().map(|(name, value)| (name, value)))
            .filter_map(|(name, value)| {
                (name.trim_start_matches('-') == "weights").then_some(value)
            });
        let scripts = command[1..]
            .iter()
            .filter(is_code)
            .chain(weights)
            .map(|word| folder.clone().unwrap_or_default().join(word));
        let files = program
            .into_iter()
            .chain(scripts)
            .filter(|path| path.is_file());
        let bytes = files
            .filter_map(|path| File::open(path).ok())
            .map(BufReader::new);
        let mut bytes = bytes
            .flat_map(|file| file.bytes().map_while(Result::ok))
            .peekable();
        bytes.peek().is_some().then(|| lasting_hash(bytes))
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
        .filter_map(|value| Some((value, parse_variant(value).ok()?)));
    let alike = known.filter(|(_, other)| other.plays_like(rules));
    let nearest = alike.min_by_key(|&(_, other)| other != rules);
    nearest.map_or_else(|| variant_name(rules), |(value, _)| value.to_owned())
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
        let wait = Deadline::new(settings.timeout(), stop);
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
        wait: &Deadline<'_>,
        mut hear: impl FnMut(&Line),
    ) -> Result<(), Fault> {
        let (mut answer, wanted) = (Answer::new(), format!("`{word}`"));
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
        let wait = Deadline::new(time, stop);
        self.process.send("ping");
        match self.expect("pong", &wait, |_| {}) {
            Ok(()) => self.answers_ping = Some(true),
            Err(_) if self.answers_ping.is_none() && wait.has_passed() => {
                self.answers_ping = Some(false)
            }
            Err(fault) => return Err(fault),
        }
        Ok(self)
    }

    fn think(
        &mut self,
        game: &Game,
        level: &Line,
        time: Duration,
        stop: &Stop,
    ) -> Result<Reply, Fault> {
        let wait = Deadline::new(time, stop);
        // Hub has no word for a huff or a demand, so it gets the moves that have stood since.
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
        let mut position = Line::new("pos").with("pos", position_text(&start));
        if !moves.is_empty() {
            let texts = moves.iter().map(|(before, mv)| move_text(before, *mv));
            position = position.with("moves", Vec::from_iter(texts).join(" "));
        }
        self.process
            .send(format_args!("{position}\n{level}\ngo think"));
        let mut answer = Answer::new();
        loop {
            let text = self.process.read(&wait, "move");
            let text = text.map_err(|fault| answer.explain(fault))?;
            match answer.read(game.position(), &text) {
                Ok(None) => {}
                Ok(Some(reply)) => return Ok(reply),
                Err(fault) => {
                    // That says nothing of its play, so it must not lose a game by it.
                    if answer.blames_tablebase {
                        stop.fail(fault.clone());
                    }
                    return Err(fault);
                }
            }
        }
    }
}

impl Player for HubPlayer {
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
        if !game.huffable().is_empty() && !turn.wants_move() {
            return Ok(Reply::new(Some(Action::DemandCapture)));
        }
        let mut engine = self.running(game.variant(), turn.stop())?;
        let (level, time) = self.settings.level(turn);
        let reply = engine.think(game, &level, time, turn.stop())?;
        self.engine = Some(engine);
        Ok(reply)
    }

    fn end_game(&mut self, game: &Game) {
        let failures = [Reason::Time(self.color), Reason::Forfeit(self.color)];
        if game
            .outcome()
            .is_some_and(|outcome| failures.contains(&outcome.reason()))
        {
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
