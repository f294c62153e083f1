//! The engine as an opponent and as an adviser.

use draughts_core::{Action, Color, Game};
use draughts_engine::{Book, Engine, Score, Tablebase};

pub struct Opponent {
    pub color: Color,
    pub engine: Engine,
    book: Book,
    seed: u64,
}

impl Opponent {
    pub fn new(mut engine: Engine, color: Color, book: Book, seed: u64) -> Self {
        engine.new_game(seed);
        Self {
            color,
            engine,
            book,
            seed,
        }
    }

    /// What the engine does now. A chance to huff comes before the book.
    pub fn act(&mut self, game: &Game) -> Option<Action> {
        let known = self.book.choose(game, self.seed);
        let known = known.filter(|_| game.huffable().is_empty());
        (known.map(Action::Move)).or_else(|| self.engine.choose_action(game))
    }

    pub fn name(&self) -> String {
        let strength = self.engine.options().get("strength").unwrap_or_default();
        match strength.parse::<u8>() {
            Ok(level) => format!("The level {level} engine"),
            Err(_) => format!("The {strength} engine"),
        }
    }
}

/// The best thing for the side to move to do, with the score of a move.
pub fn hint(game: &Game, tablebase: Option<Tablebase>) -> Option<(Action, Option<Score>)> {
    let mut adviser = tablebase
        .into_iter()
        .fold(Engine::default(), Engine::with_tablebase);
    match adviser.choose_action(game)? {
        Action::Move(_) => {
            let report = adviser.search(game).ok()?;
            Some((Action::Move(report.best_move()), Some(report.score())))
        }
        other => Some((other, None)),
    }
}
