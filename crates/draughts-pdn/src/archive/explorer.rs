//! What was played in one position, found in a single pass.

use draughts_core::{Color, Variant};

use super::filter::{caseless, holds};
use super::query::find;
use super::{Continuations, PositionQuery};
use crate::{Error, ErrorKind, Replay, rules};

/// Counts what was played from one position, by any order of moves, in constant memory.
///
/// Each rule set is counted apart, and none is ever added to another.
///
/// ```
/// use draughts_pdn::{Explorer, PositionQuery, Reader};
///
/// let mut explorer = Explorer::new(PositionQuery::new(None, "32-28"));
/// for record in Reader::new("1. 32-28 19-23 2-0  1. 33-29 *  1. 11-15 *".as_bytes()) {
///     explorer.add(&record?.replay(None)?);
/// }
/// let found = explorer.finish()?;
/// assert_eq!(found.results().games(), 1);
/// assert_eq!(found.moves()[0].0.to_string(), "19-23");
/// # Ok::<(), draughts_pdn::Error>(())
/// ```
#[derive(Debug)]
pub struct Explorer {
    query: PositionQuery,
    players: Vec<String>,
    games: u64,
    counts: Vec<(Variant, Result<Continuations, Error>)>,
}

impl Explorer {
    /// An explorer of a position, that has seen no game.
    pub fn new(position: impl Into<PositionQuery>) -> Self {
        Self {
            query: position.into(),
            players: Vec::new(),
            games: 0,
            counts: Vec::new(),
        }
    }

    /// Names rules to answer for even if no game has them.
    #[must_use]
    pub fn expecting(mut self, variant: Variant) -> Self {
        self.count_for(variant);
        self
    }

    /// Counts only one player's own choices: the games in which the name of the side to move holds
    /// this text, in any letter case. Give it again for another player's too.
    #[must_use]
    pub fn with_player(mut self, part: &str) -> Self {
        self.players.push(caseless(part));
        self
    }

    fn count_for(&mut self, variant: Variant) -> Option<&mut Continuations> {
        let is_same = |(known, _): &(Variant, _)| rules::are_same(*known, variant);
        let index = self.counts.iter().position(is_same).unwrap_or_else(|| {
            let count = self.query.under(variant).map(Continuations::new);
            self.counts.push((variant, count));
            self.counts.len() - 1
        });
        self.counts[index].1.as_mut().ok()
    }

    /// Counts a game, if its main line reaches the position.
    pub fn add(&mut self, replay: &Replay<'_>) {
        self.games += 1;
        let game = self.games;
        let chooses = |side| {
            self.players.is_empty()
                || self
                    .players
                    .iter()
                    .any(|part| holds(replay.player(side), part))
        };
        let [white, black] = [Color::White, Color::Black].map(chooses);
        let Some(count) = self.count_for(replay.variant()) else {
            return;
        };
        let is_wanted = if count.position().turn() == Color::White {
            white
        } else {
            black
        };
        if is_wanted && let Some(mv) = find(replay, count.position()) {
            count.add(game, mv, replay.result());
        }
    }

    /// What was played, under the one rule set whose games reach the position.
    ///
    /// # Errors
    /// If games of several rule sets reach it, listing them: pick one with
    /// [`Filter::with_rules`](crate::Filter::with_rules). Also if it is a position under none of
    /// the rule sets met, or none was met.
    pub fn finish(self) -> Result<Continuations, Error> {
        let counts = self.counts.iter().flat_map(|(_, count)| count);
        let reached: Vec<_> = counts.filter(|count| count.results().games() > 0).collect();
        if reached.len() > 1 {
            let name = |count: &&Continuations| {
                let (variant, games) = (count.position().variant(), count.results().games());
                format!("{games} of {variant}")
            };
            let names = reached.iter().map(name).collect::<Vec<_>>().join(", ");
            let reason =
                format!("games of different rules reach the position ({names}); name the variant");
            return Err(Error::new(ErrorKind::UnknownRules, reason));
        }
        let games = |count: &Result<Continuations, _>| Some(count.as_ref().ok()?.results().games());
        let counts = self.counts.into_iter().map(|(_, count)| count);
        let best = counts.rev().max_by_key(games);
        best.unwrap_or_else(|| Err(Error::new(ErrorKind::NoGames, "no games to explore")))
    }
}
