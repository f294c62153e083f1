//! Any bytes are either refused, or a batch that steps as its stored copy does.

#![no_main]

use draughts_core::{Batch, Buffers};

fn play(mut batch: Batch) -> Vec<u8> {
    let (mut actions, mut planes) = (
        vec![0; batch.len()],
        vec![0; batch.len() * batch.planes_len()],
    );
    for _ in 0..8 {
        batch.random_actions(&mut actions).unwrap();
        batch
            .step(&actions, Buffers::new().with_planes(&mut planes))
            .unwrap();
    }
    planes
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A step limit of millions is a fair request, but its room would use up the fuzzer's memory.
    let limit =
        serde_json::from_slice::<serde_json::Value>(bytes).map(|value| value["max_steps"].as_u64());
    if limit.is_ok_and(|steps| steps > Some(100_000)) {
        return;
    }
    if let Ok(batch) = serde_json::from_slice::<Batch>(bytes) {
        let copy = serde_json::from_str(&serde_json::to_string(&batch).unwrap()).unwrap();
        assert_eq!(play(batch), play(copy));
    }
});
