//! Any text is a position that survives its own FEN, or an error that can be printed.

#![no_main]

use draughts_core::{Position, Variant};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(variant) = text.parse::<Variant>() {
        assert_eq!(variant.to_string().parse(), Ok(variant));
    }
    for &variant in Variant::PRESETS {
        match Position::from_fen(variant, text) {
            Ok(position) => {
                assert_eq!(Position::from_fen(variant, &position.fen()), Ok(position));
                assert_eq!(position.count_moves(), position.legal_moves().len());
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
