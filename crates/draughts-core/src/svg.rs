//! A position as a picture.

use core::fmt::{self, Formatter};

use crate::board::{Color, Piece, Square};
use crate::game::Game;
use crate::position::{Path, Position};
use crate::rules::{Notation, Rules};

/// The side of a square, in pixels.
const CELL: i32 = 64;
const FRAME: i32 = 26;
const RADIUS: i32 = 22;

const FRAME_FILL: &str = "#3d2b1f";
const LIGHT: &str = "#f0dfbe";
const DARK: &str = "#96653f";
const TRAIL: &str = "#1fa5e0";
const CROSS: &str = "#e01b24";

/// An SVG picture of a position, which `Display` writes. It is one self-contained document, with
/// no script, style sheet or id, so several can stand in one web page.
///
/// Squares are labelled in the rule set's notation, and a king wears a crown.
///
/// ```
/// use draughts_core::{Color, English, Game};
///
/// let mut game = Game::new(English);
/// game.play_text("11-15")?;
/// let picture = game.svg().with_viewer(Color::Black).to_string();
/// assert!(picture.starts_with("<svg"));
/// # Ok::<(), draughts_core::GameError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Svg {
    position: Position,
    viewer: Color,
    last_move: Option<Path>,
}

impl<R: Rules> Game<R> {
    /// A picture of the position, with the last move marked.
    pub fn svg(&self) -> Svg {
        let paths = self.last_move().map(|(before, mv)| before.paths(mv));
        Svg {
            last_move: paths.into_iter().flatten().next(),
            ..Svg::new(self.position())
        }
    }
}

impl Svg {
    /// A picture with White at the bottom and no move marked.
    pub fn new<R: Rules>(position: &Position<R>) -> Self {
        Self {
            position: position.to_dynamic(),
            viewer: Color::White,
            last_move: None,
        }
    }

    /// Turns the board so that this side is at the bottom.
    pub fn with_viewer(self, viewer: Color) -> Self {
        Self { viewer, ..self }
    }

    /// Marks the move that led here with a line along its path and a cross on each victim.
    pub fn with_last_move(self, path: Path) -> Self {
        Self {
            last_move: Some(path),
            ..self
        }
    }

    fn size(&self) -> u8 {
        self.position.geometry().size()
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        let size = self.size();
        (0..size).flat_map(move |rank| (0..size).filter_map(move |file| Square::new(file, rank)))
    }

    fn centre(&self, square: Square) -> (i32, i32) {
        let last = i32::from(self.size()) - 1;
        let (file, rank) = (i32::from(square.file()), i32::from(square.rank()));
        let (column, row) = match self.viewer {
            Color::White => (file, last - rank),
            Color::Black => (last - file, rank),
        };
        let middle = |index| FRAME + index * CELL + CELL / 2;
        (middle(column), middle(row))
    }

    fn board(&self, f: &mut Formatter<'_>, width: i32) -> fmt::Result {
        let inner = width - 2 * FRAME;
        writeln!(
            f,
            r#"<rect width="{width}" height="{width}" rx="8" fill="{FRAME_FILL}"/>"#
        )?;
        writeln!(
            f,
            r#"<rect x="{FRAME}" y="{FRAME}" width="{inner}" height="{inner}" fill="{LIGHT}"/>"#
        )?;
        write!(f, r#"<path fill="{DARK}" d=""#)?;
        for square in self
            .squares()
            .filter(|&square| self.position.geometry().is_dark(square))
        {
            let (x, y) = self.centre(square);
            write!(
                f,
                "M{} {}h{CELL}v{CELL}h-{CELL}z",
                x - CELL / 2,
                y - CELL / 2
            )?;
        }
        writeln!(f, r#""/>"#)
    }

    /// Numbers in the corners of the squares, or files and ranks on the frame.
    fn labels(&self, f: &mut Formatter<'_>, width: i32) -> fmt::Result {
        let is_numeric = self.position.variant().notation() == Notation::Numeric;
        let (size, anchor) = if is_numeric {
            (12, "start")
        } else {
            (15, "middle")
        };
        writeln!(
            f,
            r#"<g font-family="sans-serif" font-size="{size}" text-anchor="{anchor}" fill="{LIGHT}">"#
        )?;
        for square in self.squares() {
            let (x, y) = self.centre(square);
            if !is_numeric {
                if square.rank() == 0 {
                    let file = char::from(b'a' + square.file());
                    writeln!(f, r#"<text x="{x}" y="{}">{file}</text>"#, width - 8)?;
                }
                if square.file() == 0 {
                    let (x, y, rank) = (FRAME / 2, y + 5, square.rank() + 1);
                    writeln!(f, r#"<text x="{x}" y="{y}">{rank}</text>"#)?;
                }
            } else if let Some(number) = self.position.geometry().number(square) {
                let is_dark = self.position.geometry().is_dark(square);
                let ink = if is_dark { "#fff" } else { FRAME_FILL };
                let (x, y) = (x - CELL / 2 + 2, y - CELL / 2 + 12);
                writeln!(f, r#"<text x="{x}" y="{y}" fill="{ink}">{number}</text>"#)?;
            }
        }
        writeln!(f, "</g>")
    }

    /// The line goes under the pieces, from a ring where the piece stood to a halo where it is.
    fn trail(&self, f: &mut Formatter<'_>, path: &Path) -> fmt::Result {
        write!(
            f,
            r#"<polyline fill="none" stroke="{TRAIL}" stroke-width="6" stroke-linejoin="round" points=""#
        )?;
        for (x, y) in path.squares().iter().map(|&square| self.centre(square)) {
            write!(f, "{x},{y} ")?;
        }
        writeln!(f, r#""/>"#)?;
        for (index, &square) in path.squares().iter().enumerate() {
            let (x, y) = self.centre(square);
            let (radius, fill) = match index {
                0 => (10, LIGHT),
                _ if index + 1 == path.squares().len() => (RADIUS + 3, "none"),
                _ => (5, TRAIL),
            };
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{TRAIL}" stroke-width="5"/>"#
            )?;
        }
        for (x, y) in path.victims().iter().map(|&square| self.centre(square)) {
            let (fill, edge, _) = inks(self.position.turn());
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="{RADIUS}" fill="{fill}" stroke="{edge}" opacity="0.4"/>"#
            )?;
            writeln!(
                f,
                r#"<path d="M{x} {y}m-11-11l22 22m0-22l-22 22" stroke="{CROSS}" stroke-width="5" stroke-linecap="round"/>"#
            )?;
        }
        Ok(())
    }

    fn piece(&self, f: &mut Formatter<'_>, square: Square, piece: Piece) -> fmt::Result {
        let ((x, y), (fill, edge, groove)) = (self.centre(square), inks(piece.color()));
        writeln!(
            f,
            r#"<circle cx="{x}" cy="{y}" r="{RADIUS}" fill="{fill}" stroke="{edge}" stroke-width="2"/>"#
        )?;
        if piece.is_king() {
            writeln!(
                f,
                r##"<path d="M{x} {y}m-11 9l-3-17 8 7 6-11 6 11 8-7-3 17z" fill="#f5b800" stroke="#6b4e00" stroke-linejoin="round"/>"##
            )
        } else {
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="14" fill="none" stroke="{groove}" stroke-width="2"/>"#
            )
        }
    }
}

/// A piece's face, its edge and the groove in it.
fn inks(color: Color) -> (&'static str, &'static str, &'static str) {
    match color {
        Color::White => ("#fdfaf2", "#4a3a2c", "#cfc5b0"),
        Color::Black => ("#242424", "#000", "#555"),
    }
}

impl fmt::Display for Svg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let width = i32::from(self.size()) * CELL + 2 * FRAME;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{width}" viewBox="0 0 {width} {width}" role="img">"#
        )?;
        writeln!(
            f,
            "<title>Draughts position {}</title>",
            self.position.fen()
        )?;
        self.board(f, width)?;
        if let Some(path) = &self.last_move {
            self.trail(f, path)?;
        }
        self.labels(f, width)?;
        for square in self.squares() {
            if let Some(piece) = self.position.piece_at(square) {
                self.piece(f, square, piece)?;
            }
        }
        writeln!(f, "</svg>")
    }
}
