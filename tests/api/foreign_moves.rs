//! Nothing panics on a move from another position or rule set, nor on the position that it leaves.

use draughts_core::{Action, Color, DrawClock, Game, Move, MoveBuilder, Position, Svg, Variant};
use draughts_engine::{Endgames, Engine, Limits, Match, Player, RandomPlayer, Solver, line_text};
use draughts_kernels as _;
use draughts_pdn::Record;
use match_table::{Seat, Table};

fn rule_sets() -> Vec<Variant> {
    let house = ["english+huffing", "turkish+huffing-mover", "russian+10x10"];
    let house = house.map(|text| text.parse().unwrap());
    [Variant::PRESETS, &house].concat()
}

/// Every move of a random game under each rule set, with its position.
fn samples() -> Vec<(Position, Move)> {
    let mut samples = Vec::new();
    for rules in rule_sets() {
        let (mut game, mut player) = (Game::new(rules), RandomPlayer::new(1));
        while let Some(mv) = player.choose(&game).filter(|_| game.plies() < 150) {
            samples.push((*game.position(), mv));
            game.play(mv).unwrap();
        }
    }
    samples
}

#[test]
fn a_checked_call_refuses_it_and_changes_nothing() {
    let samples = samples();
    for (position, _) in samples.iter().step_by(11) {
        let (game, legal) = (Game::from_position(*position), position.legal_moves());
        for (home, mv) in samples.iter().step_by(7) {
            let (mut played, mut refereed) = (*position, game.clone());
            let is_legal = legal.contains(mv);
            assert_eq!(played.play(*mv).is_ok(), is_legal);
            assert_eq!(refereed.play(*mv).is_ok(), is_legal);
            assert_eq!(
                (played != *position, refereed != game),
                (is_legal, is_legal)
            );
            assert_eq!(position.paths(*mv).is_empty(), !is_legal);
            assert_eq!(line_text(position, &[*mv, *mv])[0], position.move_text(*mv));
            assert!(game.clone().apply(Action::Huff(mv.to())).is_err());

            let (mut builder, path) = (MoveBuilder::new(position), home.paths(*mv).remove(0));
            for &square in path.squares() {
                let is_offered = builder.choices().contains(square);
                assert_eq!(builder.push(square).is_ok(), is_offered);
            }
            if let Ok(found) = position.find_move(path.squares()) {
                assert!(legal.contains(&found));
            }
            let clock = DrawClock::new(home).after(position, *mv, home);
            assert!(clock.reversible_plies() == 0 || !mv.is_capture());
            let picture = Svg::new(position).with_viewer(Color::Black);
            assert!(
                picture
                    .with_last_move(path)
                    .to_string()
                    .ends_with("</svg>\n")
            );
        }
    }
}

#[test]
fn the_position_that_it_leaves_unchecked_can_be_played_on() {
    let samples = samples();
    let mut foreign = samples.iter().map(|&(_, mv)| mv).cycle().step_by(37);
    let mut engine = Engine::new(Limits::nodes(200)).with_endgames(Endgames::Never);
    engine = engine.with_hash_megabytes(1);
    for (index, &(mut position, _)) in samples.iter().step_by(3).enumerate() {
        // Many in a row give a side more pieces than it starts with.
        for mv in foreign.by_ref().take([1, 2, 5, 200][index % 4]) {
            position.play_unchecked(mv);
        }
        let moves = position.legal_moves().len();
        assert_eq!(position.count_moves(), moves);
        assert_eq!(position.perft(1), Ok(moves as u64));
        let below = position.legal_moves().into_iter().map(|mv| {
            let mut next = position;
            next.play_unchecked(mv);
            next.perft(2).unwrap()
        });
        assert_eq!(position.perft(3), Ok(below.sum()));
        let tally = position.playouts(8, 0);
        assert_eq!(
            tally.wins() + tally.draws() + tally.losses() + tally.unfinished(),
            8
        );

        let mut game = Game::from_position(position);
        for _ in 0..4 {
            if let Some(mv) = engine.choose(&game) {
                game.play(mv).unwrap();
            }
        }
        assert!(game.svg().to_string().ends_with("</svg>\n"));
        let record = Record::from_game(&game);
        assert_eq!(record.to_string().parse::<Record>().unwrap(), record);
        while game.undo().is_some() {}
        assert_eq!(*game.position(), position);
    }
}

#[test]
fn so_can_an_ending_that_goes_to_the_solver() {
    let (samples, mut solver) = (samples(), Solver::new());
    let engine = Engine::new(Limits::depth(2)).with_endgames(Endgames::All);
    let mut engine = engine.with_hash_megabytes(1);
    for rules in [Variant::ENGLISH, Variant::INTERNATIONAL, Variant::TURKISH] {
        for fen in ["W:W30:B", "B:W30:B", "W:W:BK9"] {
            for &(_, mv) in &samples {
                let mut position = Position::from_fen(rules, fen).unwrap();
                position.play_unchecked(mv);
                let line = solver
                    .solve_ignoring_draw_rules(&position)
                    .unwrap()
                    .line()
                    .to_vec();
                let game = Game::from_position(position);
                assert_eq!(engine.search(&game).is_err(), game.outcome().is_some());
                line.into_iter().for_each(|mv| position.play(mv).unwrap());
            }
        }
    }
}

#[test]
fn a_player_that_gives_one_forfeits() {
    struct Lost;

    impl Player for Lost {
        fn choose(&mut self, _: &Game) -> Option<Move> {
            let elsewhere = Position::from_fen(Variant::INTERNATIONAL, "W:WK46:B10").ok()?;
            elsewhere.legal_moves().first().copied()
        }
    }

    for rules in rule_sets() {
        let mut table = Table::new("lost", "random").unwrap();
        for game in Match::new(rules, 2).play(|| Lost, || RandomPlayer::new(0)) {
            game.record(&mut table).unwrap();
        }
        assert_eq!(table.standing().wins(Seat::Two), 2);
        assert!(
            table
                .rows()
                .all(|row| row.ending().unwrap().contains("illegal move"))
        );
    }
}
