//! What the files say of a game, with nothing worked out.

use draughts_core::{DrawClock, Game, raw};

use crate::folder::Folder;
use crate::solver::node::{Node, Repeats, ends_in_time};
use crate::value::is_spoiled;
use crate::{Error, Tablebase, Value};

/// What the files say of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stored {
    /// Its value if no draw rule ever ended a game.
    pub value: Value,
    /// Whether that stands under the limits, with the node's counters. `None` if the files cannot tell.
    pub stands: Option<bool>,
    /// Whether it would stand if the counters were all zero.
    pub stands_afresh: Option<bool>,
    /// So many plies can be wasted before any win of the ending is in danger.
    pub spare_plies: u32,
}

impl Stored {
    /// `None` if a table that it needs is not there.
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    #[inline]
    pub fn of(tablebase: &Tablebase, node: &Node) -> Result<Option<Self>, Error> {
        Self::find(&tablebase.folder, node)
    }

    pub(crate) fn find(files: &Folder, node: &Node) -> Result<Option<Self>, Error> {
        let position = &node.position;
        let Some((worth, has_distance)) = files.find(position)? else {
            return Ok(None);
        };
        let stands_afresh = (files.under_limits(position, worth)?).map(|it| !is_spoiled(it));
        let longest = (worth != 0).then(|| files.longest_to_restart(position));
        let allowed = || *raw::plies_to_restart(node.clock, position).start();
        let spare_plies = longest
            .flatten()
            .and_then(|plies| allowed().checked_sub(plies));
        let is_sure = worth == 0 || spare_plies.is_some() || node.clock == DrawClock::new(position);
        Ok(Some(Self {
            value: Value::of(worth, has_distance),
            stands: stands_afresh.filter(|&stands| is_sure || !stands),
            stands_afresh,
            spare_plies: spare_plies.unwrap_or(0),
        }))
    }

    /// The result of the game that it was found for, with no distance, if the files can tell.
    pub fn in_game(self, game: &Game) -> Option<Value> {
        match self.stands.filter(|_| is_open(game))? {
            true if self.value == Value::Draw => Some(Value::Draw),
            true => is_plain(game).then(|| self.value.without_distance()),
            false => Some(Value::Draw),
        }
    }

    /// Whether its value is the game's as it is, distance and all, whatever is played on the way.
    pub(crate) fn is_quick(self, game: &Game) -> bool {
        let is_fresh = is_plain(game) && game.repeatable_positions().next().is_none();
        let is_in_time = is_fresh && ends_in_time(&Node::root(game), self.value.plies());
        is_open(game) && (self.value == Value::Draw || is_in_time)
    }
}

/// Whether the game goes on with a move.
pub(crate) fn is_open(game: &Game) -> bool {
    game.outcome().is_none() && game.huffable().is_empty()
}

/// Whether no draw can be claimed, and no position would draw the game by coming up once more.
fn is_plain(game: &Game) -> bool {
    game.claimable_draw().is_none() && Repeats::of(game).is_empty()
}
