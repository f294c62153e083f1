//! Going through a played line item by item, and branching off into its variations.

use draughts_core::Move;

use super::cursor::{Action, Cursor};
use super::dialect::is_play;
use super::line::{Build, Line};
use crate::{Item, WarningKind};

/// One item of a line, with what is known at that point.
pub(crate) enum Visit<'l, 'a> {
    /// An action, and the place from which it is taken.
    Action(&'a Item, &'l Action, Cursor),
    Note(&'a Item),
    Variation(Box<Branch<'a>>),
    /// The rest of the line, from an unknown or illegal move on.
    Unplayed(&'a [Item]),
}

pub(crate) struct Branch<'a> {
    pub(crate) line: Line<'a>,
    /// How many of the parent's actions come before it.
    pub(crate) shared: usize,
    /// The move that it should have replaced, if it goes on from that move instead.
    pub(crate) follows: Option<(Cursor, Move)>,
}

impl<'a> Line<'a> {
    /// The variations that the line reaches, played.
    pub(crate) fn branches(&self) -> impl Iterator<Item = Box<Branch<'a>>> {
        self.visits().filter_map(|visit| match visit {
            Visit::Variation(branch) => Some(branch),
            _ => None,
        })
    }

    /// The items in order. Each variation is played when it is reached.
    pub(crate) fn visits(&self) -> impl Iterator<Item = Visit<'_, 'a>> {
        let (mut rest, mut file_line) = (self.items, self.file_line);
        let (mut cursor, mut done) = (self.start, 0);
        // The latest move, with its place and the number of actions before it.
        let mut latest = None;
        std::iter::from_fn(move || {
            let (item, after) = rest.split_first()?;
            if is_play(item) && done == self.actions.len() {
                return Some(Visit::Unplayed(std::mem::take(&mut rest)));
            }
            rest = after;
            if let Item::Variation(items) = item {
                let play =
                    |from| Line::play(items, from, self.dialect, file_line, Build::WhenAsked);
                let branch = branch(play, latest, cursor, done);
                return Some(Visit::Variation(Box::new(branch)));
            }
            if !is_play(item) {
                return Some(Visit::Note(item));
            }
            if let Item::Move(written) = item {
                file_line = written.line().unwrap_or(file_line);
            }
            let (action, before) = (&self.actions[done], cursor);
            match *action {
                Action::Move(mv) => latest = Some((before, done, mv)),
                Action::Setup(_) => latest = None,
                Action::Jump | Action::Huff(_) | Action::Demand(_) => {}
            }
            cursor.advance(action);
            done += 1;
            Some(Visit::Action(item, action, before))
        })
    }
}

/// A variation replaces the move before it. Annotators also write ones that go on from it.
fn branch<'a>(
    play: impl Fn(Cursor) -> Line<'a>,
    latest: Option<(Cursor, usize, Move)>,
    here: Cursor,
    done: usize,
) -> Branch<'a> {
    let (from, shared) = latest.map_or((here, done), |(before, shared, _)| (before, shared));
    let line = play(from);
    // After a huff or a demand, the move alone would not lead here.
    let just_moved = latest.filter(|&(mut after, _, mv)| {
        after.advance(&Action::Move(mv));
        after == here
    });
    if let Some((before, _, mv)) = just_moved
        && line.error.is_some()
        && line.actions.is_empty()
    {
        let mut line = play(here);
        if !line.actions.is_empty() {
            let message = "read a variation as going on from the move before, not replacing it";
            (line.warnings).push(WarningKind::Repaired, line.file_line, message);
            return Branch {
                line,
                shared: done,
                follows: Some((before, mv)),
            };
        }
    }
    Branch {
        line,
        shared,
        follows: None,
    }
}
