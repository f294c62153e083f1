//! Tables in memory, not compressed.

use std::array::from_fn;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use draughts_core::{Move, Position};

use crate::Error;
use crate::board::{Board, Shape};
use crate::material::Material;
use crate::value::{Code, SPOILED, WIN, Worth, at_end, earlier, from_code, is_spoiled, to_code};

/// An array of 2, 4 or 16 bits an entry. Threads may fill different entries at once, each from zero.
#[derive(Debug)]
pub(crate) struct Packed {
    bits: u64,
    words: Vec<AtomicU64>,
}

impl Packed {
    pub(crate) fn bytes(entries: u64, bits: u64) -> u64 {
        entries.div_ceil(64 / bits).saturating_mul(8)
    }

    pub(crate) fn new(entries: u64, bits: u64) -> Result<Self, Error> {
        let needed = Self::bytes(entries, bits);
        let len = usize::try_from(needed / 8).unwrap_or(usize::MAX);
        let mut words = Vec::new();
        words.try_reserve_exact(len).map_err(|_| Error::TooLarge {
            resource: "memory",
            needed,
            available: None,
        })?;
        words.resize_with(len, AtomicU64::default);
        Ok(Self { bits, words })
    }

    /// In bytes.
    pub(crate) fn size(&self) -> u64 {
        8 * self.words.len() as u64
    }

    /// Zero beyond the end.
    #[inline(always)]
    pub(crate) fn get(&self, entry: u64) -> Code {
        self.get_as(self.bits, entry)
    }

    /// `bits` are its own. They are given so that they can be a constant.
    #[inline(always)]
    fn get_as(&self, bits: u64, entry: u64) -> Code {
        let word = self.words.get((entry * bits / 64) as usize);
        (word.map_or(0, |word| word.load(Relaxed)) >> (entry * bits % 64) & ((1 << bits) - 1))
            as Code
    }

    /// Each code must fit.
    pub(crate) fn fill(&self, first: u64, codes: &[Code]) {
        match self.bits {
            2 => self.fill_as::<32>(first, codes),
            4 => self.fill_as::<16>(first, codes),
            _ => self.fill_as::<4>(first, codes),
        }
    }

    #[inline(always)]
    fn fill_as<const IN_A_WORD: usize>(&self, first: u64, codes: &[Code]) {
        let pack = |codes: &[Code], skipped: usize| {
            let shifted = |(&code, at)| u64::from(code) << (at * 64 / IN_A_WORD);
            codes.iter().zip(skipped..).map(shifted).sum::<u64>()
        };
        let (at, skipped) = (
            (first / IN_A_WORD as u64) as usize,
            (first % IN_A_WORD as u64) as usize,
        );
        let (head, rest) = codes.split_at(codes.len().min(IN_A_WORD - skipped));
        let (whole, tail) = rest.as_chunks::<IN_A_WORD>();
        // Only the words at the two ends can be shared with another thread.
        self.words[at].fetch_or(pack(head, skipped), Relaxed);
        for (word, codes) in self.words[at + 1..].iter().zip(whole) {
            word.store(pack(codes, 0), Relaxed);
        }
        if !tail.is_empty() {
            self.words[at + 1 + whole.len()].fetch_or(pack(tail, 0), Relaxed);
        }
    }
}

impl Clone for Packed {
    fn clone(&self) -> Self {
        let words = self.words.iter().map(|word| word.load(Relaxed).into());
        Self {
            bits: self.bits,
            words: words.collect(),
        }
    }
}

/// Something for each material of up to some number of pieces, found without hashing.
#[derive(Clone, Debug)]
pub(crate) struct ByMaterial<T> {
    /// For the count of each kind of piece.
    bits: u32,
    slots: Vec<Option<T>>,
}

impl<T> ByMaterial<T> {
    pub(crate) fn new(pieces: usize) -> Self {
        let bits = pieces.next_power_of_two().ilog2();
        let slots = std::iter::repeat_with(|| None).take(1 << (4 * bits));
        Self {
            bits,
            slots: slots.collect(),
        }
    }

    #[inline(always)]
    fn slot(&self, material: Material) -> Option<usize> {
        let [a, b, c, d] = material.0;
        let next = |slot: usize, count: u8| slot << self.bits | usize::from(count);
        ((a | b | c | d) >> self.bits == 0).then(|| next(next(next(a.into(), b), c), d))
    }

    #[inline(always)]
    pub(crate) fn get(&self, material: Material) -> Option<&T> {
        self.slots[self.slot(material)?].as_ref()
    }

    /// A material that is too large is passed over.
    pub(crate) fn set(&mut self, material: Material, value: Option<T>) {
        if let Some(slot) = self.slot(material) {
            self.slots[slot] = value;
        }
    }
}

/// [`CAPTURE_DUE`] or [`QUIET`], or zero for an entry that is no position.
pub(crate) type Kind = u8;
pub(crate) const CAPTURE_DUE: Kind = 1;
pub(crate) const QUIET: Kind = 2;

/// By the low three bits of an entry with no plies.
const WORTHS: [Worth; 8] = [0, WIN, -WIN, 0, 0, SPOILED, -SPOILED, 0];

/// An entry with plies has 16 bits, for its [`Code`]. One without has four: two for its result, and
/// one for whether that is spoiled. The top bit of either says whether the position is [`QUIET`].
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) shape: Shape,
    entries: Packed,
}

impl Table {
    pub(crate) fn bits(has_plies: bool) -> u64 {
        if has_plies { 16 } else { 4 }
    }

    fn new(shape: Shape, has_plies: bool) -> Result<Self, Error> {
        let entries = Packed::new(shape.entries(), Self::bits(has_plies))?;
        Ok(Self { shape, entries })
    }

    #[inline(always)]
    pub(crate) fn has_plies(&self) -> bool {
        self.entries.bits == Self::bits(true)
    }

    #[inline(always)]
    pub(crate) fn worth(&self, entry: u64) -> Worth {
        match self.has_plies() {
            true => from_code(self.entries.get_as(16, entry) & 0x7fff),
            false => WORTHS[usize::from(self.entries.get_as(4, entry) & 7)],
        }
    }

    /// What `convert` makes of the worth of each of some entries, and of whether it is quiet. They must
    /// start at a multiple of 16.
    #[inline(always)]
    pub(crate) fn read<T: Copy>(
        &self,
        entries: Range<u64>,
        convert: impl Fn(Worth, bool) -> T,
    ) -> Vec<T> {
        if self.has_plies() {
            let codes = entries.map(|entry| self.entries.get_as(16, entry));
            return Vec::from_iter(
                codes.map(|code| convert(from_code(code & 0x7fff), code >> 15 != 0)),
            );
        }
        let converted: [T; 16] = from_fn(|bits| convert(WORTHS[bits & 7], bits >> 3 != 0));
        let words =
            &self.entries.words[(entries.start / 16) as usize..entries.end.div_ceil(16) as usize];
        let unpack = |word: u64| from_fn(|at| converted[(word >> (4 * at) & 15) as usize]);
        let all: Vec<[T; 16]> = words
            .iter()
            .map(|word| unpack(word.load(Relaxed)))
            .collect();
        let mut all = all.into_flattened();
        all.truncate((entries.end - entries.start) as usize);
        all
    }

    /// Threads may fill different entries at once, each once.
    #[inline(always)]
    pub(crate) fn fill(&self, first: u64, entries: impl Iterator<Item = (Worth, Kind)>) {
        let quiet = |kind| u16::from(kind == QUIET);
        let long = |(worth, kind)| to_code(worth) | quiet(kind) << 15;
        let short = |(worth, kind): (Worth, _)| {
            let [won, lost, spoiled] = [worth > 0, worth < 0, is_spoiled(worth)].map(u16::from);
            won | lost << 1 | spoiled << 2 | quiet(kind) << 3
        };
        let codes: Vec<_> = match self.has_plies() {
            true => entries.map(long).collect(),
            false => entries.map(short).collect(),
        };
        self.entries.fill(first, &codes);
    }
}

/// The tables of one rule set. Unlike files, they have the positions in which a capture is due.
#[derive(Clone, Debug)]
pub(crate) struct Tables {
    pub(crate) board: Board,
    tables: ByMaterial<Table>,
}

impl Tables {
    pub(crate) fn new(board: Board, pieces: usize) -> Self {
        Self {
            board,
            tables: ByMaterial::new(pieces),
        }
    }

    pub(crate) fn get(&self, material: Material) -> Option<&Table> {
        self.tables.get(material)
    }

    /// Makes room for an ending, with either side to move.
    pub(crate) fn add(&mut self, ending: Material, has_plies: bool) -> Result<(), Error> {
        for material in ending.turns() {
            let table = Table::new(self.board.shape(material), has_plies)?;
            self.tables.set(material, Some(table));
        }
        Ok(())
    }

    /// Keeps only the results of an ending, in a quarter of the memory.
    pub(crate) fn drop_plies(&mut self, ending: Material) -> Result<(), Error> {
        for material in ending.turns() {
            let old = self.of(material);
            let (new, end) = (Table::new(old.shape, false)?, old.shape.entries());
            for first in (0..end).step_by(1 << 12) {
                let entries = first..end.min(first + (1 << 12));
                new.fill(first, old.read(entries, |worth, _| (worth, 0)).into_iter());
            }
            self.tables.set(material, Some(new));
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, ending: Material) {
        (ending.turns()).for_each(|material| self.tables.set(material, None));
    }

    /// The table of a material that has been added.
    pub(crate) fn of(&self, material: Material) -> &Table {
        self.get(material).expect("the ending has been added")
    }

    /// The position's table must be there, unless the game is over.
    #[inline(always)]
    pub(crate) fn worth(&self, position: &Position) -> Worth {
        let (material, digits) = self.board.locate(position);
        let Some(table) = self.tables.get(material) else {
            assert!(material.ends_game(self.board.rules), "{material}");
            return at_end(position);
        };
        table.worth(table.shape.index(digits))
    }

    /// The worth of the best move.
    #[inline]
    pub(crate) fn by_moves(&self, position: &Position) -> Worth {
        let mut best = None;
        for &mv in &position.legal_moves() {
            best = best.max(Some(earlier(self.worth(&after(position, mv)), true)));
        }
        best.unwrap_or_else(|| at_end(position))
    }
}

#[inline(always)]
/// The position after a legal move.
pub fn after(position: &Position, mv: Move) -> Position {
    let mut next = *position;
    next.play_unchecked(mv);
    next
}
