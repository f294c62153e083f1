use match_table::{Decision, Error, Series, Sprt, Statistics};

use crate::played;

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!(
        (found - expected).abs() <= within,
        "{found} is not {expected}"
    );
}

/// The expected figures come from SciPy, which maximised the likelihood over the five
/// probabilities themselves (SLSQP), with no Lagrange multiplier.
#[test]
fn figures_match_an_independent_computation() {
    let sprt = Sprt::new(0.0, 5.0).unwrap();
    for (counts, [difference, low, high, superiority, ratio]) in [
        (
            [20, 0, 20, 0, 60],
            [147.191, 82.089, 211.282, 1.00000, 0.70725],
        ),
        (
            [2, 0, 1, 0, 2],
            [0.000, -252.321, 252.321, 0.50000, -0.00065],
        ),
        (
            [0, 0, 50, 0, 0],
            [0.000, -24.831, 24.831, 0.50000, -0.72474],
        ),
        (
            [39, 2226, 31451, 2412, 40],
            [0.903, 0.240, 1.566, 0.99622, -68.71870],
        ),
        (
            [5, 20, 45, 25, 5],
            [8.688, -23.518, 40.421, 0.70575, 0.12027],
        ),
        (
            [1, 4, 10, 12, 3],
            [70.437, 2.809, 132.874, 0.97885, 0.28897],
        ),
        (
            [0, 0, 7, 3, 0],
            [52.512, -59.344, 141.398, 0.88966, 0.14288],
        ),
        (
            [12, 30, 41, 15, 2],
            [-61.434, -95.418, -28.225, 0.00023, -1.03679],
        ),
    ] {
        let statistics = Statistics::from_pairs(counts);
        let elo = statistics.elo().unwrap();
        assert_near(elo.difference(), difference, 1e-3);
        assert_near(elo.low(), low, 1e-3);
        assert_near(elo.high(), high, 1e-3);
        assert_near(statistics.likelihood_of_superiority(), superiority, 1e-5);
        assert_near(sprt.log_likelihood_ratio(&statistics), ratio, 1e-4);
    }
}

/// The limits are those of SciPy's `binomtest(..).proportion_ci(method="wilson")`.
#[test]
fn without_draws_the_interval_is_wilsons() {
    let score = |elo: f64| 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    for (wins, losses, low, high) in [
        (7, 3, 0.396_778_147, 0.892_208_733),
        (10, 0, 0.722_467_200, 1.0),
        (530, 470, 0.499_010_309, 0.560_760_085),
    ] {
        let elo = Statistics::from_games(wins, 0, losses).elo().unwrap();
        assert_near(score(elo.low()), low, 1e-9);
        assert_near(score(elo.high()), high, 1e-9);
    }
}

#[test]
fn superiority_in_single_games_ignores_draws() {
    // (10 - 6) / √(10 + 6) is one standard deviation.
    for draws in [0, 7, 10_000] {
        let statistics = Statistics::from_games(10, draws, 6);
        assert_near(statistics.likelihood_of_superiority(), 0.841_344_746, 1e-9);
    }
}

#[test]
fn extreme_results_are_put_honestly() {
    for ((wins, draws, losses), text) in [
        ((0, 0, 0), "no rated games, so no estimate"),
        (
            (10, 0, 0),
            "score 100.0% over 10 games, Elo +inf (95%: +166.2 to +inf), likelihood of superiority 99.9%",
        ),
        (
            (0, 0, 10),
            "score 0.0% over 10 games, Elo -inf (95%: -inf to -166.2), likelihood of superiority 0.1%",
        ),
        (
            (0, 50, 0),
            "score 50.0% over 50 games, Elo +0.0 (95%: -24.8 to +24.8), likelihood of superiority 50.0%",
        ),
    ] {
        assert_eq!(
            Statistics::from_games(wins, draws, losses).to_string(),
            text
        );
    }
    let sprt = Sprt::new(0.0, 5.0).unwrap();
    for (draws, decision) in [
        (0, Decision::Continue),
        (10, Decision::Continue),
        (1000, Decision::Reject),
    ] {
        assert_eq!(sprt.decide(&Statistics::from_games(0, draws, 0)), decision);
    }
}

#[test]
fn no_counts_give_nan_or_a_disordered_interval() {
    let sizes = [0, 1, 3, 1_000_000, u64::MAX];
    let tests = [(0.0, 5.0), (-2000.0, 2000.0)].map(|(a, b)| Sprt::new(a, b).unwrap());
    for code in 1..5usize.pow(5) {
        let statistics =
            Statistics::from_pairs([1, 5, 25, 125, 625].map(|place| sizes[code / place % 5]));
        let elo = statistics.elo().unwrap();
        assert!(
            elo.low() <= elo.difference() && elo.difference() <= elo.high(),
            "{statistics:?}"
        );
        assert!(
            (0.0..=1.0).contains(&statistics.likelihood_of_superiority()),
            "{statistics:?}"
        );
        for sprt in tests {
            assert!(
                sprt.log_likelihood_ratio(&statistics).is_finite(),
                "{statistics:?}"
            );
        }
    }
}

#[test]
fn only_finished_pairs_count() {
    let statistics = played(Series::OpenEnded, true, "AB==A=B").statistics();
    assert_eq!(statistics, Statistics::from_pairs([0, 0, 2, 1, 0]));
    assert_eq!(
        played(Series::OpenEnded, true, "A").statistics().elo(),
        None
    );
}

#[test]
fn a_test_needs_sensible_terms() {
    for (elo0, elo1) in [
        (5.0, 5.0),
        (5.0, 0.0),
        (f64::NAN, 5.0),
        (0.0, f64::INFINITY),
    ] {
        assert_eq!(Sprt::new(elo0, elo1), Err(Error::InvalidHypotheses));
    }
    let sprt = Sprt::new(0.0, 5.0).unwrap();
    for (alpha, beta) in [(0.0, 0.05), (0.5, 0.5), (0.05, f64::NAN)] {
        assert_eq!(
            sprt.with_error_rates(alpha, beta),
            Err(Error::InvalidErrorRates)
        );
    }
    let (lower, upper) = sprt.with_error_rates(0.05, 0.1).unwrap().bounds();
    assert_near(lower, -2.251_292, 1e-6);
    assert_near(upper, 2.890_372, 1e-6);
}
