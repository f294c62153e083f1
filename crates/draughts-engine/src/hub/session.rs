//! The engine's side of the protocol.

use std::io::{self, BufRead, Write};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

use draughts_core::Variant;

use super::level::Level;
use super::line::first_word;
use super::notation::{parse_game, parse_variant};
use super::thinking::{NO_MOVE, Output, Thinking};
use super::{Error, Line, read_line, variant_name};
use crate::search::Purpose;
use crate::{Engine, Limits, Tablebase};

const DEFAULT_LIMITS: Limits = Limits::time(Duration::from_secs(1));
/// The value of the parameter `tablebase` when there is none.
const NO_FOLDER: &str = "none";
const MOST_HASH: usize = 4096;
/// The parameter `tt-size` is the base 2 logarithm of a number of entries. This many make a megabyte.
const TT_SIZE_OF_A_MEGABYTE: u32 = 16;
const MOST_LINES: usize = 128;

/// Plays `variant`, or whichever rule set the client then asks for, until `quit` or the end of
/// `input`. Either one stops a search, which still sends its `done`.
///
/// A malformed line is answered with `error message="..."`, and an unknown command is ignored.
///
/// ```
/// use draughts_core::Variant;
///
/// let (input, mut output) = ("pos start moves=\"11-15 22-18\"\ngo think\n", Vec::new());
/// draughts_engine::hub::serve(Variant::ENGLISH, input.as_bytes(), &mut output)?;
/// assert!(String::from_utf8_lossy(&output).contains("done move=15x22x18"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If reading or writing fails.
pub fn serve(variant: Variant, input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    serve_engine(Engine::new(DEFAULT_LIMITS), variant, input, output)
}

/// As [`serve`], with an engine of your own making, such as one with other weights. Its limits stand
/// until the client sets a level.
///
/// # Errors
/// If reading or writing fails.
pub fn serve_engine(
    engine: Engine,
    variant: Variant,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let (limits, [hash, threads, lines]) = (engine.limits(), engine.sizes());
    let tablebase = engine.tablebase().cloned();
    let (engine, output) = (Mutex::new(engine), Output(Mutex::new(output)));
    thread::scope(|scope| {
        let mut session = Session {
            scope,
            engine: &engine,
            output: &output,
            variant,
            is_variant_refused: false,
            hash,
            threads,
            lines,
            tablebase,
            position: Some(Line::new("pos")),
            level: Level::default(),
            limits,
            thinking: None,
        };
        let served = session.serve(input);
        served.and(session.stop())
    })
}

/// Why a command was not carried out.
enum Fault {
    Client(Error),
    Io(io::Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Client(error)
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
    /// Whether the client has since asked for other rules, and been refused.
    is_variant_refused: bool,
    hash: usize,
    threads: usize,
    lines: usize,
    tablebase: Option<Tablebase>,
    /// The last `pos`, unless it was refused. The variant may yet change.
    position: Option<Line>,
    /// The `level` lines since the last `go`.
    level: Level,
    /// The limits of the last `go`, which stand until a `level` sets others.
    limits: Limits,
    thinking: Option<Thinking<'scope>>,
}

impl<W: Write + Send> Session<'_, '_, W> {
    fn serve(&mut self, mut input: impl BufRead) -> io::Result<()> {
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
                Err(Fault::Io(error)) => return Err(error),
                Err(Fault::Client(error)) => {
                    self.output.error(&error)?;
                    // A client that has sent `go` waits for ever for this.
                    if command == "go" {
                        self.output.send(NO_MOVE)?;
                    }
                }
            }
        }
    }

    fn obey(&mut self, command: &str, line: Result<Line, Error>) -> Result<(), Fault> {
        let variant = self.variant;
        match command {
            "hub" => self.introduce()?,
            "init" => {
                self.with_engine(|engine| engine.prepare(variant))?;
                self.output.send("ready")?;
            }
            "new-game" => self.with_engine(|engine| engine.new_game(0))?,
            "set-param" => self.set(&line?)?,
            "pos" => {
                self.position = None;
                let line = line?;
                parse_game(variant, &line)?;
                self.position = Some(line);
            }
            "level" => self.level = self.level.and(&line?)?,
            "go" => {
                self.stop()?;
                let level = std::mem::take(&mut self.level);
                self.limits = level.limits().unwrap_or(self.limits);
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
        let presets = Variant::PRESETS.iter().copied();
        let mut names = vec!["normal".to_owned(), "losing".to_owned()];
        for name in presets.chain([self.variant]).map(variant_name) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let variant = Line::new("param")
            .with("name", "variant")
            .with("value", variant_name(self.variant))
            .with("type", "enum")
            .with("values", names.join(" "));
        let folder = self
            .tablebase
            .as_ref()
            .map(|tables| tables.folder().to_string_lossy());
        let folder = folder
            .unwrap_or(NO_FOLDER.into())
            .replace(|c: char| c.is_control() || "=\"".contains(c), "?");
        let tablebase = Line::new("param")
            .with("name", "tablebase")
            .with("value", folder)
            .with("type", "string");
        self.output.send(format!(
            "id name=draughts version={}\n\
             {variant}\n\
             param name=hash value={} type=int min=1 max={MOST_HASH}\n\
             param name=tt-size value={} type=int min=16 max=28\n\
             param name=threads value={} type=int min=1 max={}\n\
             param name=lines value={} type=int min=1 max={MOST_LINES}\n\
             {tablebase}\n\
             wait",
            env!("CARGO_PKG_VERSION"),
            self.hash,
            TT_SIZE_OF_A_MEGABYTE + self.hash.max(1).ilog2(),
            self.threads,
            Engine::MOST_THREADS,
            self.lines,
        ))
    }

    fn set(&mut self, line: &Line) -> Result<(), Fault> {
        let value = line.require("value");
        match line.require("name")? {
            "variant" => {
                let variant = value.and_then(parse_variant);
                self.is_variant_refused = variant.is_err();
                self.variant = variant?;
            }
            name @ ("hash" | "tt-size") => {
                let hash = match name {
                    "hash" => count(name, value?, MOST_HASH, " megabytes")?,
                    _ => {
                        let bits = count(name, value?, 30, "")? as u32;
                        MOST_HASH.min(1 << bits.saturating_sub(TT_SIZE_OF_A_MEGABYTE))
                    }
                };
                let trial = Engine::new(DEFAULT_LIMITS).try_with_hash_megabytes(hash);
                trial.map_err(Error::new)?;
                self.rebuild(|engine| engine.with_hash_megabytes(hash))?;
                self.hash = hash;
            }
            "threads" => {
                let threads = count("threads", value?, Engine::MOST_THREADS, "")?;
                self.rebuild(|engine| engine.with_threads(threads))?;
                self.threads = threads;
            }
            "lines" => {
                let lines = count("lines", value?, MOST_LINES, "")?;
                self.rebuild(|engine| engine.with_lines(lines))?;
                self.lines = lines;
            }
            "tablebase" => {
                let folder = Some(value?).filter(|folder| !["", NO_FOLDER].contains(folder));
                let tablebase = folder
                    .map(Tablebase::open)
                    .transpose()
                    .map_err(Error::new)?;
                self.with_engine(|engine| engine.set_tablebase(tablebase.clone()))?;
                self.tablebase = tablebase;
            }
            // Clients send Scan's settings to every engine.
            _ => _ = value?,
        }
        Ok(())
    }

    fn go(&mut self, line: &Line) -> Result<(), Error> {
        if self.is_variant_refused {
            return Err(Error::new("the last variant was refused"));
        }
        let position = self.position.as_ref();
        let position = position.ok_or_else(|| Error::new("the last pos was refused"))?;
        let game = parse_game(self.variant, position)?;
        let engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        engine.check_weights(self.variant).map_err(Error::new)?;
        drop(engine);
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

    fn rebuild(&mut self, build: impl FnOnce(Engine) -> Engine) -> io::Result<()> {
        let spare = Engine::new(Limits::NONE);
        self.with_engine(|engine| *engine = build(std::mem::replace(engine, spare)))
    }
}

/// The value of a parameter that is from 1 to `most`.
fn count(name: &str, value: &str, most: usize, unit: &str) -> Result<usize, Error> {
    let count = value.parse().ok().filter(|n| (1..=most).contains(n));
    count.ok_or_else(|| Error::new(format!("{name} is from 1 to {most}{unit}")))
}
