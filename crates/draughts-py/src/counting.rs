//! Perft, random games and openings.

use std::sync::atomic::{AtomicBool, Ordering};

use draughts_core::{Deck, Game, Perft, Playouts, Tally};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Object, whole};
use crate::errors::OrRaise;
use crate::game::{PyGame, as_game};
use crate::long_calls::stoppable;
use crate::moves::PyMove;
use crate::position;

/// Playouts look for Ctrl-C after so many games.
const GAMES_AT_ONCE: u64 = 1 << 12;

fn settings(depth: i128, threads: i128, hash_mb: i128, routes: bool) -> PyResult<Perft> {
    Ok(Perft::new(whole("depth", depth, 0)?)
        .with_threads(whole("threads", threads, 0)?)
        .with_hash_megabytes(whole("hash_mb", hash_mb, 0)?)
        .with_routes(routes))
}

/// The number of positions `depth` plies ahead. Draw rules do not apply.
///
/// `threads=0` is one for each core. With `routes`, each order of taking the same victims counts.
#[pyfunction]
#[pyo3(signature = (depth, variant = "english", fen = None, *, threads = 1, hash_mb = 0, routes = false))]
pub(crate) fn perft(
    py: Python<'_>,
    depth: i128,
    variant: &str,
    fen: Option<&str>,
    threads: i128,
    hash_mb: i128,
    routes: bool,
) -> PyResult<u64> {
    let (perft, position) = (
        settings(depth, threads, hash_mb, routes)?,
        position::read(variant, fen)?,
    );
    let stop = AtomicBool::new(false);
    stoppable(
        py,
        || stop.store(true, Ordering::Relaxed),
        |_| perft.count_until(&position, &stop),
    )?
    .or_raise()
}

/// As `perft`, with the count below each legal move.
#[pyfunction]
#[pyo3(signature = (depth, variant = "english", fen = None, *, threads = 1, hash_mb = 0, routes = false))]
pub(crate) fn divide<'py>(
    py: Python<'py>,
    depth: i128,
    variant: &str,
    fen: Option<&str>,
    threads: i128,
    hash_mb: i128,
    routes: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let (perft, position) = (
        settings(depth, threads, hash_mb, routes)?,
        position::read(variant, fen)?,
    );
    let (stop, counts) = (AtomicBool::new(false), PyDict::new(py));
    let divided = stoppable(
        py,
        || stop.store(true, Ordering::Relaxed),
        |_| perft.divide_until(&position, &stop),
    )?;
    for (mv, leaves) in divided.or_raise()? {
        counts.set_item(PyMove::new(&position, mv), leaves)?;
    }
    Ok(counts)
}

#[pyfunction(name = "_playouts")]
pub(crate) fn playouts<'py>(
    py: Python<'py>,
    roots: Vec<Object<'py>>,
    games: i128,
    seed: i128,
    max_plies: i128,
    refereed: bool,
) -> PyResult<Vec<Object<'py>>> {
    let roots = roots.iter().map(as_game).collect::<PyResult<Vec<_>>>()?;
    let (games, mut seed): (u64, u64) = (whole("games", games, 0)?, whole("seed", seed, 0)?);
    let (max_plies, mut totals) = (whole("max_plies", max_plies, 0)?, vec![[0; 5]; roots.len()]);
    let roots_at_once = (GAMES_AT_ONCE / games.max(1)).max(1) as usize;
    for (roots, totals) in roots
        .chunks(roots_at_once)
        .zip(totals.chunks_mut(roots_at_once))
    {
        for played in (0..games).step_by(GAMES_AT_ONCE as usize) {
            let part = (games - played).min(GAMES_AT_ONCE);
            let play = |seed| Playouts::new(part, seed).with_max_plies(max_plies);
            let plain = |(index, root): (u64, &Game)| {
                play(seed.wrapping_add(index)).play_ignoring_draw_rules(root.position())
            };
            let tallies: Vec<Tally> = py.detach(|| match refereed {
                true => play(seed).play_refereed(roots),
                false => (0..).zip(roots).map(plain).collect(),
            });
            for (total, tally) in totals.iter_mut().zip(tallies) {
                let counts = [
                    tally.wins(),
                    tally.draws(),
                    tally.losses(),
                    tally.unfinished(),
                    tally.plies(),
                ];
                *total = std::array::from_fn(|index| total[index] + counts[index]);
            }
            seed = (seed ^ seed >> 32)
                .wrapping_add(1)
                .wrapping_mul(0xc0ac_29b7_c97c_50dd);
            py.check_signals()?;
        }
    }
    let tally = |[wins, draws, losses, unfinished, plies]: [u64; 5]| {
        convert::value(py, "Tally", (wins, draws, losses, unfinished, plies))
    };
    totals.into_iter().map(tally).collect()
}

/// Up to `count` games of `plies` random moves, each in a different position and none of them over.
#[pyfunction]
#[pyo3(signature = (variant, plies, count, seed = 0))]
pub(crate) fn random_openings(
    py: Python<'_>,
    variant: &str,
    plies: i128,
    count: i128,
    seed: i128,
) -> PyResult<Vec<PyGame>> {
    let (plies, count): (u16, _) = (whole("plies", plies, 0)?, whole("count", count, 0)?);
    let games = draughts_core::random_openings(
        convert::variant(variant)?,
        plies.into(),
        whole("seed", seed, 0)?,
    );
    games
        .take(count)
        .map(|game| py.check_signals().map(|()| PyGame(game)))
        .collect()
}

/// The three-move openings of English draughts, in the order of their numbers or shuffled by a seed.
///
/// The deck is "classic" (144), "tournament" (156) or "all" (174).
#[pyfunction]
#[pyo3(signature = (deck = "tournament", seed = None, variant = "english"))]
pub(crate) fn three_move_openings(
    deck: &str,
    seed: Option<i128>,
    variant: &str,
) -> PyResult<Vec<PyGame>> {
    let decks = [
        ("classic", Deck::Classic),
        ("tournament", Deck::Tournament),
        ("all", Deck::All),
    ];
    let (deck, variant) = (
        convert::choice("deck", deck, &decks)?,
        convert::variant(variant)?,
    );
    let cards = match seed {
        Some(seed) => deck.shuffled(whole("seed", seed, 0)?),
        None => deck.cards().collect(),
    };
    cards
        .into_iter()
        .map(|card| card.game(variant).or_raise().map(PyGame))
        .collect()
}
