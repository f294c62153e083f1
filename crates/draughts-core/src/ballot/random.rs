//! Openings for rule sets that have no deck.

use alloc::collections::BTreeSet;
use core::iter;

use crate::game::Game;
use crate::position::Position;
use crate::random::Random;
use crate::rules::Rules;

/// After this many games in a row that ended too soon, no longer one is likely to be found.
const MOST_MISSES: u32 = 1000;

/// Games of `plies` random moves, each in a different position and none of them over. The same
/// seed gives the same games in the same order.
///
/// The iterator ends when every such position has been given, or when so few games last that long
/// that a thousand tries find none.
///
/// ```
/// use draughts_core::{International, random_openings};
///
/// let games: Vec<_> = random_openings(International, 4, 7).take(100).collect();
/// assert!(games.iter().all(|game| game.plies() == 4));
/// assert_eq!(random_openings(International, 1, 7).count(), 9);
/// ```
pub fn random_openings<R: Rules>(
    rules: R,
    plies: usize,
    seed: u64,
) -> impl Iterator<Item = Game<R>> {
    let mut random = Random::new(seed);
    // Positions, with their ply, from which nothing new can be reached.
    let mut spent = BTreeSet::new();
    let key = |ply: usize, position: &Position<R>| {
        let boards = position.boards;
        (
            ply,
            boards.us,
            boards.them,
            boards.kings,
            position.runs.key(),
        )
    };
    let next = move || {
        let mut misses = 0;
        while misses < MOST_MISSES && !spent.contains(&key(0, &Position::new(rules))) {
            let mut game = Game::new(rules);
            while game.plies() < plies {
                let mut moves = game.legal_moves();
                moves.retain(|&mv| {
                    let mut after = *game.position();
                    after.play_unchecked(mv);
                    !spent.contains(&key(game.plies() + 1, &after))
                });
                // The generator's order is unspecified, and must not decide what a seed gives.
                moves.sort_unstable_by_key(|mv| mv.bits());
                let Some(&mv) = moves.get(random.below(moves.len())) else {
                    break;
                };
                game.play(mv).ok()?;
            }
            spent.insert(key(game.plies(), game.position()));
            if game.outcome().is_some() {
                misses += 1;
            } else if game.plies() == plies {
                return Some(game);
            }
        }
        None
    };
    iter::from_fn(next).fuse()
}
