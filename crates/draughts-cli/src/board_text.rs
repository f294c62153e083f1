//! The board on a terminal. Every square in play carries its name, so that a move can be read off
//! it.

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use draughts_core::{Color, Game, Move, Piece, Square, SquareSet, Variant};

const fn ink(foreground: u8, background: u8) -> Style {
    let background = anstyle::Color::Ansi256(Ansi256Color(background));
    Ansi256Color(foreground)
        .on_default()
        .bg_color(Some(background))
}

const LIGHT: Style = ink(52, 180);
const DARK: Style = ink(223, 94);
const VISITED: Style = ink(231, 31);
const TAKEN: Style = ink(231, 124);

/// What the last move did on a square.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Visited,
    Taken,
}

struct Cell {
    /// Empty for a square that is not in play.
    name: String,
    is_dark: bool,
    piece: Option<Piece>,
    mark: Option<Mark>,
}

fn has_colour() -> bool {
    AutoStream::choice(&std::io::stdout()) != ColorChoice::Never
}

/// The key that sorts moves by their squares' numbers, which do not start at the top on every board.
pub fn move_order(variant: Variant, mv: Move) -> [Option<u8>; 2] {
    [mv.from(), mv.to()].map(|square| variant.geometry().number(square))
}

/// What the symbols mean.
pub fn key() -> String {
    if !has_colour() {
        return "w and b are men, W and B are kings.\n* marks the last move, and x what it took."
            .into();
    }
    let [men, kings] = [Piece::man, Piece::king].map(|piece| {
        [Color::White, Color::Black]
            .map(|color| disc(piece(color)))
            .join(" ")
    });
    format!(
        "{men} are men, {kings} are kings.\n{VISITED} Blue {VISITED:#} marks the last move, and {TAKEN} x {TAKEN:#} what it took."
    )
}

/// The board with `viewer` at the bottom and the last move marked.
pub fn board(game: &Game, viewer: Color) -> String {
    let rows = cells(game, viewer);
    let draw = if has_colour() { coloured } else { plain };
    rows.iter()
        .map(|row| draw(row))
        .collect::<Vec<_>>()
        .join("\n")
}

fn cells(game: &Game, viewer: Color) -> Vec<Vec<Cell>> {
    let (variant, geometry) = (game.variant(), game.variant().geometry());
    let paths = game.last_move().map(|(before, mv)| before.paths(mv));
    let path = paths.iter().flatten().next();
    let visited: SquareSet = path
        .iter()
        .flat_map(|path| path.squares())
        .copied()
        .collect();
    let taken: SquareSet = path
        .iter()
        .flat_map(|path| path.victims())
        .copied()
        .collect();

    let cell = |square: Square| {
        let piece = game.position().piece_at(square);
        Cell {
            name: match geometry.number(square) {
                Some(_) => variant.square_name(square).to_string(),
                None => String::new(),
            },
            is_dark: geometry.is_dark(square),
            piece,
            // A Turkish king may end on a square that it has cleared.
            mark: if taken.contains(square) && piece.is_none() {
                Some(Mark::Taken)
            } else {
                visited.contains(square).then_some(Mark::Visited)
            },
        }
    };
    let last = geometry.size() - 1;
    let square = move |row, column| match viewer {
        Color::White => Square::new(column, last - row),
        Color::Black => Square::new(last - column, row),
    };
    let row = |row| {
        (0..=last)
            .filter_map(|column| square(row, column))
            .map(cell)
            .collect()
    };
    (0..=last).map(row).collect()
}

fn letter(piece: Piece) -> char {
    match (piece.color(), piece.is_king()) {
        (Color::White, false) => 'w',
        (Color::White, true) => 'W',
        (Color::Black, false) => 'b',
        (Color::Black, true) => 'B',
    }
}

/// A piece in three columns.
fn disc(piece: Piece) -> String {
    let (style, gold) = match piece.color() {
        Color::White => (ink(16, 231), 130),
        Color::Black => (ink(231, 16), 220),
    };
    if piece.is_king() {
        let style = style.fg_color(Some(Ansi256Color(gold).into())).bold();
        format!("{style}<{}>{style:#}", letter(piece))
    } else {
        format!("{style} {} {style:#}", letter(piece))
    }
}

/// Two lines: the names, then the pieces.
fn coloured(row: &[Cell]) -> String {
    let (mut names, mut pieces) = (String::from(" "), String::from(" "));
    for cell in row {
        let ground = match cell.mark {
            Some(Mark::Visited) => VISITED,
            Some(Mark::Taken) => TAKEN,
            None if cell.is_dark => DARK,
            None => LIGHT,
        };
        names += &format!("{ground}{:5}{ground:#}", cell.name);
        pieces += &match (cell.piece, cell.mark) {
            (Some(piece), _) => format!("{ground} {ground:#}{}{ground} {ground:#}", disc(piece)),
            (None, Some(Mark::Taken)) => format!("{ground}  x  {ground:#}"),
            (None, _) => format!("{ground}     {ground:#}"),
        };
    }
    names + "\n" + &pieces
}

/// One line, as in `|      |  9 b |      | 10 .*|`.
fn plain(row: &[Cell]) -> String {
    let cells = row.iter().map(|cell| {
        let symbol = match (cell.piece, cell.mark) {
            (Some(piece), _) => letter(piece),
            (None, Some(Mark::Taken)) => 'x',
            (None, _) if cell.name.is_empty() => ' ',
            (None, _) => '.',
        };
        let star = if cell.mark == Some(Mark::Visited) {
            '*'
        } else {
            ' '
        };
        format!("{:>3} {symbol}{star}|", cell.name)
    });
    cells.fold(String::from("|"), |line, cell| line + &cell)
}
