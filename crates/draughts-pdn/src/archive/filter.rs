//! Picking games out of an archive.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash, Hasher, RandomState};

use draughts_core::{Position, Variant};

use super::query::{Board, find};
use super::{DateRange, PositionQuery};
use crate::replay::Build;
use crate::replay::players::NAME_TAGS;
use crate::{Error, GameResult, Record, Replay, rules};

/// Picks the games that meet every condition given.
///
/// Its memory does not grow with the games, except under [`unique`](Self::unique).
///
/// ```
/// use draughts_pdn::{Filter, PositionQuery, Reader};
///
/// let file = "[White \"Цой\"] 1. c3-d4 b6-a5 2. g3-h4 * [White \"Ann\"] 1. c3-d4 *";
/// let mut filter = Filter::new()
///     .with_player("цой")
///     .with_position(PositionQuery::new(None, "g3-h4 b6-a5 c3-d4"));
/// let mut found = Vec::new();
/// for record in Reader::new(file.as_bytes()) {
///     let record = record?;
///     if let Some(replay) = filter.select(&record, None)? {
///         found.push((record.number(), replay.plies()));
///     }
/// }
/// assert_eq!(found, [(Some(1), 3)]);
/// # Ok::<(), draughts_pdn::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Filter {
    players: Vec<String>,
    winner: Option<String>,
    event: Option<String>,
    dates: Option<DateRange>,
    number: Option<u64>,
    result: Option<GameResult>,
    rules: Option<Variant>,
    position: Option<PositionQuery>,
    /// The position under each rule set met so far, if it is one.
    boards: HashMap<Variant, Option<Position>>,
    position_error: Option<Error>,
    seen: Option<Seen>,
}

impl Filter {
    /// A filter that every legal game passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// A player's name holds this text, in any letter case. Give two for the games between them.
    #[must_use]
    pub fn with_player(mut self, part: &str) -> Self {
        self.players.push(caseless(part));
        self
    }

    /// The winner's name holds this text, in any letter case.
    #[must_use]
    pub fn with_winner(mut self, part: &str) -> Self {
        self.winner = Some(caseless(part));
        self
    }

    /// The `Event` tag holds this text, in any letter case.
    #[must_use]
    pub fn with_event(mut self, part: &str) -> Self {
        self.event = Some(caseless(part));
        self
    }

    /// The `Date` tag lies in this range, or failing that tag, `UTCDate` or `EventDate`.
    #[must_use]
    pub fn with_dates(mut self, dates: DateRange) -> Self {
        self.dates = Some(dates);
        self
    }

    /// The game has this [number](Record::number) in its file.
    #[must_use]
    pub fn with_number(mut self, number: u64) -> Self {
        self.number = Some(number);
        self
    }

    /// The game has this [result](Replay::result).
    #[must_use]
    pub fn with_result(mut self, result: GameResult) -> Self {
        self.result = Some(result);
        self
    }

    /// The game is played by these rules, in any notation. One whose tags name no rules is read
    /// under these if it can be.
    #[must_use]
    pub fn with_rules(mut self, variant: Variant) -> Self {
        self.rules = Some(variant);
        self
    }

    /// The main line reaches this position.
    #[must_use]
    pub fn with_position(mut self, position: impl Into<PositionQuery>) -> Self {
        (self.position, self.position_error) = (Some(position.into()), None);
        self.boards.clear();
        self
    }

    /// No game that passed before has the same rules, start and moves. Games with no moves from
    /// the opening position, such as forfeits, all pass. It keeps a 16-byte hash of each game.
    #[must_use]
    pub fn unique(mut self) -> Self {
        self.seen = Some(Seen::default());
        self
    }

    /// The record's replay, if it passes. `variant` is as for [`Record::replay`].
    ///
    /// # Errors
    /// If the record's tags pass and it does not replay.
    pub fn select<'a>(
        &mut self,
        record: &'a Record,
        variant: impl Into<Option<Variant>>,
    ) -> Result<Option<Replay<'a>>, Error> {
        if !self.has_tags(record) {
            return Ok(None);
        }
        let replay = match (variant.into(), self.rules) {
            (None, Some(wanted)) => replay_if_under(record, wanted)?,
            (variant, _) => Some(record.replay_with(variant, Build::WhenAsked)?),
        };
        Ok(replay.filter(|replay| self.has_game(replay)))
    }

    /// Why the position matched nothing, if it is a position under none of the rule sets met.
    pub fn position_error(&self) -> Option<&Error> {
        let fits_none = self.boards.values().all(Option::is_none);
        self.position_error.as_ref().filter(|_| fits_none)
    }

    fn has_tags(&self, record: &Record) -> bool {
        let has_player = |part: &String| NAME_TAGS.iter().any(|tag| holds(record.tag(tag), part));
        let mut dates = ["Date", "UTCDate", "EventDate"]
            .into_iter()
            .filter_map(|tag| record.tag(tag));
        let is_known = |date: &&str| date.contains(|c: char| c.is_ascii_digit());
        self.number.is_none_or(|_| self.number == record.number())
            && self.players.iter().chain(&self.winner).all(has_player)
            && (self.event.as_ref()).is_none_or(|part| holds(record.tag("Event"), part))
            && (self.dates)
                .is_none_or(|range| dates.find(is_known).is_some_and(|day| range.contains(day)))
    }

    fn has_game(&mut self, replay: &Replay<'_>) -> bool {
        let has_winner = |part: &String| match replay.result() {
            Some(GameResult::Win(winner)) => holds(replay.player(winner), part),
            _ => false,
        };
        (self.rules).is_none_or(|wanted| rules::are_same(wanted, replay.variant()))
            && self.result.is_none_or(|_| self.result == replay.result())
            && self.winner.as_ref().is_none_or(has_winner)
            && self.reaches_position(replay)
            && self.seen.as_mut().is_none_or(|seen| seen.insert(replay))
    }

    fn reaches_position(&mut self, replay: &Replay<'_>) -> bool {
        let Some(query) = &self.position else {
            return true;
        };
        let variant = replay.variant();
        let read = || match query.under(variant) {
            Ok(position) => Some(position),
            Err(error) => {
                self.position_error.get_or_insert(error);
                None
            }
        };
        let wanted = self.boards.entry(variant).or_insert_with(read);
        wanted.is_some_and(|wanted| find(replay, &wanted).is_some())
    }
}

/// The replay of a record, unless it is a game of other rules.
fn replay_if_under(record: &Record, wanted: Variant) -> Result<Option<Replay<'_>>, Error> {
    let is_near = |named| {
        rules::are_same(
            wanted,
            Variant::with_first_mover(named, wanted.first_mover()),
        )
    };
    let replay = |variant| record.replay_with(variant, Build::WhenAsked);
    match rules::declared(record, &mut Default::default()) {
        // The first mover is known only after replaying.
        Ok(Some(named)) if is_near(named) => replay(None).map(Some),
        Ok(Some(_)) | Err(_) => Ok(None),
        Ok(None) => match replay(Some(wanted)) {
            Err(_) if replay(None).is_ok() => Ok(None),
            replay => replay.map(Some),
        },
    }
}

pub(super) fn holds(value: Option<&str>, part: &str) -> bool {
    value.is_some_and(|value| caseless(value).contains(part))
}

/// A text without its letter case. Russian writes `ё` with or without the dots, and the Turkish
/// `İ` and `ı` have no one partner.
pub(super) fn caseless(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let lower = (text.chars().flat_map(char::to_uppercase)).flat_map(char::to_lowercase);
    let dotless = |c| if c == 'ё' { 'е' } else { c };
    lower.filter(|&c| c != '\u{307}').map(dotless).collect()
}

/// The games that have passed, as two hashes each. Their keys are random, so that no file can be
/// made to collide.
#[derive(Debug, Default)]
struct Seen {
    keys: [RandomState; 2],
    games: HashSet<[u64; 2]>,
}

impl Seen {
    /// Whether the game is new.
    fn insert(&mut self, replay: &Replay<'_>) -> bool {
        let variant = replay.variant();
        let mut hashers = self.keys.each_ref().map(RandomState::build_hasher);
        for hasher in &mut hashers {
            (variant.with_notation(Variant::ENGLISH.notation())).hash(hasher);
            replay
                .positions()
                .for_each(|(position, _)| Board::of(&position).hash(hasher));
        }
        let is_forfeit = replay.positions().eq([(Position::new(variant), None)]);
        is_forfeit || self.games.insert(hashers.map(|hasher| hasher.finish()))
    }
}
