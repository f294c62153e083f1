//! The engine's games against itself.

use std::fmt;

use draughts_core::{Color, Game, Position, Variant, random_openings};
use draughts_engine::training::Weights;
use draughts_engine::{Endgames, Engine, Evaluation, Limits, Score};
use indicatif::ProgressIterator;

use crate::Result;

/// A game that lasts this many plies is a draw.
const LONGEST_GAME: usize = 250;
/// How many random openings are looked at for each that is wanted.
const TRIES: usize = 1_000;

/// The settings of a run of games.
pub(crate) struct Games {
    pub(crate) variant: Variant,
    pub(crate) count: usize,
    pub(crate) nodes: u64,
    pub(crate) seed: u64,
}

/// A finished game.
pub(crate) struct Played {
    /// White's points.
    pub(crate) points: f64,
    /// Each position, with its search's score in men for White.
    pub(crate) scores: Vec<(Position, f64)>,
}

/// Games won, drawn and lost.
#[derive(Default)]
pub(crate) struct Tally([u32; 3]);

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [won, drawn, lost] = self.0;
        let percent = f64::from(100 * won + 50 * drawn) / f64::from(won + drawn + lost);
        write!(f, "{percent:.1}% (+{won} ={drawn} -{lost})")
    }
}

impl Games {
    /// Games in which both sides have the same weights.
    pub(crate) fn selfplay(&self, weights: Weights) -> Result<impl Iterator<Item = Played>> {
        let (mut white, mut black) = (self.engine(weights), self.engine(weights));
        let openings = self.openings(self.seed, self.count)?.into_iter().progress();
        Ok(openings.map(move |opening| play(opening, [&mut white, &mut black])))
    }

    /// The results of `weights`, with each opening played from both sides.
    pub(crate) fn score(&self, weights: Weights, rival: Weights) -> Result<Tally> {
        let (mut one, mut two) = (self.engine(weights), self.engine(rival));
        let mut tally = Tally::default();
        let openings = self.openings(!self.seed, self.count / 2)?;
        for opening in openings.into_iter().progress() {
            let as_white = play(opening.clone(), [&mut one, &mut two]).points;
            let as_black = 1.0 - play(opening, [&mut two, &mut one]).points;
            for points in [as_white, as_black] {
                tally.0[(2.0 - 2.0 * points) as usize] += 1;
            }
        }
        Ok(tally)
    }

    fn engine(&self, weights: Weights) -> Engine {
        Engine::new(Limits::nodes(self.nodes))
            .with_hash_megabytes(1)
            .with_endgames(Endgames::Never)
            .with_weights(self.variant, weights)
    }

    /// Games after eight random plies that lose no material.
    fn openings(&self, seed: u64, count: usize) -> Result<Vec<Game>> {
        let counter = Engine::new(Limits::depth(2)).with_hash_megabytes(0);
        let mut counter = counter.with_evaluation(Evaluation::Material);
        let is_even = |game: &Game| {
            let report = counter.search(game);
            report.is_some_and(|report| report.score() == Score::Estimate(0))
        };
        let tried = random_openings(self.variant, 8, seed).take(count.saturating_mul(TRIES));
        let openings = Vec::from_iter(tried.filter(is_even).take(count));
        if openings.len() < count {
            let found = openings.len();
            return Err(format!("only {found} even openings were found, of {count}").into());
        }
        Ok(openings)
    }
}

/// Plays a game out, with White first in `engines`.
fn play(mut game: Game, mut engines: [&mut Engine; 2]) -> Played {
    engines.iter_mut().for_each(|engine| engine.new_game(0));
    let mut scores = Vec::new();
    while game.plies() < LONGEST_GAME {
        let is_black = game.position().turn() == Color::Black;
        let Some(report) = engines[usize::from(is_black)].think(&game) else {
            break;
        };
        let men = report.score().men();
        scores.push((*game.position(), if is_black { -men } else { men }));
        game.play(report.best_move())
            .expect("the engine's moves are legal");
    }
    let winner = game.outcome().and_then(|outcome| outcome.winner());
    let points = winner.map_or(0.5, |winner| f64::from(winner == Color::White));
    Played { points, scores }
}
