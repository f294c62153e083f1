//! Text made safe for a terminal.

use std::fmt::Display;

/// The text on one line, with its control characters spelt out.
pub(crate) fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Control codes, line and paragraph separators, and the overrides that reorder the text after them.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// For an error message.
pub(crate) fn quoted(value: &str) -> String {
    format!("\"{}\"", printable(value))
}
