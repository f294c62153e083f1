//! A match between two entrants.

use std::collections::HashSet;
use std::path::Path;

use match_table::{Seat, Sprt, Table};

use crate::files::Ledger;
use crate::sheet::Sheet;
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
    /// Plays so many more games of a match, as a [`Match`](draughts_engine::Match) does. It stops early once the table's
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
        let (mut entrants, given) = (entrants.clone(), self.names(entrants, &[]));
        let new = Table::builder(&given[0], &given[1])
            .with_paired(true)
            .build()?;
        let mut ledger = Ledger::open(new, self.table.as_deref())?;
        let names = ledger.sheet.players();
        let given = self.names(&entrants, &names);
        if [ledger.sheet.seat(&given[0])?, ledger.sheet.seat(&given[1])?] != Seat::BOTH {
            entrants.reverse();
        }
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
        if ledger.sheet.standing().is_over() {
            return Err(match_table::Error::SeriesOver.into());
        }
        if ledger.sheet.is_finished() {
            tell(Event::Warning(
                "the table's test is decided already, so no game is played",
            ));
        }
        let ran_out = self.run(&mut ledger, &entrants, games, &agree, &mut tell)?;
        Ok(PlayedMatch {
            table: ledger.sheet,
            ran_out,
        })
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
