//! Reading what the players type: with line editing at a terminal, and plainly from a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::failure::{Failure, Result};

/// No command is longer, and an endless line must not fill the memory.
const LONGEST_LINE: u64 = 8192;

pub struct Input(Option<Editor<Choices, MemHistory>>);

impl Input {
    pub fn new() -> Self {
        let editor = || {
            let config = Config::builder().auto_add_history(true);
            let config = config.completion_type(CompletionType::List).build();
            Editor::with_history(config, MemHistory::new()).ok()
        };
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self(is_terminal.then(editor).flatten())
    }

    /// The next line, or `None` at the end of the input. Tab completes to one of the `choices`.
    pub fn line(
        &mut self,
        prompt: &str,
        choices: impl FnOnce() -> Vec<String>,
    ) -> Result<Option<String>> {
        let Some(editor) = &mut self.0 else {
            return plain_line(prompt);
        };
        editor.set_helper(Some(Choices(choices())));
        match editor.readline(prompt) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            // Bytes that are not UTF-8 cost the line, not the game.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(Failure::unusable(format!(
                "cannot read the terminal: {error}"
            ))),
        }
    }
}

fn plain_line(prompt: &str) -> Result<Option<String>> {
    let (mut stdout, mut stdin) = (io::stdout(), io::stdin().lock());
    write!(stdout, "{prompt}")?;
    stdout.flush()?;
    let mut line = Vec::new();
    (&mut stdin)
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)?;
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        stdin.skip_until(b'\n')?;
        line = b"(a very long line)".into();
    }
    // A terminal echoes the end of the line itself.
    if !stdin.is_terminal() || !line.ends_with(b"\n") {
        writeln!(stdout)?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).replace('\u{feff}', "")))
}

/// The whole lines that may be typed now.
struct Choices(Vec<String>);

impl Choices {
    /// Those that start as `typed` does. Any separator stands for any other, as in a move.
    fn starting(&self, typed: &str) -> Vec<String> {
        let plain = |text: &str| text.to_lowercase().replace(['x', ':', ' '], "-");
        let typed = plain(typed.trim_start());
        let fits = |choice: &&String| plain(choice).starts_with(&typed);
        self.0.iter().filter(fits).cloned().collect()
    }
}

impl Completer for Choices {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok((0, self.starting(&line[..cursor])))
    }
}

impl rustyline::hint::Hinter for Choices {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Choices {}

impl rustyline::validate::Validator for Choices {}

impl rustyline::Helper for Choices {}

#[cfg(test)]
mod tests {
    use draughts_core::{Game, Position, Variant};

    use super::super::words::choices;
    use super::Choices;

    #[test]
    fn tab_offers_the_legal_moves_and_the_commands() {
        let opening = Choices(choices(&Game::new(Variant::ENGLISH)));
        assert_eq!(opening.starting("11"), ["11-15", "11-16"]);
        assert_eq!(opening.starting(" Re"), ["redo", "resign"]);
        let position = Position::from_fen(Variant::RUSSIAN, "W:Wc3,g3:Bd4,d6").unwrap();
        let capture = Choices(choices(&Game::from_position(position)));
        assert_eq!(capture.starting("C3-"), ["c3:c7"]);
        assert!(capture.starting("g3").is_empty());
    }
}
