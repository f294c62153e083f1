//! Work on several threads, and word of how it goes.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use crate::Error;
use crate::material::Material;

/// How far a build or a check has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    done: u64,
    total: u64,
    material: Material,
}

impl Progress {
    /// The work that is done, in the units of [`total`](Self::total).
    pub fn done(&self) -> u64 {
        self.done
    }

    /// All the work of this run, in entries of tables.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The ending that is being worked on, as in the name of its file: `2m1k-0m2k`.
    pub fn material(&self) -> String {
        self.material.to_string()
    }
}

pub(crate) type Listener<'a> = &'a mut (dyn FnMut(&Progress) -> ControlFlow<()> + Send);

/// The threads of a build or a check, and whoever hears from them.
pub(crate) struct Workers<'a> {
    pub(crate) threads: usize,
    listener: Mutex<(Progress, Listener<'a>)>,
}

/// Zero stands for one on each core, and more than a few on each would only take memory.
pub fn thread_count(threads: usize) -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    match threads {
        0 => cores,
        _ => threads.min(4 * cores),
    }
}

impl<'a> Workers<'a> {
    pub(crate) fn new(threads: usize, total: u64, listener: Listener<'a>) -> Self {
        let progress = Progress {
            done: 0,
            total,
            material: Material::default(),
        };
        let listener = Mutex::new((progress, listener));
        Self { threads, listener }
    }

    /// Names the ending that the work is now for.
    pub(crate) fn turn_to(&self, ending: Material) {
        lock(&self.listener).0.material = ending;
    }

    /// Counts some entries as done, and gives the listener a chance to stop the work.
    pub(crate) fn report(&self, entries: u64) -> Result<(), Error> {
        let (progress, listener) = &mut *lock(&self.listener);
        progress.done += entries;
        match listener(progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Stopped),
        }
    }
}

/// A panic elsewhere leaves nothing in this crate half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shares items out among threads until one fails. Each thread has a state of its own, and they are
/// returned.
///
/// # Errors
/// The first that `work` gives.
pub fn in_parallel<T, S: Default + Send, E: Send + Sync>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut S, T) -> Result<(), E> + Sync,
) -> Result<Vec<S>, E> {
    let (items, states, failure) = (Mutex::new(items), Mutex::new(Vec::new()), OnceLock::new());
    let next = || lock(&items).next().filter(|_| failure.get().is_none());
    let worker = || {
        let mut state = S::default();
        while let Some(item) = next() {
            if let Err(error) = work(&mut state, item) {
                failure.get_or_init(|| error);
            }
        }
        lock(&states).push(state);
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // Without this thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    let states = std::mem::take(&mut *lock(&states));
    failure.into_inner().map_or(Ok(states), Err)
}
