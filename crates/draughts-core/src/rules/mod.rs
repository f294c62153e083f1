//! Rule sets: as a value, [`Variant`], and as a type, [`Rules`].

mod switches;
mod text;
mod variant;

use core::fmt::Debug;

pub use switches::{
    Crowning, DrawRules, Goal, KingRange, Lifting, ManCaptures, Notation, Obligation, Priority,
};
pub use text::ParseVariantError;
pub(crate) use variant::Family;
pub use variant::Variant;

/// Supplies a rule set. With a unit struct the rules are constants, and the generator is compiled
/// for them; with [`Variant`] they are chosen at run time.
///
/// ```
/// use draughts_core::{Geometry, Notation, Position, Rules, Variant};
///
/// #[derive(Clone, Copy, Debug)]
/// struct Brazilian;
///
/// impl Rules for Brazilian {
///     #[inline]
///     fn variant(&self) -> Variant {
///         Variant::INTERNATIONAL
///             .with_geometry(Geometry::Diagonal8)
///             .with_notation(Notation::Algebraic)
///     }
/// }
///
/// assert_eq!(Position::new(Brazilian).perft(5), Ok(7473));
/// ```
pub trait Rules: Copy + Debug + Send + Sync + 'static {
    /// The rule switches. It must give the same answer every time for the same value, and should
    /// be `#[inline]`.
    fn variant(&self) -> Variant;

    /// Set for this crate's own types, whose kernels it has compiled already. It saves the user's
    /// crate from compiling a second, unused copy.
    #[doc(hidden)]
    const IS_BUILT_IN: bool = false;
}

impl Rules for Variant {
    const IS_BUILT_IN: bool = true;

    #[inline]
    fn variant(&self) -> Variant {
        *self
    }
}

macro_rules! preset {
    ($(#[$doc:meta])* $name:ident = $variant:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        impl Rules for $name {
            const IS_BUILT_IN: bool = true;

            #[inline]
            fn variant(&self) -> Variant {
                Variant::$variant
            }
        }
    };
}

preset! {
    /// English draughts, or American checkers: [`Variant::ENGLISH`] as a type.
    English = ENGLISH
}
preset! {
    /// International draughts, on 10x10: [`Variant::INTERNATIONAL`] as a type.
    International = INTERNATIONAL
}
preset! {
    /// Russian draughts, or shashki: [`Variant::RUSSIAN`] as a type.
    Russian = RUSSIAN
}
preset! {
    /// Turkish draughts, or dama: [`Variant::TURKISH`] as a type.
    Turkish = TURKISH
}

/// Any rule set turned round, so that the side left without a move wins: `Giveaway(English)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Giveaway<R = English>(pub R);

impl<R: Rules> Rules for Giveaway<R> {
    const IS_BUILT_IN: bool = R::IS_BUILT_IN;

    #[inline]
    fn variant(&self) -> Variant {
        self.0.variant().with_goal(Goal::Giveaway)
    }
}
