//! Which moves start every count of the draw clock again, and how soon a winner needs one.
//!
//! A capture or a man's advance is a *restart*, unless the count of an ending runs on through it.
//! Endgame tables rest on that: after a restart, a game is as good as newly set up.

use core::ops::RangeInclusive;

use super::ending_limits::{Allowed, Counts, is_three_to_one, rules_for};
use super::{DrawClock, lidraughts};
use crate::position::Position;
use crate::rules::{Goal, KingEndings};

/// Whether the count of an ending runs on from `before` to `after`, which is one move later, wherever
/// the pieces stand. That of the long diagonal may run on besides, through a crowning.
#[inline]
pub fn carries_count(before: &Position, after: &Position) -> bool {
    let Some(endings) = rules_for(after) else {
        return false;
    };
    let material = |at: &Position| {
        let pieces = at.boards.us | at.boards.them;
        (pieces.count_ones(), at.boards.kings.count_ones())
    };
    let running = Counts {
        lone_king: u8::MAX,
        long_diagonal: 0,
        unchanged_material: u8::MAX,
    };
    let is_changed = material(before) != material(after);
    match endings.has_one_count && is_three_to_one(after.boards) {
        true => !is_changed,
        false => running.after(before, after, 1, is_changed) != Counts::default(),
    }
}

/// How many plies a side may take to force a restart or the end of the game. No limit can stop it if
/// it needs no more than the range's start, and one must if it needs more than its end. In between,
/// that depends on the way. `u32::MAX` stands for no limit.
#[inline]
pub fn plies_to_restart(clock: DrawClock, position: &Position) -> RangeInclusive<u32> {
    let (variant, boards) = (position.variant(), position.boards);
    let left = clock.plies_left(position).unwrap_or(u32::MAX);
    let endings = variant.draw_rules().rulebook().king_endings.as_ref();
    let applies = |endings: &&KingEndings| {
        let may_begin = endings.has_one_count && is_three_to_one(boards);
        variant.goal() == Goal::Normal && (may_begin || rules_for(position).is_some())
    };
    let Some(endings) = endings.filter(applies).filter(|_| left > 0) else {
        return left..=left;
    };
    let (counts, allowed) = (clock.counts(), Allowed::of(position));
    let rest = |limit: Option<u8>, count: u8| Some(u32::from(limit?.saturating_sub(count)));

    // These are the counts that may begin on the way.
    let pieces = (boards.us | boards.them).count_ones();
    let may_be_on_diagonal = is_three_to_one(boards) || allowed.lone_king.is_some() && pieces > 4;
    let on_diagonal = endings.long_diagonal.filter(|_| may_be_on_diagonal);
    let lone_king = rest(allowed.lone_king, counts.lone_king);
    let later = [rest(on_diagonal, counts.long_diagonal), lone_king];
    let mut safe = later.into_iter().flatten().fold(left, u32::min);
    let has_men = (boards.us | boards.them) != boards.kings;
    let is_to_end = lone_king.is_some() && !endings.has_one_count;
    if on_diagonal.is_some() && has_men && is_three_to_one(boards) && !is_to_end {
        // The count on the diagonal may outlast a crowning, which otherwise is a restart.
        safe = 0;
    }

    let unchanged = rest(allowed.unchanged_material, counts.unchanged_material);
    let most = match lone_king {
        _ if endings.has_one_count && is_three_to_one(boards) => unchanged.unwrap_or(left),
        _ if endings.has_one_count && rules_for(position).is_some() => counts
            .next_limit(position)
            .map_or(u32::MAX, |(plies, _)| plies.into()),
        Some(plies) if counts.lone_king > 0 || !endings.waits_for_diagonal => plies,
        // The count may have yet to begin. A fresh clock gives the same wherever the pieces stand.
        Some(_) => (variant.move_limit()).map_or(u32::MAX, |it| {
            it.saturating_sub(clock.reversible_plies() as u32)
        }),
        None if has_men => unchanged.unwrap_or(left),
        None => left,
    };
    safe..=most
}

/// A clock that [is no earlier](is_no_later), with its counts run on until so many plies are left. That
/// of the long diagonal stays as it is, since the moves decide whether it runs.
#[inline]
pub fn with_plies_left(clock: DrawClock, position: &Position, plies: u8) -> DrawClock {
    let (mut counts, allowed) = (clock.counts(), Allowed::of(position));
    let run_on = |count: u8, limit: Option<u8>| count.max(limit.unwrap_or(0).saturating_sub(plies));
    if rules_for(position).is_some_and(|endings| endings.has_one_count) {
        let soonest = allowed.unchanged_material.min(Some(lidraughts::MEANWHILE));
        counts.unchanged_material = run_on(counts.unchanged_material, soonest);
    } else {
        counts.lone_king = run_on(counts.lone_king, allowed.lone_king);
        counts.unchanged_material = run_on(counts.unchanged_material, allowed.unchanged_material);
    }
    let limit = position.variant().move_limit().unwrap_or(0);
    let reversible = (clock.reversible_plies() as u32).max(limit.saturating_sub(plies.into()));
    DrawClock::judged(reversible, counts, position)
}

/// Whether no count of one clock is above that of another. It then never draws the game sooner.
#[inline]
pub fn is_no_later(clock: DrawClock, other: DrawClock) -> bool {
    let (ours, theirs) = (clock.counts(), other.counts());
    clock.reversible_plies() <= other.reversible_plies()
        && ours.lone_king <= theirs.lone_king
        && ours.long_diagonal <= theirs.long_diagonal
        && ours.unchanged_material <= theirs.unchanged_material
}
