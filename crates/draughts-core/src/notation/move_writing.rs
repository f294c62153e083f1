//! Moves as records write them.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::movegen::Move;
use crate::position::Position;
use crate::rules::Rules;

impl<R: Rules> Position<R> {
    /// A move as PDN 3.0 writes it: its start and end, or its whole path if another legal move has
    /// the same ends. [`parse_move`](Self::parse_move) reads it back as the same move.
    ///
    /// ```
    /// use draughts_core::{Position, Russian};
    ///
    /// let position = Position::new(Russian);
    /// assert_eq!(position.move_text(position.parse_move("cd4")?), "c3-d4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_text(&self, mv: Move) -> String {
        let is_twin = |other: &Move| *other != mv && ends(*other) == ends(mv);
        let needs_path = mv.is_capture() && {
            let moves = self.legal_moves();
            moves.iter().any(is_twin) && moves.contains(&mv)
        };
        if needs_path {
            self.to_dynamic().first_paths(&[mv])[0].to_string()
        } else {
            mv.in_style_of(self.variant()).to_string()
        }
    }

    /// Every legal move with its [`move_text`](Self::move_text). That lists the moves again for
    /// each text, and this does it once.
    ///
    /// ```
    /// use draughts_core::{English, Position};
    ///
    /// let position = Position::from_fen(English, "B:W18,30:B1,14")?;
    /// assert_eq!(position.move_texts()[0].1, "14x23");
    /// # Ok::<(), draughts_core::FenError>(())
    /// ```
    pub fn move_texts(&self) -> Vec<(Move, String)> {
        let moves = self.legal_moves();
        let mut sharing = BTreeMap::<_, u32>::new();
        for &mv in &moves {
            *sharing.entry(ends(mv)).or_default() += 1;
        }
        let paths = self.to_dynamic().first_paths(&moves);
        let texts = moves
            .iter()
            .zip(paths)
            .map(|(&mv, path)| match sharing[&ends(mv)] {
                1 => (mv, mv.to_string()),
                _ => (mv, path.to_string()),
            });
        texts.collect()
    }
}

fn ends(mv: Move) -> (u64, u64) {
    let (from, to, _) = mv.bits();
    (from, to)
}
