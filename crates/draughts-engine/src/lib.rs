#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | give a person an opponent | [`Engine::with_strength`], [`Engine::choose_action`] |
//! | analyse a position | [`Engine::search`], [`Engine::search_with`] |
//! | search on several threads, or for several moves | [`Engine::with_threads`], [`Engine::with_lines`] |
//! | judge positions by other weights, or your own network | [`Weights`], [`Evaluator`] |
//! | get the exact result of a small ending | [`Solver`] |
//! | use endgame tables on disk | [`Tablebase`], [`Engine::with_tablebase`] |
//! | write a bot, and measure it | [`Player`], [`Match`] |
//! | run under a GUI | [`hub::serve`] |

mod book;
mod conduct;
mod eval;
pub mod hub;
mod player;
mod raw;
mod score;
mod search;
mod series;
mod solver;
mod spec;
#[doc(hidden)]
pub mod training;

pub use book::{Book, BookPlayer};
pub use draughts_tablebase::Tablebase;
pub use draughts_tablebase::raw::SolveError;
pub use eval::{Evaluation, Evaluator, Weights, WeightsError};
pub use hub::serve_hub;
pub use player::{Player, RandomPlayer};
pub use score::Score;
pub use search::{
    Endgames, Engine, HashError, Limits, Report, Stop, Strength, Variation, line_text,
};
pub use series::{
    Adjudication, Clock, Fault, Match, MatchGame, MatchGames, Referee, Reply, Thought, TimeControl,
    Turn, ballot, openings, read_opening,
};
pub use solver::{Solution, Solver};
pub use spec::{ParsePlayerError, PlayerSpec};
