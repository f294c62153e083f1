//! A place in a game that is cheap to copy, so that lines can branch and be tried out.

use draughts_core::{Color, FenError, Game, GameError, Move, Position, Square, Variant};

use crate::text::{plain, turn_letter};
use crate::warning::Warnings;
use crate::{Error, ErrorKind, WarningKind};

/// What a move, a huff or a set-up command of a record turned out to mean.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    Move(Move),
    /// A further jump of the move before, written as if it were a move of its own.
    Jump,
    Huff(Square),
    /// This move was played, and taken back for a capture.
    Demand(Move),
    Setup(Box<Position>),
}

impl Action {
    /// Does it in a game. A set-up command starts a new one.
    pub(crate) fn apply(&self, game: &mut Game, claim_only: bool) -> Result<(), GameError> {
        match *self {
            Self::Move(mv) => game.play(mv),
            Self::Huff(square) => game.huff(square),
            Self::Demand(mv) => game.play(mv).and_then(|()| game.demand_capture()),
            Self::Setup(ref position) => {
                *game = new_game(**position, claim_only);
                Ok(())
            }
            Self::Jump => Ok(()),
        }
    }
}

pub(super) fn new_game(start: Position, claim_only: bool) -> Game {
    match Game::from_position(start) {
        game if claim_only => game.claim_only(),
        game => game,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cursor {
    pub(crate) position: Position,
    /// The plies played so far.
    pub(crate) ply: usize,
    /// The latest move and the position before it, which decide what may be huffed.
    last: Option<(Position, Move)>,
    must_capture: bool,
}

impl Cursor {
    pub(crate) fn new(position: Position) -> Self {
        Self {
            position,
            ply: 0,
            last: None,
            must_capture: false,
        }
    }

    /// Takes an action that is known to be legal.
    #[inline]
    pub(crate) fn advance(&mut self, action: &Action) {
        match *action {
            Action::Move(mv) => {
                self.last = Some((self.position, mv));
                self.position.play_unchecked(mv);
                self.ply += 1;
                self.must_capture = false;
            }
            Action::Jump => {}
            Action::Huff(square) => {
                self.position = self.after_huff(square).unwrap_or(self.position);
                self.last = None;
            }
            Action::Demand(_) => (self.last, self.must_capture) = (None, true),
            Action::Setup(ref position) => {
                *self = Self {
                    ply: self.ply,
                    ..Self::new(**position)
                }
            }
        }
    }

    /// Checks a move that the position allows against a demand for a capture.
    #[inline]
    pub(crate) fn play(&self, mv: Move) -> Result<Action, Error> {
        if self.must_capture && !mv.is_capture() {
            return Err(Error::new(ErrorKind::IllegalMove, "a capture was demanded"));
        }
        Ok(Action::Move(mv))
    }

    /// Checks a move that was taken back on demand.
    pub(crate) fn demand(&self, text: &str) -> Result<Action, Error> {
        let mut game = Game::from_position(self.position).claim_only();
        let mv = game.play_text(text).map_err(illegal)?;
        self.play(mv)?;
        game.demand_capture().map_err(illegal)?;
        Ok(Action::Demand(mv))
    }

    /// Checks a huff.
    pub(crate) fn huff(&self, square: &str) -> Result<Action, Error> {
        let square = self.position.variant().geometry().parse_square(square);
        let square = square.map_err(|error| Error::caused(ErrorKind::IllegalMove, error))?;
        self.after_huff(square).map(|_| Action::Huff(square))
    }

    fn after_huff(&self, square: Square) -> Result<Position, Error> {
        let mut game =
            Game::from_position(self.last.map_or(self.position, |(before, _)| before)).claim_only();
        if let Some((_, mv)) = self.last {
            game.play(mv).map_err(illegal)?;
        }
        game.huff(square).map_err(illegal)?;
        Ok(*game.position())
    }

    /// Checks a set-up command. One with no pieces, `B::`, only hands over the move.
    pub(crate) fn setup(
        &self,
        fen: &str,
        line: u64,
        warnings: &mut Warnings,
    ) -> Result<Action, Error> {
        let (variant, turn) = (self.position.variant(), self.position.turn());
        let position = if plain(fen).ends_with("::") && plain(fen).len() == 3 {
            let same = plain(fen)[..1].to_owned() + &self.position.fen()[1..];
            position(variant, &same, turn, line, warnings)
        } else {
            position(variant, fen, turn, line, warnings)
        };
        position.map(|position| Action::Setup(Box::new(position)))
    }
}

pub(crate) fn illegal(error: GameError) -> Error {
    Error::caused(ErrorKind::IllegalMove, error)
}

/// Reads a FEN. `turn` has the move if the FEN does not say who does.
pub(crate) fn position(
    variant: Variant,
    fen: &str,
    turn: Color,
    line: u64,
    warnings: &mut Warnings,
) -> Result<Position, Error> {
    let read = |fen: &str| {
        let letter = if turn == Color::White { "W" } else { "B" };
        let is_open = turn_letter(fen) == Some(b'?');
        Position::from_fen_crowning(variant, &fen.replacen('?', letter, is_open.into()))
    };
    let mut read_as = read(fen);
    if let (Err(FenError::DoubledSide { second, .. }), Some((_, rest))) =
        (&read_as, fen.split_once(':'))
    {
        let message = format!("the FEN's side to move is doubled; read it as {second}, the second");
        warnings.push(WarningKind::Repaired, line, message);
        read_as = read(rest);
    }
    let (position, crowned) = read_as.map_err(|error| {
        Error::caused(ErrorKind::BadPosition, error)
            .at_token(fen)
            .on_line(line)
    })?;
    for square in crowned {
        let square = variant.square_name(square);
        let message = format!("read the man on {square}, its crowning rank, as a king");
        warnings.push(WarningKind::Crowned, line, message);
    }
    Ok(position)
}
