//! The openings of a match.

use draughts_core::{Deck, Game, KingRange, Rules, random_openings};

use crate::{Engine, Evaluation, Limits, Score};

const RANDOM_PLIES: usize = 4;

type Openings<R> = Box<dyn Iterator<Item = Game<R>> + Send>;

/// Openings without end. None comes twice until all have been used.
pub(super) fn openings<R: Rules>(rules: R, seed: u64) -> Openings<R> {
    Box::new((0..).flat_map(move |round| {
        let mut pack = pack(rules, seed.wrapping_add(round));
        let first = pack.next().unwrap_or_else(|| Game::new(rules));
        std::iter::once(first).chain(pack)
    }))
}

/// The openings that a [`Match`](crate::Match) draws, each once, in the order of the seed: the
/// three-move deck where the rules suit it, and otherwise four random plies that lose no material.
///
/// ```
/// use draughts_core::{English, Russian};
/// use draughts_engine::ballot;
///
/// assert_eq!(ballot(English, 7).count(), 156);
/// assert!(ballot(Russian, 7).take(3).all(|game| game.plies() == 4));
/// ```
pub fn ballot<R: Rules>(rules: R, seed: u64) -> impl Iterator<Item = Game<R>> + Send {
    pack(rules, seed)
}

fn pack<R: Rules>(rules: R, seed: u64) -> Openings<R> {
    let cards = Deck::Tournament.shuffled(seed).into_iter();
    let deck: Result<Vec<_>, _> = cards.map(|card| card.game(rules)).collect();
    if let (Ok(deck), KingRange::Short) = (deck, rules.variant().king_range()) {
        return Box::new(deck.into_iter());
    }
    let judge = Engine::new(Limits::depth(4)).with_hash_megabytes(0);
    let mut judge = judge.with_evaluation(Evaluation::Material);
    Box::new(
        random_openings(rules, RANDOM_PLIES, seed).filter(move |game| {
            judge
                .search(game)
                .is_some_and(|report| report.score() == Score::Estimate(0))
        }),
    )
}
