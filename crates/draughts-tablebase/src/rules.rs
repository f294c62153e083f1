//! Which rules a table is for.

use draughts_core::{Finish, KingMoves, Obligation, Variant};

use crate::Error;

/// The rules as far as they bear on a table. Rule sets that agree in this share their tables.
#[inline]
pub(crate) fn essence(rules: Variant) -> Variant {
    rules.with_conventions_of(Variant::ENGLISH)
}

/// The [`essence`] with the draw rules. Rule sets that agree in this share their files of limits.
#[inline]
pub(crate) fn with_draws(rules: Variant) -> Variant {
    (essence(rules).with_draw_rules(rules.draw_rules())).with_call_limit(rules.call_limit())
}

/// Whether a limit on moves, or a draw by material, can take a win away.
#[inline]
pub(crate) fn has_limits(rules: Variant) -> bool {
    rules.move_limit().is_some() || rules.shortest_ending_limit().is_some()
}

/// Of the rule sets that `kinship` does not tell from these, the one with the simplest text.
pub(crate) fn simplest(rules: Variant, kinship: fn(Variant) -> Variant) -> Variant {
    let alike = Variant::PRESETS.iter().flat_map(|&preset| {
        let plain = rules.with_conventions_of(preset);
        let drawn = (plain.with_draw_rules(rules.draw_rules())).with_call_limit(rules.call_limit());
        [plain, drawn]
    });
    let alike = alike.filter(|&other| kinship(other) == kinship(rules));
    let simplest = alike.min_by_key(|rules| rules.to_string().matches('+').count());
    simplest.unwrap_or(rules)
}

/// Refuses rules with a switch or a value that this crate does not know, since it may bring state
/// that a table has no room for.
pub(crate) fn require_exact(rules: Variant) -> Result<(), Error> {
    let given = essence(rules);
    let known = Variant::ENGLISH
        .with_goal(given.goal())
        .with_obligation(given.obligation())
        .with_geometry(given.geometry())
        .with_man_captures(given.man_captures())
        .with_man_prey(given.man_prey())
        .with_capture_lines(given.capture_lines())
        .with_king_range(given.king_range())
        .with_landing(given.landing())
        .with_king_moves(given.king_moves())
        .with_priority(given.priority())
        .with_crowning(given.crowning())
        .with_lifting(given.lifting())
        .with_finish(given.finish());
    let is_known = known == given
        && [Obligation::Compulsory, Obligation::Optional].contains(&given.obligation())
        && [KingMoves::Unlimited, KingMoves::ThreeInARow].contains(&given.king_moves())
        && [Finish::LastMove, Finish::FirstKing].contains(&given.finish());
    let unknown = (!is_known).then_some("they have a rule that the builder does not know");
    match rules.contradiction().or(unknown) {
        Some(reason) => Err(Error::Rules { rules, reason }),
        None => Ok(()),
    }
}
