use std::collections::HashSet;

use draughts_core::{Action, Color, English, Game, Move, Reason, Variant};
use draughts_engine::{
    Adjudication, Contestant, Evaluation, Fault, Limits, Match, MatchGame, Player, RandomPlayer,
    Referee, Reply, Score, Stop, Turn, read_opening,
};
use match_table::{GameResult, Seat, Table};

use crate::engine;

fn random() -> RandomPlayer {
    RandomPlayer::new(0)
}

fn reason(game: &MatchGame) -> Reason {
    game.game().outcome().unwrap().reason()
}

pub(crate) fn table_of(games: impl IntoIterator<Item = MatchGame>) -> Table {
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
    let players = [
        Contestant::new(|| engine(Limits::nodes(200))),
        Contestant::new(random),
    ];
    let rest = Match::new(Variant::RUSSIAN, 6).with_seed(5).play_from(
        draughts_engine::openings(Variant::RUSSIAN, 5),
        &begun,
        players,
    );
    let rest = Vec::from_iter(rest);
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
fn the_engine_beats_bare_material() {
    for &rules in Variant::PRESETS {
        let full = || engine(Limits::nodes(400)).with_endgames(draughts_engine::Endgames::Never);
        let score = |games| table_of(games).statistics().score().unwrap();
        let material = move || full().with_evaluation(Evaluation::Material);
        let against_material = score(Match::new(rules, 12).play(full, material));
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
    assert_eq!(reason(&idle), Reason::Adjudication);
}

#[test]
#[should_panic = "a bug in the bot"]
fn a_players_panic_reaches_the_caller() {
    Match::new(Variant::ENGLISH, 4)
        .play(|| Bot(|_| panic!("a bug in the bot")), random)
        .for_each(drop);
}

fn first_move() -> Bot {
    Bot(|game| game.legal_moves().first().copied())
}

fn history(game: &MatchGame) -> (Seat, Vec<Action>) {
    let actions = game.game().history().iter().map(|entry| entry.action());
    (game.seat(Color::White), actions.collect())
}

#[test]
fn every_rule_set_has_a_ballot() {
    let words = [
        "normal",
        "giveaway",
        "giveaway+huffing",
        "optional-capture",
        "limit=1",
        "white-starts",
        "short-kings",
        "orthogonal+giveaway",
        "10x10",
    ];
    for (preset, word) in Variant::PRESETS
        .iter()
        .flat_map(|preset| words.map(|word| (preset, word)))
    {
        let Ok(rules) = format!("{preset}+{word}").parse::<Variant>() else {
            continue;
        };
        let games = Vec::from_iter(Match::new(rules, 20).play(first_move, first_move));
        assert_eq!(
            HashSet::<_>::from_iter(games.iter().map(history)).len(),
            20,
            "{rules}"
        );
        assert!(
            draughts_engine::openings(rules, 0).nth(9).is_some(),
            "{rules}"
        );
    }
}

#[test]
fn games_stay_distinct_past_the_deck_and_across_a_break() {
    let play = |series: Match| Vec::from_iter(series.play(first_move, first_move));
    let whole = play(Match::new(Variant::ENGLISH, 1000));
    assert_eq!(
        HashSet::<_>::from_iter(whole.iter().map(history)).len(),
        1000
    );

    let mut begun = table_of([]);
    begun.terms_mut().set("rules", "english").unwrap();
    (whole[..701].iter()).for_each(|game| game.record(&mut begun).unwrap());
    let openings = draughts_engine::openings(Variant::ENGLISH, 0);
    let mut rest = Match::new(Variant::ENGLISH, 299).play_from(openings, &begun, first_movers());
    assert!(
        rest.by_ref()
            .map(|game| history(&game))
            .eq(whole[701..].iter().map(history))
    );
    assert!(rest.set_aside() > 0);

    let plain = table_of(whole[..995].to_vec());
    let openings = draughts_engine::openings(Variant::ENGLISH, 0);
    let rest =
        Vec::from_iter(Match::new(Variant::ENGLISH, 5).play_from(openings, &plain, first_movers()));
    assert!(
        rest.iter()
            .map(history)
            .eq(whole[995..].iter().map(history))
    );
}

#[test]
fn a_pair_that_repeats_a_game_is_set_aside_even_in_a_later_run() {
    // The second opening lies on the path of the first one's games.
    let first = read_opening(Variant::ENGLISH, "11-15").unwrap();
    let mut second = first.clone();
    second.play(first.legal_moves()[0]).unwrap();
    let book = [
        first,
        second,
        read_opening(Variant::ENGLISH, "9-13").unwrap(),
    ];
    for runs in [&[4][..], &[2, 2], &[3, 1], &[1, 3]] {
        let (mut table, mut set_aside) = (table_of([]), 0);
        table.terms_mut().set("rules", "english").unwrap();
        for &count in runs {
            let series = Match::new(Variant::ENGLISH, count);
            let mut games = series.play_from(book.clone(), &table, first_movers());
            for game in &mut games {
                assert_eq!(game.number(), table.standing().played() + 1);
                game.record(&mut table).unwrap();
            }
            set_aside += games.set_aside();
            assert!(!games.ran_out_of_openings());
        }
        let openings = Vec::from_iter(table.rows().map(|row| row.opening().unwrap()));
        assert_eq!(
            (openings, set_aside),
            (
                vec!["11-15", "11-15", "9-13", "9-13"],
                if runs[0] == 3 { 1 } else { 2 }
            )
        );
    }
}

#[test]
fn players_punish_oversights() {
    for rules in ["russian+giveaway+huffing", "english+huffing-mover"] {
        let series = Match::new(rules.parse().unwrap(), 2);
        let games = Vec::from_iter(series.play(|| engine(Limits::nodes(400)), random));
        let mut actions = games.iter().flat_map(|game| history(game).1);
        assert!(actions.any(|action| matches!(action, Action::Huff(_) | Action::DemandCapture)));
        assert_eq!(table_of(games).standing().wins(Seat::One), 2, "{rules}");
    }
    let series = Match::<Variant>::new("english+huffing".parse().unwrap(), 10);
    let actions = Vec::from_iter(
        series
            .play(random, random)
            .flat_map(|game| history(&game).1),
    );
    assert!(actions.contains(&Action::DemandCapture));
    assert!(
        actions
            .iter()
            .any(|action| matches!(action, Action::Huff(_)))
    );
}

struct Actor(fn(&Game) -> Result<Reply, Fault>);

impl Player for Actor {
    fn choose(&mut self, _: &Game) -> Option<Move> {
        unreachable!("a referee asks for actions")
    }

    fn act(&mut self, game: &Game, _: &Turn) -> Result<Reply, Fault> {
        self.0(game)
    }
}

fn scoring(game: &Game, hundredths: i32) -> Result<Reply, Fault> {
    let action = game.legal_moves().first().copied().map(Action::Move);
    Ok(Reply::new(action).with_score(Score::Estimate(hundredths)))
}

/// `one` has White, and moves first.
fn refereed(referee: Referee, mut one: impl Player, mut two: impl Player) -> MatchGame {
    let game = Game::new(Variant::INTERNATIONAL);
    referee
        .play(game, Seat::One, [&mut one, &mut two], &Stop::new())
        .unwrap()
}

#[test]
fn a_fault_or_an_action_that_is_not_the_players_forfeits() {
    for actor in [
        Actor(|_| Err(Fault::new("it crashed"))),
        Actor(|_| Ok(Reply::new(Some(Action::AgreeDraw)))),
        Actor(|_| Ok(Reply::new(Some(Action::ClaimDraw)))),
        Actor(|_| Ok(Reply::new(Some(Action::DemandCapture)))),
        Actor(|_| Ok(Reply::new(Some(Action::Resign(Color::Black))))),
        Actor(|_| Ok(Reply::new(Some(Action::Adjudicate(Some(Color::White)))))),
        Actor(|_| scoring(&Game::new(Variant::TURKISH), 0)),
    ] {
        let played = refereed(Referee::new(), actor, random());
        assert_eq!(reason(&played), Reason::Forfeit(Color::White));
    }
}

#[test]
fn a_late_move_loses_on_time_unless_the_margin_covers_it() {
    let slow = || {
        Actor(|game| {
            std::thread::sleep(std::time::Duration::from_millis(2));
            scoring(game, 0)
        })
    };
    let referee = Referee::new().with_clock(Seat::Two, "0.001".parse().unwrap());
    let play = |seconds| {
        refereed(
            referee.with_margin(std::time::Duration::from_secs(seconds)),
            slow(),
            slow(),
        )
    };
    let late = play(0);
    assert_eq!(
        (reason(&late), late.game().plies()),
        (Reason::Time(Color::Black), 1)
    );
    assert_ne!(reason(&play(60)).code(), "time");
}

#[test]
fn adjudication_needs_both_players_to_agree() {
    let adjudication = Adjudication::new()
        .with_win(3.0)
        .with_draw(0.1, 10)
        .with_moves(2);
    let referee = Referee::new().with_adjudication(adjudication);
    let verdict = |played: MatchGame| {
        (reason(&played) == Reason::Adjudication).then(|| (played.result(), played.game().plies()))
    };
    let (ahead, behind) = (
        || Actor(|game| scoring(game, 300)),
        || Actor(|game| scoring(game, -300)),
    );
    let level = || Actor(|game| scoring(game, 10));
    assert_eq!(
        verdict(refereed(referee, ahead(), behind())),
        Some((GameResult::Win(Seat::One), 4))
    );
    assert_eq!(
        verdict(refereed(referee, behind(), ahead())),
        Some((GameResult::Win(Seat::Two), 4))
    );
    assert_eq!(
        verdict(refereed(referee, level(), level())),
        Some((GameResult::Draw, 18))
    );
    assert_eq!(verdict(refereed(referee, ahead(), ahead())), None);
    assert_eq!(verdict(refereed(referee, ahead(), random())), None);
}

fn first_movers() -> [Contestant; 2] {
    [Contestant::new(first_move), Contestant::new(first_move)]
}
