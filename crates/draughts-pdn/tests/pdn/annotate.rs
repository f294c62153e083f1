//! Annotating, with a plain material search as the analyst.

use draughts_core::{Color, Game, Move, Position};
use draughts_pdn::{Analysis, Annotated, Eval, Record, ScoreGraph};

use crate::grammar::assert_strict;
use crate::{movetext, one};

/// The best material balance for the side to move, with captures played out, and its line.
fn search(position: Position, depth: u32) -> (i32, Vec<Move>) {
    let count = |color| 100 * position.pieces(color).len() as i32;
    let stand = (count(position.turn()) - count(!position.turn()), Vec::new());
    if depth == 0 && !position.can_capture() {
        return stand;
    }
    let moves = position.legal_moves().into_iter();
    let lines = moves.filter(|mv| depth > 0 || mv.is_capture()).map(|mv| {
        let mut after = position;
        after.play_unchecked(mv);
        let (score, line) = search(after, depth.saturating_sub(1));
        (-score, [vec![mv], line].concat())
    });
    lines.max_by_key(|line| line.0).unwrap_or(stand)
}

fn annotate(record: &Record, threads: usize) -> Annotated {
    let analyst = |game: &Game| {
        let (score, line) = search(*game.position(), 1);
        let side: Color = game.position().turn();
        Some(Analysis::new(Eval::advantage(side, score), &line))
    };
    record
        .replay(None)
        .unwrap()
        .annotate(&mut vec![analyst; threads])
}

/// White's second move gives a man away.
const BLUNDER: &str = "1. 32-28 {Solid.} 19-24 (1... 18-23) 2. 35-30 24x35 *";

fn marks(record: &Record) -> Vec<&str> {
    record.moves().map(|written| written.strength()).collect()
}

#[test]
fn a_planted_blunder_gets_its_mark_and_the_better_line() {
    let annotated = annotate(&one(BLUNDER), 1);
    let (record, text) = (annotated.record(), movetext(annotated.record()));
    assert_eq!(marks(record), ["", "", "??", ""]);
    for part in [
        "32-28 {Solid.} {[%eval +0.00]} 1... 19-24 {[%eval +0.00]} (1... 18-23)",
        "2. 35-30?? {[%eval -1.00] [%mark ??]} (2. ",
        "{[%best +0.00]}",
    ] {
        assert!(text.contains(part), "{text}");
    }
    assert_strict(&record.to_string());
    assert!(record.replay(None).unwrap().check_variations().is_empty());
    assert_eq!(annotate(&one(BLUNDER), 3).record(), record);
}

#[test]
fn annotating_again_replaces_the_engines_notes_and_keeps_the_authors() {
    let first = annotate(&one(BLUNDER), 1).record().to_string();
    assert_eq!(annotate(&one(&first), 2).record().to_string(), first);
    let silent = one(&first)
        .replay(None)
        .unwrap()
        .annotate(&mut [|_: &Game| None]);
    assert_eq!(silent.record().items(), one(BLUNDER).items());

    let own_mark = annotate(&one(BLUNDER.replace("35-30", "35-30!")), 1);
    assert_eq!(marks(annotate(own_mark.record(), 1).record())[2], "!");
    let edited = first.replace("{[%best +0.00]}", "{[%best +0.00]} {I agree.}");
    assert_eq!(annotate(&one(&edited), 1).record(), &one(&edited));
}

#[test]
fn huffs_set_ups_and_the_end_of_the_game_are_passed_through() {
    let record = one(
        "[Variant \"english+huffing\"] [FEN \"B:W18,30:B1,14\"] 1-5 {[%huff 14]} 30-25 \
         /FEN \"B:W18:B1,14\"/ {[%demand 1-5]} 14x23 *",
    );
    let annotated = annotate(&record, 2);
    let again = one(annotated.record().to_string());
    assert_eq!(again.to_game().unwrap(), record.to_game().unwrap());
    assert_eq!(movetext(&again).matches("[%eval").count(), 2);
}

#[test]
fn the_graph_has_a_point_for_each_move_and_keeps_names_as_text() {
    let record = one(BLUNDER).with_tag("White", "<script>&\u{1b}");
    let mut graph = ScoreGraph::new();
    graph.add(&annotate(&record, 1));
    let svg = graph.to_string();
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains('\u{1b}'));
    assert!(svg.contains(r#"points="206.0,124.0 372.0,124.0 538.0,146.0 704.0,146.0""#));
    assert_eq!(svg.matches("<circle").count(), 1);
}
