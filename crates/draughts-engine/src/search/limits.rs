//! When a search ends.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How far a search may go. It ends at the first limit that it meets, except that depth 1 may take
/// up to 100,000 nodes to finish.
///
/// With no time limit a search is deterministic: a new engine that is asked the same questions
/// gives the same answers.
///
/// ```
/// use std::time::Duration;
/// use draughts_engine::Limits;
///
/// let limits = Limits::depth(12).with_time(Duration::from_millis(100));
/// assert_ne!(limits, Limits::NONE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
}

impl Limits {
    /// No limit. The search runs until it is stopped, proves a result or reaches depth 100.
    pub const NONE: Self = Self {
        depth: None,
        nodes: None,
        time: None,
    };

    /// A depth in plies. Forced lines are followed further, and unpromising ones less far.
    pub const fn depth(plies: u32) -> Self {
        Self::NONE.with_depth(plies)
    }

    /// A number of positions to visit.
    pub const fn nodes(nodes: u64) -> Self {
        Self::NONE.with_nodes(nodes)
    }

    /// A time for each search.
    pub const fn time(time: Duration) -> Self {
        Self::NONE.with_time(time)
    }

    /// Adds a limit on [`depth`](Self::depth).
    #[must_use]
    pub const fn with_depth(mut self, plies: u32) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Adds a limit on [`nodes`](Self::nodes).
    #[must_use]
    pub const fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Adds a limit on [`time`](Self::time).
    #[must_use]
    pub const fn with_time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }
}

/// Ends a search from another thread, or from its own report. Clones share one signal, which is
/// never taken back: make a new one for each search.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Mutex<Option<Instant>>>);

impl Stop {
    /// A signal that has not been given.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the signal. The search returns the best that it has found.
    pub fn stop(&self) {
        self.stop_after(Duration::ZERO);
    }

    /// Whether the signal has been given.
    pub fn is_stopped(&self) -> bool {
        let due = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        due.is_some_and(|due| Instant::now() >= due)
    }

    pub(crate) fn stop_after(&self, time: Duration) {
        let mut due = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *due = due
            .iter()
            .copied()
            .chain(Instant::now().checked_add(time))
            .min();
    }
}
