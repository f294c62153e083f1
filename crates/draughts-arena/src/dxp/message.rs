//! The messages, as fields of fixed width.

use std::fmt;
use std::time::Duration;

use draughts_core::{Color, Game, Move, Piece, Position, Setup, Square, SquareSet, Variant};

/// A message has at most this many bytes, before the NUL that ends it.
pub const LONGEST_MESSAGE: usize = 127;

const NAME: usize = 32;
const SQUARES: usize = 50;
const PIECES: [(char, Piece); 4] = [
    ('w', Piece::man(Color::White)),
    ('z', Piece::man(Color::Black)),
    ('W', Piece::king(Color::White)),
    ('Z', Piece::king(Color::Black)),
];

/// One DamExchange message. It prints as it is sent, without its closing NUL.
///
/// ```
/// use draughts_arena::dxp::Message;
///
/// assert_eq!(Message::parse(b"M0012061100")?.to_string(), "M0012061100");
/// assert!(Message::parse(b"M0012065100").is_err());
/// # Ok::<(), draughts_arena::dxp::ParseMessageError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(pub(super) Body);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Body {
    Request(Request),
    /// 0 accepts. 1 is a wrong version, 2 refuses this game and 3 all games.
    Answer {
        name: String,
        code: u32,
    },
    Move(Step),
    /// 0 gives no reason, 1 resigns, 2 calls a draw and 3 claims a win.
    End {
        reason: u32,
        is_last: bool,
    },
    Chat(String),
    TakeBack {
        number: u32,
        turn: Color,
    },
    /// 0 accepts, and 1 or 2 refuses.
    TakenBack(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Request {
    pub(super) version: u32,
    pub(super) name: String,
    pub(super) follower: Color,
    /// Hundredths of a minute. The protocol has whole minutes, but some programs send `.17` or `2.5`.
    pub(super) centiminutes: u32,
    /// How many moves the minutes are for. 0 is the whole game.
    pub(super) moves: u32,
    /// `None` is the usual start.
    pub(super) setup: Option<Box<Setup>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    seconds: u32,
    from: Square,
    to: Square,
    victims: SquareSet,
}

impl Step {
    pub(super) fn of(mv: Move, time: Duration) -> Self {
        Self {
            seconds: time.as_secs_f64().round().min(9999.0) as u32,
            from: mv.from(),
            to: mv.to(),
            victims: mv.victims(),
        }
    }

    pub(super) fn find_in(self, game: &Game) -> Result<Move, String> {
        let is_it =
            |mv: &Move| (mv.from(), mv.to(), mv.victims()) == (self.from, self.to, self.victims);
        game.legal_moves().into_iter().find(is_it).ok_or_else(|| {
            let (text, fen) = (Message(Body::Move(self)), game.position().fen());
            format!("an illegal move: {text} in {fen}")
        })
    }
}

impl Request {
    pub(super) fn start(&self, rules: Variant) -> Option<Position> {
        match &self.setup {
            Some(setup) => Position::from_setup(rules, setup).ok(),
            None => Some(Position::new(rules)),
        }
    }
}

impl Message {
    /// Reads a message, without its closing NUL. Bytes after the last field are passed over.
    ///
    /// # Errors
    /// If it is too long or cut short, is of no known kind, or has a wrong value in a field.
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseMessageError> {
        if bytes.len() > LONGEST_MESSAGE {
            return Err(ParseMessageError::too_long());
        }
        let unreadable =
            || ParseMessageError(format!("the unreadable message `{}`", bytes.escape_ascii()));
        Fields(bytes).body().map(Self).ok_or_else(unreadable)
    }
}

/// The bytes that are still to be read.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn body(&mut self) -> Option<Body> {
        Some(match self.letter()? {
            'R' => Body::Request(Request {
                version: self.number(2)?,
                name: self.text(NAME)?,
                follower: self.color()?,
                centiminutes: self.centiminutes()?,
                moves: self.number(3)?,
                setup: match self.letter()? {
                    'A' => None,
                    'B' => Some(Box::new(self.setup()?)),
                    _ => return None,
                },
            }),
            'A' => Body::Answer {
                name: self.text(NAME)?,
                code: self.number(1)?,
            },
            'M' => Body::Move(Step {
                seconds: self.number(4)?,
                from: self.square()?,
                to: self.square()?,
                victims: (0..self.number(2)?)
                    .map(|_| self.square())
                    .collect::<Option<_>>()?,
            }),
            'E' => Body::End {
                reason: self.number(1)?,
                is_last: self.number(1)? != 0,
            },
            'C' => Body::Chat(self.text(self.0.len())?),
            'B' => Body::TakeBack {
                number: self.number(3)?,
                turn: self.color()?,
            },
            'K' => Body::TakenBack(self.number(1)?),
            _ => return None,
        })
    }

    fn letter(&mut self) -> Option<char> {
        self.0.split_off_first().map(|&byte| byte.into())
    }

    fn number(&mut self, width: usize) -> Option<u32> {
        (0..width).try_fold(0, |number, _| {
            Some(number * 10 + self.letter()?.to_digit(10)?)
        })
    }

    fn centiminutes(&mut self) -> Option<u32> {
        let text = str::from_utf8(self.0.split_off(..3)?).ok()?;
        let is_plain = text
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.');
        let minutes: f64 = text.parse().ok().filter(|_| is_plain)?;
        Some((minutes * 100.0).round() as u32)
    }

    fn text(&mut self, width: usize) -> Option<String> {
        let letters = (0..width).map(|_| self.letter().map(printable));
        Some(letters.collect::<Option<String>>()?.trim_end().to_owned())
    }

    fn color(&mut self) -> Option<Color> {
        let letter = self.letter()?;
        [Color::White, Color::Black]
            .into_iter()
            .find(|&color| color_letter(color) == letter)
    }

    fn square(&mut self) -> Option<Square> {
        square(self.number(2)? as usize)
    }

    fn setup(&mut self) -> Option<Setup> {
        let mut setup = Setup::new();
        setup.set_turn(self.color()?);
        for number in 1..=SQUARES {
            match self.letter()? {
                'e' => {}
                letter => {
                    let (_, piece) = PIECES.into_iter().find(|(own, _)| *own == letter)?;
                    setup.set(square(number)?, Some(piece));
                }
            }
        }
        Some(setup)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |text: &str| String::from_iter(text.chars().map(printable));
        let number = |square| {
            Variant::INTERNATIONAL
                .geometry()
                .number(square)
                .unwrap_or(0)
        };
        match &self.0 {
            Body::Request(request) => {
                let Request { version, moves, .. } = request;
                let minutes = match (request.centiminutes / 100, request.centiminutes % 100) {
                    (whole, 0) => format!("{whole:03}"),
                    (0, part) => format!(".{part:02}"),
                    (whole, part) => format!("{whole}.{}", part / 10),
                };
                let (name, color) = (plain(&request.name), color_letter(request.follower));
                write!(
                    f,
                    "R{version:02}{name:NAME$.NAME$}{color}{minutes}{moves:03}"
                )?;
                let Some(setup) = &request.setup else {
                    return f.write_str("A");
                };
                write!(f, "B{}", color_letter(setup.turn().unwrap_or(Color::White)))?;
                (1..=SQUARES).filter_map(square).try_for_each(|square| {
                    let found = PIECES
                        .iter()
                        .find(|(_, piece)| setup.piece_at(square) == Some(*piece));
                    write!(f, "{}", found.map_or('e', |(letter, _)| *letter))
                })
            }
            Body::Answer { name, code } => write!(f, "A{:NAME$.NAME$}{code}", plain(name)),
            Body::Move(Step {
                seconds,
                from,
                to,
                victims,
            }) => {
                let (from, to, count) = (number(*from), number(*to), victims.len());
                write!(f, "M{seconds:04}{from:02}{to:02}{count:02}")?;
                victims
                    .iter()
                    .try_for_each(|victim| write!(f, "{:02}", number(victim)))
            }
            Body::End { reason, is_last } => write!(f, "E{reason}{}", u8::from(*is_last)),
            Body::Chat(text) => write!(f, "C{:.1$}", plain(text), LONGEST_MESSAGE - 1),
            Body::TakeBack { number, turn } => write!(f, "B{number:03}{}", color_letter(*turn)),
            Body::TakenBack(code) => write!(f, "K{code}"),
        }
    }
}

fn square(number: usize) -> Option<Square> {
    Variant::INTERNATIONAL
        .geometry()
        .square(number.try_into().ok()?)
}

fn color_letter(color: Color) -> char {
    match color {
        Color::White => 'W',
        Color::Black => 'Z',
    }
}

fn printable(c: char) -> char {
    if c == ' ' || c.is_ascii_graphic() {
        c
    } else {
        '?'
    }
}

/// Some bytes are no [`Message`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseMessageError(String);

impl ParseMessageError {
    pub(super) fn too_long() -> Self {
        Self(format!("a message longer than {LONGEST_MESSAGE} bytes"))
    }
}
