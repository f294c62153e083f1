//! Any bytes are either refused in words that are safe to print, or a message that survives a round trip.

#![no_main]

use draughts_arena::dxp::{LONGEST_MESSAGE, Message};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = match Message::parse(bytes) {
        Ok(message) => {
            let text = message.to_string();
            assert!(bytes.len().max(text.len()) <= LONGEST_MESSAGE);
            assert_eq!(Message::parse(text.as_bytes()), Ok(message));
            text
        }
        Err(error) => error.to_string(),
    };
    assert!(
        text.is_ascii() && !text.contains(char::is_control),
        "{text:?}"
    );
});
