//! Runs of text that is not PDN. Each becomes a comment, with one warning.

use super::notes::check_characters;
use crate::lexer::Span;
use crate::text::{COMMENT_BYTES, excerpt};
use crate::warning::Warnings;
use crate::{Item, WarningKind};

#[derive(Default)]
pub(super) struct Stray {
    text: String,
    first_line: u64,
    last_line: u64,
}

impl Stray {
    /// Adds a word, on a line of its own if it had one.
    pub(super) fn add(&mut self, span: Span<'_>) {
        if self.text.is_empty() {
            self.first_line = span.line;
        } else if !span.is_glued() {
            self.text += [" ", "\n", "\n\n"][span.breaks.min(2) as usize];
        }
        self.last_line = span.line;
        self.text += span.text();
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether the run should end before this word.
    pub(super) fn is_full(&self, next: Span<'_>) -> bool {
        self.text.len() > COMMENT_BYTES * if next.is_glued() { 2 } else { 1 }
    }

    /// Whether the latest word was on this line, in this run or in one before.
    pub(super) fn reaches(&self, line: u64) -> bool {
        self.last_line == line
    }

    pub(super) fn last_line(&self) -> u64 {
        self.last_line
    }

    /// Ends the run by making a comment of it, unless it is mere punctuation.
    pub(super) fn keep(&mut self, warnings: &mut Warnings) -> Option<Item> {
        let text = Some(std::mem::take(&mut self.text)).filter(|text| !text.is_empty())?;
        let says_something =
            text.contains(|c: char| !c.is_whitespace() && !",;.:*-_\"'()[]{}\u{1a}\0".contains(c));
        if !says_something {
            let message = format!("skipped `{}`", excerpt(&text));
            warnings.push(WarningKind::Skipped, self.first_line, message);
            return None;
        }
        let message = format!("read `{}` as a comment", excerpt(&text));
        warnings.push(WarningKind::Repaired, self.first_line, message);
        check_characters(&text, self.first_line, warnings);
        Some(Item::Comment(text))
    }
}
