//! The three-move deck, and random openings.

use std::collections::HashSet;

use draughts_core::{
    Card, Color, Deck, English, Game, International, Position, Variant, random_openings,
};

use crate::after;

#[test]
fn the_decks_hold_144_156_and_174() {
    let sizes = [Deck::Classic, Deck::Tournament, Deck::All].map(|deck| deck.cards().count());
    assert_eq!(sizes, [144, 156, 174]);
    assert!(Deck::All.cards().map(Card::number).eq(1..=174));
    assert_eq!((Card::new(0), Card::new(175)), (None, None));
    assert_eq!(Card::new(1).unwrap().to_string(), "9-13 21-17 5-9");
    assert_eq!(Card::new(174).unwrap().to_string(), "12-16 24-20 10-15");

    let barred = Deck::All
        .cards()
        .filter(|card| card.is_barred())
        .map(Card::number);
    assert!(barred.eq([
        3, 13, 26, 35, 44, 45, 48, 52, 77, 88, 94, 109, 114, 137, 145, 156, 168, 171
    ]));
    let classic: HashSet<_> = Deck::Classic.cards().collect();
    let added = Deck::Tournament
        .cards()
        .filter(|card| !classic.contains(card))
        .map(Card::number);
    assert!(added.eq([6, 9, 16, 21, 34, 60, 61, 62, 105, 141, 153, 174]));
}

#[test]
fn every_card_starts_a_game_of_its_own_with_white_to_move() {
    let mut positions = HashSet::new();
    for card in Deck::All.cards() {
        let game = card.game(English).unwrap();
        assert_eq!((game.plies(), game.position().turn()), (3, Color::White));
        assert!(positions.insert(*game.position()), "{card:?}");
        card.game("giveaway+huffing+limit=1".parse::<Variant>().unwrap())
            .unwrap();
        card.game(International).unwrap_err();
    }
}

#[test]
fn a_draw_is_seeded_and_has_no_repeats() {
    let mut cards = Deck::Tournament.shuffled(1);
    let top: Vec<_> = cards[..4].iter().map(|card| card.number()).collect();
    assert_eq!(top, [165, 132, 11, 158]);
    assert_ne!(cards, Deck::Tournament.shuffled(2));
    cards.sort();
    assert!(cards.into_iter().eq(Deck::Tournament.cards()));
    let firsts: HashSet<_> = (0..3000)
        .map(|seed| Deck::Tournament.shuffled(seed)[0])
        .collect();
    assert_eq!(firsts.len(), 156);
}

#[test]
fn random_openings_give_every_position_once() {
    for &variant in Variant::PRESETS {
        let mut all = HashSet::from([Position::new(variant)]);
        for plies in 0..=3 {
            let given: Vec<_> = random_openings(variant, plies, 5)
                .map(|game| *game.position())
                .collect();
            assert_eq!(given.len(), all.len());
            assert_eq!(HashSet::from_iter(given), all);
            all = all
                .iter()
                .flat_map(|at| at.legal_moves().into_iter().map(|mv| after(at, mv)))
                .collect();
        }
    }
}

#[test]
fn random_openings_are_seeded_and_unfinished() {
    let draw = |seed| {
        random_openings(English, 60, seed)
            .take(50)
            .collect::<Vec<Game<_>>>()
    };
    assert_eq!(draw(1)[49].position().fen(), "B:WK7:B8,14,22,K28,K29");
    assert_ne!(draw(1), draw(2));
    assert_eq!(
        draw(1)
            .iter()
            .filter(|game| game.plies() == 60 && game.outcome().is_none())
            .count(),
        50
    );
}

#[test]
fn openings_longer_than_any_game_run_out() {
    assert_eq!(random_openings(English, usize::MAX, 1).count(), 0);
}
