//! Works out which rule an illegal move breaks.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{MoveError, MoveErrorKind, Position};
use crate::board::{Color, Square, layout};
use crate::movegen::{Move, Route, Style};
use crate::rules::{KingMoves, Landing, ManPrey, Obligation, Priority};

/// A message lists no more moves than this, unless they are the readings of an ambiguous move.
const MOST_LISTED: usize = 8;

impl Position {
    #[cold]
    pub(super) fn explain_move(&self, mv: Move) -> MoveError {
        let squares = [mv.from(), mv.to()];
        let same_ends = self.fitting(&self.legal_moves(), &squares);
        if same_ends.is_empty() && mv.style().geometry() == self.geometry() {
            return self.explain(&squares);
        }
        let message = format!("{mv:?} belongs to another position or rule set");
        MoveError::new(MoveErrorKind::Unreachable, message, same_ends)
    }

    /// Why no legal move visits these squares.
    #[cold]
    pub(crate) fn explain(&self, squares: &[Square]) -> MoveError {
        use MoveErrorKind as Kind;
        let name = |square| Style::of(self.rules).name(square);
        let plain = |kind, message| MoveError::new(kind, message, Vec::new());
        let &[from, .., to] = squares else {
            return plain(Kind::Unreadable, "a move needs a start and an end".into());
        };
        let legal = self.legal_moves();
        if legal.is_empty() {
            let stuck = self.stuck_side();
            if self.is_decided() && !self.pieces(stuck).is_empty() {
                return plain(
                    Kind::NoMoves,
                    format!("the game is over: {} has a king", !stuck),
                );
            }
            return plain(
                Kind::NoMoves,
                format!("the game is over: {stuck} has no move"),
            );
        }
        let piece = match self.piece_at(from) {
            Some(piece) if piece.color() == self.turn => piece,
            Some(piece) => {
                let (at, owner, turn) = (name(from), piece.color(), self.turn);
                return plain(
                    Kind::NoPiece,
                    format!("the piece on {at} is {owner}'s, and {turn} is to move"),
                );
            }
            None => {
                return plain(
                    Kind::NoPiece,
                    format!("there is no piece on {}", name(from)),
                );
            }
        };

        let captures: Vec<_> = legal.iter().copied().filter(|mv| mv.is_capture()).collect();
        let own: Vec<_> = legal
            .iter()
            .copied()
            .filter(|mv| mv.from() == from)
            .collect();
        let offering = |kind, rule: &str, moves: Vec<Move>| {
            let more = if moves.len() > MOST_LISTED {
                ", and more"
            } else {
                ""
            };
            let listed = self.list_in_full(&moves[..moves.len().min(MOST_LISTED)]);
            MoveError::new(kind, format!("{rule}: {listed}{more}"), moves)
        };
        let compulsory =
            |captures| offering(Kind::CaptureCompulsory, "a capture is compulsory", captures);
        let [start, stop] = [from, to].map(|square| layout::bit(self.geometry(), square));
        let is_begun = |route: &Route<'_>| {
            let mut earlier = route.jumps.iter().rev().skip(1);
            route.from == start && earlier.any(|jump| jump.landings & stop != 0)
        };
        let mut unfinished = BTreeSet::new();
        self.routes_of(&own, |index, route| {
            unfinished.extend(is_begun(&route).then_some(index))
        });
        let unfinished: Vec<_> = unfinished.into_iter().map(|index| own[index]).collect();

        // The move as it would be under laxer rules, if it is one there.
        let free = (self.rules.with_obligation(Obligation::Optional))
            .with_priority(Priority::Free)
            .with_king_moves(KingMoves::Unlimited);
        let under = |rules| {
            let lax = self.under(rules);
            lax.fitting(&lax.legal_moves(), squares).first().copied()
        };
        let must_capture =
            !captures.is_empty() && self.rules.obligation() == Obligation::Compulsory;
        match under(free) {
            Some(mv) if !mv.is_capture() && must_capture => return compulsory(captures),
            Some(mv) if !mv.is_capture() => return plain(Kind::KingMustRest, self.must_rest(from)),
            _ if !unfinished.is_empty() => {
                return offering(Kind::ChainUnfinished, "the chain must go on", unfinished);
            }
            _ => {}
        }
        let is_meant = |route: &Route<'_>| {
            route.from == start
                && route.ends & stop != 0
                && self.passes(route, &squares[1..squares.len() - 1])
        };
        if let Some((kind, rule)) = self
            .outranked(is_meant)
            .or_else(|| self.outranked(is_begun))
        {
            return offering(kind, rule, captures);
        }

        let is_back = if self.turn == Color::White {
            to.rank() < from.rank()
        } else {
            to.rank() > from.rank()
        };
        let why = if to != from && self.piece_at(to).is_some() {
            format!("{} is occupied", name(to))
        } else if under(free.with_man_prey(ManPrey::Any)).is_some() {
            "a man may not take a king".into()
        } else if under(free.with_landing(Landing::Anywhere)).is_some() {
            match self.rules.landing() {
                Landing::JustBehindLastKing => {
                    "a king must stop directly behind a king that it takes last"
                }
                Landing::JustBehind | Landing::Anywhere => {
                    "a king must land directly behind its victim"
                }
            }
            .into()
        } else if is_back && !piece.is_king() && own.iter().all(|mv| !mv.is_capture()) {
            "a man does not move backward".into()
        } else if squares.len() > 2 {
            format!("the piece on {} cannot take that path", name(from))
        } else {
            format!("the piece on {} cannot reach {}", name(from), name(to))
        };
        if must_capture {
            offering(
                Kind::Unreachable,
                &format!("{why}, and a capture is compulsory"),
                captures,
            )
        } else if own.is_empty() {
            plain(
                Kind::Unreachable,
                format!("{why}; the piece on {} has no move", name(from)),
            )
        } else {
            offering(Kind::Unreachable, &format!("{why}; its moves are"), own)
        }
    }

    pub(crate) fn must_rest(&self, king: Square) -> String {
        let king = Style::of(self.rules).name(king);
        format!("the king on {king} has moved three times in a row, so another piece must move")
    }

    /// `9x18x27 or 10x17`, for legal moves.
    pub(super) fn list_in_full(&self, moves: &[Move]) -> String {
        let paths = self
            .first_paths(moves)
            .into_iter()
            .map(|path| path.to_string());
        paths.collect::<Vec<_>>().join(" or ")
    }
}
