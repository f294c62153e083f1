//! A search in the background, and the output that it shares with the session.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::Duration;

use draughts_core::{Game, Position};

use super::{Error, Line, move_text};
use crate::search::Purpose;
use crate::{Engine, Limits, Report, Stop, Tablebase};

/// What Scan answers when there is no move. Clients expect every `done` to have one.
pub(super) const NO_MOVE: &str = "done move=0-0";

/// Whole lines, from either thread.
pub(super) struct Output<W>(pub(super) Mutex<W>);

impl<W: Write> Output<W> {
    pub(super) fn send(&self, line: impl Display) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(format!("{line}\n").as_bytes())?;
        output.flush()
    }

    /// Clients split lines at equals signs, so a message holds none.
    pub(super) fn error(&self, error: &Error) -> io::Result<()> {
        self.send(Line::new("error").with("message", error.to_string().replace('=', "?")))
    }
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
        (engine, output): (&'scope Mutex<Engine>, &'scope Output<impl Write + Send>),
        game: Game,
        mut limits: Limits,
        purpose: Purpose,
        is_ponder: bool,
    ) -> Self {
        let (hold, released) = mpsc::channel();
        let ponder = is_ponder.then(|| (limits.take_time(), hold));
        let stop = Stop::new();
        let signal = stop.clone();
        let thread = scope.spawn(move || {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            engine.set_limits(limits);
            let report = engine.run(&game, &signal, purpose, &mut |report| {
                // The best line comes last, for clients that keep only the latest.
                let mut places = (0..report.lines().len()).rev();
                if places.any(|place| output.send(info(game.position(), report, place)).is_err()) {
                    signal.stop();
                }
            });
            if let Some(fault) = engine.tablebase().and_then(Tablebase::fault) {
                output.error(&Error::new(fault))?;
            }
            let _ = released.recv();
            let Some(report) = report else {
                return output.send(NO_MOVE);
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
