//! From bytes to text: UTF-8 whose lines end in `\n`, a chunk at a time.

mod encoding;
mod guess;

use std::io::Read;

pub use encoding::{Encoding, ParseEncodingError};
use guess::Guesser;

use crate::{Error, ErrorKind};

const CHUNK: usize = 64 << 10;

pub(crate) struct Source<R> {
    input: R,
    told: Option<Encoding>,
    /// Chosen at the first chunk.
    mode: Option<Mode>,
    /// Bytes that are read but not yet decoded.
    raw: Vec<u8>,
    after_cr: bool,
    done: bool,
    failure: Option<Error>,
}

enum Mode {
    Known(encoding_rs::Decoder),
    Guessing(Guesser),
}

impl<R: Read> Source<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            input,
            told: None,
            mode: None,
            raw: Vec::new(),
            after_cr: false,
            done: false,
            failure: None,
        }
    }

    pub(crate) fn set_encoding(&mut self, encoding: Encoding) {
        self.told = Some(encoding);
    }

    pub(crate) fn is_done(&self) -> bool {
        self.done
    }

    /// Why the input ended early, if it did.
    pub(crate) fn take_failure(&mut self) -> Option<Error> {
        self.failure.take()
    }

    /// The encoding in which lines that are not UTF-8 are being read, once there is such a line.
    pub(crate) fn guess(&self) -> Option<Encoding> {
        match &self.mode {
            Some(Mode::Guessing(guesser)) => guesser.guess(),
            _ => None,
        }
    }

    /// The encoding of what has been read so far.
    fn encoding(&self) -> Encoding {
        match &self.mode {
            Some(Mode::Known(decoder)) => Encoding(decoder.encoding()),
            _ => self.guess().unwrap_or(Encoding::UTF_8),
        }
    }

    /// Appends the next chunk to `out`.
    pub(crate) fn read(&mut self, out: &mut String) {
        match (self.input.by_ref().take(CHUNK as u64)).read_to_end(&mut self.raw) {
            Ok(count) => self.done = count < CHUNK,
            Err(error) => return self.fail(error.into(), out),
        }
        match foreign_format(&self.raw).filter(|_| self.mode.is_none()) {
            Some(format) => {
                self.raw.clear();
                let reason = format!("no games found: this is {format}");
                self.fail(Error::new(ErrorKind::NoGames, reason), out);
            }
            None => self.decode(out),
        }
    }

    fn fail(&mut self, error: Error, out: &mut String) {
        self.failure = Some(error);
        self.done = true;
        self.decode(out);
    }

    fn decode(&mut self, out: &mut String) {
        let mode =
            self.mode
                .get_or_insert_with(|| match self.told.or_else(|| guess::utf_16(&self.raw)) {
                    Some(encoding) => Mode::Known(encoding.0.new_decoder()),
                    None => Mode::Guessing(Guesser::default()),
                });
        let mut text = String::new();
        let used = match mode {
            Mode::Known(decoder) => {
                let room = decoder.max_utf8_buffer_length(self.raw.len());
                text.reserve(room.unwrap_or_default());
                decoder.decode_to_string(&self.raw, &mut text, self.done).1
            }
            Mode::Guessing(guesser) => guesser.decode(&self.raw, self.done, &mut text),
        };
        self.raw.drain(..used);

        for (index, mut piece) in text.split('\r').enumerate() {
            if index > 0 {
                out.push('\n');
                self.after_cr = true;
            }
            if !piece.is_empty() && std::mem::take(&mut self.after_cr) {
                piece = piece.strip_prefix('\n').unwrap_or(piece);
            }
            *out += piece;
        }
    }
}

/// Names the files that people take for PDN, by their first bytes.
fn foreign_format(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        [0x1f, 0x8b, ..] => "a gzip file; unpack it first",
        [b'P', b'K', 3, 4, ..] => "a zip file or an office document; unpack or export it first",
        [b'R', b'a', b'r', b'!', 0x1a, ..] => "a RAR file; unpack it first",
        [b'7', b'z', 0xbc, 0xaf, ..] => "a 7z file; unpack it first",
        [b'%', b'P', b'D', b'F', b'-', ..] => "a PDF document",
        [b'{', b'\\', b'r', b't', b'f', ..] => "an RTF document; save it as plain text",
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "UTF-32 text; save it as UTF-8",
        _ => return None,
    })
}
