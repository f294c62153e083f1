//! In any position, any text is a legal move or an error that can be printed.

#![no_main]

mod positions;

libfuzzer_sys::fuzz_target!(|input: (positions::Parts, &str)| {
    let (position, text) = (positions::build(&input.0), input.1);
    assert!(draughts_core::split_moves(text).all(|word| !word.is_empty()));
    let legal = position.legal_moves();
    match position.parse_move(text) {
        Ok(mv) => {
            assert!(legal.contains(&mv));
            assert_eq!(position.parse_move(&position.move_text(mv)), Ok(mv));
        }
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control));
            assert!(error.candidates().iter().all(|mv| legal.contains(mv)));
        }
    }
});
