//! Other values for the search's constants, as they are typed.

use std::fmt;
use std::str::FromStr;

use draughts_engine::tuning::Pruning;

/// `NAME=N,NAME=N`. Every name is known, and every value is in its range.
#[derive(Clone, Debug)]
pub(crate) struct Changes(Vec<(&'static str, u16)>);

impl Changes {
    pub(crate) fn apply<'a>(all: impl IntoIterator<Item = &'a Self>, to: Pruning) -> Pruning {
        let settings = all.into_iter().flat_map(|changes| &changes.0);
        settings.fold(to, |pruning, &(name, value)| {
            pruning.with(name, value).expect("it is in `RANGES`")
        })
    }
}

fn setting(text: &str) -> Option<(&'static str, u16)> {
    let (name, value) = text.split_once('=')?;
    let &(name, most) = Pruning::RANGES.iter().find(|range| range.0 == name)?;
    Some((name, value.parse().ok().filter(|&value| value <= most)?))
}

impl FromStr for Changes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Pruning::RANGES.iter();
        let known = known.map(|(name, most)| format!("{name} (0 to {most})"));
        Option::from_iter(text.split(',').map(setting))
            .map(Self)
            .ok_or_else(|| format!("the constants are {}", Vec::from_iter(known).join(", ")))
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = self.0.iter().map(|(name, value)| format!("{name}={value}"));
        f.pad(&Vec::from_iter(settings).join(","))
    }
}
