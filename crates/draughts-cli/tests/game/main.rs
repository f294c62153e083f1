//! `draughts show` and `draughts play`.

#[path = "../common/mod.rs"]
mod common;
mod engine;
mod files;
mod play;
mod show;

/// What `draughts play` prints for some input, when it ends well.
#[track_caller]
fn play(args: &[&str], input: &str) -> String {
    let run = common::run_with_input(&[&["play"], args].concat(), input);
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let mut rest = text;
    for phrase in phrases {
        let found = rest.split_once(phrase);
        rest = found
            .unwrap_or_else(|| panic!("no `{phrase}` in its place in:\n{text}"))
            .1;
    }
}
