//! The start of a file, and its name.

use draughts_core::Variant;

use super::model::{MOST_NEIGHBOURS, Model};
use crate::material::Material;
use crate::rules::{essence, require_exact, simplest, with_draws};
use crate::value::{Contents, Counts};

/// That of a file of results, and that of a file of limits.
pub(crate) const EXTENSIONS: [&str; 2] = ["dtb", "dtl"];

const MAGIC: &[u8; 8] = b"DRAUGHTB";
/// The format of a file of limits. Results have format 1.
const LATEST: u32 = 2;
/// No header is longer.
pub(super) const LONGEST: usize = 1024;
const MOST_PIECES: usize = 32;

impl Contents {
    /// What the rule sets that share such a file agree in.
    pub(crate) fn kinship(self) -> fn(Variant) -> Variant {
        match self {
            Self::Results | Self::Distances => essence,
            Self::Limits => with_draws,
        }
    }

    pub(super) fn extension(self) -> &'static str {
        EXTENSIONS[usize::from(self == Self::Limits)]
    }
}

pub(crate) fn file_name(rules: Variant, ending: Material, contents: Contents) -> String {
    let rules = simplest(rules, contents.kinship());
    format!("{rules}.{ending}.{}", contents.extension())
}

/// An ending with one side to move, and how its positions come out.
#[derive(Clone, Debug)]
pub struct Side {
    pub(crate) material: Material,
    pub(crate) counts: Counts,
    pub(super) model: Model,
}

impl Side {
    /// The men and kings of the side to move, then those of the other: `2m1k-0m2k`.
    pub fn material(&self) -> String {
        self.material.to_string()
    }

    /// How many positions there are, for one colour to move. Where a king's moves in a row are
    /// limited, each count makes another position.
    pub fn positions(&self) -> u64 {
        self.counts.counts.into_iter().fold(0, u64::saturating_add)
    }

    /// How many of them the side to move wins.
    pub fn wins(&self) -> u64 {
        self.counts.counts[2]
    }

    /// How many are drawn.
    pub fn draws(&self) -> u64 {
        self.counts.counts[1]
    }

    /// How many the side to move loses.
    pub fn losses(&self) -> u64 {
        self.counts.counts[0]
    }

    /// The plies of the longest win, if there is one and the table has distances.
    pub fn longest_win(&self) -> Option<u32> {
        (self.model.has_distances && self.wins() > 0).then_some(self.counts.longest[1].into())
    }

    /// The plies of the longest loss, if there is one and the table has distances.
    pub fn longest_loss(&self) -> Option<u32> {
        (self.model.has_distances && self.losses() > 0).then_some(self.counts.longest[0].into())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub(super) file_len: u64,
    pub(super) rules: Variant,
    pub(super) contents: Contents,
    /// Whether it has the positions in which a capture is due. Only a file of limits may.
    pub(super) has_captures: bool,
    /// A block has two to the power of this many entries.
    pub(super) block_bits: u8,
    /// The ending's turns.
    pub(super) sides: Vec<Side>,
    pub(super) index_checksum: u32,
}

/// Little-endian numbers from the front of some bytes.
pub(super) struct Fields<'a>(pub(super) &'a [u8]);

impl Fields<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (field, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*field)
    }

    pub(super) fn u16(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn u64(&mut self) -> Option<u64> {
        self.take().map(u64::from_le_bytes)
    }
}

impl Header {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let (rules, first) = (self.rules.to_string(), &self.sides[0]);
        let mut body = Vec::from(self.file_len.to_le_bytes());
        body.extend(self.index_checksum.to_le_bytes());
        body.extend(first.material.0);
        body.extend([
            u8::from(first.model.has_distances || self.has_captures),
            self.block_bits,
        ]);
        body.extend((rules.len() as u16).to_le_bytes());
        body.extend(rules.bytes());
        for Side { counts, model, .. } in &self.sides {
            body.extend(counts.counts.into_iter().flat_map(u64::to_le_bytes));
            let count = [model.neighbours.len() as u16];
            let rest = counts.longest.iter().chain(&count).chain(&model.neighbours);
            body.extend(rest.flat_map(|number| number.to_le_bytes()));
        }
        let len = (body.len() as u32 + 20).to_le_bytes();
        let version = 1 + u32::from(self.contents == Contents::Limits);
        let mut bytes = [&MAGIC[..], &version.to_le_bytes(), &len, &body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// From the first bytes of a file: the header and its length, or why there is none.
    pub(super) fn parse(bytes: &[u8]) -> Result<(Self, u64), String> {
        const CUT: &str = "it is cut short";
        const DAMAGED: &str = "its header is damaged";
        if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
            return Err("it is not a tablebase file".into());
        }
        let mut fields = Fields(bytes.get(MAGIC.len()..).ok_or(CUT)?);
        let (version, len) = (fields.u32().ok_or(CUT)?, fields.u32().ok_or(CUT)? as usize);
        if !(1..=LATEST).contains(&version) {
            return Err(format!(
                "it has format {version}, and this release reads formats 1 and {LATEST}"
            ));
        }
        if !(20..=LONGEST).contains(&len) {
            return Err(DAMAGED.into());
        }
        let (covered, checksum) = bytes.get(..len).ok_or(CUT)?.split_at(len - 4);
        if crc32fast::hash(covered).to_le_bytes() != checksum {
            return Err(DAMAGED.into());
        }
        let header = Self::from_fields(version, Fields(&covered[16..]));
        Ok((
            header.ok_or("its header has rules or sizes that this release does not know")?,
            len as u64,
        ))
    }

    fn from_fields(version: u32, mut fields: Fields<'_>) -> Option<Self> {
        let (file_len, index_checksum) = (fields.u64()?, fields.u32()?);
        let (ending, [flag, block_bits]) = (Material(fields.take()?), fields.take()?);
        let contents = match (version, flag) {
            (1, 0) => Contents::Results,
            (1, 1) => Contents::Distances,
            (2, 0 | 1) => Contents::Limits,
            _ => return None,
        };
        let text_len = fields.u16()?.into();
        let (text, rest) = fields.0.split_at_checked(text_len)?;
        let (rules, mut fields) = (str::from_utf8(text).ok()?.parse().ok()?, Fields(rest));
        let side = |material| {
            let counts = [fields.u64()?, fields.u64()?, fields.u64()?];
            let (longest, count) = ([fields.u16()?, fields.u16()?], fields.u16()?);
            let neighbours = (0..count).map(|_| fields.u16().filter(|&back| back > 0));
            let model = Model {
                neighbours: neighbours.collect::<Option<_>>()?,
                has_distances: contents == Contents::Distances,
            };
            (model.neighbours.len() <= MOST_NEIGHBOURS).then_some(Side {
                material,
                counts: Counts { counts, longest },
                model,
            })
        };
        let sides = ending.turns().map(side).collect::<Option<_>>()?;
        let is_sound = fields.0.is_empty()
            && (8..=16).contains(&block_bits)
            && require_exact(rules).is_ok()
            && ending.pieces() <= MOST_PIECES
            && ending == ending.ending()
            && !ending.ends_game(rules);
        is_sound.then_some(Self {
            file_len,
            rules,
            contents,
            has_captures: contents == Contents::Limits && flag == 1,
            block_bits,
            sides,
            index_checksum,
        })
    }
}
