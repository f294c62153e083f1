//! Names and free text: what is accepted, how it is compared, and how it is shown.

use unicode_normalization::UnicodeNormalization;

use crate::Error;
use crate::printable::is_control;

/// A name as the table keeps it.
pub(crate) fn name(name: &str) -> Result<String, Error> {
    if name.chars().any(is_control) {
        return Err(Error::ControlInName {
            name: name.to_owned(),
        });
    }
    if key(name).is_empty() {
        return Err(Error::EmptyName);
    }
    Ok(name.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// What is left of a name without its case, its spacing and its choice of Unicode form.
pub(crate) fn key(name: &str) -> String {
    // Going down and then up folds ẞ, ß and ss together, and both small sigmas.
    let folded: String = name
        .nfkd()
        .filter(|&c| !c.is_whitespace() && !is_invisible(c))
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .nfkd()
        .collect();
    // Turkish İ is the capital of i.
    folded.replace("I\u{307}", "I")
}

/// A note, an opening or an ending, which is kept as written.
pub(crate) fn entry(text: &str) -> Result<String, Error> {
    if text.trim().is_empty() {
        return Err(Error::BlankText);
    }
    Ok(text.to_owned())
}

/// Joiners, direction marks, fillers and variation selectors. Some scripts need them, but they
/// cannot make up a name or tell two apart.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180b}'..='\u{180f}'
        | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{e0000}'..='\u{e0fff}')
}
