//! `analyse`, `solve`, `match` and `hub`.

#[path = "../common/mod.rs"]
mod common;
mod series;
mod tablebase;

use common::{run, run_with_input};
use serde_json::json;

#[test]
fn analyse_gives_a_move_and_its_line() {
    let args = [
        "analyse",
        "--variant",
        "russian",
        "--moves",
        "c3-d4",
        "--depth",
        "6",
        "--json",
    ];
    let found = run(&args).json();
    assert_eq!(
        (&found["depth"], &found["move"]),
        (&json!(6), &found["pv"][0])
    );
    assert!(found["score"].as_f64().unwrap().abs() < 1.0);

    let line = Vec::from_iter(
        found["pv"]
            .as_array()
            .unwrap()
            .iter()
            .map(|mv| mv.as_str().unwrap()),
    );
    let moves = format!("c3-d4 {}", line.join(" "));
    assert_eq!(
        run(&["moves", "--variant", "russian", "--moves", &moves]).code,
        0
    );
}

#[test]
fn analyse_gives_several_lines_by_the_weights_of_a_file() {
    let weights = "../draughts-engine/weights/russian.weights";
    let args =
        |more: &[&'static str]| [&["analyse", "--depth", "5", "--lines", "3"], more].concat();
    let found = run(&args(&["--threads", "2", "--weights", weights, "--json"])).json();
    let lines = found["lines"].as_array().unwrap();
    let best = json!({"move": found["move"], "score": found["score"], "pv": found["pv"]});
    assert_eq!((lines.len(), &lines[0]), (3, &best));
    assert_ne!(found["lines"], run(&args(&["--json"])).json()["lines"]);
    assert_eq!(run(&args(&[])).stdout.matches("depth  5").count(), 3);

    let player = format!("engine:weights={weights}");
    for (args, cause) in [
        (args(&["--weights", "Cargo.toml"]), "not a file of weights"),
        (args(&["--threads", "0"]), "from 1 to 256"),
        (vec!["hub", "--weights", weights], "squares of 10x10"),
        (
            vec!["dxp", "--listen", "0", "--weights", weights],
            "squares of 10x10",
        ),
        (
            vec!["match", &player, "random", "--variant", "turkish"],
            "all the squares",
        ),
    ] {
        let refused = run(&args);
        assert!(
            refused.code != 0 && refused.stderr.contains(cause),
            "{}",
            refused.stderr
        );
    }
}

#[test]
fn analyse_reports_each_depth_and_knows_endings() {
    let text = run(&["analyse", "--depth", "3", "--time", "60"]).stdout;
    assert_eq!(
        text.lines()
            .filter(|line| line.starts_with("depth"))
            .count(),
        3
    );
    let found = run(&[
        "analyse",
        "--fen",
        "B:WK32:BK1,K2",
        "--depth",
        "2",
        "--json",
    ])
    .json();
    assert_eq!(
        [&found["score"], &found["result"], &found["plies"]],
        [&json!(99.67), &json!("win"), &json!(33)]
    );
}

#[test]
fn solve_gives_result_distance_and_move() {
    for (fen, result, plies, has_move) in [
        ("B:WK32:BK1,K2", "win", json!(33), true),
        ("B:WK32:BK1", "draw", json!(null), true),
        ("B:W21:B", "loss", json!(0), false),
    ] {
        let found = run(&["solve", "--fen", fen, "--json"]).json();
        assert_eq!(
            (&found["result"], found.get("plies")),
            (&json!(result), Some(&plies))
        );
        assert_eq!(found["move"].is_string(), has_move);
    }
}

#[test]
fn refusals_name_their_cause() {
    for (args, code, cause) in [
        (&["solve"][..], 1, "24 pieces"),
        (
            &["analyse", "--fen", "B:W21:B", "--json"],
            1,
            "the game is over",
        ),
        (&["analyse", "--time", "nan"], 2, "seconds above 0"),
        (&["analyse", "--hash", "100000"], 2, "from 1 to 65536"),
        (&["analyse", "--depth", "0"], 2, "--depth"),
        (&["match", "random", "alice"], 2, "`alice` is not a player"),
        (&["match", "random", "engine", "--sprt", "5", "0"], 2, "elo"),
    ] {
        let run = run(args);
        assert_eq!((run.code, run.stdout.as_str()), (code, ""), "{args:?}");
        assert!(run.stderr.to_lowercase().contains(cause), "{}", run.stderr);
    }
}

#[test]
fn hub_speaks_on_standard_output() {
    let run = run_with_input(&["hub"], "hub\ninit\npos start\nlevel depth=1\ngo think\n");
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert!(run.stdout.contains("wait\nready\ninfo depth=1 "));
    assert!(
        run.stdout
            .lines()
            .last()
            .unwrap()
            .starts_with("done move=3")
    );
}

#[test]
fn hub_starts_with_the_rules_it_is_given() {
    let input = "hub\npos start moves=\"22-18 11-15\"\ngo think\n";
    let said = run_with_input(&["hub", "--variant", "russian"], input).stdout;
    assert!(said.contains("name=variant value=russian "), "{said}");
    assert!(said.contains("done move=18x11x15"), "{said}");
}

#[test]
fn solve_gives_one_result_under_the_draw_rules_unless_told_to_ignore_them() {
    let solve = |more: &str| {
        let args = format!("solve --variant english+limit=20 --fen B:WK32:BK1,K2{more}");
        run(&Vec::from_iter(args.split(' ')))
    };
    let said = solve("").stdout;
    assert!(
        said.starts_with("Black to move: draw\n") && !said.contains("win"),
        "{said}"
    );
    assert_eq!(solve(" --json").json()["result"], "draw");
    let unlimited = solve(" --json --ignore-draw-rules").json();
    assert_eq!(
        (&unlimited["result"], &unlimited["plies"]),
        (&"win".into(), &33.into())
    );
}

#[test]
fn solve_under_huffing_is_exact_or_refused() {
    let solve = |moves| {
        let args = "solve --variant english+huffing --fen W:WK23:BK26,K10 --json --moves";
        run(&Vec::from_iter(args.split(' ').chain([moves])))
    };
    assert_eq!(solve("").json()["move"], "23x30");
    assert_eq!(solve("23-27 demand").json()["move"], "23x30");
    let refused = solve("23-27");
    assert_eq!(refused.code, 1);
    assert!(refused.stderr.contains("overlooked"), "{}", refused.stderr);
}
