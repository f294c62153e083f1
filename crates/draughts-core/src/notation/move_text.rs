//! Moves as people write them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use arrayvec::{ArrayString, ArrayVec};

use super::line::bare_move;
use super::scan::{ascii, run_together};
use crate::board::{Geometry, Square, layout, per_geometry};
use crate::movegen::{self, Move, MoveList, Style};
use crate::position::{MoveError, MoveErrorKind, Position};
use crate::rules::{Obligation, Rules, Variant};

/// More squares than any path has.
const MOST_SQUARES: usize = 32;

impl Variant {
    /// A square as this rule set writes it: its number, or its file and rank.
    pub fn square_name(self, square: Square) -> impl Display + Copy + use<> {
        Style::of(self).name(square)
    }
}

impl<R: Rules> Position<R> {
    /// Finds the legal move that a text means.
    ///
    /// Squares may be numbers or letters, in any case and with stray spaces. `-`, `x`, `:` or
    /// nothing may stand between them, whether or not the move captures. A capture may give its
    /// ends, part of its path or all of it, and `ed4` gives only the file of the start. In Turkish
    /// it may give the start and then each victim, as the federation writes it. A move
    /// number, marks such as `!?`, comments and a closing result are passed over, as
    /// [`split_moves`](crate::split_moves) does.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::from_fen(English, "B:W18,30:B1,14")?;
    /// let error = position.parse_move("1-5").unwrap_err();
    /// assert_eq!(error.to_string(), "a capture is compulsory: 14x23");
    /// # Ok::<(), draughts_core::FenError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no move, if the move is illegal, naming the rule, or if it is ambiguous,
    /// listing the candidates.
    #[inline]
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        match plain_ends(self.geometry(), text).and_then(|ends| self.only_move_between(ends)) {
            Some(mv) => Ok(mv),
            None => parse(&self.to_dynamic(), &self.legal_moves(), text),
        }
    }

    #[inline(always)]
    fn only_move_between(&self, ends: (u64, u64)) -> Option<Move> {
        movegen::man_step(&self.rules(), self.turn(), &self.boards, ends).or_else(|| {
            let moves = self.legal_moves();
            let mut fits = moves.iter().filter(|mv| (mv.bits().0, mv.bits().1) == ends);
            fits.next().filter(|_| fits.next().is_none()).copied()
        })
    }
}

#[derive(Default)]
struct Written {
    /// The `e` of `ed4`.
    start_file: Option<u8>,
    squares: ArrayVec<Square, MOST_SQUARES>,
    has_capture_sign: bool,
}

impl Written {
    /// A chain that is written jump by jump has each landing square twice.
    fn add(&mut self, geometry: Geometry, name: &str) -> Result<(), String> {
        let square = geometry
            .parse_square(name)
            .map_err(|error| error.to_string())?;
        if self.squares.len() >= 2 && self.squares.last() == Some(&square) {
            return Ok(());
        }
        (self.squares.try_push(square)).map_err(|_| "it has too many squares".into())
    }
}

/// The bit of each square number, by board, or 0.
static NUMBERED_BITS: [[u64; 100]; Geometry::ALL.len()] = per_geometry!(|on| numbered_bits(on));

const fn numbered_bits(geometry: Geometry) -> [u64; 100] {
    let (mut bits, mut number) = ([0; 100], 1);
    while let Some(square) = geometry.square(number) {
        bits[number as usize] = layout::bit(geometry, square);
        number += 1;
    }
    bits
}

/// A short cut for nearly every move of an archive: the bits at the ends of `32-28` or `c3:e5`.
#[inline]
fn plain_ends(geometry: Geometry, text: &str) -> Option<(u64, u64)> {
    let numbered = &NUMBERED_BITS[geometry as usize];
    let bit = |name: &[u8]| match *name {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            Some(numbered[usize::from((tens - b'0') * 10 + (ones - b'0'))])
        }
        [ones @ b'0'..=b'9'] => Some(numbered[usize::from(ones - b'0')]),
        [file @ b'a'..=b'j', rank @ b'1'..=b'9'] => Some(layout::bit(
            geometry,
            Square::new(file - b'a', rank - b'1')?,
        )),
        _ => None,
    };
    let bytes = text.as_bytes();
    let (from, to) = bytes.split_at_checked(1 + usize::from(bytes.get(1)?.is_ascii_digit()))?;
    let [b'-' | b'x' | b':', to @ ..] = to else {
        return None;
    };
    Some((bit(from)?, bit(to)?))
}

fn parse(position: &Position, moves: &MoveList, text: &str) -> Result<Move, MoveError> {
    // A move in brackets that starts from no piece of this side is the opponent's reply.
    let is_own = |text: &str| {
        let refusal = parse_bare(position, moves, text).err();
        refusal.is_none_or(|error| error.kind() != MoveErrorKind::NoPiece)
    };
    let bare = bare_move(text, is_own);
    // What seemed a move number may be a square, as in `1 10x19`.
    parse_bare(position, moves, bare).or_else(|error| match bare.len() < text.len() {
        true => parse_bare(position, moves, text).map_err(|_| error),
        false => Err(error),
    })
}

fn parse_bare(position: &Position, moves: &MoveList, text: &str) -> Result<Move, MoveError> {
    let written = read(position.geometry(), text).map_err(|why| {
        let message = format!(
            "cannot read `{}` as a move: {why}",
            text.trim().escape_debug()
        );
        MoveError::new(MoveErrorKind::Unreadable, message, Vec::new())
    })?;
    if let Some(file) = written.start_file {
        return find_from_file(position, moves, file, &written.squares);
    }
    let found = (position.find_among(moves, &written.squares))
        .or_else(|error| find_by_victims(position, moves, &written).unwrap_or(Err(error)))?;
    // Where capturing is optional, a quiet move and a long capture can share their ends.
    let may_mean_capture = position.variant().obligation() != Obligation::Compulsory;
    if may_mean_capture && written.has_capture_sign && !found.is_capture() {
        let captures: MoveList = moves.iter().copied().filter(|mv| mv.is_capture()).collect();
        if captures
            .iter()
            .any(|mv| (mv.from(), mv.to()) == (found.from(), found.to()))
        {
            return position.find_among(&captures, &written.squares);
        }
    }
    Ok(found)
}

/// The Turkish capture that is written as its start, its victims and perhaps its end, if any is.
fn find_by_victims(
    position: &Position,
    moves: &MoveList,
    written: &Written,
) -> Option<Result<Move, MoveError>> {
    (written.has_capture_sign && !position.geometry().is_diagonal()).then_some(())?;
    let (&from, rest) = written.squares.split_first()?;
    let (&last, before_last) = rest.split_last()?;
    let takes = |mv: &Move, victims: &[Square]| {
        !victims.is_empty() && mv.victims() == victims.iter().copied().collect()
    };
    let fits = |mv: &Move| {
        mv.from() == from && (takes(mv, rest) || mv.to() == last && takes(mv, before_last))
    };
    let found = Vec::from_iter(moves.iter().copied().filter(fits));
    match found[..] {
        [] => None,
        [mv] => Some(Ok(mv)),
        _ => Some(Err(position.ambiguous(found))),
    }
}

fn find_from_file(
    position: &Position,
    moves: &MoveList,
    file: u8,
    rest: &[Square],
) -> Result<Move, MoveError> {
    let starts = position
        .pieces(position.turn())
        .iter()
        .filter(|start| start.file() == file);
    let (mut found, mut refusals) = (Vec::new(), Vec::new());
    for start in starts {
        match position.find_among(moves, &[&[start], rest].concat()) {
            Ok(mv) => found.push(mv),
            Err(error) if error.kind() == MoveErrorKind::Ambiguous => {
                found.extend(error.candidates())
            }
            Err(error) => refusals.push(error),
        }
    }
    match found[..] {
        [mv] => Ok(mv),
        [_, _, ..] => Err(position.ambiguous(found)),
        [] => {
            let best = refusals
                .into_iter()
                .min_by_key(|error| error.kind() == MoveErrorKind::Unreachable);
            Err(best.unwrap_or_else(|| {
                let message = format!(
                    "{} has no piece on file {}",
                    position.turn(),
                    char::from(b'a' + file)
                );
                MoveError::new(MoveErrorKind::NoPiece, message, Vec::new())
            }))
        }
    }
}

fn read(geometry: Geometry, text: &str) -> Result<Written, String> {
    // Otherwise a word would be refused for one of its letters.
    if !text.contains(|c| ascii(c).is_ascii_digit()) {
        return Err("it needs a start and an end".into());
    }
    let mut written = Written::default();
    let mut chars = (text.chars().map(|c| ascii(c).to_ascii_lowercase())).peekable();
    while let Some(c) = chars.next() {
        if matches!(c, 'x' | ':' | '*') {
            written.has_capture_sign = true;
        } else if c.is_ascii_alphanumeric() {
            let mut name = ArrayString::<{ 2 * MOST_SQUARES }>::new();
            name.push(c);
            while let Some(digit) = chars.next_if(char::is_ascii_digit) {
                name.try_push(digit)
                    .map_err(|_| format!("`{name}...` is not a square"))?;
            }
            let is_first = written.squares.is_empty() && written.start_file.is_none();
            if is_first
                && name.len() == 1
                && c.is_ascii_lowercase()
                && c as u8 - b'a' < geometry.size()
            {
                written.start_file = Some(c as u8 - b'a');
            } else if let Some(numbers) = run_together(&name) {
                for number in numbers {
                    written.add(geometry, &number.to_string())?;
                }
            } else {
                written.add(geometry, &name)?;
            }
        } else if matches!(c, '(' | ')') {
            return Err("a move in brackets is a variation, and is not played".into());
        } else if !matches!(c, '-' | ' ' | '→') {
            return Err(format!("`{}` does not belong in one", c.escape_debug()));
        }
    }
    if written.squares.len() + usize::from(written.start_file.is_some()) < 2 {
        return Err("it needs a start and an end".into());
    }
    Ok(written)
}
