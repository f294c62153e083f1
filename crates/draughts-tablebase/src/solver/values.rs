//! Where the solver's values come from: its own tables in memory, or a tablebase.

use std::sync::OnceLock;

use draughts_core::{Move, Position};

use super::SolveError;
use super::node::{piece_count, sound_moves};
use crate::Value;
use crate::folder::Folder;
use crate::in_memory::{InMemory, MOST_PIECES};
use crate::tables::after;

#[derive(Clone, Default)]
pub(super) struct Values {
    pub(super) files: Option<Folder>,
    pub(super) memory: Option<InMemory>,
    /// Whether the files serve the position that was last prepared.
    pub(super) reads_files: bool,
    /// Why one of the values since then was none.
    pub(super) failure: OnceLock<SolveError>,
}

/// The work for all the tables that a position needs in memory, in entries of the usual kind.
pub(super) fn cost(position: &Position) -> Result<u64, SolveError> {
    let (pieces, most) = (piece_count(position), most_pieces(position));
    if pieces > most {
        return Err(SolveError::TooManyPieces { pieces, most });
    }
    match InMemory::cost(position) {
        (_, true) if pieces == MOST_PIECES => Err(SolveError::KingRuns),
        // A move backward is then much more work.
        (entries, true) => Ok(8 * entries),
        (entries, false) => Ok(entries),
    }
}

fn most_pieces(position: &Position) -> usize {
    MOST_PIECES - usize::from(position.variant().geometry().square_count() > 50)
}

impl Values {
    /// What the files have for a position.
    pub(super) fn probe(&self, position: &Position) -> Result<Option<Value>, SolveError> {
        let probed = self
            .files
            .as_ref()
            .map(|files| files.probe_ignoring_draw_rules(position));
        probed.unwrap_or(Ok(None)).map_err(SolveError::Tablebase)
    }

    /// Gets ready for a position and all that can come of it, and says whether that ended before `stop`
    /// said so.
    pub(super) fn prepare(
        &mut self,
        position: &Position,
        stop: &dyn Fn() -> bool,
    ) -> Result<bool, SolveError> {
        let known = self.probe(position)?;
        self.reads_files = known.is_some_and(Value::is_exact);
        if self.reads_files {
            return Ok(true);
        }
        let (pieces, most) = (piece_count(position), most_pieces(position));
        if let Some(memory) = self.memory.as_ref().filter(|_| pieces <= most)
            && memory.is_ready(position)
        {
            return Ok(true);
        }
        let rules = position.variant();
        match (cost(position), known, &self.files) {
            (Ok(_), ..) => {}
            (Err(_), Some(_), _) => return Err(SolveError::NoDistances),
            (Err(_), None, Some(files)) if pieces > most && files.pieces(rules) > most => {
                let most = files.pieces(rules);
                return Err(SolveError::TooManyPieces { pieces, most });
            }
            (Err(error), None, _) => return Err(error),
        }
        let memory = (self.memory).get_or_insert_with(|| InMemory::to_end(rules));
        memory
            .prepare(position, stop)
            .map_err(SolveError::Tablebase)
    }

    /// The value of a position that has been prepared, or can come of one.
    #[inline]
    pub(super) fn value(&self, position: &Position) -> Value {
        match &self.memory {
            Some(memory) if !self.reads_files => memory.value(position),
            _ => self.value_in_files(position),
        }
    }

    #[inline(never)]
    fn value_in_files(&self, position: &Position) -> Value {
        let known = self
            .probe(position)
            .and_then(|known| known.ok_or(SolveError::Incomplete));
        known.unwrap_or_else(|error| {
            self.failure.get_or_init(|| error);
            Value::Draw
        })
    }

    /// `answer`, unless a value that went into it was none.
    pub(super) fn checked<T>(&self, answer: T) -> Result<T, SolveError> {
        self.failure.get().cloned().map_or(Ok(answer), Err)
    }

    pub(super) fn best_move(&self, position: &Position) -> Option<Move> {
        let moves = sound_moves(position).into_iter();
        moves.max_by_key(|&mv| -self.value(&after(position, mv)).rank())
    }
}
