//! The conditions of a match or a tournament.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use draughts_core::{Game, Reason, Variant};
use draughts_engine::{Adjudication, MatchGame, Referee, Stop, TimeControl};
use draughts_pdn::Record;
use match_table::{Seat, Table, Terms};

use crate::entrant::AnyPlayer;
use crate::{Entrant, Error, Openings, files};

/// How often a contest that is waiting for a game looks up, to save or to stop.
pub(crate) const TICK: Duration = Duration::from_millis(20);
const MOST_THREADS: usize = 1024;

/// The conditions of a match or a tournament, and the files that it is kept in.
///
/// ```
/// use draughts_arena::{Contest, Entrant};
/// use draughts_core::Variant;
/// use match_table::Format;
///
/// # let folder = tempfile::tempdir()?;
/// # let (table, pdn) = (folder.path().join("t.json"), folder.path().join("t.pdn"));
/// let players = ["engine:depth=3", "engine:depth=1", "random"].map(|text| text.parse::<Entrant>().unwrap());
/// let contest = Contest::new(Variant::ENGLISH).with_table(&table).with_pdn(&pdn);
/// let played = contest.play_tournament(&players, Format::RoundRobin, 2, |_event| {})?;
/// assert_eq!(played.played(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Contest {
    pub(crate) rules: Variant,
    pub(crate) seed: u64,
    threads: usize,
    clock: Option<TimeControl>,
    margin: Duration,
    adjudication: Adjudication,
    pub(crate) openings: Option<Openings>,
    pub(crate) table: Option<PathBuf>,
    pub(crate) pdn: Option<PathBuf>,
    pub(crate) stop: Stop,
}

/// What a contest tells while it runs. `T` is its kind of table.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a, T> {
    /// The table as it stands: before the first game, and after each.
    Standing(&'a T),
    /// Something that a person should know, such as a forfeit.
    Warning(&'a str),
}

impl Contest {
    /// Under these rules, on all cores, with openings by lot, no clock and no files.
    pub fn new(rules: Variant) -> Self {
        Self {
            rules,
            seed: 0,
            threads: 0,
            clock: None,
            margin: Referee::MARGIN,
            adjudication: Adjudication::new(),
            openings: None,
            table: None,
            pdn: None,
            stop: Stop::new(),
        }
    }

    /// Sets the seed of the ballot and of the built-in players. It is 0 by default.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many games are played at once. 0 is one for each core. With a DamExchange player it
    /// is always one.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Gives this clock to each player that has none of its own.
    pub fn with_clock(self, clock: TimeControl) -> Self {
        Self {
            clock: Some(clock),
            ..self
        }
    }

    /// As [`Referee::with_margin`].
    pub fn with_margin(self, margin: Duration) -> Self {
        Self { margin, ..self }
    }

    /// As [`Referee::with_adjudication`].
    pub fn with_adjudication(self, adjudication: Adjudication) -> Self {
        Self {
            adjudication,
            ..self
        }
    }

    /// Plays these openings in order, each from both sides, in place of the ballot. One is passed
    /// over if it is of other rules, is over, or has the position of an earlier one.
    pub fn with_openings(self, openings: impl Into<Openings>) -> Self {
        let mut openings = openings.into();
        openings.games.retain(|game| game.variant() == self.rules);
        Self {
            openings: Some(openings),
            ..self
        }
    }

    /// Keeps the results in this file. A table that is there is continued, if its players and
    /// terms are the same. While a contest has it, another is refused.
    pub fn with_table(self, path: impl Into<PathBuf>) -> Self {
        Self {
            table: Some(path.into()),
            ..self
        }
    }

    /// Adds the games to this PDN file, in the encoding that it has.
    pub fn with_pdn(self, path: impl Into<PathBuf>) -> Self {
        Self {
            pdn: Some(path.into()),
            ..self
        }
    }

    /// When this signal is given, the games in progress are called off, the finished ones are
    /// saved, and the contest returns as it stands.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    pub(crate) fn openings(&self) -> Box<dyn Iterator<Item = Game> + Send> {
        match &self.openings {
            Some(openings) => Box::new(openings.clone().into_iter()),
            None => Box::new(draughts_engine::openings(self.rules, self.seed)),
        }
    }

    /// Tells what was repaired in reading the openings and in opening the PDN file.
    pub(crate) fn tell_of_files<T>(
        &self,
        mended: Option<String>,
        tell: &mut impl FnMut(Event<'_, T>),
    ) {
        let warnings = self.openings.iter().flat_map(Openings::warnings);
        warnings
            .chain(&mended)
            .for_each(|text| tell(Event::Warning(text)));
    }

    pub(crate) fn clock_of(&self, entrant: &Entrant) -> Option<TimeControl> {
        entrant.clock.or(self.clock)
    }

    pub(crate) fn threads(&self, entrants: &[Entrant]) -> usize {
        if entrants.iter().any(|entrant| entrant.endpoint().is_some()) {
            return 1;
        }
        let threads = NonZeroUsize::new(self.threads).or(thread::available_parallelism().ok());
        threads.map_or(1, usize::from).min(MOST_THREADS)
    }

    pub(crate) fn referee(&self, seats: [&Entrant; 2]) -> Referee {
        let referee = Referee::new()
            .with_margin(self.margin)
            .with_adjudication(self.adjudication);
        Seat::BOTH.into_iter().fold(referee, |referee, seat| {
            let clock = self.clock_of(seats[seat.index()]);
            clock.map_or(referee, |clock| referee.with_clock(seat, clock))
        })
    }

    /// Sets a table's terms, or checks them against those that it has.
    pub(crate) fn agree(
        &self,
        terms: &mut Terms,
        entrants: &[Entrant],
        names: &[String],
    ) -> Result<(), Error> {
        // One rule set may have several texts.
        if terms
            .get("rules")
            .and_then(|text| Variant::from_stored(text).ok())
            != Some(self.rules)
        {
            terms.set("rules", &self.rules.to_string())?;
        }
        let clock = self
            .clock
            .map_or("none".to_owned(), |clock| clock.to_string());
        terms.set("clock", &clock)?;
        if entrants
            .iter()
            .any(|entrant| self.clock_of(entrant).is_some())
        {
            terms.set("margin", &self.margin.as_secs_f64().to_string())?;
        }
        terms.set("adjudication", &self.adjudication.to_string())?;
        for (entrant, name) in entrants.iter().zip(names) {
            // A name that is the player's own text says it all, in whatever case and spacing.
            let text = entrant.to_string();
            let text = if entrant.name() == text { name } else { &text };
            terms.set(&format!("player {name}"), text)?;
        }
        Ok(())
    }

    /// Starts a player, so that one that cannot is found before any game is recorded.
    pub(crate) fn start<T>(
        &self,
        entrant: &Entrant,
        name: &str,
        tell: &mut dyn FnMut(Event<'_, T>),
    ) -> Result<AnyPlayer, Error> {
        if let Some(endpoint) = entrant
            .endpoint()
            .filter(|endpoint| endpoint.is_listening())
        {
            tell(Event::Warning(&format!(
                "waiting for {name} to connect to {endpoint}"
            )));
        }
        let started = entrant.start(self.rules, self.clock_of(entrant).is_some(), &self.stop);
        started.map_err(|fault| Error::CannotStart {
            player: name.to_owned(),
            fault,
        })
    }

    /// Scores are left out of a plain match between built-in players, which can be played again.
    pub(crate) fn record(
        &self,
        game: &MatchGame,
        round: u64,
        seats: [(&Entrant, &str); 2],
    ) -> Record {
        let is_plain =
            |entrant: &Entrant| entrant.is_built_in() && self.clock_of(entrant).is_none();
        let with_scores =
            self.adjudication != Adjudication::new() || !seats.iter().all(|seat| is_plain(seat.0));
        let players = seats.map(|(entrant, name)| (name, self.clock_of(entrant)));
        files::record(game, round, players, with_scores)
    }
}

/// Each entrant's name. Those that a table could not tell apart are numbered.
pub(crate) fn names(entrants: &[Entrant]) -> Vec<String> {
    let name = |(index, entrant): (usize, &Entrant)| {
        let is_alike = |other: &&Entrant| {
            matches!(
                Table::new(entrant.name(), other.name()),
                Err(match_table::Error::SameNames { .. })
            )
        };
        match entrants.iter().filter(is_alike).count() {
            0 | 1 => entrant.name().to_owned(),
            _ => format!("{} ({})", entrant.name(), index + 1),
        }
    };
    entrants.iter().enumerate().map(name).collect()
}

/// What to tell of a game that was lost on time or by forfeit.
pub(crate) fn mishap(game: &MatchGame, number: u64, names: [&str; 2]) -> Option<String> {
    let (Reason::Time(color) | Reason::Forfeit(color)) = game.game().outcome()?.reason() else {
        return None;
    };
    let name = names[game.seat(color).index()];
    Some(format!("game {number}, {name}: {}", game.ending()))
}
