//! The search's node counts, which nearly any change to its play moves. A change that is meant to
//! alter play gives the new counts here, once a match has shown that it gains.

use draughts_core::Game;
use draughts_engine::{Engine, Limits};

use crate::{game, variant};

#[test]
fn the_search_visits_the_same_nodes() {
    let start = |rules| Game::new(variant(rules));
    let games = [
        start("english"),
        start("international"),
        start("russian"),
        start("turkish"),
        start("frisian"),
        start("giveaway"),
        game("english", "W:W19,23,26,30,K14:B3,5,7,12,K28"),
        game(
            "international",
            "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26",
        ),
    ];
    let found = games.map(|game| {
        let report = Engine::new(Limits::depth(10)).search(&game).unwrap();
        format!(
            "{} {} {}",
            report.best_move(),
            report.score(),
            report.nodes()
        )
    });
    assert_eq!(
        found,
        [
            "11-15 +0.01 10211",
            "34-30 +0.00 22366",
            "c3-b4 +0.00 14203",
            "h3-h4 +0.01 52153",
            "32-27 +0.00 23071",
            "9-13 +0.00 9025",
            "14-18 -0.02 13058",
            "34-29 -0.44 3685"
        ]
    );
}
