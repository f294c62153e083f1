//! What a table remembers of how its games are played, and of the test that they serve.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Decision, Error, Sprt, Table, text};

/// The conditions that all of a table's games share, such as the rules and the clock, as named
/// texts. Once set, a term cannot change, so games played under other conditions cannot join them.
///
/// ```
/// use match_table::Table;
///
/// let mut table = Table::new("new", "old")?;
/// table.terms_mut().set("rules", "english")?;
/// assert!(table.terms_mut().set("rules", "russian").is_err());
/// assert_eq!(table.terms().get("rules"), Some("english"));
/// # Ok::<(), match_table::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Terms(BTreeMap<String, String>);

impl Terms {
    /// The value of a term.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Sets a term, or checks it if it is set already.
    ///
    /// # Errors
    ///
    /// It has another value.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let held = self.0.entry(name.into()).or_insert_with(|| value.into());
        if held == value {
            return Ok(());
        }
        Err(Error::TermDiffers {
            name: name.into(),
            held: held.clone(),
            given: value.into(),
        })
    }

    /// Each name with its value, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }

    /// Whether none is set.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A table's sequential test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Test {
    pub(crate) sprt: Sprt,
    /// Its first decision, and how many games had been played then.
    pub(crate) decided: Option<(Decision, u64)>,
}

/// An `Sprt` never holds NaN.
impl Eq for Test {}

impl Table {
    /// The conditions that its games are played under.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The same, to add to.
    pub fn terms_mut(&mut self) -> &mut Terms {
        &mut self.terms
    }

    /// Gives the table a sequential test, which it asks now and after every game or pair.
    ///
    /// ```
    /// use match_table::{Decision, Sprt, Table};
    ///
    /// let mut table = Table::new("new", "old")?;
    /// table.set_test(Sprt::new(0.0, 50.0)?)?;
    /// while table.decision() == Some(Decision::Continue) {
    ///     table.win("new")?;
    /// }
    /// (0..100).try_for_each(|_| table.win("old"))?;
    /// assert_eq!(table.decision(), Some(Decision::Accept));
    /// # Ok::<(), match_table::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It has another test.
    pub fn set_test(&mut self, sprt: Sprt) -> Result<(), Error> {
        match self.test() {
            Some(held) if held == sprt => Ok(()),
            Some(held) => Err(Error::TermDiffers {
                name: "test".into(),
                held: held.describe(),
                given: sprt.describe(),
            }),
            None => {
                let decided = None;
                self.test = Some(Test { sprt, decided });
                self.ask_test();
                Ok(())
            }
        }
    }

    /// Its sequential test.
    pub fn test(&self) -> Option<Sprt> {
        self.test.map(|test| test.sprt)
    }

    /// What its test says, or `None` if it has none. The first decision stands whatever is recorded
    /// later, unless the game that brought it is taken back.
    pub fn decision(&self) -> Option<Decision> {
        let decided = self.test?.decided;
        Some(decided.map_or(Decision::Continue, |(decision, _)| decision))
    }

    /// Brings the decision up to date after a result is recorded or taken back.
    pub(crate) fn ask_test(&mut self) {
        let (played, statistics) = (self.standing.played(), self.statistics());
        let Some(Test { sprt, decided }) = &mut self.test else {
            return;
        };
        if decided.is_none_or(|(_, games)| games > played) {
            let decision = sprt.decide(&statistics);
            *decided = (decision != Decision::Continue).then_some((decision, played));
        }
    }
}

/// For an error message.
pub(crate) fn quoted(value: &str) -> String {
    format!("\"{}\"", text::printable(value))
}
