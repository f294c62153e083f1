//! The fields of a tournament's file. Unknown ones are refused, because the next save would drop them.

use std::borrow::Cow;
use std::error::Error;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::fields::Fingerprint;
use super::{layout, read};
use crate::format::faults::{check_version, inconsistent};
use crate::{Format, GameReport, GameResult, Pairing, ParseError, Seat, Terms, Tournament};

#[derive(Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a JSON object with a version, a tournament, players and games"
)]
struct Document<'a> {
    version: u64,
    #[serde(with = "FormatField")]
    tournament: Format,
    players: Vec<Cow<'a, str>>,
    games_per_pair: u64,
    #[serde(default, skip_serializing_if = "Terms::is_empty")]
    terms: Cow<'a, Terms>,
    games: Vec<Game<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Format", rename_all = "snake_case")]
enum FormatField {
    RoundRobin,
    Gauntlet,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a JSON object for a game")]
struct Game<'a> {
    game: u64,
    players: [Cow<'a, str>; 2],
    result: State,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    winner: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opening: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ending: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fingerprint: Option<Fingerprint>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Win,
    Draw,
}

impl Tournament {
    /// The text of the tournament's file: JSON, with one line for each game played.
    pub fn to_json(&self) -> String {
        layout::to_string(self)
    }

    /// Reads the contents of a tournament file.
    ///
    /// # Errors
    ///
    /// As [`Table::from_json`](crate::Table::from_json).
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        read::<Document<'_>>(json.as_ref(), true)?.replay()
    }
}

impl Serialize for Tournament {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let document = Document {
            version: 2,
            tournament: self.format(),
            players: self.names().map(Cow::from).collect(),
            games_per_pair: self.games_per_pair(),
            terms: Cow::Borrowed(self.terms()),
            games: self.closed_pairings().map(Game::of).collect(),
        };
        document.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tournament {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let document = Document::deserialize(deserializer)?;
        document.replay().map_err(de::Error::custom)
    }
}

impl Document<'_> {
    fn replay(self) -> Result<Tournament, ParseError> {
        check_version(self.version)?;
        let tournament =
            Tournament::of_any_length(&self.players, self.tournament, self.games_per_pair);
        let mut tournament = tournament.map_err(inconsistent)?;
        tournament.terms = self.terms.into_owned();
        for game in self.games {
            let number = game.game;
            game.replay(&mut tournament)
                .map_err(|error| inconsistent(format_args!("game {number}: {error}")))?;
        }
        Ok(tournament)
    }
}

impl<'a> Game<'a> {
    fn of(game: Pairing<'a>) -> Self {
        let winner = game.result().and_then(GameResult::winner);
        Self {
            game: game.number(),
            players: Seat::BOTH.map(|seat| game.name(seat).into()),
            result: winner.map_or(State::Draw, |_| State::Win),
            winner: winner.map(|seat| game.name(seat).into()),
            opening: game.opening().map(Cow::from),
            ending: game.ending().map(Cow::from),
            reason: game.reason().map(Cow::from),
            fingerprint: game.fingerprint().map(Fingerprint),
        }
    }

    fn replay(self, tournament: &mut Tournament) -> Result<(), Box<dyn Error>> {
        let due = tournament
            .pairing(self.game)
            .ok_or("there is no such game")?;
        for (seat, name) in Seat::BOTH.into_iter().zip(&self.players) {
            if tournament.player(name)? != due.player(seat) {
                let [one, two] = Seat::BOTH.map(|seat| due.name(seat));
                return Err(format!("its players are {one} and {two}, in that order").into());
            }
        }
        let result = match (self.result, &self.winner) {
            (State::Win, Some(name)) => {
                let seat = due.seat(tournament.player(name)?);
                GameResult::Win(seat.ok_or("its winner did not play in it")?)
            }
            (State::Win, None) => return Err("it is a win with no winner".into()),
            (State::Draw, Some(_)) => return Err("it has a winner but is not a win".into()),
            (State::Draw, None) => GameResult::Draw,
        };
        let report = GameReport {
            result,
            opening: self.opening.map(String::from),
            ending: self.ending.map(String::from),
            reason: self.reason.map(String::from),
            fingerprint: self.fingerprint.map(|print| print.0),
        };
        Ok(tournament.record(self.game, report)?)
    }
}
