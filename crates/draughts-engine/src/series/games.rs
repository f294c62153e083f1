//! Dealing a match's games to its threads, and giving them back in order.

use std::collections::{BTreeMap, HashSet};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fmt, iter};

use draughts_core::{Game, Rules, Variant};
use match_table::Seat;
use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;
use web_time::Instant;

use super::ballot::Openings;
use super::{Match, MatchGame};
use crate::{Fault, Player, Stop};

/// How many games a thread may get ahead of the earliest unfinished one.
const LEAD: u64 = 16;
/// How often a wait for a game looks whether the match has failed.
const TICK: Duration = Duration::from_millis(50);

/// A game to be played. Its slot counts from 0, and includes games that are set aside.
struct Fixture<R> {
    slot: u64,
    opening: Game<R>,
    first_mover: Seat,
    seeds: [u64; 2],
}

type Finished<R> = thread::Result<(u64, MatchGame<R>)>;

/// The games of a [`Match`] as they finish, in order. Dropping it calls the rest off: each thread
/// ends after the move that it is on. If a player panics, so does `next`.
#[must_use = "dropping it calls the match off"]
pub struct MatchGames<R: Rules = Variant> {
    /// The locks are only there to make this `Sync` and unwind safe.
    fixtures: Mutex<Box<dyn Iterator<Item = Fixture<R>> + Send>>,
    finished: Mutex<Receiver<Finished<R>>>,
    /// `None` once no fixture is left.
    dealer: Option<Sender<Fixture<R>>>,
    threads: Mutex<Vec<JoinHandle<()>>>,
    stop: Stop,
    /// The slots from `next` up to `dealt` are in play, or wait in `early`.
    next: u64,
    dealt: u64,
    early: BTreeMap<u64, MatchGame<R>>,
    /// By their numbers.
    ready: BTreeMap<u64, MatchGame<R>>,
    /// How many games have their number, and how many will have at the end.
    numbered: u64,
    last: u64,
    /// The fingerprint of each earlier game, with the parity of its slot.
    seen: HashSet<(u64, u64)>,
}

impl<R: Rules> MatchGames<R> {
    /// If the match has played half a pair, that pair's opening comes first.
    pub(super) fn start<A: Player<R>, B: Player<R>>(
        series: Match<R>,
        openings: Openings<R>,
        seen: HashSet<(u64, u64)>,
        one: impl Fn() -> A + Send + Sync + 'static,
        two: impl Fn() -> B + Send + Sync + 'static,
    ) -> Self {
        let (dealer, queue) = mpsc::channel::<Fixture<R>>();
        let (sender, finished) = mpsc::channel();
        let (shared, stop) = (Arc::new((Mutex::new(queue), one, two)), Stop::new());
        let referee = series.referee;
        let spawn = || {
            let (shared, stop, sender) = (shared.clone(), stop.clone(), sender.clone());
            thread::spawn(move || {
                let (queue, one, two) = &*shared;
                let next = || {
                    queue
                        .lock()
                        .ok()?
                        .recv()
                        .ok()
                        .filter(|_| !stop.is_stopped())
                };
                let work = || -> Option<()> {
                    let (mut one, mut two) = (one(), two());
                    loop {
                        let Fixture {
                            slot,
                            opening,
                            first_mover,
                            seeds,
                        } = next()?;
                        one.new_game(seeds[0]);
                        two.new_game(seeds[1]);
                        let game = referee.play(opening, first_mover, [&mut one, &mut two], &stop);
                        sender.send(Ok((slot, game?))).ok()?;
                    }
                };
                if let Err(cause) = panic::catch_unwind(AssertUnwindSafe(work)) {
                    let _ = sender.send(Err(cause));
                }
            })
        };
        let mut games = Self {
            threads: Mutex::new(iter::repeat_with(spawn).take(series.threads()).collect()),
            fixtures: Mutex::new(Box::new(fixtures(series, openings))),
            finished: Mutex::new(finished),
            dealer: Some(dealer),
            stop,
            next: series.played,
            dealt: series.played,
            early: BTreeMap::new(),
            ready: BTreeMap::new(),
            numbered: series.played,
            last: series.played.saturating_add(series.games),
            seen,
        };
        games.deal();
        games
    }

    /// As `next`, but it waits no longer than `time`.
    pub fn next_within(&mut self, time: Duration) -> Poll<Option<MatchGame<R>>> {
        let started = Instant::now();
        loop {
            self.deal();
            if let Some((_, game)) = self.ready.pop_first() {
                return Poll::Ready(Some(game));
            }
            if self.failure().is_some() {
                return Poll::Ready(None);
            }
            if self.next == self.dealt {
                self.dealer = None;
                return Poll::Ready(None);
            }
            if self.release() {
                continue;
            }
            let wait = time.saturating_sub(started.elapsed()).min(TICK);
            match unlocked(&mut self.finished).recv_timeout(wait) {
                Ok(Ok((slot, game))) => _ = self.early.insert(slot, game),
                Ok(Err(cause)) => panic::resume_unwind(cause),
                Err(RecvTimeoutError::Timeout) if started.elapsed() < time => {}
                Err(RecvTimeoutError::Timeout) => return Poll::Pending,
                Err(RecvTimeoutError::Disconnected) => return Poll::Ready(None),
            }
        }
    }

    /// Whether the games have ended short of the number asked for, as no unused opening is left.
    pub fn ran_out_of_openings(&self) -> bool {
        self.dealer.is_none() && self.next == self.dealt && self.numbered < self.last
    }

    /// Why the games have ended early, if a player has [stopped the match](Stop::fail).
    pub fn failure(&self) -> Option<&Fault> {
        self.stop.failure()
    }

    /// How many games were set aside, because they or the others of their pairs repeated a game.
    pub fn set_aside(&self) -> u64 {
        self.next - self.numbered
    }

    /// Calls the rest off, as dropping it does, and waits until every player has been dropped.
    pub fn finish(mut self) {
        self.stop.stop();
        self.dealer = None;
        for thread in unlocked(&mut self.threads).drain(..) {
            let _ = thread.join();
        }
    }

    fn deal(&mut self) {
        let wanted =
            (self.last - self.numbered).min(LEAD * unlocked(&mut self.threads).len() as u64);
        while let (Some(dealer), true) = (&self.dealer, self.dealt - self.next < wanted) {
            match unlocked(&mut self.fixtures).find(|fixture| fixture.slot == self.dealt) {
                Some(fixture) => {
                    // If every thread has panicked, the cause is waiting in `finished`.
                    let _ = dealer.send(fixture);
                    self.dealt += 1;
                }
                None => self.dealer = None,
            }
        }
    }

    /// Takes the next pair out of `early`, if it has finished. It is kept or set aside as a whole.
    fn release(&mut self) -> bool {
        let is_first_of_pair = self.next.is_multiple_of(2);
        let slots = self.next..(self.dealt).min((self.next | 1) + 1);
        if !slots.clone().all(|slot| self.early.contains_key(&slot)) {
            return false;
        }
        let games = Vec::from_iter(slots.clone().filter_map(|slot| self.early.remove(&slot)));
        let keys =
            (games.iter().map(MatchGame::fingerprint)).zip(slots.clone().map(|slot| slot % 2));
        let keys = Vec::from_iter(keys);
        if is_first_of_pair && keys.iter().any(|key| self.seen.contains(key)) {
            self.next += 2;
            self.dealt = self.dealt.max(self.next);
            return true;
        }
        self.next = slots.end;
        self.seen.extend(keys);
        for mut game in games {
            self.numbered += 1;
            game.number = self.numbered;
            self.ready.insert(self.numbered, game);
        }
        true
    }
}

/// Each opening twice, from the slot after the games that have been played.
fn fixtures<R: Rules>(
    series: Match<R>,
    openings: Openings<R>,
) -> impl Iterator<Item = Fixture<R>> + Send {
    let mut random = SplitMix64::seed_from_u64(series.seed);
    let seeds = iter::repeat_with(move || [random.next_u64(), random.next_u64()]);
    let seats = [series.first_mover, series.first_mover.other()];
    let games = openings.flat_map(move |opening| seats.map(|seat| (seat, opening.clone())));
    let slots = (0..)
        .zip(seeds)
        .skip_while(move |(slot, _)| *slot < series.played);
    let games = games.skip((series.played % 2) as usize);
    (slots.zip(games)).map(|((slot, seeds), (first_mover, opening))| Fixture {
        slot,
        opening,
        first_mover,
        seeds,
    })
}

fn unlocked<T>(lock: &mut Mutex<T>) -> &mut T {
    lock.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl<R: Rules> Iterator for MatchGames<R> {
    type Item = MatchGame<R>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Poll::Ready(game) = self.next_within(Duration::from_secs(60)) {
                return game;
            }
        }
    }
}

impl<R: Rules> Drop for MatchGames<R> {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

impl<R: Rules> fmt::Debug for MatchGames<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MatchGames")
            .field("next", &(self.numbered + 1 - self.ready.len() as u64))
            .finish_non_exhaustive()
    }
}
