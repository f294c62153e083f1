//! The trainer's files. Each is written whole or not at all, so one that exists is finished.

use std::fmt::Debug;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Read;
use std::path::{Path, PathBuf};

use atomic_save::Kind;
use draughts_core::Variant;
use draughts_engine::Weights;
use draughts_engine::tuning::{network, weights};

use crate::Result;
use crate::model::Model;

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    let fill = |out: &mut dyn std::io::Write| out.write_all(bytes);
    if path.exists() {
        Ok(atomic_save::Turn::wait(path)?.replace(fill)?)
    } else {
        Ok(atomic_save::create(path, fill)?)
    }
}

pub(crate) const WEIGHTS: Kind = Kind::new("a file of weights", |mut file| {
    let mut start = [0; 16];
    file.read_exact(&mut start).is_ok() && &start == b"draughts-weights"
});

pub(crate) fn write_weights(path: &Path, weights: &Weights) -> Result {
    Ok(WEIGHTS.save(path, |out| out.write_all(&network(weights).to_bytes()))?)
}

/// The weights that an argument names: a file, `built-in`, or `new` for ones that know only
/// material.
pub(crate) fn read_weights(name: &Path, variant: Variant, seed: u64) -> Result<Weights> {
    let found = match name.to_str() {
        Some("new") => weights(Model::new(variant, seed).network()),
        Some("built-in") => Weights::built_in(variant).ok_or("no weights are built in")?,
        _ => Weights::load(name)?,
    };
    found.check(variant)?;
    Ok(found)
}

pub(crate) fn create_folder(path: &Path) -> Result {
    fs::create_dir_all(path).map_err(|error| at(path, error))
}

/// The files of games in a folder, in the order of their names.
pub(crate) fn games_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(|error| at(folder, error))?;
    let paths = entries.map(|entry| entry.map(|entry| entry.path()));
    let mut paths: Vec<_> = paths.collect::<std::io::Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "games"));
    paths.sort();
    Ok(paths)
}

/// A number for a job's settings, so that it goes on only from what the same job has left.
pub(crate) fn fingerprint(settings: impl Debug, weights: &[&Weights]) -> u64 {
    let bytes = Vec::from_iter(weights.iter().map(|weights| network(weights).to_bytes()));
    BuildHasherDefault::<DefaultHasher>::default().hash_one((format!("{settings:?}"), bytes))
}

/// An error with the file that it is about.
pub(crate) fn at(path: &Path, error: impl ToString) -> crate::Error {
    format!("{path:?}: {}", error.to_string()).into()
}
