//! The record of a game that was played.

use std::borrow::Cow;

use draughts_core::{Action, Game, Position, Rules};

use super::strict::{move_text, result_text};
use crate::record::tag::strict_name;
use crate::replay::{Replay, ending};
use crate::text::excerpt;
use crate::{Error, ErrorKind, Item, Record, StatedResult, rules};

/// The tags that follow from a game, and would be stale beside another.
const GAME_TAGS: &[&str] = &[
    "GameType",
    "Variant",
    "FEN",
    "SetUp",
    "Result",
    ending::TERMINATION,
    ending::DETAILS,
    ending::DRAW_MODE,
    "PlyCount",
];

impl Record {
    /// The record of a game in strict PDN 3.0. [`to_game`](Self::to_game) gives the same game back.
    ///
    /// It has the tags for the rules, the result and any set-up position. Add your own with
    /// [`with_tag`](Self::with_tag), and display it to write it.
    ///
    /// ```
    /// use draughts_core::{English, Game};
    /// use draughts_pdn::Record;
    ///
    /// let mut game = Game::new(English);
    /// game.play_text("11-15")?;
    /// let text = Record::from_game(&game).with_tag("Black", "Ann").to_string();
    /// assert!(text.ends_with("[Black \"Ann\"]\n\n1. 11-15 *\n"));
    /// # Ok::<(), draughts_core::GameError>(())
    /// ```
    pub fn from_game<R: Rules>(game: &Game<R>) -> Self {
        let (variant, mut record) = (game.variant(), Self::new());
        rules::declare(&mut record, variant, rules::first_player(variant));
        if game.start().to_dynamic() != Position::new(variant) {
            record.set_tag("FEN", game.start().fen());
        }
        let result = game.outcome().map(|outcome| match outcome.winner() {
            Some(winner) if winner == rules::first_player(variant) => StatedResult::FirstPlayerWins,
            Some(_) => StatedResult::SecondPlayerWins,
            None => StatedResult::Draw,
        });
        record.set_tag("Result", result_text(result, variant));
        ending::describe(game, &mut record);

        for entry in game.history() {
            let item = match entry.action() {
                Action::Move(mv) => Item::Move(move_text(&entry.position().to_dynamic(), mv)),
                Action::Huff(square) => Item::Huff(variant.square_name(square).to_string()),
                Action::DemandCapture => match record.items.pop() {
                    Some(Item::Move(taken_back)) => Item::Demand(taken_back.to_string()),
                    _ => unreachable!("a demand follows the move that it takes back"),
                },
                // The ways of ending a game are in the tags.
                _ => continue,
            };
            record.items.push(item);
        }
        record
    }

    /// As [`from_game`](Self::from_game), with tags that a user has given.
    ///
    /// ```
    /// use draughts_core::{English, Game};
    /// use draughts_pdn::Record;
    ///
    /// assert!(Record::from_game_with_tags(&Game::new(English), [("White", "Ann")]).is_ok());
    /// assert!(Record::from_game_with_tags(&Game::new(English), [("GameType", "20")]).is_err());
    /// ```
    ///
    /// # Errors
    /// If a tag would make it read back as another game, or not at all.
    pub fn from_game_with_tags<R: Rules>(
        game: &Game<R>,
        tags: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, Error> {
        let mut record = Self::from_game(game);
        let (start, outcome) = (game.start().to_dynamic(), game.outcome());
        let players = record.replay(None)?.first_player;
        for (name, value) in tags {
            let (name, value) = (name.as_ref(), value.as_ref());
            record.set_tag(name, value);
            if !is_game_tag(&strict_name(name.into())) {
                continue;
            }
            let is_same = |replay: Replay<'_>| {
                *replay.game().start() == start
                    && (replay.first_player, replay.recoloured) == (players, false)
                    && outcome.is_none_or(|outcome| {
                        replay.game().outcome() == Some(outcome)
                            && record.result().is_some()
                            && replay.winner() == outcome.winner()
                    })
            };
            if !record.replay(None).is_ok_and(is_same) {
                let reason = format!(
                    "the tag {} contradicts the game, which would not read back",
                    excerpt(name)
                );
                return Err(Error::new(ErrorKind::WrongTag, reason).at_token(value));
            }
        }
        record.to_pdn().map(|_| record)
    }

    /// Adds another record's tags, such as its players and event, in place of any of the same
    /// name. Those that follow from its game are left out: the rules, set-up, result and length.
    ///
    /// ```
    /// use draughts_pdn::Record;
    ///
    /// let adjourned: Record = "[Black \"Ann\"] [PlyCount \"1\"] 1. 11-15 *".parse()?;
    /// let mut game = adjourned.to_game()?;
    /// game.play_text("22-18")?;
    /// let record = Record::from_game(&game).with_tags_of(&adjourned);
    /// assert_eq!((record.tag("Black"), record.tag("PlyCount")), (Some("Ann"), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_tags_of(mut self, other: &Self) -> Self {
        rules::take_number(&mut self, other);
        if self.tag("FEN").is_some() {
            self.moves_before = other.moves_before;
        }
        let mut other = Cow::Borrowed(other);
        if other.replay(None).is_ok_and(|replay| replay.recoloured) {
            other.to_mut().swap_colours();
        }
        let kept = other.tags.iter().filter(|tag| !is_game_tag(tag.name()));
        (self.tags).retain(|tag| is_game_tag(tag.name()) || other.tag(tag.name()).is_none());
        self.tags.extend(kept.cloned());
        self
    }
}

fn is_game_tag(name: &str) -> bool {
    GAME_TAGS
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name))
}
