//! Weights, as users see them.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use draughts_core::{Goal, Variant};

use super::file::MOST_BYTES;
use super::network::{Network, Scope};

/// The weights of the engine's network, as `draughts-train` writes them. A clone shares them.
///
/// ```no_run
/// use draughts_core::Variant;
/// use draughts_engine::{Engine, Limits, Weights};
///
/// let weights = Weights::load("russian.weights")?;
/// weights.check(Variant::RUSSIAN)?;
/// let engine = Engine::new(Limits::depth(12)).with_weights(weights);
/// # Ok::<(), draughts_engine::WeightsError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Weights(pub(crate) Arc<Network>);

impl Weights {
    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, or as [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, WeightsError> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let read = |file: File| file.take(MOST_BYTES as u64).read_to_end(&mut bytes);
        let read = File::open(path).and_then(read).map_err(WeightsError::new);
        let weights = read.and_then(|_| Self::from_bytes(&bytes));
        weights.map_err(|error| WeightsError {
            path: Some(path.into()),
            ..error
        })
    }

    /// Reads the contents of a file.
    ///
    /// # Errors
    /// If they are not weights, are of a later format, are cut short or are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let network = Network::from_bytes(bytes).map_err(WeightsError::new)?;
        Ok(Self(Arc::new(network)))
    }

    /// A number for what they hold. Match tables keep it, so it never changes.
    pub(crate) fn hash(&self) -> u64 {
        crate::hash::lasting_hash(
            Network::clone(&self.0)
                .numbers()
                .flat_map(|number| number.to_le_bytes()),
        )
    }

    /// Whether they fit these rules. Weights fit every rule set with their goal and their kind of
    /// board, mirrored or not, though they play best by the rules that they learnt from.
    ///
    /// # Errors
    /// If they are for another board or goal.
    pub fn check(&self, variant: Variant) -> Result<(), WeightsError> {
        let (own, needed) = (self.0.scope, Scope::of(variant));
        let cause = || format!("they are for {own}, and {variant} is {needed}");
        (own == needed)
            .then_some(())
            .ok_or_else(|| WeightsError::new(cause()))
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights(for {})", self.0.scope)
    }
}

impl Scope {
    /// That of the weights which fit a rule set.
    pub fn of(variant: Variant) -> Self {
        Self {
            size: variant.geometry().size(),
            is_diagonal: variant.geometry().is_diagonal(),
            is_giveaway: variant.goal() == Goal::Giveaway,
        }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let goal = if self.is_giveaway {
            "giveaway"
        } else {
            "normal"
        };
        let squares = if self.is_diagonal {
            "the dark"
        } else {
            "all the"
        };
        write!(
            f,
            "a {goal} game on {squares} squares of {0}x{0}",
            self.size
        )
    }
}

/// Some [`Weights`] cannot be read, or do not fit the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the weights{}: {cause}", match path {
    Some(path) => format!(" in {path:?}"),
    None => String::new(),
})]
pub struct WeightsError {
    path: Option<PathBuf>,
    cause: String,
}

impl WeightsError {
    fn new(cause: impl ToString) -> Self {
        Self {
            path: None,
            cause: cause.to_string(),
        }
    }
}
