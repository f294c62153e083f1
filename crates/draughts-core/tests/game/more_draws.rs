//! The draw rules of the later rule sets, one ply before each limit and on it.

use draughts_core::{Color, Game, Position, Reason};

use crate::{act, ending, game, played, wander};

/// Wanders to one ply short of the limit, and then on to it.
fn drawn_after(mut game: Game, plies: usize, reason: Reason, keep: impl Fn(&Position) -> bool) {
    assert_eq!(
        game.draw_clock().plies_left(game.position()),
        Some(plies as u32)
    );
    wander(&mut game, plies, keep);
    assert_eq!(ending(&game), Some((None, reason)), "{:?}", game.start());
    game.undo();
    assert_eq!(ending(&game), None, "{:?}", game.start());
}

fn is_on_diagonal(position: &Position, color: Color) -> bool {
    !(position.pieces(color) & position.variant().geometry().long_diagonal()).is_empty()
}

#[test]
fn each_limit_draws_on_its_ply() {
    use Reason::*;
    for (variant, fen, plies, reason) in [
        (
            "brazilian",
            "W:WKc1,Ke1,a3,h2:BKb8,Kd8,h6,a7",
            30,
            MoveLimit,
        ),
        ("brazilian", "W:WKc1,Ke1:BKb8", 10, LoneKing),
        ("pool", "W:WK30,K31,K32:BK2", 26, LoneKing),
        ("italian", "W:WK29,K30:BK3,K4", 80, MoveLimit),
        ("spanish", "W:WK2,K3:BK29,K30", 40, MoveLimit),
        ("czech", "W:WKc1,Ke1:BKb8", 30, MoveLimit),
        ("frisian", "W:WK47,K48:BK1", 14, LoneKing),
        ("frysk", "W:WK47:BK1", 4, LoneKing),
        ("killer", "W:WK47,K48:BK1", 50, MoveLimit),
        (
            "international+fmjd-2024",
            "W:WK47,K48,K49:BK1",
            32,
            LoneKing,
        ),
        ("thai+limit=7", "W:WK30:BK2", 7, CallLimit),
    ] {
        drawn_after(game(variant, fen), plies, reason, |at| {
            !is_on_diagonal(at, Color::Black)
        });
    }
}

#[test]
fn where_the_rulebook_has_no_limit_play_goes_on() {
    for (variant, fen) in [
        ("pool", "W:WK30,K31:BK2,K3"),
        ("pool", "W:WK30,K31,28:BK2"),
        ("pool+giveaway", "W:WK30,K31,K32:BK2"),
        ("thai", "W:WK30,K31:BK2"),
        ("frisian", "W:WK47,K48,K49:BK1"),
    ] {
        let mut game = game(variant, fen);
        assert_eq!(game.draw_clock().plies_left(game.position()), None);
        wander(&mut game, 130, |_| true);
        assert_eq!(ending(&game), None);
    }
}

#[test]
fn repetition_draws_at_the_third_time_or_the_fourth_or_never() {
    for (variant, fen, round, drawn) in [
        (
            "brazilian",
            "W:WKc1,h2:BKb8,h6",
            "c1-b2 b8-a7 b2-c1 a7-b8",
            Some((3, Reason::Repetition)),
        ),
        (
            "pool",
            "B:WK30:BK1",
            "1-5 30-26 5-1 26-30",
            Some((3, Reason::Repetition)),
        ),
        (
            "spanish",
            "W:WK2:BK29",
            "2-6 29-25 6-2 25-29",
            Some((3, Reason::Repetition)),
        ),
        (
            "czech",
            "W:WKc1:BKb8",
            "c1-b2 b8-a7 b2-c1 a7-b8",
            Some((3, Reason::Repetition)),
        ),
        (
            "thai",
            "W:WK30:BK1",
            "30-26 1-5 26-30 5-1",
            Some((3, Reason::Repetition)),
        ),
        (
            "killer",
            "W:WK47:BK1",
            "47-42 1-6 42-47 6-1",
            Some((3, Reason::Repetition)),
        ),
        (
            "italian",
            "W:WK29:BK4",
            "29-25 4-8 25-29 8-4",
            Some((4, Reason::FourthRepetition)),
        ),
        ("frisian", "W:WK47,K48,K49:BK1", "47-41 1-7 41-47 7-1", None),
    ] {
        let (times, reason) = drawn.map_or((9, None), |(times, reason)| (times, Some(reason)));
        let mut game = played(variant, fen, &format!("{round} ").repeat(times - 1));
        assert_eq!(
            ending(&game),
            reason.map(|reason| (None, reason)),
            "{variant}"
        );
        game.undo();
        assert_eq!(ending(&game), None, "{variant}");
    }
}

#[test]
fn spanish_counts_from_when_the_three_kings_hold_the_long_diagonal() {
    let is_clear =
        |at: &Position| !is_on_diagonal(at, Color::White) && !is_on_diagonal(at, Color::Black);
    let mut waiting = game("spanish", "W:WK2,K3,K4:BK30");
    drawn_after(waiting.clone(), 40, Reason::MoveLimit, is_clear);
    act(&mut waiting, "2-5");
    // The count goes on when they leave it.
    drawn_after(waiting, 24, Reason::LoneKing, |at| {
        at.turn() == Color::White || is_clear(at)
    });
    drawn_after(
        game("spanish", "W:WK1,K3,K4:BK30"),
        24,
        Reason::LoneKing,
        |_| true,
    );
}

#[test]
fn since_2024_a_lone_king_on_the_long_diagonal_draws_in_ten() {
    let (fen, line) = (
        "W:WK47,K48,K49:BK5",
        "47-29 5-10 29-40 10-28 48-25 28-10 40-7 10-28 49-27 28-19",
    );
    let mut game = played("international+fmjd-2024", fen, line);
    assert_eq!(ending(&game), Some((None, Reason::LongDiagonal)));
    game.undo();
    assert_eq!(ending(&game), None);
    assert_eq!(ending(&played("international", fen, line)), None);
}

#[test]
fn since_2024_a_capture_does_not_put_off_the_limit() {
    for (variant, played_before, left) in [
        ("international+fmjd-2024", 27, 4),
        ("international+fmjd-2024", 21, 10),
        ("international+fmjd-2024", 3, 10),
        ("international", 27, 10),
    ] {
        let at = crate::position(variant, "B:WK7,K48,K49:BK1");
        let clock = format!("{played_before}/{played_before}/0/0")
            .parse()
            .unwrap();
        let mut game = Game::restore(at, clock, []).unwrap();
        act(&mut game, "1x18");
        drawn_after(game, left, Reason::LoneKing, |_| true);
    }
}

#[test]
fn a_huff_ends_the_run_of_the_king_that_it_takes() {
    let game = played("frisian+huffing", "W:WK46,36:B37,5", "46-41");
    assert!(game.position().king_run(Color::White).is_some());
    let huffed = played("frisian+huffing", "W:WK46,36:B37,5", "46-41 huff:41");
    assert_eq!(huffed.position().fen(), "B:W36:B5,37");
}
