//! Calling work off: on a signal, at a deadline, or because of a fault.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

/// A fault's message is cut to this many characters.
const LONGEST_FAULT: usize = 300;
/// How often a wait looks whether it has been called off.
pub(crate) const TICK: Duration = Duration::from_millis(50);

/// Ends a search from another thread, or from its own report. Clones share one signal, which is
/// never taken back: make a new one for each search.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Signal>);

#[derive(Debug, Default)]
struct Signal {
    due: Mutex<Option<Instant>>,
    failure: OnceLock<Fault>,
}

impl Stop {
    /// A signal that has not been given.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the signal. The search returns the best that it has found.
    pub fn stop(&self) {
        self.stop_after(Duration::ZERO);
    }

    /// Gives the signal because of a fault that no player is to blame for, such as a damaged file. A
    /// match then ends, and the games in progress are not counted.
    pub fn fail(&self, fault: Fault) {
        self.0.failure.get_or_init(|| fault);
        self.stop();
    }

    /// The first fault that was given to [`fail`](Self::fail).
    pub fn failure(&self) -> Option<&Fault> {
        self.0.failure.get()
    }

    /// Whether the signal has been given.
    pub fn is_stopped(&self) -> bool {
        let due = *self.0.due.lock().unwrap_or_else(PoisonError::into_inner);
        due.is_some_and(|due| Instant::now() >= due)
    }

    pub(crate) fn stop_after(&self, time: Duration) {
        let mut due = self.0.due.lock().unwrap_or_else(PoisonError::into_inner);
        *due = due
            .iter()
            .copied()
            .chain(Instant::now().checked_add(time))
            .min();
    }
}

/// A wait for another program, which ends at a time or when a [`Stop`] is given.
#[derive(Debug)]
pub struct Deadline<'a> {
    started: Instant,
    time: Duration,
    stop: &'a Stop,
}

impl<'a> Deadline<'a> {
    /// How long a program may take to start or to answer, where nothing else says.
    pub const USUAL: Duration = Duration::from_secs(30);

    /// This long from now.
    pub fn new(time: Duration, stop: &'a Stop) -> Self {
        let started = Instant::now();
        Self {
            started,
            time,
            stop,
        }
    }

    /// How long to block before asking again. It is never zero.
    ///
    /// # Errors
    /// If the wait is over. The message says that no `wanted` thing came.
    pub fn next_wait(&self, wanted: &str) -> Result<Duration, Fault> {
        let seconds = self.time.as_secs_f64();
        match self.time.saturating_sub(self.started.elapsed()) {
            _ if self.stop.is_stopped() => Err(Fault::new("it was called off")),
            Duration::ZERO => Err(Fault::new(format!(
                "no {wanted} came within {seconds:.1} s"
            ))),
            left => Ok(left.min(TICK)),
        }
    }

    /// Whether the time is up.
    pub fn has_passed(&self) -> bool {
        self.started.elapsed() >= self.time
    }
}

/// Why a player cannot go on, such as a crash. It forfeits the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

impl Fault {
    /// The message may quote an outside program, so it is cut short and its control characters are
    /// spelt out.
    pub fn new(message: impl fmt::Display) -> Self {
        let mut text = String::new();
        for (index, c) in message.to_string().chars().enumerate() {
            match c {
                _ if index == LONGEST_FAULT => return Self(text + "..."),
                '"' | '\'' | '\\' => text.push(c),
                char::REPLACEMENT_CHARACTER => text.push('?'),
                _ => text.extend(c.escape_debug()),
            }
        }
        Self(text)
    }
}
