//! Games as the trainer stores them: each searched position with its score.

use draughts_core::{Color, Position, Variant};
use draughts_engine::tuning::pieces;

/// How a file of games begins, with the number of its format. The rules follow, on the same line.
const MAGIC: &[u8] = b"draughts-games 1 ";
/// A stored score counts this many to one unit of log-odds.
const PER_LOG_ODDS: f32 = 1024.0;
const STEP_BYTES: usize = 27;

/// One position of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    /// The [bitboards](Position::bitboard) of White's pieces, Black's, and all kings.
    pub(crate) words: [u64; 3],
    /// White's log-odds of a point, by the search.
    pub(crate) log_odds: f32,
    pub(crate) turn: Color,
    /// Whether the search would evaluate it as it stands.
    pub(crate) is_quiet: bool,
    /// Whether what follows says nothing of it: the game ended, or a random move was played.
    pub(crate) is_last: bool,
}

impl Step {
    pub(crate) fn new(position: &Position, log_odds: f32) -> Self {
        let [white_men, white_kings, black_men, black_kings] = pieces(position);
        Self {
            words: [
                white_men | white_kings,
                black_men | black_kings,
                white_kings | black_kings,
            ],
            log_odds,
            turn: position.turn(),
            is_quiet: !position.can_capture(),
            is_last: false,
        }
    }

    /// As [`pieces`] gave them.
    pub(crate) fn pieces(&self) -> [u64; 4] {
        let [white, black, kings] = self.words;
        [white & !kings, white & kings, black & !kings, black & kings]
    }
}

pub(crate) fn to_bytes(variant: Variant, steps: &[Step]) -> Vec<u8> {
    let mut bytes = [MAGIC, format!("{variant}\n").as_bytes()].concat();
    for step in steps {
        bytes.extend(step.words.iter().flat_map(|word| word.to_le_bytes()));
        bytes.extend(((step.log_odds * PER_LOG_ODDS).round() as i16).to_le_bytes());
        let flags = [step.turn == Color::Black, step.is_quiet, step.is_last];
        bytes.push(
            flags
                .iter()
                .rfold(0, |bits, &flag| bits << 1 | u8::from(flag)),
        );
    }
    bytes
}

pub(crate) fn from_bytes(bytes: &[u8]) -> Result<(Variant, Vec<Step>), &'static str> {
    let heading = || {
        let mut parts = bytes.strip_prefix(MAGIC)?.splitn(2, |&byte| byte == b'\n');
        Some((
            str::from_utf8(parts.next()?).ok()?.parse().ok()?,
            parts.next()?,
        ))
    };
    let (variant, body) = heading().ok_or("it is not a file of games")?;
    let (steps, []) = body.as_chunks::<STEP_BYTES>() else {
        return Err("it is cut short");
    };
    let step = |bytes: &[u8; STEP_BYTES]| {
        let (words, [.., low, high, flags]) = (bytes.as_chunks().0, *bytes);
        Step {
            words: [0, 1, 2].map(|at| u64::from_le_bytes(words[at])),
            log_odds: f32::from(i16::from_le_bytes([low, high])) / PER_LOG_ODDS,
            turn: [Color::White, Color::Black][usize::from(flags & 1)],
            is_quiet: flags & 2 != 0,
            is_last: flags & 4 != 0,
        }
    };
    Ok((variant, steps.iter().map(step).collect()))
}
