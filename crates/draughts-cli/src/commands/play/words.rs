//! What the players are told. It assumes that they have never seen draughts notation.

use std::collections::HashSet;

use draughts_core::{Action, Game, HistoryEntry, Move, Obligation, Square};

use super::rules;
use crate::board_text::{self, move_order};

const COMMANDS: &str = "\
moves        list the legal moves
hint         ask the engine for a move
undo, redo   take a move back, or play it again
draw         end the game as a draw that both sides agree to, or claim one
resign       give up, as the side to move
huff SQUARE  under huffing rules, remove a piece that overlooked a capture
demand       or have that move taken back, and the capture made
board, flip  show the board again, or from the other side
history      list the moves so far
save FILE    keep the game in a PDN file from now on
quit         leave the game unfinished";

/// A move with every square that it lands on.
fn in_full(game: &Game, mv: Move) -> String {
    let paths = game.position().paths(mv);
    paths
        .first()
        .map_or_else(|| mv.to_string(), ToString::to_string)
}

fn sorted_moves(game: &Game) -> Vec<Move> {
    let mut moves = game.legal_moves().to_vec();
    moves.sort_by_key(|&mv| move_order(game.variant(), mv));
    moves
}

fn names(game: &Game, squares: impl IntoIterator<Item = Square>) -> Vec<String> {
    let name = |square| game.variant().square_name(square).to_string();
    squares.into_iter().map(name).collect()
}

pub fn how_to_move(game: &Game) -> String {
    let example = sorted_moves(game)
        .first()
        .map(|&mv| format!(", as in {}", in_full(game, mv)));
    format!(
        "Type the square a piece is on and the one it goes to{}.",
        example.unwrap_or_default()
    )
}

pub fn greeting(game: &Game) -> String {
    let goal = rules::unusual_goal(game.variant());
    let goal = goal.map_or(String::new(), |goal| format!("{goal}\n"));
    let more = "`moves` lists your moves, and `help` gives the rules and the commands.";
    format!("{goal}{}\n{more}", how_to_move(game))
}

/// The legal moves, of one piece or of all.
pub fn moves(game: &Game, from: Option<Square>) -> String {
    let fitting = sorted_moves(game)
        .into_iter()
        .filter(|mv| from.is_none_or(|from| mv.from() == from));
    let texts: Vec<_> = fitting.map(|mv| in_full(game, mv)).collect();
    texts
        .chunks(8)
        .map(|line| line.join("  "))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The moves and commands that Tab offers.
pub fn choices(game: &Game) -> Vec<String> {
    let mut moves = game.position().move_texts();
    let legal: HashSet<_> = game.legal_moves().into_iter().collect();
    moves.retain(|(mv, _)| legal.contains(mv));
    moves.sort_by_key(|&(mv, _)| move_order(game.variant(), mv));
    let huffs = (game.huffable().iter()).map(|square| command(game, Action::Huff(square)));
    let demand = (!game.huffable().is_empty()).then_some("demand");
    let answers = demand.into_iter().chain(game.outcome().map(|_| "accept"));
    let commands = "board draw flip help hint history moves quit redo resign save undo".split(' ');
    let texts = moves.into_iter().map(|(_, text)| text).chain(huffs);
    texts
        .chain(answers.chain(commands).map(Into::into))
        .collect()
}

/// The history as `--moves` takes it.
pub fn moves_so_far(game: &Game) -> String {
    Vec::from_iter(game.history().iter().map(ToString::to_string)).join(" ")
}

/// An action as it is typed.
pub fn command(game: &Game, action: Action) -> String {
    match action {
        Action::Move(mv) => in_full(game, mv),
        Action::Huff(square) => format!("huff {}", game.variant().square_name(square)),
        Action::DemandCapture => "demand".into(),
        Action::Resign(_) => "resign".into(),
        _ => "draw".into(),
    }
}

/// What the side to move did, to follow its name. An ending speaks for itself.
pub fn deed(game: &Game, entry: &HistoryEntry) -> Option<String> {
    Some(match entry.action() {
        Action::Move(mv) => {
            let path = entry.position().paths(mv).into_iter().next()?;
            let taking = match names(game, path.victims().iter().copied())
                .join(", ")
                .as_str()
            {
                "" => String::new(),
                victims => format!(", taking {victims}"),
            };
            let crowning = if mv.crowns() {
                ", and has a new king"
            } else {
                ""
            };
            format!("played {path}{taking}{crowning}")
        }
        Action::Huff(square) => {
            format!("huffed the piece on {}", game.variant().square_name(square))
        }
        Action::DemandCapture => "demanded the capture, so the move is taken back".into(),
        _ => return None,
    })
}

/// What the side to move must or may do besides an ordinary move.
pub fn notices(game: &Game) -> Vec<String> {
    let mut notices = Vec::new();
    let huffs: Vec<_> = game
        .huffable()
        .iter()
        .map(|square| format!("`{}`", command(game, Action::Huff(square))))
        .collect();
    if !huffs.is_empty() {
        let otherwise = if game.outcome().is_some() {
            "`accept` the result"
        } else {
            "move on"
        };
        notices.push(format!(
            "A capture was overlooked: {}, `demand` it, or {otherwise}.",
            huffs.join(", ")
        ));
    }
    if let Some(reason) = game.claimable_draw() {
        notices.push(format!("A draw may be claimed with `draw`: {reason}."));
    }
    let is_demanded =
        game.history().last().map(HistoryEntry::action) == Some(Action::DemandCapture);
    let is_bound = is_demanded || game.variant().obligation() == Obligation::Compulsory;
    if is_bound && game.outcome().is_none() && game.position().can_capture() {
        notices.push(format!("You must capture: {}", moves(game, None)));
    }
    notices
}

pub fn help(game: &Game) -> String {
    let squares = "For several jumps, the first and last squares will do. A square on its own\nlists that piece's moves.";
    format!(
        "{}\n\n{}\n{squares}\n{}\n\n{COMMANDS}",
        rules::in_brief(game.variant()),
        how_to_move(game),
        board_text::key()
    )
}
