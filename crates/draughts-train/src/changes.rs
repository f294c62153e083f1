//! Other values for the search's constants, as they are typed.

use std::fmt;
use std::str::FromStr;

use draughts_engine::training::Pruning;

/// `NAME=N,NAME=N`. Every name is known, and every value is in its range.
#[derive(Clone, Debug)]
pub(crate) struct Changes(String);

impl Changes {
    pub(crate) fn apply<'a>(all: impl IntoIterator<Item = &'a Self>, to: Pruning) -> Pruning {
        let apply = |pruning, changes: &Self| changed(pruning, &changes.0).unwrap_or(pruning);
        all.into_iter().fold(to, apply)
    }
}

fn changed(pruning: Pruning, text: &str) -> Option<Pruning> {
    text.split(',').try_fold(pruning, |pruning, setting| {
        let (name, value) = setting.split_once('=')?;
        pruning.with(name, value.parse().ok()?)
    })
}

impl FromStr for Changes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Pruning::RANGES.iter();
        let known = known.map(|(name, most)| format!("{name} (0 to {most})"));
        changed(Pruning::DEFAULT, text)
            .map(|_| Self(text.to_owned()))
            .ok_or_else(|| format!("the constants are {}", Vec::from_iter(known).join(", ")))
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
