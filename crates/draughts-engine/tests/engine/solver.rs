use draughts_core::{Color, English, Piece, Position, Rules, Setup, Variant};
use draughts_engine::{Score, SolveError, Solver};
use draughts_tablebase::{Value, raw};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::forced::random_ending;
use crate::{game, variant};

/// Visits every way to put `counts` of each kind of piece on the squares that it is `allowed`.
fn each_placement(
    counts: [u64; 4],
    allowed: [u64; 4],
    words: [u64; 4],
    visit: &mut impl FnMut([u64; 4]),
) {
    let Some(kind) = (0..4).find(|&kind| u64::from(words[kind].count_ones()) < counts[kind]) else {
        return visit(words);
    };
    let free = words.iter().fold(allowed[kind], |free, word| free & !word);
    for bit in (0..32)
        .map(|square| 1 << square)
        .filter(|&bit| bit & free != 0 && bit > words[kind])
    {
        let mut words = words;
        words[kind] |= bit;
        each_placement(counts, allowed, words, visit);
    }
}

/// The table was computed for this project by a separate program.
#[test]
fn every_english_ending_matches_the_table() {
    let mut solver = raw::Solver::default();
    let rows = Vec::from_iter(include_str!("../data/english-endgames.tsv").lines().skip(1));
    assert_eq!(rows.len(), 41);
    for row in rows {
        let row = Vec::from_iter(row.split('\t').map(|field| field.parse::<u64>().unwrap()));
        let [
            mut wins,
            mut draws,
            mut losses,
            mut longest_win,
            mut longest_loss,
        ] = [0; 5];
        let allowed = [u64::MAX, 0x0fff_ffff, u64::MAX, 0xffff_fff0];
        each_placement(
            row[..4].try_into().unwrap(),
            allowed,
            [0; 4],
            &mut |words| {
                let word = |piece: Piece| {
                    words[2 * usize::from(piece.color() == Color::White)
                        + usize::from(!piece.is_king())]
                };
                let position = Position::from_bitboards(English, Color::Black, word).unwrap();
                solver.prepare(&position.to_dynamic(), &|| false).unwrap();
                match solver.value(&position.to_dynamic()) {
                    Value::Win(Some(plies)) => {
                        (wins, longest_win) = (wins + 1, longest_win.max(plies.into()))
                    }
                    Value::Loss(Some(plies)) => {
                        (losses, longest_loss) = (losses + 1, longest_loss.max(plies.into()))
                    }
                    _ => draws += 1,
                }
            },
        );
        let found = [
            wins + draws + losses,
            wins,
            draws,
            losses,
            longest_win,
            longest_loss,
        ];
        assert_eq!(found, row[4..], "{:?}", &row[..4]);
    }
}

pub(crate) fn random_position(
    rules: Variant,
    pieces: &[Piece],
    random: &mut SplitMix64,
) -> Option<Position> {
    let squares = Vec::from_iter(rules.variant().geometry().squares());
    let mut setup = Setup::new();
    for &piece in pieces {
        setup.set(squares[random.random_range(0..squares.len())], Some(piece));
    }
    setup.set_turn(if random.random() {
        Color::White
    } else {
        Color::Black
    });
    Position::from_setup(rules, &setup).ok()
}

/// The result without the draw rules.
pub(crate) fn unlimited<R: Rules>(
    solver: &mut Solver,
    position: &Position<R>,
) -> Result<Score, SolveError> {
    Ok(solver.solve_ignoring_draw_rules(position)?.score())
}

/// The score that the solver's own scores after each move make for.
fn best_of_moves(solver: &mut Solver, position: &Position) -> Score {
    let after = |mv| {
        let mut next = *position;
        next.play_unchecked(mv);
        match unlimited(solver, &next).unwrap() {
            Score::Win(plies) => Score::Loss(plies + 1),
            Score::Loss(plies) => Score::Win(plies + 1),
            draw => draw,
        }
    };
    let scores = position.legal_moves().into_iter().map(after);
    let stuck = if position.winner() == Some(position.turn()) {
        Score::Win(0)
    } else {
        Score::Loss(0)
    };
    let best = scores.max_by(|a, b| a.men().total_cmp(&b.men()));
    best.unwrap_or(stuck)
}

/// Only the true results and distances agree with their best moves everywhere.
#[test]
fn each_result_follows_from_the_best_move_under_any_rules() {
    let (white, black) = (Piece::man(Color::White), Piece::man(Color::Black));
    let (mut solver, mut random) = (Solver::new(), SplitMix64::seed_from_u64(1));
    for rules in [
        "international",
        "russian",
        "turkish",
        "giveaway",
        "russian+giveaway",
        "english+optional-capture",
        "italian",
        "spanish",
        "thai",
    ] {
        let mut decided = 0;
        for _ in 0..2_000 {
            let pieces = [white, white, black].map(|man| {
                if random.random() {
                    man
                } else {
                    Piece::king(man.color())
                }
            });
            let Some(position) = random_position(variant(rules), &pieces, &mut random) else {
                continue;
            };
            let score = unlimited(&mut solver, &position).unwrap();
            let best = best_of_moves(&mut solver, &position);
            assert_eq!(score, best, "{rules} {}", position.fen());
            decided += u32::from(score != Score::Draw);
        }
        assert!(decided > 300, "{rules}: {decided}");
    }
}

/// The test above, on positions in which kings have a run of moves behind them.
#[test]
fn frisian_results_follow_the_count_of_a_kings_moves() {
    let (mut solver, mut random) = (Solver::new(), SplitMix64::seed_from_u64(1));
    let games = std::iter::repeat_with(|| random_ending(Variant::FRISIAN, Piece::man, &mut random));
    let mut changed = 0;
    for game in games.flatten().take(3_000) {
        let position = game.position();
        let score = unlimited(&mut solver, position).unwrap();
        assert_eq!(score, best_of_moves(&mut solver, position), "{game:?}");
        let rested = position.with_king_run(Color::White, None).unwrap();
        changed += u32::from(unlimited(&mut solver, &rested) != Ok(score));
    }
    assert!(changed >= 10, "{changed}");

    let error = solver.score(game("frisian", "W:WK46,28:BK1,K2").position());
    assert_eq!(error, Err(SolveError::KingRuns));
}

#[test]
fn the_first_king_wins_in_breakthrough() {
    let mut solver = Solver::new();
    for (fen, score) in [
        ("W:W11:B40", Score::Win(3)),
        ("B:W11:B40", Score::Win(3)),
        ("W:W16:B40", Score::Loss(4)),
        ("W:WK1:B40", Score::Win(0)),
    ] {
        let game = game("breakthrough", fen);
        assert_eq!(solver.solve(&game).unwrap().score(), score, "{fen}");
    }
}

#[test]
fn the_line_ends_the_game_when_it_says() {
    let mut game = game("english", "B:WK32:BK1,K2");
    let line = Solver::new().line(game.position()).unwrap();
    line.iter().for_each(|&mv| game.play(mv).unwrap());
    assert_eq!(
        (game.plies(), game.outcome().unwrap().winner()),
        (33, Some(Color::Black))
    );
}

#[test]
fn more_pieces_are_refused() {
    for (rules, fen, limit) in [
        ("english", "B:W21,22,23:B1,2", 4),
        ("turkish", "W:Wa2,b2:Ba7,b7", 3),
    ] {
        let error = Solver::new()
            .score(game(rules, fen).position())
            .unwrap_err();
        assert!(
            matches!(error, SolveError::TooManyPieces { pieces, most, .. } if (pieces, most) == (limit + 1, limit))
        );
    }
}
