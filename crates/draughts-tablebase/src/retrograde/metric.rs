//! What the plies of a worth count.
//!
//! A *restart* is a capture or a man's advance that starts every count of the draw rules again. A
//! win stands if the winner can go from restart to restart, each time before a limit. Any other win
//! is *spoiled*, and the game is drawn.

use draughts_core::{DrawClock, Position, raw};

use crate::board::Board;
use crate::material::Material;
use crate::value::{MOST_PLIES, SPOILED, WIN, Worth};

/// Which captures and advances the plies are counted through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Through {
    All,
    /// Those that are no restart.
    Some,
    /// Those advances that are no restart. Every capture is one.
    Advances,
    None,
}

/// How one ending is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Metric {
    through: Through,
    /// A win of up to so many plies stands.
    safe: u16,
    /// A longer one than this is spoiled. Those in between have to be played out.
    horizon: u16,
}

impl Metric {
    /// The plies to the end of the game, with no draw rules.
    pub(crate) const TO_END: Self = Self::unlimited(Through::All);
    /// The plies to the next capture or advance, with no draw rules.
    pub(crate) const TO_CONVERSION: Self = Self::unlimited(Through::None);

    const fn unlimited(through: Through) -> Self {
        Self {
            through,
            safe: MOST_PLIES,
            horizon: MOST_PLIES,
        }
    }

    /// The plies to the next restart, under the board's draw rules.
    pub(crate) fn to_restart(board: &Board, ending: Material) -> Self {
        let position = board.sample(ending);
        let plies = raw::plies_to_restart(DrawClock::new(&position), &position);
        let [safe, horizon] =
            [plies.start(), plies.end()].map(|&n| n.min(MOST_PLIES.into()) as u16);
        // A count runs on through a capture or a crowning only against a lone piece.
        let (men, kings) = ending.ending().side(1);
        let through = match safe < horizon || raw::carries_count(&position, &position) {
            true if men + kings == 1 => Through::Some,
            true => Through::Advances,
            false => Through::None,
        };
        Self {
            through,
            safe,
            horizon,
        }
    }

    /// The same plies, for a caller who plays out only the wins that it needs.
    pub(crate) fn without_search(self) -> Self {
        let safe = self.horizon;
        Self { safe, ..self }
    }

    /// Whether one slice needs the plies of others, and not only their results.
    pub(crate) fn spans_slices(self) -> bool {
        self.through != Through::None
    }

    /// Whether other endings need an ending's plies to a restart, or it needs theirs.
    pub(crate) fn spans_endings(board: &Board, ending: Material) -> bool {
        Self::to_restart(board, ending).through == Through::Some
    }

    /// Whether a win can be spoiled in an ending though a capture that is due leads to one that stands:
    /// a count runs on through the capture, or the material draws the game before it.
    pub(crate) fn limits_captures(board: &Board, ending: Material) -> bool {
        Self::spans_endings(board, ending) || Self::to_restart(board, ending).horizon == 0
    }

    /// Whether the plies are counted on through a capture or an advance.
    #[inline(always)]
    pub(crate) fn runs_on(self, before: &Position, is_capture: bool, after: &Position) -> bool {
        match self.through {
            Through::All => true,
            Through::Some => raw::carries_count(before, after),
            Through::Advances => !is_capture && raw::carries_count(before, after),
            Through::None => false,
        }
    }

    /// Whether any win may have to be played out.
    pub(super) fn has_doubt(self) -> bool {
        self.safe < self.horizon
    }

    #[inline(always)]
    pub(super) fn is_in_doubt(self, worth: Worth) -> bool {
        (SPOILED + 1..WIN - self.safe as Worth).contains(&worth.abs())
    }

    /// The worth of a move, from that of the position after it.
    #[inline(always)]
    pub(super) fn earlier(self, worth: Worth) -> Worth {
        let size = match worth.abs() > WIN - self.horizon as Worth {
            true => worth.abs() - 1,
            false => SPOILED,
        };
        -worth.signum() * size
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_that_waits_for_the_long_diagonal_leaves_wins_in_doubt() {
        let (board, kings) = (
            Board::new("spanish".parse().unwrap()),
            Material([0, 0, 3, 1]),
        );
        for material in kings.turns() {
            let metric = Metric::to_restart(&board, material);
            assert_eq!((metric.safe, metric.horizon), (24, 40));
        }
    }
}
