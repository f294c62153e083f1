//! Solves one material, backward from the results that are already known.
//!
//! A capture or a crowning leaves the material, for a table that is finished. Every other move is
//! *quiet*. One pass forward takes the value of the first kind and counts the second. Results then
//! spread back along the quiet moves, nearest first; what they never reach is drawn.

use draughts_core::{Color, KingRange, Position, Rules};

use super::material::{Material, Placements, index};
use super::{Tables, one_ply_earlier};
use crate::grid::{DIRECTIONS, Grid, View, each_bit};
use crate::score::{Value, WIN, stuck};

/// How many entries pass between two looks at the clock.
const POLL: usize = 1 << 12;

/// The work on one material with one side to move.
struct Half {
    placements: Placements,
    /// The value of the best move whose result is known.
    best: Vec<i16>,
    /// How many quiet moves have no result yet.
    open: Vec<u8>,
    /// The decided entries that have still to be passed back, by their distance in plies.
    decided: Vec<Vec<u32>>,
}

/// The tables of `material` and, unless that is the same, of its opposite. `None` if told to stop.
pub(super) fn solve<R: Rules>(
    rules: R,
    material: Material,
    finished: &Tables,
    stop: &dyn Fn() -> bool,
) -> Option<Vec<Vec<i16>>> {
    let grid = Grid::of(rules.variant().geometry());
    let flying = rules.variant().king_range() == KingRange::Flying;
    let mut materials = vec![material, material.opposite()];
    materials.dedup();
    let start = |&material| Half::start(rules, material, finished, stop);
    let mut halves: Vec<Half> = materials.iter().map(start).collect::<Option<_>>()?;

    let mut plies = 0;
    while halves.iter().any(|half| plies < half.decided.len()) {
        for side in 0..halves.len() {
            let other = halves.len() - 1 - side;
            let entries = halves[side].decided.get_mut(plies).map(std::mem::take);
            for (done, entry) in entries.into_iter().flatten().enumerate() {
                if done % POLL == 0 && stop() {
                    return None;
                }
                let value = Value::from(halves[side].best[entry as usize]);
                // Otherwise a quicker win turned up, and has been passed back already.
                if distance(value) == plies {
                    let view = halves[side].placements.view(entry).opposite(grid);
                    each_move_back(view, grid, flying, |before| {
                        halves[other].learn(index(before, grid), one_ply_earlier(value));
                    });
                }
            }
        }
        plies += 1;
    }
    Some(halves.into_iter().map(Half::finish).collect())
}

impl Half {
    fn start<R: Rules>(
        rules: R,
        material: Material,
        finished: &Tables,
        stop: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let grid = Grid::of(rules.variant().geometry());
        let entries = material.entries(grid);
        let mut half = Self {
            placements: Placements::new(material, grid),
            best: vec![0; entries],
            open: vec![0; entries],
            decided: Vec::new(),
        };
        for entry in 0..entries {
            if entry % POLL == 0 && stop() {
                return None;
            }
            let Some(position) = position(rules, half.placements.view(entry as u32), material)
            else {
                continue;
            };
            let moves = position.legal_moves();
            let mut best = if moves.is_empty() {
                stuck(rules.variant())
            } else {
                -WIN
            };
            let mut open = 0;
            for &mv in &moves {
                if mv.is_capture() || mv.crowns() {
                    best = best.max(finished.after(&position, mv));
                } else {
                    open += 1;
                }
            }
            (half.best[entry], half.open[entry]) = (best as i16, open);
            if best > 0 || (best < 0 && open == 0) {
                half.decide(entry);
            }
        }
        Some(half)
    }

    /// Takes in the value of one quiet move.
    #[inline]
    fn learn(&mut self, entry: usize, value: Value) {
        // The move was never counted: a capture had to be made instead.
        if self.open[entry] == 0 {
            return;
        }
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

/// The position, unless pieces overlap or a man stands where it would be a king.
#[inline]
fn position<R: Rules>(rules: R, view: View, material: Material) -> Option<Position<R>> {
    // `from_bitboards` would refuse these too, but at the cost of a message.
    let grid = Grid::of(rules.variant().geometry());
    let occupied = grid.board ^ view.empty(grid);
    if occupied.count_ones() as usize != material.pieces()
        || (view.men & grid.far_rank()) | (view.their_men & grid.ranks[0]) != 0
    {
        return None;
    }
    let words = view.words();
    Position::from_bitboards(rules, Color::White, |piece| {
        words[2 * usize::from(piece.color() == Color::Black) + usize::from(piece.is_king())]
    })
    .ok()
}

/// Visits each position from which the viewer reaches `view` by a quiet move.
#[inline]
fn each_move_back(view: View, grid: &Grid, flying: bool, mut visit: impl FnMut(View)) {
    let empty = view.empty(grid);
    for man in each_bit(view.men) {
        for direction in grid.man_directions() {
            let from = grid.step(man, direction ^ 2) & empty;
            if from != 0 {
                let men = view.men ^ man ^ from;
                visit(View { men, ..view });
            }
        }
    }
    for king in each_bit(view.kings) {
        for direction in DIRECTIONS {
            let mut from = grid.step(king, direction) & empty;
            while from != 0 {
                let kings = view.kings ^ king ^ from;
                visit(View { kings, ..view });
                from = if flying {
                    grid.step(from, direction) & empty
                } else {
                    0
                };
            }
        }
    }
}
