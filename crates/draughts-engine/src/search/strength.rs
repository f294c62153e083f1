//! Ready-made levels of play.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use draughts_core::Variant;

use super::endgame::Endgames;
use super::limits::Limits;
use super::skill::Skill;
use crate::eval::differences;
use crate::setting::SettingError;

/// One of sixteen levels of play, for [`Engine::with_strength`](crate::Engine::with_strength). They are
/// spaced for each to score about three quarters of the points against the one below.
///
/// Five have names. It prints as its name in lower case or else as its number, and parses from either.
///
/// ```
/// use draughts_engine::Strength;
///
/// assert_eq!("12".parse(), Ok(Strength::Medium));
/// assert_eq!(Strength::new(3).map(|level| level.to_string()), Some("3".to_owned()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Strength(u8);

const NAMES: [(&str, Strength); 5] = [
    ("beginner", Strength::Beginner),
    ("easy", Strength::Easy),
    ("medium", Strength::Medium),
    ("hard", Strength::Hard),
    ("expert", Strength::Expert),
];

/// From this level on, the engine finishes a simple won ending.
const FINISHES: Strength = Strength(8);

/// The [`Skill`] of each level but the last. A step in skill is worth far more in some games than in
/// others, so the trainer's `levels` job has measured each rule set.
#[rustfmt::skip]
const LADDERS: &[(Variant, [u8; 15])] = &[
    (Variant::ENGLISH, [6, 11, 24, 34, 41, 47, 53, 56, 59, 62, 65, 69, 73, 78, 87]),
    (Variant::INTERNATIONAL, [6, 8, 21, 32, 40, 49, 57, 61, 64, 68, 72, 75, 79, 86, 97]),
    (Variant::RUSSIAN, [6, 8, 20, 29, 38, 46, 53, 57, 60, 63, 66, 69, 73, 79, 88]),
    (Variant::TURKISH, [6, 9, 24, 35, 45, 56, 62, 65, 69, 73, 76, 80, 86, 93, 103]),
    (Variant::GIVEAWAY, [2, 6, 18, 38, 52, 58, 62, 63, 66, 70, 74, 80, 87, 95, 105]),
    (Variant::BRAZILIAN, [6, 8, 20, 31, 40, 47, 53, 57, 60, 63, 66, 69, 73, 78, 86]),
    (Variant::POOL, [6, 8, 22, 32, 39, 46, 53, 57, 60, 63, 67, 71, 75, 80, 89]),
    (Variant::ITALIAN, [6, 13, 26, 37, 45, 52, 56, 58, 61, 64, 68, 72, 77, 83, 92]),
    (Variant::SPANISH, [6, 8, 21, 30, 38, 45, 52, 56, 59, 62, 66, 70, 75, 81, 89]),
    (Variant::CZECH, [4, 6, 10, 21, 30, 38, 45, 51, 57, 61, 64, 68, 73, 80, 89]),
    (Variant::THAI, [4, 8, 22, 33, 42, 51, 57, 61, 64, 68, 72, 76, 81, 87, 97]),
    (Variant::FRISIAN, [6, 8, 24, 37, 49, 57, 61, 64, 67, 71, 75, 79, 85, 93, 103]),
    (Variant::FRYSK, [4, 8, 20, 34, 44, 53, 57, 60, 64, 68, 72, 77, 82, 89, 98]),
    (Variant::BREAKTHROUGH, [6, 13, 30, 44, 57, 62, 66, 70, 75, 81, 86, 92, 99, 106, 113]),
    (Variant::KILLER, [7, 16, 30, 41, 53, 60, 64, 68, 72, 76, 81, 87, 94, 101, 110]),
];

#[expect(
    non_upper_case_globals,
    reason = "they are used as an enum's variants are"
)]
impl Strength {
    /// Level 6. It often leaves a piece to be taken.
    pub const Beginner: Self = Self(6);
    /// Level 9. It sees most captures, and finishes a simple won ending.
    pub const Easy: Self = Self(9);
    /// Level 12. It sees short combinations.
    pub const Medium: Self = Self(12);
    /// Level 15. It makes no careless move, and uses the solver in full.
    pub const Hard: Self = Self(15);
    /// Level 16, which is full strength. It searches for a second.
    pub const Expert: Self = Self(16);

    /// Every level, weakest first.
    pub const ALL: &[Self] = &{
        let (mut all, mut at) = ([Self(1); 16], 0);
        while at < all.len() {
            all[at].0 += at as u8;
            at += 1;
        }
        all
    };

    /// A level from 1 to 16.
    pub const fn new(level: u8) -> Option<Self> {
        match level {
            1..=16 => Some(Self(level)),
            _ => None,
        }
    }

    /// Its number, from 1 to 16.
    pub const fn level(self) -> u8 {
        self.0
    }

    /// How it plays under some rules, or under the nearest that have been measured. `None` at full
    /// strength.
    pub(crate) fn skill(self, rules: Variant) -> Option<Skill> {
        let nearest = LADDERS
            .iter()
            .min_by_key(|(own, _)| differences(*own, rules))?;
        Some(self.with_skill(*nearest.1.get(usize::from(self.0 - 1))?))
    }

    pub(crate) fn with_skill(self, points: u8) -> Skill {
        Skill::new(points, self >= FINISHES)
    }

    pub(crate) fn limits(self) -> Limits {
        let of_level = |skill: Skill| Limits::of_level(skill.nodes());
        (self.skill(Variant::ENGLISH)).map_or(Limits::time(Duration::from_secs(1)), of_level)
    }

    pub(crate) fn endgames(self) -> Endgames {
        match self {
            _ if self < FINISHES => Endgames::Never,
            _ if self < Self::Hard => Endgames::Quick,
            _ => Endgames::All,
        }
    }
}

/// [`Strength::Medium`].
impl Default for Strength {
    fn default() -> Self {
        Self::Medium
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.iter().find(|(_, level)| level == self) {
            Some((name, _)) => f.pad(name),
            None => self.0.fmt(f),
        }
    }
}

impl FromStr for Strength {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let word = text.trim();
        let named = NAMES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word));
        let found = (named.map(|&(_, level)| level)).or_else(|| Self::new(word.parse().ok()?));
        found.ok_or_else(|| {
            let names = NAMES.map(|(name, _)| name).join(", ");
            SettingError::is_not(text, format!("a strength: 1 to 16, or {names}"))
        })
    }
}
