use std::fs;
use std::ops::ControlFlow;

use draughts_core::{KingRange, Variant};
use draughts_tablebase::{Build, Error, Tablebase, Value};

use crate::{build, built, contents, position};

#[test]
fn a_build_that_is_stopped_again_and_again_makes_the_same_files() {
    for distances in [false, true] {
        let (whole, _) = built("russian", 3, distances);
        let folder = tempfile::tempdir().unwrap();
        // What a killed build leaves.
        fs::write(
            folder.path().join(".russian.1m1k-1m0k.dtb.saving"),
            b"DRAUGHTB",
        )
        .unwrap();
        fs::write(folder.path().join(".build.in-use"), b"").unwrap();
        for finished in 0.. {
            let build = Build::new(&folder, Variant::RUSSIAN, 3).with_distances(distances);
            let plan = build.with_threads(1 + finished % 5).plan().unwrap();
            assert_eq!((plan.finished(), plan.endings()), (finished, 9 - finished));
            let mut first = None;
            let ran = plan.run_with(|progress| {
                assert!(progress.done() <= progress.total());
                let is_later = progress.done() > 0
                    && *first.get_or_insert(progress.material()) != progress.material();
                if is_later {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            if ran.is_ok() {
                break;
            }
            assert_eq!(ran, Err(Error::Stopped));
        }
        assert!(contents(folder.path()) == contents(whole.path()));
    }
}

#[test]
fn progress_comes_to_its_total() {
    let (folder, mut last) = (tempfile::tempdir().unwrap(), None);
    let plan = Build::new(&folder, Variant::ENGLISH, 3).plan().unwrap();
    let disk = plan.disk();
    plan.run_with(|progress| {
        last = Some((progress.done(), progress.total()));
        ControlFlow::Continue(())
    })
    .unwrap();
    let (done, total) = last.unwrap();
    assert_eq!(done, total);
    assert!(
        contents(folder.path())
            .iter()
            .map(|(_, bytes)| bytes.len() as u64)
            .sum::<u64>()
            < disk
    );
}

#[test]
fn a_folder_takes_more_pieces_distances_and_other_rules() {
    let (folder, _) = built("english+huffing+limit=9", 2, false);
    let value = |tables: &Tablebase, rules, fen| {
        tables
            .probe_ignoring_draw_rules(&position(rules, fen))
            .unwrap()
    };
    let (two, three) = ("B:WK10:BK6", "B:WK32:BK1,K2");
    build(folder.path(), "english", 2, true);
    let mixed = build(folder.path(), "english", 3, false);
    assert_eq!(value(&mixed, "english", two), Some(Value::Win(Some(1))));
    assert_eq!(value(&mixed, "english", three), Some(Value::Win(None)));
    assert_eq!(value(&mixed, "giveaway", two), None);
    assert!(mixed.check().is_ok() && mixed.require(Variant::GIVEAWAY).is_err());

    build(folder.path(), "english", 3, true);
    let both = build(folder.path(), "giveaway", 2, false);
    assert_eq!(value(&both, "english", three), Some(Value::Win(Some(33))));
    assert_eq!(value(&both, "giveaway", two), Some(Value::Loss(None)));
    let pieces =
        [Variant::ENGLISH, Variant::GIVEAWAY, Variant::POOL].map(|rules| both.pieces(rules));
    assert_eq!((pieces, both.endings().count()), ([3, 2, 0], 12));
    assert!(both.check().is_ok() && folder.path().join("giveaway.1m0k-0m1k.dtb").exists());
}

#[test]
fn what_cannot_be_built_is_refused_before_anything_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |rules, pieces| {
        Build::new(folder.path().join("new"), rules, pieces)
            .plan()
            .unwrap_err()
    };
    for &rules in Variant::PRESETS {
        for pieces in [18, 40, 64, 300, usize::MAX] {
            assert!(
                matches!(refusal(rules, pieces), Error::TooLarge { .. }),
                "{rules} {pieces}"
            );
        }
    }
    assert_eq!(refusal(Variant::ENGLISH, 1), Error::TooFewPieces);
    let senseless = Variant::KILLER.with_king_range(KingRange::Short);
    assert!(matches!(refusal(senseless, 2), Error::Rules { .. }));
    assert!(contents(folder.path()).is_empty());
}

#[test]
fn a_second_build_is_kept_out() {
    let folder = tempfile::tempdir().unwrap();
    let plan = || Build::new(&folder, Variant::ENGLISH, 2).plan().unwrap();
    let ran = plan().run_with(|_| {
        assert!(matches!(plan().run(), Err(Error::Busy { .. })));
        ControlFlow::Break(())
    });
    assert_eq!((ran, plan().run()), (Err(Error::Stopped), Ok(())));
}
