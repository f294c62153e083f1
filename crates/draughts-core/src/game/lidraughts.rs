//! The limits on endings as lidraughts counts them on the 8x8 board, from the facts in its
//! `Russian.scala` and `Brazilian.scala`.
//!
//! It has the rulebook's figures but only one count, and the position says which figure that is
//! held against. The count is kept in `unchanged_material`.

use super::ending_limits::{Allowed, Counts, is_three_to_one, rules_for};
use super::outcome::Limit;
use crate::movegen::{Boards, KingRuns};
use crate::position::Position;
use crate::rules::Priority;

/// The plies that a lone king must have spent alone on the long diagonal, in all.
const ON_DIAGONAL: u8 = 10;
/// The limit while it stands there, until it has spent them.
pub(super) const MEANWHILE: u8 = 30;
/// With this many pieces on the board, the limit is on kings' moves.
const MANY_PIECES: u32 = 8;

/// As [`Counts::after`].
#[inline(never)]
pub(super) fn after(counts: Counts, before: &Position, after: &Position, plies: u8) -> Counts {
    let (old, new, limit) = (before.boards, after.boards, case(after).map(|case| case.1));
    let is_capture = pieces(old).count_ones() != pieces(new).count_ones();
    let is_crowning = old.kings.count_ones() < new.kings.count_ones();
    let starts_again = match limit {
        _ if rules_for(before).is_none() => true,
        _ if pieces(old).count_ones() <= 3 => false,
        Some(Limit::LongDiagonal) => is_capture,
        Some(Limit::Moves) => is_capture || pieces(old) & !old.kings != pieces(new) & !new.kings,
        _ => is_capture || is_crowning,
    };
    let is_on_diagonal = limit == Some(Limit::LongDiagonal)
        && !is_capture
        && !is_unseen_threat(after, pieces(new) & !pieces(old));
    Counts {
        lone_king: 0,
        long_diagonal: match is_three_to_one(new) {
            true => (counts.long_diagonal).saturating_add(plies * u8::from(is_on_diagonal)),
            false => 0,
        },
        unchanged_material: match starts_again {
            true => 0,
            false => counts.unchanged_material.saturating_add(plies),
        },
    }
}

/// As [`Counts::next_limit`]. A lone king that is off the long diagonal may step on to it, so this
/// is the soonest that it could draw there.
#[inline(never)]
pub(super) fn next_limit(counts: Counts, position: &Position) -> Option<(u8, Limit)> {
    let (plies, limit) = case(position)?;
    let left = |plies: u8| plies.saturating_sub(counts.unchanged_material);
    let to_spend = ON_DIAGONAL.saturating_sub(counts.long_diagonal);
    let on_diagonal = left(ON_DIAGONAL).max(to_spend).min(left(MEANWHILE));
    let plies = match limit {
        Limit::LongDiagonal => on_diagonal,
        _ if !is_three_to_one(position.boards) => left(plies),
        _ if counts.long_diagonal == 0 => left(plies).min(left(MEANWHILE).max(1)),
        _ => left(plies).min(on_diagonal.max(1)),
    };
    Some((plies, limit))
}

/// Whether the counts depend on more than the material.
pub(super) fn watches_every_ply(boards: Boards) -> bool {
    is_three_to_one(boards) || pieces(boards).count_ones() >= MANY_PIECES
}

/// The one limit that holds in a position where both sides have a king.
fn case(position: &Position) -> Option<(u8, Limit)> {
    let (allowed, boards) = (Allowed::of(position), position.boards);
    let count = pieces(boards).count_ones();
    let lone_king = (allowed.lone_king).filter(|_| count <= 3 || pieces(boards) == boards.kings);
    let by_size = match count {
        ..MANY_PIECES => Some(Limit::UnchangedMaterial),
        _ => (position.variant().call_limit().is_none()).then_some(Limit::Moves),
    };
    (allowed.long_diagonal.zip(Some(Limit::LongDiagonal)))
        .or(lone_king.zip(Some(Limit::LoneKing)))
        .or(allowed.unchanged_material.zip(by_size))
}

/// In Russian, though not in Brazilian, lidraughts does not look at the long diagonal after a move
/// whose piece could capture from where it `landed`.
fn is_unseen_threat(position: &Position, landed: u64) -> bool {
    let (rules, Boards { us, them, kings }) = (position.variant(), position.boards);
    let (us, them) = if us & landed != 0 {
        (us, them)
    } else {
        (them, us)
    };
    let boards = Boards { us, them, kings };
    let again = Position::assembled(rules, position.turn(), boards, KingRuns::NONE);
    rules.priority() == Priority::Free
        && (again.legal_moves().iter()).any(|mv| mv.is_capture() && mv.bits().0 == landed)
}

fn pieces(boards: Boards) -> u64 {
    boards.us | boards.them
}
