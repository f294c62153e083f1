//! FEN, as in `B:W18,24,K10:B12,16,K22`.

use alloc::string::{String, ToString};
use core::fmt::Write;

use super::fen_runs;
use super::scan::ascii;
use crate::board::{Color, Geometry, ParseSquareError, Piece, Square, SquareSet, layout};
use crate::movegen::Style;
use crate::position::{Position, Setup, SetupError};
use crate::rules::Rules;

/// Why a FEN was refused. The message names the square or the character.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// Something else stands where a part of the FEN belongs.
    #[error("expected {expected} in the FEN, but found {}", quote(found))]
    #[non_exhaustive]
    Unexpected {
        /// What belongs there.
        expected: &'static str,
        /// What stands there.
        found: String,
    },
    /// A side's pieces are listed twice, or not at all.
    #[error("the FEN must list {color}'s pieces once, even if there are none, as in `W:W21:B`")]
    #[non_exhaustive]
    Side {
        /// The side.
        color: Color,
    },
    /// The side to move is given twice, as older versions of py-draughts wrote it.
    #[error("the side to move is doubled in the FEN: `{first}:{second}:`; leave out the first")]
    #[non_exhaustive]
    DoubledSide {
        /// The letter that comes first.
        first: char,
        /// The letter that is meant.
        second: char,
    },
    /// So many men stand on their crowning rank that the squares must be numbered in another way.
    #[error(
        "{count} men stand on their crowning rank: the FEN seems to be for other rules, or to have its colours exchanged"
    )]
    #[non_exhaustive]
    FarMen {
        /// How many there are.
        count: usize,
    },
    /// A square is unreadable or not in play.
    #[error(transparent)]
    Square(#[from] ParseSquareError),
    /// The text was read, but the pieces make no position.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// A published problem may forget the `K` of this many kings.
const MOST_FAR_MEN: usize = 2;

fn quote(text: &str) -> String {
    if text.is_empty() {
        "nothing".into()
    } else {
        alloc::format!("`{}`", text.escape_debug())
    }
}

fn unexpected(expected: &'static str, found: &str) -> FenError {
    FenError::Unexpected {
        expected,
        found: found.into(),
    }
}

/// Splits off a leading letter, in either case.
fn strip_letter(text: &str, letter: char) -> Option<&str> {
    text.strip_prefix([letter, letter.to_ascii_lowercase()])
        .map(str::trim_start)
}

fn strip_color(text: &str) -> Option<(Color, &str)> {
    let white = strip_letter(text, 'W').map(|rest| (Color::White, rest));
    white.or_else(|| strip_letter(text, 'B').map(|rest| (Color::Black, rest)))
}

/// The move counters that lidraughts adds, such as `H0` and `F1`.
fn is_counter(field: &str) -> bool {
    let digits = strip_letter(field, 'H').or_else(|| strip_letter(field, 'F'));
    digits.is_some_and(|digits| {
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    })
}

/// A FEN without the quotes, the tag or the command that it was copied with.
fn unwrapped(text: &str) -> &str {
    let padding = |c| " \"'[]/".contains(c);
    let text = text.trim_start_matches(padding);
    let fen = match text.split_at_checked(3) {
        Some((name, rest)) if name.eq_ignore_ascii_case("FEN") => {
            rest.trim_start_matches([':', '='])
        }
        _ => text,
    };
    fen.trim_start_matches(padding)
        .trim_end_matches(|c| padding(c) || c == '.')
}

impl Setup {
    /// Reads a FEN as it stands, in the forms that [`Position::from_fen`] lists.
    ///
    /// # Errors
    /// If the text is no FEN, names a square that is not in play, or gives a square twice.
    pub fn from_fen(geometry: Geometry, fen: &str) -> Result<Self, FenError> {
        let fen: String = fen.chars().map(ascii).collect();
        let mut fields = unwrapped(&fen).split(':').map(str::trim);
        let mut setup = Self::new();

        let turn = fields.next().unwrap_or_default();
        match strip_color(turn) {
            Some((color, "")) => setup.set_turn(color),
            _ if turn == "?" => {}
            _ => return Err(unexpected("the side to move, `W` or `B`,", turn)),
        }

        let sides = fields.clone().filter_map(strip_color);
        if let (Some((second, "")), 3) = (sides.clone().next(), sides.count()) {
            return Err(FenError::DoubledSide {
                first: turn.chars().next().unwrap_or('?'),
                second: if second == Color::White { 'W' } else { 'B' },
            });
        }

        let mut runs = None;
        let mut lists = [(Color::White, 0), (Color::Black, 0)];
        for field in fields.filter(|field| !field.is_empty() && !is_counter(field)) {
            if field.starts_with('+') {
                runs = Some(field);
                continue;
            }
            let (color, list) = strip_color(field)
                .ok_or_else(|| unexpected("`W` or `B` before the squares", field))?;
            lists[color as usize].1 += 1;
            for item in list
                .split(',')
                .map(str::trim)
                .filter(|item| !item.is_empty())
            {
                setup.place(geometry, color, item)?;
            }
        }
        if let Some(field) = runs {
            fen_runs::read(&mut setup, geometry, field)
                .ok_or_else(|| unexpected("the kings' moves in a row, such as `+0+141`,", field))?;
        }
        match lists.into_iter().find(|&(_, times)| times != 1) {
            Some((color, _)) => Err(FenError::Side { color }),
            None => Ok(setup),
        }
    }

    /// Places one item of a list: `12`, `Ke3` or `K31-35`.
    fn place(&mut self, geometry: Geometry, color: Color, item: &str) -> Result<(), FenError> {
        let (piece, squares) = match strip_letter(item, 'K') {
            Some("") => return Err(unexpected("a square after `K`", "")),
            Some(squares) => (Piece::king(color), squares),
            None => (Piece::man(color), item),
        };
        let mut put = |square: Square| {
            if self.piece_at(square).is_some() {
                let number = geometry
                    .number(square)
                    .filter(|_| squares.starts_with(char::is_numeric));
                let square = number.map_or_else(|| square.to_string(), |number| number.to_string());
                return Err(SetupError::GivenTwice { square }.into());
            }
            self.set(square, Some(piece));
            Ok(())
        };
        let Some((first, last)) = squares.split_once('-') else {
            return put(geometry.parse_square(squares)?);
        };
        if first.trim().is_empty() || last.trim().is_empty() {
            return Err(unexpected("a range such as `1-12`", item));
        }
        let range = {
            let number = |text| {
                geometry
                    .parse_square(text)
                    .map(|square| geometry.number(square))
            };
            number(first)?..=number(last)?
        };
        if range.is_empty() {
            return Err(unexpected(
                "a range that runs in the order of the square numbers",
                item,
            ));
        }
        geometry
            .squares()
            .iter()
            .filter(|square| range.contains(&geometry.number(*square)))
            .try_for_each(put)
    }
}

impl<R: Rules> Position<R> {
    /// Reads a FEN, such as `B:W18,24,K10:B12,16,K22`.
    ///
    /// It takes numbers or letters for squares, ranges, either colour first, an empty side, `?`
    /// for the first mover, a final dot, lidraughts' `:H0:F1`, any letter case and stray spaces.
    /// It also takes a pasted `[FEN "..."]` tag, any quotes, full-width forms and Cyrillic look-alikes.
    /// One or two men on their crowning rank are read as kings, which
    /// [`from_fen_crowning`](Self::from_fen_crowning) reports.
    ///
    /// ```
    /// use draughts_core::{Color, English, Position};
    ///
    /// let position = Position::from_fen(English, "W:W30-32:BK1")?;
    /// assert_eq!(position.men(Color::White).len(), 3);
    /// assert!(Position::from_fen(English, "W:W33:B1").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no FEN or its pieces make no position, naming the square or character.
    pub fn from_fen(rules: R, fen: &str) -> Result<Self, FenError> {
        Self::from_fen_crowning(rules, fen).map(|(position, _)| position)
    }

    /// As [`from_fen`](Self::from_fen), with the squares of the men that were read as kings.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let (position, crowned) = Position::from_fen_crowning(English, "W:W2:B12")?;
    /// assert_eq!((position.fen().as_str(), crowned.len()), ("W:WK2:B12", 1));
    /// # Ok::<(), draughts_core::FenError>(())
    /// ```
    ///
    /// # Errors
    /// As [`from_fen`](Self::from_fen).
    pub fn from_fen_crowning(rules: R, fen: &str) -> Result<(Self, SquareSet), FenError> {
        let geometry = rules.variant().geometry();
        let mut setup = Setup::from_fen(geometry, fen)?;
        let crowned = setup.crown_far_men(geometry);
        let position = Self::from_setup(rules, &setup)?;
        match crowned.len() {
            ..=MOST_FAR_MEN => Ok((position, crowned)),
            count => Err(FenError::FarMen { count }),
        }
    }

    /// Reads what [`fen`](Self::fen) wrote for a stored game. Unlike a set-up, that may be any
    /// position that play can reach, however many [captures](Self::check_captures) it has.
    ///
    /// # Errors
    /// If the text is no FEN or its pieces make no position.
    pub fn from_stored_fen(rules: R, fen: &str) -> Result<Self, FenError> {
        let geometry = rules.variant().geometry();
        let mut setup = Setup::from_fen(geometry, fen)?;
        setup.crown_far_men(geometry);
        Ok(Self::from_stored_setup(rules, &setup)?)
    }

    /// The FEN, in the rule set's own notation: White first, and squares in order. A Frisian
    /// [`king_run`](Self::king_run) follows as on lidraughts: `:+0+141`.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::from_fen(English, "w:bk1:w30-32")?;
    /// assert_eq!(position.fen(), "W:W30,31,32:BK1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fen(&self) -> String {
        write_fen(&self.to_dynamic())
    }
}

fn write_fen(position: &Position) -> String {
    let letter = |color| if color == Color::White { 'W' } else { 'B' };
    let style = Style::of(position.variant());
    let mut fen = String::with_capacity(128);
    fen.push(letter(position.turn()));
    for color in [Color::White, Color::Black] {
        fen.extend([':', letter(color)]);
        let kings = position.kings(color);
        let numbers = position.bitboard(Piece::man(color)) | position.bitboard(Piece::king(color));
        let squares = layout::each_bit(numbers)
            .filter_map(|bit| style.geometry().square(bit.trailing_zeros() as u8 + 1));
        for (index, square) in squares.enumerate() {
            fen.extend((index > 0).then_some(','));
            fen.extend(kings.contains(square).then_some('K'));
            // Writing to a string cannot fail.
            let _ = write!(fen, "{}", style.name(square));
        }
    }
    fen_runs::write(&mut fen, position);
    fen
}
