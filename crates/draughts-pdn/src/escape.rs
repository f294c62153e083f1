//! Keeping text as text. PDN has one escape, `\"`, so every other character that could end a tag
//! or a comment, or start a new one, is written as a numeric reference such as `&#125;`. So is
//! every character that a terminal would obey.

use std::fmt::Write;

// The commands for the huffing rules. Each stands in a comment of its own.
pub(crate) const HUFF: &str = "[%huff ";
pub(crate) const DEMAND: &str = "[%demand ";

fn is_control(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t')
}

/// The character and the length of the reference that `text` starts with, if we write it.
fn reference_at(text: &str) -> Option<(char, usize)> {
    let digits = text.strip_prefix("&#")?;
    let count = digits.bytes().take(4).position(|byte| byte == b';')?;
    let c = char::from(digits[..count].parse::<u8>().ok()?);
    let is_ours = is_control(c) || "\n&/[\\{}".contains(c);
    (is_ours && digits[..count] == u32::from(c).to_string()).then_some((c, count + 3))
}

/// Writes `text`, with a reference for each character that `special(before, c, after)` picks.
fn escape(text: &str, special: impl Fn(&str, char, &str) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let forges_reference = c == '&' && reference_at(&text[at..]).is_some();
        if forges_reference || is_control(c) || special(&text[..at], c, &text[at + c.len_utf8()..])
        {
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
        let (c, length) = reference_at(&text[at..]).unwrap_or(('&', 1));
        out += &text[..at];
        out.push(c);
        text = &text[at + length..];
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
