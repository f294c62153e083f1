//! Any player, described in text.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use draughts_core::Variant;
use draughts_engine::{Fault, Player, PlayerSpec, Stop, Tablebase, TimeControl};

use crate::HubPlayer;
use crate::dxp::{DxpPlayer, Endpoint};

pub(crate) type AnyPlayer = Box<dyn Player + Send>;

/// A player of a [`Contest`](crate::Contest), in text.
///
/// | Form | Means | Its settings |
/// |---|---|---|
/// | `random`, `engine` | a built-in player | those of [`PlayerSpec`] |
/// | `hub:cmd=COMMAND` | a [`HubPlayer`] | `time`, `depth`, `nodes`, `dir`, `param.NAME`, `timeout` |
/// | `dxp:connect=HOST:PORT`, `dxp:listen=PORT` | a [`DxpPlayer`] | `time`, `timeout` |
///
/// Every form takes `name=` and `clock=`. Commas part the settings, except inside quotes. The
/// command is split into words at spaces, and no shell runs it. Quotes hold a word together. A
/// backslash is itself, as in `C:\engines\scan.exe`, except before a space or a quote.
///
/// ```
/// use draughts_arena::Entrant;
///
/// let scan: Entrant = "hub:cmd='./my scan' hub,name=Scan,clock=10+0.1,param.book=false".parse()?;
/// assert_eq!(scan.name(), "Scan");
/// # Ok::<(), draughts_arena::ParseEntrantError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Entrant {
    text: String,
    name: Option<String>,
    pub(crate) clock: Option<TimeControl>,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    BuiltIn(PlayerSpec),
    Hub(crate::hub::Settings),
    Dxp(crate::dxp::Settings),
    Custom(Maker),
}

#[derive(Clone)]
struct Maker(Arc<dyn Fn() -> AnyPlayer + Send + Sync>);

impl fmt::Debug for Maker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Entrant {
    /// A player of your own. Each thread of a contest makes one, and the name is its text.
    ///
    /// ```
    /// use draughts_arena::{Contest, Entrant};
    /// use draughts_engine::RandomPlayer;
    ///
    /// let players = [Entrant::custom("mine", || RandomPlayer::new(0)), "random".parse()?];
    /// let played = Contest::new("russian".parse()?).play_match(&players, 2, None, |_| {})?;
    /// assert_eq!(played.table().standing().played(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn custom<P: Player + Send + 'static>(
        name: &str,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Self {
        Self {
            text: name.to_owned(),
            name: None,
            clock: None,
            kind: Kind::Custom(Maker(Arc::new(move || Box::new(make())))),
        }
    }

    /// The same player under a name, as with `name=`.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        let name = Some(name.to_owned());
        Self { name, ..self }
    }

    /// Its `name=`, or else its whole text.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.text)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        matches!(self.kind, Kind::BuiltIn(_))
    }

    /// The tables that all its players share.
    pub(crate) fn tablebase(&self) -> Option<&Tablebase> {
        match &self.kind {
            Kind::BuiltIn(spec) => spec.tablebase(),
            Kind::Hub(_) | Kind::Dxp(_) | Kind::Custom(_) => None,
        }
    }

    /// A DamExchange opponent is one connection, which carries one game at a time.
    pub(crate) fn endpoint(&self) -> Option<&Endpoint> {
        match &self.kind {
            Kind::Dxp(settings) => Some(&settings.endpoint),
            Kind::BuiltIn(_) | Kind::Hub(_) | Kind::Custom(_) => None,
        }
    }

    /// A player that starts when its first game does.
    pub(crate) fn player(&self, has_clock: bool) -> AnyPlayer {
        match &self.kind {
            Kind::BuiltIn(spec) if has_clock => spec.player_on_clock(),
            Kind::BuiltIn(spec) => spec.player(),
            Kind::Hub(settings) => Box::new(HubPlayer::of(settings.clone())),
            Kind::Dxp(settings) => Box::new(DxpPlayer::of(settings.clone())),
            Kind::Custom(make) => make.0(),
        }
    }

    /// A player that is ready to play under these rules.
    pub(crate) fn start(
        &self,
        rules: Variant,
        has_clock: bool,
        stop: &Stop,
    ) -> Result<AnyPlayer, Fault> {
        match &self.kind {
            Kind::BuiltIn(spec) => {
                spec.check(rules).map_err(Fault::new)?;
                let required = self.tablebase().map(|tables| tables.require(rules));
                required.transpose().map_err(Fault::new)?;
                Ok(self.player(has_clock))
            }
            Kind::Custom(_) => Ok(self.player(has_clock)),
            Kind::Hub(settings) => {
                let mut player = HubPlayer::of(settings.clone());
                player.start(rules, stop)?;
                Ok(Box::new(player))
            }
            Kind::Dxp(settings) => {
                let mut player = DxpPlayer::of(settings.clone());
                player.start(rules, stop)?;
                Ok(Box::new(player))
            }
        }
    }
}

/// The text that it was read from.
impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl FromStr for Entrant {
    type Err = ParseEntrantError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let (kind, settings) = text.split_once(':').unwrap_or((text, ""));
        let mut settings = Settings::split(settings);
        let name = settings.take("name").map(unquoted);
        let clock = settings.take("clock").map(str::parse).transpose();
        let clock = clock.map_err(ParseEntrantError::new)?;
        let kind = match kind.to_ascii_lowercase().as_str() {
            "hub" => Kind::Hub(settings.into_hub()?),
            "dxp" => Kind::Dxp(settings.into_dxp()?),
            "engine" | "random" => {
                let rest = settings
                    .0
                    .iter()
                    .map(|(name, value)| format!("{name}={}", unquoted(value)));
                let spec = format!("{kind}:{}", Vec::from_iter(rest).join(",")).parse();
                Kind::BuiltIn(spec.map_err(ParseEntrantError::new)?)
            }
            _ => {
                let forms = "a player: random, engine, engine:depth=8 and the like, \
                    hub:cmd=COMMAND, dxp:connect=HOST:PORT or dxp:listen=PORT";
                return Err(ParseEntrantError::is_not(text, forms));
            }
        };
        let text = text.to_owned();
        Ok(Self {
            text,
            name,
            clock,
            kind,
        })
    }
}

/// The names and values that are still to be read.
struct Settings<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Settings<'a> {
    fn split(text: &'a str) -> Self {
        let (mut quote, mut last) = (None, ',');
        let parts = text.split(|c| {
            // A quote opens only at the start of a word, so that O'Neill is a name.
            match (quote, c) {
                (None, '"' | '\'') if matches!(last, '=' | ' ') => quote = Some(c),
                (Some(open), _) if open == c => quote = None,
                _ => {}
            }
            last = c;
            c == ',' && quote.is_none()
        });
        let pairs = parts.filter(|part| !part.trim().is_empty()).map(|part| {
            let (name, value) = part.split_once('=').unwrap_or((part, ""));
            (name.trim(), value.trim())
        });
        Self(pairs.collect())
    }

    /// Of a repeated setting, the last counts.
    fn take(&mut self, name: &str) -> Option<&'a str> {
        let found = self
            .0
            .extract_if(.., |(own, _)| own.eq_ignore_ascii_case(name));
        found.last().map(|(_, value)| value)
    }

    fn read<T>(
        &mut self,
        name: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, ParseEntrantError> {
        let bad = |value| ParseEntrantError::is_not(value, &format!("{expected}, for {name}"));
        let value = self.take(name);
        value
            .map(|value| parse(value).ok_or_else(|| bad(value)))
            .transpose()
    }

    fn seconds(&mut self, name: &str) -> Result<Option<Duration>, ParseEntrantError> {
        self.read(name, "a number of seconds above 0", |value| {
            let time = Duration::try_from_secs_f64(value.parse().ok()?).ok();
            time.filter(|time| !time.is_zero())
        })
    }

    fn count(&mut self, name: &str) -> Result<Option<u64>, ParseEntrantError> {
        let parse = |value: &str| value.parse().ok().filter(|&count| count > 0);
        self.read(name, "a whole number above 0", parse)
    }

    fn into_hub(mut self) -> Result<crate::hub::Settings, ParseEntrantError> {
        let command = self.read("cmd", "a command with its quotes closed", words)?;
        let command = command.ok_or_else(|| ParseEntrantError::new("hub needs cmd=COMMAND"))?;
        let mut hub = crate::hub::Settings::new(command);
        (hub.depth, hub.nodes) = (self.count("depth")?, self.count("nodes")?);
        (hub.time, hub.timeout) = (self.seconds("time")?, self.seconds("timeout")?);
        hub.folder = self.take("dir").map(|folder| unquoted(folder).into());
        for (name, value) in self.0 {
            let known = "a setting of hub: cmd, name, clock, time, depth, nodes, dir, timeout or param.NAME";
            let param = name
                .strip_prefix("param.")
                .filter(|param| !param.is_empty());
            let param = param.ok_or_else(|| ParseEntrantError::is_not(name, known))?;
            let value = unquoted(value);
            if value.contains(|c: char| c == '"' || c.is_control()) {
                let expected = "a value that Hub can carry, with no quote or control character";
                return Err(ParseEntrantError::is_not(&value, expected));
            }
            hub.params.push((param.to_owned(), value));
        }
        Ok(hub)
    }

    fn into_dxp(mut self) -> Result<crate::dxp::Settings, ParseEntrantError> {
        let connect = self.read("connect", "HOST:PORT", Endpoint::connect)?;
        let listen = self.read("listen", "PORT or HOST:PORT", Endpoint::listen)?;
        let one = "dxp needs one of connect=HOST:PORT and listen=PORT";
        let endpoint = connect
            .xor(listen)
            .ok_or_else(|| ParseEntrantError::new(one))?;
        let (time, timeout) = (self.seconds("time")?, self.seconds("timeout")?);
        let known = "a setting of dxp: connect, listen, name, clock, time or timeout";
        match self.0.first() {
            Some((name, _)) => Err(ParseEntrantError::is_not(name, known)),
            None => Ok(crate::dxp::Settings {
                endpoint,
                time,
                timeout,
            }),
        }
    }
}

/// The words of a command. `None` if it has none, or a quote is left open.
fn words(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut letters = command.chars().peekable();
    while let Some(c) = letters.next() {
        let is_escaped = |&next: &char| match quote {
            None => matches!(next, ' ' | '"' | '\''),
            Some(open) => open == '"' && next == '"',
        };
        match c {
            '\\' => word
                .get_or_insert_default()
                .push(letters.next_if(is_escaped).unwrap_or(c)),
            '"' | '\'' if quote.is_none_or(|open| open == c) => {
                quote = quote.xor(Some(c));
                word.get_or_insert_default();
            }
            _ if c.is_whitespace() && quote.is_none() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    (quote.is_none() && !words.is_empty()).then_some(words)
}

fn unquoted(value: &str) -> String {
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(value).to_owned()
}

/// Some text is no [`Entrant`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseEntrantError(String);

impl ParseEntrantError {
    fn new(message: impl ToString) -> Self {
        Self(message.to_string())
    }

    fn is_not(text: &str, expected: &str) -> Self {
        Self(format!("`{}` is not {expected}", text.escape_debug()))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_command_keeps_the_backslashes_of_a_path() {
        for (command, words) in [
            (
                r"C:\engines\scan.exe hub",
                &[r"C:\engines\scan.exe", "hub"][..],
            ),
            (
                r#""C:\Program Files\scan.exe" ''"#,
                &[r"C:\Program Files\scan.exe", ""],
            ),
            (
                r"\\server\scan ./my\ scan",
                &[r"\\server\scan", "./my scan"],
            ),
            (r#"sh -c "echo \"a\"""#, &["sh", "-c", r#"echo "a""#]),
        ] {
            assert_eq!(super::words(command).unwrap(), words);
        }
        assert_eq!(super::words("'open"), None);
    }
}
