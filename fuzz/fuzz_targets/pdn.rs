//! Any bytes as a PDN file: nothing panics, and what is written reads back the same.

#![no_main]

use draughts_pdn::{Reader, Record};
use libfuzzer_sys::fuzz_target;

fn read_back(record: &Record) -> Record {
    let text = record.to_string();
    assert!(!text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')));
    let back: Record = text
        .parse()
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(&back, record, "\n{text}");
    back
}

fuzz_target!(|bytes: &[u8]| {
    for record in Reader::new(bytes).flatten() {
        read_back(&record);
        let Ok(mut replay) = record.replay(None) else {
            continue;
        };
        if replay.check_variations().is_empty() {
            let _ = replay.variation(&[0, 0]);
        }

        let strict = read_back(&replay.to_strict());
        let mut again = strict.replay(None).unwrap();
        assert!(again.check_variations().is_empty(), "{strict}");
        assert_eq!(again.game().history(), replay.game().history());
        assert_eq!(again.result(), replay.result());
        assert_eq!(again.to_strict(), strict);

        let game = read_back(&Record::from_game(replay.game()))
            .to_game()
            .unwrap();
        assert_eq!(game.history(), replay.game().history());
        assert_eq!(game.position(), replay.game().position());
        assert_eq!(game.outcome(), replay.game().outcome());
    }
});
