//! The engine against best play, in endings where a draw rule is about to decide the game.

use std::path::Path;

use draughts_core::{Color, Game, Move, Piece, Position, Variant};
use draughts_engine::{Endgames, Engine, Limits, Tablebase};
use draughts_tablebase::raw::{Solver, after};
use draughts_tablebase::{Build, Value};
use rand::seq::IndexedRandom;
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

    /// The winner, if the result is known.
    fn winner(&mut self, game: &Game) -> Option<Option<Color>> {
        let value = match self {
            Self::Proofs(solver) => solver.solve(game).ok()?.value,
            Self::Tables(tables) => tables.probe_game(game).unwrap()?,
        };
        let turn = game.position().turn();
        Some([Some(!turn), None, Some(turn)][(value.rank().signum() + 1) as usize])
    }

    fn best_move(&mut self, game: &Game) -> Move {
        let known = match self {
            Self::Proofs(solver) => solver.solve(game).ok().map(|it| it.line).or_else(|| {
                let outlook = solver.outlook(game, &|| false).unwrap();
                outlook.map(|it| it.moves)
            }),
            Self::Tables(tables) => tables.line_of_game(game).unwrap(),
        };
        known.map_or(game.legal_moves()[0], |line| line[0])
    }

    /// A game from a random position that one side would win if no draw rule applied, in which both
    /// sides go on to waste time for as long as that stays so.
    fn aimless(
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
        if value == Value::Draw || value.plies().is_some_and(|plies| plies < 7) {
            return None;
        }
        let (mut games, mut sign) = (vec![Game::from_position(start)], value.rank().signum());
        while let Some(mut game) = games.last().filter(|game| game.plies() < 100).cloned() {
            let (position, mut moves) = (*game.position(), game.legal_moves());
            sign = -sign;
            moves.retain(|&mv| {
                let next = after(&position, mv);
                position.is_reversible(mv)
                    && !next.can_capture()
                    && self
                        .unlimited(&next)
                        .is_some_and(|it| it.rank().signum() == sign)
            });
            match moves.choose(random).map(|&mv| game.play(mv)) {
                Some(Ok(())) if game.outcome().is_none() => games.push(game),
                _ => break,
            }
        }
        games[0].outcome().is_none().then_some(games)
    }

    /// The start of such a game, and two neighbours in it of which one is won and the other drawn.
    fn hard_cases(&mut self, games: &[Game]) -> Vec<Game> {
        let (mut won, mut drawn) = (0, games.len() - 1);
        let mut is_won = |at: usize| self.winner(&games[at]).is_some_and(|it| it.is_some());
        if !is_won(won) || is_won(drawn) {
            return vec![games[drawn].clone()];
        }
        while drawn > won + 1 {
            let middle = (won + drawn) / 2;
            *(if is_won(middle) { &mut won } else { &mut drawn }) = middle;
        }
        let mut cases = vec![0, won, drawn];
        cases.dedup();
        cases.into_iter().map(|at| games[at].clone()).collect()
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
        let Some(games) = oracle.aimless(variant(rules), pieces, &mut random) else {
            continue;
        };
        for start in oracle
            .hard_cases(&games)
            .into_iter()
            .take(cases - played[0] - played[1])
        {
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
                let mv = match game.position().turn() == own {
                    true => engine.search(&game).unwrap().best_move(),
                    false => oracle.best_move(&game),
                };
                game.play(mv).unwrap();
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
