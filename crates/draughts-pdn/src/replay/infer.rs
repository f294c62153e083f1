//! Finding the rules of a record that does not name them.

use std::cmp::Reverse;

use draughts_core::{Color, FenError, MoveError, MoveErrorKind, Notation, Variant};

use super::attempt::{fen, has_algebraic_moves, under, under_from};
use super::cursor::Action;
use super::line::{Build, Line};
use crate::text::fold;
use crate::{Error, ErrorKind, Record};

/// The rule sets that are written as this record is. Giveaway is left out, for it has the moves
/// of English.
fn candidates(record: &Record) -> &'static [Variant] {
    use Variant as V;
    let is_algebraic = |fen: &str| fen.contains(|c| b"acdeg".contains(&fold(c)));
    match (has_algebraic_moves(record), fen(record).map(is_algebraic)) {
        // The likelier comes first, which saves time.
        (Some(false), None)
            if record
                .moves()
                .take(1)
                .any(|first| first.text().starts_with('3')) =>
        {
            &[V::INTERNATIONAL, V::ENGLISH]
        }
        (Some(false), _) => &[V::ENGLISH, V::INTERNATIONAL],
        (Some(true), _) | (None, Some(true)) => &[V::RUSSIAN, V::TURKISH],
        (None, Some(false)) => &[V::ENGLISH, V::INTERNATIONAL, V::RUSSIAN],
        (None, None) => &[V::ENGLISH, V::INTERNATIONAL, V::RUSSIAN, V::TURKISH],
    }
}

/// A game this long tells its board.
const TELLING_PLIES: usize = 10;

/// The main line under the one rule set that fits it.
pub(super) fn infer(record: &Record, build: Build) -> Result<Line<'_>, Error> {
    let (mut fits, mut failures) = (Vec::new(), Vec::new());
    for &variant in candidates(record) {
        match under_from(record, fen(record), variant, build) {
            // No two opening positions have a move in common, so no other rules can fit.
            Ok(line)
                if fen(record).is_none() && matches!(line.actions[..], [Action::Move(_), ..]) =>
            {
                return Ok(line);
            }
            Ok(line) => fits.push(line),
            Err(error) => failures.push((error, variant)),
        }
    }
    // PlayStrategy calls its players P1 and P2. Elsewhere, an algebraic game that happens to
    // replay as English is far more likely to be Czech, or Russian with a slip.
    if fits.is_empty() && record.tag("P1").is_some() {
        fits.extend(under(record, Variant::ENGLISH));
    }

    // Many programs let White start in English.
    let is_numeric_opening = fen(record).is_none() && has_algebraic_moves(record) == Some(false);
    if fits.is_empty() && is_numeric_opening {
        let variant = Variant::ENGLISH.with_first_mover(Color::White);
        match under(record, variant) {
            Ok(line) => fits.push(line),
            Err(error) if error.ply() > Some(1) => failures.push((error, variant)),
            Err(_) => {}
        }
    }

    // These number their squares or set up their men in a way of their own, so no slip in a game
    // of other rules makes a long one of theirs.
    if fits.is_empty() && is_numeric_opening && record.moves().count() >= TELLING_PLIES {
        for variant in [Variant::ITALIAN, Variant::SPANISH, Variant::THAI] {
            match under(record, variant) {
                Ok(line) => fits.push(line),
                Err(error) if error.ply() > Some(TELLING_PLIES) => failures.push((error, variant)),
                Err(_) => {}
            }
        }
    }

    if let (Some(opening), None) = (&record.opening, fen(record)) {
        let opens = |line: &Line<'_>| line.start.position.parse_move(opening.text()).is_ok();
        if fits.iter().any(opens) {
            fits.retain(opens);
        }
    }

    let is_ambiguous = |error: &Error| error.kind() == ErrorKind::AmbiguousMove;
    let progress = |(error, _): &(Error, _)| {
        Reverse((error.ply(), is_ambiguous(error), !is_off_the_board(error)))
    };
    match (fits.len(), failures.into_iter().min_by_key(progress)) {
        (1, _) => Ok(fits.remove(0)),
        // Naming the rules would mend neither of these.
        (0, Some((error, _))) if is_ambiguous(&error) || is_no_fen(&error) => Err(error),
        (0, Some((error, variant))) => {
            // A game that breaks one rule set's rules may keep another's by chance, so it is not assumed.
            let is_algebraic = |rules: Variant| rules.notation() != Notation::Numeric;
            let others = Variant::PRESETS.iter().filter(|&&other| {
                has_algebraic_moves(record) == Some(is_algebraic(other))
                    && under(record, other).is_ok()
            });
            let advice = match Vec::from_iter(others.map(Variant::to_string))
                .join(" or ")
                .as_str()
            {
                "" => format!(
                    "no rule set fits, and {variant} gets furthest: name the variant if it is another"
                ),
                others => format!(
                    "that is as {variant}, and it replays as {others}: name the variant if so"
                ),
            };
            let reason = format!("{}; {advice}", error.reason());
            Err(error.reworded(ErrorKind::UnknownRules, reason))
        }
        _ => {
            let name = |line: &Line<'_>| line.start.position.variant().to_string();
            let names = fits.iter().map(name).collect::<Vec<_>>().join(" or ");
            let reason =
                format!("no tag names the rules and it could be {names}; name the variant");
            Err(Error::new(ErrorKind::UnknownRules, reason).on_line(record.line))
        }
    }
}

fn is_no_fen(error: &Error) -> bool {
    matches!(
        error.cause(),
        Some(FenError::Unexpected { .. } | FenError::Side { .. })
    )
}

/// Whether an error only shows that the game is for another board.
fn is_off_the_board(error: &Error) -> bool {
    matches!(error.cause(), Some(FenError::Square(_)))
        || error.cause().map(MoveError::kind) == Some(MoveErrorKind::Unreadable)
}
