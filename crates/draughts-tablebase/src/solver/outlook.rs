//! Results under the draw rules with no distance, and the moves that keep them.
//!
//! These rest on the plies to the next [restart](crate::retrograde::Metric), so unlike a proof they
//! take no longer for a long win than for a short one.

use std::cell::Cell;

use draughts_core::{DrawClock, Game, Move, Position, raw};

use super::node::{Node, Repeats, sound_moves};
use super::{Solution, SolveError, Solver};
use crate::Value;
use crate::board::Board;
use crate::conversion::Aim;
use crate::in_memory::InMemory;
use crate::material::Material;
use crate::retrograde::{Beyond, LimitSearch, Metric, WorthOf};
use crate::rules::has_limits;
use crate::stored::is_open;
use crate::tables::after;
use crate::value::{SPOILED, WIN, Worth, at_end, earlier, is_spoiled, settled};

/// How many positions pass between two looks at the clock.
const POLL: u32 = 256;
/// After so many, which is some seconds' work, the result is not known.
const MOST_ASKED: u32 = 50_000_000;

/// How a game stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// The result for the side to move, with no distance.
    pub value: Value,
    /// Whether that is sure under the draw rules, with the game's counters and history.
    pub is_sure: bool,
    /// The best moves. A winner's are those that make most progress, and a loser's those that hold out
    /// longest. In a draw they all hold it.
    pub moves: Vec<Move>,
}

impl Outlook {
    pub(super) fn into_draw(mut self) -> Option<Solution> {
        self.moves.truncate(1);
        let (value, line) = (self.value, self.moves);
        (value == Value::Draw).then_some(Solution { value, line })
    }

    /// From the worth of each move.
    fn of(position: &Position, rated: Vec<(Move, Worth)>, is_sure: bool) -> Self {
        let best = rated.iter().map(|&(_, worth)| worth).max();
        let best = best.unwrap_or_else(|| at_end(position));
        let moves = rated.into_iter().filter(|&(_, worth)| worth == best);
        Self {
            value: Value::under_limits(best),
            is_sure,
            moves: moves.map(|(mv, _)| mv).collect(),
        }
    }
}

/// The worth of each move, unless `stop` or `worth_of` ends the work. With a `search`, a win that does not
/// stand under the node's clock is spoiled.
fn rate(
    game: &Game,
    metric: Metric,
    mut search: Option<&mut LimitSearch>,
    worth_of: WorthOf<'_>,
    stop: &dyn Fn() -> bool,
) -> Option<Vec<(Move, Worth)>> {
    let node = &Node::root(game);
    let (position, moves) = (&node.position, sound_moves(&node.position));
    let runs_on = |mv: Move| {
        position.is_reversible(mv)
            || metric.runs_on(position, mv.is_capture(), &after(position, mv))
    };
    let is_exact = search.is_some();
    let is_restart = |mv: Move| {
        let next = node.after(mv);
        !runs_on(mv) && (!is_exact || next.clock == DrawClock::new(&next.position))
    };
    // A restart that wins needs no slice to be solved.
    let mut rated = Vec::new();
    for &mv in moves.iter().filter(|&&mv| is_restart(mv)) {
        rated.extend((worth_of(&after(position, mv), false)? == -WIN).then_some((mv, WIN - 1)));
    }
    if !rated.is_empty() {
        return Some(rated);
    }

    if let Some(search) = &mut search {
        let repeats = Repeats::of(game);
        let seen = game.repeatable_positions().chain([position]);
        let barred = seen.filter(|seen| repeats.contains(seen.hash64()));
        let barred = barred.map(|seen| Some((*seen, worth_of(seen, true)?)));
        search.bar(barred.collect::<Option<Vec<_>>>()?.into_iter());
    }
    let asked = Cell::new(0_u32);
    let in_time = |position: &Position, runs_on| {
        asked.set(asked.get() + 1);
        let is_over = asked.get().is_multiple_of(POLL) && (asked.get() > MOST_ASKED || stop());
        worth_of(position, runs_on).filter(|_| !is_over)
    };
    for &mv in &moves {
        let next = node.after(mv);
        let worth = worth_of(&next.position, !is_restart(mv))?;
        let stands = match search.as_mut().filter(|_| worth != 0) {
            Some(search) => search.stands(&next.position, next.clock, worth, &in_time)?,
            None => !is_spoiled(worth),
        };
        let worth = match stands {
            true => earlier(if runs_on(mv) { worth } else { settled(worth) }, true),
            false => -worth.signum() * SPOILED,
        };
        rated.push((mv, worth));
    }
    Some(rated)
}

impl Solver {
    /// How a game stands under its draw rules, by the tablebase or else by tables in memory. `None` if
    /// the game is over, a piece may be huffed, the ending is too large, or `stop` says so first; the work so far is kept.
    ///
    /// # Errors
    /// If a file is damaged, or there is no memory for a table.
    pub fn outlook(
        &mut self,
        game: &Game,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<Outlook>, SolveError> {
        let position = game.position();
        if !is_open(game) {
            return Ok(None);
        }
        let is_settled = (self.values.files.as_ref()).is_some_and(|it| it.has_limits(position));
        let outlook = match is_settled || !self.is_in_memory(position) {
            true => self.by_files(game, true, stop)?,
            false => self.by_memory(game, stop)?,
        };
        Ok(outlook.map(|outlook| Outlook {
            is_sure: outlook.value == Value::Draw
                || outlook.is_sure && game.claimable_draw().is_none(),
            ..outlook
        }))
    }

    /// Whether the tables in memory that an [`outlook`](Self::outlook) needs are there already, for a
    /// position that has been prepared.
    pub(super) fn has_outlook(&self, position: &Position) -> bool {
        (self.restarts.as_ref()).is_some_and(|memory| memory.is_ready(position))
    }

    /// The tablebase's way to make progress if no draw rule ended the game.
    pub(crate) fn outlook_ignoring_draw_rules(
        &mut self,
        position: &Position,
    ) -> Result<Option<Outlook>, SolveError> {
        self.by_files(&Game::from_position(*position), false, &|| false)
    }

    fn by_files(
        &mut self,
        game: &Game,
        has_draw_rules: bool,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<Outlook>, SolveError> {
        let position = game.position();
        let (Some(files), Some(_)) = (&self.values.files, self.values.probe(position)?) else {
            return Ok(None);
        };
        let aim = Aim::of(files, position, has_draw_rules);
        let metric = aim.metric(&Board::new(position.variant()), Material::at(position));
        let is_exact = aim == Aim::Restart;
        let search = &mut self.limit_search;
        let work = |worth_of: WorthOf<'_>| {
            rate(
                game,
                metric,
                is_exact.then_some(&mut *search),
                worth_of,
                stop,
            )
        };
        let rated = (self.conversions).with_worths(files, position, aim, stop, work);
        let rated = rated.map_err(SolveError::Tablebase)?;
        Ok(rated.map(|rated| Outlook::of(position, rated, is_exact)))
    }

    /// Whether the position's ending has been solved in memory, and the draw rules may bear on it.
    fn is_in_memory(&self, position: &Position) -> bool {
        self.variant == position.variant()
            && has_limits(self.variant)
            && Self::cost(position).is_ok()
            && (self.values.memory.as_ref()).is_some_and(|memory| memory.is_ready(position))
    }

    pub(super) fn by_memory(
        &mut self,
        game: &Game,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<Outlook>, SolveError> {
        let position = game.position();
        let memory = (self.restarts).get_or_insert_with(|| InMemory::to_restart(self.variant));
        if !memory
            .prepare(position, stop)
            .map_err(SolveError::Tablebase)?
        {
            return Ok(None);
        }
        let (tables, material) = (memory.tables(), Material::of(raw::words(position)));
        let metric = Metric::to_restart(&tables.board, material);
        let worth_of = |at: &Position, runs_on| Some(Beyond::worth(&tables, at, runs_on));
        let rated = rate(game, metric, Some(&mut self.limit_search), &worth_of, stop);
        Ok(rated.map(|rated| Outlook::of(position, rated, true)))
    }
}
