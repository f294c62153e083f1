//! The engine against best play, in endings where a draw rule is about to decide the game.

use std::path::Path;

use draughts_core::{Action, Color, DrawClock, Game, Move, Piece, Position, Variant, raw};
use draughts_engine::{Endgames, Engine, Limits, Tablebase};
use draughts_tablebase::raw::Solver;
use draughts_tablebase::{Build, Value};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::solver::random_position;
use crate::{game, variant};

/// Knows every result and best play: by proofs in memory, or by tables where the ending is too large.
enum Oracle {
    Proofs(Box<Solver>),
    Tables(Tablebase),
}

impl Oracle {
    fn unlimited(&mut self, position: &Position) -> Option<Value> {
        match self {
            Self::Proofs(solver) => {
                solver.prepare(position, &|| false).ok()?;
                Some(solver.value(position))
            }
            Self::Tables(tables) => tables.probe_ignoring_draw_rules(position).unwrap(),
        }
    }

    /// The result, if it is known, and the best move. A long proof gives way to the solver's outlook.
    fn judge(solver: &mut Solver, game: &Game) -> (Option<Value>, Move) {
        if let Ok(solution) = solver.solve_within(game, 4_000, &|| false) {
            return (Some(solution.value), solution.line[0]);
        }
        let outlook = solver.outlook(game, &|| false).unwrap().unwrap();
        (outlook.is_sure.then_some(outlook.value), outlook.moves[0])
    }

    /// The winner, if the result is known.
    fn winner(&mut self, game: &Game) -> Option<Option<Color>> {
        let value = match self {
            Self::Proofs(solver) => Self::judge(solver, game).0?,
            Self::Tables(tables) => tables.probe_game(game).unwrap()?,
        };
        let turn = game.position().turn();
        Some([Some(!turn), None, Some(turn)][(value.rank().signum() + 1) as usize])
    }

    fn best_move(&mut self, game: &Game) -> Move {
        match self {
            Self::Proofs(solver) => Self::judge(solver, game).1,
            Self::Tables(tables) => {
                let line = tables.line_of_game(game).unwrap();
                line.map_or(game.legal_moves()[0], |line| line[0])
            }
        }
    }

    /// Games from a random position with a long win if no draw rule applied. If a limit can decide it,
    /// they are the one with a fresh count, the one with not a ply to spare, and the one a ply short.
    fn hard_cases(
        &mut self,
        rules: Variant,
        pieces: usize,
        random: &mut SplitMix64,
    ) -> Option<Vec<Game>> {
        let whites = random.random_range(1..pieces);
        let piece = |at| {
            let color = [Color::White, Color::Black][usize::from(at >= whites)];
            [Piece::man(color), Piece::king(color)][usize::from(random.random_bool(0.6))]
        };
        let pieces = Vec::from_iter((0..pieces).map(piece));
        let start = random_position(rules, &pieces, random).filter(|it| !it.can_capture())?;
        let value = self.unlimited(&start)?;
        let with_left = |plies| {
            let clock = raw::with_plies_left(DrawClock::new(&start), &start, plies);
            Game::restore(start, clock, []).unwrap()
        };
        let (mut won, mut drawn) = (u8::MAX, 1);
        let is_short = value.plies().is_some_and(|plies| plies < 7);
        if value == Value::Draw || is_short || with_left(won).outcome().is_some() {
            return None;
        }
        let mut is_won = |plies| {
            self.winner(&with_left(plies))
                .is_some_and(|it| it.is_some())
        };
        if !is_won(won) {
            return Some(vec![with_left(won)]);
        } else if is_won(drawn) {
            return random.random_bool(0.1).then(|| vec![with_left(won)]);
        }
        while won > drawn + 1 {
            let middle = won.midpoint(drawn);
            *(if is_won(middle) { &mut won } else { &mut drawn }) = middle;
        }
        Some([u8::MAX, won, drawn].map(with_left).into())
    }
}

/// Plays so many hard cases, with the engine as the winner or as the side that a draw rule saves. It
/// searches one ply, so that the result is not the search's work. Gives the wins and the draws.
fn finish(
    rules: &str,
    pieces: usize,
    cases: usize,
    oracle: &mut Oracle,
    engine: &mut Engine,
) -> [usize; 2] {
    let (mut random, mut played) = (SplitMix64::seed_from_u64(1), [0; 2]);
    while played[0] + played[1] < cases {
        let Some(games) = oracle.hard_cases(variant(rules), pieces, &mut random) else {
            continue;
        };
        for start in games.into_iter().take(cases - played[0] - played[1]) {
            let (Some(winner), position) = (oracle.winner(&start), start.position()) else {
                continue;
            };
            let is_losing = oracle.unlimited(position).unwrap().rank() < 0;
            let own = winner.unwrap_or(if is_losing {
                position.turn()
            } else {
                !position.turn()
            });
            let case = format!("{rules} {} at {}", position.fen(), start.draw_clock());
            if let Some(tables) = engine.tablebase() {
                let value = tables.probe_game(&start).unwrap();
                assert!(
                    value.is_none_or(|it| (it == Value::Draw) == winner.is_none()),
                    "{case}"
                );
            }
            let mut game = start.clone();
            engine.new_game(0);
            // Where no limit is running, a draw that has been held this long is held.
            while game.outcome().is_none() && (winner.is_some() || game.plies() < 400) {
                let action = match game.position().turn() == own {
                    true => engine.choose_action(&game).unwrap(),
                    false => Action::Move(oracle.best_move(&game)),
                };
                game.apply(action).unwrap();
                assert!(game.plies() < 1_000, "{case}");
            }
            assert_eq!(game.outcome().and_then(|it| it.winner()), winner, "{case}");
            played[usize::from(winner.is_none())] += 1;
        }
    }
    played
}

fn tables(rules: &str, pieces: usize) -> Tablebase {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("finishing-{rules}-{pieces}"));
    let _ = std::fs::remove_dir_all(&folder);
    let build = Build::new(&folder, variant(rules), pieces);
    build.plan().unwrap().run().unwrap();
    Tablebase::open(folder).unwrap()
}

fn by_tables_alone(tables: Tablebase) -> Engine {
    (Engine::new(Limits::depth(1)).with_endgames(Endgames::Never)).with_tablebase(tables)
}

/// With its own solver, and with default tables and no solver.
fn finish_both_ways(rules: &str, pieces: usize, cases: usize) {
    let mut oracle = Oracle::Proofs(Box::default());
    for mut engine in [
        Engine::new(Limits::depth(1)),
        by_tables_alone(tables(rules, pieces)),
    ] {
        let [wins, draws] = finish(rules, pieces, cases, &mut oracle, &mut engine);
        println!("{rules}, {pieces} pieces: {wins} wins finished, {draws} draws held");
        assert!(wins > 0 && draws > 0, "{rules}");
    }
}

#[test]
fn wins_are_finished_and_draws_are_held_under_limits_of_every_kind() {
    for rules in [
        "english+limit=30",
        "giveaway+limit=12",
        "russian+short-kings+limit=8",
        "frisian+8x8",
    ] {
        finish_both_ways(rules, 3, 30);
    }
}

#[test]
fn the_default_engine_wins_against_a_lone_king_in_time() {
    let (mut engine, mut oracle) = (Engine::default(), Oracle::Proofs(Box::default()));
    for fen in [
        "W:WK21,K23,34:BK16",
        "W:W6,K8,K11:BK35",
        "W:WK8,K23,50:BK11",
    ] {
        let mut game = game("international", fen);
        while game.outcome().is_none() {
            let mv = match game.position().turn() {
                Color::White => engine.search(&game).unwrap().best_move(),
                Color::Black => oracle.best_move(&game),
            };
            game.play(mv).unwrap();
        }
        assert_eq!(
            game.outcome().unwrap().winner(),
            Some(Color::White),
            "{fen}"
        );
    }
}

#[test]
fn a_win_is_finished_without_the_position_that_would_come_up_a_third_time() {
    let (mut oracle, mut engine) = (
        Oracle::Proofs(Box::default()),
        by_tables_alone(tables("english", 3)),
    );
    let mut random = SplitMix64::seed_from_u64(2);
    let pieces = [Color::White, Color::White, Color::Black].map(Piece::king);
    let mut results = [0; 2];
    while results[0] < 150 {
        let Some(start) = random_position(Variant::ENGLISH, &pieces, &mut random) else {
            continue;
        };
        // Each side moves there, back, and there again.
        let (mut game, mut played) = (Game::from_position(start), Vec::<Move>::new());
        while game.plies() < 6 && game.outcome().is_none() {
            let (moves, last) = (game.legal_moves(), played.iter().nth_back(1));
            let is_back = |mv: &&Move| {
                last.is_some_and(|last| (last.to(), last.from()) == (mv.from(), mv.to()))
            };
            played.push(
                *moves
                    .iter()
                    .find(is_back)
                    .unwrap_or(&moves[random.random_range(0..moves.len())]),
            );
            game.play(played[played.len() - 1]).unwrap();
        }
        if game.outcome().is_some() {
            continue;
        }
        let (winner, fen) = (oracle.winner(&game).unwrap(), start.fen());
        let own = winner.unwrap_or(Color::Black);
        while game.outcome().is_none() {
            let mv = match game.position().turn() == own {
                true => engine.search(&game).unwrap().best_move(),
                false => oracle.best_move(&game),
            };
            game.play(mv).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), winner, "{fen} {played:?}");
        results[usize::from(winner.is_none())] += 1;
    }
    assert!(results[1] > 0);
}

/// `FINISH=RULES,PIECES,CASES` plays only those. Beyond four pieces, add the folder of the tables.
#[test]
#[ignore = "takes many minutes"]
fn hard_cases_in_every_rule_set_that_has_a_limit() {
    if let Ok(only) = std::env::var("FINISH") {
        let words = Vec::from_iter(only.split(','));
        let [pieces, cases] = [1, 2].map(|at| words[at].parse().unwrap());
        let Some(folder) = words.get(3) else {
            return finish_both_ways(words[0], pieces, cases);
        };
        let tables = Tablebase::open(folder).unwrap();
        let (mut oracle, mut engine) = (Oracle::Tables(tables.clone()), by_tables_alone(tables));
        let [wins, draws] = finish(words[0], pieces, cases, &mut oracle, &mut engine);
        return println!("{only}: {wins} wins finished, {draws} draws held");
    }
    for rules in Variant::PRESETS {
        let is_large = rules.geometry().square_count() > 50 || rules.plays_like(Variant::FRISIAN);
        if rules
            .move_limit()
            .or(rules.shortest_ending_limit())
            .is_some()
        {
            finish_both_ways(&rules.to_string(), 4 - usize::from(is_large), 500);
        }
    }
}
