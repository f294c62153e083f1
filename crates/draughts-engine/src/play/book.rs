//! Opening books: moves that are known, and played without a search.

use std::collections::HashMap;
use std::sync::Arc;

use draughts_core::{Action, Game, Move, Notation, Position, Rules, Variant};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::player::Player;
use super::turn::{Reply, Turn};
use crate::stop::Fault;

/// Moves to play in known positions, each as often as its weight says.
///
/// It is collected from positions, moves and weights, such as `draughts-pdn`'s
/// `OpeningTree::weighted_moves` gives. Clones share their moves.
///
/// ```
/// use draughts_core::{Game, Variant};
/// use draughts_engine::{Book, BookPlayer, Engine, Limits, Player};
///
/// let game = Game::new(Variant::ENGLISH);
/// let edinburgh = game.position().parse_move("9-13")?;
/// let book = Book::from_iter([(*game.position(), edinburgh, 1)]);
/// let mut player = BookPlayer::new(book, Engine::new(Limits::depth(6)));
/// assert_eq!(player.choose(&game), Some(edinburgh));
/// # Ok::<(), draughts_core::MoveError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Book(Arc<HashMap<Key, Vec<(Move, u64)>>>);

/// The rules, whatever their notation, and the position's hash.
type Key = (Variant, u64);

fn key<R: Rules>(position: &Position<R>) -> Key {
    let rules = position.variant().with_notation(Notation::Numeric);
    (rules, position.hash64())
}

impl Book {
    /// A legal move from the book, drawn by lot, or `None` if it has none here. The same seed
    /// gives the same move.
    pub fn choose<R: Rules>(&self, game: &Game<R>, seed: u64) -> Option<Move> {
        let key = key(game.position());
        let (known, legal) = (self.0.get(&key)?, game.legal_moves());
        let weight = |mv: &Move| -> u128 {
            let entries = known.iter().filter(|(other, _)| other == mv);
            entries.map(|&(_, weight)| u128::from(weight)).sum()
        };
        let total: u128 = legal.iter().map(weight).sum();
        let dice: u128 = Xoshiro256PlusPlus::seed_from_u64(seed ^ key.1).random();
        let (lot, mut passed) = (dice.checked_rem(total)?, 0);
        legal.iter().copied().find(|mv| {
            passed += weight(mv);
            passed > lot
        })
    }
}

impl<R: Rules> FromIterator<(Position<R>, Move, u64)> for Book {
    fn from_iter<I: IntoIterator<Item = (Position<R>, Move, u64)>>(entries: I) -> Self {
        let mut moves = HashMap::<_, Vec<_>>::new();
        for (position, mv, weight) in entries {
            moves.entry(key(&position)).or_default().push((mv, weight));
        }
        Self(Arc::new(moves))
    }
}

/// Plays from a [`Book`] where it has a move, and leaves the rest to another player.
///
/// That player must be able to take a game up in any position, which a DamExchange opponent cannot.
#[derive(Clone, Debug)]
pub struct BookPlayer<P> {
    book: Book,
    player: P,
    seed: u64,
}

impl<P> BookPlayer<P> {
    /// `player` with a book. The seed of [`Player::new_game`] picks among the book's moves.
    pub fn new(book: Book, player: P) -> Self {
        Self {
            book,
            player,
            seed: 0,
        }
    }
}

impl<R: Rules, P: Player<R>> Player<R> for BookPlayer<P> {
    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
        self.player.new_game(seed);
    }

    fn begin_game(&mut self, game: &Game<R>, turn: &Turn) -> Result<(), Fault> {
        self.player.begin_game(game, turn)
    }

    /// A chance to huff comes before the book.
    fn act(&mut self, game: &Game<R>, turn: &Turn) -> Result<Reply, Fault> {
        match self.book.choose(game, self.seed) {
            Some(mv) if turn.wants_move() || game.huffable().is_empty() => {
                Ok(Reply::new(Some(Action::Move(mv))))
            }
            _ => self.player.act(game, turn),
        }
    }

    fn end_game(&mut self, game: &Game<R>) {
        self.player.end_game(game);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_come_up_as_often_as_their_weights_say_and_only_under_their_rules() {
        let game = Game::new(Variant::ENGLISH);
        let start = *game.position();
        let weights = [("11-15", 3), ("9-14", 1), ("9-13", 0)];
        let entries =
            weights.map(|(text, weight)| (start, start.parse_move(text).unwrap(), weight));
        let book = Book::from_iter(entries);
        let drawn = Vec::from_iter((0..4000).map(|seed| book.choose(&game, seed).unwrap()));
        let counts = entries.map(|(_, mv, _)| drawn.iter().filter(|&&other| other == mv).count());
        assert!(matches!(counts, [2900..3100, 900..1100, 0]), "{counts:?}");
        assert_eq!(book.choose(&Game::new(Variant::GIVEAWAY), 0), None);
    }
}
