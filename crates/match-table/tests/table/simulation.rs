//! Seeded matches between players of known strength. `--nocapture` prints the rates.

use match_table::{Decision, Sprt, Statistics};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// A match in which player one's expected score is `score`.
struct Match {
    score: f64,
    draws: f64,
    /// How much score the opening gives to whoever starts. With none, games are not paired.
    bias: f64,
    random: Xoshiro256PlusPlus,
}

impl Match {
    fn new(elo: f64, draws: f64, bias: f64) -> Self {
        let score = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
        Self {
            score,
            draws,
            bias,
            random: Xoshiro256PlusPlus::seed_from_u64(5),
        }
    }

    fn half_points(&mut self, score: f64) -> usize {
        let wins = score - self.draws / 2.0;
        assert!(wins >= 0.0 && wins + self.draws <= 1.0);
        let roll = self.random.next_u64() as f64 / u64::MAX as f64;
        usize::from(roll < wins) + usize::from(roll < wins + self.draws)
    }

    /// Adds one game or pair to the counts.
    fn play(&mut self, counts: &mut [u64; 5]) -> Statistics {
        let first = self.half_points(self.score + self.bias);
        if self.bias == 0.0 {
            counts[2 * first] += 1;
            return Statistics::from_games(counts[4], counts[2], counts[0]);
        }
        counts[first + self.half_points(self.score - self.bias)] += 1;
        Statistics::from_pairs(*counts)
    }
}

#[test]
fn the_interval_covers_the_true_difference() {
    const MATCHES: u32 = 4000;
    for (elo, draws, bias, length, expected) in [
        (0.0, 0.3, 0.0, 200, 0.94..0.96),
        (100.0, 0.3, 0.0, 1000, 0.94..0.96),
        (30.0, 0.3, 0.25, 200, 0.94..0.96),
        // With few decisive results the interval errs on the wide side.
        (50.0, 0.3, 0.0, 10, 0.94..0.99),
        (500.0, 0.05, 0.0, 20, 0.94..0.99),
        (10.0, 0.9, 0.02, 50, 0.94..1.0),
    ] {
        let mut series = Match::new(elo, draws, bias);
        let covered = (0..MATCHES).filter(|_| {
            let mut counts = [0; 5];
            let statistics = (0..length).fold(None, |_, _| Some(series.play(&mut counts)));
            let found = statistics.unwrap().elo().unwrap();
            (found.low()..=found.high()).contains(&elo)
        });
        let rate = covered.count() as f64 / f64::from(MATCHES);
        println!("Elo {elo}, draws {draws}, bias {bias}, length {length}: coverage {rate}");
        assert!(expected.contains(&rate), "{rate}");
    }
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    const MATCHES: u32 = 1500;
    for (elo1, draws, bias) in [(50.0, 0.3, 0.0), (30.0, 0.3, 0.25), (15.0, 0.9, 0.02)] {
        let sprt = Sprt::new(0.0, elo1).unwrap();
        for (elo, wrong) in [(0.0, Decision::Accept), (elo1, Decision::Reject)] {
            let mut series = Match::new(elo, draws, bias);
            let errors = (0..MATCHES).filter(|_| {
                let mut counts = [0; 5];
                let mut decisions =
                    std::iter::repeat_with(|| sprt.decide(&series.play(&mut counts)));
                decisions.find(|&decision| decision != Decision::Continue) == Some(wrong)
            });
            let rate = errors.count() as f64 / f64::from(MATCHES);
            println!("0 against {elo1}, draws {draws}, bias {bias}: wrongly {wrong} {rate}");
            // Three standard errors above 5%.
            assert!((0.005..0.067).contains(&rate), "{rate}");
        }
    }
}
