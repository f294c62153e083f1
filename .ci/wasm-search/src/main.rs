//! Built for WebAssembly, this searches. Built for the host, it writes the JavaScript that loads
//! the other build.

#[cfg(target_arch = "wasm32")]
fn main() {
    use std::time::Duration;

    use draughts_core::{Game, Position, Variant};
    use draughts_engine::{Engine, Limits, Score};
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = console)]
        fn log(text: &str);
    }

    std::panic::set_hook(Box::new(|panic| log(&panic.to_string())));
    let search = |game: &Game, limits| {
        let report = Engine::new(limits).search(game).unwrap();
        let (score, depth, time) = (report.score(), report.depth(), report.time());
        log(&format!("{score} at depth {depth}, in {time:?}"));
        report
    };
    let (start, time) = (Game::new(Variant::ENGLISH), Duration::from_millis(200));
    assert_eq!(search(&start, Limits::depth(6)).depth(), 6);
    assert_eq!(search(&start, Limits::nodes(5_000)).nodes(), 5_000);
    // Only the passing of time can end these two.
    assert!(search(&start, Limits::time(time)).time() >= time);
    assert!(search(&start, Limits::clock(5 * time, Duration::ZERO)).time() > Duration::ZERO);

    let ending = Position::from_fen(Variant::ENGLISH, "B:WK32:BK1,K2").unwrap();
    let report = search(&Game::from_position(ending), Limits::depth(1));
    assert_eq!(report.score(), Score::Win(33));
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: wasm-search MODULE FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    Ok(bindgen.input_path(module).nodejs(true)?.generate(folder)?)
}
