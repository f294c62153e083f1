//! The network's layout and the search's constants, for a program that trains or tunes the engine.
//!
//! `draughts-train` is that program. This module needs the feature `tuning`, and may change in any
//! release.

use std::sync::Arc;

use draughts_core::Game;

pub use crate::eval::inputs::{Inputs, ROWS, WORDS, pieces};
pub use crate::eval::network::{
    BLOCK, Block, CEILING, HIDDEN, INPUT_ONE, MOST_BLOCKS, Network, ONE, Scope,
};
pub use crate::search::Pruning;
use crate::search::{Purpose, Request};
use crate::{Engine, Report, SearchError, Stop, Strength, Weights};

/// What some weights hold.
pub fn network(weights: &Weights) -> &Network {
    &weights.0
}

/// A network, for an engine to play by.
pub fn weights(network: Network) -> Weights {
    Weights(Arc::new(network))
}

/// Gives the engine other constants for its search.
pub fn set_pruning(engine: &mut Engine, pruning: Pruning) {
    engine.searcher.pruning = pruning;
}

/// Has an engine that is at some level play with other points of skill than that level's own.
pub fn set_skill(engine: &mut Engine, strength: Strength, points: u8) {
    engine.searcher.tried_skill = Some(strength.with_skill(points));
    engine.searcher.reset();
}

/// A search that proves no win, and begins no depth after so many nodes.
///
/// # Errors
/// As [`Engine::search`].
pub fn quick_search(engine: &mut Engine, game: &Game, nodes: u64) -> Result<Report, SearchError> {
    let (limits, purpose) = (engine.limits(), Purpose::Train(nodes));
    engine.run(
        game,
        Request {
            limits,
            stop: &Stop::new(),
            purpose,
        },
        &mut |_| {},
    )
}
