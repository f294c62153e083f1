//! The crate as its users see it.

mod display;
mod file;
mod format;
mod model;
mod names;
mod series;
mod simulation;
mod statistics;
mod terms;
mod tournament;

use match_table::{Series, Table};

/// Alice against Ben. In `results`, `A` and `B` are wins and `=` is a draw.
fn played(series: Series, paired: bool, results: &str) -> Table {
    let mut table = Table::builder("Alice", "Ben")
        .with_series(series)
        .with_paired(paired)
        .build()
        .unwrap();
    for result in results.chars() {
        match result {
            'A' => table.win("Alice"),
            'B' => table.win("Ben"),
            _ => table.draw(),
        }
        .unwrap();
    }
    table
}

fn casual(results: &str) -> Table {
    played(Series::OpenEnded, false, results)
}

#[test]
fn public_types_cross_threads() {
    use match_table::*;
    fn check<T: Send + Sync + std::fmt::Debug>() {}
    check::<(
        Table,
        TableBuilder,
        Row<'_>,
        Standing,
        Statistics,
        Elo,
        Sprt,
    )>();
    check::<(Tournament, Pairing<'_>, Placing, Terms, GameReport)>();
    check::<(Error, ParseError, FileError)>();
}
