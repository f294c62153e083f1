//! Kings' runs in a FEN, as lidraughts writes them: `+0+141` is none for Black, and one move for
//! White's king on 41.

use alloc::string::String;
use core::fmt::Write;

use crate::board::{Color, Geometry, Piece};
use crate::position::{Position, Setup};

const ORDER: [Color; 2] = [Color::Black, Color::White];

pub(super) fn read(setup: &mut Setup, geometry: Geometry, field: &str) -> Option<()> {
    let (black, white) = field.strip_prefix('+')?.split_once('+')?;
    for (color, run) in ORDER.into_iter().zip([black, white]) {
        let (count, square) = run.trim().split_at_checked(1)?;
        let run = match (count.parse().ok()?, square) {
            (_, "") => None,
            (count, square) => Some((geometry.parse_square(square).ok()?, count)),
        };
        // lidraughts keeps a count after its king has been taken.
        let run = run.filter(|&(square, _)| setup.piece_at(square) == Some(Piece::king(color)));
        setup.set_king_run(color, run);
    }
    Some(())
}

/// Writes nothing where neither side has a run.
pub(super) fn write(fen: &mut String, position: &Position) {
    let runs = ORDER.map(|color| position.king_run(color));
    if runs == [None, None] {
        return;
    }
    fen.push(':');
    for run in runs {
        // Writing to a string cannot fail.
        let _ = match run.and_then(|(king, count)| Some((count, position.geometry().number(king)?)))
        {
            Some((count, number)) => write!(fen, "+{count}{number:02}"),
            None => write!(fen, "+0"),
        };
    }
}
