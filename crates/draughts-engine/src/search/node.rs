//! A position as the search carries it.

use draughts_core::{DrawClock, Game, Move, MoveList, Obligation, Position, Rules, Variant};

#[derive(Clone, Copy)]
pub(super) struct Node<R> {
    pub(super) position: Position<R>,
    pub(super) clock: DrawClock,
    /// Plies from the root.
    pub(super) ply: usize,
}

impl<R: Rules> Node<R> {
    pub(super) fn root(game: &Game<R>) -> Self {
        Self {
            position: *game.position(),
            clock: game.draw_clock(),
            ply: 0,
        }
    }

    #[inline(always)]
    pub(super) fn after(&self, mv: Move) -> Self {
        let mut position = self.position;
        position.play_unchecked(mv);
        Self {
            position,
            clock: self.clock.after(&self.position, mv, &position),
            ply: self.ply + 1,
        }
    }
}

/// Where an overlooked capture can be punished, the engine takes captures to be compulsory.
#[inline(always)]
pub(super) fn drop_oversights(variant: Variant, moves: &mut MoveList) {
    if huffs(variant) && moves.iter().any(|mv| mv.is_capture()) {
        moves.retain(|mv| mv.is_capture());
    }
}

#[inline(always)]
pub(super) fn huffs(variant: Variant) -> bool {
    !matches!(
        variant.obligation(),
        Obligation::Compulsory | Obligation::Optional
    )
}
