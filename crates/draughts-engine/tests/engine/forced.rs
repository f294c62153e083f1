//! A forced result is forced under the game's own draw rules and house rules.

use std::collections::HashMap;

use draughts_core::{Action, Color, Game, Move, Piece, Variant};
use draughts_engine::{Endgames, Limits, Score, SolveError, Solver};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::solver::random_position;
use crate::{engine, game, variant};

/// A plain minimax over everything that the referee allows. It knows no rule itself.
struct Minimax {
    winner: Color,
    /// By all that the referee goes by, and the plies allowed.
    known: HashMap<(Vec<u64>, u32), bool>,
}

impl Minimax {
    fn wins(game: &Game, winner: Color, plies: u32) -> bool {
        let known = HashMap::new();
        Self { winner, known }.search(&mut game.clone(), plies)
    }

    /// Whether the game is won within so many plies. A move that is taken back does not count.
    fn search(&mut self, game: &mut Game, plies: u32) -> bool {
        let mut actions = Vec::from_iter(game.huffable().iter().map(Action::Huff));
        let is_oversight = !actions.is_empty();
        if is_oversight {
            actions.insert(0, Action::DemandCapture);
        }
        let moves = game.legal_moves();
        let mut state = Vec::from_iter(game.repeatable_positions().map(|old| old.hash64()));
        state.sort_unstable();
        let now = (game.position().hash64(), game.draw_clock().key());
        state.extend([now.0, now.1, moves.len() as u64]);
        let key = (state, plies);
        if let Some(&known) = self.known.get(&key).filter(|_| !is_oversight) {
            return known;
        }

        let stands = match game.outcome() {
            Some(outcome) => Some(outcome.winner() == Some(self.winner)),
            None if plies == 0 => Some(false),
            None => None,
        };
        if stands.is_none() {
            actions.extend(moves.into_iter().map(Action::Move));
        }
        let is_winners_turn = game.position().turn() == self.winner;
        let results = actions.into_iter().map(|action| {
            let before = game.plies() as u32;
            game.apply(action).unwrap();
            let wins = self.search(game, plies + before - game.plies() as u32);
            game.undo();
            wins
        });
        let mut results = stands.into_iter().chain(results);
        let wins = match is_winners_turn {
            true => results.any(|wins| wins),
            false => results.all(|wins| wins),
        };
        if !is_oversight {
            self.known.insert(key, wins);
        }
        wins
    }
}

/// The winner and the plies of a forced result.
fn claim(game: &Game, score: Score) -> Option<(Color, u32)> {
    let turn = game.position().turn();
    let is_win = matches!(score, Score::Win(_));
    Some((if is_win { turn } else { !turn }, score.plies()?))
}

pub(crate) fn assert_line_shows(game: &Game, score: Score, line: &[Move]) {
    let mut played = game.clone();
    line.iter().for_each(|&mv| played.play(mv).unwrap());
    let winner = played.outcome().and_then(|outcome| outcome.winner());
    let shown = winner.map(|winner| (winner, line.len() as u32));
    assert_eq!(shown, claim(game, score), "{game:?}");
}

/// [`Piece::man`] or [`Piece::king`].
type Third = fn(Color) -> Piece;

/// Two or three pieces, after some moves that like to go back and forth. The solver takes seconds
/// over every ending of three on a large board, so those are a king and `third` against a king.
pub(crate) fn random_ending(rules: Variant, third: Third, random: &mut SplitMix64) -> Option<Game> {
    let colors = &[Color::White, Color::Black, Color::White][..random.random_range(2..=3)];
    let pieces = colors.iter().map(|&color| match random.random_bool(0.6) {
        true => Piece::king(color),
        false => Piece::man(color),
    });
    let mut pieces = Vec::from_iter(pieces);
    if pieces.len() == 3 && rules.geometry().square_count() > 32 {
        pieces = vec![
            Piece::king(Color::White),
            Piece::king(Color::Black),
            third(Color::White),
        ];
    }
    let mut game = Game::from_position(random_position(rules, &pieces, random)?);
    let mut played: Vec<Move> = Vec::new();
    for _ in 0..random.random_range(0..8) {
        let moves = game.legal_moves();
        let own_last = played.iter().nth_back(1);
        let is_back = |mv: &&Move| own_last.is_some_and(|last| last.from() == mv.to());
        let mv = *moves.iter().find(is_back).or(moves.choose(random))?;
        game.play(mv).unwrap();
        played.push(mv);
    }
    game.outcome().is_none().then_some(game)
}

/// Checks the search and the solver on endings of one rule set. `horizon` is as deep as the minimax
/// can go in good time. Gives how many forced results it confirmed.
fn check_endings(rules: &str, third: Third, endings: usize, horizon: u32, seed: u64) -> usize {
    let (mut random, mut solver) = (SplitMix64::seed_from_u64(seed), Solver::new());
    // One engine for them all, so that what it stored for one history meets another.
    let mut engine = engine(Limits::depth(12).with_nodes(5_000)).with_endgames(Endgames::Never);
    let mut confirmed = 0;
    let games = std::iter::repeat_with(|| random_ending(variant(rules), third, &mut random));
    for game in games.flatten().take(endings) {
        let report = engine.search(&game).unwrap();
        let searched = claim(&game, report.score());
        if let Some((winner, plies)) = searched {
            assert_line_shows(&game, report.score(), report.line());
            assert!(
                plies > horizon || Minimax::wins(&game, winner, plies),
                "{game:?}"
            );
        }
        let solution = match solver.solve(&game) {
            Err(SolveError::Oversight) if !game.huffable().is_empty() => continue,
            solution => solution.unwrap_or_else(|error| panic!("{error}: {game:?}")),
        };
        match claim(&game, solution.score()) {
            Some((winner, plies)) => {
                assert_line_shows(&game, solution.score(), solution.line());
                let is_no_better = |(side, length)| side == winner && length >= plies;
                assert!(searched.is_none_or(is_no_better), "{game:?}");
                let sooner = horizon.min(plies - 1);
                assert!(!Minimax::wins(&game, winner, sooner), "{game:?}");
                if plies <= horizon {
                    assert!(Minimax::wins(&game, winner, plies), "{game:?}");
                    confirmed += 1;
                }
            }
            None => {
                assert_eq!(searched, None, "{game:?}");
                let (mut after, turn) = (game.clone(), game.position().turn());
                after.play(solution.line()[0]).unwrap();
                assert!(!Minimax::wins(&game, turn, horizon), "{game:?}");
                assert!(!Minimax::wins(&after, !turn, horizon - 1), "{game:?}");
            }
        }
    }
    confirmed
}

#[test]
fn forced_results_agree_with_a_plain_minimax_under_short_limits_and_house_rules() {
    for (rules, horizon) in [
        ("english+limit=4", 13),
        ("english+limit=8", 11),
        ("international+limit=2", 5),
        ("english", 9),
        ("english+huffing+limit=6", 9),
        ("english+optional-capture+limit=5", 9),
        ("giveaway+huffing-mover+limit=6", 9),
        ("russian+huffing+limit=3", 5),
        ("italian", 9),
        ("breakthrough", 13),
        ("breakthrough+giveaway", 13),
    ] {
        let confirmed = check_endings(rules, Piece::king, 100, horizon, 1);
        assert!(confirmed >= 10, "{rules}: {confirmed}");
    }
}

#[test]
fn forced_results_agree_with_a_plain_minimax_in_every_rule_set() {
    for rules in Variant::PRESETS {
        let confirmed = check_endings(&format!("{rules}+limit=4"), Piece::king, 40, 5, 2);
        assert!(confirmed >= 3, "{rules}: {confirmed}");
    }
}

#[test]
#[ignore = "takes a quarter of a minute"]
fn forced_results_agree_with_a_plain_minimax_at_length() {
    for rules in Variant::PRESETS {
        // Under a rulebook's own long limits, one ending can take the solver a second.
        check_endings(&rules.to_string(), Piece::king, 5, 5, 3);
        for house in ["+limit=2", "+huffing+limit=5"] {
            // A man brings a Frisian king's count of moves into play.
            let has_man = house == "+limit=2" && *rules == Variant::FRISIAN;
            let third = if has_man { Piece::man } else { Piece::king };
            let confirmed = check_endings(&format!("{rules}{house}"), third, 100, 5, 3);
            assert!(confirmed >= 3, "{rules}{house}: {confirmed}");
        }
    }
}

#[test]
fn a_win_that_the_move_limit_forbids_is_not_announced() {
    for (rules, fen) in [
        ("english+limit=10", "W:W15,K28:BK27"),
        ("english+limit=6", "W:WK6,8:BK21"),
    ] {
        let game = game(rules, fen);
        for endgames in [Endgames::Never, Endgames::Quick] {
            let mut engine = engine(Limits::depth(16)).with_endgames(endgames);
            assert_eq!(engine.search(&game).unwrap().score().plies(), None, "{fen}");
        }
        assert_eq!(Solver::new().solve(&game).unwrap().score(), Score::Draw);
    }
}

#[test]
fn a_win_through_a_third_repetition_is_not_announced() {
    let (mut random, mut solver) = (SplitMix64::seed_from_u64(4), Solver::new());
    let mut engine = engine(Limits::depth(12)).with_endgames(Endgames::Never);
    let games = std::iter::repeat_with(|| random_ending(Variant::ENGLISH, Piece::man, &mut random));
    let mut changed = 0;
    for game in games.flatten().take(6_000) {
        let unlimited = crate::solver::unlimited(&mut solver, game.position()).unwrap();
        let exact = solver.solve(&game).unwrap().score();
        let Some((winner, plies)) = claim(&game, unlimited).filter(|claim| claim.1 <= 9) else {
            continue;
        };
        assert_eq!(Minimax::wins(&game, winner, plies), exact == unlimited);
        if exact != unlimited {
            // The table now holds the win for a game without this history.
            let fresh = Game::from_position(*game.position());
            assert_eq!(engine.search(&fresh).unwrap().score(), unlimited);
            let found = engine.search(&game).unwrap().score().plies();
            assert!(found.is_none_or(|found| found > plies), "{game:?}");
            changed += 1;
        }
    }
    assert!(changed >= 5, "{changed}");
}

/// With no move limit, the side that has lost its win can go round for ever.
#[test]
fn a_win_that_history_forbids_is_a_draw_without_a_move_limit_too() {
    let (mut random, mut solver) = (SplitMix64::seed_from_u64(5), Solver::new());
    let games = std::iter::repeat_with(|| random_ending(Variant::THAI, Piece::man, &mut random));
    let mut drawn = 0;
    for game in games.flatten().take(5_000) {
        let solution = solver.solve(&game).unwrap();
        let unlimited = claim(
            &game,
            crate::solver::unlimited(&mut solver, game.position()).unwrap(),
        );
        if let (Some((winner, plies)), Score::Draw) = (unlimited, solution.score()) {
            assert!(plies > 7 || !Minimax::wins(&game, winner, 7), "{game:?}");
            drawn += 1;
        }
    }
    assert!(drawn >= 5, "{drawn}");
}

#[test]
fn a_repetition_draws_at_the_rule_sets_own_count() {
    // The lone king is lost but for the repetition that its step back brings.
    for (rules, fen, round, draws_after) in [
        (
            "english",
            "B:WK32:BK1,K2,K3,K4",
            "1-5 32-28 5-1 28-32",
            Some(2),
        ),
        (
            "italian",
            "B:WK29:BK1,K2,K3,K4",
            "4-8 29-25 8-4 25-29",
            Some(3),
        ),
        ("frisian", "B:WK45:BK1,K2,K3", "3-9 45-50 9-3 50-45", None),
    ] {
        let (mut game, mut found) = (game(rules, fen), None);
        for rounds in 1..=4 {
            let (there, back) = round.rsplit_once(' ').unwrap();
            there
                .split(' ')
                .for_each(|mv| _ = game.play_text(mv).unwrap());
            let score = engine(Limits::depth(2))
                .with_endgames(Endgames::Never)
                .search(&game);
            if score.unwrap().score() == Score::Estimate(0) {
                found = Some(rounds);
                break;
            }
            game.play_text(back).unwrap();
        }
        assert_eq!(found, draws_after, "{rules}");
    }
}

#[test]
fn under_huffing_the_solver_never_overlooks_a_capture() {
    let mut game = game("english+huffing", "W:WK23:BK26,K10");
    let mut solver = Solver::new();
    let compulsory = solver.score(crate::game("english", "W:WK23:BK26,K10").position());
    assert_eq!(solver.score(game.position()), compulsory);
    assert!(solver.line(game.position()).unwrap()[0].is_capture());

    game.play_text("23-27").unwrap();
    assert_eq!(solver.solve(&game), Err(SolveError::Oversight));
}

#[test]
fn a_side_that_may_huff_or_claim_is_not_told_that_it_has_lost() {
    let mut huff = game("english+huffing", "B:W32:BK23,K24,K19");
    huff.play_text("19-15").unwrap();
    let loss = |game: &Game| {
        let score = engine(Limits::depth(9)).search(game).unwrap().score();
        matches!(score, Score::Loss(_))
    };
    assert!(loss(&huff));
    let mut huff = game("english+huffing", "B:W18,K29:BK14,K21,K22");
    huff.play_text("21-17").unwrap();
    assert!(!huff.huffable().is_empty() && !loss(&huff));

    let mut claim = game("english+limit=1", "B:W32:BK23,K24,K19").claim_only();
    claim.play_text("19-15").unwrap();
    assert!(!loss(&claim));
}

#[test]
fn a_long_win_comes_with_its_whole_line() {
    let game = game("russian", "W:Wa3,c1,d4:Ba5,f8,h8");
    let mut engine = engine(Limits::nodes(3_000_000)).with_hash_megabytes(16);
    let report = engine.search(&game).unwrap();
    assert!(matches!(report.score(), Score::Win(_)), "{report:?}");
    assert_line_shows(&game, report.score(), report.line());
}
