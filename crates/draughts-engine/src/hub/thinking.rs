//! A search in the background, and the output that it shares with the server.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::Duration;

use draughts_core::{Game, Position};

use super::error::Error;
use super::line::Line;
use super::notation::move_text;
use crate::search::{Purpose, Request};
use crate::{Engine, Limits, Report, SearchError, Stop, Tablebase};

/// What Scan answers when there is no move. Clients expect every `done` to have one.
pub(super) const NO_MOVE: &str = "done move=0-0";

/// Whole lines, from either thread.
pub(super) struct Output<'a>(pub(super) Mutex<&'a mut (dyn Write + Send)>);

impl Output<'_> {
    pub(super) fn send(&self, line: impl Display) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(format!("{line}\n").as_bytes())?;
        output.flush()
    }

    pub(super) fn error(&self, error: &Error) -> io::Result<()> {
        self.send(error_line(error))
    }
}

/// Clients split lines at equals signs, so a message holds none.
fn error_line(error: impl Display) -> Line {
    Line::new("error").with("message", error.to_string().replace('=', "?"))
}

/// What a `go` asks for.
pub(super) struct Go {
    pub(super) game: Game,
    pub(super) limits: Limits,
    pub(super) is_analysis: bool,
    pub(super) is_ponder: bool,
}

pub(super) struct Thinking<'scope> {
    thread: ScopedJoinHandle<'scope, io::Result<()>>,
    stop: Stop,
    /// While pondering: the time that a hit starts, and a sender whose end lets `done` go out.
    ponder: Option<(Option<Duration>, mpsc::Sender<()>)>,
}

impl<'scope> Thinking<'scope> {
    /// On a game that is over there is nothing to search, and `done` has Scan's move `0-0`.
    pub(super) fn start(
        scope: &'scope Scope<'scope, '_>,
        engine: &'scope Mutex<Engine>,
        output: &'scope Output<'_>,
        Go {
            game,
            mut limits,
            is_analysis,
            is_ponder,
        }: Go,
    ) -> Self {
        let purpose = if is_analysis {
            Purpose::Analyse
        } else {
            Purpose::Play
        };
        let (hold, released) = mpsc::channel();
        let ponder = is_ponder.then(|| (limits.take_time(), hold));
        let stop = Stop::new();
        let signal = stop.clone();
        let thread = scope.spawn(move || {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let request = Request {
                limits,
                stop: &signal,
                purpose,
            };
            let report = engine.run(&game, request, &mut |report| {
                // The best line comes last, for clients that keep only the latest.
                let mut places = (0..report.lines().len()).rev();
                if places.any(|place| output.send(info(game.position(), report, place)).is_err()) {
                    signal.stop();
                }
            });
            if let Some(fault) = engine.tablebase().and_then(Tablebase::fault) {
                output.send(error_line(fault).with("cause", "tablebase"))?;
            }
            let _ = released.recv();
            let report = match report {
                Ok(report) => report,
                Err(SearchError::GameOver(_)) => return output.send(NO_MOVE),
                Err(error) => return output.error(&Error::new(error)).and(output.send(NO_MOVE)),
            };
            let moves = ["move", "ponder"].iter().zip(report.line());
            output.send(moves.fold(Line::new("done"), |done, (name, &mv)| {
                done.with(name, move_text(game.position(), mv))
            }))
        });
        Self {
            thread,
            stop,
            ponder,
        }
    }

    /// The expected move was played: the clock starts.
    pub(super) fn ponder_hit(&mut self) {
        if let Some((Some(time), _)) = self.ponder.take() {
            self.stop.stop_after(time);
        }
    }

    /// Stops the search, and waits for its `done`.
    pub(super) fn finish(self) -> io::Result<()> {
        self.stop.stop();
        drop(self.ponder);
        self.thread
            .join()
            .unwrap_or_else(|cause| std::panic::resume_unwind(cause))
    }
}

fn info(position: &Position, report: &Report, place: usize) -> Line {
    let variation = &report.lines()[place];
    let (seconds, nodes) = (report.time().as_secs_f64(), report.nodes());
    let line = Vec::from_iter(variation.line().iter().map(|&mv| move_text(position, mv)));
    let millions_a_second = nodes as f64 / seconds.max(1e-6) / 1e6;
    let info = match report.lines().len() {
        1 => Line::new("info"),
        _ => Line::new("info").with("line", place + 1),
    };
    info.with("depth", report.depth())
        .with("score", format!("{:.2}", variation.score().men()))
        .with("nodes", nodes)
        .with("time", format!("{seconds:.3}"))
        .with("nps", format!("{millions_a_second:.1}"))
        .with("pv", line.join(" "))
}
