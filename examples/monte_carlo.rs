//! A small Monte Carlo tree search, in a match against the random player.
//!
//! ```sh
//! cargo run --example monte_carlo -- russian
//! ```
//!
//! Each round walks down to a promising leaf, adds all its moves to the tree, and scores them with
//! one call for refereed playouts.

use std::env;
use std::error::Error;

use draughts_core::{Color, Game, GameError, Move, Playouts, Tally, Variant};
use draughts_engine::{Player, RandomPlayer};
// This spares the program from compiling the playouts again after each edit.
use draughts_kernels as _;

const GAMES: u64 = 20;
const ROUNDS: u64 = 40;
const PLAYOUTS: u64 = 16;
const EXPLORATION: f64 = 2.0;

#[derive(Default)]
struct Node {
    children: Vec<(Move, Node)>,
    games: f64,
    /// For the side that moved here: one for a win, and a half for a draw.
    points: f64,
}

impl Node {
    /// The tally is for the side to move, which is the other one.
    fn from_tally(tally: Tally) -> Self {
        Self {
            children: Vec::new(),
            games: PLAYOUTS as f64,
            points: tally.losses() as f64 + (tally.draws() + tally.unfinished()) as f64 / 2.0,
        }
    }

    fn promise(&self, parent_games: f64) -> f64 {
        self.points / self.games + EXPLORATION * (parent_games.ln() / self.games).sqrt()
    }

    /// One round, from the position of `game`. Returns the games that it added, and their points.
    fn grow(&mut self, game: &mut Game, playouts: Playouts) -> Result<(f64, f64), GameError> {
        let so_far = self.games;
        let best = (self.children.iter_mut())
            .max_by(|(_, a), (_, b)| a.promise(so_far).total_cmp(&b.promise(so_far)));
        let (games, their_points) = if let Some((mv, child)) = best {
            game.play(*mv)?;
            let added = child.grow(game, playouts)?;
            game.undo();
            added
        } else if game.outcome().is_some() {
            let Self { games, points, .. } = Self::from_tally(playouts.play_refereed([&*game])[0]);
            (games, games - points)
        } else {
            let moves = game.legal_moves();
            let mut roots = vec![game.clone(); moves.len()];
            for (root, &mv) in roots.iter_mut().zip(&moves) {
                root.play(mv)?;
            }
            let leaves = playouts.play_refereed(&roots).into_iter();
            self.children = moves
                .into_iter()
                .zip(leaves.map(Self::from_tally))
                .collect();
            let add = |(games, points), (_, leaf): &(Move, Self)| {
                (games + leaf.games, points + leaf.points)
            };
            self.children.iter().fold((0.0, 0.0), add)
        };
        self.games += games;
        self.points += games - their_points;
        Ok((games, games - their_points))
    }
}

/// The move that the search spent most games on.
fn choose(game: &mut Game, seed: u64) -> Result<Option<Move>, GameError> {
    let mut root = Node::default();
    for round in 0..ROUNDS {
        root.grow(game, Playouts::new(PLAYOUTS, seed * ROUNDS + round))?;
    }
    let best = (root.children.iter()).max_by(|(_, a), (_, b)| a.games.total_cmp(&b.games));
    Ok(best.map(|&(mv, _)| mv))
}

fn main() -> Result<(), Box<dyn Error>> {
    let variant: Variant = env::args().nth(1).as_deref().unwrap_or("english").parse()?;
    let (mut random, mut wins, mut seed) = (RandomPlayer::new(1), 0, 0);
    for side in [Color::White, Color::Black]
        .into_iter()
        .cycle()
        .take(GAMES as usize)
    {
        let mut game = Game::new(variant);
        while game.outcome().is_none() {
            seed += 1;
            let mv = if game.position().turn() == side {
                choose(&mut game, seed)?
            } else {
                random.choose(&game)
            };
            game.play(mv.ok_or("a game that goes on has a move")?)?;
        }
        if let Some(outcome) = game.outcome() {
            wins += u64::from(outcome.winner() == Some(side));
            println!("The search had {side}. {outcome}");
        }
    }
    println!("The search won {wins} of {GAMES} games against the random player.");
    Ok(())
}
