//! The characters that word processors and other keyboards put in place of ASCII.

/// White space, with the invisible characters that editors and DOS leave behind.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
        )
}

/// The lower-case ASCII character that `c` stands for in a move or a result, or 0.
#[inline]
pub(crate) fn fold(c: char) -> u8 {
    match c {
        '\0'..='\x7f' => (c as u8).to_ascii_lowercase(),
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ad}' => b'-',
        // The multiplication sign, and the Cyrillic letters that look like x, a, c and e.
        '×' | 'х' | 'Х' => b'x',
        'а' | 'А' => b'a',
        'с' | 'С' => b'c',
        'е' | 'Е' => b'e',
        _ if is_space(c) => b' ',
        _ => 0,
    }
}

/// A tag's value without white space and with plain dashes, for the tags that are interpreted.
pub(crate) fn plain(value: &str) -> String {
    let dash = |c| if fold(c) == b'-' { '-' } else { c };
    value.chars().filter(|&c| !is_space(c)).map(dash).collect()
}

/// The start of `text`, safe to print on one line of a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 60;
    let mut chars = text.trim().chars();
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let mut excerpt: String = chars.by_ref().take(LENGTH).map(printable).collect();
    if chars.next().is_some() {
        excerpt += "...";
    }
    excerpt
}
