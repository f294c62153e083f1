//! The worth of a quiet position, in hundredths of a man.

mod built_in;
mod file;
mod inference;
pub(crate) mod inputs;
pub(crate) mod network;
mod weights;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;
use std::panic::AssertUnwindSafe;

use draughts_core::{Goal, KingRange, Piece, Position, Variant};
use draughts_tablebase::raw::Node;

use crate::hash::mixed;
use crate::prefetch::prefetch;
use crate::score::{MAN, MAX_ESTIMATE, Value};
pub(crate) use built_in::differences;
use inference::Inference;
pub use weights::{Weights, WeightsError};

/// How an [`Engine`](crate::Engine) judges a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evaluation {
    /// Material and position, by the [built-in weights](Weights::built_in) for the rule set.
    #[default]
    Standard,
    /// Material alone, negated in a giveaway game: a baseline to measure against. A short king
    /// counts a man and a half, and a flying one three men.
    Material,
}

/// An evaluation of your own, for [`Engine::with_evaluator`](crate::Engine::with_evaluator). A
/// closure will do.
///
/// Each search thread works on its own clone, so put large tables in an `Arc`. A clone may keep
/// state, such as a network's sums for the last position, which is usually a few moves from the
/// next. The value must depend on the position alone, since the engine remembers it until
/// [`new_game`](crate::Engine::new_game).
///
/// ```
/// use draughts_core::{Game, Position, Russian};
/// use draughts_engine::{Engine, Limits};
///
/// let pieces = |position: &Position| {
///     let count = |color| position.pieces(color).len() as i32;
///     100 * (count(position.turn()) - count(!position.turn()))
/// };
/// let mut engine = Engine::new(Limits::depth(6)).with_evaluator(pieces);
/// assert!(engine.search(&Game::new(Russian)).is_ok());
/// ```
pub trait Evaluator: Clone + Send + Sync + 'static {
    /// What the position is worth to the side to move, in hundredths of a man. The search cuts it
    /// off at 8,000 either way.
    ///
    /// The game is not over, and that side has no capture that it must make.
    fn evaluate(&mut self, position: &Position) -> i32;
}

impl<F: FnMut(&Position) -> i32 + Clone + Send + Sync + 'static> Evaluator for F {
    fn evaluate(&mut self, position: &Position) -> i32 {
        self(position)
    }
}

/// An [`Evaluator`] as a trait object.
trait AnyEvaluator: Send + Sync {
    fn value(&mut self, position: &Position) -> Value;
    fn copy(&self) -> Custom;
}

impl<E: Evaluator> AnyEvaluator for E {
    fn value(&mut self, position: &Position) -> Value {
        self.evaluate(position)
    }

    fn copy(&self) -> Custom {
        Custom(AssertUnwindSafe(Box::new(self.clone())))
    }
}

/// The wrapper keeps an engine unwind safe, whatever its evaluator.
pub(crate) struct Custom(AssertUnwindSafe<Box<dyn AnyEvaluator>>);

impl Clone for Custom {
    fn clone(&self) -> Self {
        self.0.copy()
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// What an engine has been told to judge by.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Standard,
    Material,
    Weights(Weights),
    Custom(Custom),
}

impl From<Evaluation> for Source {
    fn from(evaluation: Evaluation) -> Self {
        match evaluation {
            Evaluation::Standard => Self::Standard,
            Evaluation::Material => Self::Material,
        }
    }
}

impl Source {
    pub(crate) fn custom(evaluator: impl Evaluator) -> Self {
        Self::Custom(evaluator.copy())
    }

    pub(crate) fn check(&self, variant: Variant) -> Result<(), WeightsError> {
        match self {
            Self::Weights(weights) => weights.check(variant),
            Self::Standard | Self::Material | Self::Custom(_) => Ok(()),
        }
    }

    /// The log-odds of scoring a point that a lead of one man stands for, if weights tell.
    pub(crate) fn log_odds_of_a_man(&self, variant: Variant) -> Option<f64> {
        let weights = match self {
            Self::Weights(weights) => weights.clone(),
            _ => Weights::built_in(variant)?,
        };
        Some(f64::from(weights.0.man) / f64::from(network::ONE))
    }

    /// The rules must have passed the [`check`](Self::check).
    pub(crate) fn judge(&self, variant: Variant) -> Judge {
        let network =
            |weights: Weights| Method::Network(Box::new(Inference::new(weights.0, variant)));
        let method = match self {
            Self::Weights(weights) => network(weights.clone()),
            Self::Standard => Weights::built_in(variant).map_or(Method::Material, network),
            Self::Material => Method::Material,
            Self::Custom(custom) => Method::Custom(custom.clone()),
        };
        Judge {
            follows_material: matches!(method, Method::Network(_))
                && variant.goal() == Goal::Normal,
            method,
            cache: vec![0; CACHED],
            noise: 0,
            seed: 0,
        }
    }
}

#[derive(Clone)]
enum Method {
    Network(Box<Inference>),
    Material,
    Custom(Custom),
}

/// How many values a thread remembers.
const CACHED: usize = 1 << 17;

/// One thread's evaluation for one rule set.
#[derive(Clone)]
pub(crate) struct Judge {
    method: Method,
    /// Whether it is a network, by which a side that loses a man is about a man worse off.
    pub(crate) follows_material: bool,
    /// Values in the low 16 bits of their positions' hashes.
    cache: Vec<u64>,
    /// The most by which a weakened engine misjudges a position.
    pub(crate) noise: Value,
    seed: u64,
}

impl Judge {
    /// The worth of a position to the side to move.
    #[inline]
    pub(crate) fn evaluate(&mut self, node: &Node) -> Value {
        let (position, hash) = (&node.position, node.hash);
        let place = hash as usize % CACHED;
        if (self.cache[place] ^ hash) >> 16 != 0 {
            let value = self.work_out(position);
            self.cache[place] = hash & !0xffff | u64::from(value as u16);
        }
        let value = Value::from(self.cache[place] as i16);
        if self.noise == 0 {
            value
        } else {
            value + self.error(hash)
        }
    }

    /// Asks the CPU for what may be remembered under a hash.
    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(&self.cache, hash as usize % CACHED);
    }

    /// A user's evaluator may have learnt since, so a new game asks it afresh.
    pub(crate) fn new_game(&mut self, seed: u64) {
        self.seed = seed;
        self.cache.fill(0);
    }

    pub(crate) fn work_out(&mut self, position: &Position) -> Value {
        let value = match &mut self.method {
            Method::Network(network) => network.evaluate(position),
            Method::Material => material(position),
            Method::Custom(custom) => custom.0.value(position),
        };
        value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// By how much a weakened engine misjudges the position with this hash.
    fn error(&self, hash: u64) -> Value {
        (mixed(hash, self.seed) % (2 * self.noise as u64 + 1)) as Value - self.noise
    }
}

fn material(position: &Position) -> Value {
    let (variant, turn) = (position.variant(), position.turn());
    let is_flying = variant.king_range() == KingRange::Flying;
    let count = |piece| position.bitboard(piece).count_ones() as Value;
    let lead = |piece: fn(_) -> Piece| count(piece(turn)) - count(piece(!turn));
    let lead = MAN * lead(Piece::man) + if is_flying { 300 } else { 150 } * lead(Piece::king);
    if variant.goal() == Goal::Giveaway {
        -lead
    } else {
        lead
    }
}
