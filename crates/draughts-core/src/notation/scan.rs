//! Finds where a move, a move number or a result starts and ends in a text. It knows
//! no board. [`Position::parse_move`](crate::Position::parse_move), [`split_moves`](crate::split_moves)
//! and `draughts-pdn` all read through it.

pub use super::chars::{ascii, fold, is_space};

/// More jumps than any board has room for.
const MAX_STEPS: u32 = 64;

/// What a text starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// `12.`, `12...` or `12)`.
    Number(u32),
    /// Digits with neither a dot nor a separator: their value, and how many they are.
    Digits(u32, usize),
    /// Squares joined by separators. [`tidy`] gives their plain form.
    Move,
    /// `3228` or `332211`: a move without its separators, or else a year or a date.
    /// [`run_together`] gives its squares.
    RunTogether,
    /// A dash in place of a move.
    Dash,
    /// `...`.
    Ellipsis,
    /// A result, as whether each player scored.
    Result(bool, bool),
    /// Something that looks like a move and is not one.
    BrokenMove,
}

/// Reads characters as the ASCII that they stand for.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    fn rest(self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next character, folded.
    fn peek(self) -> u8 {
        self.rest().chars().next().map_or(0, fold)
    }

    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let c = self.rest().chars().next()?;
        wanted(fold(c)).then(|| {
            self.at += c.len_utf8();
            fold(c)
        })
    }

    /// Takes a few characters at most, so that no token looks far ahead.
    fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> usize {
        (0..8).map_while(|_| self.take(&wanted)).count()
    }

    /// Takes spaces, within the line.
    fn blanks(&mut self) -> usize {
        let take = |_| (!self.rest().starts_with('\n')).then(|| self.take(is_blank))?;
        (0..8).map_while(take).count()
    }

    fn word(&mut self, word: &str) -> bool {
        let mut next = *self;
        let is_there = (word.bytes()).all(|wanted| next.take(|byte| byte == wanted).is_some());
        self.at = if is_there { next.at } else { self.at };
        is_there
    }

    /// Takes digits, and gives their value and how many they are.
    fn number(&mut self) -> (u32, usize) {
        let digits = (0..9).map_while(|_| self.take(|byte| byte.is_ascii_digit()));
        digits.fold((0, 0), |(value, count), digit| {
            (value * 10 + u32::from(digit - b'0'), count + 1)
        })
    }

    /// Takes the dots after a move number.
    fn dots(&mut self) -> usize {
        let dots = self.skip(|byte| byte == b'.');
        dots + 3 * usize::from(self.symbol('…'))
    }

    fn symbol(&mut self, symbol: char) -> bool {
        let is_there = self.rest().starts_with(symbol);
        self.at += if is_there { symbol.len_utf8() } else { 0 };
        is_there
    }

    /// Takes `7`, `07` or `b4`.
    fn square(&mut self, algebraic: bool) -> bool {
        (!algebraic || self.take(is_file).is_some()) && matches!(self.number(), (_, 1..=2))
    }

    fn half(&mut self) -> bool {
        self.symbol('½') || self.word("1/2") || self.word("0.5") || self.word("0,5")
    }
}

/// Files run to `j` on the largest board.
#[inline]
pub fn is_file(byte: u8) -> bool {
    matches!(byte, b'a'..=b'j')
}

/// What the standard puts between squares.
#[inline]
pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b'-' | b'x' | b':')
}

fn is_blank(byte: u8) -> bool {
    byte == b' '
}

/// The token that `text` starts with, and its length. `None` is any other word.
pub fn token(text: &str) -> Option<(Token, usize)> {
    let start = Cursor::new(text);
    if let Some(length) = draw(start) {
        return Some((Token::Result(true, true), length));
    }
    let mut cursor = start;
    let (value, digits) = cursor.number();
    let number_end = cursor.at;
    match (digits, cursor.dots()) {
        (1.., 1..) => return Some((Token::Number(value), cursor.at)),
        (0, 2..) => return Some((Token::Ellipsis, cursor.at)),
        _ => {}
    }
    if (1..=3).contains(&digits) && cursor.word(")") {
        let end = cursor.at;
        cursor.blanks();
        cursor.word("*");
        if path(cursor, is_file(cursor.peek())).is_some() {
            return Some((Token::Number(value), end));
        }
    }
    if let Some(end) = path(start, digits == 0) {
        return Some((points(&text[..end]).unwrap_or(Token::Move), end));
    }

    let length = word_length(text);
    let unmarked = text[..length].trim_end_matches(['!', '?', ',', ';']);
    if run_together(unmarked).is_some() {
        return Some((Token::RunTogether, unmarked.len()));
    }
    if digits > 0 && text[number_end..].starts_with(['!', '?']) {
        return Some((Token::Digits(value, digits), number_end));
    }
    if length == 0 {
        None
    } else if number_end == length {
        Some((Token::Digits(value, digits), length))
    } else if text[..length].chars().all(|c| fold(c) == b'-') {
        Some((Token::Dash, length))
    } else {
        is_broken(Cursor::new(&text[..length])).then_some((Token::BrokenMove, length))
    }
}

/// A [`Token::Move`] in lower-case ASCII, without spaces or leading zeros, and with `x` for `*`.
pub fn tidy(written: &str) -> impl Iterator<Item = char> {
    let mut bytes = written.chars().map(fold).peekable();
    core::iter::from_fn(move || {
        Some(match bytes.find(|&byte| !is_blank(byte))? {
            // A square has two digits at most, so a zero before another digit leads.
            b'0' => bytes.next_if(u8::is_ascii_digit).map_or('0', char::from),
            b'*' => 'x',
            byte => char::from(byte),
        })
    })
}

/// The square numbers of `3228` or `332211`, a move as lidraughts' API writes it.
pub fn run_together(word: &str) -> Option<impl Iterator<Item = u8> + Clone> {
    let mut digits = word.chars().map(|c| fold(c).wrapping_sub(b'0'));
    let squares = core::iter::from_fn(move || match (digits.next()?, digits.next()) {
        (tens @ ..=5, Some(ones @ ..=9)) => Some(10 * tens + ones),
        _ => Some(0),
    });
    let is_path = squares.clone().all(|square| (1..=50).contains(&square))
        && (2..=MAX_STEPS as usize).contains(&squares.clone().count());
    is_path.then_some(squares)
}

/// The length of the run of text up to a space or the start of another kind of token.
pub fn word_length(text: &str) -> usize {
    if text.starts_with([',', ';', '.']) {
        return 1;
    }
    let ends = |&(_, c): &(usize, char)| is_space(c) || matches!(c, '[' | '{' | '(' | ')');
    let end = text.char_indices().skip(1).find(ends);
    end.map_or(text.len(), |(at, _)| at)
}

/// The length of the draw in half points that starts here.
fn draw(mut cursor: Cursor<'_>) -> Option<usize> {
    let may_stand_alone = cursor.peek() != b'0';
    cursor.half().then_some(())?;
    let mut next = cursor;
    next.blanks();
    let is_pair = next.take(|byte| matches!(byte, b'-' | b':')).is_some() && {
        next.blanks();
        next.half()
    };
    let end = if is_pair { next } else { cursor };
    let goes_on = matches!(end.peek(), b'0'..=b'9' | b'/');
    ((is_pair || may_stand_alone) && !goes_on).then_some(end.at)
}

/// The result in whole points that a path spells.
fn points(path: &str) -> Option<Token> {
    let mut chars = tidy(path);
    match [chars.next(), chars.next(), chars.next(), chars.next()] {
        [Some(first), Some('-' | ':'), Some(second), None] => match (first, second) {
            ('0'..='2', '0') | ('0', '1' | '2') | ('1', '1') => {
                Some(Token::Result(first != '0', second != '0'))
            }
            _ => None,
        },
        _ => None,
    }
}

/// Scans squares joined by separators, and returns their length.
fn path(mut cursor: Cursor<'_>, algebraic: bool) -> Option<usize> {
    let start = cursor;
    let short = !cursor.square(algebraic);
    if short {
        // The Russian short form gives only the file of its first square: `ed4`, `e:d4`.
        cursor = start;
        cursor.take(|byte| algebraic && is_file(byte))?;
    }

    let (mut steps, mut spaced, mut starred) = (0, true, true);
    while steps < MAX_STEPS {
        let mut next = cursor;
        // `32 - 28` is a move, but in `32-28 - 33-29` the dash stands for one.
        let space_before = if spaced { next.skip(is_blank) } else { 0 };
        // `28*19` is a capture, but the star of `32-28*` is a mark or the end of the game.
        let separator = next.take(|byte| is_separator(byte) || starred && byte == b'*');
        starred = separator == Some(b'*');
        let space_after = match separator {
            Some(b'*') if steps == 0 || space_before > 0 => next.blanks(),
            Some(b'*') => 0,
            Some(_) => next.skip(is_blank),
            None if algebraic && space_before == 0 => 0,
            None => break,
        };
        // In `32- 2. 33-29` the 2 is the next move's number.
        if !next.square(algebraic)
            || space_after > 0 && !algebraic && next.peek() == b'.'
            || space_after > 0 && starred && is_separator(next.peek())
        {
            break;
        }
        (cursor, spaced) = (next, space_before > 0);
        steps += 1;
    }

    // Prose may be glued to a move, but a move may not stop halfway through its path.
    let mut after = cursor;
    let mark = after.take(is_separator);
    let unfinished = mark.is_some() && after.peek().is_ascii_alphanumeric();
    // An x after a short move marks a win, as in `a:c3x`. Any other letter makes a word of it.
    let word = short && mark.is_none() && cursor.peek().is_ascii_alphabetic();
    (steps > 0 && !unfinished && !word).then_some(cursor.at)
}

/// Whether a word that is no move has the shape of one: `19-`, `K32-28`, `32_28` or `c:e`.
fn is_broken(word: Cursor<'_>) -> bool {
    let mut cursor = word;
    cursor.take(|byte| byte.is_ascii_lowercase());
    if matches!(cursor.number(), (_, 1..=3)) && cursor.take(is_separator).is_some() {
        return true;
    }
    // Digits of any script make a square here, and so do the letters that scanners take for them.
    let is_digit = |c: char| c.is_numeric() || matches!(c, 'l' | 'I' | 'O');
    let is_letter = |c: char| c.is_alphabetic() && fold(c) != b'x';
    let square = |part: &str| {
        let rank = part.strip_prefix(is_letter).unwrap_or(part);
        let rank = rank.strip_prefix(|c| is_file(fold(c))).unwrap_or(rank);
        part.contains(char::is_numeric)
            && (1..=2).contains(&rank.chars().count())
            && rank.chars().all(is_digit)
    };
    let file = |part: &str| part.len() == 1 && is_file(part.as_bytes()[0]);
    let is_joint = |c: char| !c.is_alphanumeric() || fold(c) == b'x';
    let text = word.rest().trim_matches(is_joint);
    let mut joints = text.matches(is_joint).flat_map(str::chars).map(fold);
    let mut parts = text.split(is_joint).filter(|part| !part.is_empty());
    let count = parts.clone().count();
    if joints.clone().all(is_separator) {
        let algebraic = |part: &str| file(part) || square(part) && part.starts_with(is_letter);
        count >= 2 && (parts.clone().all(square) || parts.all(algebraic))
    } else {
        // Lists, decimals, times and dates are prose.
        count == 2 && parts.all(square) && !joints.any(|byte| b".,;:'".contains(&byte))
    }
}
