//! Any bytes are either refused, or a game that survives a round trip and can be played on.

#![no_main]

use draughts_core::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut game) = serde_json::from_slice::<Game>(bytes) else {
        return;
    };
    let text = serde_json::to_string(&game).unwrap();
    assert_eq!(serde_json::from_str::<Game>(&text).unwrap(), game);

    assert_eq!(game.legal_moves().is_empty(), game.outcome().is_some());
    if let Some(&mv) = game.legal_moves().first() {
        game.play(mv).unwrap();
    }
    let end = game.clone();
    let undone = std::iter::from_fn(|| game.undo()).count();
    (0..undone).for_each(|_| assert!(game.redo().is_some()));
    assert_eq!(game, end);
});
