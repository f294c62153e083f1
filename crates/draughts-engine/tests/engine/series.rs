use std::collections::HashSet;

use draughts_core::{Color, English, Game, Move, Variant};
use draughts_engine::{Evaluation, Limits, Match, MatchGame, Player, RandomPlayer};
use match_table::{GameResult, Seat, Table};

use crate::engine;

fn random() -> RandomPlayer {
    RandomPlayer::new(0)
}

fn table_of(games: impl IntoIterator<Item = MatchGame>) -> Table {
    let mut table = Table::builder("one", "two")
        .with_paired(true)
        .build()
        .unwrap();
    games
        .into_iter()
        .for_each(|game| game.record(&mut table).unwrap());
    table
}

#[test]
fn each_opening_is_played_from_both_sides() {
    for &rules in Variant::PRESETS {
        let games = Vec::from_iter(Match::new(rules, 20).play(random, random));
        for pair in games.chunks(2) {
            assert_eq!(pair[0].game().history()[..3], pair[1].game().history()[..3]);
            assert_eq!(pair[0].seat(rules.first_mover()), Seat::One);
            assert_eq!(pair[1].seat(rules.first_mover()), Seat::Two);
        }
        let table = table_of(games);
        assert_eq!(
            HashSet::<_>::from_iter(table.rows().map(|row| row.opening())).len(),
            10
        );
    }
}

#[test]
fn the_games_depend_on_the_seed_alone() {
    let play = |series: Match| Vec::from_iter(series.play(|| engine(Limits::nodes(200)), random));
    let moves = |games: &[MatchGame]| Vec::from_iter(games.iter().map(|game| game.game().clone()));
    let series = Match::new(Variant::RUSSIAN, 9).with_seed(5);
    let whole = play(series.with_threads(1));
    assert_eq!(moves(&play(series.with_threads(4))), moves(&whole));
    assert_ne!(moves(&play(series.with_seed(6))), moves(&whole));

    let begun = table_of(whole[..3].to_vec());
    let rest = play(
        Match::new(Variant::RUSSIAN, 6)
            .with_seed(5)
            .following(&begun),
    );
    assert_eq!(moves(&rest), moves(&whole[3..]));
}

#[test]
fn the_ballot_outlasts_the_deck() {
    assert_eq!(Match::new(English, 400).play(random, random).count(), 400);
    assert_eq!(
        Match::new(English, u64::MAX)
            .play(random, random)
            .take(3)
            .count(),
        3
    );
}

#[test]
fn the_engine_beats_random_play_and_bare_material() {
    for &rules in Variant::PRESETS {
        let full = || engine(Limits::nodes(400)).with_endgames(draughts_engine::Endgames::Never);
        let score = |games| table_of(games).statistics().score().unwrap();
        let against_random = score(Match::new(rules, 20).play(full, random));
        assert!(against_random >= 0.9, "{rules}: {against_random}");
        let material = move || full().with_evaluation(Evaluation::Material);
        let against_material = score(Match::new(rules, 60).play(full, material));
        assert!(against_material >= 0.6, "{rules}: {against_material}");
    }
}

struct Bot(fn(&Game) -> Option<Move>);

impl Player for Bot {
    fn choose(&mut self, game: &Game) -> Option<Move> {
        self.0(game)
    }
}

#[test]
fn resigning_and_cheating_both_lose() {
    let cheat = |_: &Game| Game::new(Variant::TURKISH).legal_moves().first().copied();
    for (bot, ending) in [
        ((|_| None) as fn(&Game) -> _, "resigned"),
        (cheat, "illegal move"),
    ] {
        let table = table_of(Match::new(Variant::ENGLISH, 2).play(move || Bot(bot), random));
        assert_eq!(table.standing().wins(Seat::Two), 2);
        assert!(
            table
                .rows()
                .all(|row| row.ending().unwrap().contains(ending))
        );
    }
}

#[test]
fn an_idle_turkish_game_is_called() {
    let shuffle = |game: &Game| {
        let sideways = game
            .legal_moves()
            .into_iter()
            .filter(|mv| mv.from().rank() == mv.to().rank());
        let is_new = |&mv: &Move| {
            let mut next = *game.position();
            next.play_unchecked(mv);
            !next.can_capture() && game.repeatable_positions().all(|old| *old != next)
        };
        sideways
            .into_iter()
            .find(is_new)
            .or(game.legal_moves().first().copied())
    };
    let mut games =
        Match::new(Variant::TURKISH, 10).play(move || Bot(shuffle), move || Bot(shuffle));
    let idle = games
        .find(|game| game.game().draw_clock().reversible_plies() >= 100)
        .unwrap();
    assert_eq!(
        (idle.result(), idle.game().draw_clock().reversible_plies()),
        (GameResult::Draw, 100)
    );
    assert_ne!(idle.seat(Color::White), idle.seat(Color::Black));
}

#[test]
#[should_panic = "a bug in the bot"]
fn a_players_panic_reaches_the_caller() {
    Match::new(Variant::ENGLISH, 4)
        .play(|| Bot(|_| panic!("a bug in the bot")), random)
        .for_each(drop);
}
