//! An opening book from a game file, for the commands in which the engine plays.

use std::path::Path;

use draughts_core::Variant;
use draughts_engine::Book;
use draughts_pdn::{Filter, OpeningTree};

use super::input::Options;
use super::report::Report;
use crate::failure::{Failure, Result};

/// How far into each game a book goes.
const PLIES: usize = 24;

/// The book of a file's games under these rules. A bad game is reported and left out.
pub fn read_book(path: &Path, variant: Variant) -> Result<Book> {
    let mut filter = Filter::new().with_rules(variant);
    let mut tree = OpeningTree::new(variant, PLIES);
    let input = Options::default().open(path)?;
    let mut report = Report::new(false, false).counting_warnings();
    report.read(input, |report, record| {
        if let Some(replay) = report.select(&mut filter, record, None)? {
            tree.add(&replay);
        }
        Ok(())
    })?;
    report.mention_warnings();
    if tree.games() == 0 {
        let name = path.display();
        return Err(Failure::wrong(format!("{name} has no games of {variant}")));
    }
    Ok(tree.weighted_moves().collect())
}
