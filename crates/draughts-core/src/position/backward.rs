//! Moves backward, for solving endings from their results.

use super::Position;
use crate::board::layout::each_bit;
use crate::movegen::{self, Boards};
use crate::rules::{Obligation, Rules};

impl<R: Rules> Position<R> {
    /// Every position from which a legal move leads here without a capture or a crowning, each
    /// once. They have the same material, and the other side to move.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::from_fen(English, "B:W28:B1")?;
    /// let before: Vec<_> = position.predecessors().map(|before| before.fen()).collect();
    /// assert_eq!(before, ["W:W32:B1"]);
    /// # Ok::<(), draughts_core::FenError>(())
    /// ```
    #[inline]
    pub fn predecessors(&self) -> impl Iterator<Item = Self> + use<R> {
        let after = *self;
        let Boards { us, them, kings } = self.boards;
        let moved_back = each_bit(them).flat_map(move |to| {
            let origins = movegen::origins(after.rules, !after.turn, after.boards, to);
            each_bit(origins).map(move |from| Self {
                boards: Boards {
                    us: them ^ to ^ from,
                    them: us,
                    kings: if kings & to != 0 {
                        kings ^ to ^ from
                    } else {
                        kings
                    },
                },
                turn: !after.turn,
                ..after
            })
        });
        let must_capture = self.variant().obligation() == Obligation::Compulsory;
        moved_back
            .filter(move |before| !(before.is_decided() || (must_capture && before.can_capture())))
    }
}
