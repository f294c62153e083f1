//! Keeping text as text. PDN has one escape, `\"`, so every other character that could end a tag
//! or a comment, or start a new one, is written as a numeric reference such as `&#125;`.

use std::fmt::Write;

const REFERENCES: [(char, &str); 8] = [
    ('\n', "&#10;"),
    ('\r', "&#13;"),
    ('&', "&#38;"),
    ('/', "&#47;"),
    ('[', "&#91;"),
    ('\\', "&#92;"),
    ('{', "&#123;"),
    ('}', "&#125;"),
];

// The commands for the huffing rules. Each stands in a comment of its own.
pub(crate) const HUFF: &str = "[%huff ";
pub(crate) const DEMAND: &str = "[%demand ";

fn reference_at(text: &str) -> Option<(char, &'static str)> {
    REFERENCES
        .into_iter()
        .find(|(_, reference)| text.starts_with(reference))
}

/// Writes `text`, with a reference for each character that `special(before, c, after)` picks.
fn escape(text: &str, special: impl Fn(&str, char, &str) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let forges_reference = c == '&' && reference_at(&text[at..]).is_some();
        if forges_reference || c == '\r' || special(&text[..at], c, &text[at + c.len_utf8()..]) {
            let _ = write!(out, "&#{};", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}

/// The text between the quotes of a tag.
pub(crate) fn value(text: &str) -> String {
    let escaped = escape(text, |_, c, after| {
        c == '\n' || c == '\\' && (after.is_empty() || after.starts_with('"'))
    });
    escaped.replace('"', "\\\"")
}

/// The text between the quotes of a `/FEN "..."/` command.
pub(crate) fn setup(text: &str) -> String {
    value(text).replace('/', "&#47;")
}

/// The text between the braces of a comment.
pub(crate) fn comment(text: &str) -> String {
    escape(text, |before, c, after| match c {
        '{' | '}' => true,
        '[' if before.is_empty() => text.starts_with(HUFF) || text.starts_with(DEMAND),
        // Readers that go line by line take a line that starts with a bracket for a tag.
        '[' => before.ends_with('\n') && !after.starts_with('%'),
        _ => false,
    })
}

/// Undoes [`comment`].
pub(crate) fn read_comment(mut text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    while let Some(at) = text.find('&') {
        let (c, written) = reference_at(&text[at..]).unwrap_or(('&', "&"));
        out += &text[..at];
        out.push(c);
        text = &text[at + written.len()..];
    }
    out + text
}

/// Undoes [`value`] and [`setup`].
pub(crate) fn read_value(text: &str) -> String {
    if text.bytes().any(|byte| matches!(byte, b'\\' | b'&')) {
        read_comment(&text.replace("\\\"", "\""))
    } else {
        text.to_owned()
    }
}
