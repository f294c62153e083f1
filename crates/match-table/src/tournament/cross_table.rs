//! The aligned cross table.

use std::fmt::{self, Display, Formatter};

use unicode_width::UnicodeWidthStr;

use super::placing::half_points;
use super::{Format, Placing, Tournament};

const HEADINGS: [&str; 7] = ["", "Player", "Points", "Played", "SB", "Elo", "Margin"];
const NAME_COLUMN: usize = 1;

/// A line for each player, best first. Column N holds the points taken from the player on line N.
impl Display for Tournament {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (standings, totals) = (self.standings(), self.totals(true));
        let line = |placing: &Placing| {
            let against =
                standings
                    .iter()
                    .map(|other| match totals[placing.player()][other.player()] {
                        _ if other.player() == placing.player() => "x".to_owned(),
                        [0, 0, 0] => ".".to_owned(),
                        total => (half_points(total) as f64 / 2.0).to_string(),
                    });
            let figures = [
                placing.rank().to_string(),
                self.name(placing.player()).to_owned(),
                placing.points().to_string(),
                placing.played().to_string(),
                placing.sonneborn_berger().to_string(),
                format!("{:+}", placing.elo().round() as i64),
                format!("{:.0}", placing.margin()),
            ];
            Vec::from_iter(figures.into_iter().chain(against))
        };
        let numbers = (1..=standings.len()).map(|number| number.to_string());
        let mut lines = vec![Vec::from_iter(
            HEADINGS.map(String::from).into_iter().chain(numbers),
        )];
        lines.extend(standings.iter().map(line));

        let width = |column: usize| lines.iter().map(|line| line[column].width()).max();
        let widths = Vec::from_iter((0..lines[0].len()).filter_map(width));
        for line in &lines {
            for (column, (cell, width)) in line.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.width());
                match column {
                    0 => write!(f, "{padding}{cell}")?,
                    NAME_COLUMN => write!(f, "  {cell}{padding}")?,
                    _ => write!(f, "  {padding}{cell}")?,
                }
            }
            writeln!(f)?;
        }
        let format = match self.format {
            Format::RoundRobin => "Round robin",
            Format::Gauntlet => "Gauntlet",
        };
        write!(f, "{format}, {} of {} played", self.played(), self.games())
    }
}
