//! The stored form of weights. `docs/engine.md` describes it, and every version stays readable.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::inputs::ROWS;
use super::network::{BLOCK, Block, HIDDEN, MOST_BLOCKS, Network, Scope};

const MAGIC: &[u8] = b"draughts-weights";
const VERSION: u16 = 1;
/// No file is larger, packed or unpacked.
pub(super) const MOST_BYTES: usize = 1 << 20;

/// What is wrong with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("it is not a file of weights")]
    Foreign,
    #[error("it has format {0}, and this version reads format {VERSION}")]
    Version(u16),
    #[error("it is cut short")]
    Short,
    #[error("it goes on after the end of the weights")]
    Long,
    #[error("it is damaged: its checksum is wrong")]
    Checksum,
    #[error("it is damaged: it cannot be unpacked")]
    Packing,
    #[error("it is damaged: {0}")]
    Content(&'static str),
}

impl Network {
    /// Every weight, in the order in which they are stored.
    pub(super) fn numbers(&mut self) -> impl Iterator<Item = &mut i16> {
        let blocks = self.blocks.iter_mut().flat_map(|block| {
            let onward = block.onward.as_flattened_mut();
            block.rows.iter_mut().chain(onward).flatten()
        });
        let rest = self.hidden_bias.iter_mut().chain(&mut self.output);
        blocks
            .chain(rest)
            .chain(&mut self.direct)
            .chain([&mut self.man])
    }

    /// One that finds every position even.
    pub fn blank(scope: Scope, blocks: usize) -> Self {
        let block = Block {
            rows: [[0; BLOCK]; ROWS],
            onward: [[[0; BLOCK]; 2]; HIDDEN],
        };
        Self {
            scope,
            blocks: vec![block; blocks],
            hidden_bias: [0; HIDDEN],
            output: [0; HIDDEN],
            direct: [0; 3],
            man: 1,
        }
    }

    /// Its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (scope, blocks) = (self.scope, self.blocks.len() as u8);
        let mut body = vec![
            scope.size,
            scope.is_diagonal.into(),
            scope.is_giveaway.into(),
            blocks,
        ];
        // With the sign in the lowest bit, nearly every high byte is zero.
        let zigzag = |number: &mut i16| ((*number << 1) ^ (*number >> 15)).to_le_bytes();
        let numbers = Vec::from_iter(self.clone().numbers().map(zigzag));
        for byte in 0..2 {
            body.extend(numbers.iter().map(|number| number[byte]));
        }
        let packed = compress_to_vec_zlib(&body, 9);
        let length = (packed.len() as u32).to_le_bytes();
        [MAGIC, &VERSION.to_le_bytes(), &length, &packed].concat()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, Flaw> {
        let body = unpack(bytes)?;
        let Some((&[size, diagonal @ 0..=1, giveaway @ 0..=1, blocks], planes)) =
            body.split_first_chunk()
        else {
            return Err(Flaw::Content("it names no board and goal"));
        };
        if !(1..=MOST_BLOCKS).contains(&blocks.into()) {
            return Err(Flaw::Content("its network has no usable width"));
        }
        let scope = Scope {
            size,
            is_diagonal: diagonal == 1,
            is_giveaway: giveaway == 1,
        };
        let mut network = Self::blank(scope, blocks.into());
        if planes.len() != 2 * network.numbers().count() {
            return Err(Flaw::Content("it has the wrong number of weights"));
        }
        let (lows, highs) = planes.split_at(planes.len() / 2);
        for (number, (&low, &high)) in network.numbers().zip(lows.iter().zip(highs)) {
            let zigzag = u16::from_le_bytes([low, high]);
            *number = (zigzag >> 1) as i16 ^ -((zigzag & 1) as i16);
        }
        if network.man <= 0 {
            return Err(Flaw::Content("it gives a man no worth"));
        }
        Ok(network)
    }
}

fn unpack(bytes: &[u8]) -> Result<Vec<u8>, Flaw> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(Flaw::Foreign)?;
    let (&version, rest) = rest.split_first_chunk().ok_or(Flaw::Short)?;
    let version = u16::from_le_bytes(version);
    if version != VERSION {
        return Err(Flaw::Version(version));
    }
    let (&length, packed) = rest.split_first_chunk().ok_or(Flaw::Short)?;
    let length = u32::from_le_bytes(length) as usize;
    if packed.len() != length {
        return Err(if packed.len() < length {
            Flaw::Short
        } else {
            Flaw::Long
        });
    }
    decompress_to_vec_zlib_with_limit(packed, MOST_BYTES).map_err(|error| match error.status {
        TINFLStatus::Adler32Mismatch => Flaw::Checksum,
        _ => Flaw::Packing,
    })
}
