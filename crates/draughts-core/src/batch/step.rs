//! The calls that advance a batch and fill its buffers.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Batch, BatchError, Buffers, Ending};
use crate::board::Color;
use crate::board::layout::each_bit;
use crate::game::Outcome;
use crate::movegen::Choices;

/// A step goes through the games in blocks, and through a block stage by stage. The CPU then works
/// on several games at once, and no branch waits for the stage before. The planes and the masks are
/// written between other work, which hides the wait for memory.
pub(super) const BLOCK: usize = 32;

impl Batch {
    /// Draws a legal action for each game, each as likely as another.
    ///
    /// # Errors
    /// If the slice does not have one place for each game.
    pub fn random_actions(&mut self, actions: &mut [u16]) -> Result<(), BatchError> {
        check_len("actions", Some(actions), self.len())?;
        for (game, (dice, action)) in self.dice.iter_mut().zip(actions).enumerate() {
            *action = self
                .legal
                .get(game, roll(dice, self.legal.len(game)))
                .action();
        }
        Ok(())
    }

    /// Fills the buffers for the games as they stand, with no reward and no ending.
    ///
    /// # Errors
    /// If a buffer has the wrong length.
    pub fn observe(&self, mut buffers: Buffers<'_>) -> Result<(), BatchError> {
        self.check(&buffers)?;
        Self::clear_results(&mut buffers);
        if let Some(planes) = &mut buffers.planes {
            for (slot, planes) in self.slots.iter().zip(planes.chunks_mut(self.planes_len())) {
                self.painter.paint(slot, planes);
            }
        }
        if let Some(masks) = &mut buffers.masks {
            masks.fill(0);
        }
        self.show_choices(0..self.len(), &mut buffers);
        Ok(())
    }

    /// Carries out one action in each game, and fills the buffers.
    ///
    /// A move that overlooks a capture and ends the game stands: the opponent gets no turn in which
    /// to huff.
    ///
    /// # Errors
    /// If an action is not legal, naming the game, or a slice has the wrong length. No game and no
    /// buffer has then changed.
    pub fn step(&mut self, actions: &[u16], mut buffers: Buffers<'_>) -> Result<(), BatchError> {
        check_len("actions", Some(actions), self.len())?;
        self.check(&buffers)?;
        for (game, (chosen, &action)) in self.chosen.iter_mut().zip(actions).enumerate() {
            match self.legal.find(game, action) {
                Some(choice) => *chosen = choice,
                None => return Err(self.illegal(game, action)),
            }
        }
        Self::clear_results(&mut buffers);
        for first in (0..self.len()).step_by(BLOCK) {
            let games = first..self.len().min(first + BLOCK);
            let actors = self.act(games.clone(), &mut buffers);
            self.list_all(games.clone(), &mut buffers);
            self.judge(games.clone(), &actors, &mut buffers);
            self.show_choices(games, &mut buffers);
        }
        Ok(())
    }

    /// Carries out the chosen actions, clears the masks, and returns who acted.
    #[inline(never)]
    fn act(&mut self, games: Range<usize>, buffers: &mut Buffers<'_>) -> [Color; BLOCK] {
        let (len, mut actors) = (self.mask_len(), [Color::White; BLOCK]);
        let (slots, chosen) = (&mut self.slots[games.clone()], &self.chosen[games.clone()]);
        for (((slot, &choice), actor), game) in
            slots.iter_mut().zip(chosen).zip(&mut actors).zip(games)
        {
            *actor = slot.now.turn;
            slot.act(&self.lookups, choice, &mut self.trails, game);
            if let Some(masks) = &mut buffers.masks {
                masks[game * len..][..len].fill(0);
            }
        }
        actors
    }

    /// Lists the next actions, and writes the planes.
    #[inline(never)]
    fn list_all(&mut self, games: Range<usize>, buffers: &mut Buffers<'_>) {
        let (len, slots) = (self.planes_len(), &mut self.slots[games.clone()]);
        for ((slot, choices), game) in slots.iter_mut().zip(&mut self.lists).zip(games) {
            if let Some(planes) = &mut buffers.planes {
                self.painter.paint(slot, &mut planes[game * len..]);
            }
            slot.list(&self.lookups, choices);
        }
        self.lists.iter_mut().for_each(Choices::pad);
    }

    /// Keeps the new lists, and reports and restarts the games that have ended.
    #[inline(never)]
    fn judge(&mut self, games: Range<usize>, actors: &[Color], buffers: &mut Buffers<'_>) {
        let mut doubtful = 0;
        for (place, (slot, choices)) in self.slots[games.clone()]
            .iter()
            .zip(&self.lists)
            .enumerate()
        {
            self.legal.set(games.start + place, choices);
            if slot.may_be_over(&self.lookups, choices) || slot.steps >= self.options.max_steps {
                doubtful |= 1 << place;
            }
        }
        for place in each_bit(doubtful).map(|bit| bit.trailing_zeros() as usize) {
            let slot = &self.slots[games.start + place];
            let cut = (slot.steps >= self.options.max_steps).then_some(Ending::StepLimit);
            if let Some(ending) = slot.outcome(&self.lookups).map(Ending::Outcome).or(cut) {
                self.end(games.start + place, actors[place], ending, buffers);
            }
        }
    }

    #[inline(never)]
    fn end(&mut self, game: usize, actor: Color, ending: Ending, buffers: &mut Buffers<'_>) {
        let (winner, offset) = (
            ending.outcome().and_then(Outcome::winner),
            game * self.planes_len(),
        );
        if let (Some(rewards), Some(winner)) = (&mut buffers.rewards, winner) {
            rewards[game] = if winner == actor { 1.0 } else { -1.0 };
        }
        if let Some(endings) = &mut buffers.endings {
            endings[game] = Some(ending);
        }
        if let Some(planes) = &mut buffers.final_planes {
            self.painter.paint(&self.slots[game], &mut planes[offset..]);
        }
        self.restart(game);
        if let Some(planes) = &mut buffers.planes {
            self.painter.paint(&self.slots[game], &mut planes[offset..]);
        }
    }

    pub(super) fn restart(&mut self, game: usize) {
        self.slots[game] = self.starts[roll(&mut self.dice[game], self.starts.len())];
        self.list(game);
    }

    /// Finds and keeps the legal actions of one game.
    pub(super) fn list(&mut self, game: usize) {
        let choices = &mut self.lists[game % BLOCK];
        self.slots[game].list(&self.lookups, choices);
        choices.pad();
        self.legal.set(game, choices);
    }

    fn clear_results(buffers: &mut Buffers<'_>) {
        if let Some(rewards) = &mut buffers.rewards {
            rewards.fill(0.0);
        }
        if let Some(endings) = &mut buffers.endings {
            endings.fill(None);
        }
    }

    /// Writes the turns, and the legal actions in masks that are clear.
    #[inline(never)]
    fn show_choices(&self, games: Range<usize>, buffers: &mut Buffers<'_>) {
        let slots = &self.slots[games.clone()];
        if let Some(turns) = &mut buffers.turns {
            for (turn, slot) in turns[games.clone()].iter_mut().zip(slots) {
                *turn = slot.now.turn;
            }
        }
        if let Some(masks) = &mut buffers.masks {
            let len = self.mask_len();
            for game in games {
                self.legal.mark(game, &mut masks[game * len..]);
            }
        }
    }

    fn check(&self, buffers: &Buffers<'_>) -> Result<(), BatchError> {
        let (games, planes) = (self.len(), self.len() * self.planes_len());
        check_len("planes", buffers.planes.as_deref(), planes)?;
        check_len("masks", buffers.masks.as_deref(), games * self.mask_len())?;
        check_len("turns", buffers.turns.as_deref(), games)?;
        check_len("rewards", buffers.rewards.as_deref(), games)?;
        check_len("endings", buffers.endings.as_deref(), games)?;
        check_len("final_planes", buffers.final_planes.as_deref(), planes)
    }

    #[cold]
    fn illegal(&self, game: usize, action: u16) -> BatchError {
        let legal = (0..self.legal.len(game)).map(|index| self.legal.get(game, index).action());
        let (slot, mut legal) = (&self.slots[game], Vec::from_iter(legal));
        legal.sort_unstable();
        let what = self.lookups.space.describe(slot.now.turn, action);
        let place = if slot.begun.jumps > 0 {
            "within a capture from"
        } else {
            "in"
        };
        let fen = slot.now.position().fen();
        BatchError::IllegalAction {
            game,
            action,
            explanation: format!(
                "{what} is not legal {place} {fen}; the legal actions are {legal:?}"
            ),
        }
    }
}

/// A random number below `bound`, from one game's own stream. It is wyrand, by Wang Yi, which takes
/// one multiplication.
#[inline(always)]
fn roll(dice: &mut u64, bound: usize) -> usize {
    *dice = dice.wrapping_add(0xa076_1d64_78bd_642f);
    let product = u128::from(*dice) * u128::from(*dice ^ 0xe703_7ed1_a0b4_28db);
    let word = (product >> 64) as u32 ^ product as u32;
    ((u64::from(word) * bound as u64) >> 32) as usize
}

fn check_len<T>(
    name: &'static str,
    slice: Option<&[T]>,
    expected: usize,
) -> Result<(), BatchError> {
    match slice.map(<[T]>::len) {
        Some(found) if found != expected => Err(BatchError::WrongLength {
            name,
            expected,
            found,
        }),
        _ => Ok(()),
    }
}
