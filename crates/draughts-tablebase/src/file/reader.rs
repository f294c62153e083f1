//! Reads a file. No byte is used before its checksum has been seen to hold.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use draughts_core::Variant;

use super::coder::{Chance, Decoder};
use super::header::{self, Fields, Header, Side, file_name};
use super::model::ANY;
use crate::Error;
use crate::board::{Board, Shape};
use crate::material::Material;
use crate::value::{Code, Contents, MOST_PLIES};

/// One file of a [`Tablebase`](crate::Tablebase): some men and kings against others, with either
/// side to move.
#[derive(Debug)]
pub struct Ending {
    path: PathBuf,
    header: Header,
    /// For each side.
    shapes: Vec<Shape>,
    index_at: Range<u64>,
    /// For each side, once one has been asked for.
    index: OnceLock<Result<Vec<Index>, Error>>,
}

#[derive(Debug)]
struct Index {
    chances: Vec<Chance>,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug)]
struct Block {
    at: u64,
    /// Zero if one code serves for all its entries.
    len: u32,
    /// Its checksum, or that code.
    word: u32,
}

impl Ending {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The rules. It also serves those that differ only in draws, notation, huffing or the start.
    pub fn rules(&self) -> Variant {
        self.header.rules
    }

    /// The pieces of both sides together.
    pub fn pieces(&self) -> usize {
        self.material().pieces()
    }

    /// Whether it has the plies of each win and loss.
    pub fn has_distances(&self) -> bool {
        self.header.sides[0].model.has_distances
    }

    /// The size of the file.
    pub fn bytes(&self) -> u64 {
        self.header.file_len
    }

    /// With each side to move. There is one if they have the same pieces.
    pub fn sides(&self) -> &[Side] {
        &self.header.sides
    }

    pub(crate) fn contents(&self) -> Contents {
        self.header.contents
    }

    /// Whether it has the positions in which a capture is due.
    pub(crate) fn has_captures(&self) -> bool {
        self.header.has_captures
    }

    /// Whether it is a file of limits in which nothing is spoiled with a side to move. That table has
    /// no blocks.
    #[inline]
    pub(crate) fn is_blank(&self, side: usize) -> bool {
        self.header.contents == Contents::Limits && self.sides()[side].counts.has_only_draws()
    }

    pub(crate) fn material(&self) -> Material {
        self.header.sides[0].material
    }

    #[inline]
    pub(crate) fn shape(&self, side: usize) -> &Shape {
        &self.shapes[side]
    }

    #[inline]
    pub(crate) fn block_bits(&self) -> u32 {
        self.header.block_bits.into()
    }

    pub(crate) fn blocks(&self, side: usize) -> u64 {
        match self.is_blank(side) {
            true => 0,
            false => self.shapes[side].entries().div_ceil(1 << self.block_bits()),
        }
    }

    pub(crate) fn entries_of(&self, side: usize, block: u64) -> Range<u64> {
        let first = block << self.block_bits();
        first
            ..self.shapes[side]
                .entries()
                .min(first + (1 << self.block_bits()))
    }

    /// Reads the header, and compares it with the file's name and length.
    pub(crate) fn open(path: PathBuf) -> Result<Self, Error> {
        let unreadable = |source| Error::io("read", &path, &source);
        let metadata = fs::metadata(&path).map_err(unreadable)?;
        // Opening a pipe could wait for ever.
        if !metadata.is_file() {
            return Err(Error::damaged(&path, "it is not a regular file"));
        }
        let mut bytes = Vec::with_capacity(header::LONGEST);
        let start = File::open(&path).map(|file| file.take(header::LONGEST as u64));
        (start.and_then(|mut start| start.read_to_end(&mut bytes))).map_err(unreadable)?;
        let (header, len) = Header::parse(&bytes).map_err(|why| Error::damaged(&path, why))?;

        let (ending, rules) = (header.sides[0].material, header.rules);
        let (contents, kinship) = (header.contents, header.contents.kinship());
        let name = path
            .file_stem()
            .and_then(|stem| stem.to_str()?.rsplit_once('.'));
        let is_named = name.is_some_and(|(named, material)| {
            named.parse().map(kinship) == Ok(kinship(rules))
                && material == ending.to_string()
                && path.extension() == Some(contents.extension().as_ref())
        });
        if !is_named {
            let reason = format!(
                "it holds another table than its name says: {}",
                file_name(rules, ending, contents)
            );
            return Err(Error::damaged(&path, reason));
        }
        let (has, needs) = (metadata.len(), header.file_len);
        if has != needs {
            let fault = if has < needs {
                "is cut short"
            } else {
                "is too long"
            };
            return Err(Error::damaged(
                &path,
                format!("it {fault}: {has} bytes, not {needs}"),
            ));
        }

        let board = Board::new(rules);
        let mut file = Self {
            shapes: ending
                .turns()
                .map(|material| board.shape(material))
                .collect(),
            path,
            header,
            index_at: len..len,
            index: OnceLock::new(),
        };
        for (side, Side { model, .. }) in file.header.sides.iter().enumerate() {
            file.index_at.end += 2 * model.contexts() as u64 + 8 * file.blocks(side);
        }
        match file.index_at.end <= has {
            true => Ok(file),
            false => Err(Error::damaged(&file.path, "it is too short for its pieces")),
        }
    }

    /// The file is not kept open, so a folder may have more of them than a process may have handles.
    fn read(&self, range: Range<u64>, checksum: u32, part: &str) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let read = File::open(&self.path).and_then(|mut file| {
            file.seek(SeekFrom::Start(range.start))?;
            file.read_exact(&mut bytes)
        });
        match read {
            Ok(()) if crc32fast::hash(&bytes) == checksum => Ok(bytes),
            _ if self.is_replaced() => Err(Error::Replaced {
                path: self.path.clone(),
            }),
            Ok(()) => Err(self.damaged(part, range.start)),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Err(Error::damaged(&self.path, "it is cut short"))
            }
            Err(error) => Err(Error::io("read", &self.path, &error)),
        }
    }

    /// Whether another whole file is now at its path.
    fn is_replaced(&self) -> bool {
        let identity = |file: &Self| (file.header.file_len, file.header.index_checksum);
        Self::open(self.path.clone()).is_ok_and(|now| identity(&now) != identity(self))
    }

    fn damaged(&self, part: &str, at: u64) -> Error {
        Error::damaged(&self.path, format!("the {part} at byte {at} is damaged"))
    }

    #[inline]
    fn index(&self, side: usize) -> Result<&Index, Error> {
        match self.index.get_or_init(|| self.read_index()) {
            Ok(sides) => Ok(&sides[side]),
            Err(error) => Err(error.clone()),
        }
    }

    fn read_index(&self) -> Result<Vec<Index>, Error> {
        let bytes = self.read(self.index_at.clone(), self.header.index_checksum, "index")?;
        let (mut fields, mut end) = (Fields(&bytes), self.index_at.end);
        let most_code = if self.has_distances() {
            2 * MOST_PLIES + 2
        } else {
            2
        };
        let index = |(side, Side { model, .. }): (usize, &Side)| {
            let chances = (0..model.contexts())
                .map(|_| fields.u16())
                .collect::<Option<_>>()?;
            let blocks = (0..self.blocks(side)).map(|_| {
                let (at, len, word) = (end, fields.u32()?, fields.u32()?);
                end = end.checked_add(len.into())?;
                (len > 0 || word <= most_code.into()).then_some(Block { at, len, word })
            });
            let blocks = blocks.collect::<Option<_>>()?;
            Some(Index { chances, blocks })
        };
        let sides: Option<_> = self.sides().iter().enumerate().map(index).collect();
        let sides = sides.filter(|_| end == self.bytes());
        sides.ok_or_else(|| self.damaged("index", self.index_at.start))
    }

    /// The code that serves for all of a block's entries, if one does.
    #[inline]
    pub(crate) fn sole_code(&self, side: usize, block: u64) -> Result<Option<Code>, Error> {
        let block = self.index(side)?.blocks[block as usize];
        Ok((block.len == 0).then_some(block.word as Code))
    }

    /// The codes of a block. Those of entries that the file leaves out mean nothing.
    pub(crate) fn block(&self, side: usize, block: u64) -> Result<Vec<Code>, Error> {
        let (index, entries) = (self.index(side)?, self.entries_of(side, block));
        let Block { at, len, word } = index.blocks[block as usize];
        let count = (entries.end - entries.start) as usize;
        if len == 0 {
            return Ok(vec![word as Code; count]);
        }
        let (bytes, mut codes) = (
            self.read(at..at + u64::from(len), word, "block")?,
            vec![ANY; count],
        );
        let mut decoder = Decoder::new(&index.chances, &bytes);
        let decoded = self.sides()[side].model.code(&mut decoder, &mut codes);
        decoded
            .map(|()| codes)
            .ok_or_else(|| self.damaged("block", at))
    }

    /// The codes of some entries, whichever blocks they are in.
    pub(crate) fn codes(&self, side: usize, entries: Range<u64>) -> Result<Vec<Code>, Error> {
        let bits = self.block_bits();
        let blocks = entries.start >> bits..=(entries.end - 1) >> bits;
        let blocks = blocks.map(|block| self.block(side, block));
        let mut codes = blocks.collect::<Result<Vec<_>, _>>()?.concat();
        codes.drain(..(entries.start % (1 << bits)) as usize);
        codes.truncate((entries.end - entries.start) as usize);
        Ok(codes)
    }

    /// Reads the whole file, and decodes nothing.
    pub(crate) fn verify_checksums(&self) -> Result<(), Error> {
        for side in 0..self.sides().len() {
            for &Block { at, len, word } in &self.index(side)?.blocks {
                if len > 0 {
                    self.read(at..at + u64::from(len), word, "block")?;
                }
            }
        }
        Ok(())
    }
}
