//! An opening as a table writes it.

use draughts_core::{Game, Position, Rules};

/// The actions, after the FEN of the start if that is not the usual one or there are none.
pub(super) fn opening_text<R: Rules>(game: &Game<R>) -> String {
    let start = game.start();
    let is_usual = start.to_dynamic() == Position::new(game.variant());
    let fen = (!is_usual || game.history().is_empty()).then(|| start.fen());
    let actions = game.history().iter().map(ToString::to_string);
    Vec::from_iter(fen.into_iter().chain(actions)).join(" ")
}

/// The game that a table's [opening](match_table::Row::opening) stands for, if a match wrote it
/// and these rules allow it.
///
/// ```
/// use draughts_core::{English, Russian};
/// use draughts_engine::read_opening;
///
/// assert_eq!(read_opening(English, "11-15 23-19 8-11").map(|game| game.plies()), Some(3));
/// assert!(read_opening(Russian, "11-15 23-19 8-11").is_none());
/// ```
pub fn read_opening<R: Rules>(rules: R, text: &str) -> Option<Game<R>> {
    let mut words = text.split_whitespace().peekable();
    let mut game = match words.next_if(|word| word.starts_with("W:") || word.starts_with("B:")) {
        Some(fen) => Game::from_position(Position::from_stored_fen(rules, fen).ok()?),
        None => Game::new(rules),
    };
    for word in words {
        game.apply(game.parse_action(word).ok()?).ok()?;
    }
    Some(game)
}

/// FNV-1a. Tables keep its values, so it never changes.
pub(super) fn text_hash(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}
