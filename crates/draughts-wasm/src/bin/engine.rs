//! The engine.

#![allow(clippy::missing_errors_doc, reason = "`js` documents the interface")]
#![cfg_attr(target_arch = "wasm32", no_main)]

use draughts_core::Game;
use draughts_engine::{
    Engine, EngineOptions, Report, SearchError, Stop, Variation, Weights, line_text,
};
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

/// An engine, and how many lines it finds unless a search asks for another number.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawEngine(Engine, String);

#[wasm_bindgen]
impl RawEngine {
    /// An engine with the options of this text, whose mistakes follow from the seed.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, seed: u32) -> Result<Self> {
        let options: EngineOptions = options.parse()?;
        let lines = options.get("lines").unwrap_or_default();
        let mut engine = Engine::from(options);
        engine.new_game(seed.into());
        Ok(Self(engine, lines))
    }

    /// Judges positions by these weights from now on.
    pub fn set_weights(&mut self, weights: &RawWeights) {
        self.0 = std::mem::take(&mut self.0).with_weights(weights.0.clone());
    }

    /// A `Report`, unless the game is over. With no limit in the text `limits`, its own hold.
    pub fn search(
        &mut self,
        game: &str,
        limits: &str,
        lines: Option<String>,
        listener: &Listener,
    ) -> Result<Option<String>> {
        let game = read_game(game)?;
        game.position().check_captures()?;
        let given = limits.parse::<EngineOptions>()?.or_limits(self.0.limits());
        let (limits, stop) = (Engine::from(given).limits(), Stop::new());
        self.set_lines(lines)?;
        let report = self.0.search_with(&game, limits, &stop, |report| {
            if !listener.hear(&describe(&game, report)) {
                stop.stop();
            }
        });
        match report {
            Err(SearchError::GameOver(_)) => Ok(None),
            report => Ok(Some(describe(&game, &report?))),
        }
    }

    /// What it does on its turn.
    pub fn choose_action(&mut self, game: &str) -> Result<Option<String>> {
        let mut game = read_game(game)?;
        game.position().check_captures()?;
        self.0.options().check(game.variant())?;
        self.set_lines(None)?;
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
    /// Setting an option empties the hash table, so it is done only for a change.
    fn set_lines(&mut self, lines: Option<String>) -> Result<()> {
        let lines = lines.unwrap_or_else(|| self.1.clone());
        if self.0.options().get("lines").as_ref() != Some(&lines) {
            self.0.set_option("lines", &lines)?;
        }
        Ok(())
    }
}

fn describe(game: &Game, report: &Report) -> String {
    let line = |variation: &Variation| {
        let pv = line_text(game.position(), variation.line());
        json!({"move": pv[0], "score": variation.score(), "pv": pv})
    };
    let report = json!({
        "lines": Value::from_iter(report.lines().iter().map(line)),
        "depth": report.depth(),
        "nodes": report.nodes(),
        "time": report.time().as_secs_f64(),
    });
    report.to_string()
}
