//! Weights and their files, and evaluators.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};

use draughts_core::{Game, Position, Variant, random_openings};
use draughts_engine::{Endgames, Engine, EngineOptions, Limits, Score, Weights};

use crate::{engine, game, variant};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/weights");

/// A file of format 1 for 8x8, as the manual describes it, with these weights and zeros elsewhere.
fn file(weights: &[(usize, i16)], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let count = (320 + 16) * 64 + 20;
    let mut body = [&[8, 1, 0, 1][..], &vec![0; 2 * count]].concat();
    for &(place, weight) in weights {
        [body[4 + place], body[4 + count + place]] = ((weight << 1) ^ (weight >> 15)).to_le_bytes();
    }
    change(&mut body);
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&body, 1);
    let length = (packed.len() as u32).to_le_bytes();
    [&b"draughts-weights\x01\0"[..], &length, &packed].concat()
}

const ONWARD: usize = 320 * 64;
const OUTPUT: usize = ONWARD + 16 * 64 + 8;
const MAN: (usize, i16) = (OUTPUT + 11, 1024);

#[test]
fn a_file_of_format_1_keeps_its_meaning() {
    // In the first neuron of the side that has just moved: 2 for a man on its square 25, and 1 for
    // having two men. The hidden neuron halves that, the output negates it, and a man adds 1.
    let weights = [
        (24 * 64, 512),
        ((256 + 2) * 64, 256),
        (ONWARD + 64, 512),
        (OUTPUT, -1024),
        (OUTPUT + 9, 1024),
        MAN,
    ];
    let weights = Weights::from_bytes(&file(&weights, |_| {})).unwrap();
    let mut engine = engine(Limits::depth(1))
        .with_endgames(Endgames::Never)
        .with_weights(weights);
    for (rules, fen, best) in [
        ("english", "W:W29,32:B1", "29-25"),
        ("english", "B:W32:B1,4", "4-8"),
        ("italian", "W:W29,32:B4", "32-28"),
        ("spanish", "W:W1,4:B29", "1-5"),
    ] {
        let game = game(rules, fen);
        let report = engine.search(&game).unwrap();
        let found = (
            game.position().move_text(report.best_move()),
            report.score(),
        );
        assert_eq!(
            found,
            (best.to_owned(), Score::Estimate(250)),
            "{rules} {fen}"
        );
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = file(&[MAN], |_| {});
    let changed = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] ^= 2;
        bytes
    };
    for (bytes, cause) in [
        (Vec::new(), "not a file of weights"),
        (changed(0), "not a file of weights"),
        (changed(16), "it has format 3"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        ([&good[..], b"x"].concat(), "goes on after the end"),
        (changed(22), "cannot be unpacked"),
        (changed(good.len() - 1), "checksum is wrong"),
        (
            file(&[MAN], |body| body.resize(2 << 20, 0)),
            "cannot be unpacked",
        ),
        (file(&[MAN], |body| body[1] = 2), "no board and goal"),
        (file(&[MAN], |body| body[3] = 0), "no usable width"),
        (file(&[MAN], |body| body[3] = 2), "wrong number of weights"),
        (file(&[], |_| {}), "a man no worth"),
    ] {
        let error = Weights::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
    let error = Weights::load("no-such-file").unwrap_err().to_string();
    assert!(
        error.starts_with("cannot use the weights in \"no-such-file\": "),
        "{error}"
    );
}

#[test]
fn extreme_weights_and_evaluators_give_estimates_within_bounds() {
    let all = |weight| Vec::from_iter((0..MAN.0).map(|place| (place, weight)).chain([(MAN.0, 1)]));
    let weights = [i16::MIN, 1_000, i16::MAX].map(|w| Weights::from_bytes(&file(&all(w), |_| {})));
    let plain = || engine(Limits::depth(6));
    let weighed = weights.map(|weights| plain().with_weights(weights.unwrap()));
    let own = [i32::MIN, i32::MAX].map(|value| plain().with_evaluator(move |_: &Position| value));
    for mut engine in weighed.into_iter().chain(own) {
        let score = engine.search(&Game::new(Variant::ENGLISH)).unwrap().score();
        assert!(matches!(score, Score::Estimate(-8_000..=8_000)), "{score}");
    }
}

#[test]
fn every_board_and_goal_has_weights_and_every_file_is_used() {
    let mut unused = Vec::from_iter(
        Path::new(FOLDER)
            .read_dir()
            .unwrap()
            .map(|f| f.unwrap().path()),
    );
    for preset in Variant::PRESETS {
        for change in [
            "",
            "+giveaway",
            "+normal",
            "+10x10",
            "+8x8",
            "+orthogonal",
            "+mirrored",
        ] {
            let Ok(rules) = format!("{preset}{change}").parse() else {
                continue;
            };
            let (weights, name) = (Weights::built_in(rules).unwrap(), Weights::file_name(rules));
            assert_eq!(weights.check(rules), Ok(()));
            for path in unused.extract_if(.., |path| path.ends_with(name)) {
                assert_eq!(Weights::load(path), Ok(weights.clone()));
            }
        }
    }
    assert_eq!(unused, [""; 0].map(Path::new));
    assert_eq!(Weights::file_name(variant("brazilian")), "russian.weights");
    assert_eq!(Weights::file_name(variant("pool")), "russian.weights");
    assert_eq!(Weights::file_name(variant("frysk")), "frysk.weights");
}

#[test]
fn weights_for_other_rules_are_refused() {
    let spec: EngineOptions = format!("Depth=2,weights={FOLDER}/russian.weights")
        .parse()
        .unwrap();
    assert_eq!(spec.check(Variant::ITALIAN), Ok(()));
    for (rules, cause) in [
        ("giveaway", "is a giveaway game"),
        ("turkish", "on all the squares"),
    ] {
        let error = spec.check(variant(rules)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let russian = Weights::built_in(Variant::RUSSIAN).unwrap();
    let nodes = |mut engine: Engine, rules| {
        engine
            .search(&Game::new(rules))
            .map(|report| report.nodes())
    };
    let (plain, given) = (
        engine(Limits::depth(8)),
        engine(Limits::depth(8)).with_weights(russian),
    );
    assert_ne!(
        nodes(given.clone(), Variant::ENGLISH).unwrap(),
        nodes(plain, Variant::ENGLISH).unwrap()
    );
    assert!(matches!(
        nodes(given, Variant::INTERNATIONAL),
        Err(draughts_engine::SearchError::Weights(_))
    ));
}

#[test]
fn a_value_does_not_depend_on_the_positions_before_it() {
    for &rules in Variant::PRESETS {
        let fresh = engine(Limits::depth(1))
            .with_hash_megabytes(0)
            .with_endgames(Endgames::Never);
        let mut used = fresh.clone();
        for game in random_openings(rules, 30, 1).take(10) {
            used.new_game(0);
            let score = |engine: &mut Engine| engine.search(&game).unwrap().score();
            assert_eq!(score(&mut used), score(&mut fresh.clone()));
        }
    }
}

#[test]
fn a_rout_scores_far_more_than_a_narrow_win() {
    let men = |fen| {
        let mut engine = engine(Limits::depth(4)).with_endgames(Endgames::Never);
        engine.search(&game("english", fen)).unwrap().score().men()
    };
    assert!((0.8..2.0).contains(&men("W:WK18,K19,K20:BK1,K5")));
    assert!((3.5..6.0).contains(&men("W:WK28,K29,K30,K31,K32:BK1")));
}

#[test]
fn the_search_follows_an_evaluator_and_asks_it_only_of_quiet_positions() {
    let square = Variant::ENGLISH.geometry().square(13).unwrap();
    let likes_13 = move |position: &Position| {
        assert!(!position.can_capture() && position.winner().is_none());
        let owner = position.piece_at(square).map(|piece| piece.color());
        owner.map_or(0, |color| if color == position.turn() { 7 } else { -7 })
    };
    let mut engine = engine(Limits::depth(1)).with_evaluator(likes_13);
    let report = engine.search(&Game::new(Variant::ENGLISH)).unwrap();
    assert_eq!(
        (&*report.best_move().to_string(), report.score()),
        ("9-13", Score::Estimate(7))
    );
    engine.set_limits(Limits::nodes(20_000));
    assert!(
        engine
            .search(&game("english", "B:W21,22,K5:B10,11,K27"))
            .is_ok()
    );
}

#[test]
fn a_new_game_asks_an_evaluator_afresh() {
    let worth = Arc::new(AtomicI32::new(0));
    let shared = worth.clone();
    let mut engine =
        engine(Limits::depth(1)).with_evaluator(move |_: &Position| shared.load(Ordering::Relaxed));
    for value in [5, -9] {
        worth.store(value, Ordering::Relaxed);
        engine.new_game(0);
        let report = engine.search(&Game::new(Variant::ENGLISH)).unwrap();
        assert_eq!(report.score(), Score::Estimate(-value));
    }
}

#[test]
fn a_spare_king_that_cannot_win_counts_for_little() {
    let mut engine = engine(Limits::depth(2)).with_endgames(Endgames::Never);
    for (rules, fen) in [
        ("turkish", "W:WKa8,Kf8:BKh1"),
        ("turkish", "W:WKa1,b2:BKh8"),
        ("international", "W:WK47,K48:BK4"),
        ("russian", "W:WKc1,Ke1:BKh8"),
        ("spanish", "W:WK2,K3:BK32"),
        ("czech", "W:WKc1,Ke1:BKh8"),
    ] {
        let men = engine.search(&game(rules, fen)).unwrap().score().men();
        assert!(men.abs() < 1.0, "{rules} {fen}: {men}");
    }
}
