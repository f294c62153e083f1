//! Names the test of priority that a capture fails.

use super::{MoveErrorKind, Position};
use crate::movegen::{self, Route, Test};

impl Position {
    /// The rank of the captures that may be chosen.
    pub(super) fn best_rank(&self) -> u64 {
        self.best_rank_among(|_| true).unwrap_or(0)
    }

    fn best_rank_among(&self, is_meant: impl Fn(&Route<'_>) -> bool) -> Option<u64> {
        let mut best = None;
        movegen::routes(self.rules, self.turn, self.boards, &mut |route| {
            best = best.max(is_meant(&route).then_some(route.rank));
        });
        best
    }

    /// The rule that puts another capture before all those that are meant, if one does.
    pub(crate) fn outranked(
        &self,
        is_meant: impl Fn(&Route<'_>) -> bool,
    ) -> Option<(MoveErrorKind, &'static str)> {
        let rule = match Test::between(self.best_rank_among(is_meant)?, self.best_rank())? {
            Test::MostPieces => {
                return Some((MoveErrorKind::LongerCapture, "a longer capture exists"));
            }
            Test::MostValue => "a capture of greater value exists, with a king worth two men",
            Test::FewestKings => "at equal value, the capture with the fewest kings must be made",
            Test::ByKing => "a king must take",
            Test::MostKings => "the most kings must be taken",
            Test::KingsSoonest => "the chain that meets a king first must be taken",
        };
        Some((MoveErrorKind::Outranked, rule))
    }
}
