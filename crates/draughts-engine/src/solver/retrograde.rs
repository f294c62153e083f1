//! Solves one material, backward from the results that are already known.
//!
//! A capture or a crowning leaves the material, for a table that is finished. Every other move is
//! *quiet*. One pass forward takes the value of the first kind and counts the second. Results then
//! spread back along the quiet moves, nearest first; what they never reach is drawn.

use draughts_core::{Color, Rules, Variant};

use super::material::{Material, Placements};
use super::{Tables, one_ply_earlier};
use crate::proof::Stopped;
use crate::score::{Value, WIN, final_value};

/// How many entries pass between two looks at the clock.
const POLL: usize = 1 << 9;

/// The work on a material and its opposite. It can be stopped anywhere, and go on later.
#[derive(Clone)]
pub(super) struct Job {
    /// One, if the material is its own opposite.
    halves: Vec<Half>,
    /// The distance of the results that are being passed back.
    plies: usize,
}

/// The work on one material with one side to move.
#[derive(Clone)]
struct Half {
    material: Material,
    placements: Placements,
    /// For each entry that the pass forward has reached: the value of the best move whose result
    /// is known.
    best: Vec<i16>,
    /// How many quiet moves have no result yet.
    open: Vec<u8>,
    /// The decided entries that have still to be passed back, by their distance in plies.
    decided: Vec<Vec<u32>>,
}

impl Job {
    pub(super) fn new(material: Material, variant: Variant) -> Self {
        let mut materials = vec![material, material.opposite()];
        materials.dedup();
        let half = |material| {
            let placements = Placements::new(material, variant);
            Half {
                material,
                best: Vec::with_capacity(placements.len()),
                open: Vec::with_capacity(placements.len()),
                placements,
                decided: Vec::new(),
            }
        };
        Self {
            halves: materials.into_iter().map(half).collect(),
            plies: 0,
        }
    }

    pub(super) fn is_for(&self, material: Material) -> bool {
        self.halves.iter().any(|half| half.material == material)
    }

    /// Goes on until `stop` says so, or its tables can be added to `tables`.
    pub(super) fn work<R: Rules>(
        &mut self,
        rules: R,
        tables: &mut Tables,
        stop: &dyn Fn() -> bool,
    ) -> Result<(), Stopped> {
        let mut done = 0;
        let mut poll = || {
            done += 1;
            match done % POLL == 0 && stop() {
                true => Err(Stopped),
                false => Ok(()),
            }
        };
        for half in &mut self.halves {
            while half.best.len() < half.placements.len() {
                poll()?;
                half.add_entry(rules, tables);
            }
        }
        while (self.halves.iter()).any(|half| self.plies < half.decided.len()) {
            for side in 0..self.halves.len() {
                while let Some(entry) = self.halves[side].next_decided(self.plies) {
                    self.pass_back(rules, side, entry);
                    poll()?;
                }
            }
            self.plies += 1;
        }
        for half in self.halves.drain(..) {
            tables.insert(half.material, half.finish());
        }
        Ok(())
    }

    #[inline]
    fn pass_back<R: Rules>(&mut self, rules: R, side: usize, entry: u32) {
        let value = Value::from(self.halves[side].best[entry as usize]);
        // Otherwise a quicker win turned up, and has been passed back already.
        if distance(value) != self.plies {
            return;
        }
        let view = self.halves[side].placements.view(entry);
        let other = self.halves.len() - 1 - side;
        let other = &mut self.halves[other];
        // With Black to move here, the many positions before it need no turning.
        if let Some(position) = view.position(rules, Color::Black) {
            let whites = view.opposite(rules.variant().geometry());
            position.predecessors().for_each(|before| {
                let entry = whites.before(&before, &position).index(rules.variant());
                other.learn(entry, one_ply_earlier(value));
            });
        }
    }
}

impl Half {
    /// The pass forward, for the next entry.
    #[inline]
    fn add_entry<R: Rules>(&mut self, rules: R, finished: &Tables) {
        let entry = self.best.len();
        let view = self.placements.view(entry as u32);
        let view = Some(view).filter(|&view| self.placements.is_possible(view));
        let (mut best, mut open) = (0, 0);
        if let Some(position) = view.and_then(|view| view.position(rules, Color::White)) {
            let moves = position.legal_moves();
            best = match moves.is_empty() {
                true => final_value(&position),
                false => -WIN,
            };
            for &mv in &moves {
                if mv.is_capture() || mv.crowns() {
                    best = best.max(finished.after(&position, mv));
                } else {
                    open += 1;
                }
            }
        }
        self.best.push(best as i16);
        self.open.push(open);
        if best > 0 || (best < 0 && open == 0) {
            self.decide(entry);
        }
    }

    /// Takes in the value of one quiet move.
    #[inline]
    fn learn(&mut self, entry: usize, value: Value) {
        self.open[entry] -= 1;
        let before = Value::from(self.best[entry]);
        let best = before.max(value);
        self.best[entry] = best as i16;
        if best > before.max(0) || (best < 0 && self.open[entry] == 0) {
            self.decide(entry);
        }
    }

    fn decide(&mut self, entry: usize) {
        let plies = distance(self.best[entry].into());
        if self.decided.len() <= plies {
            self.decided.resize(plies + 1, Vec::new());
        }
        self.decided[plies].push(entry as u32);
    }

    #[inline]
    fn next_decided(&mut self, plies: usize) -> Option<u32> {
        let entries = self.decided.get_mut(plies)?;
        if entries.is_empty() {
            entries.shrink_to_fit();
        }
        entries.pop()
    }

    /// A move that never got a result holds the draw.
    fn finish(mut self) -> Vec<i16> {
        for (best, &open) in self.best.iter_mut().zip(&self.open) {
            if open > 0 {
                *best = (*best).max(0);
            }
        }
        self.best
    }
}

fn distance(value: Value) -> usize {
    (WIN - value.abs()) as usize
}
