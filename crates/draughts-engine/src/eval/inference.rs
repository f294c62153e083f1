//! A network at work.

use std::array::from_fn;
use std::sync::Arc;

use draughts_core::{Color, Position, Variant, raw};

use super::inputs::{Inputs, WORDS};
use super::network::{BLOCK, Block, CEILING, HIDDEN, INPUT_ONE, Network, ONE};
use crate::score::Value;

/// More than two full boards have inputs.
const MOST_CHANGES: usize = 256;

/// A block's sums: from White's view, and from Black's.
#[derive(Clone, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Sums(pub(super) [[i16; BLOCK]; 2]);

/// An input that has come or gone.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Change {
    /// For each view.
    pub(super) rows: [u16; 2],
    /// 1 or -1.
    pub(super) sign: i16,
}

/// It keeps the sums of the last position, and changes only the inputs that differ, so the search
/// need not tell it of moves.
#[derive(Clone)]
pub(super) struct Inference {
    network: Arc<Network>,
    inputs: Inputs,
    words: [u64; WORDS],
    sums: Vec<Sums>,
    changes: [Change; MOST_CHANGES],
    /// Turns log-odds into hundredths of a man, times 2 to the 32.
    scale: i64,
    #[cfg(target_arch = "x86_64")]
    kernel: Option<super::x86::Kernel>,
}

impl Inference {
    pub(super) fn new(network: Arc<Network>, variant: Variant) -> Self {
        Self {
            inputs: Inputs::of(variant.geometry(), raw::squares(variant.geometry())),
            words: [0; WORDS],
            sums: vec![Sums([[0; BLOCK]; 2]); network.blocks.len()],
            changes: [Change::default(); MOST_CHANGES],
            scale: (100 << 32) / i64::from(network.man),
            network,
            #[cfg(target_arch = "x86_64")]
            kernel: super::x86::Kernel::available().last(),
        }
    }

    /// The worth of a position to the side to move, by the fastest code that this CPU can run.
    #[inline]
    pub(super) fn evaluate(&mut self, position: &Position) -> Value {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = self.kernel {
            return kernel.evaluate(self, position);
        }
        self.evaluate_portably(position)
    }

    /// The same on any CPU.
    #[inline(never)]
    pub(super) fn evaluate_portably(&mut self, position: &Position) -> Value {
        self.evaluate_by(position, hidden_sums)
    }

    /// With a kernel that does what [`hidden_sums`] does.
    #[inline(always)]
    pub(super) fn evaluate_by(
        &mut self,
        position: &Position,
        kernel: impl FnOnce(&[Block], &mut [Sums], &[Change], bool) -> [i32; HIDDEN],
    ) -> Value {
        let (words, leads) = self.inputs.words(raw::words_by_color(position));
        let count = self.list_changes(words);
        let (network, is_black) = (&*self.network, position.turn() == Color::Black);
        let changes = &self.changes[..count];
        let hidden = kernel(&network.blocks, &mut self.sums, changes, is_black);

        let mut log_odds = 0;
        for (neuron, sum) in hidden.into_iter().enumerate() {
            let active = sum / i32::from(INPUT_ONE) + i32::from(network.hidden_bias[neuron]);
            log_odds += i64::from(active.max(0)) * i64::from(network.output[neuron]);
        }
        let [turn, man, king] = network.direct;
        let material = i32::from(man) * leads[0] + i32::from(king) * leads[1];
        let direct = i32::from(turn) + if is_black { -material } else { material };
        let log_odds = log_odds / i64::from(ONE) + i64::from(direct);
        (log_odds.saturating_mul(self.scale) / (1 << 32)) as Value
    }

    /// Lists how these words differ from the last, and gives the number of changes.
    #[inline(always)]
    fn list_changes(&mut self, words: [u64; WORDS]) -> usize {
        let mut count = 0;
        for (word, now) in words.into_iter().enumerate() {
            let mut changed = now ^ self.words[word];
            let end = count + changed.count_ones() as usize;
            // The number is hard to predict, so they are written in fours, and the spare ones are
            // written over. Kings seldom change at all.
            while word % 2 == 0 || count < end {
                for _ in 0..4 {
                    let bit = changed.trailing_zeros() % 64;
                    self.changes[count % MOST_CHANGES] = Change {
                        rows: self.inputs.rows(word, bit),
                        sign: 2 * (now >> bit & 1) as i16 - 1,
                    };
                    (count, changed) = (count + 1, changed & changed.wrapping_sub(1));
                }
                if changed == 0 {
                    break;
                }
            }
            count = end;
        }
        self.words = words;
        count
    }
}

/// Brings the sums up to date, and gives what each hidden neuron gets from them. Sums wrap, since a
/// file may hold any weights.
#[inline(always)]
fn hidden_sums(
    blocks: &[Block],
    sums: &mut [Sums],
    changes: &[Change],
    is_black: bool,
) -> [i32; HIDDEN] {
    let mut hidden = [0_i32; HIDDEN];
    for (block, sums) in blocks.iter().zip(sums) {
        let mut clipped = [[0; BLOCK]; 2];
        for (view, sum) in sums.0.iter_mut().enumerate() {
            let mut new = *sum;
            for change in changes {
                let row = &block.rows[usize::from(change.rows[view])];
                for (sum, weight) in new.iter_mut().zip(row) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(change.sign));
                }
            }
            *sum = new;
            clipped[view ^ usize::from(is_black)] =
                from_fn(|lane| new[lane].clamp(0, CEILING * INPUT_ONE));
        }
        for (neuron, weights) in hidden.iter_mut().zip(&block.onward) {
            *neuron = neuron.wrapping_add(dot(&clipped, weights));
        }
    }
    hidden
}

/// Inlined, it is unrolled before the compiler can see that it is a dot product.
#[inline(never)]
fn dot(a: &[[i16; BLOCK]; 2], b: &[[i16; BLOCK]; 2]) -> i32 {
    let (a, b, mut sum) = (a.as_flattened(), b.as_flattened(), 0_i32);
    for lane in 0..2 * BLOCK {
        sum = sum.wrapping_add(i32::from(a[lane]) * i32::from(b[lane]));
    }
    sum
}
