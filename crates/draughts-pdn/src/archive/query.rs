//! A position to look for, and finding it in a game.

use draughts_core::{Color, Game, KingMoves, Move, Piece, Position, Variant};

use crate::{Error, ErrorKind, Replay};

/// A position as a person asks for it: a FEN, moves to play from it, or both.
///
/// It is text, because the games of an archive may each have other rules, and it is read under
/// those of each. A game reaches it if the same pieces stand on the same squares with the same
/// side to move, by any order of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PositionQuery {
    fen: Option<String>,
    moves: String,
}

impl PositionQuery {
    /// The position after `moves`, from `fen` or else from the opening position.
    pub fn new(fen: Option<&str>, moves: &str) -> Self {
        Self {
            fen: fen.map(Into::into),
            moves: moves.into(),
        }
    }

    pub(super) fn under(&self, variant: Variant) -> Result<Position, Error> {
        let refusal = |kind, cause: &dyn std::fmt::Display| {
            Error::new(kind, format_args!("as {variant}, {cause}"))
        };
        let start = match &self.fen {
            Some(fen) => Position::from_fen(variant, fen)
                .map_err(|error| refusal(ErrorKind::BadPosition, &error).at_token(fen))?,
            None => Position::new(variant),
        };
        let mut game = Game::from_position(start).claim_only();
        (game.play_line(&self.moves)).map_err(|error| refusal(ErrorKind::IllegalMove, &error))?;
        Ok(*game.position())
    }
}

impl From<Position> for PositionQuery {
    fn from(position: Position) -> Self {
        Self::new(Some(&position.fen()), "")
    }
}

/// The pieces and the side to move, which is all that makes two positions of an archive the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board([u64; 4], Color);

impl Board {
    #[inline]
    pub(super) fn of(position: &Position) -> Self {
        use Color::{Black, White};
        let (men, kings) = (Piece::man, Piece::king);
        let pieces = [men(White), men(Black), kings(White), kings(Black)];
        Self(
            pieces.map(|piece| position.bitboard(piece)),
            position.turn(),
        )
    }
}

/// The first place where a game has the board of `wanted`, with the move that was played there.
pub(super) fn find(replay: &Replay<'_>, wanted: &Position) -> Option<Option<Move>> {
    // Comparing whole positions is much quicker, and is the same unless they hold more.
    let (variant, mut positions) = (wanted.variant(), replay.positions());
    let found = if replay.variant() == variant && variant.king_moves() == KingMoves::Unlimited {
        positions.find(|(at, _)| at == wanted)
    } else {
        let board = Board::of(wanted);
        positions.find(|(at, _)| Board::of(at) == board)
    };
    found.map(|(_, mv)| mv)
}
