//! The conditions of a match or a tournament.

use std::path::PathBuf;
use std::time::Duration;

use draughts_core::Variant;
use draughts_engine::{Adjudication, Referee, Stop, TimeControl};
use match_table::{Table, Terms};

use crate::sheet::Supply;
use crate::{Entrant, Error, Openings};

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
    pub(crate) threads: usize,
    clock: Option<TimeControl>,
    pub(crate) margin: Duration,
    pub(crate) adjudication: Adjudication,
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

    pub(crate) fn openings(&self) -> Supply {
        match &self.openings {
            Some(openings) => Box::new(openings.clone().into_iter()),
            None => Box::new(draughts_engine::openings(self.rules, self.seed)),
        }
    }

    pub(crate) fn clock_of(&self, entrant: &Entrant) -> Option<TimeControl> {
        entrant.clock.or(self.clock)
    }

    /// Each entrant's name. One without a `name=` keeps the spelling under which a table `holds` it.
    /// Those that a table could not tell apart are numbered.
    pub(crate) fn names(&self, entrants: &[Entrant], holds: &[String]) -> Vec<String> {
        let is_held = |name: &str| holds.iter().any(|held| are_alike(unnumbered(held), name));
        let names = Vec::from_iter(entrants.iter().map(|entrant| {
            let is_sought = entrant.name.is_none() && !is_held(entrant.name());
            let mut held = holds
                .iter()
                .map(|held| unnumbered(held))
                .filter(|_| is_sought);
            held.find(|held| self.describes(held, entrant))
                .unwrap_or(entrant.name())
        }));
        let numbered = |(index, name): (usize, &&str)| match names
            .iter()
            .filter(|other| are_alike(name, other))
            .count()
        {
            0 | 1 => name.to_string(),
            _ => format!("{name} ({})", index + 1),
        };
        names.iter().enumerate().map(numbered).collect()
    }

    /// Whether a text from a table is that of a player who plays as this one does.
    fn describes(&self, text: &str, entrant: &Entrant) -> bool {
        text.parse()
            .is_ok_and(|other: Entrant| other.identity(self.rules) == entrant.identity(self.rules))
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
            let term = format!("player {name}");
            // A table may also hold the text that the player was given as, or only a custom player's name.
            let is_agreed = |held: &str| {
                (held == name && entrant.is_custom()) || self.describes(unnumbered(held), entrant)
            };
            if !terms.get(&term).is_some_and(is_agreed) {
                terms.set(&term, &entrant.identity(self.rules))?;
            }
            if let Some(hash) = entrant.fingerprint() {
                terms.set(&format!("program of {name}"), &format!("#{hash:016x}"))?;
            }
        }
        Ok(())
    }
}

fn are_alike(one: &str, two: &str) -> bool {
    matches!(
        Table::new(one, two),
        Err(match_table::Error::SameNames { .. })
    )
}

/// A name without a number such as ` (2)`.
fn unnumbered(name: &str) -> &str {
    let parts = name
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once(" ("));
    parts
        .filter(|(_, number)| number.parse::<usize>().is_ok())
        .map_or(name, |(name, _)| name)
}
