//! The table as JSON text.

mod document;
mod layout;

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use self::document::Document;
use crate::{ParseError, Table};

/// The format version that is written, and the newest that is read.
pub(crate) const VERSION: u64 = 1;

impl Table {
    /// The text of the table's file: JSON, with one line for each game.
    pub fn to_json(&self) -> String {
        layout::to_string(self)
    }

    /// Reads the contents of a table file: UTF-8, or UTF-16 with a byte order mark.
    ///
    /// # Errors
    ///
    /// The text is damaged, is inconsistent, or comes from a newer version.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }

        let text = decode(json.as_ref())?;
        match serde_json::from_str::<Document>(&text) {
            Ok(document) => document.replay(),
            // A newer format may have any shape, so its version outranks the complaint.
            Err(error) => Err(match serde_json::from_str(&text) {
                Ok(Header { version }) if version > VERSION => ParseError::NewerVersion { version },
                _ => damaged(error),
            }),
        }
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Document::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Table {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Document::deserialize(deserializer)?
            .replay()
            .map_err(de::Error::custom)
    }
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| match bytes.as_chunks() {
        (pairs, []) => {
            let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
            String::from_utf16(&units).map(Cow::Owned).map_err(damaged)
        }
        _ => Err(damaged("the UTF-16 text is cut short")),
    };
    match bytes {
        [] => Err(damaged("it is empty")),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map(Cow::Borrowed).map_err(damaged)
        }
    }
}

fn damaged(reason: impl ToString) -> ParseError {
    ParseError::Damaged {
        reason: reason.to_string(),
    }
}
