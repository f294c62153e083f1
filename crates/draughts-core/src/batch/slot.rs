//! One game of a batch. It is kept as its mover sees it, with White to move, so that planes and
//! actions need no turning and the generator no branch on the side.

use super::huffing::Oversight;
use super::trail::{TrailMove, Trails};
use crate::actions::ActionSpace;
use crate::board::hops::{Hop, Hops};
use crate::board::{Color, layout};
use crate::game::{DrawClock, Outcome, QuickClock, outcome_of};
use crate::movegen::{Begun, Boards, Choice, Choices, KingRuns, Move, NextHops, Style, next_hops};
use crate::position::Position;
use crate::rules::{Crowning, Rules};

/// What follows from the rules, looked up once for all the games.
#[derive(Clone, Copy)]
pub(super) struct Lookups {
    pub(super) space: ActionSpace,
    pub(super) hops: &'static Hops,
    next_hops: NextHops,
    clock: QuickClock,
    /// Where White's men are crowned, and Black's.
    far_ranks: [u64; 2],
    /// All ones if the moves of kings are counted.
    counted_kings: u64,
    has_huffs: bool,
    /// A position that has come up so often before draws.
    repeats: u8,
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
    fn play(&mut self, mv: Move) -> bool {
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
    fn play_quickly(&mut self, lookups: &Lookups, hop: &Hop, is_king: bool) -> Option<bool> {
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

/// What every step uses comes first.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Slot {
    pub(super) now: SlotState,
    pub(super) steps: u32,
    pub(super) begun: Begun,
    /// The pieces jumped in the capture that has begun.
    pub(super) victims: u64,
    /// The pieces that can capture. This and the rest are kept only under rules with huffing.
    pub(super) capturers: u64,
    pub(super) oversight: Option<Oversight>,
}

impl Slot {
    pub(super) fn new(now: SlotState) -> Self {
        Self {
            now,
            steps: 0,
            begun: Begun::default(),
            victims: 0,
            capturers: 0,
            oversight: None,
        }
    }

    /// Finds the legal actions.
    #[inline(always)]
    pub(super) fn list(&mut self, lookups: &Lookups, choices: &mut Choices) {
        let view = &self.now.view;
        (lookups.next_hops)(
            view.variant(),
            lookups.hops,
            &view.boards,
            view.runs,
            &self.begun,
            choices,
        );
        if lookups.has_huffs {
            self.answer_oversight(lookups, choices);
        }
    }

    /// Carries out a legal action in the game of this index.
    #[inline(always)]
    pub(super) fn act(
        &mut self,
        lookups: &Lookups,
        choice: Choice,
        trails: &mut Trails,
        game: usize,
    ) {
        self.steps += 1;
        if lookups.has_huffs && !self.huff_or_note(lookups, choice) {
            return;
        }
        let hop = lookups.hops.get(choice.action());
        let is_king = self.now.view.boards.kings >> (hop.from % 64) & 1 == 1;
        let played_move = TrailMove::new(hop.from, hop.to, is_king, self.now.view.runs);
        let mut played = None;
        if !choice.goes_on() & (self.begun.jumps == 0) {
            played = self.now.play_quickly(lookups, hop, is_king);
        }
        if let Some(is_reversible) = played.or_else(|| self.hop(hop, choice.goes_on())) {
            self.now.turn = !self.now.turn;
            trails.note(game, &mut self.now, played_move, is_reversible);
        }
    }

    /// Makes any hop. If that finishes a move, it returns whether the move is reversible.
    #[inline(never)]
    fn hop(&mut self, hop: &Hop, goes_on: bool) -> Option<bool> {
        let (view, made) = (&self.now.view, usize::from(self.begun.jumps));
        self.begun.stops[made..][..2].copy_from_slice(&[hop.from, hop.to]);
        self.begun.jumps += 1;
        self.victims |= hop.between & view.boards.them;
        if goes_on {
            return None;
        }
        let (from, far_rank) = (
            self.begun.stops[0],
            layout::crowning_rank(view.geometry(), Color::White),
        );
        let is_man = view.boards.kings >> from & 1 == 0;
        let crowns = is_man && (far_rank >> hop.to & 1 == 1 || self.was_crowned());
        let mv = Move::new(
            Style::of(view.variant()),
            from.into(),
            hop.to.into(),
            self.victims,
            crowns,
        );
        (self.begun.jumps, self.victims) = (0, 0);
        Some(self.now.play(mv))
    }

    /// Whether it is worth asking for the [`Self::outcome`], given the legal actions.
    #[inline(always)]
    pub(super) fn may_be_over(&self, lookups: &Lookups, choices: &Choices) -> bool {
        // A side with no move can still have a huff.
        choices.len() == 0
            || lookups.has_huffs
            || self.now.times_seen >= lookups.repeats
            || self.now.clock.draw().is_some()
    }

    pub(super) fn outcome(&self, lookups: &Lookups) -> Option<Outcome> {
        let now = &self.now;
        outcome_of(now.position(), now.clock, now.times_seen >= lookups.repeats)
    }

    /// Where the capture that has begun has come to.
    pub(super) fn landing(&self) -> u64 {
        1 << self.begun.stops[usize::from(self.begun.jumps)]
    }

    /// Whether a man would have become a king on the way there.
    fn was_crowned(&self) -> bool {
        let far_rank = layout::crowning_rank(self.now.view.geometry(), Color::White);
        let mut landings = self.begun.stops[1..=self.begun.jumps.into()].iter();
        match self.now.view.variant().crowning() {
            Crowning::MidChain => landings.any(|stop| far_rank >> stop & 1 == 1),
            Crowning::EndsMove | Crowning::AtEnd => false,
        }
    }

    /// The pieces, with the jumps so far carried out.
    pub(super) fn boards_within_capture(&self) -> Boards {
        let (from, crowned) = (
            1 << self.begun.stops[0],
            u64::from(self.was_crowned()).wrapping_neg(),
        );
        let after = self
            .now
            .view
            .boards
            .after(from, self.landing(), self.victims, crowned);
        Boards {
            us: after.them,
            them: after.us,
            kings: after.kings,
        }
    }
}
