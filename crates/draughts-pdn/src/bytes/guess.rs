//! Finding the encoding of a file that does not say.
//!
//! Archives are often several files joined together, so the choice between UTF-8 and an older
//! encoding is made line by line. One older encoding serves the whole file.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use draughts_core::scan::{self, Token};
use draughts_core::split_moves;

use super::Encoding;
use crate::limits::MAX_TOKEN_BYTES;

/// The guess is final once it rests on this much text.
const SAMPLE_BYTES: usize = 8 << 10;

/// With fewer bytes outside ASCII than this, only the encodings common in archives are trusted.
const EVIDENCE: usize = 48;

#[derive(Default)]
pub(super) struct Guesser {
    /// The words that are not UTF-8.
    sample: Vec<u8>,
    guess: Option<Encoding>,
}

impl Guesser {
    pub(super) fn guess(&self) -> Option<Encoding> {
        self.guess
    }

    /// Decodes the whole lines of `raw`, and returns how many bytes they took.
    pub(super) fn decode(&mut self, raw: &[u8], last: bool, out: &mut String) -> usize {
        let raw = if last { raw } else { &raw[..boundary(raw)] };
        if let Ok(text) = str::from_utf8(raw) {
            *out += text;
            return raw.len();
        }
        let lines = raw.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        if self.sample.len() < SAMPLE_BYTES {
            self.learn(lines.clone().filter(|line| !is_utf_8(line)));
        }
        for line in lines {
            let encoding = self.guess.filter(|_| !is_utf_8(line));
            let encoding = encoding.unwrap_or(Encoding::UTF_8).0;
            *out += &encoding.decode_without_bom_handling(line).0;
        }
        raw.len()
    }

    fn learn<'a>(&mut self, lines: impl Iterator<Item = &'a [u8]>) {
        let words = lines.flat_map(|line| line.split(|byte| matches!(byte, 0..=b' ' | b'"')));
        for word in words.filter(|word| !word.is_ascii()) {
            if self.sample.len() < SAMPLE_BYTES {
                // Only a whole word is sure to end with a whole character.
                self.sample.extend(word.iter().chain(b" "));
            }
        }
        if !self.sample.is_empty() {
            self.guess = Some(older_encoding(&self.sample));
        }
    }
}

/// Where `raw` can be cut without splitting a line or, failing that, a character.
fn boundary(raw: &[u8]) -> usize {
    let after = |cut: fn(&u8) -> bool| raw.iter().rposition(cut).map(|at| at + 1);
    after(|byte| matches!(byte, b'\n' | b'\r'))
        .or_else(|| after(|&byte| byte < b'0'))
        .or_else(|| (raw.len() <= 2 * MAX_TOKEN_BYTES).then_some(0))
        .or_else(|| (1..raw.len()).rev().take(4).find(|&at| raw[at] >= 0xc0))
        .unwrap_or(raw.len())
}

/// Whether a line is UTF-8, perhaps with a damaged character.
fn is_utf_8(line: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in line.utf8_chunks() {
        good += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    good >= 3 * bad
}

fn older_encoding(sample: &[u8]) -> Encoding {
    let count = |wanted: fn(u8) -> bool| sample.iter().filter(|&&byte| wanted(byte)).count();
    // Western text has a stray accent, dash or non-breaking space; other scripts have whole words.
    let has_words = sample.windows(3).any(|run| {
        !run.iter().any(u8::is_ascii) && run[0] != run[1] && run[1] != run[2] && run[0] != run[2]
    });
    let evidence = if has_words {
        count(|byte| !byte.is_ascii())
    } else {
        count(|byte| byte >= 0xc0)
    };
    let detected = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, true);
        Encoding(detector.guess(None, Utf8Detection::Deny))
    };
    // Chinese has bytes that are rare in Windows-1251, and lacks those that are common in CP866.
    let may_be_chinese = has_words
        && count(|byte| matches!(byte, 0x80..=0xa0)) == 0
        && count(|byte| matches!(byte, 0xa1..=0xbf)) * 6 >= evidence;
    if let Some(encoding) = by_moves(sample, has_words) {
        encoding
    } else if evidence >= EVIDENCE || may_be_chinese && detected().0 == encoding_rs::GBK {
        detected()
    } else if !has_words {
        Encoding::WINDOWS_1252
    } else if count(|byte| matches!(byte, 0x80..=0xaf))
        > count(|byte| matches!(byte, 0xc0..=0xdf | 0xf2..))
    {
        // Each range holds letters in one of the two encodings and symbols in the other.
        Encoding::CP866
    } else {
        Encoding::WINDOWS_1251
    }
}

/// The Cyrillic encoding in which the sample's words are moves, typed with look-alike letters.
fn by_moves(sample: &[u8], has_words: bool) -> Option<Encoding> {
    let words = sample.split(|&byte| byte == b' ');
    let moves_in = |encoding: Encoding| {
        let is_move = |text: &str| matches!(scan::token(text), Some((Token::Move, _)));
        let is_play = |word: &&[u8]| {
            let word = encoding.0.decode_without_bom_handling(word).0;
            let mut moves = split_moves(&word).peekable();
            moves.peek().is_some() && moves.all(is_move)
        };
        words.clone().filter(is_play).count()
    };
    let cyrillic = [Encoding::CP866, Encoding::WINDOWS_1251].map(|e| (moves_in(e), e));
    let (moves, encoding) = cyrillic.into_iter().max_by_key(|&(moves, _)| moves)?;
    let is_telling = !has_words || 2 * moves >= words.clone().count();
    (is_telling && moves > moves_in(Encoding::WINDOWS_1252)).then_some(encoding)
}

/// Recognises UTF-16 by its byte order mark, or by the zero half of each ASCII character.
pub(super) fn utf_16(start: &[u8]) -> Option<Encoding> {
    let start = &start[..start.len().min(1024)];
    let mostly_zero = |half: usize| {
        let zeros = start
            .iter()
            .skip(half)
            .step_by(2)
            .filter(|&&byte| byte == 0);
        zeros.count() * 6 > start.len()
    };
    match (start, mostly_zero(0), mostly_zero(1)) {
        ([0xff, 0xfe, ..], ..) | (_, false, true) => Some(Encoding(encoding_rs::UTF_16LE)),
        ([0xfe, 0xff, ..], ..) | (_, true, false) => Some(Encoding(encoding_rs::UTF_16BE)),
        _ => None,
    }
}
