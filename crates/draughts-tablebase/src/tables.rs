//! Tables in memory, not compressed.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use draughts_core::{Move, Position};

use crate::Error;
use crate::board::{Board, Shape};
use crate::material::Material;
use crate::value::{Code, Worth, at_end, earlier, from_code};

/// An array of 1, 2 or 16 bits an entry. Threads may fill different entries at once, each from zero.
#[derive(Debug)]
pub(crate) struct Packed {
    bits: u64,
    words: Vec<AtomicU64>,
}

/// How many bits a [`Code`] takes.
pub(crate) fn code_bits(has_distances: bool) -> u64 {
    if has_distances { 16 } else { 2 }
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
        let bit = entry * self.bits;
        let word = self.words.get((bit / 64) as usize);
        (word.map_or(0, |word| word.load(Relaxed)) >> (bit % 64) & ((1 << self.bits) - 1)) as Code
    }

    /// Each code must fit.
    #[inline]
    pub(crate) fn fill(&self, first: u64, codes: impl Iterator<Item = Code>) {
        let (mut bit, mut word) = (first * self.bits, 0);
        for code in codes {
            word |= u64::from(code) << (bit % 64);
            bit += self.bits;
            if bit.is_multiple_of(64) {
                self.words[(bit / 64 - 1) as usize].fetch_or(std::mem::take(&mut word), Relaxed);
            }
        }
        if word != 0 {
            self.words[(bit / 64) as usize].fetch_or(word, Relaxed);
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

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) shape: Shape,
    pub(crate) codes: Packed,
}

impl Table {
    pub(crate) fn has_distances(&self) -> bool {
        self.codes.bits == code_bits(true)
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
    pub(crate) fn add(&mut self, ending: Material, has_distances: bool) -> Result<(), Error> {
        for material in ending.turns() {
            let shape = self.board.shape(material);
            let codes = Packed::new(shape.entries(), code_bits(has_distances))?;
            self.tables.set(material, Some(Table { shape, codes }));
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
            debug_assert!(material.ends_game(self.board.rules), "{material}");
            return at_end(position);
        };
        from_code(table.codes.get(table.shape.index(digits)))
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
