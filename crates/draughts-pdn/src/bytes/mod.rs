//! From bytes to text: UTF-8 whose lines end in `\n`, a chunk at a time.

mod encoding;

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

pub use encoding::{Encoding, ParseEncodingError};

use crate::limits::LOOK_AHEAD_BYTES;
use crate::{Error, ErrorKind};

const CHUNK: usize = 64 << 10;

pub(crate) struct Source<R> {
    input: R,
    /// `None` while nothing has named the encoding and every byte has been ASCII.
    decoder: Option<encoding_rs::Decoder>,
    is_guessed: bool,
    /// Text that is decoded, of which `handed` bytes have been handed out.
    text: String,
    handed: usize,
    is_at_start: bool,
    after_cr: bool,
    is_at_end: bool,
    failure: Option<Error>,
}

impl<R: Read> Source<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            input,
            decoder: None,
            is_guessed: false,
            text: String::new(),
            handed: 0,
            is_at_start: true,
            after_cr: false,
            is_at_end: false,
            failure: None,
        }
    }

    pub(crate) fn set_encoding(&mut self, encoding: Encoding) {
        if self.is_at_start {
            self.decoder = Some(encoding.0.new_decoder());
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_at_end && self.handed == self.text.len()
    }

    /// Why the input ended early, if it did.
    pub(crate) fn take_failure(&mut self) -> Option<Error> {
        self.failure.take()
    }

    /// The encoding of what has been read so far.
    pub(crate) fn encoding(&self) -> Encoding {
        let decoder = self.decoder.as_ref();
        decoder.map_or(Encoding::UTF_8, |decoder| Encoding(decoder.encoding()))
    }

    /// Whether the bytes are not UTF-8, and nothing has said what they are.
    pub(crate) fn is_guessed(&self) -> bool {
        self.is_guessed
    }

    /// Appends the next chunk to `out`.
    pub(crate) fn read(&mut self, out: &mut String) {
        let text = self.look_ahead(1);
        let end = (CHUNK..text.len()).find(|&at| text.is_char_boundary(at));
        let chunk = &text[..end.unwrap_or(text.len())];
        *out += chunk;
        self.handed += chunk.len();
        if self.handed == self.text.len() {
            (self.text, self.handed) = (String::new(), 0);
        }
    }

    /// The text that is to come: at least so many bytes of it, unless it ends sooner.
    pub(crate) fn look_ahead(&mut self, bytes: usize) -> &str {
        while self.text.len() - self.handed < bytes && !self.is_at_end {
            self.decode_more();
        }
        &self.text[self.handed..]
    }

    fn fetch(&mut self, raw: &mut Vec<u8>, bytes: usize) {
        match (self.input.by_ref().take(bytes as u64)).read_to_end(raw) {
            Ok(count) => self.is_at_end = count < bytes,
            Err(error) => (self.failure, self.is_at_end) = (Some(error.into()), true),
        }
    }

    fn decode_more(&mut self) {
        let mut raw = Vec::with_capacity(CHUNK);
        self.fetch(&mut raw, CHUNK);
        if self.decoder.is_none() && !raw.is_ascii() {
            self.decoder = Some(self.detect(&mut raw).new_decoder());
        }
        let mut decoded = String::new();
        let text = match &mut self.decoder {
            Some(decoder) => {
                let room = decoder.max_utf8_buffer_length(raw.len());
                decoded.reserve(room.unwrap_or_default());
                let _ = decoder.decode_to_string(&raw, &mut decoded, self.is_at_end);
                &decoded
            }
            None => str::from_utf8(&raw).unwrap_or_default(),
        };
        if std::mem::take(&mut self.is_at_start) && text.bytes().take(16).any(|byte| byte == 0) {
            let reason = "no games found: this is not text. Unpack it, or name its encoding";
            self.failure = Some(Error::new(ErrorKind::NoGames, reason));
            self.is_at_end = true;
            return;
        }
        for (index, mut piece) in text.split('\r').enumerate() {
            if index > 0 {
                self.text.push('\n');
                self.after_cr = true;
            }
            if !piece.is_empty() && std::mem::take(&mut self.after_cr) {
                piece = piece.strip_prefix('\n').unwrap_or(piece);
            }
            self.text += piece;
        }
    }

    /// Reads on from the first chunk that is not ASCII, and names the encoding of it all.
    fn detect(&mut self, raw: &mut Vec<u8>) -> &'static encoding_rs::Encoding {
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(raw) {
            return encoding;
        }
        if !self.is_at_end {
            self.fetch(raw, LOOK_AHEAD_BYTES);
        }
        // The detector would say the same, and take a second over a large file.
        if encoding_rs::Encoding::utf8_valid_up_to(raw) == raw.len() {
            return encoding_rs::UTF_8;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(raw, self.is_at_end);
        let encoding = detector.guess(None, Utf8Detection::Allow);
        self.is_guessed = encoding != encoding_rs::UTF_8;
        encoding
    }
}

impl Encoding {
    /// The encoding in which a [`Reader`](crate::Reader) would read a file. That is UTF-8 for one
    /// that is empty or all ASCII.
    ///
    /// With [`encode`](Self::encode) it adds games to an archive:
    ///
    /// ```
    /// use draughts_pdn::Encoding;
    ///
    /// let mut archive = b"[White \"\xc8\xe2\xe0\xed\xee\xe2\"] 1. c3-d4 *\n".to_vec();
    /// let encoding = Encoding::detect(&archive[..])?;
    /// assert_eq!(encoding, Encoding::WINDOWS_1251);
    /// archive.extend(encoding.encode("[White \"Ян\"] 1. e3-d4 *\n")?);
    /// assert!(encoding.encode("[White \"Zoë\"]").is_err());
    /// # Ok::<(), draughts_pdn::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the read fails, or the file is not text.
    pub fn detect(input: impl Read) -> Result<Self, Error> {
        let (mut source, mut text) = (Source::new(input), String::new());
        while !source.is_done() {
            text.clear();
            source.read(&mut text);
        }
        source.take_failure().map_or(Ok(source.encoding()), Err)
    }
}
