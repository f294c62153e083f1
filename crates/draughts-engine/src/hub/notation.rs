//! Hub's forms of a rule set, a position and a move.

use draughts_core::{Color, Game, Move, Piece, Position, Rules, Square, SquareSet, Variant};

use super::error::Error;
use super::line::Line;

/// Scan's names for rule sets, where they are not ours.
const SCAN_NAMES: [(&str, &str); 3] = [
    ("normal", "international"),
    ("losing", "international+giveaway"),
    ("bt", "breakthrough"),
];

/// The value of the `variant` parameter for a rule set: Scan's name if it has one, and otherwise
/// the rule set's text form.
///
/// ```
/// use draughts_core::Variant;
/// use draughts_engine::hub::variant_name;
///
/// assert_eq!(variant_name(Variant::INTERNATIONAL), "normal");
/// assert_eq!(variant_name(Variant::RUSSIAN), "russian");
/// ```
pub fn variant_name(variant: Variant) -> String {
    let scans = SCAN_NAMES
        .iter()
        .find(|(_, ours)| ours.parse() == Ok(variant));
    scans.map_or_else(|| variant.to_string(), |(name, _)| (*name).to_owned())
}

/// Reads a [`variant_name`].
///
/// # Errors
/// If it names no rule set.
pub fn parse_variant(text: &str) -> Result<Variant, Error> {
    let scans = SCAN_NAMES.iter().find(|(name, _)| *name == text);
    let text = scans.map_or(text, |(_, ours)| ours);
    text.parse().map_err(Error::new)
}

fn letter(piece: Option<Piece>) -> char {
    match piece.map(|piece| (piece.color(), piece.is_king())) {
        None => 'e',
        Some((Color::White, false)) => 'w',
        Some((Color::White, true)) => 'W',
        Some((Color::Black, false)) => 'b',
        Some((Color::Black, true)) => 'B',
    }
}

/// The side to move, then a letter for each square in the order of their numbers.
///
/// ```
/// use draughts_core::{English, Position};
///
/// let text = draughts_engine::hub::position_text(&Position::new(English));
/// assert_eq!(text, "Bbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww");
/// ```
pub fn position_text<R: Rules>(position: &Position<R>) -> String {
    let geometry = position.variant().geometry();
    let squares = (1..=u8::MAX).map_while(|number| geometry.square(number));
    let pieces = squares.map(|square| position.piece_at(square));
    let turn = Some(Piece::king(position.turn()));
    [turn].into_iter().chain(pieces).map(letter).collect()
}

fn parse_position(variant: Variant, text: &str) -> Result<Position, Error> {
    let (turn, squares) = match text.as_bytes() {
        [b'W', squares @ ..] => (Color::White, squares),
        [b'B', squares @ ..] => (Color::Black, squares),
        _ => return Err(Error::new("a position starts with W or B")),
    };
    let count = variant.geometry().squares().len();
    if squares.len() != count || !squares.iter().all(|letter| b"wbWBe".contains(letter)) {
        return Err(Error::new(format!(
            "a position has one of w, b, W, B and e for each of {count} squares"
        )));
    }
    let bitboard = |piece| {
        let is_it = |&found| u64::from(char::from(found) == letter(Some(piece)));
        squares
            .iter()
            .map(is_it)
            .rfold(0, |bits, it| bits << 1 | it)
    };
    Position::from_bitboards(variant, turn, bitboard).map_err(Error::new)
}

/// A move of `position` by the numbers of its start, its end and the squares that it captures.
pub fn move_text<R: Rules>(position: &Position<R>, mv: Move) -> String {
    let geometry = position.variant().geometry();
    let squares = [mv.from(), mv.to()].into_iter().chain(mv.victims());
    let numbers = squares.filter_map(|square| geometry.number(square));
    let numbers = Vec::from_iter(numbers.map(|number| number.to_string()));
    numbers.join(if mv.is_capture() { "x" } else { "-" })
}

/// Reads a [`move_text`], with the captured squares in any order.
///
/// ```
/// use draughts_core::{International, Position};
/// use draughts_engine::hub::{move_text, parse_move};
///
/// let position = Position::from_fen(International, "W:W33:B17,28")?;
/// let mv = parse_move(&position, "33x11x28x17")?;
/// assert_eq!(move_text(&position, mv), "33x11x17x28");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the text is no legal move.
pub fn parse_move<R: Rules>(position: &Position<R>, text: &str) -> Result<Move, Error> {
    let geometry = position.variant().geometry();
    let squares = text
        .split(['-', 'x'])
        .map(|square| geometry.parse_square(square));
    let squares: Vec<Square> = squares
        .collect::<Result<_, _>>()
        .map_err(|error| Error::new(format!("{text}: {error}")))?;
    let [from, to, victims @ ..] = &squares[..] else {
        return Err(Error::new(format!("{text} is not a move")));
    };
    let wanted = (*from, *to, SquareSet::from_iter(victims.iter().copied()));
    let mut moves = position.legal_moves().into_iter();
    let found = moves.find(|mv| (mv.from(), mv.to(), mv.victims()) == wanted);
    found.ok_or_else(|| Error::new(format!("{text} is not a legal move in {}", position.fen())))
}

/// The game of a `pos` line.
pub(super) fn parse_game(variant: Variant, line: &Line) -> Result<Game, Error> {
    let mut game = match line.get("pos") {
        Some(text) => Game::from_position(parse_position(variant, text)?),
        None => Game::new(variant),
    };
    let play_on = |game: &mut Game| {
        // The client is the referee. If it plays on past a draw, the counters start afresh.
        if game.outcome().is_some() {
            *game = Game::from_position(*game.position());
        }
        // Material alone can draw a game, however fresh its counters.
        if game.outcome().is_some() {
            *game = game.clone().claim_only();
        }
    };
    for text in line.get("moves").unwrap_or_default().split_whitespace() {
        play_on(&mut game);
        game.position().check_captures().map_err(Error::new)?;
        let played = game.play(parse_move(game.position(), text)?);
        played.map_err(|error| Error::new(format!("{text}: {error}")))?;
    }
    play_on(&mut game);
    game.position().check_captures().map_err(Error::new)?;
    Ok(game)
}
