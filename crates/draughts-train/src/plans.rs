//! How much of the recipe each rule set takes.

use draughts_core::Variant;

use crate::fit::CARRY;

pub(crate) struct Plan {
    /// The rules whose weights it starts from. Without any, it starts from material alone.
    pub(crate) relative: Option<Variant>,
    /// The width of its network. One that comes from a relative is at least as wide as it was.
    pub(crate) blocks: u8,
    /// The most pieces in the endgame tables that correct its scores, or 0 for no tables.
    pub(crate) pieces: usize,
    pub(crate) long_rounds: u32,
    pub(crate) deep_rounds: u32,
    /// The width of a *pupil*, which learns afresh from the games of the finished one.
    pub(crate) pupil_blocks: Option<u8>,
    pub(crate) polish: Option<Polish>,
}

/// Deep games by the pupil, from which one more network learns afresh.
pub(crate) struct Polish {
    pub(crate) rounds: u32,
    /// Whether it also learns from the many shallow games that the pupil learnt from.
    pub(crate) keeps_late_games: bool,
    /// How much of a label comes from later in the game.
    pub(crate) carry: f32,
}

impl Plan {
    pub(crate) const SHORT_ROUNDS: u32 = 14;

    pub(crate) fn of(variant: Variant) -> Self {
        let own = |blocks, pieces, long_rounds, deep_rounds| Self {
            relative: None,
            blocks,
            pieces,
            long_rounds,
            deep_rounds,
            pupil_blocks: None,
            polish: None,
        };
        let from = |relative, pieces, long_rounds, deep_rounds| Self {
            relative: Some(relative),
            ..own(1, pieces, long_rounds, deep_rounds)
        };
        match variant {
            Variant::ENGLISH => Self {
                pupil_blocks: Some(6),
                polish: Some(Polish {
                    rounds: 4,
                    keeps_late_games: false,
                    carry: 0.45,
                }),
                ..own(4, 6, 10, 6)
            },
            Variant::INTERNATIONAL => Self {
                pupil_blocks: Some(6),
                ..own(5, 5, 12, 8)
            },
            Variant::RUSSIAN => own(4, 5, 10, 6),
            Variant::TURKISH => Self {
                pupil_blocks: Some(4),
                polish: Some(Polish {
                    rounds: 3,
                    keeps_late_games: true,
                    carry: CARRY,
                }),
                ..own(4, 4, 12, 4)
            },
            Variant::FRISIAN | Variant::GIVEAWAY => own(3, 0, 14, 0),
            Variant::BRAZILIAN | Variant::POOL | Variant::SPANISH => {
                from(Variant::RUSSIAN, 4, 3, 1)
            }
            Variant::CZECH | Variant::THAI => from(Variant::SPANISH, 4, 3, 1),
            Variant::ITALIAN => from(Variant::ENGLISH, 5, 3, 1),
            Variant::KILLER => from(Variant::INTERNATIONAL, 4, 5, 0),
            Variant::BREAKTHROUGH => from(Variant::INTERNATIONAL, 0, 5, 0),
            Variant::FRYSK => from(Variant::FRISIAN, 0, 4, 0),
            _ => own(2, 0, 6, 0),
        }
    }
}
