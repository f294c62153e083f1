//! Proves a win under the draw rules, before anyone is told of it.
//!
//! The search prunes and shares results between lines, and the solver's tables know no draw rules,
//! so either one only *guides*. The proof plays every defence out to the end of the game, with the
//! draw counters and the game's history.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use draughts_core::{Color, Game, Move, Position};

use super::node::{Node, Repeats, sound_moves};

/// The length of a win that cannot be forced.
pub(super) const NEVER: u32 = u32::MAX;
/// Keeps the keys that include a clock apart from those that do not.
const CLOCKED: u64 = 0x5851_f42d_4c95_7f2d;

/// A search or a proof ran into a limit.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// Says where to look for a win. A method that gives [`Stopped`] ends the proof.
#[expect(clippy::missing_errors_doc, reason = "the trait says it")]
pub trait Guide {
    /// Hears of each node that the proof works on, parents first, and may end the proof.
    fn visit(&mut self, node: &Node) -> Result<(), Stopped>;

    /// The winner needs at least this many plies from here.
    fn fewest_plies(&self, position: &Position) -> u32;

    /// The winner's only move worth trying, or `None` to have them all tried.
    fn winning_move(&mut self, node: &Node, within: u32) -> Result<Option<Move>, Stopped>;
}

/// Whether a win can be forced within some number of plies.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    /// It can, in this many at most.
    Won(u32),
    /// It cannot, and takes at least this many. That holds only if the guide had every move tried.
    Needs(u32),
}

#[derive(Clone, Copy, Debug)]
struct Win {
    plies: u16,
    /// The winner's move, by its place among the sound moves.
    place: u16,
}

/// What has been proved under one rule set. It stays true from move to move.
#[derive(Clone, Debug, Default)]
pub struct Lemmas {
    wins: HashMap<u64, Win>,
    needs: HashMap<u64, u32>,
}

impl Lemmas {
    pub(super) fn len(&self) -> usize {
        self.wins.len() + self.needs.len()
    }

    /// Keeps only the wins, for a guide that now knows more.
    pub fn forget_failures(&mut self) {
        self.needs.clear();
    }
}

/// The work on one side's win in one game.
#[derive(Debug)]
pub struct Proof<'a, G> {
    guide: G,
    lemmas: &'a mut Lemmas,
    repeats: Repeats,
    winner: Color,
    /// How many lemmas there may be.
    room: usize,
}

impl<'a, G: Guide> Proof<'a, G> {
    /// It gives up once there are `room` lemmas.
    pub fn new(game: &Game, winner: Color, guide: G, lemmas: &'a mut Lemmas, room: usize) -> Self {
        Self {
            guide,
            lemmas,
            repeats: Repeats::of(game),
            winner,
            room,
        }
    }

    /// Whether the winner can force the win within so many plies, which must fit 16 bits.
    pub(super) fn prove(&mut self, node: &Node, within: u32) -> Result<Verdict, Stopped> {
        if let Some(winner) = node.position.winner() {
            return Ok(match winner == self.winner {
                true => Verdict::Won(0),
                false => Verdict::Needs(NEVER),
            });
        }
        let fewest = self.fewest_plies(node).max(1);
        if fewest > within {
            return Ok(Verdict::Needs(fewest));
        }
        match self.known_win(node).map(|win| win.plies.into()) {
            Some(plies) if plies <= within => return Ok(Verdict::Won(plies)),
            _ if self.lemmas.len() >= self.room => return Err(Stopped),
            _ => self.guide.visit(node)?,
        }
        let verdict = if node.position.turn() == self.winner {
            self.attack(node, within)?
        } else {
            self.defend(node, within)?
        };
        if let Verdict::Needs(plies) = verdict {
            self.lemmas.needs.insert(self.keys(node)[1], plies);
        }
        Ok(verdict)
    }

    /// One move must win.
    fn attack(&mut self, node: &Node, within: u32) -> Result<Verdict, Stopped> {
        let hint = self.guide.winning_move(node, within)?;
        let mut moves = self.moves(node);
        moves.retain(|&(_, _, mv)| hint.is_none_or(|hint| hint == mv));
        let mut fewest = NEVER;
        for (_, place, mv) in moves {
            match self.prove(&node.after(mv), within - 1)? {
                Verdict::Won(plies) => return Ok(self.learn_win(node, plies + 1, place)),
                Verdict::Needs(plies) => fewest = fewest.min(plies),
            }
        }
        Ok(Verdict::Needs(fewest.saturating_add(1)))
    }

    /// Every move must lose.
    fn defend(&mut self, node: &Node, within: u32) -> Result<Verdict, Stopped> {
        let mut longest = 0;
        for (_, _, mv) in self.moves(node).into_iter().rev() {
            match self.prove(&node.after(mv), within - 1)? {
                Verdict::Won(plies) => longest = longest.max(plies),
                Verdict::Needs(plies) => return Ok(Verdict::Needs(plies.saturating_add(1))),
            }
        }
        Ok(self.learn_win(node, longest + 1, 0))
    }

    /// The loser's move after which the winner is known to need longest.
    pub(super) fn best_defence(&self, node: &Node) -> Option<Move> {
        self.moves(node).last().map(|&(_, _, mv)| mv)
    }

    /// Whether the loser holds out for ever by always making its best known defence. Without a move
    /// limit, no number of plies can show that.
    pub(super) fn is_held(&mut self, root: &Node) -> Result<bool, Stopped> {
        let (mut waiting, mut seen) = (vec![*root], HashSet::new());
        while let Some(node) = waiting.pop() {
            let is_won = node.position.winner() == Some(self.winner);
            if is_won || self.known_win(&node).is_some() || seen.len() >= self.room {
                return Ok(false);
            }
            self.guide.visit(&node)?;
            let moves = self.moves(&node);
            let is_attack = node.position.turn() == self.winner;
            let followed = if is_attack { moves.len() } else { 1 };
            for &(fewest, _, mv) in moves.iter().rev().take(followed) {
                let child = node.after(mv);
                if fewest != NEVER && seen.insert(self.keys(&child)[1]) {
                    waiting.push(child);
                }
            }
        }
        Ok(true)
    }

    /// The longest line of the proof that the game is won within so many plies. It ends the game.
    pub fn line(&mut self, game: &Game, within: u32) -> Option<Vec<Move>> {
        let mut line = self.line_backward(&Node::root(game), within).ok()?;
        line.reverse();
        // A proof that is not the shortest may go round in a circle on its way.
        let mut played = game.clone();
        let is_legal = line.iter().all(|&mv| played.play(mv).is_ok());
        is_legal.then_some(line)
    }

    fn line_backward(&mut self, node: &Node, within: u32) -> Result<Vec<Move>, Stopped> {
        let plies = self.proven_plies(node, within)?;
        let Some(win) = self.known_win(node).filter(|_| plies > 0) else {
            return Ok(Vec::new());
        };
        let moves = self.moves(node);
        let is_attack = node.position.turn() == self.winner;
        loop {
            self.guide.visit(node)?;
            let mut choices = Vec::new();
            for &(fewest, place, mv) in &moves {
                if !is_attack || place == win.place {
                    let plies = self.proven_plies(&node.after(mv), plies - 1)?;
                    choices.push(((plies, fewest), mv));
                }
            }
            let longest = choices.into_iter().max_by_key(|&(length, _)| length);
            let ((expected, _), mv) = longest.ok_or(Stopped)?;
            let mut line = self.line_backward(&node.after(mv), expected)?;
            // Otherwise part of it has since been proved shorter, and another may be the longest.
            if line.len() == expected as usize {
                line.push(mv);
                self.learn_win(node, expected + 1, win.place);
                return Ok(line);
            }
        }
    }

    fn proven_plies(&mut self, node: &Node, within: u32) -> Result<u32, Stopped> {
        match self.prove(node, within)? {
            Verdict::Won(plies) => Ok(plies),
            Verdict::Needs(_) => Err(Stopped),
        }
    }

    /// Each move with the fewest plies that the win takes after it and its place, quickest first.
    #[inline(never)]
    fn moves(&self, node: &Node) -> Vec<(u32, u16, Move)> {
        let moves = (0..=u16::MAX).zip(sound_moves(&node.position));
        let rated = moves.map(|(place, mv)| (self.fewest_plies(&node.after(mv)), place, mv));
        let mut rated = Vec::from_iter(rated);
        rated.sort_unstable_by_key(|&(plies, place, _)| (plies, Reverse(place)));
        rated
    }

    fn fewest_plies(&self, node: &Node) -> u32 {
        let is_repeated = node.ply > 0 && self.repeats.contains(node.hash);
        if (is_repeated || node.clock.draw().is_some()) && node.position.winner().is_none() {
            return NEVER;
        }
        let known = self.lemmas.needs.get(&self.keys(node)[1]).copied();
        known
            .unwrap_or(0)
            .max(self.guide.fewest_plies(&node.position))
    }

    /// A node's key without its draw counters, and with them.
    fn keys(&self, node: &Node) -> [u64; 2] {
        let key = node.hash ^ self.repeats.key(node);
        let key = match self.winner {
            Color::White => key,
            Color::Black => !key,
        };
        // Where no limit applies the counters mean nothing, and would hide that play goes round.
        let limit = node.clock.plies_left(&node.position);
        [key, key ^ limit.map_or(0, |_| node.clock.key()) ^ CLOCKED]
    }

    /// A win that ends before any running counter does is good whatever the counters are.
    fn known_win(&self, node: &Node) -> Option<Win> {
        let [anytime, now] = self.keys(node).map(|key| self.lemmas.wins.get(&key));
        let anytime = anytime.filter(|win| u32::from(win.plies) <= node.plies_left());
        anytime.or(now).copied()
    }

    fn learn_win(&mut self, node: &Node, plies: u32, place: u16) -> Verdict {
        let key = self.keys(node)[usize::from(plies > node.plies_left())];
        let win = Win {
            plies: plies as u16,
            place,
        };
        self.lemmas.wins.insert(key, win);
        Verdict::Won(plies)
    }
}
