//! Sharing a game's positions out among the analysts.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use draughts_core::{Color, Game, Move, Position};

use crate::Eval;
use crate::replay::{Action, Line, Visit};

/// No better line is written further than this.
const LINE_PLIES: usize = 8;

/// What an engine found in a position, for [`Replay::annotate`](crate::Replay::annotate).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(super) eval: Eval,
    pub(super) line: Vec<Move>,
}

impl Analysis {
    /// What the position is worth, and the best line from it. The line counts as far as it is legal.
    pub fn new(eval: Eval, line: &[Move]) -> Self {
        let line = line.iter().copied().take(LINE_PLIES).collect();
        Self { eval, line }
    }
}

/// The game after this many steps, and then perhaps a move that was not played.
pub(super) type Job = (usize, Option<Move>);

/// A line as its steps, each with the position before it.
pub(super) struct Walk<'l> {
    start: Position,
    steps: Vec<(&'l Action, Position)>,
}

impl<'l> Walk<'l> {
    pub(super) fn new(line: &'l Line<'_>) -> Self {
        let steps = line.visits().filter_map(|visit| match visit {
            Visit::Action(_, Action::Jump, _) => None,
            Visit::Action(_, action, before) => Some((action, before.position)),
            _ => None,
        });
        Self {
            start: line.start.position,
            steps: steps.collect(),
        }
    }

    /// The steps that are moves, with their movers.
    pub(super) fn moves(&self) -> impl DoubleEndedIterator<Item = (usize, Color, Move)> {
        (self.steps.iter().enumerate()).filter_map(|(step, (action, before))| match action {
            Action::Move(mv) => Some((step, before.turn(), *mv)),
            _ => None,
        })
    }

    /// The analysis before and after each move, by the number of steps before it.
    pub(super) fn analyse_all<A>(&self, analysts: &mut [A]) -> Vec<Option<Analysis>>
    where
        A: FnMut(&Game) -> Option<Analysis> + Send,
    {
        let is_forced = |step: usize| matches!(self.steps.get(step), Some((Action::Move(_), at)) if at.count_moves() == 1);
        let around = self.moves().flat_map(|(step, ..)| [step, step + 1]);
        let mut jobs = Vec::from_iter(around.filter(|&step| !is_forced(step)).map(|s| (s, None)));
        jobs.dedup();
        let mut found = vec![None; self.steps.len() + 1];
        for (&(step, _), analysis) in jobs.iter().zip(self.analyse(&jobs, analysts)) {
            found[step] = analysis;
        }
        // A position with one move is worth what the next one is.
        for (step, _, mv) in self.moves().rev().filter(|&(step, ..)| is_forced(step)) {
            found[step] = found[step + 1].as_ref().map(|next| match next.eval {
                Eval::Win(side, plies) => {
                    Analysis::new(Eval::Win(side, plies.saturating_add(1)), &[mv])
                }
                eval => Analysis::new(eval, &[mv]),
            });
        }
        found
    }

    /// Does jobs, which are in the order of their steps.
    pub(super) fn analyse<A>(&self, jobs: &[Job], analysts: &mut [A]) -> Vec<Option<Analysis>>
    where
        A: FnMut(&Game) -> Option<Analysis> + Send,
    {
        let next = AtomicUsize::new(0);
        let work = |analyst: &mut A| {
            let (mut game, mut done) = (Game::from_position(self.start).claim_only(), 0);
            let mut found = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(&(step, instead)) = jobs.get(index) else {
                    return found;
                };
                let mut steps = self.steps[done..step].iter();
                let reached = steps.try_for_each(|(action, _)| action.apply(&mut game, true));
                done = step;
                shorten(&mut game);
                let analysis = reached.ok().and_then(|()| ask(analyst, &game, instead));
                found.push((index, analysis));
            }
        };
        let mut all = vec![None; jobs.len()];
        thread::scope(|scope| {
            let mut analysts = analysts.iter_mut().take(jobs.len());
            let own = analysts.next();
            let others = Vec::from_iter(analysts.map(|analyst| scope.spawn(|| work(analyst))));
            let mut found = own.map(work).unwrap_or_default();
            for other in others {
                found.extend(
                    other
                        .join()
                        .unwrap_or_else(|cause| panic::resume_unwind(cause)),
                );
            }
            for (index, analysis) in found {
                all[index] = analysis;
            }
        });
        all
    }
}

/// Drops the distant past, so that an engine which copies a game or reads its history takes no longer
/// over the last position than over the first. The draw counters stay.
fn shorten(game: &mut Game) {
    const REMEMBERED_PLIES: usize = 256;
    let follows_move = matches!(
        game.history().last().map(|entry| entry.action()),
        Some(draughts_core::Action::Move(_))
    );
    if game.history().len() > REMEMBERED_PLIES && follows_move && game.huffable().is_empty() {
        let earlier = game.repeatable_positions().take(REMEMBERED_PLIES).copied();
        if let Ok(short) = Game::restore(*game.position(), game.draw_clock(), earlier) {
            *game = short.claim_only();
        }
    }
}

fn ask(
    analyst: &mut impl FnMut(&Game) -> Option<Analysis>,
    game: &Game,
    instead: Option<Move>,
) -> Option<Analysis> {
    if let Some(mv) = instead {
        let mut game = game.clone();
        game.play(mv).ok()?;
        return ask(analyst, &game, None);
    }
    if let Some(outcome) = game.outcome() {
        let won = outcome.winner().map(|winner| Eval::Win(winner, 0));
        return Some(Analysis::new(won.unwrap_or(Eval::Estimate(0)), &[]));
    }
    let mut analysis = analyst(game)?;
    let mut position = *game.position();
    let is_legal = |mv: &&Move| position.play(**mv).is_ok();
    let legal = analysis.line.iter().take_while(is_legal).count();
    analysis.line.truncate(legal);
    Some(analysis)
}
