//! How to make progress with tables that have no distances.
//!
//! A *conversion* is a capture or a man's advance. It cannot be undone, so a side that always heads
//! for the nearest one that keeps its win must finish the game. The distances to it come from solving
//! the slice that the game is in once more, with the files for all that lies beyond.

use std::sync::OnceLock;

use draughts_core::{Color, Move, Position};

use crate::Error;
use crate::board::Board;
use crate::folder::Folder;
use crate::retrograde::{Context, Slice, Slicing};
use crate::tables::after;
use crate::value::{Worth, plies, without_distance};

/// The slice of a game, solved or under way. It must always be used with the same tablebase.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conversions(Option<(Board, Slicing, Slice)>);

impl Conversions {
    /// No larger slice is solved. It is enough for six kings on 8x8, and five on 10x10.
    pub(crate) const MOST_ENTRIES: u64 = 50_000_000;

    /// The moves that keep the result, each with the plies to a conversion, or to the end of the game,
    /// when the winner hurries and the loser holds out.
    ///
    /// If the slice has more than `most` entries, or `stop` ends the work on it, only winning moves that
    /// convert at once are given. `None` if there is none of those, or a table is not there.
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub(crate) fn moves(
        &mut self,
        tablebase: &Folder,
        position: &Position,
        most: u64,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<Vec<(Move, u32)>>, Error> {
        let (Some(files), Some(mut moves)) = (
            tablebase.files(position.variant()),
            tablebase.rated_moves(position)?,
        ) else {
            return Ok(None);
        };
        let Some(best) = moves.iter().map(|(_, worth)| worth.signum()).max() else {
            return Ok(Some(Vec::new()));
        };
        moves.retain(|(_, worth)| worth.signum() == best);
        let converts = |mv: Move| !position.is_reversible(mv);
        if moves.iter().all(|&(mv, _)| converts(mv))
            || !self.solve(tablebase, &files.board, position, most, stop)?
        {
            moves.retain(|&(mv, _)| converts(mv));
            let at_once = Vec::from_iter(moves.iter().map(|&(mv, _)| (mv, 1)));
            return Ok(Some(at_once).filter(|moves| best > 0 && !moves.is_empty()));
        }
        let distance = |mv| {
            let (board, slicing, slice) = self.0.as_ref().filter(|_| !converts(mv))?;
            Some(plies(slice.worth(board, slicing, &after(position, mv))?))
        };
        let rated = moves
            .iter()
            .map(|&(mv, _)| (mv, 1 + u32::from(distance(mv).unwrap_or(0))));
        Ok(Some(rated.collect()))
    }

    /// The best of [`Self::moves`] in a position that is won or lost, if there is a legal move.
    pub(crate) fn quickest(
        &mut self,
        tablebase: &Folder,
        position: &Position,
    ) -> Result<Option<Option<Move>>, Error> {
        let is_won = tablebase
            .find(position)?
            .is_some_and(|(worth, _)| worth > 0);
        let moves = match self.moves(tablebase, position, 0, &|| false)? {
            None => self.moves(tablebase, position, Self::MOST_ENTRIES, &|| false)?,
            at_once => at_once,
        };
        let worth = |&(_, plies): &(Move, u32)| i64::from(plies) * if is_won { -1 } else { 1 };
        Ok(moves.map(|moves| moves.into_iter().max_by_key(worth).map(|(mv, _)| mv)))
    }

    /// Says whether the position's slice is solved.
    fn solve(
        &mut self,
        tablebase: &Folder,
        board: &Board,
        position: &Position,
        most: u64,
        stop: &dyn Fn() -> bool,
    ) -> Result<bool, Error> {
        let (movers, digits) = board.locate(position);
        let (material, digits) = match position.turn() {
            Color::White => (movers, [digits[0], digits[1]]),
            Color::Black => (movers.opposite(), [digits[1], digits[0]]),
        };
        let is_same = |(old, slicing, slice): &(Board, Slicing, Slice)| {
            (old.rules, slicing.material) == (board.rules, material)
                && slicing.find(digits) == Some(slice.groups)
        };
        if !self.0.as_ref().is_some_and(is_same) {
            self.0 = None;
            if Slicing::most_entries(board, material) > most {
                return Ok(false);
            }
            let (slicing, mut slice) = (Slicing::new(board, material), Slice::default());
            self.0 = slicing.find(digits).map(|groups| {
                slice.begin(board, &slicing, groups);
                (board.clone(), slicing, slice)
            });
        }
        let Some((_, slicing, slice)) = &mut self.0 else {
            return Ok(false);
        };

        let failure = OnceLock::new();
        let beyond = |position: &Position| -> Worth {
            match tablebase.find(position) {
                Ok(Some((worth, _))) => without_distance(worth),
                other => {
                    failure.get_or_init(|| other.err());
                    0
                }
            }
        };
        let context = Context {
            board,
            slicing,
            counts_plies: true,
            beyond,
        };
        let is_solved = slice.work(&context, &|| failure.get().is_some() || stop());
        let Some(failure) = failure.into_inner() else {
            return Ok(is_solved);
        };
        self.0 = None;
        failure.map_or(Ok(false), Err)
    }
}
