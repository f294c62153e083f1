//! How every command reports a match table: as text, as JSON, and when it fails.

use match_table::{FileError, Seat, Series, Sprt, Table};
use serde_json::{Map, Value, json};

use crate::failure::{Failure, Result};

#[derive(Debug, clap::Args)]
pub struct SprtArgs {
    /// Test whether the first player is ELO1 stronger (accept) or only ELO0 (reject)
    #[arg(long, num_args = 2, value_names = ["ELO0", "ELO1"], allow_negative_numbers = true,
        action = clap::ArgAction::Set)]
    sprt: Vec<f64>,
}

impl SprtArgs {
    pub fn test(&self) -> Result<Option<Sprt>> {
        Ok(match self.sprt[..] {
            [elo0, elo1] => Some(Sprt::new(elo0, elo1)?),
            _ => None,
        })
    }
}

/// The document of `table show --json`. Statistics take the first player's point of view.
pub fn document(table: &Table, sprt: Option<Sprt>) -> Value {
    let standing = table.standing();
    let statistics = table.statistics();
    let name = |seat| table.name(seat);
    let wins = Seat::BOTH.map(|seat| (name(seat).to_owned(), standing.wins(seat).into()));
    let mut document = json!({
        "players": Seat::BOTH.map(name),
        "wins": Map::from_iter(wins),
        "draws": standing.draws(),
        "played": standing.played(),
        "leader": standing.leader().map(name),
        "series": match table.series() {
            Series::BestOf(games) => json!({"best_of": games}),
            Series::FirstTo(wins) => json!({"first_to": wins}),
            _ => json!("open_ended"),
        },
        "paired": table.is_paired(),
        "over": standing.is_over(),
        "winner": standing.winner().map(name),
        "next": table.open_row().map(|row| json!({
            "game": row.number(),
            "first_mover": name(row.first_mover()),
            "begun": row.has_begun(),
            "can_decide": standing.next_game_can_decide(),
        })),
        "score": statistics.score(),
        // JSON has no infinity, so an unbounded figure is null.
        "elo": statistics.elo().map(|elo| json!({
            "difference": elo.difference(),
            "low": elo.low(),
            "high": elo.high(),
        })),
        "likelihood_of_superiority": statistics.likelihood_of_superiority(),
        "pairs": statistics.pairs(),
    });
    if let Some(sprt) = sprt {
        document["sprt"] = sprt_document(&sprt, table);
    }
    document
}

/// The score and the Elo estimate, on one line.
pub fn statistics_line(table: &Table) -> String {
    format!("{}: {}", table.name(Seat::One), table.statistics())
}

/// What goes under `"sprt"` in the document.
fn sprt_document(sprt: &Sprt, table: &Table) -> Value {
    let statistics = table.statistics();
    let (lower, upper) = sprt.bounds();
    json!({
        "decision": sprt.decide(&statistics).to_string(),
        "llr": sprt.log_likelihood_ratio(&statistics),
        "lower": lower,
        "upper": upper,
    })
}

/// The state of a sequential test, on one line.
pub fn sprt_line(sprt: &Sprt, table: &Table) -> String {
    let statistics = table.statistics();
    let (lower, upper) = sprt.bounds();
    format!(
        "SPRT: {} (log-likelihood ratio {:.2}, bounds {lower:.2} and {upper:.2})",
        sprt.decide(&statistics),
        sprt.log_likelihood_ratio(&statistics),
    )
}

impl From<match_table::Error> for Failure {
    fn from(error: match_table::Error) -> Self {
        use match_table::Error::*;
        match error {
            EmptySeries | OddPairedSeries { .. } | InvalidHypotheses | InvalidErrorRates => {
                Self::unusable(error)
            }
            _ => Self::wrong(error),
        }
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Refused(error) => error.into(),
            FileError::Parse { .. } => Self::wrong(error),
            _ => Self::unusable(error),
        }
    }
}
