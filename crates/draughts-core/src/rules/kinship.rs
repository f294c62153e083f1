//! Which rule sets are the same game under other conventions.

use super::{Obligation, Variant};

impl Variant {
    /// Whether a player may overlook a capture, and be huffed for it.
    #[inline(always)]
    pub const fn has_huffing(self) -> bool {
        match self.obligation() {
            Obligation::HuffCapturer | Obligation::HuffMover => true,
            Obligation::Compulsory | Obligation::Optional => false,
        }
    }

    /// Whether a position that has come up so many times draws the game.
    #[inline]
    pub(crate) fn draws_after(self, times: u32) -> bool {
        self.repetitions().is_some_and(|limit| times >= limit)
    }

    /// These moves and this goal, with the start, first mover, draw rules and notation of `model`.
    /// Huffing becomes compulsory capture, since an overlooked capture can always be demanded.
    #[inline]
    #[must_use]
    pub const fn with_conventions_of(self, model: Self) -> Self {
        let rules = self
            .with_first_mover(model.first_mover())
            .with_start(model.start())
            .with_draw_rules(model.draw_rules())
            .with_call_limit(model.call_limit())
            .with_notation(model.notation());
        match self.has_huffing() {
            true => rules.with_obligation(Obligation::Compulsory),
            false => rules,
        }
    }

    /// Whether two rule sets have the same moves and the same goal, so that they can share an
    /// endgame table or an outside engine.
    ///
    /// ```
    /// use draughts_core::Variant;
    ///
    /// assert!(Variant::FRYSK.plays_like(Variant::FRISIAN));
    /// assert!(!Variant::KILLER.plays_like(Variant::INTERNATIONAL));
    /// ```
    pub fn plays_like(self, other: Self) -> bool {
        self.with_conventions_of(other) == other.with_conventions_of(other)
    }
}
