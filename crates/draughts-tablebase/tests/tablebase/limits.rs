//! Results under the draw rules, against a plain minimax over positions and clocks.

use std::collections::HashMap;
use std::fs;
use std::ops::ControlFlow;

use draughts_core::{DrawClock, Game, Position};
use draughts_tablebase::raw::{Node, Stored, ends_in_time, sound_moves};
use draughts_tablebase::{Build, Error, Tablebase, Value};

use crate::{build, built, contents, position, positions, variant};

/// It takes from the tables only what holds if no draw rule applies.
struct Minimax<'a> {
    tables: &'a Tablebase,
    known: HashMap<(Position, DrawClock), bool>,
}

impl Minimax<'_> {
    fn value(&self, node: &Node) -> Value {
        let value = self.tables.probe_ignoring_draw_rules(&node.position);
        value.unwrap().unwrap()
    }

    /// Whether the win of a position that is not drawn stands. Play must not be able to go on for ever.
    fn stands(&mut self, node: &Node) -> bool {
        let value = self.value(node);
        if node.is_decided || node.clock.draw().is_some() || ends_in_time(node, value.plies()) {
            return node.is_decided || node.clock.draw().is_none();
        }
        if let Some(&stands) = self.known.get(&(node.position, node.clock)) {
            return stands;
        }
        let moves = sound_moves(&node.position);
        let mut after = Vec::from_iter(moves.iter().map(|&mv| node.after(mv)));
        after.sort_by_cached_key(|next| self.value(next).rank());
        let stands = match value.rank() > 0 {
            true => (after.iter()).any(|next| self.value(next).rank() < 0 && self.stands(next)),
            false => after.iter().all(|next| self.stands(next)),
        };
        self.known.insert((node.position, node.clock), stands);
        stands
    }
}

/// Gives how many of the positions were spoiled.
fn agree(rules: &str, sides: [usize; 2], count: usize) -> usize {
    let (_folder, tables) = built(rules, sides[0] + sides[1], true);
    assert!(tables.check().is_ok(), "{rules}");
    let (tables, known) = (&tables, HashMap::new());
    let (mut minimax, mut spoiled) = (Minimax { tables, known }, 0);
    for position in positions(variant(rules), sides).take(count) {
        let node = Node::root(&Game::from_position(position));
        if minimax.value(&node) != Value::Draw {
            let (stands, fen) = (minimax.stands(&node), position.fen());
            let stored = Stored::of(tables, &node).unwrap().unwrap();
            assert_eq!(stored.stands, Some(stands), "{rules} {fen}");
            spoiled += usize::from(!stands);
        }
    }
    spoiled
}

#[test]
fn spoiled_wins_are_those_that_no_play_can_finish_in_time() {
    for rules in [
        "english+limit=10",
        "giveaway+limit=6",
        "english+optional-capture+limit=8",
        "russian+huffing+limit=2",
        "frisian+8x8+limit=6",
    ] {
        assert!(agree(rules, [2, 1], 3_000) > 0, "{rules}");
    }
    assert!(agree("turkish", [1, 1], 500) > 0);
}

/// Against a lone king, counts run on through advances and crownings, and begin on the long diagonal.
#[test]
#[ignore = "takes some minutes"]
fn so_they_are_where_several_counts_run_side_by_side() {
    for rules in [
        "russian+short-kings+limit=14",
        "spanish+short-kings+limit=26",
        "international+8x8+short-kings",
        "international+8x8+short-kings+fmjd-2024",
        "russian+short-kings+lidraughts-draws+limit=12",
    ] {
        assert!(agree(rules, [3, 1], 600) > 0, "{rules}");
    }
}

#[test]
fn a_result_with_a_running_count_is_exact_and_the_line_wins_in_time() {
    let (_folder, tables) = built("english", 3, false);
    let start = position("english", "B:WK32:BK1,K2");
    // The win takes 33 plies, of which the last is the capture.
    for (plies, is_won) in [(0, true), (47, true), (48, false)] {
        let clock = plies.to_string().parse().unwrap();
        let mut game = Game::restore(start, clock, []).unwrap();
        let value = tables.probe_game(&game).unwrap().unwrap();
        assert_eq!(value != Value::Draw, is_won, "{plies}");
        while game.outcome().is_none() {
            game.play(tables.line_of_game(&game).unwrap().unwrap()[0])
                .unwrap();
        }
        assert_eq!(
            game.outcome().unwrap().winner().is_some(),
            is_won,
            "{plies}"
        );
    }
}

#[test]
fn files_of_limits_are_added_for_other_draw_rules_and_to_a_folder_that_has_none() {
    let (folder, _) = built("english+limit=10", 3, false);
    let whole = contents(folder.path());
    let limits = whole
        .iter()
        .filter(|(name, _)| name.extension().unwrap() == "dtl");
    limits.for_each(|(name, _)| fs::remove_file(folder.path().join(name)).unwrap());
    let known = |tables: Tablebase| {
        ["english", "english+limit=10"].map(|rules| tables.pieces_under_draw_rules(variant(rules)))
    };
    assert_eq!(known(Tablebase::open(&folder).unwrap()), [0, 0]);
    build(folder.path(), "english+limit=10", 2, false);
    assert_eq!(
        known(build(folder.path(), "english+limit=10", 3, false)),
        [0, 3]
    );
    assert!(contents(folder.path()) == whole);
    assert_eq!(known(build(folder.path(), "english", 2, false)), [2, 3]);
    assert!(Tablebase::open(&folder).unwrap().check().is_ok());
}

#[test]
fn a_file_of_limits_under_another_name_is_refused() {
    let (folder, _) = built("english+limit=4", 2, false);
    let path = |name: &str| folder.path().join(name);
    for name in ["english.0m1k-0m1k.dtl", "english+limit=4.0m1k-0m1k.dtb"] {
        fs::copy(path("english+limit=4.0m1k-0m1k.dtl"), path(name)).unwrap();
        assert!(
            matches!(Tablebase::open(&folder), Err(Error::Damaged { .. })),
            "{name}"
        );
        fs::remove_file(path(name)).unwrap();
    }
}

#[test]
fn parts_make_the_same_files_as_a_whole_build_in_any_order_that_they_allow() {
    for (rules, distances) in [("russian+limit=2", false), ("english+limit=10", true)] {
        let ((whole, _), folder) = (built(rules, 3, distances), tempfile::tempdir().unwrap());
        let build = Build::new(&folder, variant(rules), 3).with_distances(distances);
        let run = |name: &str| build.run_part(name, |_| ControlFlow::Continue(()));
        assert!(matches!(run("2m0k-1m0k"), Err(Error::Missing { .. })));
        assert!(matches!(run("9m"), Err(Error::NoSuchPart { .. })));
        while let Some(part) = build
            .parts()
            .unwrap()
            .iter()
            .rfind(|it| it.needs().count() == 0)
        {
            assert_eq!([run(&part.name()), run(&part.name())], [Ok(()), Ok(())]);
        }
        assert!(contents(folder.path()) == contents(whole.path()), "{rules}");
    }
}

/// Two kings against two is one slice, which all the threads share.
#[test]
fn threads_that_share_a_slice_make_the_same_file() {
    for rules in ["english+limit=20", "russian"] {
        let [one, many] = [1, 4].map(|threads| {
            let folder = tempfile::tempdir().unwrap();
            let build = Build::new(&folder, variant(rules), 4).with_threads(threads);
            for name in ["0m1k-0m1k", "0m2k-0m1k", "0m2k-0m2k"] {
                let build = build.clone().with_distances(true);
                build.run_part(name, |_| ControlFlow::Continue(())).unwrap();
            }
            contents(folder.path())
        });
        assert!(one.len() == 6 && one == many, "{rules}");
    }
}
