//! A tag, and the names that the standard allows it.

use std::fmt::Write;

use compact_str::CompactString;

/// One `[Name "value"]` pair of a [`Record`](crate::Record).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    pub(crate) name: CompactString,
    pub(crate) value: CompactString,
}

impl Tag {
    /// The name. It starts with a capital and holds only ASCII letters, digits and `_`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value, unescaped.
    pub fn value(&self) -> &str {
        &self.value
    }
}

/// The most bytes in a name.
pub(crate) const LONGEST_NAME: usize = 255;

/// These are given their usual letter case, because other programs look for exactly that.
const KNOWN_NAMES: [&str; 16] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "GameType",
    "FEN",
    "SetUp",
    "Variant",
    "Termination",
    "Annotator",
    "PlyCount",
    "WhiteElo",
    "BlackElo",
];

fn known_name(name: &str) -> Option<&'static str> {
    KNOWN_NAMES
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(name))
}

pub(crate) fn is_known_name(name: &str) -> bool {
    known_name(name).is_some()
}

/// The nearest name that the standard allows: `white elo` becomes `WhiteElo`.
pub(crate) fn strict_name(name: CompactString) -> CompactString {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut strict = name;
    if !(strict.starts_with(|c: char| c.is_ascii_uppercase()) && strict.chars().all(allowed)) {
        let name = std::mem::take(&mut strict);
        for word in name.split(|c: char| !c.is_alphanumeric() && c != '_') {
            for (at, c) in word.char_indices() {
                match c {
                    _ if !allowed(c) => _ = write!(strict, "U{:04X}", u32::from(c)),
                    _ if at == 0 => strict.push(c.to_ascii_uppercase()),
                    _ => strict.push(c),
                }
            }
        }
        if !strict.starts_with(|c: char| c.is_ascii_uppercase()) {
            strict.insert_str(0, "Tag");
        }
    }
    strict.truncate(LONGEST_NAME);
    match known_name(&strict) {
        Some(known) if known != strict => known.into(),
        _ => strict,
    }
}
