//! A line from the client: `command name=value name="a value" flag`.

use std::str::FromStr;

pub(super) struct Line<'a> {
    /// A flag has an empty value.
    arguments: Vec<(&'a str, &'a str)>,
}

/// Splits a line into its command and the rest.
pub(super) fn command(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

impl<'a> Line<'a> {
    /// Reads what follows the command.
    pub(super) fn parse(mut rest: &'a str) -> Result<Self, String> {
        let mut arguments = Vec::new();
        loop {
            rest = rest.trim_start();
            if rest.is_empty() {
                return Ok(Self { arguments });
            }
            let end = rest.find(|c: char| c == '=' || c.is_whitespace());
            let (name, after) = rest.split_at(end.unwrap_or(rest.len()));
            if name.is_empty() {
                return Err("a value has no name".to_owned());
            }
            let value;
            (value, rest) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
                None => ("", after),
                Some(text) => match text.strip_prefix('"') {
                    None => command(text),
                    Some(quoted) => quoted
                        .split_once('"')
                        .ok_or_else(|| format!("the value of {name} has no closing quote"))?,
                },
            };
            arguments.push((name, value));
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&'a str> {
        let found = self.arguments.iter().rfind(|argument| argument.0 == name);
        found.map(|&(_, value)| value)
    }

    pub(super) fn require(&self, name: &str) -> Result<&'a str, String> {
        self.get(name)
            .ok_or_else(|| format!("the argument {name} is missing"))
    }

    pub(super) fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        let parse = |text: &str| {
            text.parse()
                .map_err(|_| format!("`{text}` is not a valid {name}"))
        };
        self.get(name).map(parse).transpose()
    }
}
