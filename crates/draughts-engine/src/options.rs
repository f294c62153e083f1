//! All that an engine can be told, as one value.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use draughts_core::Variant;
use draughts_tablebase::Tablebase;

use crate::eval::{Source, Weights};
use crate::hash::lasting_hash;
use crate::search::{self, Endgames, Limits, Strength};
use crate::setting::{Setting, SettingError};

/// What an engine searches if it is given no limit, no strength and no clock.
const USUAL_LIMITS: Limits = Limits::nodes(100_000);
/// The value that takes weights or a tablebase away again.
const NONE: &str = "none";
const ENDGAMES: [(&str, Endgames); 3] = [
    ("never", Endgames::Never),
    ("quick", Endgames::Quick),
    ("all", Endgames::All),
];

/// The options of an [`Engine`](crate::Engine), which are set by name. The command, a player's text,
/// Hub, Python and JavaScript all read their options through this. [`ALL`](Self::ALL) lists them.
///
/// It prints those that differ from the default, in one order, and reads that text back.
///
/// ```
/// use draughts_core::Variant;
/// use draughts_engine::{Engine, EngineOptions};
///
/// let mut options: EngineOptions = "nodes=500, depth=2".parse()?;
/// options.set("hash", "4")?;
/// assert_eq!(options.to_string(), "depth=2,nodes=500,hash=4");
/// options.check(Variant::RUSSIAN)?;
/// let engine = Engine::from(options);
/// # Ok::<(), draughts_engine::SettingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct EngineOptions {
    pub(crate) strength: Option<Strength>,
    pub(crate) limits: Option<Limits>,
    pub(crate) megabytes: usize,
    pub(crate) threads: usize,
    pub(crate) lines: usize,
    pub(crate) source: Source,
    /// Where the weights came from, if they were given by name.
    pub(crate) weights_path: Option<PathBuf>,
    pub(crate) endgames: Option<Endgames>,
    pub(crate) tablebase: Option<Tablebase>,
}

/// One of [`EngineOptions::ALL`], for a program that lists them to its users.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Its name.
    pub name: &'static str,
    /// A word that stands for its value, such as `FILE`.
    pub value: &'static str,
    /// What it does.
    pub help: &'static str,
}

const fn info(name: &'static str, value: &'static str, help: &'static str) -> OptionInfo {
    OptionInfo { name, value, help }
}

impl EngineOptions {
    /// Every option.
    pub const ALL: &[OptionInfo] = &[
        info(
            "strength",
            "LEVEL",
            "A level of play: 1 to 16, or beginner, easy, medium, hard or expert",
        ),
        info("depth", "N", "Stop at this depth, in plies"),
        info("nodes", "N", "Stop after this many positions"),
        info("time", "SECONDS", "Stop after this long"),
        info(
            "hash",
            "MB",
            "The most that the transposition table may take, by default 16",
        ),
        info("threads", "N", "Search on this many threads"),
        info("lines", "N", "Find this many of the best moves"),
        info(
            "eval",
            "KIND",
            "How positions are judged: standard or material",
        ),
        info(
            "weights",
            "FILE",
            "Judge positions by the weights in this file",
        ),
        info(
            "endgames",
            "WHICH",
            "The endings that go to the solver: never, quick or all",
        ),
        info("tablebase", "DIR", "Use the endgame tables in this folder"),
    ];

    /// Sets one option. A file of weights is read and a tablebase is opened at once, and the value
    /// `none` takes either away. A limit takes the place of those of a strength.
    ///
    /// # Errors
    /// If the name is unknown or the value is unusable. Nothing has then changed.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        let (setting, limits) = (
            Setting::new(name, value),
            self.limits.unwrap_or(Limits::NONE),
        );
        let both = || SettingError::new("give weights or another evaluation, not both");
        match (&*setting.name(), &*value.to_ascii_lowercase()) {
            ("strength", _) => self.strength = Some(value.parse()?),
            ("depth", _) => {
                self.limits = Some(limits.with_depth(setting.count(u32::MAX.into())? as u32))
            }
            ("nodes", _) => self.limits = Some(limits.with_nodes(setting.count(u64::MAX)?)),
            ("time", _) => self.limits = Some(limits.with_time(setting.seconds()?)),
            ("hash", _) => {
                let megabytes = setting.count(search::MOST_MEGABYTES as u64)? as usize;
                if !search::can_reserve(megabytes) {
                    return Err(setting.is_not("a size that the system will give"));
                }
                self.megabytes = megabytes;
            }
            ("threads", _) => self.threads = setting.count(search::MOST_THREADS as u64)? as usize,
            ("lines", _) => self.lines = setting.count(u16::MAX.into())? as usize,
            ("eval", word @ ("standard" | "material")) => match (word, &self.source) {
                ("material", Source::Weights(_)) => return Err(both()),
                ("material", _) => self.source = Source::Material,
                (_, Source::Weights(_)) => {}
                _ => self.source = Source::Standard,
            },
            ("eval", _) => return Err(setting.is_not("standard or material")),
            ("weights", NONE) if !matches!(self.source, Source::Weights(_)) => {}
            ("weights", NONE) => (self.source, self.weights_path) = (Source::Standard, None),
            ("weights", _) if matches!(self.source, Source::Material) => return Err(both()),
            ("weights", _) => {
                self.source = Source::Weights(Weights::load(value).map_err(SettingError::new)?);
                self.weights_path = Some(value.into());
            }
            ("endgames", word) => {
                let found = ENDGAMES.iter().find(|(known, _)| *known == word);
                self.endgames = Some(
                    found
                        .ok_or_else(|| setting.is_not("never, quick or all"))?
                        .1,
                );
            }
            ("tablebase", NONE) => self.tablebase = None,
            ("tablebase", _) => {
                self.tablebase = Some(Tablebase::open(value).map_err(SettingError::new)?)
            }
            _ => {
                return Err(
                    setting.unknown(Vec::from_iter(Self::ALL.iter().map(|it| it.name)).join(", "))
                );
            }
        }
        Ok(())
    }

    /// The value of an option, if it has one.
    pub fn get(&self, name: &str) -> Option<String> {
        Some(match (name, &self.source) {
            ("strength", _) => self.strength?.to_string(),
            ("depth", _) => self.limits?.depth?.to_string(),
            ("nodes", _) => self.limits?.nodes?.to_string(),
            ("time", _) => (self.limits?.time?.as_nanos() as f64 / 1e9).to_string(),
            ("hash", _) => self.megabytes.to_string(),
            ("threads", _) => self.threads.to_string(),
            ("lines", _) => self.lines.to_string(),
            ("eval", Source::Material) => "material".into(),
            ("eval", Source::Custom(_)) => "custom".into(),
            ("eval", _) => "standard".into(),
            ("weights", Source::Weights(_)) => self.weights_path.as_ref()?.display().to_string(),
            ("endgames", _) => ENDGAMES
                .iter()
                .find(|it| Some(it.1) == self.endgames)?
                .0
                .into(),
            ("tablebase", _) => self.tablebase.as_ref()?.folder().display().to_string(),
            _ => return None,
        })
    }

    /// Gives these limits to an engine that has no limit and no strength yet.
    #[must_use]
    pub fn or_limits(mut self, limits: Limits) -> Self {
        self.limits = self.limits.or(self.strength.is_none().then_some(limits));
        self
    }

    /// Makes sure that all the options take effect under some rules.
    ///
    /// # Errors
    /// If the weights do not fit them, or the tablebase has no table for them.
    pub fn check(&self, rules: Variant) -> Result<(), SettingError> {
        self.source.check(rules).map_err(SettingError::new)?;
        let tables = self
            .tablebase
            .iter()
            .try_for_each(|tables| tables.require(rules));
        tables.map_err(SettingError::new)
    }

    /// A text that two engines share only if they play alike under some rules. It is the one that
    /// the options print as, with what each file holds in place of its name.
    pub fn identity(&self, rules: Variant) -> String {
        self.text(|name| match (name, &self.source, &self.tablebase) {
            ("weights", Source::Weights(weights), _) => Some(format!("#{:016x}", weights.hash())),
            ("tablebase", _, Some(tables)) => {
                // The values are exact, so only the endings, their distances and their limits can differ.
                let own = tables.endings().filter(|it| it.rules().plays_like(rules));
                let bytes = own.flat_map(|ending| {
                    let name = ending.path().file_name().unwrap_or_default();
                    name.as_encoded_bytes()
                        .iter()
                        .copied()
                        .chain([ending.has_distances().into()])
                });
                let limits = tables.pieces_under_draw_rules(rules) as u8;
                let has_limits = limits > 0 && tables.draw_rules().any(|it| it.plays_like(rules));
                Some(format!(
                    "#{:016x}",
                    lasting_hash(bytes.chain(has_limits.then_some(limits)))
                ))
            }
            _ => self.get(name),
        })
    }

    fn text(&self, value_of: impl Fn(&str) -> Option<String>) -> String {
        let usual = Self::default();
        let written = Self::ALL.iter().filter_map(|&OptionInfo { name, .. }| {
            let value = value_of(name).filter(|value| Some(value) != usual.get(name).as_ref())?;
            let quote = match (value.contains([',', ' ', '"', '\'']), value.contains('\'')) {
                (false, _) => "",
                (true, false) => "'",
                (true, true) => "\"",
            };
            Some(format!("{name}={quote}{value}{quote}"))
        });
        Vec::from_iter(written).join(",")
    }

    /// Its own limits, or those of its strength.
    pub(crate) fn given_limits(&self) -> Option<Limits> {
        self.limits.or(self.strength.map(Strength::limits))
    }

    pub(crate) fn limits(&self) -> Limits {
        self.given_limits().unwrap_or(USUAL_LIMITS)
    }

    pub(crate) fn endgames(&self) -> Endgames {
        self.endgames
            .or(self.strength.map(Strength::endgames))
            .unwrap_or_default()
    }
}

/// Full strength on one thread, with a hash size of 16 MB and a limit of 100,000 nodes. Under a
/// clock it has no limit but the clock.
impl Default for EngineOptions {
    fn default() -> Self {
        Self {
            strength: None,
            limits: None,
            megabytes: 16,
            threads: 1,
            lines: 1,
            source: Source::Standard,
            weights_path: None,
            endgames: None,
            tablebase: None,
        }
    }
}

impl fmt::Display for EngineOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(|name| self.get(name)))
    }
}

impl TryFrom<&[Setting<'_>]> for EngineOptions {
    type Error = SettingError;

    fn try_from(settings: &[Setting<'_>]) -> Result<Self, SettingError> {
        let mut options = Self::default();
        let mut seen = Vec::new();
        for setting in settings {
            if seen.contains(&setting.name()) {
                return Err(SettingError::new(format_args!(
                    "{} is given twice",
                    setting.name()
                )));
            }
            options.set(setting.name, setting.value())?;
            seen.push(setting.name());
        }
        Ok(options)
    }
}

impl FromStr for EngineOptions {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        Setting::split(text)[..].try_into()
    }
}
