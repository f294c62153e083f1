//! Rule sets: as a value, [`Variant`], and as a type, [`Rules`].

pub(crate) mod family;
mod field;
mod kinship;
mod presets;
mod rulebook;
mod sense;
#[cfg(feature = "serde")]
mod serde;
mod switches;
mod text;
mod variant;

use core::fmt::Debug;

pub use presets::*;
pub(crate) use rulebook::KingEndings;
pub use switches::*;
pub use text::ParseVariantError;
pub use variant::Variant;

/// Supplies a rule set. With a unit struct the rules are constants, and the generator is compiled
/// for them; with [`Variant`] they are chosen at run time.
///
/// ```
/// use draughts_core::{Crowning, Position, Rules, Variant};
///
/// /// Russian, but a man that is crowned stops.
/// #[derive(Clone, Copy, Debug)]
/// struct Club;
///
/// impl Rules for Club {
///     #[inline]
///     fn variant(&self) -> Variant {
///         Variant::RUSSIAN.with_crowning(Crowning::EndsMove)
///     }
/// }
///
/// assert_eq!(Position::new(Club).perft(5), Ok(7482));
/// ```
pub trait Rules: Copy + Debug + Send + Sync + 'static {
    /// The rule switches. It must give the same answer every time for the same value, and should
    /// be `#[inline]`.
    fn variant(&self) -> Variant;

    /// Set for this crate's own types, whose kernels it has compiled already. It saves the user's
    /// crate from compiling a second, unused copy.
    #[doc(hidden)]
    const IS_BUILT_IN: bool = false;

    /// The one generator that every value of this type runs on, if there is one. No other is then
    /// compiled for it.
    #[doc(hidden)]
    const FAMILY: Option<u8> = None;
}

impl Rules for Variant {
    const IS_BUILT_IN: bool = true;

    #[inline]
    fn variant(&self) -> Variant {
        *self
    }
}

/// Any rule set turned round, so that the side left without a move wins: `Giveaway(English)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Giveaway<R = English>(pub R);

impl<R: Rules> Rules for Giveaway<R> {
    const IS_BUILT_IN: bool = R::IS_BUILT_IN;
    const FAMILY: Option<u8> = R::FAMILY;

    #[inline]
    fn variant(&self) -> Variant {
        self.0.variant().with_goal(Goal::Giveaway)
    }
}
