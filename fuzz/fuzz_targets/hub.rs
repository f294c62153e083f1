//! Whatever a Hub client sends, the session ends, speaks the protocol, and answers every `go`.

#![no_main]

use libfuzzer_sys::fuzz_target;

const REPLIES: &[&str] = &[
    "id", "param", "wait", "ready", "info", "done", "pong", "error",
];

fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    // A large table is a fair request, but it would use up the fuzzer's memory.
    let is_large = |line: &str| line.contains("hash") && line.matches(char::is_numeric).count() > 1;
    if text.lines().any(is_large) {
        return;
    }
    let input = [b"set-param name=hash value=1\n", data].concat();
    let mut output = Vec::new();
    let (engine, rules) = (
        draughts_engine::Engine::default(),
        draughts_core::Variant::INTERNATIONAL,
    );
    draughts_engine::hub::serve_engine(engine, rules, &input[..], &mut output).unwrap();

    let output = String::from_utf8(output).unwrap();
    for line in output.lines() {
        assert!(REPLIES.contains(&line.split(' ').next().unwrap()), "{line}");
        assert!(line.matches('"').count().is_multiple_of(2), "{line}");
    }
    let count = |text: &str, wanted| {
        let commands = text
            .lines()
            .filter_map(|line| line.split_whitespace().next());
        commands
            .take_while(|&word| word != "quit")
            .filter(|&word| word == wanted)
            .count()
    };
    assert_eq!(count(&text, "go"), count(&output, "done"));
    assert_eq!(count(&text, "ping"), count(&output, "pong"));
});
