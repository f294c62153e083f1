//! Random endings against a referee that reads the rules off the whole line of play.

use std::collections::HashSet;

use draughts_core::Color::{Black, White};
use draughts_core::{Action, Color, DrawRules, Game, Goal, Position, Reason, Variant};

use crate::{Dice, after};

/// The positions that stand, each with the plies played to reach it: a huff adds none.
type Line = Vec<(usize, Position)>;

fn line(game: &Game) -> Line {
    let mut line = vec![(0, *game.start())];
    let results = game.history().iter().skip(1).map(|entry| entry.position());
    for (entry, result) in game.history().iter().zip(results.chain([game.position()])) {
        let ply = line.last().unwrap().0;
        match entry.action() {
            Action::Move(_) => line.push((ply + 1, *result)),
            Action::Huff(_) => line.push((ply, *result)),
            Action::DemandCapture => drop(line.pop()),
            _ => {}
        }
    }
    line
}

/// For how many plies `case` has held, if it holds now.
fn held(line: &Line, case: impl Fn(&Position) -> bool) -> Option<usize> {
    let since = line
        .iter()
        .rev()
        .take_while(|(_, position)| case(position))
        .last()?;
    Some(line.last()?.0 - since.0)
}

/// Pieces and kings, for White and for Black.
fn material(position: &Position) -> [(usize, usize); 2] {
    [White, Black].map(|color| (position.pieces(color).len(), position.kings(color).len()))
}

/// The plies since a piece was taken or a man advanced.
fn quiet_plies(line: &Line) -> usize {
    let progress = |at: &Position| {
        let ranks = |color| at.men(color).iter().map(|man| u32::from(man.rank())).sum();
        let ranks: [u32; 2] = [White, Black].map(ranks);
        (material(at), ranks)
    };
    let now = progress(&line.last().unwrap().1);
    held(line, |at| progress(at) == now).unwrap()
}

fn lone_king_against(position: &Position, strong: impl Fn(usize, usize) -> bool) -> Option<Color> {
    match material(position) {
        [(1, 1), (pieces, kings @ 1..)] if strong(pieces, kings) => Some(White),
        [(pieces, kings @ 1..), (1, 1)] if strong(pieces, kings) => Some(Black),
        _ => None,
    }
}

/// Every draw rule that has been reached.
fn draws(line: &Line) -> Vec<Reason> {
    let now = &line.last().unwrap().1;
    let variant = now.variant();
    let lasted = |plies, case: &dyn Fn(&Position) -> bool| held(line, case) >= Some(plies);
    let lone = |plies, strong: fn(usize, usize) -> bool| {
        lasted(plies, &|at| lone_king_against(at, strong).is_some())
    };
    let same_material = |at: &Position| material(at) == material(now);
    let quiet = |plies| quiet_plies(line) >= plies;
    let holds_diagonal = |at: &Position| {
        let on_it = (at.pieces(White) | at.pieces(Black))
            .iter()
            .filter(|s| s.file() == s.rank());
        let weak = lone_king_against(at, |pieces, _| pieces == 3);
        weak.is_some_and(|weak| at.pieces(weak) == on_it.collect())
    };

    let rules = variant.draw_rules();
    let book = |book| rules == book && variant.goal() == Goal::Normal;
    let (fmjd, idf) = (book(DrawRules::International), book(DrawRules::Russian));
    let [(white, white_kings), (black, black_kings)] = material(now);
    let rules = [
        (
            Reason::Repetition,
            line.iter().filter(|(_, at)| at == now).count() >= 3,
        ),
        (
            Reason::CallLimit,
            variant
                .call_limit()
                .is_some_and(|plies| quiet(plies.get().into())),
        ),
        (
            Reason::MoveLimit,
            variant.call_limit().is_none()
                && match rules {
                    DrawRules::English => quiet(80),
                    DrawRules::International => quiet(50),
                    DrawRules::Russian => quiet(30),
                    _ => false,
                },
        ),
        (
            Reason::LoneKing,
            (fmjd || idf) && lone(10, |pieces, _| pieces <= 2),
        ),
        (Reason::LoneKing, fmjd && lone(32, |pieces, _| pieces == 3)),
        (Reason::LoneKing, idf && lone(30, |_, kings| kings >= 3)),
        (Reason::LongDiagonal, idf && lasted(10, &holds_diagonal)),
        (
            Reason::UnchangedMaterial,
            idf && white_kings > 0
                && black_kings > 0
                && match white + black {
                    4 | 5 => lasted(60, &same_material),
                    6 | 7 => lasted(120, &same_material),
                    _ => false,
                },
        ),
        (
            Reason::OnePieceEach,
            book(DrawRules::Turkish) && (white, black) == (1, 1),
        ),
    ];
    rules
        .into_iter()
        .filter_map(|(reason, is_reached)| is_reached.then_some(reason))
        .collect()
}

fn check(game: &Game) {
    let (line, now) = (line(game), game.position());
    assert_eq!(game.plies(), line.last().unwrap().0);
    let is_won = now.winner().is_some() || now.pieces(!now.turn()).is_empty();
    assert_eq!(
        game.outcome()
            .is_some_and(|outcome| outcome.winner().is_some()),
        is_won
    );
    assert_eq!(game.legal_moves().is_empty(), game.outcome().is_some());
    if !is_won {
        let draws = draws(&line);
        let given = match game.is_claim_only() {
            true => game.claimable_draw(),
            false => game.outcome().map(|outcome| outcome.reason()),
        };
        let agrees = given.map_or(draws.is_empty(), |reason| draws.contains(&reason));
        assert!(agrees, "{given:?}, not {draws:?}, in {game:?}");
    }
    let earlier = line.iter().rev().skip(1).map(|(_, position)| position);
    let quiet = quiet_plies(&line);
    assert_eq!(game.draw_clock().reversible_plies(), quiet, "{game:?}");
    assert!(game.repeatable_positions().eq(earlier.take(quiet)));
}

/// Mostly moves that keep the ending alive.
fn step(game: &mut Game, dice: &mut Dice) {
    let (at, huffable, moves) = (*game.position(), game.huffable(), game.legal_moves());
    match dice.below(20) {
        0 => drop(game.undo()),
        1 => drop(game.redo()),
        2..=6 if !huffable.is_empty() => game.huff(dice.pick(huffable)).unwrap(),
        7..=11 if !huffable.is_empty() => game.demand_capture().unwrap(),
        _ if moves.is_empty() => drop(game.undo()),
        roll => {
            let mut calm = moves.clone();
            calm.retain(|&mv| {
                at.kings(at.turn()).contains(mv.from()) && !after(&at, mv).can_capture()
            });
            let moves = if calm.is_empty() || roll == 19 {
                moves
            } else {
                calm
            };
            game.play(dice.pick(moves)).unwrap();
        }
    }
}

#[test]
fn random_endings_agree_with_the_rulebook() {
    let mut dice = Dice::new(1);
    let mut reasons = HashSet::new();
    for round in 0..1500 {
        let name = dice.pick([
            "english",
            "international",
            "russian",
            "russian",
            "russian",
            "turkish",
        ]);
        let house = dice.pick([
            "",
            "",
            "",
            "+giveaway",
            "+huffing",
            "+huffing-mover",
            "+optional-capture",
            "+limit=70",
        ]);
        let variant: Variant = format!("{name}{house}").parse().unwrap();
        let fresh = Game::from_position(dice.position(variant, 4));
        let fresh = if round % 2 == 0 {
            fresh.claim_only()
        } else {
            fresh
        };

        let mut game = fresh.clone();
        for _ in 0..160 {
            check(&game);
            reasons.extend(game.claimable_draw());
            step(&mut game, &mut dice);
        }

        let mut again = fresh.clone();
        for entry in game.history() {
            assert_eq!(again.parse_action(&entry.to_string()), Ok(entry.action()));
            again.apply(entry.action()).unwrap();
        }
        assert_eq!(
            (&again, again.draw_clock(), again.outcome()),
            (&game, game.draw_clock(), game.outcome())
        );
        while game.undo().is_some() {}
        assert_eq!(
            (&game, game.draw_clock(), game.outcome()),
            (&fresh, fresh.draw_clock(), fresh.outcome())
        );
    }
    assert_eq!(reasons.len(), 7, "only these draws came up: {reasons:?}");
}
