//! The Hub protocol, version 2, which Fabien Letouzey defined for his engine Scan.

mod line;
mod notation;
mod thinking;

use std::io::{self, BufRead, Read, Write};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

use draughts_core::{Game, Goal, Variant};

use crate::search::Purpose;
use crate::{Engine, Limits};
use line::Line;
use thinking::{Output, Thinking};

/// A game of a hundred thousand plies would fit.
const LONGEST_LINE: u64 = 1 << 20;
const DEFAULT_LIMITS: Limits = Limits::time(Duration::from_secs(1));
const DEFAULT_HASH: usize = 16;
const MOST_HASH: usize = 4096;

/// Plays International draughts, or its giveaway form, over the Hub protocol, until `quit` or the
/// end of `input`. Either one stops a search, which still sends its `done`.
///
/// A malformed line is answered with `error message="..."`, and an unknown command is ignored.
///
/// ```
/// let mut output = Vec::new();
/// draughts_engine::serve_hub("ping\n".as_bytes(), &mut output)?;
/// assert_eq!(output, b"pong\n");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If reading or writing fails.
pub fn serve_hub(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let engine = Mutex::new(Engine::new(DEFAULT_LIMITS).with_hash_megabytes(DEFAULT_HASH));
    let output = Output(Mutex::new(output));
    thread::scope(|scope| {
        let mut session = Session {
            scope,
            engine: &engine,
            output: &output,
            variant: Variant::INTERNATIONAL,
            hash: DEFAULT_HASH,
            position: Some("start".to_owned()),
            limits: DEFAULT_LIMITS,
            thinking: None,
        };
        let served = session.serve(input);
        served.and(session.stop())
    })
}

/// Why a command was not carried out.
enum Fault {
    Client(String),
    Io(io::Error),
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self::Client(message)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

struct Session<'scope, 'env, W> {
    scope: &'scope Scope<'scope, 'env>,
    engine: &'scope Mutex<Engine>,
    output: &'scope Output<W>,
    variant: Variant,
    hash: usize,
    /// The arguments of the last `pos`, unless it was refused. The variant may yet change.
    position: Option<String>,
    limits: Limits,
    thinking: Option<Thinking<'scope>>,
}

impl<W: Write + Send> Session<'_, '_, W> {
    fn serve(&mut self, mut input: impl BufRead) -> io::Result<()> {
        loop {
            let mut bytes = Vec::new();
            let length = input
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut bytes)?;
            let text = String::from_utf8_lossy(&bytes);
            let (command, arguments) = line::command(&text);
            if length == 0 || command == "quit" {
                return Ok(());
            }
            if command == "pos" {
                self.position = None;
            }
            let obeyed = if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                Err(format!("the line is longer than {LONGEST_LINE} bytes").into())
            } else {
                self.obey(command, arguments)
            };
            match obeyed {
                Ok(()) => {}
                Err(Fault::Io(error)) => return Err(error),
                Err(Fault::Client(message)) => {
                    self.output.error(&message)?;
                    // A client that has sent `go` waits for ever for this.
                    if command == "go" {
                        self.output.send("done")?;
                    }
                }
            }
        }
    }

    fn obey(&mut self, command: &str, arguments: &str) -> Result<(), Fault> {
        let (line, variant) = (Line::parse(arguments), self.variant);
        match command {
            "hub" => self.introduce()?,
            "init" => {
                self.with_engine(|engine| _ = engine.prepare(variant))?;
                self.output.send("ready")?;
            }
            "new-game" => self.with_engine(|engine| engine.new_game(0))?,
            "set-param" => self.set(&line?)?,
            "pos" => {
                notation::game(variant, &line?)?;
                self.position = Some(arguments.to_owned());
            }
            "level" => self.limits = notation::limits(&line?)?.unwrap_or(self.limits),
            "go" => {
                self.stop()?;
                self.go(&line?)?;
            }
            "ping" => self.output.send("pong")?,
            "ponder-hit" => self.thinking.iter_mut().for_each(Thinking::ponder_hit),
            "stop" => self.stop()?,
            _ => _ = line?,
        }
        Ok(())
    }

    fn introduce(&self) -> io::Result<()> {
        let is_losing = self.variant.goal() == Goal::Giveaway;
        let variant = if is_losing { "losing" } else { "normal" };
        self.output.send(format!(
            "id name=draughts version={}\n\
             param name=variant value={variant} type=enum values=\"normal losing\"\n\
             param name=hash value={} type=int min=1 max={MOST_HASH}\n\
             wait",
            env!("CARGO_PKG_VERSION"),
            self.hash,
        ))
    }

    fn set(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        match (line.require("name")?, line.require("value")?) {
            ("variant", "normal") => self.variant = self.variant.with_goal(Goal::Normal),
            ("variant", "losing") => self.variant = self.variant.with_goal(Goal::Giveaway),
            ("variant", other) => Err(format!("the variant is normal or losing, not `{other}`"))?,
            ("hash", value) => {
                let hash = value
                    .parse()
                    .ok()
                    .filter(|hash| (1..=MOST_HASH).contains(hash));
                let hash =
                    hash.ok_or_else(|| format!("hash is from 1 to {MOST_HASH} megabytes"))?;
                self.with_engine(|engine| {
                    *engine = Engine::new(DEFAULT_LIMITS).with_hash_megabytes(hash)
                })?;
                self.hash = hash;
            }
            // Clients send Scan's settings to every engine.
            _ => {}
        }
        Ok(())
    }

    fn go(&mut self, line: &Line<'_>) -> Result<(), String> {
        let position = self.position.as_deref().ok_or("the last pos was refused")?;
        let game: Game = notation::game(self.variant, &Line::parse(position)?)?;
        if let Some(outcome) = game.outcome() {
            return Err(format!("the game is over. {outcome}"));
        }
        let purpose = line
            .get("analyze")
            .map_or(Purpose::Play, |_| Purpose::Analyse);
        let (shared, is_ponder) = ((self.engine, self.output), line.get("ponder").is_some());
        self.thinking = Some(Thinking::start(
            self.scope,
            shared,
            game,
            self.limits,
            purpose,
            is_ponder,
        ));
        Ok(())
    }

    fn stop(&mut self) -> io::Result<()> {
        self.thinking.take().map_or(Ok(()), Thinking::finish)
    }

    /// A search that is using the engine is stopped first.
    fn with_engine(&mut self, change: impl FnOnce(&mut Engine)) -> io::Result<()> {
        self.stop()?;
        change(&mut self.engine.lock().unwrap_or_else(PoisonError::into_inner));
        Ok(())
    }
}
