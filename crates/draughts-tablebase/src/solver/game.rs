//! Exact results under a game's draw rules.

use draughts_core::{Color, Game, Move, Position};

use super::node::Node;
use super::proof::{Guide, NEVER, Proof, Stopped, Verdict};
use super::values::Values;
use super::{Outlook, SolveError, Solver};
use crate::Value;
use crate::raw::Solution;

/// How many results [`Solver::solve`] may store: a few seconds' work, and under 200 MB.
const ROOM: usize = 3_500_000;
/// How many it stores before it asks whether there is a win to prove.
pub(crate) const FIRST_ROOM: usize = 200_000;
/// No win is looked for beyond this many plies.
const LONGEST_WIN: u32 = 500;
/// How many nodes pass between two looks at the clock.
const POLL: u32 = 256;

impl Solver {
    /// The result of a game under its own draw rules, with its counters and history as they stand.
    /// Where a draw may be claimed, it is a draw.
    ///
    /// # Errors
    /// At once, if there are too many pieces or a piece may be huffed. After some seconds, if the
    /// draw rules leave too much to work out.
    pub fn solve(&mut self, game: &Game) -> Result<Solution, SolveError> {
        // Most proofs are short, and the outlook finds a draw far sooner than a long one does.
        match self.solve_within(game, FIRST_ROOM, &|| false) {
            Err(SolveError::DrawRules) => {}
            solution => return solution,
        }
        match self.outlook(game, &|| false)?.and_then(Outlook::into_draw) {
            Some(draw) => Ok(draw),
            None => self.solve_within(game, ROOM, &|| false),
        }
    }

    /// As [`solve`](Self::solve), until `room` results are stored or `stop` says so. They are kept
    /// for the next call.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn solve_within(
        &mut self,
        game: &Game,
        room: usize,
        stop: &dyn Fn() -> bool,
    ) -> Result<Solution, SolveError> {
        let solution = self.prove(game, room, stop);
        self.values.checked(solution)?
    }

    fn prove(
        &mut self,
        game: &Game,
        room: usize,
        stop: &dyn Fn() -> bool,
    ) -> Result<Solution, SolveError> {
        if !game.huffable().is_empty() {
            return Err(SolveError::Oversight);
        }
        let (position, turn) = (game.position(), game.position().turn());
        self.prepare(position, &|| false)?;
        let draw = |mv: Option<Move>| Solution {
            value: Value::Draw,
            line: Vec::from_iter(mv),
        };
        let decided = |winner, line: Vec<Move>| {
            let result = if winner == turn {
                Value::Win
            } else {
                Value::Loss
            };
            let value = result(Some(line.len() as u32));
            Solution { value, line }
        };
        if let Some(outcome) = game.outcome() {
            let won = |winner| decided(winner, Vec::new());
            return Ok(outcome.winner().map_or(draw(None), won));
        }
        // A draw rule can take a win away, but cannot give one.
        let best = self.values.best_move(position);
        let (winner, fewest) = match self.values.value(position) {
            Value::Win(Some(plies)) if game.claimable_draw().is_none() => (turn, plies),
            Value::Loss(Some(plies)) if game.claimable_draw().is_none() => (!turn, plies),
            _ => return Ok(draw(best)),
        };

        if self.has_outlook(position)
            && let Some(draw) = self.by_memory(game, stop)?.and_then(Outlook::into_draw)
        {
            return Ok(draw);
        }

        if self.lemmas.len() >= room / 2 {
            self.lemmas = Default::default();
        }
        let guide = ByTables {
            values: &self.values,
            winner,
            stop,
            visits: 0,
        };
        let mut proof = Proof::new(game, winner, guide, &mut self.lemmas, room);
        let root = Node::root(game);
        match shortest_win(&mut proof, &root, fewest) {
            Ok(NEVER) if winner == turn => Some(draw(best)),
            Ok(NEVER) => Some(draw(proof.best_defence(&root))),
            Ok(plies) => proof.line(game, plies).map(|line| decided(winner, line)),
            Err(Stopped) => None,
        }
        .ok_or(SolveError::DrawRules)
    }

    /// Keeps the tables, which hold for every game.
    pub fn forget_games(&mut self) {
        (self.lemmas, self.limit_search) = Default::default();
    }
}

/// The plies of the shortest win, or [`NEVER`]. Most are as short as the tables say, so that is
/// tried first.
fn shortest_win(
    proof: &mut Proof<'_, ByTables<'_>>,
    root: &Node,
    mut fewest: u32,
) -> Result<u32, Stopped> {
    let (mut most, mut slack) = (NEVER, 0);
    while fewest < most {
        if fewest > LONGEST_WIN {
            return Err(Stopped);
        }
        let within = fewest + slack.min((most - fewest) / 2);
        match proof.prove(root, within.min(LONGEST_WIN))? {
            Verdict::Won(plies) => most = plies,
            Verdict::Needs(plies) if plies < NEVER && most == NEVER && proof.is_held(root)? => {
                break;
            }
            Verdict::Needs(plies) => fewest = plies,
        }
        slack = LONGEST_WIN.min(4 * slack + 4);
    }
    Ok(most)
}

/// No win is quicker under draw rules than without them.
struct ByTables<'a> {
    values: &'a Values,
    winner: Color,
    stop: &'a dyn Fn() -> bool,
    visits: u32,
}

impl Guide for ByTables<'_> {
    fn visit(&mut self, _: &Node) -> Result<(), Stopped> {
        // A file may have to be read for each move.
        let step = if self.values.reads_files { POLL / 4 } else { 1 };
        self.visits = (self.visits + step) % POLL;
        match self.visits == 0 && (self.stop)() {
            true => Err(Stopped),
            false => Ok(()),
        }
    }

    fn fewest_plies(&self, position: &Position) -> u32 {
        let is_to_move = position.turn() == self.winner;
        match self.values.value(position) {
            Value::Win(plies) if is_to_move => plies.unwrap_or(0),
            Value::Loss(plies) if !is_to_move => plies.unwrap_or(0),
            _ => NEVER,
        }
    }

    fn winning_move(&mut self, _: &Node, _: u32) -> Result<Option<Move>, Stopped> {
        Ok(None)
    }
}
