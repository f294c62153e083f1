//! Switches that make no sense together.

use super::{CaptureLines, Crowning, KingRange, Landing, ManCaptures, Variant};

impl Variant {
    /// Why these switches make no sense together, if they do not. Parsing refuses such a rule set.
    /// A setter cannot, so there `eight-ways` or the rule for landing has no effect.
    ///
    /// ```
    /// use draughts_core::{KingRange, Variant};
    ///
    /// assert_eq!(Variant::KILLER.contradiction(), None);
    /// assert!(Variant::KILLER.with_king_range(KingRange::Short).contradiction().is_some());
    /// assert!("killer+short-kings".parse::<Variant>().is_err());
    /// ```
    pub const fn contradiction(self) -> Option<&'static str> {
        match (self.king_range(), self.landing()) {
            (KingRange::Short, Landing::JustBehind | Landing::JustBehindLastKing) => {
                return Some(
                    "a short king has no choice of landing, so `short-kings` needs `land-anywhere`",
                );
            }
            (KingRange::Short, Landing::Anywhere) | (KingRange::Flying, _) => {}
        }
        match self.capture_lines() {
            CaptureLines::FourWays => None,
            CaptureLines::EightWays => self.against_eight_ways(),
        }
    }

    #[inline(always)]
    pub(super) const fn against_eight_ways(self) -> Option<&'static str> {
        if !self.geometry().is_diagonal() {
            Some(
                "`eight-ways` adds ranks and files to a diagonal board, and `orthogonal` is not one",
            )
        } else if matches!(self.man_captures(), ManCaptures::Forward) {
            Some("men cannot capture both `eight-ways` and only forward")
        } else if matches!(self.crowning(), Crowning::MidChain) {
            Some(
                "with `eight-ways` and `crown-mid-chain`, one capture could both crown and not crown",
            )
        } else {
            None
        }
    }
}
