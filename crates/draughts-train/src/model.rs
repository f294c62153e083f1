//! The engine's network in floating point.

use std::array::from_fn;

use draughts_core::{Goal, KingRange, Variant};
use draughts_engine::tuning::{BLOCK, Block, HIDDEN, INPUT_ONE, Inputs, Network, ONE, ROWS, Scope};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The log-odds of a man, where a man has no steady worth.
pub(crate) const USUAL_MAN: f32 = 1.5;

/// Something for each weight that is learnt.
#[derive(Clone)]
pub(crate) struct Layers {
    pub(crate) blocks: Vec<Block<f32>>,
    pub(crate) hidden_bias: [f32; HIDDEN],
    pub(crate) output: [f32; HIDDEN],
    pub(crate) turn: [f32; 1],
}

impl Layers {
    pub(crate) fn slices(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let blocks = self.blocks.iter_mut().flat_map(|block| {
            let onward = block.onward.as_flattened_mut();
            [block.rows.as_flattened_mut(), onward.as_flattened_mut()]
        });
        blocks.chain([&mut self.hidden_bias[..], &mut self.output, &mut self.turn])
    }

    pub(crate) fn zeroed(&self) -> Self {
        let mut zeroed = self.clone();
        zeroed.slices().for_each(|slice| slice.fill(0.0));
        zeroed
    }
}

pub(crate) struct Model {
    pub(crate) layers: Layers,
    scope: Scope,
    pub(crate) inputs: Inputs,
    /// The log-odds of a spare man and a spare king. They are not learnt, so that more is still
    /// better where every game is won anyway.
    pub(crate) material: [f32; 2],
    /// The log-odds that are shown as one man.
    pub(crate) man: f32,
}

impl Model {
    /// One that knows material, and has small random weights besides.
    pub(crate) fn new(variant: Variant, seed: u64) -> Self {
        let mut model = Self::of(&Network::blank(Scope::of(variant), 0), variant);
        model.widen(1, seed);
        let is_flying = variant.king_range() == KingRange::Flying;
        if variant.goal() != Goal::Giveaway {
            model.material = [0.8, if is_flying { 1.8 } else { 1.1 }];
        }
        model.layers.hidden_bias = [0.2; HIDDEN];
        model.layers.output = from_fn(|neuron| [0.2, -0.2][neuron % 2]);
        model.man = USUAL_MAN;
        model
    }

    pub(crate) fn of(network: &Network, variant: Variant) -> Self {
        let real = |weight: i16| f32::from(weight) / f32::from(ONE);
        let input = |weight: i16| f32::from(weight) / f32::from(INPUT_ONE);
        let [turn, man, king] = network.direct.map(real);
        Self {
            layers: Layers {
                blocks: Vec::from_iter(network.blocks.iter().map(|b| convert(b, input, real))),
                hidden_bias: network.hidden_bias.map(real),
                output: network.output.map(real),
                turn: [turn],
            },
            scope: network.scope,
            inputs: Inputs::new(variant.geometry()),
            material: [man, king],
            man: real(network.man),
        }
    }

    /// Rounded for the engine.
    pub(crate) fn network(&self) -> Network {
        let whole = |weight: f32| (weight * f32::from(ONE)).round() as i16;
        let input = |weight: f32| (weight * f32::from(INPUT_ONE)).round() as i16;
        let layers = &self.layers;
        Network {
            scope: self.scope,
            blocks: Vec::from_iter(layers.blocks.iter().map(|b| convert(b, input, whole))),
            hidden_bias: layers.hidden_bias.map(whole),
            output: layers.output.map(whole),
            direct: [layers.turn[0], self.material[0], self.material[1]].map(whole),
            man: whole(self.man),
        }
    }

    /// Adds random blocks until it has this many. They change its values little.
    pub(crate) fn widen(&mut self, blocks: usize, seed: u64) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (squares, size) = (usize::from(self.scope.size).pow(2), [0.1, 0.03]);
        let squares = if self.scope.is_diagonal {
            squares / 2
        } else {
            squares
        };
        while self.layers.blocks.len() < blocks {
            let mut lanes = |size: f32| from_fn(|_| random.random_range(-size..size));
            let rows = from_fn(|row| match (row < ROWS - 64, row % 64 < squares) {
                (true, true) => lanes(size[0]),
                (true, false) => [0.0; BLOCK],
                // The counts start as a bias, which keeps most neurons alive.
                (false, _) => [0.06; BLOCK],
            });
            let onward = from_fn(|_| from_fn(|_| lanes(size[1])));
            self.layers.blocks.push(Block { rows, onward });
        }
    }
}

fn convert<A: Copy, B>(
    block: &Block<A>,
    row: impl Fn(A) -> B,
    onward: impl Fn(A) -> B,
) -> Block<B> {
    Block {
        rows: block.rows.each_ref().map(|lanes| lanes.map(&row)),
        onward: block
            .onward
            .map(|views| views.map(|lanes| lanes.map(&onward))),
    }
}
