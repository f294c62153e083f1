use draughts_core::{Color, Piece, Position, Variant};
use draughts_tablebase::raw::Solver;
use draughts_tablebase::{Side, Tablebase, Value};

use crate::{built, position, positions, variant};

fn side<'a>(tablebase: &'a Tablebase, material: &str) -> &'a Side {
    let mut sides = tablebase.endings().flat_map(|ending| ending.sides());
    sides.find(|side| side.material() == material).unwrap()
}

fn counts(side: &Side) -> [u64; 3] {
    [side.wins(), side.draws(), side.losses()]
}

fn result(value: Value) -> Value {
    match value {
        Value::Win(_) => Value::Win(None),
        Value::Draw => Value::Draw,
        Value::Loss(_) => Value::Loss(None),
    }
}

/// Files with distances and without agree with their moves, with each other, and with the solver in
/// memory.
fn agree(rules: &str, sides: [usize; 2]) {
    let pieces = sides[0] + sides[1];
    let [(_a, far), (_b, plain)] = [true, false].map(|far| built(rules, pieces, far));
    assert_eq!(far.check(), Ok(plain.check().unwrap()), "{rules}");
    let (mut memory, mut decided) = (Solver::default(), 0);
    for position in positions(variant(rules), sides).take(1_500) {
        assert_eq!(memory.prepare(&position, &|| false), Ok(true));
        let (value, fen) = (memory.value(&position), position.fen());
        assert_eq!(
            far.probe_ignoring_draw_rules(&position),
            Ok(Some(value)),
            "{rules} {fen}"
        );
        let plain = plain
            .probe_ignoring_draw_rules(&position)
            .unwrap()
            .map(result);
        assert_eq!(plain, Some(result(value)), "{rules} {fen}");
        decided += u32::from(value != Value::Draw);
    }
    assert!(decided > 100, "{rules}: {decided}");
}

#[test]
fn three_pieces_agree_under_rules_of_every_kind() {
    for rules in [
        "english",
        "giveaway",
        "italian",
        "breakthrough",
        "russian+huffing",
        "spanish+optional-capture",
        "frisian+8x8",
    ] {
        agree(rules, [2, 1]);
    }
    agree("turkish", [1, 1]);
}

#[test]
#[ignore = "takes some seconds"]
fn three_pieces_agree_under_every_other_preset() {
    for rules in [
        "international",
        "turkish",
        "russian",
        "pool",
        "czech",
        "thai",
        "killer",
    ] {
        agree(rules, [2, 1]);
    }
}

/// Men that step sideways stay in their slice, and end a king's run.
#[test]
#[ignore = "takes some seconds"]
fn runs_of_king_moves_agree_with_the_moves() {
    for rules in ["frisian", "turkish+short-kings+three-king-moves"] {
        assert!(built(rules, 3, true).1.check().unwrap() > 1_000_000);
    }
    // With four pieces, a run may be that of either of two kings, and both sides may have one.
    assert!(built("frisian+8x8", 4, false).1.check().unwrap() > 1_000_000);
}

/// Ed Trice gives these counts for one king each, in the thread 2603 of damforum.nl.
#[test]
fn one_english_king_each_is_as_published() {
    let (_folder, tablebase) = built("english", 2, true);
    let kings = side(&tablebase, "0m1k-0m1k");
    assert_eq!(
        (counts(kings), kings.longest_win()),
        ([230, 654, 108], Some(11))
    );
}

/// The figures are those of Rein Halbersma's egdb-draughts, whose README says that the counts agree with
/// Michel Grimminck's.
#[test]
#[ignore = "takes some seconds"]
fn three_flying_kings_against_one_are_as_published() {
    let (_folder, tablebase) = built("international+8x8", 4, true);
    let longest = ["0m2k-0m1k", "0m3k-0m1k"].map(|kings| side(&tablebase, kings).longest_win());
    assert_eq!(longest, [Some(7), Some(25)]);

    let mut memory = Solver::default();
    memory
        .prepare(&position("international", "W:WK1,K2,K3:BK50"), &|| false)
        .unwrap();
    let (mut found, mut longest) = ([[0; 3]; 2], 0);
    let triples = (0..50)
        .flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| 1 << a | 1 << b | 1 << c)));
    for (three, lone) in triples.flat_map(|three: u64| (0..50).map(move |lone| (three, 1 << lone)))
    {
        for (turn, found) in [Color::White, Color::Black].into_iter().zip(&mut found) {
            let kings = |piece: Piece| match (piece.is_king(), piece.color()) {
                (false, _) => 0,
                (true, Color::White) => three,
                (true, Color::Black) => lone,
            };
            match Position::from_bitboards(Variant::INTERNATIONAL, turn, kings)
                .map(|at| memory.value(&at))
            {
                Ok(Value::Win(plies)) => {
                    (found[0], longest) = (found[0] + 1, longest.max(plies.unwrap()))
                }
                Ok(Value::Draw) => found[1] += 1,
                Ok(Value::Loss(_)) => found[2] += 1,
                Err(_) => {}
            }
        }
    }
    assert_eq!(found, [[486_444, 434_756, 0], [16_812, 863_802, 40_586]]);
    assert_eq!(longest, 15);
}

#[test]
fn a_line_with_distances_ends_the_game_when_it_says() {
    let (_folder, tablebase) = built("english", 3, true);
    let mut position = position("english+limit=4", "B:WK32:BK1,K2");
    let line = tablebase
        .line_ignoring_draw_rules(&position)
        .unwrap()
        .unwrap();
    line.iter().for_each(|&mv| position.play(mv).unwrap());
    assert_eq!((line.len(), position.winner()), (33, Some(Color::Black)));
    assert_eq!(
        tablebase.line_ignoring_draw_rules(&position),
        Ok(Some(Vec::new()))
    );
}

#[test]
fn the_best_move_without_distances_finishes_every_win() {
    for (rules, sides) in [
        ("english", [2, 1]),
        ("giveaway", [2, 1]),
        ("frisian+8x8", [2, 1]),
        ("turkish+giveaway", [1, 1]),
    ] {
        let (_folder, tablebase) = built(rules, sides[0] + sides[1], false);
        let is_won = |at: &Position| {
            matches!(
                tablebase.probe_ignoring_draw_rules(at),
                Ok(Some(Value::Win(None)))
            )
        };
        let quiet = positions(variant(rules), sides).filter(|at| !at.can_capture());
        let starts = Vec::from_iter(quiet.take(5_000).filter(is_won).take(8));
        assert_eq!(starts.len(), 8, "{rules}");
        for start in starts {
            let (mut position, mut plies) = (start, 0);
            while let Some(&mv) = tablebase
                .line_ignoring_draw_rules(&position)
                .unwrap()
                .unwrap()
                .first()
            {
                position.play(mv).unwrap();
                plies += 1;
                assert!(plies < 150, "{rules} {}", start.fen());
            }
            assert_eq!(
                position.winner(),
                Some(start.turn()),
                "{rules} {}",
                start.fen()
            );
        }
    }
}

#[test]
fn threads_get_the_same_answers_from_a_cache_of_any_size() {
    let (folder, whole) = built("russian", 3, true);
    let all = Vec::from_iter(positions(Variant::RUSSIAN, [2, 1]).take(300));
    let answers = |tablebase: &Tablebase| {
        Vec::from_iter(
            all.iter()
                .map(|at| tablebase.probe_ignoring_draw_rules(at).unwrap().unwrap()),
        )
    };
    for megabytes in [0, 1, usize::MAX] {
        let shared = Tablebase::open_with_cache(&folder, megabytes).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| assert_eq!(answers(&shared), answers(&whole)));
            }
        });
    }
}
