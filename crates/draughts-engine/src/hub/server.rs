//! The engine's side of the protocol.

use std::io::{self, BufRead, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

use draughts_core::Variant;

use super::error::Error;
use super::level::Level;
use super::line::{Line, first_word, read_line};
use super::notation::{parse_game, parse_variant, variant_name};
use super::thinking::{Go, NO_MOVE, Output, Thinking};
use crate::search::{MOST_MEGABYTES, MOST_THREADS};
use crate::{Engine, EngineOptions, Limits};

/// The parameter `tt-size` is the base 2 logarithm of a number of entries. This many make a megabyte.
const TT_SIZE_OF_A_MEGABYTE: u32 = 16;

/// Plays `variant`, or whichever rule set the client then asks for, until `quit` or the end of
/// `input`. Either one stops a search, which still sends its `done`. The engine's limits stand until
/// the client sets a level, and if it was given none, a move takes a second.
///
/// A malformed line is answered with `error message="..."`, and an unknown command is ignored.
///
/// ```
/// use draughts_core::Variant;
/// use draughts_engine::{Engine, hub};
///
/// let (input, mut output) = ("pos start moves=\"11-15 22-18\"\ngo think\n", Vec::new());
/// hub::serve_engine(Engine::default(), Variant::ENGLISH, input.as_bytes(), &mut output)?;
/// assert!(String::from_utf8_lossy(&output).contains("done move=15x22x18"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If reading or writing fails.
pub fn serve_engine(
    engine: Engine,
    variant: Variant,
    mut input: impl BufRead,
    mut output: impl Write + Send,
) -> io::Result<()> {
    serve(engine, variant, &mut input, &mut output)
}

fn serve(
    engine: Engine,
    variant: Variant,
    input: &mut dyn BufRead,
    output: &mut (dyn Write + Send),
) -> io::Result<()> {
    let (options, engine, output) = (
        engine.options().clone(),
        Mutex::new(engine),
        Output(Mutex::new(output)),
    );
    thread::scope(|scope| {
        let mut server = Server {
            scope,
            engine: &engine,
            output: &output,
            options,
            variant,
            is_variant_refused: false,
            position: Some(Line::new("pos")),
            level: Level::default(),
            limits: None,
            thinking: None,
        };
        let served = server.serve(input);
        served.and(server.stop())
    })
}

/// Why a command was not carried out.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error(transparent)]
    Client(#[from] Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

struct Server<'scope, 'env, 'out> {
    scope: &'scope Scope<'scope, 'env>,
    engine: &'scope Mutex<Engine>,
    output: &'scope Output<'out>,
    /// The engine's, which can be read while it thinks.
    options: EngineOptions,
    variant: Variant,
    /// Whether the client has since asked for other rules, and been refused.
    is_variant_refused: bool,
    /// The last `pos`, unless it was refused. The variant may yet change.
    position: Option<Line>,
    /// The `level` lines since the last `go`.
    level: Level,
    /// What the last `level` set, which stands until another does.
    limits: Option<Limits>,
    thinking: Option<Thinking<'scope>>,
}

impl<'scope> Server<'scope, '_, '_> {
    fn serve(&mut self, mut input: &mut dyn BufRead) -> io::Result<()> {
        let mut text = String::new();
        loop {
            let line = match read_line(&mut input, &mut text) {
                Ok(true) => Line::parse(&text),
                Ok(false) => return Ok(()),
                Err(error) if text.is_empty() => return Err(error),
                Err(too_long) => {
                    input.skip_until(b'\n')?;
                    Err(Error::new(too_long))
                }
            };
            let command = first_word(&text).0;
            match self.obey(command, line) {
                _ if command == "quit" => return Ok(()),
                Ok(()) => {}
                Err(Refusal::Io(error)) => return Err(error),
                Err(Refusal::Client(error)) => {
                    self.output.error(&error)?;
                    // A client that has sent `go` waits for ever for this.
                    if command == "go" {
                        self.output.send(NO_MOVE)?;
                    }
                }
            }
        }
    }

    fn obey(&mut self, command: &str, line: Result<Line, Error>) -> Result<(), Refusal> {
        match command {
            "hub" => self.introduce()?,
            "init" => {
                // Weights that do not fit are reported at `go`, as the rules may yet change.
                _ = self.idle_engine()?.prepare(self.variant);
                self.output.send("ready")?;
            }
            "new-game" => self.idle_engine()?.new_game(0),
            "set-param" => self.set(&line?)?,
            "pos" => {
                self.position = None;
                let line = line?;
                parse_game(self.variant, &line)?;
                self.position = Some(line);
            }
            "level" => self.level = self.level.and(&line?)?,
            "go" => {
                self.stop()?;
                self.limits = std::mem::take(&mut self.level).limits().or(self.limits);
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
        let mut names = vec!["normal".to_owned(), "losing".to_owned()];
        for name in Variant::PRESETS
            .iter()
            .copied()
            .chain([self.variant])
            .map(variant_name)
        {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let param = |name: &str, value: &str| {
            Line::new("param")
                .with("name", name)
                .with("value", value.replace('=', "?"))
        };
        let option = |name| param(name, &self.options.get(name).unwrap_or("none".into()));
        let int = |line: Line, least: u32, most: usize| {
            line.with("type", "int")
                .with("min", least)
                .with("max", most)
        };
        let choice = |line: Line, values: &str| line.with("type", "enum").with("values", values);
        let tt_size = TT_SIZE_OF_A_MEGABYTE + self.options.megabytes.max(1).ilog2();
        let variant = Line::new("param")
            .with("name", "variant")
            .with("value", variant_name(self.variant));
        let lines = [
            Line::new("id")
                .with("name", "draughts")
                .with("version", env!("CARGO_PKG_VERSION")),
            choice(variant, &names.join(" ")),
            int(option("hash"), 1, MOST_MEGABYTES),
            int(
                param("tt-size", &tt_size.to_string()),
                TT_SIZE_OF_A_MEGABYTE,
                30,
            ),
            int(option("threads"), 1, MOST_THREADS),
            int(option("lines"), 1, 128),
            choice(option("eval"), "standard material"),
            option("weights").with("type", "string"),
            option("tablebase").with("type", "string"),
            Line::new("wait"),
        ];
        lines.iter().try_for_each(|line| self.output.send(line))
    }

    fn set(&mut self, line: &Line) -> Result<(), Refusal> {
        let (name, value) = (line.require("name")?, line.require("value"));
        let (name, value) = match name {
            "variant" => {
                let variant = value.and_then(parse_variant);
                self.is_variant_refused = variant.is_err();
                self.variant = variant?;
                return Ok(());
            }
            "tt-size" => {
                let bits = value?.parse().ok().filter(|bits: &u32| *bits <= 30);
                let bits = bits.ok_or_else(|| Error::new("tt-size is from 16 to 30"))?;
                (
                    "hash",
                    (1 << bits.saturating_sub(TT_SIZE_OF_A_MEGABYTE)).to_string(),
                )
            }
            "weights" | "tablebase" if value == Ok("") => (name, "none".into()),
            _ => (name, value?.to_owned()),
        };
        // Clients send Scan's settings to every engine.
        if EngineOptions::ALL.iter().any(|option| option.name == name) {
            let mut engine = self.idle_engine()?;
            engine.set_option(name, &value).map_err(Error::new)?;
            self.options = engine.options().clone();
        }
        Ok(())
    }

    fn go(&mut self, line: &Line) -> Result<(), Error> {
        if self.is_variant_refused {
            return Err(Error::new("the last variant was refused"));
        }
        let position = self.position.as_ref();
        let position = position.ok_or_else(|| Error::new("the last pos was refused"))?;
        let limits = self.limits.or(self.options.given_limits());
        let go = Go {
            game: parse_game(self.variant, position)?,
            limits: limits.unwrap_or(Limits::time(Duration::from_secs(1))),
            is_analysis: line.get("analyze").is_some(),
            is_ponder: line.get("ponder").is_some(),
        };
        self.thinking = Some(Thinking::start(self.scope, self.engine, self.output, go));
        Ok(())
    }

    fn stop(&mut self) -> io::Result<()> {
        self.thinking.take().map_or(Ok(()), Thinking::finish)
    }

    /// A search that is using the engine is stopped first.
    fn idle_engine(&mut self) -> io::Result<MutexGuard<'scope, Engine>> {
        self.stop()?;
        Ok(self.engine.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
