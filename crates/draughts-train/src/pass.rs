//! The way of some positions through a model: forward to their values, and back to the gradient.
//!
//! It takes a group of positions through one block at a time, whose weights then stay in the CPU's
//! nearest cache.

use std::array::from_fn;

use draughts_core::Color;
use draughts_engine::tuning::{BLOCK, Block, CEILING, HIDDEN, ROWS};

use crate::model::{Layers, Model};

/// The most positions in one pass. A word has a bit for both views of each.
pub(crate) const GROUP: usize = 32;

type Lanes = [f32; BLOCK];

/// Lanes for each position of a group: from the view of the side to move, and from the other.
#[derive(Clone)]
#[repr(align(64))]
struct Views([[Lanes; 2]; GROUP]);

const BLANK: Views = Views([[[0.0; BLOCK]; 2]; GROUP]);

/// What the last positions gave on their way forward.
#[derive(Default)]
pub(crate) struct Pass {
    /// For each position: its rows, as the side to move sees them and as the other side does.
    active: [Vec<[u16; 2]>; GROUP],
    /// The clipped sums of each block.
    clipped: Vec<Views>,
    hidden: [[f32; HIDDEN]; GROUP],
    log_odds: Vec<f32>,
}

impl Pass {
    /// The log-odds of a point for the side to move.
    pub(crate) fn log_odds(&mut self, model: &Model, pieces: [u64; 4], turn: Color) -> f32 {
        self.forward(model, [(pieces, turn)])[0]
    }

    /// The log-odds in each of at most [`GROUP`] positions.
    pub(crate) fn forward(
        &mut self,
        model: &Model,
        positions: impl IntoIterator<Item = ([u64; 4], Color)>,
    ) -> &[f32] {
        let layers = &model.layers;
        self.log_odds.clear();
        for ((pieces, turn), active) in positions.into_iter().zip(&mut self.active) {
            let ((words, leads), own) = (
                model.inputs.words(pieces),
                usize::from(turn == Color::Black),
            );
            active.clear();
            (model.inputs).for_each(words, |rows| active.push([rows[own], rows[1 - own]]));
            let material =
                model.material[0] * leads[0] as f32 + model.material[1] * leads[1] as f32;
            self.log_odds
                .push(layers.turn[0] + [material, -material][own]);
        }
        let active = &self.active[..self.log_odds.len()];
        self.clipped.resize(layers.blocks.len(), BLANK);
        self.hidden[..active.len()].fill(layers.hidden_bias);
        for (block, Views(clipped)) in layers.blocks.iter().zip(&mut self.clipped) {
            for (active, clipped) in active.iter().zip(&mut *clipped) {
                for (view, clipped) in clipped.iter_mut().enumerate() {
                    let sum = total(
                        active
                            .iter()
                            .map(|rows| (&block.rows[usize::from(rows[view])], 1.0)),
                    );
                    *clipped = from_fn(|lane| sum[lane].clamp(0.0, CEILING.into()));
                }
            }
            for (hidden, clipped) in self.hidden.iter_mut().zip(&clipped[..active.len()]) {
                for (neuron, weights) in hidden.iter_mut().zip(&block.onward) {
                    *neuron += dot(clipped, weights);
                }
            }
        }
        for (log_odds, hidden) in self.log_odds.iter_mut().zip(&mut self.hidden) {
            for (neuron, weight) in hidden.iter_mut().zip(layers.output) {
                *neuron = neuron.max(0.0);
                *log_odds += *neuron * weight;
            }
        }
        &self.log_odds
    }

    /// Adds the gradient of each value of the last [`forward`](Self::forward), times its slope.
    pub(crate) fn backward(&self, model: &Model, slopes: &[f32], gradient: &mut Layers) {
        let (mut at_hidden, mut users) = ([[0.0; HIDDEN]; GROUP], [0_u64; ROWS]);
        for (place, (&slope, hidden)) in slopes.iter().zip(&self.hidden).enumerate() {
            gradient.turn[0] += slope;
            for neuron in 0..HIDDEN {
                let passed = f32::from(hidden[neuron] > 0.0) * slope * model.layers.output[neuron];
                gradient.output[neuron] += slope * hidden[neuron];
                gradient.hidden_bias[neuron] += passed;
                at_hidden[place][neuron] = passed;
            }
            for rows in &self.active[place] {
                users[usize::from(rows[0])] |= 1 << (2 * place);
                users[usize::from(rows[1])] |= 2 << (2 * place);
            }
        }
        let blocks = model.layers.blocks.iter().zip(&mut gradient.blocks);
        for ((block, gradient), clipped) in blocks.zip(&self.clipped) {
            back_through(block, clipped, &at_hidden[..slopes.len()], &users, gradient);
        }
    }
}

/// Adds to one block's gradient. `users` has a bit for each view in which a row was summed.
#[inline(never)]
fn back_through(
    block: &Block<f32>,
    Views(clipped): &Views,
    at_hidden: &[[f32; HIDDEN]],
    users: &[u64; ROWS],
    gradient: &mut Block<f32>,
) {
    let mut at_sums = BLANK;
    for view in 0..2 {
        for (neuron, onward) in gradient.onward.iter_mut().enumerate() {
            let terms = clipped.iter().zip(at_hidden);
            add(
                &mut onward[view],
                &total(terms.map(|(sums, slopes)| (&sums[view], slopes[neuron]))),
                1.0,
            );
        }
        for (place, (sums, &slopes)) in clipped.iter().zip(at_hidden).enumerate() {
            let back = total(
                block
                    .onward
                    .iter()
                    .map(|weights| &weights[view])
                    .zip(slopes),
            );
            let is_open = |sum: f32| (0.0 < sum) & (sum < CEILING.into());
            at_sums.0[place][view] = from_fn(|lane| {
                if is_open(sums[view][lane]) {
                    back[lane]
                } else {
                    0.0
                }
            });
        }
    }
    for (row, mut users) in gradient
        .rows
        .iter_mut()
        .zip(users.iter().copied())
        .filter(|(_, users)| *users != 0)
    {
        let mut sum = *row;
        while users != 0 {
            add(
                &mut sum,
                &at_sums.0.as_flattened()[users.trailing_zeros() as usize],
                1.0,
            );
            users &= users - 1;
        }
        *row = sum;
    }
}

/// The sum of some lanes, each times a factor.
#[inline(always)]
fn total<'a>(terms: impl Iterator<Item = (&'a Lanes, f32)>) -> Lanes {
    let mut sum = [0.0; BLOCK];
    for (lanes, times) in terms {
        add(&mut sum, lanes, times);
    }
    sum
}

#[inline(always)]
fn add(into: &mut Lanes, lanes: &Lanes, times: f32) {
    for lane in 0..BLOCK {
        into[lane] += times * lanes[lane];
    }
}

/// It adds halves together, since the compiler may not reorder one long sum.
#[inline(never)]
fn dot(a: &[Lanes; 2], b: &[Lanes; 2]) -> f32 {
    let mut sums: Lanes = from_fn(|lane| a[0][lane] * b[0][lane] + a[1][lane] * b[1][lane]);
    for half in [32, 16, 8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[half + lane];
        }
    }
    sums[0]
}

#[cfg(test)]
mod tests {
    use draughts_core::{Variant, random_openings};
    use draughts_engine::tuning::pieces;

    use super::*;

    #[test]
    fn the_gradient_is_what_a_small_change_of_each_weight_gives() {
        let mut model = Model::new(Variant::RUSSIAN, 1);
        model.widen(2, 2);
        let games = (8..13).flat_map(|plies| random_openings(Variant::RUSSIAN, plies, 1).take(1));
        let positions =
            Vec::from_iter(games.map(|game| (pieces(game.position()), game.position().turn())));
        let (slopes, mut pass) = ([1.0, -0.5, 0.25, 2.0, -1.0], Pass::default());
        let mut gradient = model.layers.zeroed();
        pass.forward(&model, positions.clone());
        pass.backward(&model, &slopes, &mut gradient);

        let mut moved = |place: usize, by: f32| -> f32 {
            *model.layers.slices().flatten().nth(place).unwrap() += by;
            let values = pass.forward(&model, positions.clone());
            values
                .iter()
                .zip(slopes)
                .map(|(value, slope)| value * slope)
                .sum()
        };
        let all = Vec::from_iter(gradient.slices().flatten().map(|slope| *slope).enumerate());
        let (most, last) = all.split_at(all.len() - 2 * HIDDEN - 1);
        let mut steep = 0;
        for &(place, slope) in most.iter().step_by(101).chain(last) {
            let measured = (moved(place, 5e-4) - moved(place, -1e-3)) / 1e-3;
            moved(place, 5e-4);
            assert!(
                (measured - slope).abs() < 0.004,
                "{place}: {measured} {slope}"
            );
            steep += usize::from(slope.abs() > 0.02);
        }
        assert!(steep > 20, "{steep}");
    }
}
