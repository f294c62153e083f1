//! The engine and the solver with tables on disk.

use std::sync::LazyLock;

use draughts_core::{Color, Game, Piece, Position, Variant};
use draughts_engine::{
    Endgames, Engine, EngineOptions, Limits, Score, SolveError, Solver, Tablebase,
};
use draughts_tablebase::{Build, Value};
use rand::SeedableRng;
use rand_xoshiro::SplitMix64;

use crate::game;
use crate::solver::random_position;

fn built(name: &str, rules: Variant, pieces: usize, distances: bool) -> Tablebase {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&folder);
    let build = Build::new(&folder, rules, pieces).with_distances(distances);
    build.plan().unwrap().run().unwrap();
    Tablebase::open(folder).unwrap()
}

static PLAIN: LazyLock<Tablebase> = LazyLock::new(|| built("plain", Variant::ENGLISH, 4, false));
static FAR: LazyLock<Tablebase> = LazyLock::new(|| built("far", Variant::ENGLISH, 3, true));

/// It knows nothing of endings but from the tables.
fn engine(depth: u32, tablebase: &Tablebase) -> Engine {
    let engine = Engine::new(Limits::depth(depth)).with_endgames(Endgames::Never);
    engine.with_tablebase(tablebase.clone())
}

#[test]
fn without_distances_the_shallowest_search_finishes_a_win_against_the_best_defence() {
    let (mut random, mut defender, mut games) = (SplitMix64::seed_from_u64(1), Solver::new(), 0);
    let [white, black] = [Color::White, Color::Black];
    let pieces = [
        Piece::king(white),
        Piece::man(white),
        Piece::king(black),
        Piece::king(black),
    ];
    while games < 6 {
        let Some(start) = random_position(Variant::ENGLISH, &pieces, &mut random) else {
            continue;
        };
        if !matches!(
            crate::solver::unlimited(&mut defender, &start),
            Ok(Score::Win(35..))
        ) {
            continue;
        }
        let (mut game, mut winner) = (Game::from_position(start), engine(1, &PLAIN));
        while game.outcome().is_none() {
            let mv = match game.position().turn() == start.turn() {
                true => winner.search(&game).unwrap().best_move(),
                false => defender
                    .solve_ignoring_draw_rules(game.position())
                    .unwrap()
                    .line()[0],
            };
            game.play(mv).unwrap();
        }
        assert_eq!(
            game.outcome().unwrap().winner(),
            Some(start.turn()),
            "{}",
            start.fen()
        );
        games += 1;
    }
}

#[test]
fn no_win_is_claimed_that_a_draw_rule_forbids() {
    let score = |rules, tables| {
        engine(6, tables)
            .search(&game(rules, "B:WK32:BK1,K2"))
            .unwrap()
            .score()
    };
    assert_eq!(score("english", &FAR), Score::Win(33));
    assert!(matches!(
        score("english", &PLAIN),
        Score::Estimate(0..1_000)
    ));
    for tables in [&FAR, &PLAIN] {
        let limited = score("english+limit=20", tables);
        assert!(
            matches!(limited, Score::Estimate(..1_000) | Score::Draw),
            "{limited}"
        );
    }
}

/// In Frisian, two kings have seven moves to beat one, which the files know nothing of.
#[test]
fn tables_never_worsen_a_result_under_a_limit_for_small_endings() {
    for distances in [false, true] {
        let tables = built(
            &format!("frisian-{distances}"),
            Variant::FRISIAN,
            3,
            distances,
        );
        let mut engine = Engine::new(Limits::nodes(100_000)).with_tablebase(tables.clone());
        for (fen, score, value) in [
            ("W:W28,K40:BK41", Score::Draw, Value::Draw),
            ("W:W13,K25:BK37", Score::Win(23), Value::Win(Some(23))),
        ] {
            let game = game("frisian", fen);
            assert_eq!(engine.search(&game).unwrap().score(), score, "{fen}");
            assert_eq!(tables.probe(game.position()), Ok(Some(value)), "{fen}");
            let raw = tables.probe_ignoring_draw_rules(game.position());
            assert!(matches!(raw, Ok(Some(Value::Win(_)))), "{fen}");
        }
    }
}

/// Each side must take one piece, and the tables know at once what is left.
#[test]
fn the_search_sees_the_tables_beyond_an_exchange() {
    let mut random = SplitMix64::seed_from_u64(2);
    let [white, black] = [Color::White, Color::Black].map(Piece::man);
    let pieces = [white, white, black, black, Piece::king(Color::Black)];
    let (mut decided, mut drawn) = (0, 0);
    while decided < 20 || drawn < 20 {
        let position = random_position(Variant::ENGLISH, &pieces, &mut random);
        let is_five =
            |at: &Position| (at.pieces(Color::White) | at.pieces(Color::Black)).len() == 5;
        let Some(position) = position.filter(|at| is_five(at) && at.can_capture()) else {
            continue;
        };
        let result = |&mv: &_| {
            let mut after = position;
            after.play_unchecked(mv);
            match PLAIN.probe_ignoring_draw_rules(&after).unwrap().unwrap() {
                Value::Win(_) => -1,
                Value::Draw => 0,
                Value::Loss(_) => 1,
            }
        };
        let best = position.legal_moves().iter().map(result).max().unwrap();
        let report = engine(3, &PLAIN)
            .search(&Game::from_position(position))
            .unwrap();
        let (men, fen) = (report.score().men(), position.fen());
        assert_eq!(result(&report.best_move()), best, "{fen}");
        let side = [!position.turn(), position.turn()][usize::from(best > 0)];
        let winner = report.lines()[0].winner_ignoring_draw_rules();
        match report.score() {
            Score::Estimate(_) => {
                assert_eq!(winner, (best != 0).then_some(side), "{fen}");
                assert!(
                    (0.0..20.0).contains(&(men * f64::from(best))),
                    "{fen}: {men}"
                );
            }
            _ => assert_eq!(men.signum(), f64::from(best), "{fen}"),
        }
        assert!(best != 0 || men == 0.0, "{fen}: {men}");
        (decided, drawn) = (decided + u32::from(best != 0), drawn + u32::from(best == 0));
    }
}

#[test]
fn a_damaged_block_gives_the_solver_an_error_and_the_search_no_wrong_result() {
    let folder = built("damaged", Variant::ENGLISH, 3, true)
        .folder()
        .to_owned();
    let path = folder.join("english.0m1k-0m1k.dtb");
    let mut bytes = std::fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(path, bytes).unwrap();
    let (tablebase, game) = (
        Tablebase::open(&folder).unwrap(),
        game("english", "B:WK32:BK1,K2"),
    );
    let solved = Solver::new().with_tablebase(tablebase.clone()).solve(&game);
    assert!(
        matches!(solved, Err(SolveError::Tablebase(_))),
        "{solved:?}"
    );
    let score = engine(6, &tablebase).search(&game).unwrap().score();
    assert!(score.men() > 0.0 && tablebase.fault().is_some(), "{score}");
}

#[test]
fn a_player_and_a_hub_client_can_name_a_folder() {
    let folder = FAR.folder().display();
    let spec = Engine::from(
        format!("tablebase={folder}")
            .parse::<EngineOptions>()
            .unwrap(),
    );
    assert_eq!(spec.tablebase().unwrap().pieces(Variant::ENGLISH), 3);
    let error = "tablebase=Nowhere".parse::<EngineOptions>().unwrap_err();
    assert!(error.to_string().contains("Nowhere"), "{error}");

    let input = format!(
        "set-param name=tablebase value=Nowhere\nset-param name=tablebase value=\"{folder}\"\nhub\n"
    );
    let mut output = Vec::new();
    draughts_engine::hub::serve_engine(
        Engine::default(),
        Variant::ENGLISH,
        input.as_bytes(),
        &mut output,
    )
    .unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(
        output.starts_with("error") && output.contains(&folder.to_string()),
        "{output}"
    );
}
