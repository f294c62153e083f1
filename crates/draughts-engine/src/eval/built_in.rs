//! The weights that come with the crate, and which of them a rule set takes.

use std::sync::OnceLock;

use draughts_core::{Goal, Variant};

use super::Weights;
use super::network::Scope;

/// A file in the folder `weights`.
struct Shipped {
    name: &'static str,
    /// The rules that it learnt from.
    variant: Variant,
    bytes: Option<&'static [u8]>,
}

macro_rules! shipped {
    ($($name:literal: $variant:expr,)*) => {
        [$(Shipped {
            name: concat!($name, ".weights"),
            variant: $variant,
            #[cfg(feature = "weights")]
            bytes: Some(include_bytes!(concat!("../../weights/", $name, ".weights"))),
            #[cfg(not(feature = "weights"))]
            bytes: None,
        },)*]
    };
}

/// Every board has one for each goal.
static SHIPPED: &[Shipped] = &shipped! {
    "english": Variant::ENGLISH,
    "international": Variant::INTERNATIONAL,
    "russian": Variant::RUSSIAN,
    "turkish": Variant::TURKISH,
    "giveaway": Variant::GIVEAWAY,
    "italian": Variant::ITALIAN,
    "spanish": Variant::SPANISH,
    "czech": Variant::CZECH,
    "thai": Variant::THAI,
    "frisian": Variant::FRISIAN,
    "frysk": Variant::FRYSK,
    "breakthrough": Variant::BREAKTHROUGH,
    "killer": Variant::KILLER,
    "antidraughts": Variant::INTERNATIONAL.with_goal(Goal::Giveaway),
    "poddavki": Variant::RUSSIAN.with_goal(Goal::Giveaway),
    "turkish-giveaway": Variant::TURKISH.with_goal(Goal::Giveaway),
};

/// How two rule sets differ. What changes the game most comes first, so the nearest compare least.
pub(crate) fn differences(own: Variant, other: Variant) -> impl Ord {
    [
        Scope::of(own) != Scope::of(other),
        own.finish() != other.finish(),
        own.capture_lines() != other.capture_lines(),
        own.king_range() != other.king_range(),
        own.man_captures() != other.man_captures(),
        own.man_prey() != other.man_prey(),
        own.landing() != other.landing(),
        own.start() != other.start(),
        own.priority() != other.priority(),
        own.crowning() != other.crowning(),
        own.draw_rules() != other.draw_rules(),
    ]
}

/// The place of the file whose rules are most like these.
fn nearest(variant: Variant) -> usize {
    let places = 0..SHIPPED.len();
    (places.min_by_key(|&place| differences(SHIPPED[place].variant, variant))).unwrap_or(0)
}

pub(super) fn file_name(variant: Variant) -> &'static str {
    SHIPPED[nearest(variant)].name
}

pub(super) fn weights(variant: Variant) -> Option<Weights> {
    static UNPACKED: [OnceLock<Weights>; SHIPPED.len()] =
        [const { OnceLock::new() }; SHIPPED.len()];
    let place = nearest(variant);
    let bytes = SHIPPED[place].bytes?;
    let unpack = || Weights::from_bytes(bytes).expect("a test reads every built-in file");
    Some(UNPACKED[place].get_or_init(unpack).clone())
}

impl Weights {
    /// Those that the crate has for these rules, or for the nearest. They are unpacked when first
    /// asked for. `None` if it was built without its `weights` feature.
    pub fn built_in(variant: Variant) -> Option<Self> {
        weights(variant)
    }

    /// The file that holds the [built-in](Self::built_in) weights for these rules, in the crate's
    /// folder `weights`. A program that is built without them can fetch just that one.
    ///
    /// ```
    /// use draughts_core::Variant;
    /// use draughts_engine::Weights;
    ///
    /// assert_eq!(Weights::file_name(Variant::ENGLISH), "english.weights");
    /// assert_eq!(Weights::file_name("english+huffing".parse()?), "english.weights");
    /// # Ok::<(), draughts_core::ParseVariantError>(())
    /// ```
    pub fn file_name(variant: Variant) -> &'static str {
        file_name(variant)
    }
}
