//! Moves backward, for solving endings from their results.

use super::Position;
use crate::board::layout::each_bit;
use crate::movegen::{self, Boards, Move, Style};
use crate::rules::{Obligation, Rules};

impl<R: Rules> Position<R> {
    /// Every position from which a legal move leads here without a capture or a crowning, each
    /// once. They have the same material, and the other side to move. Some may differ only in a
    /// [`king_run`](Self::king_run).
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
        let (after, moved) = (*self, self.boards.them);
        let (plain, counted) = if self.variant().limits_king_moves() {
            (0, moved)
        } else {
            (moved, 0)
        };
        let leads_here = move |before: &Self| {
            let (old, new) = (before.boards.us, after.boards.them);
            let (from, to) = (old & !new, new & !old);
            let style = Style::of(after.variant());
            let mv = Move::new(style, from.trailing_zeros(), to.trailing_zeros(), 0, false);
            before.runs.barred(before.turn) != from
                && before.runs.after(before.turn, mv, after.boards) == after.runs
        };
        let with_runs = after.moved_back(counted).flat_map(Self::with_each_run);
        after.moved_back(plain).chain(with_runs.filter(leads_here))
    }

    /// The boards before a quiet move of one of these opposing pieces.
    #[inline]
    fn moved_back(self, pieces: u64) -> impl Iterator<Item = Self> {
        let Boards { us, them, kings } = self.boards;
        let boards = each_bit(pieces).flat_map(move |to| {
            each_bit(movegen::origins(self.rules, !self.turn, self.boards, to)).map(move |from| {
                Self {
                    boards: Boards {
                        us: them ^ to ^ from,
                        them: us,
                        kings: if kings & to != 0 {
                            kings ^ to ^ from
                        } else {
                            kings
                        },
                    },
                    turn: !self.turn,
                    ..self
                }
            })
        });
        let must_capture = self.variant().obligation() == Obligation::Compulsory;
        boards
            .filter(move |before| !(before.is_decided() || (must_capture && before.can_capture())))
    }
}
