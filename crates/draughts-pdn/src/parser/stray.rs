//! Runs of text that is not PDN. Each run gets one warning.

use crate::lexer::Span;
use crate::text::excerpt;
use crate::warning::Warnings;
use crate::{Item, WarningKind};

#[derive(Default)]
pub(super) struct Stray {
    text: String,
    first_line: u64,
    last_line: u64,
}

impl Stray {
    pub(super) fn add(&mut self, span: Span<'_>) {
        if self.text.is_empty() {
            self.first_line = span.line;
        }
        self.last_line = span.line;
        if !self.is_full() {
            if !self.text.is_empty() && !span.is_glued() {
                self.text.push(' ');
            }
            self.text += span.text();
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether further words would be counted but not kept.
    pub(super) fn is_full(&self) -> bool {
        self.text.len() > 4096
    }

    pub(super) fn reaches(&self, line: u64) -> bool {
        !self.is_empty() && self.last_line == line
    }

    /// Ends the run by leaving it out.
    pub(super) fn skip(&mut self, warnings: &mut Warnings) {
        let run = std::mem::take(self);
        if !run.is_empty() {
            let mut message = format!("skipped `{}`", excerpt(&run.text));
            if run.last_line > run.first_line {
                message += &format!(", up to line {}", run.last_line);
            }
            warnings.push(WarningKind::Skipped, run.first_line, message);
        }
    }

    /// Ends the run by making a comment of it, unless it is mere punctuation.
    pub(super) fn keep(&mut self, warnings: &mut Warnings) -> Option<Item> {
        let says_something = |c: char| c.is_alphanumeric() || "+=±∓".contains(c);
        if !self.text.contains(says_something) {
            self.skip(warnings);
            return None;
        }
        let run = std::mem::take(self);
        let message = format!("read `{}` as a comment", excerpt(&run.text));
        warnings.push(WarningKind::Repaired, run.first_line, message);
        Some(Item::Comment(run.text))
    }
}
