//! The sequential probability ratio test.

use std::fmt;

use crate::likelihood::score_of;
use crate::{Error, Statistics};

/// Far beyond this, an expected score cannot be told from 0 or 1.
const MAX_ELO: f64 = 2000.0;

/// A sequential test of whether a player is `elo1` stronger (accept) or only `elo0` (reject).
///
/// Ask after every game or pair, and stop at the first answer that is not [`Decision::Continue`].
///
/// ```
/// use match_table::{Decision, Sprt, Table};
///
/// let sprt = Sprt::new(0.0, 20.0)?;
/// let mut table = Table::builder("new", "old").with_paired(true).build()?;
/// while sprt.decide(&table.statistics()) == Decision::Continue {
///     table.win("new")?;
///     table.draw()?;
/// }
/// assert_eq!(sprt.decide(&table.statistics()), Decision::Accept);
/// # Ok::<(), match_table::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    pub(crate) alpha: f64,
    pub(crate) beta: f64,
}

/// What an [`Sprt`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decision {
    /// The results favour `elo1`.
    Accept,
    /// The results favour `elo0`.
    Reject,
    /// More games are needed.
    Continue,
}

impl Decision {
    /// A lasting word for programs: `accept`, `reject` or `continue`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Accept => "accept",
            Self::Reject => "reject",
            Self::Continue => "continue",
        }
    }
}

impl Sprt {
    /// A test between two logistic Elo differences, with both error rates at 5%.
    ///
    /// # Errors
    ///
    /// `elo0` is not below `elo1`, or either is outside -2000 to 2000.
    pub fn new(elo0: f64, elo1: f64) -> Result<Self, Error> {
        let valid = -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO;
        valid
            .then_some(Self {
                elo0,
                elo1,
                alpha: 0.05,
                beta: 0.05,
            })
            .ok_or(Error::InvalidHypotheses)
    }

    /// Sets the chance of accepting when `elo0` is true (`alpha`), and of rejecting when `elo1` is
    /// true (`beta`).
    ///
    /// # Errors
    ///
    /// Either is not above 0, or they add up to 1 or more.
    pub fn with_error_rates(self, alpha: f64, beta: f64) -> Result<Self, Error> {
        let valid = alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0;
        valid
            .then_some(Self {
                alpha,
                beta,
                ..self
            })
            .ok_or(Error::InvalidErrorRates)
    }

    /// The log-likelihood ratios at which the test rejects and accepts, in that order.
    pub fn bounds(&self) -> (f64, f64) {
        let Self { alpha, beta, .. } = *self;
        (
            beta.ln() - (1.0 - alpha).ln(),
            (1.0 - beta).ln() - alpha.ln(),
        )
    }

    /// The evidence for `elo1` against `elo0`. It is 0 with no results.
    pub fn log_likelihood_ratio(&self, statistics: &Statistics) -> f64 {
        statistics.sample().map_or(0.0, |sample| {
            sample.log_likelihood(score_of(self.elo1)) - sample.log_likelihood(score_of(self.elo0))
        })
    }

    /// Whether these results settle the question.
    pub fn decide(&self, statistics: &Statistics) -> Decision {
        let (lower, upper) = self.bounds();
        match self.log_likelihood_ratio(statistics) {
            ratio if ratio >= upper => Decision::Accept,
            ratio if ratio <= lower => Decision::Reject,
            _ => Decision::Continue,
        }
    }

    pub(crate) fn describe(&self) -> String {
        format!(
            "Elo {} against {}, error rates {} and {}",
            self.elo0, self.elo1, self.alpha, self.beta
        )
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accept => "accept",
            Self::Reject => "reject",
            Self::Continue => "continue",
        })
    }
}
