//! The openings of a match: how they are drawn, and how a table writes them.

use draughts_core::{Color, Deck, Game, KingRange, Position, Rules, Variant, random_openings};

use super::player::typed;
use crate::engine::Engine;
use crate::eval::Evaluation;
use crate::score::Score;
use crate::search::Limits;

const FIRST_PLIES: usize = 4;
/// The lengths that follow. The first is so much longer that an opening seldom lies on the path of
/// an earlier game.
const LATER_PLIES: [usize; 3] = [10, 16, 22];
/// Openings must be level in material if `FEWEST_LEVEL` of the first `SAMPLE` are.
const SAMPLE: usize = 400;
const FEWEST_LEVEL: usize = 10;

pub(super) type Openings = Box<dyn Iterator<Item = Game> + Send>;

/// The openings that a [`Match`](crate::Match) draws, each once, in the order of the seed.
///
/// First comes the three-move deck where the rules suit it, and otherwise four random plies that lose
/// no material. Random openings of 10, 16 and 22 plies follow. Where nearly every opening loses
/// material, any will do that is not a forced win.
///
/// ```
/// use draughts_core::{English, Russian};
/// use draughts_engine::openings;
///
/// assert_eq!(openings(English, 7).take_while(|game| game.plies() == 3).count(), 156);
/// assert!(openings(Russian, 7).take(3).all(|game| game.plies() == 4));
/// ```
pub fn openings<R: Rules>(rules: R, seed: u64) -> impl Iterator<Item = Game<R>> + Send {
    all_openings(rules.variant(), seed).map(move |game| typed(&game, rules).into_owned())
}

pub(super) fn all_openings(rules: Variant, seed: u64) -> Openings {
    let cards = Deck::Tournament.shuffled(seed).into_iter();
    let first = match cards
        .map(|card| card.game(rules))
        .collect::<Result<Vec<_>, _>>()
    {
        Ok(deck) if rules.king_range() == KingRange::Short => Box::new(deck.into_iter()),
        _ => drawn(rules, FIRST_PLIES, seed),
    };
    let longer = LATER_PLIES
        .into_iter()
        .flat_map(move |plies| drawn(rules, plies, seed));
    Box::new(first.chain(longer))
}

fn drawn(rules: Variant, plies: usize, seed: u64) -> Openings {
    let scored = move |is_wanted: fn(&Game) -> bool| {
        let engine = Engine::new(Limits::depth(4)).with_hash_megabytes(0);
        let mut engine = engine.with_evaluation(Evaluation::Material);
        let games = random_openings(rules, plies, seed).filter(|game| game.huffable().is_empty());
        games
            .filter(is_wanted)
            .filter_map(move |game| Some((engine.search(&game).ok()?.score(), game)))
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
        |_: &Game| true
    };
    Box::new(scored(is_wanted).filter_map(move |(score, game)| {
        let is_fair = is_level(score) || !is_strict && score.plies().is_none();
        is_fair.then_some(game)
    }))
}

/// Whether the sides have as many pieces, and none can be taken.
fn is_calm(game: &Game) -> bool {
    let position = game.position();
    position.pieces(Color::White).len() == position.pieces(Color::Black).len()
        && !position.can_capture()
}

/// The actions, after the FEN of the start if that is not the usual one or there are none.
pub(super) fn opening_text(game: &Game) -> String {
    let start = game.start();
    let is_usual = *start == Position::new(game.variant());
    let fen = (!is_usual || game.history().is_empty()).then(|| start.fen());
    let actions = game.history().iter().map(ToString::to_string);
    Vec::from_iter(fen.into_iter().chain(actions)).join(" ")
}

/// The game that a table's [opening](match_table::Row::opening) stands for, if a match wrote it
/// and these rules allow it.
///
/// ```
/// use draughts_core::{English, Russian};
/// use draughts_engine::read_opening;
///
/// assert_eq!(read_opening(English, "11-15 23-19 8-11").map(|game| game.plies()), Some(3));
/// assert!(read_opening(Russian, "11-15 23-19 8-11").is_none());
/// ```
pub fn read_opening<R: Rules>(rules: R, text: &str) -> Option<Game<R>> {
    let mut words = text.split_whitespace().peekable();
    let mut game = match words.next_if(|word| word.starts_with("W:") || word.starts_with("B:")) {
        Some(fen) => Game::from_position(Position::from_stored_fen(rules, fen).ok()?),
        None => Game::new(rules),
    };
    for word in words {
        game.apply(game.parse_action(word).ok()?).ok()?;
    }
    Some(game)
}
