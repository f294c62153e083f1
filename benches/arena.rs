//! What the match runner itself costs, with players that hardly think.
//!
//! Each figure is a whole match on one thread, with its openings, clocks, table and PDN file. The
//! Hub players are this program again, so their start and their side of the protocol count too.

use std::io::stdin;
use std::time::{Duration, Instant};
use std::{env, fs};

use draughts_arena::{Contest, Entrant};
use draughts_core::{Game, Variant};
use draughts_engine::hub::{self, Line};
use draughts_pdn::Reader;

const RULES: Variant = Variant::INTERNATIONAL;
const AS_ENGINE: &str = "--hub-engine";

/// A Hub engine that plays the first legal move.
fn serve() {
    let mut game = Game::new(RULES);
    for text in stdin().lines() {
        let line = Line::parse(&text.unwrap()).unwrap();
        match line.command() {
            "hub" => println!("wait"),
            "init" => println!("ready"),
            "ping" => println!("pong"),
            "new-game" => game = Game::new(RULES),
            "pos" => {
                for text in line.get("moves").unwrap().split(' ').skip(game.plies()) {
                    game.play(hub::parse_move(game.position(), text).unwrap())
                        .unwrap();
                }
            }
            "go" => {
                let text = hub::move_text(game.position(), game.legal_moves()[0]);
                println!("info depth=1 score=0.00\ndone move={text}");
            }
            _ => {}
        }
    }
}

/// The median of three runs, and the number of moves that the players made in one.
fn measure(contest: &Contest, player: &str, games: u64) -> (Duration, usize) {
    let players: [Entrant; 2] = [player, player].map(|text| text.parse().unwrap());
    let mut runs = [(); 3].map(|()| {
        let folder = tempfile::tempdir().unwrap();
        let [table, pdn] = ["table.json", "games.pdn"].map(|name| folder.path().join(name));
        let contest = contest.clone().with_table(table).with_pdn(&pdn);
        let started = Instant::now();
        let played = contest.play_match(&players, games, None, |_| {}).unwrap();
        let time = started.elapsed();

        let rows = played.table().rows();
        assert!(
            rows.len() as u64 == games
                && played
                    .table()
                    .rows()
                    .all(|row| row.reason() != Some("forfeit"))
        );
        let drawn: usize = rows
            .map(|row| row.opening().unwrap().split(' ').count())
            .sum();
        let records = Reader::new(fs::File::open(pdn).unwrap());
        let plies: usize = records.map(|record| record.unwrap().moves().count()).sum();
        (time, plies - drawn)
    });
    runs.sort();
    runs[1]
}

fn main() {
    if env::args().any(|argument| argument == AS_ENGINE) {
        return serve();
    }
    // As with criterion, an argument picks the cases whose names hold it.
    let filter = env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'));
    let plain = Contest::new(RULES).with_threads(1);
    let clocked = plain.clone().with_clock("600+1".parse().unwrap());
    let hub = format!(
        "hub:cmd='{}' {AS_ENGINE}",
        env::current_exe().unwrap().display()
    );
    for (name, contest, player, games) in [
        ("arena/hub", &clocked, &*hub, 200),
        ("arena/built_in", &plain, "random", 4_000),
        ("arena/built_in", &plain, "random", 40_000),
    ] {
        if filter.as_ref().is_none_or(|filter| name.contains(filter)) {
            let (time, moves) = measure(contest, player, games);
            let each = time.div_f64(moves as f64);
            println!("{name}/{games}: {time:.2?} for {moves} moves, {each:.1?} a move");
        }
    }
}
