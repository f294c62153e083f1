//! A rule set of your own, at full speed: Brazilian draughts is International on the 8x8 board.

use draughts_core::{Geometry, Notation, PerftError, Position, Rules, Variant};

#[derive(Clone, Copy, Debug)]
struct Brazilian;

impl Rules for Brazilian {
    #[inline]
    fn variant(&self) -> Variant {
        Variant::INTERNATIONAL
            .with_geometry(Geometry::Diagonal8)
            .with_notation(Notation::Algebraic)
    }
}

fn main() -> Result<(), PerftError> {
    let start = Position::new(Brazilian);
    println!("{start}\n\nAs a --variant: {}", start.variant());
    for depth in 1..=10 {
        println!("perft {depth:2}: {}", start.perft(depth)?);
    }
    Ok(())
}
