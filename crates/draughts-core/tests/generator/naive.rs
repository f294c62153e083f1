//! A slow, plain generator on an array of squares, written straight from the rules. It shares
//! nothing with the real one but the names of the switches.

use std::collections::{BTreeMap, BTreeSet};

use draughts_core::{
    CaptureLines, Color, Crowning, Finish, KingMoves, KingRange, Landing, Lifting, ManCaptures,
    ManPrey, Obligation, Piece, Position, Priority, Square, Variant,
};

type Point = (i8, i8);
/// A start, an end and a set of victims.
pub(crate) type Key = (Square, Square, BTreeSet<Square>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Board {
    variant: Variant,
    turn: Color,
    cells: [[Option<Piece>; 10]; 10],
    /// Each side's king that moved last, and how many times in a row.
    runs: [Option<(Square, u8)>; 2],
}

/// One path of a move.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    pub(crate) squares: Vec<Square>,
    pub(crate) victims: Vec<Square>,
    /// The direction of each jump.
    pub(crate) lines: Vec<Point>,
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
            runs: [Color::White, Color::Black].map(|color| position.king_run(color)),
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

    fn capture_directions(&self, piece: Piece) -> Vec<Point> {
        let backward_too =
            piece.is_king() || self.variant.man_captures() == ManCaptures::AnyDirection;
        let mut directions = self.directions(backward_too);
        if self.variant.capture_lines() == CaptureLines::EightWays {
            directions.extend([(2, 0), (-2, 0), (0, 2), (0, -2)]);
        }
        directions
    }

    fn is_king(&self, square: Square) -> bool {
        self.get(square).is_some_and(Piece::is_king)
    }

    fn has(&self, piece: Piece) -> bool {
        self.cells.iter().flatten().any(|&cell| cell == Some(piece))
    }

    /// What the priority rule compares, the first test first.
    fn merit(&self, walk: &Walk) -> Vec<i32> {
        let order = Vec::from_iter(
            walk.victims
                .iter()
                .map(|&victim| i32::from(self.is_king(victim))),
        );
        let (pieces, kings) = (order.len() as i32, order.iter().sum::<i32>());
        let by_king = i32::from(self.is_king(walk.squares[0]));
        match self.variant.priority() {
            Priority::Free => vec![],
            Priority::MostPieces => vec![pieces],
            Priority::KingFirst => vec![by_king],
            Priority::MostPiecesThenKings => vec![pieces, kings],
            Priority::Italian => [vec![pieces, by_king, kings], order].concat(),
            Priority::MostValue => vec![(pieces - kings) + 2 * kings, -kings, by_king],
            other => panic!("teach the naive generator {other:?}"),
        }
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
    fn jumps(&self, walk: &Walk) -> Vec<Walk> {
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
        for direction in self.capture_directions(piece) {
            let approach = if self.flies(piece) {
                self.run(piece, at, direction)
            } else {
                Vec::new()
            };
            let Some(victim) = self.next(*approach.last().unwrap_or(&at), direction) else {
                continue;
            };
            let turns_back = walk.lines.last() == Some(&(-direction.0, -direction.1));
            let spares_kings = !piece.is_king() && self.variant.man_prey() == ManPrey::MenOnly;
            if (turns_back && self.variant.lifting() != Lifting::AfterJumpTurningBack)
                || (spares_kings && self.is_king(victim))
                || self
                    .get(victim)
                    .is_none_or(|other| other.color() == self.turn)
                || walk.victims.contains(&victim)
            {
                continue;
            }
            let mut board = self.clone();
            if self.variant.lifting() != Lifting::AfterChain {
                board.set(victim, None);
            }
            let landed = self
                .run(piece, victim, direction)
                .into_iter()
                .take(if self.variant.landing() == Landing::JustBehind {
                    1
                } else {
                    10
                })
                .map(|landing| Walk {
                    squares: [&walk.squares[..], &[landing]].concat(),
                    victims: [&walk.victims[..], &[victim]].concat(),
                    lines: [&walk.lines[..], &[direction]].concat(),
                    piece,
                });
            let landed: Vec<_> = landed.collect();
            let longer: Vec<_> = landed.iter().flat_map(|walk| board.jumps(walk)).collect();
            if longer.is_empty() {
                let halts =
                    self.variant.landing() == Landing::JustBehindLastKing && self.is_king(victim);
                let ends = landed.into_iter().take(if halts { 1 } else { 10 });
                walks.extend(ends.map(|walk| self.finished(walk)));
            }
            walks.extend(longer);
        }
        walks
    }

    /// Every legal move, with all its paths.
    pub(crate) fn moves(&self) -> BTreeMap<Key, Vec<Walk>> {
        let mut pieces = self.cells.iter().flatten().flatten();
        let is_crowned = self.has(Piece::king(Color::White)) || self.has(Piece::king(Color::Black));
        if pieces.all(|piece| piece.color() == self.turn)
            || (is_crowned && self.variant.finish() == Finish::FirstKing)
        {
            return BTreeMap::new();
        }
        let (mut walks, mut steps) = (Vec::new(), Vec::new());
        for from in self.variant.geometry().squares() {
            let Some(piece) = self.get(from).filter(|piece| piece.color() == self.turn) else {
                continue;
            };
            let mut board = self.clone();
            board.set(from, None);
            let walk = |squares| Walk {
                squares,
                victims: Vec::new(),
                lines: Vec::new(),
                piece,
            };
            walks.extend(board.jumps(&walk(vec![from])));
            if self.runs[self.turn as usize] == Some((from, 3)) {
                continue;
            }
            for direction in self.directions(piece.is_king()) {
                let ends = self.run(piece, from, direction).into_iter();
                steps.extend(ends.map(|to| self.finished(walk(vec![from, to]))));
            }
        }
        let best = walks.iter().map(|walk| self.merit(walk)).max();
        walks.retain(|walk| Some(self.merit(walk)) == best);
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
        let (from, to) = (walk.squares[0], *walk.squares.last().unwrap());
        board.set(to, Some(walk.piece));
        if self.variant.king_moves() == KingMoves::ThreeInARow {
            let (ours, theirs) = (self.turn as usize, board.turn as usize);
            let before = self.runs[ours]
                .filter(|run| run.0 == from)
                .map_or(0, |run| run.1);
            let counts =
                self.is_king(from) && walk.victims.is_empty() && self.has(Piece::man(self.turn));
            board.runs[ours] = counts.then_some((to, before + 1));
            let has_man = board.has(Piece::man(board.turn));
            board.runs[theirs].take_if(|run| walk.victims.contains(&run.0) || !has_man);
        }
        board
    }
}
