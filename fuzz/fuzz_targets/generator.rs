//! The generator, on both of its paths, agrees with the naive one under any rule switches.

#![no_main]

mod positions;

libfuzzer_sys::fuzz_target!(|parts: positions::Parts| {
    let position = positions::build(&parts);
    positions::compare::moves_agree(&position);
    positions::compare::paths_agree(&position);
});
