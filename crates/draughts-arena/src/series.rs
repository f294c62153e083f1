//! A match between two entrants.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::task::Poll;

use draughts_engine::{Match, MatchGames};
use match_table::{Decision, Seat, Sprt, Table};

use crate::contest::{self, TICK};
use crate::entrant::AnyPlayer;
use crate::files::Ledger;
use crate::{Contest, Entrant, Error, Event, openings};

/// How a match stands after [`Contest::play_match`].
#[derive(Clone, Debug)]
pub struct PlayedMatch {
    table: Table,
    ran_out: bool,
}

impl PlayedMatch {
    /// Every game, with those of earlier runs.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Whether it stopped short because no unused opening was left.
    pub fn ran_out_of_openings(&self) -> bool {
        self.ran_out
    }
}

impl Contest {
    /// Plays so many more games of a match, as a [`Match`] does. It stops early once the table's
    /// test has decided or its series is over. A table keeps the `test` that it is given.
    ///
    /// # Errors
    /// If a player cannot start, the table is in use or has other players, terms or test, or a file
    /// cannot be read or written. The files then hold the same whole games.
    pub fn play_match(
        &self,
        entrants: &[Entrant; 2],
        games: u64,
        test: Option<Sprt>,
        mut tell: impl FnMut(Event<'_, Table>),
    ) -> Result<PlayedMatch, Error> {
        let (mut entrants, given) = (entrants.clone(), contest::names(entrants));
        let new = Table::builder(&given[0], &given[1])
            .with_paired(true)
            .build()?;
        let mut ledger = Ledger::open(new, self.table.as_deref())?;
        if [ledger.sheet.seat(&given[0])?, ledger.sheet.seat(&given[1])?] != Seat::BOTH {
            entrants.reverse();
        }
        let names = Seat::BOTH.map(|seat| ledger.sheet.name(seat).to_owned());
        if let Some(path) = self
            .table
            .as_deref()
            .filter(|_| ledger.sheet.terms().is_empty())
        {
            self.adopt(&ledger.sheet, path, &mut tell)?;
        }
        let agree = |table: &mut Table| {
            self.agree(table.terms_mut(), &entrants, &names)?;
            Ok(test.map_or(Ok(()), |test| table.set_test(test))?)
        };
        agree(&mut ledger.sheet)?;
        self.tell_of_files(ledger.open_pdn(self.pdn.as_deref(), &names)?, &mut tell);
        if ledger.sheet.standing().is_over() {
            return Err(match_table::Error::SeriesOver.into());
        }
        if is_decided(&ledger.sheet) {
            ledger.begin(agree)?;
            tell(Event::Warning(
                "the table's test is decided already, so no game is played",
            ));
            return Ok(PlayedMatch {
                table: ledger.sheet,
                ran_out: false,
            });
        }

        let one = self.supply(
            &entrants[0],
            self.start(&entrants[0], &names[0], &mut tell)?,
        );
        let two = self.supply(
            &entrants[1],
            self.start(&entrants[1], &names[1], &mut tell)?,
        );
        ledger.begin(agree)?;
        let series = Match::new(self.rules, games)
            .with_seed(self.seed)
            .with_threads(self.threads(&entrants))
            .with_referee(self.referee(entrants.each_ref()));
        let mut games = series.play_from(self.openings(), &ledger.sheet, one, two);
        let seats = [0, 1].map(|seat| (&entrants[seat], names[seat].as_str()));
        let recorded = self.record_games(&mut games, &mut ledger, seats, &mut tell);
        let (ran_out, set_aside) = (games.ran_out_of_openings(), games.set_aside());
        let saved = ledger.save();
        let failure = games.failure().cloned().map(Error::Stopped);
        games.finish();
        recorded.and(saved).and(failure.map_or(Ok(()), Err))?;

        let table = ledger.sheet;
        let ran_out = ran_out && !is_decided(&table);
        if set_aside > 0 {
            let text = format!(
                "{set_aside} games were set aside, as their pairs repeated an earlier game"
            );
            tell(Event::Warning(&text));
        }
        if ran_out {
            tell(Event::Warning(&format!(
                "stopped after {} games: no unused opening is left, and a repeated game is no evidence",
                table.standing().played()
            )));
        }
        Ok(PlayedMatch { table, ran_out })
    }

    fn record_games(
        &self,
        games: &mut MatchGames,
        ledger: &mut Ledger<Table>,
        seats: [(&Entrant, &str); 2],
        tell: &mut impl FnMut(Event<'_, Table>),
    ) -> Result<(), Error> {
        tell(Event::Standing(&ledger.sheet));
        while !(self.stop.is_stopped()
            || ledger.sheet.standing().is_over()
            || is_decided(&ledger.sheet))
        {
            match games.next_within(TICK) {
                Poll::Ready(None) => break,
                Poll::Ready(Some(game)) => {
                    let number = game.number();
                    ledger.add(number, game.report(), || self.record(&game, number, seats))?;
                    if let Some(text) = contest::mishap(&game, number, seats.map(|seat| seat.1)) {
                        tell(Event::Warning(&text));
                    }
                    tell(Event::Standing(&ledger.sheet));
                    // The other game of the pair is ready too, and goes in the same save.
                    if number % 2 == 1 {
                        continue;
                    }
                }
                Poll::Pending => {}
            }
            ledger.save_if_due()?;
        }
        Ok(())
    }

    /// Gives the player that has been started to the first thread, and a new one to each other.
    fn supply(
        &self,
        entrant: &Entrant,
        started: AnyPlayer,
    ) -> impl Fn() -> AnyPlayer + Send + Sync + use<> {
        let (has_clock, entrant) = (self.clock_of(entrant).is_some(), entrant.clone());
        let started = Mutex::new(Some(started));
        move || {
            let started = started
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take();
            started.unwrap_or_else(|| entrant.player(has_clock))
        }
    }

    /// A table with no terms does not say how its games were played, but its openings give a clue.
    fn adopt(
        &self,
        table: &Table,
        path: &Path,
        tell: &mut impl FnMut(Event<'_, Table>),
    ) -> Result<(), Error> {
        if let Some(opening) = openings::first_foreign(table, self.rules) {
            let (opening, rules) = (opening.escape_debug(), self.rules);
            let reason =
                format!("its games are of other rules: {opening} is no opening of {rules}");
            return Err(Error::wrong(path, reason));
        }
        let mut seen = HashSet::new();
        let mut openings = table.rows().step_by(2).filter_map(|row| row.opening());
        if openings.any(|opening| !seen.insert(opening)) {
            let text = "the table's earlier games repeat openings, so its Elo and test may rest on repeated games";
            tell(Event::Warning(text));
        }
        Ok(())
    }
}

fn is_decided(table: &Table) -> bool {
    table
        .decision()
        .is_some_and(|decision| decision != Decision::Continue)
}
