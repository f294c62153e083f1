//! What a table remembers of how its games are played, and of the test that they serve.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Decision, Error, Sprt};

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
