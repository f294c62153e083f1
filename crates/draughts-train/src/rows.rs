//! Weights as text, in the form of the engine's `eval/weights.rs`: `(Man, 79, 79),` for each term.

use std::fs;
use std::path::Path;

use draughts_core::Variant;
use draughts_engine::Evaluation;
use draughts_engine::training::{TERMS, Term, Weights};

use crate::Result;

/// The rows in a file, or else the weights that are compiled in.
pub(crate) fn load(path: Option<&Path>, variant: Variant) -> Result<Weights> {
    let Some(path) = path else {
        return Ok(Weights::new(Evaluation::Standard, variant));
    };
    let read = || parse(&fs::read_to_string(path)?, variant);
    read().map_err(|error| format!("{}: {error}", path.display()).into())
}

pub(crate) fn parse(text: &str, variant: Variant) -> Result<Weights> {
    let mut weights = Weights::new(Evaluation::Standard, variant);
    (weights.early, weights.late) = ([0; TERMS], [0; TERMS]);
    let words = text.split(|c: char| "(),".contains(c) || c.is_whitespace());
    for row in Vec::from_iter(words.filter(|word| !word.is_empty())).chunks(3) {
        let term = term(row[0])?;
        let weight = |at: usize| row.get(at).and_then(|word| word.parse().ok());
        let pair = weight(1).zip(weight(2));
        (weights.early[term as usize], weights.late[term as usize]) =
            pair.ok_or_else(|| format!("{term:?} needs two whole numbers of 16 bits"))?;
    }
    Ok(weights)
}

pub(crate) fn text(weights: &Weights, terms: &[Term]) -> String {
    let row = |&term: &Term| {
        let (early, late) = (weights.early[term as usize], weights.late[term as usize]);
        format!("    ({term:?}, {early}, {late}),\n")
    };
    terms.iter().map(row).collect()
}

pub(crate) fn term(name: &str) -> Result<Term> {
    let found = Term::ALL.iter().find(|term| format!("{term:?}") == name);
    let unknown = || format!("`{}` is not a term: {:?}", name.escape_debug(), Term::ALL);
    Ok(*found.ok_or_else(unknown)?)
}
