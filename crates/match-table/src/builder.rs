//! The terms of a new series.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::result::Details;
use crate::{Error, Seat, Series, Standing, Table, text};

/// The terms of a new series, from [`Table::builder`].
///
/// ```
/// use match_table::{Series, Table};
///
/// let table = Table::builder("Alice", "Ben")
///     .with_series(Series::BestOf(6))
///     .with_paired(true)
///     .with_toss(2024)
///     .build()?;
/// println!("{} starts", table.name(table.first_mover()));
/// # Ok::<(), match_table::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TableBuilder {
    names: [String; 2],
    series: Series,
    paired: bool,
    first_mover: Seat,
}

impl TableBuilder {
    pub(crate) fn new(one: &str, two: &str) -> Self {
        Self {
            names: [one.to_owned(), two.to_owned()],
            series: Series::OpenEnded,
            paired: false,
            first_mover: Seat::One,
        }
    }

    /// When the series ends. It is open-ended by default.
    pub fn with_series(self, series: Series) -> Self {
        Self { series, ..self }
    }

    /// Whether games go in pairs, the same opening from both sides, as in a ballot series.
    pub fn with_paired(self, paired: bool) -> Self {
        Self { paired, ..self }
    }

    /// Who has the first move in game 1. It is [`Seat::One`] by default.
    pub fn with_first_mover(self, first_mover: Seat) -> Self {
        Self {
            first_mover,
            ..self
        }
    }

    /// Tosses for the first move in game 1. A seed always gives the same toss.
    pub fn with_toss(self, seed: u64) -> Self {
        let heads = SplitMix64::seed_from_u64(seed).next_u64() >> 63 == 0;
        self.with_first_mover(if heads { Seat::One } else { Seat::Two })
    }

    /// Makes the table, with game 1 open.
    ///
    /// # Errors
    ///
    /// A name is refused as in [`Table::new`], the series has length 0, or it is paired and the
    /// best of an odd number.
    pub fn build(self) -> Result<Table, Error> {
        let [one, two] = &self.names;
        let (one, two) = (text::name(one)?, text::name(two)?);
        if text::key(&one) == text::key(&two) {
            return Err(Error::SameNames { one, two });
        }
        match self.series {
            Series::BestOf(0) | Series::FirstTo(0) => return Err(Error::EmptySeries),
            Series::BestOf(games) if self.paired && games % 2 == 1 => {
                return Err(Error::OddPairedSeries { games });
            }
            _ => {}
        }
        Ok(Table {
            names: [one, two],
            first_mover: self.first_mover,
            closed: Vec::new(),
            open: Details::default(),
            standing: Standing {
                series: self.series,
                paired: self.paired,
                games: [0; 3],
            },
            pairs: [0; 5],
            unrated: [0; 3],
            seen: Default::default(),
            terms: Default::default(),
            test: None,
        })
    }
}

impl Table {
    /// An open-ended series in which `one` has the first move in game 1.
    ///
    /// Names may be in any script. They are trimmed, and each run of spaces becomes one.
    ///
    /// # Errors
    ///
    /// A name is empty or holds a control character, or the two differ only by case or spacing.
    pub fn new(one: &str, two: &str) -> Result<Self, Error> {
        Self::builder(one, two).build()
    }

    /// Starts a series on other terms than [`Table::new`].
    pub fn builder(one: &str, two: &str) -> TableBuilder {
        TableBuilder::new(one, two)
    }
}
