//! Hub's forms of a position, a move and a limit.

use std::time::Duration;

use draughts_core::{Color, Game, Geometry, Move, Piece, Position, SquareSet, Variant};

use super::line::Line;
use crate::Limits;

const BOARD: Geometry = Geometry::Diagonal10;
/// How many more moves a game is taken to last, when the clock does not say.
const MOVES_TO_GO: u32 = 30;
/// Seconds left on the clock for the answer to reach the client.
const LAG: f64 = 0.03;

/// The game of a `pos` line.
pub(super) fn game(variant: Variant, line: &Line<'_>) -> Result<Game, String> {
    let mut game = match (line.get("pos"), line.get("start")) {
        (Some(text), _) => Game::from_position(position(variant, text)?),
        (None, Some(_)) => Game::new(variant),
        (None, None) if line.get("moves").is_some() => Game::new(variant),
        (None, None) => return Err("pos needs a position, or start".to_owned()),
    };
    for text in line.get("moves").unwrap_or_default().split_whitespace() {
        let mv = parse_move(game.position(), text)?;
        game.play(mv).map_err(|error| format!("{text}: {error}"))?;
        // The client is the referee. If it plays on past a draw, the counters start afresh.
        if game.outcome().is_some() {
            game = Game::from_position(*game.position());
        }
    }
    Ok(game)
}

fn position(variant: Variant, text: &str) -> Result<Position, String> {
    let (turn, squares) = match text.as_bytes() {
        [b'W', squares @ ..] => (Color::White, squares),
        [b'B', squares @ ..] => (Color::Black, squares),
        _ => return Err("a position starts with W or B".to_owned()),
    };
    if squares.len() != 50 || !squares.iter().all(|letter| b"wbWBe".contains(letter)) {
        return Err("a position has one of w, b, W, B and e for each of 50 squares".to_owned());
    }
    let bitboard = |piece: Piece| {
        let letters = if piece.color() == Color::White {
            b"wW"
        } else {
            b"bB"
        };
        let letter = letters[usize::from(piece.is_king())];
        squares
            .iter()
            .rfold(0, |bits, &found| bits << 1 | u64::from(found == letter))
    };
    Position::from_bitboards(variant, turn, bitboard).map_err(|error| error.to_string())
}

/// Reads the start, the end, then the captured squares in any order.
fn parse_move(position: &Position, text: &str) -> Result<Move, String> {
    let squares = text
        .split(['-', 'x'])
        .map(|square| BOARD.parse_square(square));
    let squares: Vec<_> = squares
        .collect::<Result<_, _>>()
        .map_err(|error| format!("{text}: {error}"))?;
    let [from, to, victims @ ..] = &squares[..] else {
        return Err(format!("{text} is not a move"));
    };
    let wanted = (*from, *to, SquareSet::from_iter(victims.iter().copied()));
    let mut moves = position.legal_moves().into_iter();
    let found = moves.find(|mv| (mv.from(), mv.to(), mv.victims()) == wanted);
    found.ok_or_else(|| format!("{text} is not a legal move in {}", position.fen()))
}

pub(super) fn move_text(mv: Move) -> String {
    let squares = [mv.from(), mv.to()].into_iter().chain(mv.victims());
    let numbers = squares.filter_map(|square| BOARD.number(square));
    let numbers = Vec::from_iter(numbers.map(|number| number.to_string()));
    numbers.join(if mv.is_capture() { "x" } else { "-" })
}

/// The limits of a `level` line. `None` if it sets none that is known.
pub(super) fn limits(line: &Line<'_>) -> Result<Option<Limits>, String> {
    let seconds = |name| match line.number::<f64>(name)? {
        Some(seconds) if !seconds.is_finite() => Err(format!("{name} must be a finite number")),
        seconds => Ok(seconds),
    };
    let increment = seconds("inc")?.unwrap_or(0.0).max(0.0);
    let moves = line
        .number("moves")?
        .filter(|&moves| moves > 0)
        .unwrap_or(MOVES_TO_GO);
    let share = seconds("time")?.map(|time| {
        let left = time + increment - LAG;
        (time / f64::from(moves) + increment).min(0.8 * left)
    });
    let time = share
        .into_iter()
        .chain(seconds("move-time")?)
        .reduce(f64::min);
    let limits = Limits {
        depth: line.number("depth")?,
        nodes: line.number("nodes")?,
        time: time.map(|time| Duration::try_from_secs_f64(time.max(0.0)).unwrap_or(Duration::MAX)),
    };
    Ok((limits != Limits::NONE || line.get("infinite").is_some()).then_some(limits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_of_the_clock_never_uses_it_up() {
        let millis = |text| {
            limits(&Line::parse(text).unwrap())
                .unwrap()
                .unwrap()
                .time
                .unwrap()
                .as_millis()
        };
        assert_eq!(millis("time=60"), 2_000);
        assert_eq!(millis("time=60 inc=1 moves=20"), 4_000);
        assert!((500..1_000).contains(&millis("time=1 moves=1")));
        assert!((100..500).contains(&millis("time=-0.5 inc=1")));
        assert_eq!(millis("time=-3"), 0);
    }
}
