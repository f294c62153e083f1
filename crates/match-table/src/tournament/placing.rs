//! How a tournament stands.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Tournament;
use super::ratings::{self, Totals};
use crate::Seat;

/// One player's line in [`Tournament::standings`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    player: usize,
    rank: usize,
    total: Totals,
    /// In half points.
    direct: u64,
    /// In quarter points.
    sonneborn_berger: u64,
    elo: f64,
    margin: f64,
}

impl Placing {
    /// The player's index.
    pub fn player(&self) -> usize {
        self.player
    }

    /// The place, from 1. Players whom no tie-break parts share one.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// One for a win and a half for a draw.
    pub fn points(&self) -> f64 {
        half_points(self.total) as f64 / 2.0
    }

    /// Games played.
    pub fn played(&self) -> u64 {
        self.total.iter().sum()
    }

    /// Games won.
    pub fn wins(&self) -> u64 {
        self.total[2]
    }

    /// Games drawn.
    pub fn draws(&self) -> u64 {
        self.total[1]
    }

    /// Games lost.
    pub fn losses(&self) -> u64 {
        self.total[0]
    }

    /// The points taken from each opponent, times that opponent's points, summed.
    pub fn sonneborn_berger(&self) -> f64 {
        self.sonneborn_berger as f64 / 4.0
    }

    /// The rating, where the average of all the players is 0. It is always finite.
    pub fn elo(&self) -> f64 {
        self.elo
    }

    /// Half the width of the rating's 95% interval. It is always finite.
    pub fn margin(&self) -> f64 {
        self.margin
    }

    fn merit(&self) -> [u64; 4] {
        let points = half_points(self.total);
        [points, self.direct, self.sonneborn_berger, self.wins()]
    }
}

pub(super) fn half_points([_, draws, wins]: Totals) -> u64 {
    2 * wins + draws
}

impl Tournament {
    /// The players, best first: by points, then by points against those who have as many, then by
    /// Sonneborn-Berger score, then by wins. The ratings leave out
    /// [repeated games](crate::GameReport::with_fingerprint) and
    /// [walkovers](crate::GameReport::with_ending).
    pub fn standings(&self) -> Vec<Placing> {
        let totals = self.totals(true);
        let total = |row: &Vec<Totals>| [0, 1, 2].map(|kind| row.iter().map(|of| of[kind]).sum());
        let points = Vec::from_iter(totals.iter().map(total).map(half_points));
        let placing = |(player, (elo, margin)): (usize, (f64, f64))| {
            let taken = totals[player].iter().copied().map(half_points).zip(&points);
            let tied = taken
                .clone()
                .filter(|(_, theirs)| **theirs == points[player]);
            Placing {
                player,
                rank: 1,
                total: total(&totals[player]),
                direct: tied.map(|(taken, _)| taken).sum(),
                sonneborn_berger: taken.map(|(taken, theirs)| taken * theirs).sum(),
                elo,
                margin,
            }
        };
        let ratings = ratings::fit(&self.totals(false)).into_iter();
        let mut placings = Vec::from_iter(ratings.enumerate().map(placing));
        placings.sort_by_key(|placing| Reverse(placing.merit()));
        for index in 1..placings.len() {
            let above = placings[index - 1];
            let is_tied = above.merit() == placings[index].merit();
            placings[index].rank = if is_tied { above.rank } else { index + 1 };
        }
        placings
    }

    /// Each player's results against each other player.
    pub(super) fn totals(&self, with_unrated: bool) -> Vec<Vec<Totals>> {
        let mut totals = vec![vec![[0; 3]; self.names.len()]; self.names.len()];
        let mut seen = HashSet::new();
        for (game, report) in &self.results {
            let [one, two] = Seat::BOTH.map(|seat| self.at(*game).player(seat));
            let mut is_rated = || {
                !report.is_walkover()
                    && (report.fingerprint).is_none_or(|print| seen.insert((one, two, print)))
            };
            if with_unrated || is_rated() {
                totals[one][two][report.result.half_points()] += 1;
                totals[two][one][2 - report.result.half_points()] += 1;
            }
        }
        totals
    }
}
