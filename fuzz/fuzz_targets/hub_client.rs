//! Whatever an engine says after `go` gives a legal move, or a short fault that is safe to print.

#![no_main]

use draughts_core::{Game, Variant};
use draughts_engine::hub::Answer;
use draughts_engine::hub::read_line;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&rules, mut output)) = bytes.split_first() else {
        return;
    };
    let mut game = Game::new(Variant::PRESETS[usize::from(rules) % Variant::PRESETS.len()]);
    let (mut answer, mut line) = (Answer::new(), String::new());
    while game.outcome().is_none() && read_line(&mut output, &mut line).unwrap_or(false) {
        match answer.read(game.position(), &line) {
            Ok(None) => {}
            Ok(Some(reply)) => {
                assert!(reply.score().is_none_or(|score| score.men().abs() <= 100.0));
                game.apply(reply.action().unwrap()).unwrap();
                answer = Answer::new();
            }
            Err(fault) => {
                let text = fault.to_string();
                assert!(
                    text.len() < 4000 && !text.contains(char::is_control),
                    "{text:?}"
                );
            }
        }
    }
});
