use match_table::Series::{BestOf, FirstTo, OpenEnded};
use match_table::{Error, GameResult, Seat, Table};

use crate::{casual, played};

#[test]
fn alice_and_ben_finish_level() {
    let table = casual("BA=BA");
    let standing = table.standing();
    assert_eq!(Seat::BOTH.map(|seat| standing.wins(seat)), [2, 2]);
    assert_eq!(
        (standing.played(), standing.draws(), standing.is_level()),
        (5, 1, true)
    );
    assert_eq!(
        table.rows().nth(2).unwrap().result(),
        Some(GameResult::Draw)
    );
    assert_eq!(table.open_row().unwrap().number(), 6);
}

#[test]
fn a_series_ends_when_its_terms_say() {
    // Series, paired, results, whether the next game can decide it, whether it is over, winner.
    for (series, paired, results, decider, over, winner) in [
        (OpenEnded, false, "AAAA", false, false, None),
        (BestOf(1), false, "", true, false, None),
        (BestOf(5), false, "A", false, false, None),
        (BestOf(5), false, "AA", true, false, None),
        (BestOf(5), false, "AAA", false, true, Some(Seat::One)),
        (BestOf(5), false, "BB==", false, true, Some(Seat::Two)),
        (BestOf(4), false, "AB==", false, true, None),
        (BestOf(4), true, "AA", false, false, None),
        (BestOf(4), true, "AAA", true, false, None),
        (BestOf(4), true, "AAAB", false, true, Some(Seat::One)),
        (FirstTo(2), false, "A===B", true, false, None),
        (FirstTo(2), false, "ABB", false, true, Some(Seat::Two)),
        (FirstTo(1), true, "A", true, false, None),
        (FirstTo(1), true, "AB", false, false, None),
        (FirstTo(1), true, "AB=B", false, true, Some(Seat::Two)),
    ] {
        let standing = played(series, paired, results).standing();
        assert_eq!(
            (
                standing.next_game_can_decide(),
                standing.is_over(),
                standing.winner()
            ),
            (decider, over, winner),
            "{series} {paired} {results}"
        );
    }
}

#[test]
fn a_refused_take_back_gives_the_reason() {
    type Write = fn(&mut Table) -> Result<(), Error>;
    let writes: [(Write, _); 3] = [
        (Table::begin, "has begun"),
        (|table| table.note("tea"), "has a note"),
        (|table| table.set_opening("11-15"), "has its opening drawn"),
    ];
    for (write, reason) in writes {
        let mut table = casual("A");
        write(&mut table).unwrap();
        assert_eq!(
            table.undo().unwrap_err().to_string(),
            format!("the result of game 1 cannot be taken back: game 2 {reason}")
        );
    }
}

#[test]
fn a_take_back_drops_the_ending_and_keeps_the_notes() {
    let mut table = casual("");
    table.note("tea").unwrap();
    let before = table.clone();
    table
        .record_with_ending(GameResult::Draw, "agreed")
        .unwrap();
    assert_eq!(table.rows().next().unwrap().ending(), Some("agreed"));
    assert_eq!(table.undo(), Ok(GameResult::Draw));
    assert_eq!(table, before);
    assert_eq!(
        table.record_with_ending(GameResult::Draw, " "),
        Err(Error::BlankText)
    );
    assert_eq!(table, before);
}

#[test]
fn a_pair_shares_its_opening() {
    let mut table = played(OpenEnded, true, "");
    table.set_opening("11-15").unwrap();
    table.draw().unwrap();
    assert_eq!(table.open_row().unwrap().opening(), Some("11-15"));
    assert!(table.clone().undo().is_ok(), "nobody has written in game 2");
    assert!(matches!(
        table.set_opening("9-13"),
        Err(Error::OpeningDiffers { .. })
    ));
    table.set_opening("11-15").unwrap();
    table.draw().unwrap();
    assert_eq!(table.open_row().unwrap().opening(), None);
}

#[test]
fn the_toss_is_fair() {
    let toss = |seed| {
        Table::builder("A", "B")
            .with_toss(seed)
            .build()
            .unwrap()
            .first_mover()
    };
    let heads = (0..1000).filter(|&seed| toss(seed) == Seat::One).count();
    assert!((450..550).contains(&heads), "{heads}");
}

#[test]
fn a_million_games_are_counted() {
    let table = played(OpenEnded, true, &"A=BAA".repeat(200_000));
    assert_eq!(table.standing().wins(Seat::One), 600_000);
    assert_eq!(
        table.statistics().pairs(),
        Some([0, 100_000, 100_000, 100_000, 200_000])
    );
    assert_eq!(table.to_string().lines().count(), 24);
}
