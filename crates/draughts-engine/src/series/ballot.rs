//! The openings of a match.

use draughts_core::{Color, Deck, Game, KingRange, Rules, random_openings};

use crate::{Engine, Evaluation, Limits, Score};

const FIRST_PLIES: usize = 4;
/// The lengths that follow. The first is so much longer that an opening seldom lies on the path of
/// an earlier game.
const LATER_PLIES: [usize; 3] = [10, 16, 22];
/// Openings must be level in material if `FEWEST_LEVEL` of the first `SAMPLE` are.
const SAMPLE: usize = 400;
const FEWEST_LEVEL: usize = 10;

pub(super) type Openings<R> = Box<dyn Iterator<Item = Game<R>> + Send>;

/// Every opening that a [`Match`](crate::Match) can draw: the [`ballot`], then random openings of
/// 10, 16 and 22 plies.
///
/// ```
/// use draughts_core::English;
/// use draughts_engine::openings;
///
/// assert_eq!(openings(English, 7).nth(156).map(|game| game.plies()), Some(10));
/// ```
pub fn openings<R: Rules>(rules: R, seed: u64) -> impl Iterator<Item = Game<R>> + Send {
    let longer = LATER_PLIES.into_iter();
    ballot(rules, seed).chain(longer.flat_map(move |plies| drawn(rules, plies, seed)))
}

/// The openings that a [`Match`](crate::Match) draws first, each once, in the order of the seed:
/// the three-move deck where the rules suit it, and otherwise four random plies that lose no
/// material. Where nearly every opening loses some, any will do that is not a forced win.
///
/// ```
/// use draughts_core::{English, Russian};
/// use draughts_engine::ballot;
///
/// assert_eq!(ballot(English, 7).count(), 156);
/// assert!(ballot(Russian, 7).take(3).all(|game| game.plies() == 4));
/// ```
pub fn ballot<R: Rules>(rules: R, seed: u64) -> impl Iterator<Item = Game<R>> + Send {
    let cards = Deck::Tournament.shuffled(seed).into_iter();
    let deck: Result<Vec<_>, _> = cards.map(|card| card.game(rules)).collect();
    match deck {
        Ok(deck) if rules.variant().king_range() == KingRange::Short => Box::new(deck.into_iter()),
        _ => drawn(rules, FIRST_PLIES, seed),
    }
}

fn drawn<R: Rules>(rules: R, plies: usize, seed: u64) -> Openings<R> {
    let scored = move |is_wanted: fn(&Game<R>) -> bool| {
        let engine = Engine::new(Limits::depth(4)).with_hash_megabytes(0);
        let mut engine = engine.with_evaluation(Evaluation::Material);
        let games = random_openings(rules, plies, seed).filter(|game| game.huffable().is_empty());
        games
            .filter(is_wanted)
            .filter_map(move |game| Some((engine.search(&game)?.score(), game)))
    };
    let is_level = |score| score == Score::Estimate(0);
    let level = scored(|_| true)
        .take(SAMPLE)
        .filter(|(score, _)| is_level(*score));
    let is_strict = level.take(FEWEST_LEVEL).count() == FEWEST_LEVEL;
    // There are long openings to spare, so no search is spent on one that is seldom level.
    let is_wanted = if is_strict && plies > FIRST_PLIES {
        is_calm
    } else {
        |_: &Game<R>| true
    };
    Box::new(scored(is_wanted).filter_map(move |(score, game)| {
        let is_fair = is_level(score) || !is_strict && score.plies().is_none();
        is_fair.then_some(game)
    }))
}

/// Whether the sides have as many pieces, and none can be taken.
fn is_calm<R: Rules>(game: &Game<R>) -> bool {
    let position = game.position();
    position.pieces(Color::White).len() == position.pieces(Color::Black).len()
        && !position.can_capture()
}
