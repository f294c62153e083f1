//! Counts allocations, which takes a test program of its own.

use std::hint::black_box;

use allocation_counter::measure;
use draughts_core::{English, Perft, Position, Turkish, Variant};

#[test]
fn generating_and_playing_allocate_nothing() {
    let house_rules = "russian+optional-capture".parse().unwrap();
    for &variant in Variant::PRESETS.iter().chain([&house_rules]) {
        let allocated = measure(|| {
            for game in 0..500 {
                let mut position = Position::new(variant);
                for _ in 0..300 {
                    let moves = position.legal_moves();
                    assert_eq!(position.count_moves(), moves.len());
                    let Some(pick) = (position.hash64() ^ game).checked_rem(moves.len() as u64)
                    else {
                        break;
                    };
                    position.play(moves[pick as usize]).unwrap();
                }
            }
        });
        assert_eq!(allocated.count_total, 0, "{variant}");
    }
}

#[test]
fn an_extraordinary_list_grows_instead_of_overflowing() {
    let fen = "W:WKa1,Ke1,Kb2,Kf2,Kc3,Kg3,Kd4,Kh4,Ka5,Ke5,Kb6,Kf6,Kc7,Kg7,Kd8,Kh8:BKa8";
    let position = Position::from_fen(Turkish, fen).unwrap();
    assert!(measure(|| assert_eq!(black_box(position.legal_moves()).len(), 142)).count_total > 0);
}

#[test]
fn perft_at_the_greatest_depth_takes_under_two_megabytes() {
    // A batch for each ply is allocated before the first move, so a short game shows the peak.
    let position = Position::from_fen(English, "B:W18:B14").unwrap();
    let allocated = measure(|| assert_eq!(position.perft(Perft::MAX_DEPTH), Ok(0)));
    assert!((1..2 << 20).contains(&allocated.bytes_max), "{allocated:?}");
    let [shallow, deep] =
        [position, Position::new(English)].map(|p| measure(|| assert!(p.perft(10).is_ok())));
    assert_eq!(shallow.bytes_max, deep.bytes_max);
}
