//! A slow, plain generator on an array of squares, written straight from the rules. It shares
//! nothing with the real one but the names of the switches.

use std::collections::{BTreeMap, BTreeSet};

use draughts_core::{
    Color, Crowning, KingRange, Lifting, ManCaptures, Obligation, Piece, Position, Priority,
    Square, Variant,
};

type Point = (i8, i8);
/// A start, an end and a set of victims.
pub(crate) type Key = (Square, Square, BTreeSet<Square>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Board {
    variant: Variant,
    turn: Color,
    cells: [[Option<Piece>; 10]; 10],
}

/// One path of a move.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    pub(crate) squares: Vec<Square>,
    pub(crate) victims: Vec<Square>,
    /// The piece as it ends.
    pub(crate) piece: Piece,
}

fn point(square: Square) -> Point {
    (square.file() as i8, square.rank() as i8)
}

impl Board {
    pub(crate) fn of(position: &Position) -> Self {
        let mut board = Self {
            variant: position.variant(),
            turn: position.turn(),
            cells: [[None; 10]; 10],
        };
        for square in position.variant().geometry().squares() {
            board.set(square, position.piece_at(square));
        }
        board
    }

    fn get(&self, square: Square) -> Option<Piece> {
        self.cells[usize::from(square.file())][usize::from(square.rank())]
    }

    fn set(&mut self, square: Square, piece: Option<Piece>) {
        self.cells[usize::from(square.file())][usize::from(square.rank())] = piece;
    }

    fn next(&self, square: Square, (right, up): Point) -> Option<Square> {
        let (file, rank) = (point(square).0 + right, point(square).1 + up);
        let board = 0..self.variant.geometry().size() as i8;
        (board.contains(&file) && board.contains(&rank))
            .then(|| Square::new(file as u8, rank as u8).unwrap())
    }

    fn directions(&self, backward_too: bool) -> Vec<Point> {
        let all = if self.variant.geometry().is_diagonal() {
            [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        } else {
            [(1, 0), (-1, 0), (0, 1), (0, -1)]
        };
        let backward = if self.turn == Color::White { -1 } else { 1 };
        all.into_iter()
            .filter(|&(_, up)| backward_too || up != backward)
            .collect()
    }

    fn is_far(&self, square: Square) -> bool {
        square.rank()
            == if self.turn == Color::White {
                self.variant.geometry().size() - 1
            } else {
                0
            }
    }

    fn flies(&self, piece: Piece) -> bool {
        piece.is_king() && self.variant.king_range() == KingRange::Flying
    }

    /// The empty squares that a piece can reach in a line.
    fn run(&self, piece: Piece, from: Square, direction: Point) -> Vec<Square> {
        std::iter::successors(self.next(from, direction), |&square| {
            self.next(square, direction)
        })
        .take_while(|&square| self.get(square).is_none())
        .take(if self.flies(piece) { 10 } else { 1 })
        .collect()
    }

    fn finished(&self, mut walk: Walk) -> Walk {
        if self.is_far(*walk.squares.last().unwrap()) {
            walk.piece = Piece::king(self.turn);
        }
        walk
    }

    /// Every way to finish a walk with one jump or more. The moving piece is off the board.
    fn jumps(&self, walk: &Walk, came: Option<Point>) -> Vec<Walk> {
        let at = *walk.squares.last().unwrap();
        let mut piece = walk.piece;
        if !piece.is_king() && self.is_far(at) {
            match self.variant.crowning() {
                Crowning::EndsMove => return Vec::new(),
                Crowning::MidChain => piece = Piece::king(self.turn),
                _ => {}
            }
        }
        let mut walks = Vec::new();
        for direction in self
            .directions(piece.is_king() || self.variant.man_captures() == ManCaptures::AnyDirection)
        {
            let approach = if self.flies(piece) {
                self.run(piece, at, direction)
            } else {
                Vec::new()
            };
            let Some(victim) = self.next(*approach.last().unwrap_or(&at), direction) else {
                continue;
            };
            if came == Some((-direction.0, -direction.1))
                || self
                    .get(victim)
                    .is_none_or(|other| other.color() == self.turn)
                || walk.victims.contains(&victim)
            {
                continue;
            }
            let mut board = self.clone();
            if self.variant.lifting() == Lifting::AfterJump {
                board.set(victim, None);
            }
            let landed = self
                .run(piece, victim, direction)
                .into_iter()
                .map(|landing| Walk {
                    squares: [&walk.squares[..], &[landing]].concat(),
                    victims: [&walk.victims[..], &[victim]].concat(),
                    piece,
                });
            let landed: Vec<_> = landed.collect();
            let longer: Vec<_> = landed
                .iter()
                .flat_map(|walk| board.jumps(walk, Some(direction)))
                .collect();
            if longer.is_empty() {
                walks.extend(landed.into_iter().map(|walk| self.finished(walk)));
            }
            walks.extend(longer);
        }
        walks
    }

    /// Every legal move, with all its paths.
    pub(crate) fn moves(&self) -> BTreeMap<Key, Vec<Walk>> {
        let mut pieces = self.cells.iter().flatten().flatten();
        if pieces.all(|piece| piece.color() == self.turn) {
            return BTreeMap::new();
        }
        let (mut walks, mut steps) = (Vec::new(), Vec::new());
        for from in self.variant.geometry().squares() {
            let Some(piece) = self.get(from).filter(|piece| piece.color() == self.turn) else {
                continue;
            };
            let mut board = self.clone();
            board.set(from, None);
            walks.extend(board.jumps(
                &Walk {
                    squares: vec![from],
                    victims: Vec::new(),
                    piece,
                },
                None,
            ));
            for direction in self.directions(piece.is_king()) {
                let walk = |to| {
                    self.finished(Walk {
                        squares: vec![from, to],
                        victims: Vec::new(),
                        piece,
                    })
                };
                steps.extend(self.run(piece, from, direction).into_iter().map(walk));
            }
        }
        if self.variant.priority() == Priority::MostPieces {
            let most = walks.iter().map(|walk| walk.victims.len()).max();
            walks.retain(|walk| Some(walk.victims.len()) == most);
        }
        if walks.is_empty() || self.variant.obligation() != Obligation::Compulsory {
            walks.extend(steps);
        }
        let mut moves = BTreeMap::<Key, Vec<Walk>>::new();
        for walk in walks {
            let key = (
                walk.squares[0],
                *walk.squares.last().unwrap(),
                walk.victims.iter().copied().collect(),
            );
            moves.entry(key).or_default().push(walk);
        }
        moves
    }

    pub(crate) fn after(&self, walk: &Walk) -> Self {
        let mut board = Self {
            turn: !self.turn,
            ..self.clone()
        };
        for &square in walk.victims.iter().chain(&walk.squares[..1]) {
            board.set(square, None);
        }
        board.set(*walk.squares.last().unwrap(), Some(walk.piece));
        board
    }
}
