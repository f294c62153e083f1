//! The limits on endings in which both sides have a king.

use super::lidraughts;
use super::outcome::Limit;
use crate::movegen::Boards;
use crate::position::Position;
use crate::rules::{Goal, KingEndings, Rules};

/// The plies played under each rule. They are all zero in other positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Counts {
    pub(super) lone_king: u8,
    pub(super) long_diagonal: u8,
    pub(super) unchanged_material: u8,
}

impl Counts {
    /// The counts once a move of one ply, or a huff of none, has led from `before` to `after`.
    #[inline(always)]
    pub(super) fn after<R: Rules>(
        self,
        before: &Position<R>,
        after: &Position<R>,
        plies: u8,
        material_changed: bool,
    ) -> Self {
        let Some(rules) = rules_for(after) else {
            return Self::default();
        };
        if rules.has_one_count {
            return lidraughts::after(self, &before.to_dynamic(), &after.to_dynamic(), plies);
        }
        let (was, is) = (Allowed::of(before), Allowed::of(after));
        // A count goes on for as long as the same case holds, and starts afresh with another.
        let run = |count: u8, goes_on: bool| {
            if goes_on {
                count.saturating_add(plies)
            } else {
                0
            }
        };
        Self {
            lone_king: match (was.lone_king, is.lone_king) {
                (Some(old), Some(new)) if old == new => run(self.lone_king, self.has_begun(was)),
                // Only as much of the new limit is left as of the old.
                (Some(old), Some(new)) if rules.keeps_deadline => {
                    new.saturating_sub(old.saturating_sub(run(self.lone_king, true)))
                }
                _ => 0,
            },
            long_diagonal: run(
                self.long_diagonal,
                was.long_diagonal.is_some() && is.long_diagonal.is_some(),
            ),
            unchanged_material: run(
                self.unchanged_material,
                is.unchanged_material.is_some() && !material_changed,
            ),
        }
    }

    /// The running count that is nearest to its limit, and the plies that it has left.
    #[inline]
    pub(super) fn next_limit<R: Rules>(self, position: &Position<R>) -> Option<(u8, Limit)> {
        if rules_for(position)?.has_one_count {
            return lidraughts::next_limit(self, &position.to_dynamic());
        }
        let allowed = Allowed::of(position);
        let left = |plies: Option<u8>, count, limit| Some((plies?.saturating_sub(count), limit));
        let lone_king = allowed.lone_king.filter(|_| self.has_begun(allowed));
        [
            left(
                allowed.long_diagonal,
                self.long_diagonal,
                Limit::LongDiagonal,
            ),
            left(lone_king, self.lone_king, Limit::LoneKing),
            left(
                allowed.unchanged_material,
                self.unchanged_material,
                Limit::UnchangedMaterial,
            ),
        ]
        .into_iter()
        .flatten()
        .min_by_key(|&(plies, _)| plies)
    }

    /// See [`DrawClock::plies_at_ease`](super::DrawClock::plies_at_ease). Beside lidraughts', only
    /// the rules on the long diagonal look at more than the material, and they are for a lone king
    /// against three pieces.
    #[inline]
    pub(super) fn plies_at_ease(self, position: &Position) -> u8 {
        let is_three_to_one = is_three_to_one(position.boards);
        let Some(rules) = rules_for(position) else {
            // lidraughts counts a crowning by where it happens, so it needs the position before.
            let endings = &position.variant().draw_rules().rulebook().king_endings;
            let has_one_count = endings.as_ref().is_some_and(|rules| rules.has_one_count);
            return if is_three_to_one && has_one_count {
                1
            } else {
                u8::MAX
            };
        };
        if is_three_to_one && (rules.waits_for_diagonal || rules.long_diagonal.is_some()) {
            return 1;
        }
        if rules.has_one_count && lidraughts::watches_every_ply(position.boards) {
            return 1;
        }
        self.next_limit(position)
            .map_or(u8::MAX, |(plies, _)| plies.max(1))
    }

    #[inline]
    fn has_begun(self, allowed: Allowed) -> bool {
        self.lone_king > 0 || !allowed.is_waiting
    }
}

#[inline]
pub(super) fn is_three_to_one(boards: Boards) -> bool {
    boards.us.count_ones() * boards.them.count_ones() == 3
}

#[inline(always)]
pub(super) fn rules_for<R: Rules>(position: &Position<R>) -> Option<&'static KingEndings> {
    let (variant, Boards { us, them, kings }) = (position.variant(), position.boards);
    if us & kings == 0 || them & kings == 0 || variant.goal() == Goal::Giveaway {
        return None;
    }
    variant.draw_rules().rulebook().king_endings.as_ref()
}

/// The plies that each rule allows in a position, where it applies.
#[derive(Clone, Copy, Default)]
pub(super) struct Allowed {
    pub(super) lone_king: Option<u8>,
    /// The count against the lone king would not begin here.
    is_waiting: bool,
    pub(super) long_diagonal: Option<u8>,
    pub(super) unchanged_material: Option<u8>,
}

impl Allowed {
    #[inline]
    pub(super) fn of<R: Rules>(position: &Position<R>) -> Self {
        let mut allowed = Self::default();
        let Some(rules) = rules_for(position) else {
            return allowed;
        };
        let Boards { us, them, kings } = position.boards;
        let mut by_size = rules.unchanged_material.iter();
        let size = by_size.find(|(sizes, _)| sizes.contains(&(us | them).count_ones()));
        allowed.unchanged_material = size.map(|&(_, plies)| plies);

        let (lone, strong) = if us.is_power_of_two() {
            (us, them)
        } else {
            (them, us)
        };
        if lone.is_power_of_two() {
            let (pieces, crowned) = (strong.count_ones(), (strong & kings).count_ones());
            let mut cases = rules.lone_king.iter();
            let case =
                cases.find(|(sizes, fewest, _)| sizes.contains(&pieces) && crowned >= *fewest);
            let diagonal = position.geometry().masks().long_diagonal;
            let holds = |side: u64, other: u64| side & diagonal != 0 && other & diagonal == 0;
            allowed.lone_king = case.map(|&(.., plies)| plies);
            allowed.is_waiting = rules.waits_for_diagonal && !holds(strong, lone);
            allowed.long_diagonal = rules
                .long_diagonal
                .filter(|_| pieces == 3 && holds(lone, strong));
        }
        allowed
    }
}
