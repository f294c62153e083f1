//! For `draughts-train` alone. It may change in any release.

use std::sync::Arc;

use draughts_core::{Color, Game};

pub use crate::eval::inputs::{Inputs, ROWS, WORDS, pieces};
pub use crate::eval::network::{
    BLOCK, Block, CEILING, HIDDEN, INPUT_ONE, MOST_BLOCKS, Network, ONE, Scope,
};
pub use crate::search::Pruning;
use crate::search::Purpose;
pub use crate::series::Scores;
use crate::{Adjudication, Engine, Report, Stop, Weights};

/// What some weights hold.
pub fn network(weights: &Weights) -> &Network {
    &weights.0
}

/// A network, for an engine to play by.
pub fn weights(network: Network) -> Weights {
    Weights(Arc::new(network))
}

/// The engine with other constants in its search.
pub fn with_pruning(mut engine: Engine, pruning: Pruning) -> Engine {
    engine.pruning = pruning;
    engine
}

/// A search that proves nothing, and begins no depth after so many nodes.
pub fn glance(engine: &mut Engine, game: &Game, nodes: u64) -> Option<Report> {
    engine.run(game, &Stop::new(), Purpose::Train(nodes), &mut |_| {})
}

/// What a referee makes of the scores so far: the winner, or `Some(None)` for a draw.
pub fn verdict(adjudication: Adjudication, scores: &Scores, game: &Game) -> Option<Option<Color>> {
    adjudication.verdict(scores, game.plies())
}
