//! What an engine says after `go`.

use draughts_core::{Action, Position};

use super::line::Line;
use super::notation::parse_move;
use crate::{Fault, Reply, Score};

/// More than this in answer to one command is a flood.
const MOST_LINES: usize = 100_000;
const MOST_BYTES: usize = 16 << 20;

/// Reads the lines that a Hub engine sends after `go`, for a client with its own way to get them.
///
/// ```
/// use draughts_core::{Position, Variant};
/// use draughts_engine::{Score, hub::Answer};
///
/// let (position, mut answer) = (Position::new(Variant::INTERNATIONAL), Answer::new());
/// assert_eq!(answer.read(&position, "info depth=9 score=0.12")?, None);
/// let reply = answer.read(&position, "done move=32-28")?.unwrap();
/// assert_eq!(reply.score(), Some(Score::Estimate(12)));
/// # Ok::<(), draughts_engine::Fault>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Answer {
    lines: usize,
    bytes: usize,
    score: Option<Score>,
    /// The last line that is not in the protocol.
    nonsense: Option<Fault>,
    /// Whether the engine has put an error down to its tablebase, as ours does.
    pub(super) blames_tablebase: bool,
}

impl Answer {
    /// Before the first line.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a line, and gives the move and its last score once the line is `done`. As the protocol
    /// asks, a line that is not understood is passed over.
    ///
    /// # Errors
    /// If the line reports an error, `done` has no legal move, or the engine has sent more than
    /// 100,000 lines or 16 MiB.
    pub fn read(&mut self, position: &Position, text: &str) -> Result<Option<Reply>, Fault> {
        let Some(line) = self.screen(text)? else {
            return Ok(None);
        };
        if line.command() == "info" {
            let men = line.number::<f64>("score").ok().flatten();
            self.score = men.and_then(Score::from_men).or(self.score);
        }
        if line.command() != "done" {
            return Ok(None);
        }
        let text = line
            .get("move")
            .ok_or_else(|| Fault::new("it sent done with no move"))?;
        let mv = parse_move(position, text)
            .map_err(|error| Fault::new(format_args!("an illegal move: {error}")))?;
        let reply = Reply::new(Some(Action::Move(mv)));
        Ok(Some(
            self.score.map_or(reply, |score| reply.with_score(score)),
        ))
    }

    /// The line, if it is one of the protocol's and no reason to give up on the engine.
    pub(super) fn screen(&mut self, text: &str) -> Result<Option<Line>, Fault> {
        (self.lines, self.bytes) = (self.lines + 1, self.bytes + text.len());
        if self.lines > MOST_LINES || self.bytes > MOST_BYTES {
            return Err(Fault::new("it flooded its output"));
        }
        let command = text.split_whitespace().next().unwrap_or_default();
        match (command, Line::parse(text)) {
            ("error", line) => {
                let field = |name| line.as_ref().ok()?.get(name);
                self.blames_tablebase = field("cause") == Some("tablebase");
                let message = field("message").unwrap_or(text);
                Err(Fault::new(format_args!("it reported an error: {message}")))
            }
            ("done", Err(error)) => Err(Fault::new(format_args!("an unreadable done: {error}"))),
            ("id" | "param" | "wait" | "ready" | "pong" | "info" | "done", Ok(line)) => {
                Ok(Some(line))
            }
            ("", _) => Ok(None),
            _ => {
                self.nonsense = Some(Fault::new(String::from_iter(text.chars().take(60))));
                Ok(None)
            }
        }
    }

    /// Adds to a fault what the engine said in place of an answer.
    pub(super) fn explain(&self, fault: Fault) -> Fault {
        match &self.nonsense {
            Some(line) => Fault::new(format_args!("{fault}, after the unknown line `{line}`")),
            None => fault,
        }
    }
}
