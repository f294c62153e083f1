//! What the results say about strength.

use std::f64::consts::SQRT_2;
use std::fmt;

use crate::likelihood::{Sample, bisect, elo_of};

/// 95% of a normal distribution lies within this many standard deviations.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// One player's results against another, as evidence of strength. No figure is ever NaN.
///
/// ```
/// use match_table::Statistics;
///
/// let statistics = Statistics::from_games(60, 20, 20);
/// assert_eq!(statistics.score(), Some(0.7));
/// assert_eq!(statistics.elo().unwrap().difference().round(), 147.0);
/// assert!(statistics.likelihood_of_superiority() > 0.99);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statistics {
    /// Games or pairs, by the share of their points taken: 0, ¼, ½, ¾ and 1.
    counts: [u64; 5],
    paired: bool,
}

impl Statistics {
    /// From games that are independent of each other.
    pub const fn from_games(wins: u64, draws: u64, losses: u64) -> Self {
        Self {
            counts: [losses, 0, draws, 0, wins],
            paired: false,
        }
    }

    /// From the numbers of pairs in which the player took 0, ½, 1, 1½ and 2 points.
    pub const fn from_pairs(counts: [u64; 5]) -> Self {
        Self {
            counts,
            paired: true,
        }
    }

    /// The pentanomial counts as in [`Statistics::from_pairs`], or `None` for single games.
    pub fn pairs(&self) -> Option<[u64; 5]> {
        self.paired.then_some(self.counts)
    }

    /// The share of the points taken, from 0 to 1, with a draw as a half. `None` with no results.
    pub fn score(&self) -> Option<f64> {
        self.sample().map(Sample::mean)
    }

    /// How much stronger the player is, with a 95% interval. `None` with no results.
    ///
    /// The interval is a score interval, which is Wilson's where there are no draws. It keeps a
    /// width when every result is the same.
    pub fn elo(&self) -> Option<Elo> {
        let sample = self.sample()?;
        let mean = sample.mean();
        Some(Elo {
            difference: elo_of(mean),
            low: elo_of(bisect(0.0, mean, |score| sample.z(score) > Z_95)),
            high: elo_of(bisect(mean, 1.0, |score| sample.z(score) > -Z_95)),
        })
    }

    /// How likely it is that the player is the stronger, from 0 to 1. It is ½ with no results.
    pub fn likelihood_of_superiority(&self) -> f64 {
        self.sample()
            .map_or(0.5, |sample| libm::erfc(-sample.z(0.5) / SQRT_2) / 2.0)
    }

    pub(crate) fn sample(&self) -> Option<Sample> {
        Sample::new(self.counts)
    }
}

/// The score, the Elo estimate and the likelihood of superiority, on one line.
impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.paired { "pair" } else { "game" };
        let (Some(score), Some(elo)) = (self.score(), self.elo()) else {
            return write!(f, "no rated {unit}s, so no estimate");
        };
        let count: u128 = self.counts.into_iter().map(u128::from).sum();
        write!(
            f,
            "score {:.1}% over {count} {unit}{}, Elo {elo}, likelihood of superiority {:.1}%",
            100.0 * score,
            if count == 1 { "" } else { "s" },
            100.0 * self.likelihood_of_superiority(),
        )
    }
}

/// A difference in strength on the logistic Elo scale, with its 95% interval.
///
/// After nothing but wins the difference and the upper limit are infinite, and the lower limit says
/// what is known. Nothing but losses is the mirror image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    difference: f64,
    low: f64,
    high: f64,
}

impl Elo {
    /// The estimate.
    pub fn difference(&self) -> f64 {
        self.difference
    }

    /// The lower limit of the interval.
    pub fn low(&self) -> f64 {
        self.low
    }

    /// The upper limit of the interval.
    pub fn high(&self) -> f64 {
        self.high
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            difference,
            low,
            high,
        } = self;
        write!(f, "{difference:+.1} (95%: {low:+.1} to {high:+.1})")
    }
}
