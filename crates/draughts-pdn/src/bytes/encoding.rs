//! The name of a character encoding.

use std::fmt::{self, Display};
use std::str::FromStr;

use encoding_rs::EncoderResult;

use crate::{Error, ErrorKind};

/// A character encoding, for [`Reader::with_encoding`](crate::Reader::with_encoding).
///
/// It parses from any label of the WHATWG Encoding Standard, such as `cp1251` or `koi8-r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// UTF-8, the encoding of PDN 3.0.
    pub const UTF_8: Self = Self(&encoding_rs::UTF_8_INIT);
    /// Cyrillic on Windows.
    pub const WINDOWS_1251: Self = Self(&encoding_rs::WINDOWS_1251_INIT);
    /// Western European on Windows, which includes Latin-1.
    pub const WINDOWS_1252: Self = Self(&encoding_rs::WINDOWS_1252_INIT);
    /// Cyrillic on DOS.
    pub const CP866: Self = Self(&encoding_rs::IBM866_INIT);

    /// The bytes that a new file in this encoding must start with. Only UTF-16 has any.
    pub fn byte_order_mark(self) -> &'static [u8] {
        let mut marks = [&b"\xff\xfe"[..], b"\xfe\xff"].into_iter();
        marks
            .find(|mark| encoding_rs::Encoding::for_bom(mark) == Some((self.0, 2)))
            .unwrap_or_default()
    }

    /// The bytes of a text in this encoding, with no byte order mark.
    ///
    /// # Errors
    /// If the encoding lacks one of the characters, naming it.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, Error> {
        // The WHATWG standard has no encoder for UTF-16.
        if self.0 == encoding_rs::UTF_16LE {
            return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        } else if self.0 == encoding_rs::UTF_16BE {
            return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let mut encoder = self.0.new_encoder();
        let room = encoder.max_buffer_length_from_utf8_without_replacement(text.len());
        let mut bytes = Vec::with_capacity(room.unwrap_or_default());
        let (done, _) = encoder.encode_from_utf8_to_vec_without_replacement(text, &mut bytes, true);
        let reason = match done {
            EncoderResult::InputEmpty => return Ok(bytes),
            EncoderResult::Unmappable(c) => format!("{self} has no `{}`", c.escape_debug()),
            EncoderResult::OutputFull => format!("the text is too long to write in {self}"),
        };
        Err(Error::new(ErrorKind::Unencodable, reason))
    }
}

/// The label names no encoding.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{}` is not an encoding; try utf-8, utf-16le, windows-1251, windows-1252 or cp866",
    .0.escape_debug()
)]
pub struct ParseEncodingError(String);

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or_else(|| ParseEncodingError(label.to_owned()))
    }
}

impl Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}
