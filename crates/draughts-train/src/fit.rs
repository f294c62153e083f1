//! Logistic regression of the weights on the results of games.

use draughts_core::{Goal, Position};
use draughts_engine::training::{TERMS, Term, Weights};

use crate::Result;
use crate::games::Games;

/// An early and a late weight for each term.
const UNKNOWNS: usize = 2 * TERMS;
type Vector = [f64; UNKNOWNS];

/// The terms that have one weight throughout. Most of them seldom occur on a full board.
const STEADY: &[Term] = &[
    Term::Man,
    Term::King,
    Term::FirstKing,
    Term::FreeKing,
    Term::Hunt,
    Term::Runaway,
];
/// What a man's lead adds to the log-odds of a point.
const LOG_ODDS: f64 = 1.5;
/// A position's label is the searches' scores from there on, and at last the result, each counting
/// this much of the one before (temporal differences). Results alone are too noisy.
const CARRY: f64 = 0.95;

/// New weights for `terms`, from the games that `weights` play.
pub(crate) fn fit(games: &Games, weights: &Weights, terms: &[Term]) -> Result<Weights> {
    let mut samples = Vec::new();
    for played in games.selfplay(*weights)? {
        let mut points = played.points;
        for (position, men) in played.scores.iter().rev() {
            points = CARRY * points + (1.0 - CARRY) * logistic(LOG_ODDS * men);
            if !position.can_capture() && !position.is_threatened() {
                samples.push((factors(position, weights, terms), points));
            }
        }
    }
    let mut solution = regress(&samples);
    for &term in STEADY {
        solution[TERMS + term as usize] = solution[term as usize];
    }
    // The unit is what a spare man is worth with all that it adds to the other terms. In a
    // giveaway game that is next to nothing, so the odds set the unit.
    let all = samples.iter().map(|sample| &sample.0);
    let kingless = all.filter(|factors| factors[Term::King as usize] == 0.0);
    let [worth, men] = kingless.fold([0.0; 2], |[worth, men], factors| {
        let lead = factors[Term::Man as usize];
        [worth + dot(factors, &solution) * lead, men + lead * lead]
    });
    let is_man_the_unit = games.variant.goal() != Goal::Giveaway && worth > 0.0;
    let unit = if is_man_the_unit {
        worth / men
    } else {
        LOG_ODDS
    };
    let scaled = |at: usize| (100.0 * solution[at] / unit).round() as i16;
    let mut fitted = *weights;
    fitted.early = std::array::from_fn(scaled);
    fitted.late = std::array::from_fn(|term| scaled(TERMS + term));
    Ok(fitted)
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// What each unknown is multiplied by in White's evaluation.
fn factors(position: &Position, weights: &Weights, terms: &[Term]) -> Vector {
    let [early, late] = weights.factors(position);
    let mut factors = [0.0; UNKNOWNS];
    for &term in terms {
        let at = term as usize;
        (factors[at], factors[TERMS + at]) = match term {
            _ if STEADY.contains(&term) => (early[at] + late[at], 0.0),
            // On a full board, a share of the pieces says no more than the count of men.
            Term::Swap => (0.0, late[at]),
            _ => (early[at], late[at]),
        };
    }
    factors
}

/// Logistic regression by Newton's method, with a small pull toward zero.
fn regress(samples: &[(Vector, f64)]) -> Vector {
    const PULL: f64 = 50.0;
    let mut solution = [0.0; UNKNOWNS];
    for _ in 0..5 {
        let mut slope = solution.map(|weight| -PULL * weight);
        let mut curvature = [[0.0; UNKNOWNS]; UNKNOWNS];
        for (factors, points) in samples {
            let expected = logistic(dot(factors, &solution));
            for (i, factor) in factors
                .iter()
                .enumerate()
                .filter(|(_, factor)| **factor != 0.0)
            {
                slope[i] += (points - expected) * factor;
                let scale = expected * (1.0 - expected) * factor;
                curvature[i]
                    .iter_mut()
                    .zip(factors)
                    .for_each(|(c, f)| *c += scale * f);
            }
        }
        // Gauss-Seidel, for the step that the curvature turns into the slope.
        let mut step = [0.0; UNKNOWNS];
        for i in (0..UNKNOWNS).cycle().take(5_000 * UNKNOWNS) {
            let residual = slope[i] - dot(&curvature[i], &step) - PULL * step[i];
            step[i] += residual / (curvature[i][i] + PULL);
        }
        solution
            .iter_mut()
            .zip(step)
            .for_each(|(weight, step)| *weight += step);
    }
    solution
}

fn dot(a: &Vector, b: &Vector) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
