//! `draughts match`.

use draughts_arena::{Entrant, Event};

use super::contest::{self, ContestArgs, PLAYER_HELP};
use crate::failure::Result;
use crate::output;
use crate::table_report::{self, SprtArgs};

#[derive(Debug, clap::Args)]
#[command(after_help = PLAYER_HELP)]
pub struct Args {
    /// A player, as in engine:depth=8 or "hub:cmd=./scan hub,time=0.1"
    #[arg(value_name = "PLAYER")]
    one: Entrant,
    /// The opponent, in the same form
    #[arg(value_name = "PLAYER")]
    two: Entrant,
    /// How many more games to play [default: 10, or two for each of --openings, or until --sprt
    /// decides, up to 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    #[command(flatten)]
    sprt: SprtArgs,
    #[command(flatten)]
    contest: ContestArgs,
}

impl Args {
    pub fn run(self) -> Result {
        let sprt = self.sprt.test()?;
        let (contest, openings) = self.contest.contest()?;
        let usual = sprt.map(|_| 100_000).or(openings.map(|count| 2 * count));
        let games = self.games.or(usual).unwrap_or(10);

        let played = contest::run(contest, |contest, bar| {
            let mut before = None;
            bar.set_length(games);
            contest.play_match(&[self.one, self.two], games, sprt, |event| match event {
                Event::Standing(table) if !bar.is_hidden() => {
                    let played = table.standing().played();
                    bar.set_position(played - *before.get_or_insert(played));
                    bar.set_message(table.statistics().to_string());
                }
                Event::Warning(text) => bar.suspend(|| output::warning(text)),
                _ => {}
            })
        })?;

        let table = played.table();
        if self.contest.json {
            let mut document = table_report::document(table, None);
            if played.ran_out_of_openings() {
                document["out_of_openings"] = true.into();
            }
            return output::json(&document);
        }
        output::line(table)?;
        output::line(table_report::statistics_line(table))?;
        table_report::sprt_line(table, None).map_or(Ok(()), output::line)
    }
}
