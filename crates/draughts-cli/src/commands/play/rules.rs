//! The rules in brief, for `help`.
//!
//! Each switch has a table of sentences. A value that is missing from one says nothing, which a
//! test catches, where a catch-all would say something wrong.

use draughts_core::{
    CaptureLines, Crowning, Finish, Goal, KingMoves, KingRange, Landing, Lifting, ManCaptures,
    ManPrey, Obligation, Priority, Variant,
};

fn say<T: PartialEq>(value: T, sentences: &[(T, &'static str)]) -> Option<&'static str> {
    let found = sentences.iter().find(|(known, _)| *known == value);
    found.map(|&(_, sentence)| sentence)
}

/// What a player must know from the start, if the game is not won in the usual way.
pub fn unusual_goal(rules: Variant) -> Option<&'static str> {
    #[rustfmt::skip]
    let goals = [
        ((Goal::Giveaway, Finish::LastMove), "This is a giveaway game: you win by losing all your pieces."),
        ((Goal::Normal, Finish::FirstKing), "The first side to get a king wins."),
        ((Goal::Giveaway, Finish::FirstKing), "This is a giveaway game: the first side to get a king loses."),
    ];
    say((rules.goal(), rules.finish()), &goals)
}

/// A sentence for each switch. It is empty for a value that goes without saying.
#[rustfmt::skip]
fn sentences(rules: Variant) -> [Option<&'static str>; 13] {
    const HUFFING: &str = "If you overlook a capture, you may lose a piece: it is huffed.";
    [
        say(rules.goal(), &[
            (Goal::Normal, "You win by taking all the other side's pieces, or by leaving it no move."),
            (Goal::Giveaway, "You win by losing all your pieces, or by having no move."),
        ]),
        say(rules.finish(), &[
            (Finish::LastMove, ""),
            (Finish::FirstKing, unusual_goal(rules).unwrap_or_default()),
        ]),
        say(rules.geometry().is_diagonal(), &[
            (true, "A man steps diagonally forward, and becomes a king on the far row."),
            (false, "A man steps forward or sideways, and becomes a king on the far row."),
        ]),
        say(rules.man_captures(), &[
            (ManCaptures::Forward, "It captures by jumping a piece, never backward, and jumps on while it can."),
            (ManCaptures::AnyDirection, "It captures by jumping a piece, even backward, and jumps on while it can."),
        ]),
        say(rules.man_prey(), &[
            (ManPrey::Any, ""),
            (ManPrey::MenOnly, "A man cannot capture a king."),
        ]),
        say(rules.crowning(), &[
            (Crowning::EndsMove, ""),
            (Crowning::AtEnd, ""),
            (Crowning::MidChain, "A man that reaches the far row while capturing jumps on as a king."),
        ]),
        say(rules.king_range(), &[
            (KingRange::Short, "A king moves and captures backward too."),
            (KingRange::Flying, "A king moves and captures at any distance along a line, backward too."),
        ]),
        say(rules.landing(), &[
            (Landing::Anywhere, ""),
            (Landing::JustBehind, "It lands directly behind the piece that it takes."),
            (Landing::JustBehindLastKing, "If the last piece that it takes is a king, it stops directly behind it."),
        ]),
        say(rules.lifting(), &[
            (Lifting::AfterChain, ""),
            (Lifting::AfterJump, "Each piece is lifted as it is jumped."),
            (Lifting::AfterJumpTurningBack, "Each piece is lifted as it is jumped, and a king may turn straight back."),
        ]),
        say(rules.king_moves(), &[
            (KingMoves::Unlimited, ""),
            (KingMoves::ThreeInARow, "While you have a man, one king may move at most three times in a row, unless it captures."),
        ]),
        say(rules.capture_lines(), &[
            (CaptureLines::FourWays, ""),
            (CaptureLines::EightWays, "Men and kings also capture along rows and columns, over the dark squares."),
        ]),
        say(rules.obligation(), &[
            (Obligation::Compulsory, "If you can capture, you must."),
            (Obligation::Optional, "You need not capture."),
            (Obligation::HuffCapturer, HUFFING),
            (Obligation::HuffMover, HUFFING),
        ]),
        say(rules.priority(), &[
            (Priority::Free, "Where there are several captures, you choose."),
            (Priority::MostPieces, "A capture must take as many pieces as it can."),
            (Priority::KingFirst, "A king's capture comes before a man's. Otherwise you choose."),
            (Priority::MostPiecesThenKings, "A capture must take as many pieces as it can, and then as many kings."),
            (Priority::Italian, "A capture must take the most pieces; then be a king's; then take the most kings;\nthen meet a king soonest."),
            (Priority::MostValue, "A capture must take the most, with a king worth just under two men; then be a king's."),
        ]),
    ]
}

pub fn in_brief(rules: Variant) -> String {
    let said = sentences(rules).into_iter().flatten();
    Vec::from_iter(said.filter(|sentence| !sentence.is_empty())).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_switch_of_every_preset_is_covered() {
        for &rules in Variant::PRESETS {
            assert!(!sentences(rules).contains(&None), "{rules}");
        }
    }
}
