//! The jobs behind `weights.rs`. They are tests only so that they can reach the private terms.
//! `docs/engine.md` says how to run them.

use std::str::FromStr;

use draughts_core::{Color, Game, Goal, Position, Variant, random_openings};

use super::terms::{TERMS, Term};
use super::{Evaluation, Weights, drawishness, fullness, white_less_black};
use crate::grid::{Grid, View};
use crate::search::Purpose;
use crate::{Endgames, Engine, Limits, Score, Stop};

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

fn setting<T: FromStr<Err: std::fmt::Debug>>(name: &str, default: T) -> T {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

/// The rows in a setting, as `fit` prints them, or else the weights that are compiled in.
fn weights_from(name: &str, variant: Variant) -> Weights {
    let mut weights = Weights::new(Evaluation::Standard, variant);
    if let Ok(rows) = std::env::var(name) {
        (weights.early, weights.late) = ([0; TERMS], [0; TERMS]);
        let words = Vec::from_iter(
            rows.split(['(', ')', ',', ' ', '\n'])
                .filter(|word| !word.is_empty()),
        );
        for row in words.chunks(3) {
            let term = Term::ALL
                .iter()
                .position(|term| format!("{term:?}") == row[0])
                .unwrap();
            [weights.early[term], weights.late[term]] = [1, 2].map(|at| row[at].parse().unwrap());
        }
    }
    weights
}

/// The terms of `TERMS`, or else those that have a weight.
fn chosen_terms(weights: &Weights) -> Vec<Term> {
    let names = setting("TERMS", String::new());
    let is_chosen = |&term: &Term| match names.as_str() {
        "" => (weights.early[term as usize], weights.late[term as usize]) != (0, 0),
        "all" => true,
        _ => names.split(',').any(|name| name == format!("{term:?}")),
    };
    Term::ALL.iter().copied().filter(is_chosen).collect()
}

fn engine(variant: Variant, weights: Weights) -> Engine {
    let engine = Engine::new(Limits::nodes(setting("NODES", 500))).with_hash_megabytes(1);
    engine
        .with_endgames(Endgames::Never)
        .with_weights(variant, weights)
}

/// Games after eight random plies that lose no material.
fn openings(variant: Variant, seed: u64) -> impl Iterator<Item = Game> {
    let judge = Engine::new(Limits::depth(2)).with_hash_megabytes(0);
    let mut judge = judge.with_evaluation(Evaluation::Material);
    random_openings(variant, 8, seed).filter(move |game| {
        judge
            .search(game)
            .is_some_and(|report| report.score() == Score::Estimate(0))
    })
}

/// Plays a game out, with White first in `engines`. Gives White's points, and each position with
/// the points that its search expected for White.
fn play(mut game: Game, mut engines: [&mut Engine; 2]) -> (f64, Vec<(Position, f64)>) {
    engines.iter_mut().for_each(|engine| engine.new_game(0));
    let mut expected = Vec::new();
    while game.outcome().is_none() && game.plies() < 250 {
        let is_black = game.position().turn() == Color::Black;
        let engine = &mut engines[usize::from(is_black)];
        let report = engine
            .run(&game, &Stop::new(), Purpose::Play, &mut |_| {})
            .unwrap();
        let men = report.score().men() * if is_black { -1.0 } else { 1.0 };
        expected.push((*game.position(), logistic(LOG_ODDS * men)));
        game.play(report.best_move()).unwrap();
    }
    let winner = game.outcome().and_then(|outcome| outcome.winner());
    (
        winner.map_or(0.5, |winner| f64::from(winner == Color::White)),
        expected,
    )
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// What each unknown is multiplied by in White's evaluation.
fn factors(position: &Position, weights: &Weights, terms: &[Term]) -> Vector {
    let (grid, white) = (
        Grid::of(position.variant().geometry()),
        View::of_white(position),
    );
    let counts = white_less_black(white, position.turn(), grid);
    let (pieces, full) = fullness(white, grid);
    let white_leads = (weights.evaluate(position) > 0) == (position.turn() == Color::White);
    let divisor = if weights.knows_draws {
        drawishness(white, white_leads)
    } else {
        1
    };
    let mut factors = [0.0; UNKNOWNS];
    for &term in terms {
        let count = f64::from(counts[term as usize]) / f64::from(divisor);
        let early = if STEADY.contains(&term) {
            1.0
        } else {
            f64::from(pieces) / f64::from(full)
        };
        // On a full board, a share of the pieces says no more than the count of men.
        factors[term as usize] = if term == Term::Swap {
            0.0
        } else {
            count * early
        };
        factors[TERMS + term as usize] = count * (1.0 - early);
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

/// Fits the weights to games that the present ones play, and prints them.
#[test]
#[ignore = "a tuning job"]
fn fit() {
    let variant = setting("VARIANT", Variant::ENGLISH);
    let weights = weights_from("WEIGHTS", variant);
    let terms = chosen_terms(&weights);
    let (mut white, mut black) = (engine(variant, weights), engine(variant, weights));
    let mut samples = Vec::new();
    for opening in openings(variant, setting("SEED", 1)).take(setting("GAMES", 2_000)) {
        let (mut points, expected) = play(opening, [&mut white, &mut black]);
        for (position, expected) in expected.iter().rev() {
            points = CARRY * points + (1.0 - CARRY) * expected;
            if !position.can_capture() && !position.is_threatened() {
                samples.push((factors(position, &weights, &terms), points));
            }
        }
    }
    let mut solution = regress(&samples);
    for &term in STEADY {
        solution[TERMS + term as usize] = solution[term as usize];
    }
    // The unit is what a spare man is worth with all that it adds to the other terms. In a
    // giveaway game that is next to nothing, so the odds set the unit.
    let kingless = samples
        .iter()
        .map(|sample| &sample.0)
        .filter(|f| f[Term::King as usize] == 0.0);
    let [worth, men] = kingless.fold([0.0; 2], |[worth, men], factors| {
        let lead = factors[Term::Man as usize];
        let value = dot(factors, &solution);
        [worth + value * lead, men + lead * lead]
    });
    let unit = if variant.goal() == Goal::Giveaway {
        LOG_ODDS
    } else {
        worth / men
    };
    for term in terms {
        let [early, late] =
            [0, TERMS].map(|at| (100.0 * solution[at + term as usize] / unit).round() as i16);
        println!("    ({term:?}, {early}, {late}),");
    }
}

/// Plays the evaluation against itself without each term in turn, and prints its score.
#[test]
#[ignore = "a tuning job"]
fn trial() {
    let variant = setting("VARIANT", Variant::ENGLISH);
    let weights = weights_from("WEIGHTS", variant);
    for term in chosen_terms(&weights) {
        let mut fewer = weights;
        (fewer.early[term as usize], fewer.late[term as usize]) = (0, 0);
        let score = score(variant, engine(variant, weights), engine(variant, fewer));
        println!("{term:?}: {:.1}%", 100.0 * score);
    }
}

/// Plays `WEIGHTS` against `RIVAL`, and prints its score.
#[test]
#[ignore = "a tuning job"]
fn challenge() {
    let variant = setting("VARIANT", Variant::ENGLISH);
    let [one, two] = ["WEIGHTS", "RIVAL"].map(|name| engine(variant, weights_from(name, variant)));
    println!("{:.1}%", 100.0 * score(variant, one, two));
}

/// The first engine's share of the points, over openings that `fit` has not seen.
fn score(variant: Variant, mut one: Engine, mut two: Engine) -> f64 {
    let pairs = setting("GAMES", 1_000) / 2;
    let pair = |opening: Game| {
        play(opening.clone(), [&mut one, &mut two]).0 + 1.0 - play(opening, [&mut two, &mut one]).0
    };
    openings(variant, 0).take(pairs).map(pair).sum::<f64>() / (2 * pairs) as f64
}
