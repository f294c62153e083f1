//! The engine.

#![allow(clippy::missing_errors_doc, reason = "`js` documents the interface")]
#![cfg_attr(target_arch = "wasm32", no_main)]

use std::time::Duration;

use draughts_core::Game;
use draughts_engine::{Engine, Limits, Report, Score, Stop, Variation, Weights, line_text};
use draughts_wasm::{Result, last_action, read_game};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(not(target_arch = "wasm32"))]
fn main() {}

#[wasm_bindgen]
extern "C" {
    /// Hears of each depth that is finished.
    pub type Listener;

    /// Returns whether the search should go on.
    #[wasm_bindgen(method)]
    fn hear(this: &Listener, report: &str) -> bool;
}

/// The name of the file that has a rule set's weights.
#[wasm_bindgen]
pub fn weights_file(variant: &str) -> Result<String> {
    Ok(Weights::file_name(variant.parse()?).into())
}

/// One file's weights.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawWeights(Weights);

#[wasm_bindgen]
impl RawWeights {
    /// Reads a file.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Weights::from_bytes(bytes)?))
    }
}

/// An engine at a strength.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawEngine(Engine);

#[wasm_bindgen]
impl RawEngine {
    /// An engine whose mistakes follow from the seed.
    #[wasm_bindgen(constructor)]
    pub fn new(strength: &str, seed: u32) -> Result<Self> {
        let mut engine = Engine::with_strength(strength.parse()?);
        engine.new_game(seed.into());
        Ok(Self(engine))
    }

    /// Judges positions by these weights from now on.
    pub fn set_weights(&mut self, weights: &RawWeights) {
        self.change(|engine| engine.with_weights(weights.0.clone()));
    }

    /// A `Report`, unless the game is over. With no limit given, those of its strength hold.
    pub fn search(
        &mut self,
        game: &str,
        depth: Option<u32>,
        nodes: Option<f64>,
        seconds: Option<f64>,
        lines: usize,
        listener: &Listener,
    ) -> Result<Option<String>> {
        let game = read_game(game)?;
        game.position().check_captures()?;
        let mut limits = depth.map_or(Limits::NONE, Limits::depth);
        if let Some(nodes) = nodes {
            limits = limits.with_nodes(nodes as u64);
        }
        if let Some(seconds) = seconds {
            limits = limits.with_time(Duration::try_from_secs_f64(seconds)?);
        }
        let (usual, stop) = (self.0.limits(), Stop::new());
        if limits != Limits::NONE {
            self.0.set_limits(limits);
        }
        self.change(|engine| engine.with_lines(lines));
        let report = self.0.search_with(&game, &stop, |report| {
            if !listener.hear(&describe(&game, report)) {
                stop.stop();
            }
        });
        self.0.set_limits(usual);
        self.change(|engine| engine.with_lines(1));
        Ok(report.map(|report| describe(&game, &report)))
    }

    /// What it does on its turn.
    pub fn choose_action(&mut self, game: &str) -> Result<Option<String>> {
        let mut game = read_game(game)?;
        game.position().check_captures()?;
        let Some(action) = self.0.choose_action(&game) else {
            return Ok(None);
        };
        game.apply(action)?;
        Ok(last_action(&game))
    }

    /// Whether it would take a draw as this side.
    pub fn accepts_draw(&self, game: &str, color: &str) -> Result<bool> {
        Ok(self.0.accepts_draw(&read_game(game)?, color.parse()?))
    }
}

impl RawEngine {
    fn change(&mut self, setter: impl FnOnce(Engine) -> Engine) {
        self.0 = setter(std::mem::replace(&mut self.0, Engine::new(Limits::NONE)));
    }
}

fn describe(game: &Game, report: &Report) -> String {
    let line = |variation: &Variation| {
        let pv = line_text(game.position(), variation.line());
        json!({"move": pv[0], "score": score(variation.score()), "pv": pv})
    };
    let report = json!({
        "lines": Value::from_iter(report.lines().iter().map(line)),
        "depth": report.depth(),
        "nodes": report.nodes(),
        "time": report.time().as_secs_f64(),
    });
    report.to_string()
}

fn score(score: Score) -> Value {
    let kind = match score {
        Score::Win(_) => "win",
        Score::Loss(_) => "loss",
        Score::Draw => "draw",
        _ => "estimate",
    };
    json!({"kind": kind, "men": score.men(), "plies": score.plies(), "text": score.to_string()})
}
