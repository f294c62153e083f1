//! Tests of the move generator and the notation, through the public API.

mod agreement;
mod board;
mod cases;
mod compare;
mod errors;
mod naive;
mod notation;
mod perft;
mod plain_moves;
mod playouts;
mod properties;
mod refereed;
mod rule_sets;
mod variant_text;

use draughts_kernels as _;

/// The rows of a tab-separated table, without its comments and its heading.
fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    lines.skip(1).map(|line| line.split('\t').collect())
}
