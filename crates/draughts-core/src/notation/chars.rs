//! The characters that word processors and other keyboards put in place of ASCII.

/// White space, with the invisible characters that editors and DOS leave behind.
#[inline]
pub fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
        )
}

/// The ASCII character that `c` stands for in a move, a result or a FEN, or else `c` itself.
pub fn ascii(c: char) -> char {
    let shifted = |zero: char, to: u8| char::from(to + (c as u32 - zero as u32) as u8);
    match c {
        '!'..='~' => c,
        // Full-width forms, and the digits of Arabic and Persian.
        '\u{ff01}'..='\u{ff5e}' => shifted('\u{ff01}', b'!'),
        '\u{660}'..='\u{669}' => shifted('\u{660}', b'0'),
        '\u{6f0}'..='\u{6f9}' => shifted('\u{6f0}', b'0'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ad}' | '\u{2500}' | '\u{fe63}' => '-',
        '“' | '”' | '„' | '«' | '»' => '"',
        '‘' | '’' => '\'',
        '×' | '✕' => 'x',
        // Cyrillic letters that look like Latin ones.
        'а' | 'А' => 'a',
        'в' | 'В' => 'b',
        'с' | 'С' => 'c',
        'е' | 'Е' => 'e',
        'Н' => 'h',
        'к' | 'К' => 'k',
        'х' | 'Х' => 'x',
        _ if is_space(c) => ' ',
        _ => c,
    }
}

/// [`ascii`] in lower case, or 0 for a character that stands for none.
#[inline]
pub fn fold(c: char) -> u8 {
    match if c.is_ascii_graphic() { c } else { ascii(c) } {
        c @ '\0'..='\x7f' => (c as u8).to_ascii_lowercase(),
        _ => 0,
    }
}
