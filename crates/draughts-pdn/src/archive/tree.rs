//! What was played in each position of many games.

use std::cmp::Reverse;
use std::collections::HashMap;

use draughts_core::{Color, Move, Position, Variant};

use super::query::Board;
use crate::{GameResult, Replay, rules};

/// Some games, counted by result. Those with no result count only among the [`games`](Self::games).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Results {
    games: u64,
    white: u64,
    draws: u64,
    black: u64,
}

impl Results {
    /// All the games.
    pub fn games(self) -> u64 {
        self.games
    }

    /// The games that a side won.
    pub fn wins(self, color: Color) -> u64 {
        match color {
            Color::White => self.white,
            Color::Black => self.black,
        }
    }

    /// The games that were drawn.
    pub fn draws(self) -> u64 {
        self.draws
    }

    /// A side's share of the points, from 0 to 1, if any game has a result.
    pub fn score(self, color: Color) -> Option<f64> {
        let decided = self.white + self.draws + self.black;
        (decided > 0).then(|| (2 * self.wins(color) + self.draws) as f64 / (2 * decided) as f64)
    }

    fn add(&mut self, result: Option<GameResult>) {
        self.games += 1;
        match result {
            Some(GameResult::Win(Color::White)) => self.white += 1,
            Some(GameResult::Win(Color::Black)) => self.black += 1,
            Some(GameResult::Draw) => self.draws += 1,
            None => {}
        }
    }
}

/// The games that reached a position, and the moves that they went on with.
///
/// A game that comes back to the position counts once, under the move that it played first.
#[derive(Clone, Debug)]
pub struct Continuations {
    position: Position,
    results: Results,
    moves: Vec<(Move, Results)>,
    /// The number of the latest game that was counted.
    latest: u64,
}

impl Continuations {
    pub(super) fn new(position: Position) -> Self {
        Self {
            position,
            results: Results::default(),
            moves: Vec::new(),
            latest: 0,
        }
    }

    /// Counts a game, whose number is from 1, unless it has been here before.
    pub(super) fn add(&mut self, game: u64, mv: Option<Move>, result: Option<GameResult>) {
        if std::mem::replace(&mut self.latest, game) == game {
            return;
        }
        self.results.add(result);
        let Some(mv) = mv else { return };
        let known = self.moves.iter().position(|&(other, _)| other == mv);
        let index = known.unwrap_or_else(|| {
            self.moves.push((mv, Results::default()));
            self.moves.len() - 1
        });
        self.moves[index].1.add(result);
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The games that reached it, with those that ended there.
    pub fn results(&self) -> Results {
        self.results
    }

    /// Each move that was played, the most played first.
    pub fn moves(&self) -> Vec<(Move, Results)> {
        let mut moves = self.moves.clone();
        let number = |square| self.position.variant().geometry().number(square);
        moves.sort_by_key(|&(mv, results)| {
            (Reverse(results.games), number(mv.from()), number(mv.to()))
        });
        moves
    }
}

/// The first plies of many games of one rule set, with transpositions merged.
///
/// To ask about one position at any depth, in constant memory, use an [`Explorer`](crate::Explorer).
///
/// ```
/// use draughts_core::{Color, Position, Variant};
/// use draughts_pdn::{OpeningTree, Reader};
///
/// let mut tree = OpeningTree::new(Variant::ENGLISH, 20);
/// for record in Reader::new("1. 11-15 1-0  1. 11-15 1/2-1/2  1. 9-13 0-1".as_bytes()) {
///     tree.add(&record?.replay(None)?);
/// }
/// let (mv, results) = tree.get(&Position::new(Variant::ENGLISH)).unwrap().moves()[0];
/// assert_eq!((mv.to_string(), results.score(Color::Black)), ("11-15".into(), Some(0.75)));
/// # Ok::<(), draughts_pdn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct OpeningTree {
    variant: Variant,
    plies: usize,
    games: u64,
    nodes: HashMap<Board, Continuations>,
}

impl OpeningTree {
    /// An empty tree that will keep this many plies of each game.
    pub fn new(variant: Variant, plies: usize) -> Self {
        Self {
            variant,
            plies,
            games: 0,
            nodes: HashMap::new(),
        }
    }

    /// Adds a game's main line, and returns `true`. A game of other rules is not added.
    pub fn add(&mut self, replay: &Replay<'_>) -> bool {
        if !rules::are_same(self.variant, replay.variant()) {
            return false;
        }
        self.games += 1;
        let result = replay.result();
        for (position, mv) in replay.positions().take(self.plies) {
            let node = self.nodes.entry(Board::of(&position));
            (node.or_insert_with(|| Continuations::new(position))).add(self.games, mv, result);
        }
        true
    }

    /// How many games have been added.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// What was played in a position, if any game had it within its first plies.
    pub fn get(&self, position: &Position) -> Option<&Continuations> {
        let node = self.nodes.get(&Board::of(position));
        node.filter(|_| rules::are_same(self.variant, position.variant()))
    }

    /// Every move with its position and a weight, for an engine's opening book.
    ///
    /// The weight is 2 for each game that the mover won, and 1 for each that it neither won nor
    /// lost. A move that only ever lost is left out.
    pub fn weighted_moves(&self) -> impl Iterator<Item = (Position, Move, u64)> {
        self.nodes.values().flat_map(|node| {
            let mover = node.position.turn();
            node.moves().into_iter().filter_map(move |(mv, results)| {
                let weight = results.games + results.wins(mover) - results.wins(!mover);
                (weight > 0).then_some((node.position, mv, weight))
            })
        })
    }
}
