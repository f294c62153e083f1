//! From bitboards to planes of bytes.

use alloc::vec;
use alloc::vec::Vec;

use super::slot::Slot;
use crate::board::layout::{self, each_bit};
use crate::board::{Color, Geometry};
use crate::movegen::KingRuns;

pub(super) const PLANES: usize = 10;

/// A plane is copied from a table, strip by strip. A strip is the fewest rows after which the
/// layout repeats: two on a diagonal board, and one on the other.
#[derive(Clone)]
pub(super) struct Painter {
    geometry: Geometry,
    /// The index of the board's first bit.
    first: u32,
    /// The bytes of a strip for each value of its bits.
    strips: Vec<u8>,
}

impl Painter {
    pub(super) fn new(geometry: Geometry) -> Self {
        let (rows, bits) = if geometry.is_diagonal() {
            (2, 10)
        } else {
            (1, 8)
        };
        let (board, width) = (layout::board(geometry), rows * usize::from(geometry.size()));
        let mut strips = vec![0; width];
        for bit in (0..bits).map(|place| 1 << (board.trailing_zeros() + place)) {
            let half = strips.len();
            strips.extend_from_within(..);
            if board & bit != 0 {
                let cell = cell(geometry, bit);
                for strip in strips[half..].chunks_exact_mut(width) {
                    strip[cell] = 1;
                }
            }
        }
        Self {
            geometry,
            first: board.trailing_zeros(),
            strips,
        }
    }

    /// Writes the planes of a game at the start of `planes`.
    #[inline(always)]
    pub(super) fn paint(&self, slot: &Slot, planes: &mut [u8]) {
        match self.geometry {
            Geometry::Diagonal8 | Geometry::Mirrored8 | Geometry::Mirrored8FromWhite => {
                self.paint_with::<64, 16, 11, 1024>(slot, planes);
            }
            Geometry::Diagonal10 => self.paint_with::<100, 20, 11, 1024>(slot, planes),
            Geometry::Orthogonal8 => self.paint_with::<64, 8, 8, 256>(slot, planes),
        }
    }

    /// A strip has `WIDTH` bytes, lies `STRIDE` bits after the last, and has `VALUES` values.
    #[inline(never)]
    fn paint_with<const AREA: usize, const WIDTH: usize, const STRIDE: u32, const VALUES: usize>(
        &self,
        slot: &Slot,
        planes: &mut [u8],
    ) {
        let planes = planes[..PLANES * AREA].as_chunks_mut::<AREA>().0;
        let strips = self.strips[..VALUES * WIDTH].as_chunks::<WIDTH>().0;
        let (now, is_within_capture) = (&slot.now, slot.begun.jumps > 0);
        let boards = if is_within_capture {
            slot.boards_within_capture()
        } else {
            now.view.boards
        };
        let [us, them, kings] =
            [boards.us, boards.them, boards.kings].map(|bits| bits >> self.first);
        let expand = |plane: &mut [u8; AREA], mut bits: u64| {
            for strip in plane.as_chunks_mut().0 {
                *strip = strips[bits as usize % VALUES];
                bits >>= STRIDE;
            }
        };
        let reversible = now.clock.reversible_plies().min(255) as u8;
        expand(&mut planes[0], us & !kings);
        // On the large board, it pays to clear these planes too, as there is seldom a king.
        planes[if AREA > 64 { 1 } else { 4 }..]
            .as_flattened_mut()
            .fill(0);
        expand(&mut planes[2], them & !kings);
        if AREA <= 64 || kings | u64::from(reversible) != 0 {
            expand(&mut planes[1], us & kings);
            expand(&mut planes[3], them & kings);
            planes[7] = [reversible; AREA];
        }
        if is_within_capture
            | (now.view.runs != KingRuns::NONE)
            | (now.times_seen | now.plies_left != 0)
        {
            planes[8] = [now.times_seen; AREA];
            planes[9] = [now.plies_left; AREA];
            self.mark(slot, planes.as_flattened_mut(), AREA);
        }
    }

    /// Writes planes 4 to 6, which are nearly always empty.
    #[inline(never)]
    fn mark(&self, slot: &Slot, planes: &mut [u8], area: usize) {
        let mut mark = |plane: usize, bits, value| {
            for bit in each_bit(bits) {
                planes[plane * area + cell(self.geometry, bit)] = value;
            }
        };
        for color in [Color::White, Color::Black] {
            let (king, count) = slot.now.view.runs.of(color);
            mark(6, king, count);
        }
        if slot.begun.jumps > 0 {
            mark(4, slot.landing(), 1);
            mark(5, slot.victims, 1);
        }
    }
}

/// The place of a bit in a plane.
fn cell(geometry: Geometry, bit: u64) -> usize {
    let (square, size) = (
        layout::square(geometry, bit.trailing_zeros() as u8),
        geometry.size(),
    );
    usize::from((size - 1 - square.rank()) * size + square.file())
}
