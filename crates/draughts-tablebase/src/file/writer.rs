//! Compresses a solved ending, and saves it whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use super::coder::{Chance, Encoder};
use super::header::{Header, Side};
use super::model::{ANY, Model};
use super::tuning;
use crate::Error;
use crate::material::Material;
use crate::retrograde::Metric;
use crate::rules::simplest;
use crate::tables::{Table, Tables};
use crate::value::{Code, Contents, Tally, is_spoiled, to_code, without_distance};
use crate::workers::{Workers, in_parallel};

/// A larger block compresses better, and makes a probe wait longer when it is not in the cache.
const BLOCK_BITS: u8 = 13;
/// Few files of limits have any blocks, and those of Turkish are too large in smaller ones.
const LIMITS_BLOCK_BITS: u8 = 16;

/// A table, and what a file is to hold of it.
struct Source<'a> {
    table: &'a Table,
    contents: Contents,
    has_captures: bool,
    /// The entries of a block.
    size: u64,
}

enum Block {
    Sole(Code),
    Coded(Box<[u8]>),
}

impl Source<'_> {
    fn blocks(&self) -> u64 {
        self.table.shape.entries().div_ceil(self.size)
    }

    /// The codes of a block, or the one that serves for them all.
    fn block(&self, block: u64) -> Result<Vec<Code>, Code> {
        let entries = block * self.size..self.table.shape.entries().min((block + 1) * self.size);
        let held = |is_held: bool, code: Code| code | Code::from(!is_held).wrapping_neg();
        let codes = self
            .table
            .read(entries, |worth, is_quiet| match self.contents {
                Contents::Results => held(is_quiet, to_code(without_distance(worth))),
                Contents::Distances => held(is_quiet, to_code(worth)),
                Contents::Limits => {
                    let is_held = (worth != 0) & (is_quiet | self.has_captures);
                    held(is_held, is_spoiled(worth).into())
                }
            });
        let first = codes
            .iter()
            .copied()
            .min()
            .filter(|&code| code != ANY)
            .unwrap_or(0);
        match codes.iter().fold(true, |is_sole, &code| {
            is_sole & ((code == first) | (code == ANY))
        }) {
            true => Err(first),
            false => Ok(codes),
        }
    }

    /// About one block in `every`, and at most `most`. They are spread by the golden ratio, which no
    /// period of the table shares.
    fn samples(&self, every: u64, most: u64) -> Vec<Vec<Code>> {
        let wanted = self.blocks().div_ceil(every).min(most);
        let spread = |nth| (nth as f64 * 0.618_033_988_75).fract() * self.blocks() as f64;
        let tried = (1..=self.blocks().min(16 * wanted)).map(|nth| spread(nth) as u64);
        let mixed = tried.filter_map(|block| self.block(block).ok());
        mixed.take(wanted as usize).collect()
    }

    fn model(&self, per_rank: u64, threads: usize) -> (Model, Vec<Chance>) {
        let samples = self.samples(200, 32);
        let candidates = tuning::candidates(self.table.shape, per_rank, self.size);
        let weight = self.blocks() as f64 / samples.len().max(1) as f64;
        let has_distances = self.contents == Contents::Distances;
        let model = tuning::tune(candidates, has_distances, &samples, weight, threads);
        let chances = tuning::chances(&model, &self.samples(8, 400));
        (model, chances)
    }
}

/// `tallies` has one for each of the ending's turns.
pub(crate) fn write(
    path: &Path,
    tables: &Tables,
    ending: Material,
    contents: Contents,
    tallies: [Tally; 2],
    workers: &Workers<'_>,
) -> Result<(), Error> {
    let (board, is_limits) = (&tables.board, contents == Contents::Limits);
    let geometry = board.rules.geometry();
    let per_rank = u64::from(geometry.square_count() / geometry.size());
    let has_captures = is_limits && Metric::limits_captures(board, ending);
    let block_bits = if is_limits {
        LIMITS_BLOCK_BITS
    } else {
        BLOCK_BITS
    };
    let (mut sides, mut index, mut data) = (Vec::new(), Vec::new(), Vec::new());
    for (material, tally) in ending.turns().zip(tallies) {
        let source = Source {
            table: tables.of(material),
            contents,
            has_captures,
            size: 1 << block_bits,
        };
        let counts = tally.counts(contents);
        let (blocks, (model, chances)) = match is_limits && counts.has_only_draws() {
            true => (
                0,
                (Model::default(), tuning::chances(&Model::default(), &[])),
            ),
            false => (source.blocks(), source.model(per_rank, workers.threads)),
        };
        let mut blocks = Vec::from_iter((0..blocks).map(|_| Block::Sole(0)));
        let threads = workers.threads.min(blocks.len());
        in_parallel(threads, (0..).zip(&mut blocks), |(), (number, block)| {
            *block = source.block(number).map_or_else(Block::Sole, |mut codes| {
                let mut encoder = Encoder::new(&chances);
                (model.code(&mut encoder, &mut codes)).expect("no ending is that long");
                Block::Coded(encoder.finish())
            });
            workers.report(0)
        })?;

        index.extend(chances.into_iter().flat_map(u16::to_le_bytes));
        for block in blocks {
            let (bytes, word) = match block {
                Block::Sole(code) => (Box::default(), code.into()),
                Block::Coded(bytes) => (bytes.clone(), crc32fast::hash(&bytes)),
            };
            index.extend(
                [bytes.len() as u32, word]
                    .into_iter()
                    .flat_map(u32::to_le_bytes),
            );
            data.push(bytes);
        }
        sides.push(Side {
            material,
            counts,
            model,
        });
    }

    let mut header = Header {
        file_len: 0,
        rules: simplest(board.drawn, contents.kinship()),
        contents,
        has_captures,
        block_bits,
        sides,
        index_checksum: crc32fast::hash(&index),
    };
    let data_len: usize = data.iter().map(|bytes| bytes.len()).sum();
    header.file_len = (header.to_bytes().len() + index.len() + data_len) as u64;
    let bytes = |out: &mut dyn Write| -> io::Result<()> {
        out.write_all(&header.to_bytes())?;
        out.write_all(&index)?;
        data.iter().try_for_each(|bytes| out.write_all(bytes))
    };
    let saved = match contents == Contents::Distances && path.exists() {
        true => atomic_save::Turn::wait(path).and_then(|turn| turn.replace(bytes)),
        false => atomic_save::create(path, bytes),
    };
    match saved {
        // Another machine has built the same ending meanwhile, and so the same bytes.
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        saved => saved.map_err(|error| Error::saving(path, &error)),
    }
}
