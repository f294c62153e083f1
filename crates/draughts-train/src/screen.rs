//! Tries many changes to the search's constants at once.
//!
//! For each pair of games, every change goes to one side or the other by lot. So all the games
//! count for each change, and the others only add a little noise.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use draughts_core::{Game, Position, Variant};
use draughts_engine::tuning::Pruning;
use draughts_engine::{Weights, openings, read_opening};
use match_table::{GameResult, Seat, Statistics};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::changes::Changes;
use crate::matches::{Effort, Terms, side};
use crate::selfplay::engine;
use crate::{Result, files};

#[derive(Debug, clap::Args)]
#[command(mut_arg("match_nodes", |nodes| nodes.default_value("10000")))]
pub(crate) struct Screen {
    /// Each is `NAME=N`, or several that go together: `NAME=N,NAME=N`
    #[arg(required = true, value_name = "CHANGE")]
    changes: Vec<Changes>,
    /// Changes that both sides have
    #[arg(long, value_name = "LIST")]
    search: Option<Changes>,
    /// How many openings to play, each from both sides
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    pairs: u64,
    #[command(flatten)]
    effort: Effort,
    /// Keeps the results, to go on from
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
}

impl Screen {
    /// A line for each change, with what it gains.
    pub(crate) fn run(&self, variant: Variant, weights: &Weights, seed: u64) -> Result<String> {
        let settings = (&self.changes, &self.search, self.effort, variant, seed);
        let job = files::fingerprint(settings, &[weights]);
        let terms = Terms {
            variant,
            seed,
            job,
            results: self.results.as_deref(),
        };
        let pairs_of = |all: &[usize]| {
            all.iter()
                .map(|&sum| (sum <= 4).then_some([sum / 2, sum - sum / 2]))
                .collect()
        };
        let (mut table, owners) = (
            terms.table(pairs_of)?,
            Arc::new(lots(variant, seed, self.changes.len())),
        );
        let common = Changes::apply(&self.search, Pruning::default());
        let sides = [0, 1].map(|seat| {
            let (changes, owners) = (self.changes.clone(), owners.clone());
            side(engine(weights, self.effort.limits()), move |opening| {
                let own = changes
                    .iter()
                    .zip(owners(opening))
                    .filter(|(_, owner)| *owner == seat);
                Changes::apply(own.map(|(change, _)| change), common)
            })
        });
        terms.play(&mut table, self.pairs, sides, |_| false)?;

        let (rows, mut tallies) = (
            Vec::from_iter(table.rows()),
            vec![[0; 5]; self.changes.len()],
        );
        for pair in rows.chunks_exact(2) {
            let opening = pair[0]
                .opening()
                .and_then(|text| read_opening(variant, text));
            let points = pair.iter().map(|row| match row.result() {
                Some(GameResult::Win(seat)) => 2 * usize::from(seat == Seat::One),
                _ => 1,
            });
            let points: usize = points.sum();
            for (tally, owner) in tallies
                .iter_mut()
                .zip(owners(&opening.ok_or("a game has no opening")?))
            {
                tally[[points, 4 - points][owner]] += 1;
            }
        }
        let mut summary = String::new();
        for (change, tally) in self.changes.iter().zip(tallies) {
            writeln!(summary, "{change}: {}", Statistics::from_pairs(tally))?;
        }
        Ok(summary)
    }
}

/// For an opening, the side that gets each change. The lots are drawn in the order of the openings.
fn lots(variant: Variant, seed: u64, changes: usize) -> impl Fn(&Game) -> Vec<usize> + Send + Sync {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let draw = move |game: Game| {
        (
            *game.position(),
            Vec::from_iter((0..changes).map(|_| random.random_range(0..2))),
        )
    };
    let state = Mutex::new((
        HashMap::<Position, _>::new(),
        openings(variant, seed).map(draw),
    ));
    move |opening| {
        let (drawn, rest) = &mut *state.lock().expect("drawing does not panic");
        while !drawn.contains_key(opening.position())
            && let Some((position, owners)) = rest.next()
        {
            drawn.entry(position).or_insert(owners);
        }
        drawn.get(opening.position()).cloned().unwrap_or_default()
    }
}
