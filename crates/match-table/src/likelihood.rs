//! The likeliest distribution of results that has a given expected score.
//!
//! Results `x` in `0..=1` were seen with frequencies `p`. Among distributions with mean `s`, the
//! likeliest is `q = p / (1 + λ(x - s))`, where the Lagrange multiplier `λ` makes the mean come out
//! right. `λ` is confined to `-1/(1-s) ..= 1/s`; at either limit the probability left over goes to
//! an extreme result that was never seen. That is why all wins or all draws need no special case.
//! The interval, the likelihood of superiority and the sequential test all come from `λ`.

/// Counts of results worth 0, ¼, ½, ¾ and 1. There is at least one result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample([f64; 5]);

impl Sample {
    pub(crate) fn new(counts: [u64; 5]) -> Option<Self> {
        (counts != [0; 5]).then(|| Self(counts.map(|count| count as f64)))
    }

    pub(crate) fn mean(self) -> f64 {
        self.sum(|x| x) / self.sum(|_| 1.0)
    }

    /// How many standard errors the mean lies above `score`, with the variance that `q` has.
    pub(crate) fn z(self, score: f64) -> f64 {
        // The mean's excess over `score` equals λ times that variance.
        let excess = self.sum(|x| x - score);
        (excess * self.multiplier(score))
            .abs()
            .sqrt()
            .copysign(excess)
    }

    /// The log-likelihood of `q`, less that of `p`.
    pub(crate) fn log_likelihood(self, score: f64) -> f64 {
        let lambda = self.multiplier(score);
        -self.sum(|x| (lambda * (x - score)).ln_1p())
    }

    fn multiplier(self, score: f64) -> f64 {
        // Staying just inside the limits keeps every divisor above zero after rounding.
        let inside = 1.0 - 16.0 * f64::EPSILON;
        bisect(-inside / (1.0 - score), inside / score, |lambda| {
            self.sum(|x| (x - score) / (1.0 + lambda * (x - score))) > 0.0
        })
    }

    /// The sum of `f` over the results seen.
    fn sum(self, f: impl Fn(f64) -> f64) -> f64 {
        let seen = self.0.into_iter().zip([0.0, 0.25, 0.5, 0.75, 1.0]);
        seen.filter(|&(count, _)| count > 0.0)
            .map(|(count, x)| count * f(x))
            .sum()
    }
}

/// The point between `low` and `high` where `below` turns false. Neither end is tried.
pub(crate) fn bisect(mut low: f64, mut high: f64, below: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if middle <= low || middle >= high {
            break;
        }
        if below(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low.midpoint(high)
}

/// The expected score of a player this many Elo points stronger, on the logistic curve.
pub(crate) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The inverse of [`score_of`]. It is infinite at 0 and 1.
pub(crate) fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}
