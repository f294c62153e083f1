//! Each limit, one ply before it and on the ply.

use draughts_core::{Color, DrawClock, Game, GameError, Position, Reason, Square};

use crate::{act, ending, game, played, refusal, wander};

fn anywhere(_: &Position) -> bool {
    true
}

fn is_long(square: Square) -> bool {
    square.file() == square.rank()
}

fn black_off_the_diagonal(position: &Position) -> bool {
    !position.pieces(Color::Black).iter().any(is_long)
}

fn only_black_on_the_diagonal(position: &Position) -> bool {
    !black_off_the_diagonal(position) && !position.pieces(Color::White).iter().any(is_long)
}

/// The game must last exactly `plies` more, and undo and redo must cross that line.
#[track_caller]
fn drawn_after(mut game: Game, plies: usize, reason: Reason, keep: fn(&Position) -> bool) {
    wander(&mut game, plies, keep);
    assert_eq!(ending(&game), Some((None, reason)));
    assert!(game.legal_moves().is_empty());
    game.undo();
    assert_eq!(ending(&game), None);
    game.redo();
    assert_eq!(ending(&game), Some((None, reason)));
}

mod repetition {
    use super::*;

    #[test]
    fn the_third_occurrence_draws_in_every_rule_set() {
        for (variant, fen, round) in [
            ("english", "W:WK32:BK1", "32-27 1-6 27-32 6-1"),
            ("giveaway", "W:WK32:BK1", "32-27 1-6 27-32 6-1"),
            ("international", "W:WK50,36:BK1,15", "50-44 1-7 44-50 7-1"),
            ("russian", "W:WKg1,a3:BKb8,h6", "g1-f2 b8-c7 f2-g1 c7-b8"),
            ("turkish", "W:Wa2,h2:Ba7,h7", "a2-b2 a7-b7 b2-a2 b7-a7"),
        ] {
            let mut game = played(variant, fen, &format!("{round} {round}"));
            assert_eq!(ending(&game), Some((None, Reason::Repetition)), "{variant}");
            game.undo();
            assert_eq!(ending(&game), None);
        }
    }

    #[test]
    fn the_position_after_a_mans_move_counts() {
        let round = "1-6 32-27 6-1 27-32";
        let game = played(
            "english",
            "W:WK32,29:BK1",
            &format!("29-25 {round} {round}"),
        );
        assert_eq!(ending(&game), Some((None, Reason::Repetition)));
    }

    #[test]
    fn the_side_to_move_is_part_of_the_position() {
        // The pieces stand as they began three times, once with Black to move.
        let moves = "g1-f2 b8-c7 f2-e3 c7-b8 e3-g1 b8-c7 g1-f2 c7-d6 f2-g1 d6-b8";
        assert_eq!(ending(&played("russian", "W:WKg1,a3:BKb8,h6", moves)), None);
    }

    #[test]
    fn positions_that_were_undone_do_not_count() {
        let mut game = game("english", "W:WK32:BK1");
        for _ in 0..5 {
            act(&mut game, "32-27 1-6 27-32 6-1 32-27");
            assert_eq!(ending(&game), None);
            while game.undo().is_some() {}
        }
        act(&mut game, &"32-27 1-6 27-32 6-1 ".repeat(2));
        assert_eq!(ending(&game), Some((None, Reason::Repetition)));
    }
}

mod english {
    use super::*;

    #[test]
    fn eighty_plies_of_kings() {
        for variant in ["english", "giveaway"] {
            drawn_after(game(variant, "W:WK32:BK1"), 80, Reason::MoveLimit, anywhere);
        }
    }

    #[test]
    fn a_mans_move_a_crowning_and_a_capture_start_the_count_again() {
        for (fen, moves) in [
            ("W:WK32,29:BK1", "32-27 1-6 29-25"),
            ("W:WK32,8:BK1", "32-27 1-6 8-4"),
            ("W:WK32:BK1,K19", "32-27 19-24 27x20"),
        ] {
            drawn_after(
                played("english", fen, moves),
                80,
                Reason::MoveLimit,
                anywhere,
            );
        }
    }

    #[test]
    fn a_win_on_the_last_ply_stands() {
        let fen = "W:WK26,22:BK29";
        let blocked = played("english+limit=1", "W:WK30,22:BK29", "30-25");
        assert_eq!(
            ending(&blocked),
            Some((Some(Color::White), Reason::NoMoves(Color::Black)))
        );
        let free = played("english+limit=1", fen, "26-30");
        assert_eq!(ending(&free), Some((None, Reason::CallLimit)));
    }
}

mod international {
    use super::*;

    const RULES: &str = "international";

    #[test]
    fn fifty_plies_of_kings() {
        for fen in [
            "W:WK50,36:BK1,15",
            "W:WK47,K48,K49,K50:BK1",
            "W:WK50:BK1,15,25,35",
        ] {
            drawn_after(game(RULES, fen), 50, Reason::MoveLimit, anywhere);
        }
    }

    #[test]
    fn thirty_two_against_three_pieces() {
        for fen in [
            "W:WK47,K48,K50:BK1",
            "W:WK47,K50,36:BK1",
            "B:WK50:BK1,15,25",
        ] {
            drawn_after(game(RULES, fen), 32, Reason::LoneKing, anywhere);
        }
    }

    #[test]
    fn mens_moves_and_crownings_do_not_reset_the_thirty_two() {
        let game = played(RULES, "W:WK47,36,10:BK1", "36-31 1-6 10-5");
        drawn_after(game, 29, Reason::LoneKing, anywhere);
    }

    #[test]
    fn the_count_begins_with_the_first_king_on_each_side() {
        let strong_side = played(RULES, "B:W36,35,10:BK1", "1-6 10-5");
        drawn_after(strong_side, 32, Reason::LoneKing, anywhere);
        let weak_side = played(RULES, "W:WK4,K3:B45", "4-10 45-50");
        drawn_after(weak_side, 10, Reason::LoneKing, anywhere);
    }

    #[test]
    fn ten_against_one_or_two_pieces() {
        for fen in ["W:WK50:BK1", "W:WK47,K50:BK1", "B:WK50:BK1,15"] {
            drawn_after(game(RULES, fen), 10, Reason::LoneKing, anywhere);
        }
    }

    #[test]
    fn a_capture_out_of_the_thirty_two_starts_a_fresh_ten() {
        let game = played(RULES, "W:WK47,36,17:BK1", "17-12 1x18");
        drawn_after(game, 10, Reason::LoneKing, anywhere);
    }

    #[test]
    fn a_capture_within_the_ten_does_not_reset_it() {
        let game = played(RULES, "W:WK47,17:BK1", "17-12 1x18");
        drawn_after(game, 8, Reason::LoneKing, anywhere);
    }

    #[test]
    fn a_win_on_the_tenth_ply_stands() {
        let round = "1-6 47-42 6-1 42-47";
        let moves = format!("{round} 1-7 47-42 7-1 42-48 1-34 48x25");
        let game = played(RULES, "B:WK47:BK1", &moves);
        assert_eq!(
            ending(&game),
            Some((Some(Color::White), Reason::NoPieces(Color::Black)))
        );
    }

    #[test]
    fn giveaway_has_the_move_limit_only() {
        let game = game("international+giveaway", "W:WK50:BK1");
        drawn_after(game, 50, Reason::MoveLimit, anywhere);
    }
}

mod russian {
    use super::*;

    const RULES: &str = "russian";

    /// Men move often enough to keep the limit on kings' moves away, and are never crowned.
    fn with_mens_moves(game: &mut Game, plies: usize) {
        let end = game.plies() + plies;
        while end - game.plies() > 25 {
            let advanced = (20..=24).find_map(|quiet| {
                let mut line = game.clone();
                wander(&mut line, quiet, anywhere);
                let at = *line.position();
                let mv = at.legal_moves().into_iter().find(|&mv| {
                    at.men(at.turn()).contains(mv.from())
                        && !mv.crowns()
                        && !crate::after(&at, mv).can_capture()
                })?;
                line.play(mv).unwrap();
                Some(line)
            });
            *game = advanced.unwrap();
        }
        wander(game, end - game.plies(), anywhere);
    }

    #[track_caller]
    fn unchanged_for(mut game: Game, plies: usize) {
        with_mens_moves(&mut game, plies);
        assert_eq!(ending(&game), Some((None, Reason::UnchangedMaterial)));
    }

    #[test]
    fn thirty_plies_of_kings() {
        for fen in [
            "W:WKg1,a3:BKb8,h6",
            "W:WKg1:Bh6,Kb8,h8",
            "W:WKg1,a3,c1,e1:BKb8,h6,h8,f8",
        ] {
            let off = |at: &Position| !at.kings(Color::White).iter().any(is_long);
            drawn_after(game(RULES, fen), 30, Reason::MoveLimit, off);
        }
    }

    #[test]
    fn thirty_for_three_kings_whatever_the_men_do() {
        let game = played(RULES, "W:WKc1,Ke1,Kg1,a3:BKb8", "a3-b4");
        drawn_after(game, 29, Reason::LoneKing, black_off_the_diagonal);
    }

    #[test]
    fn the_thirty_begins_with_the_third_king_and_outlasts_the_fourth() {
        let game = played(RULES, "W:WKc1,Ke1,g7,e7:BKb8", "g7-h8 b8-a7 e7-f8");
        drawn_after(game, 28, Reason::LoneKing, black_off_the_diagonal);
    }

    #[test]
    fn sixty_with_four_or_five_pieces() {
        unchanged_for(game(RULES, "W:WKg1,a3:BKb8,h6"), 60);
        unchanged_for(game(RULES, "W:WKg1,a3,c1:BKb8,h6"), 60);
    }

    #[test]
    fn a_hundred_and_twenty_with_six_or_seven() {
        unchanged_for(game(RULES, "W:WKg1,a3,c1:BKb8,h6,f8"), 120);
        unchanged_for(game(RULES, "W:WKg1,a3,c1,e1:BKb8,h6,f8"), 120);
    }

    #[test]
    fn no_such_limit_with_eight() {
        let mut game = game(RULES, "W:WKg1,a3,c1,e1:BKb8,h6,f8,d8");
        with_mens_moves(&mut game, 125);
        assert_eq!(ending(&game), None);
    }

    #[test]
    fn a_crowning_or_a_capture_resets_the_sixty() {
        unchanged_for(played(RULES, "B:WKg1,a3,e7:BKb8,h6", "b8-h2 e7-d8"), 60);
        unchanged_for(played(RULES, "W:WKg1,a3,b6:BKb8,h6", "b6-c7 b8:d6"), 60);
    }

    #[test]
    fn ten_on_the_long_diagonal() {
        for fen in ["W:WKc1,Ke1,Kg1:BKh8", "B:WKc1,a3,h2:BKh8"] {
            drawn_after(
                game(RULES, fen),
                10,
                Reason::LongDiagonal,
                only_black_on_the_diagonal,
            );
        }
    }

    #[test]
    fn leaving_the_diagonal_resets_the_ten() {
        let game = played(RULES, "B:WKc1,a3,h2:BKh8", "h8-g7 h2-g3 g7-f8 g3-h4 f8-g7");
        drawn_after(game, 10, Reason::LongDiagonal, only_black_on_the_diagonal);
    }

    #[test]
    fn a_king_that_shares_the_diagonal_does_not_hold_it() {
        let shared = |at: &Position| !black_off_the_diagonal(at);
        drawn_after(
            game(RULES, "W:WKg1,a1,h2:BKh8"),
            30,
            Reason::MoveLimit,
            shared,
        );
    }

    #[test]
    fn ten_against_one_or_two_pieces() {
        for fen in ["W:WKg1:BKb8", "W:WKg1,Kc1:BKb8", "B:WKg1:BKb8,h6"] {
            drawn_after(game(RULES, fen), 10, Reason::LoneKing, anywhere);
        }
    }

    #[test]
    fn a_capture_on_the_diagonal_starts_a_fresh_ten() {
        let game = played(RULES, "B:WKc1,a3,e3:BKh8", "h8-g7 e3-d4 g7:c3");
        drawn_after(game, 10, Reason::LoneKing, anywhere);
    }
}

mod turkish {
    use super::*;

    #[test]
    fn one_piece_each_draws_at_once() {
        let drawn = Some((None, Reason::OnePieceEach));
        assert_eq!(ending(&game("turkish", "W:WKa1:Bh7")), drawn);
        assert_eq!(ending(&game("turkish", "W:Wd4:Bd5,h7")), None);
        assert_eq!(ending(&played("turkish", "W:Wd4:Bd5,h7", "d4xd6")), drawn);
        assert_eq!(
            ending(&played("turkish+giveaway", "W:Wd4:Bd5,h7", "d4xd6")),
            None
        );
    }

    #[test]
    fn there_is_no_move_limit() {
        let mut game = game("turkish", "W:WKa1,Kb1:BKg8,Kh8");
        wander(&mut game, 300, anywhere);
        assert_eq!(ending(&game), None);
    }
}

mod claims {
    use super::*;

    #[test]
    fn a_limit_may_be_claimed_from_its_ply_until_it_is_reset() {
        let mut game = game("english", "W:WK32,29:BK1").claim_only();
        let clear = |at: &Position| {
            at.kings(Color::White)
                .iter()
                .chain(at.kings(Color::Black))
                .all(|king| king.file() > 2 || king.rank() > 4)
        };
        wander(&mut game, 79, clear);
        assert_eq!(game.claim_draw(), Err(GameError::NothingToClaim));
        wander(&mut game, 1, clear);
        assert_eq!(
            (game.claimable_draw(), game.outcome()),
            (Some(Reason::MoveLimit), None)
        );
        wander(&mut game, 2, clear);

        act(&mut game, "claim");
        assert_eq!(ending(&game), Some((None, Reason::MoveLimit)));
        assert_eq!(game.claimable_draw(), None);
        game.undo();
        act(&mut game, "29-25");
        assert_eq!(refusal(&game, "claim"), "there is no draw to claim");
    }

    #[test]
    fn making_a_drawn_game_claim_only_reopens_it() {
        let round = "32-27 1-6 27-32 6-1 ";
        let mut game = played("english", "W:WK32:BK1", &round.repeat(2)).claim_only();
        assert_eq!(game.claimable_draw(), Some(Reason::Repetition));
        act(&mut game, "32-28");
        assert_eq!(game.claimable_draw(), None);
        game.undo();
        for word in ["claim", "draw", "resign"] {
            act(&mut game, word);
            assert!(game.clone().claim_only().outcome().is_some());
            game.undo();
        }
    }

    #[test]
    fn the_counters_outlast_a_very_long_game() {
        let mut game = game("international", "W:WK50:BK1").claim_only();
        act(&mut game, &"50-44 1-7 44-50 7-1 ".repeat(17_000));
        assert_eq!(game.claimable_draw(), Some(Reason::LoneKing));
        assert_eq!(game.draw_clock().reversible_plies(), 68_000);
    }
}

#[test]
fn the_clock_fits_a_register() {
    assert_eq!(size_of::<DrawClock>(), 8);
}
