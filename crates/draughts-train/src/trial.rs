//! A match between two engines, which a sequential test (SPRT) may end early.

use draughts_engine::Weights;
use draughts_engine::tuning::Pruning;
use match_table::{Decision, Seat, Sprt, Table};

use crate::matches::{Effort, Terms, side};
use crate::selfplay::engine;
use crate::{Result, files};

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct Trial {
    /// The most openings to play, each from both sides
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    pub(crate) pairs: u64,
    #[command(flatten)]
    pub(crate) effort: Effort,
    /// The gain that the test tells from none. With 0, every pair is played
    #[arg(long, value_name = "ELO", default_value_t = 15)]
    pub(crate) elo: u16,
}

impl Trial {
    /// The results of the first weights, which search with `pruning`.
    pub(crate) fn run(
        &self,
        terms: Terms<'_>,
        [new, old]: [&Weights; 2],
        pruning: Pruning,
    ) -> Result<(Decision, String)> {
        let sprt = (self.elo > 0)
            .then(|| Sprt::new(0.0, self.elo.into()))
            .transpose()?;
        let decide = |table: &Table| {
            sprt.map_or(Decision::Continue, |sprt| sprt.decide(&table.statistics()))
        };
        let job = files::fingerprint((terms.job, terms.variant, terms.seed, self.effort), &[]);
        let terms = Terms { job, ..terms };
        let mut table = terms.table(pairs_of)?;
        let sides = [(new, pruning), (old, Pruning::default())].map(|(weights, pruning)| {
            side(engine(weights, self.effort.limits()), move |_| pruning)
        });
        terms.play(&mut table, self.pairs, sides, |table| {
            decide(table) != Decision::Continue
        })?;

        let verdict = match decide(&table) {
            Decision::Accept => "accepted: ",
            Decision::Reject => "rejected: ",
            Decision::Continue if sprt.is_some() => "undecided: ",
            Decision::Continue => "",
        };
        let ([won, lost], drawn) = (
            Seat::BOTH.map(|seat| table.standing().wins(seat)),
            table.standing().draws(),
        );
        Ok((
            decide(&table),
            format!("{verdict}+{won} ={drawn} -{lost}, {}", table.statistics()),
        ))
    }
}

/// From how many pairs gave 0 to 4 half points, and how many games were lost, drawn and won.
fn pairs_of(numbers: &[usize]) -> Option<Vec<[usize; 2]>> {
    let &[none, one, two, three, four, _, drawn, _] = numbers else {
        return None;
    };
    let both_drawn = drawn.checked_sub(one)?.checked_sub(three)? / 2;
    let counts = [
        none,
        one,
        both_drawn,
        two.checked_sub(both_drawn)?,
        three,
        four,
    ];
    let kinds = [[0, 0], [0, 1], [1, 1], [0, 2], [1, 2], [2, 2]]
        .into_iter()
        .zip(counts);
    let pairs = kinds.flat_map(|(pair, count)| std::iter::repeat_n(pair, count));
    Some(pairs.take(1 << 24).collect())
}
