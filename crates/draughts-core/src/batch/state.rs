//! Where a game of a batch stands between two moves, and the rules as a batch looks them up.

use crate::board::hops::{Hop, Hops};
use crate::game::QuickClock;
use crate::movegen::{Boards, KingRuns, NextHops, next_hops};
use crate::{ActionSpace, Color, DrawClock, Move, Position, Rules};

/// What follows from the rules, looked up once for all the games.
#[derive(Clone, Copy)]
pub(super) struct Lookups {
    pub(super) space: ActionSpace,
    pub(super) hops: &'static Hops,
    pub(super) next_hops: NextHops,
    pub(super) clock: QuickClock,
    /// Where White's men are crowned, and Black's.
    far_ranks: [u64; 2],
    /// All ones if the moves of kings are counted.
    counted_kings: u64,
    pub(super) has_huffs: bool,
    /// A position that has come up so often before draws.
    pub(super) repeats: u8,
}

impl Lookups {
    pub(super) fn new(rules: impl Rules) -> Self {
        let variant = rules.variant();
        let space = ActionSpace::new(variant);
        Self {
            space,
            hops: variant.geometry().hops(),
            next_hops: next_hops(rules),
            clock: QuickClock::new(variant),
            far_ranks: variant.geometry().masks().far_ranks,
            counted_kings: u64::from(variant.limits_king_moves()).wrapping_neg(),
            has_huffs: space.has_huffs(),
            repeats: variant
                .repetitions()
                .map_or(u8::MAX, |times| times as u8 - 1),
        }
    }
}

/// Where a game stands between two moves.
#[derive(Clone, Copy)]
pub(super) struct SlotState {
    pub(super) view: Position,
    /// The boards of the flipped view. Playing a move on both is quicker than turning one.
    turned: Boards,
    pub(super) clock: DrawClock,
    /// How many moves of the game's trail lead here.
    pub(super) trail_len: u32,
    pub(super) turn: Color,
    pub(super) times_seen: u8,
    /// As [`DrawClock::ending_plies_left`].
    pub(super) plies_left: u8,
}

impl SlotState {
    /// With no trail.
    #[inline]
    pub(super) fn new(position: &Position, clock: DrawClock) -> Self {
        let (view, turned) = match position.turn() {
            Color::White => (*position, position.flipped().boards),
            Color::Black => (position.flipped(), position.boards),
        };
        Self {
            view,
            turned,
            clock,
            trail_len: 0,
            turn: position.turn(),
            times_seen: 0,
            plies_left: clock.ending_plies_left(position),
        }
    }

    pub(super) fn position(&self) -> Position {
        self.view.flipped_to(self.turn)
    }

    /// Plays any move, and returns whether it is reversible.
    #[inline(never)]
    pub(super) fn play(&mut self, mv: Move) -> bool {
        let mut after = self.view;
        after.play_unchecked(mv);
        self.clock = self.clock.after(&self.view, mv, &after);
        self.plies_left = self.clock.ending_plies_left(&after);
        (self.view, self.turned) = (after.flipped(), after.boards);
        self.clock.reversible_plies() > 0
    }

    /// As [`Self::play`] for a move of one hop, without a branch. `None` if it leads where more
    /// than the move limit is counted.
    #[inline(always)]
    pub(super) fn play_quickly(
        &mut self,
        lookups: &Lookups,
        hop: &Hop,
        is_king: bool,
    ) -> Option<bool> {
        let made = |boards: Boards, (from, to, between): (u8, u8, u64), far_rank| {
            boards.after(
                1 << (from % 64),
                1 << (to % 64),
                between & boards.them,
                far_rank,
            )
        };
        let after = made(
            self.view.boards,
            (hop.from, hop.to, hop.between),
            lookups.far_ranks[0],
        );
        if after.kings & lookups.counted_kings != 0 {
            return None;
        }
        let is_reversible = (after.us == self.view.boards.them) & (is_king | hop.is_sideways);
        self.clock = lookups.clock.after(self.clock, is_reversible, after)?;
        self.view.boards = made(self.turned, hop.turned(), lookups.far_ranks[1]);
        (self.turned, self.view.runs, self.plies_left) = (after, KingRuns::NONE, 0);
        Some(is_reversible)
    }
}

/// The last move, if it overlooked a capture.
#[derive(Clone, Copy)]
pub(super) struct Oversight {
    pub(super) before: SlotState,
    pub(super) action: u16,
    /// In the view of the side that may huff.
    pub(super) huffable: u64,
    /// It has been taken back, so the game is at `before` again.
    pub(super) is_demanded: bool,
}
