//! One module for each subcommand.

mod completions;
mod moves;
mod pdn;
mod perft;
mod show;
mod table;

use crate::failure::Result;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// List the legal moves, draw rules aside
    Moves(moves::Args),
    /// Draw the board and say how the game stands
    Show(show::Args),
    /// Count the positions a number of plies ahead
    Perft(perft::Args),
    /// Keep the score of a series between two players
    Table(table::Args),
    /// Check and rewrite PDN game files
    Pdn(pdn::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Moves(args) => args.run(),
            Self::Show(args) => args.run(),
            Self::Perft(args) => args.run(),
            Self::Table(args) => args.run(),
            Self::Pdn(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
