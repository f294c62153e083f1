//! The engine's options as flags, for every command that runs it.

use clap::{Arg, ArgMatches, Command};
use draughts_core::Variant;
use draughts_engine::{Engine, EngineOptions, Limits, OptionInfo, Tablebase};

use crate::failure::{Failure, Result};

/// A flag for each of the options but the tablebase, which has [flags](crate::tablebase_args) of its own.
#[derive(Debug)]
pub struct EngineArgs(Vec<(&'static str, String)>);

fn flags() -> impl Iterator<Item = &'static OptionInfo> {
    EngineOptions::ALL
        .iter()
        .filter(|option| option.name != "tablebase")
}

impl clap::Args for EngineArgs {
    fn augment_args(command: Command) -> Command {
        let flag = |option: &OptionInfo| {
            let flag = Arg::new(option.name)
                .long(option.name)
                .value_name(option.value);
            flag.help(option.help).help_heading("The engine")
        };
        command.args(flags().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for EngineArgs {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let given = |option: &OptionInfo| {
            Some((option.name, matches.get_one::<String>(option.name)?.clone()))
        };
        Ok(Self(flags().filter_map(given).collect()))
    }

    fn update_from_arg_matches(
        &mut self,
        matches: &ArgMatches,
    ) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}

impl EngineArgs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|given| given.0 == name)
    }

    /// The options that the flags give, after those that the command sets.
    pub fn options(&self, first: &[(&str, &str)]) -> Result<EngineOptions> {
        let mut options = EngineOptions::default();
        for (name, value) in first
            .iter()
            .copied()
            .chain(self.0.iter().map(|(name, value)| (*name, &**value)))
        {
            options
                .set(name, value)
                .map_err(|error| Failure::unusable(format!("--{name}: {error}")))?;
        }
        Ok(options)
    }

    /// An engine for some rules. It has the `usual` limits if no flag gives any.
    pub fn engine(
        &self,
        usual: Limits,
        rules: Variant,
        tablebase: Option<Tablebase>,
    ) -> Result<Engine> {
        engine(self.options(&[])?.or_limits(usual), rules, tablebase)
    }
}

pub fn engine(
    options: EngineOptions,
    rules: Variant,
    tablebase: Option<Tablebase>,
) -> Result<Engine> {
    options.check(rules).map_err(Failure::unusable)?;
    Ok(tablebase
        .into_iter()
        .fold(options.into(), Engine::with_tablebase))
}
