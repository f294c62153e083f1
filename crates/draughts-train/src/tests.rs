use std::fs;
use std::path::Path;

use draughts_core::{Color, Position, random_openings};
use draughts_engine::tuning::{ONE, network, pieces, quick_search};
use draughts_engine::{Limits, Weights};
use draughts_tablebase::{Build, Tablebase, Value};

use super::*;
use crate::model::Model;
use crate::pass::Pass;

/// Runs a command line, in which `@` stands for the folder.
fn train(folder: &Path, args: &str) -> Result<(bool, String)> {
    let folder = folder.to_string_lossy();
    let args = args.split(' ').map(|word| word.replace('@', &folder));
    let (args, mut output) = (["train".to_owned()].into_iter().chain(args), Vec::new());
    let is_good = run(&Args::try_parse_from(args)?, &mut output)?;
    Ok((is_good, String::from_utf8(output)?))
}

#[test]
fn the_model_that_is_fitted_gives_the_engines_values() {
    for &variant in Variant::PRESETS {
        let weights = Weights::built_in(variant).unwrap();
        let mut model = Model::of(network(&weights), variant);
        assert_eq!(&model.network(), network(&weights));
        model.widen(2, 1);
        let weights = draughts_engine::tuning::weights(model.network());
        let model = Model::of(network(&weights), variant);
        let man = f32::from(network(&weights).man) / f32::from(ONE);
        let mut engine = selfplay::engine(&weights, Limits::depth(1));
        for game in random_openings(variant, 13, 1).take(10) {
            let (report, mut leaf) = (
                quick_search(&mut engine, &game, 0).unwrap(),
                *game.position(),
            );
            report.line().iter().for_each(|&mv| leaf.play(mv).unwrap());
            if !leaf.can_capture() && leaf.winner().is_none() {
                let men = Pass::default().log_odds(&model, pieces(&leaf), leaf.turn()) / man;
                let men = if leaf.turn() == game.position().turn() {
                    men
                } else {
                    -men
                };
                assert!(
                    (f64::from(men) - report.score().men()).abs() < 0.025,
                    "{}",
                    leaf.fen()
                );
            }
        }
    }
}

#[test]
fn a_loop_learns_from_nothing_and_goes_on_after_an_interruption_as_if_there_had_been_none() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| {
        let settings = "--weights new --positions 5000 --nodes 20 --epochs 5 --match-nodes 50";
        train(folder.path(), &format!("loop {args} {settings} --elo 100"))
            .unwrap()
            .1
    };
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let whole = run("@/whole --rounds 2");
    assert!(
        whole.contains("round 2 against the best: accepted"),
        "{whole}"
    );
    assert_eq!(read("whole/best.weights"), read("whole/0002.weights"));

    run("@/broken --rounds 1 --pairs 0");
    assert_eq!(read("broken/best.weights"), read("broken/0000.weights"));
    let rest = run("@/broken --rounds 2");
    assert!(
        whole.ends_with(&rest) && rest.starts_with("round 2: "),
        "{rest}"
    );
    assert_eq!(read("broken/best.weights"), read("whole/best.weights"));

    run("@/other --rounds 1 --pairs 0 --seed 2");
    assert_ne!(read("other/0001.weights"), read("whole/0001.weights"));
}

#[test]
fn the_recipe_beats_material_and_follows_a_relative() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| train(folder.path(), &format!("{args} --variant frysk")).unwrap();
    let (_, said) = run("recipe @ --rounds 2 --positions 4000");
    assert!(said.ends_with("frysk.weights\n"), "{said}");
    assert!(folder.path().join("frisian").is_dir());
    let (is_good, said) =
        run("--weights @/frysk.weights test --against new --match-nodes 50 --elo 100");
    assert!(is_good, "{said}");
}

#[test]
fn a_relative_hands_on_its_pupil_and_only_the_polished_network_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let blocks = |rules: &str| {
        let args = format!("--variant {rules} recipe @ --rounds 1 --positions 1000 --pieces 2");
        train(folder.path(), &args).unwrap();
        let made = Weights::load(folder.path().join(format!("{rules}.weights")));
        network(&made.unwrap()).blocks.len()
    };
    assert_eq!(blocks("italian"), 6);
    assert!(!folder.path().join("english.weights").exists());
    assert_eq!(blocks("english"), 4);
}

#[test]
fn the_recipe_gives_the_same_file_whatever_an_earlier_run_has_left() {
    let folder = tempfile::tempdir().unwrap();
    let made = |name: &str, args: &str| {
        let args = format!("--variant giveaway recipe @/{name} {args}");
        let (_, said) = train(folder.path(), &args).unwrap();
        let file = fs::read(folder.path().join(name).join("giveaway.weights"));
        (file.unwrap(), said.lines().count())
    };
    let (whole, steps) = made("clean", "--rounds 5 --positions 1000");
    let others = [
        "4 --positions 1000",
        "1 --positions 2000",
        "1 --positions 1000 --seed 2",
    ];
    for args in others {
        assert!(
            made("used", &format!("--rounds {args}")).0 != whole,
            "{args}"
        );
    }
    let (again, new_steps) = made("used", "--rounds 5 --positions 1000");
    assert!(again == whole && new_steps < steps);
    assert!(made("used", "--rounds 5 --positions 1000") == (whole, 1));
}

#[test]
fn larger_tables_from_an_earlier_run_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let made = |name: &str, pieces: u8| {
        let args = format!("recipe @/{name} --rounds 1 --positions 3000 --pieces {pieces}");
        train(folder.path(), &format!("--variant russian {args}")).unwrap();
        fs::read(folder.path().join(name).join("russian.weights")).unwrap()
    };
    let (small, large) = (made("clean", 2), made("used", 3));
    assert!(small != large && made("used", 2) == small);
}

#[test]
fn the_ladder_is_measured_with_the_skills_that_are_given() {
    let lost = |skills: &str| {
        let args = format!("levels --from 2 --to 2 --pairs 20 --skills {skills}");
        let (_, said) = train(Path::new(""), &args).unwrap();
        let (_, rest) = said
            .strip_prefix("level 2: +")
            .unwrap()
            .split_once(" -")
            .unwrap();
        rest.split_once(',').unwrap().0.parse::<u32>().unwrap()
    };
    assert!(lost("4,50") < 4 && lost("50,4") > 36);
}

#[test]
fn games_do_not_depend_on_the_threads_and_finished_files_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |args| {
        train(
            folder.path(),
            &format!("generate @ --nodes 0 --positions {args}"),
        )
    };
    let [first, second] = ["1-000000.games", "1-000001.games"].map(|name| folder.path().join(name));
    fs::write(&first, "kept").unwrap();
    generate("25100 --threads 2").unwrap();
    let games = fs::read(&second).unwrap();
    fs::remove_file(&second).unwrap();
    generate("25100").unwrap();
    assert_eq!(fs::read(second).unwrap(), games);
    assert_eq!(fs::read(first).unwrap(), b"kept");
}

#[test]
fn a_match_goes_on_from_its_results() {
    let folder = tempfile::tempdir().unwrap();
    let test = |args| {
        train(
            folder.path(),
            &format!("test --weights new --match-nodes 50 {args}"),
        )
    };
    let whole = test("--elo 0 --pairs 8").unwrap();
    assert_ne!(test("--elo 0 --pairs 3 --results @/r").unwrap(), whole);
    assert_eq!(test("--elo 0 --pairs 8 --results @/r").unwrap(), whole);
    assert_eq!(test("--elo 0 --pairs 0 --results @/r").unwrap(), whole);
    let error = test("--results @/r --search probcut_margin=9")
        .unwrap_err()
        .to_string();
    assert!(
        error.ends_with("does not hold the results of this match"),
        "{error}"
    );

    let (is_good, text) = test("--elo 100").unwrap();
    assert!(!is_good && text.starts_with("rejected: "), "{text}");
}

#[test]
fn a_screen_agrees_with_a_test_and_goes_on_from_its_results() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| {
        let args = format!("{args} --variant frisian --weights new --match-nodes 300 --seed 2");
        train(folder.path(), &args).unwrap().1
    };
    // The second change is to the value that the constant has anyway.
    let screen = |args| run(&format!("screen skip_after=1 futility_depth=6 {args}"));
    let whole = screen("--pairs 20");
    let tested = run("test --against new --search skip_after=1 --elo 0 --pairs 20");
    let statistics = tested.split_once(", ").unwrap().1;
    assert!(
        whole.starts_with(&format!("skip_after=1: {statistics}")),
        "{whole}"
    );
    assert!(!whole.ends_with(statistics), "{whole}");

    assert_ne!(screen("--pairs 7 --results @/r"), whole);
    assert_eq!(screen("--pairs 20 --results @/r"), whole);
    assert_eq!(screen("--pairs 0 --results @/r"), whole);
}

#[test]
fn tables_correct_the_scores_of_endings() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, place) = (Variant::RUSSIAN, folder.path().join("tables"));
    Build::new(&place, rules, 3).plan().unwrap().run().unwrap();
    let args = "generate @/games --positions 20000 --nodes 0 --weights new --tablebase @/tables";
    let error = train(folder.path(), args).unwrap_err().to_string();
    assert!(error.contains("english"), "{error}");
    train(folder.path(), &format!("{args} --variant russian")).unwrap();

    let games = fs::read(folder.path().join("games/1-000000.games")).unwrap();
    let (tables, mut draws) = (Tablebase::open(place).unwrap(), 0);
    for step in record::from_bytes(&games).unwrap().1 {
        let board = |piece: draughts_core::Piece| {
            step.pieces()
                [2 * usize::from(piece.color() == Color::Black) + usize::from(piece.is_king())]
        };
        let position = Position::from_bitboards(rules, step.turn, board).unwrap();
        if step.is_quiet
            && tables.probe_ignoring_draw_rules(&position).unwrap() == Some(Value::Draw)
        {
            // Material alone gives a spare king 1.8, and two kings against one are a draw.
            assert!(step.log_odds.abs() < 1.6, "{}", position.fen());
            draws += 1;
        }
    }
    assert!(draws > 100, "{draws}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    train(folder.path(), "generate @/english --positions 1 --nodes 0").unwrap();
    fs::create_dir(folder.path().join("short")).unwrap();
    fs::write(
        folder.path().join("short/a.games"),
        "draughts-games 1 english\nx",
    )
    .unwrap();
    for (args, cause) in [
        ("fit @/none --out @/w", "none"),
        ("fit @ --out @/w", "too few positions"),
        ("fit @/short --out @/w", "cut short"),
        (
            "fit @/english --out @/w --variant turkish",
            "another board or goal",
        ),
        ("fit @/english --out @/w --rate nan", "from 0 to 1"),
        ("test --against @/short/a.games", "not a file of weights"),
        ("test --search probcut_share=100", "probcut_share (0 to 90)"),
    ] {
        let error = train(folder.path(), args).unwrap_err().to_string();
        assert!(error.contains(cause), "{args}: {error}");
    }
}

#[test]
fn what_the_last_release_stored_is_read() {
    let (folder, stored) = (
        tempfile::tempdir().unwrap(),
        Path::new("../../tests/stored/25cb8b9"),
    );
    for name in ["test.results", "screen.results", "english.weights"] {
        fs::copy(stored.join(name), folder.path().join(name)).unwrap();
    }
    let run = |args: &str| train(folder.path(), args).unwrap().1;
    let test = "test --weights new --against @/english.weights --match-nodes 50 --elo 0 \
        --results @/test.results --pairs";
    assert!(run(&format!("{test} 8")).starts_with("+0 =0 -16, "));
    assert!(run(&format!("{test} 9")).contains("over 9 pairs"));
    let screen = run(
        "screen skip_after=1 futility_depth=3 --weights @/english.weights --match-nodes 300 \
        --pairs 8 --results @/screen.results",
    );
    assert!(
        screen.starts_with("skip_after=1: score 59.4% over 8 pairs"),
        "{screen}"
    );

    let games = fs::read(stored.join("english.games")).unwrap();
    let (rules, steps) = record::from_bytes(&games).unwrap();
    assert_eq!(record::to_bytes(rules, &steps), games);
    let weights = Weights::load(stored.join("new.weights")).unwrap();
    assert_eq!(network(&weights), &Model::new(rules, 1).network());
}
