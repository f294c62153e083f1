//! The engine, through its public interface.

mod conduct;
mod evaluation;
mod finishing;
mod forced;
mod hub;
mod hub_player;
mod levels;
mod lines;
mod nodes;
mod search;
mod series;
mod solver;
mod tablebase;

use draughts_core::{Game, Position, Variant};
use draughts_engine::*;

fn variant(text: &str) -> Variant {
    text.parse().unwrap()
}

fn game(rules: &str, fen: &str) -> Game {
    Game::from_position(Position::from_fen(variant(rules), fen).unwrap())
}

fn engine(limits: Limits) -> Engine {
    Engine::new(limits).with_hash_megabytes(1)
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    for (text, cause) in [
        ("deep=8", "`deep` is not a setting"),
        ("depth", "above 0, for depth"),
        ("nodes=0", "above 0, for nodes"),
        ("time=nan", "seconds above 0"),
        ("time=-1", "seconds above 0"),
        ("eval=neural", "standard or material"),
        ("threads=257", "from 1 to 256, for threads"),
        ("weights=Cargo.toml", "not a file of weights"),
        ("hash=0", "from 1 to"),
        ("weights=weights/english.weights,eval=material", "not both"),
        ("eval=material,weights=weights/english.weights", "not both"),
        ("strength=top", "beginner, easy, medium"),
    ] {
        let error = text.parse::<EngineOptions>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    for strength in Strength::ALL {
        assert_eq!(strength.to_string().to_uppercase().parse(), Ok(*strength));
    }
}

#[test]
fn options_print_in_one_order_and_read_back() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("a,b");
    std::fs::create_dir_all(&folder).unwrap();
    let weights = folder.join("c d.weights").display().to_string();
    std::fs::copy("weights/english.weights", &weights).unwrap();
    let given =
        format!(" Lines=2, weights='{weights}',time=0.10,hash=16,endgames=ALL,strength=easy");
    let text = given.parse::<EngineOptions>().unwrap().to_string();
    assert_eq!(
        text,
        format!("strength=easy,time=0.1,lines=2,weights='{weights}',endgames=all")
    );
    let options: EngineOptions = text.parse().unwrap();
    assert_eq!(options.to_string(), text);

    std::fs::copy("weights/russian.weights", &weights).unwrap();
    let changed: EngineOptions = text.parse().unwrap();
    assert_ne!(
        changed.identity(Variant::ENGLISH),
        options.identity(Variant::ENGLISH)
    );
}
