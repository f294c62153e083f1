//! The three-move ballot of English draughts.

use alloc::vec::Vec;
use core::fmt;

use super::cards::{CARDS, Status};
use crate::game::{Game, GameError};
use crate::random::Random;
use crate::rules::Rules;

/// A deck of the American Checker Federation's three-move openings. A card is drawn by lot, and
/// the players play it once from each side.
///
/// ```
/// use draughts_core::{Color, Deck, English};
///
/// let cards = Deck::Tournament.shuffled(7);
/// assert_eq!(cards.len(), 156);
/// let game = cards[0].game(English)?;
/// assert_eq!((game.plies(), game.position().turn()), (3, Color::White));
/// # Ok::<(), draughts_core::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Deck {
    /// The older deck of 144.
    Classic,
    /// The 156 that tournaments use.
    #[default]
    Tournament,
    /// All 174, with the 18 barred ones.
    All,
}

impl Deck {
    /// Its cards, by number.
    pub fn cards(self) -> impl Iterator<Item = Card> + Clone {
        let last = match self {
            Self::Classic => Status::Classic,
            Self::Tournament => Status::Added,
            Self::All => Status::Barred,
        };
        (1..=u8::MAX)
            .map_while(Card::new)
            .filter(move |card| card.row().1 <= last)
    }

    /// Every card once, in an order that depends only on the seed.
    pub fn shuffled(self, seed: u64) -> Vec<Card> {
        let mut random = Random::new(seed);
        let mut cards: Vec<_> = self.cards().collect();
        for last in (1..cards.len()).rev() {
            cards.swap(last, random.below(last + 1));
        }
        cards
    }
}

/// One three-move opening. It prints as its moves, `9-13 21-17 5-9`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(u8);

impl Card {
    /// The opening with a number from 1 to 174.
    pub fn new(number: u8) -> Option<Self> {
        (1..=CARDS.len())
            .contains(&number.into())
            .then_some(Self(number))
    }

    /// Its number in the Federation's list.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Whether it is held to lose, and so left out of tournament play.
    pub fn is_barred(self) -> bool {
        self.row().1 == Status::Barred
    }

    /// A game with these three moves played, and White to move.
    ///
    /// # Errors
    /// If the rules do not allow the moves. English and Giveaway allow every card, with any house
    /// rule that leaves Black the first move.
    pub fn game<R: Rules>(self, rules: R) -> Result<Game<R>, GameError> {
        let mut game = Game::new(rules);
        for text in self.row().0.split(' ') {
            game.play_text(text)?;
        }
        Ok(game)
    }

    fn row(self) -> (&'static str, Status) {
        CARDS[usize::from(self.0) - 1]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.row().0)
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Card({}: {self})", self.0)
    }
}
