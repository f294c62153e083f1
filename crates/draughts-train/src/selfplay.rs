//! One game of the engine against itself.

use draughts_core::{Color, Game, Goal, Move, Position, Variant};
use draughts_engine::tuning::{ONE, network, quick_search};
use draughts_engine::{Endgames, Engine, Limits, Tablebase, Weights};
use draughts_tablebase::Value;
use draughts_tablebase::raw::{Node, Stored};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::Result;
use crate::record::Step;
use crate::samples::logistic;

/// The log-odds of a game that is won.
const WON: f32 = 10.0;
/// A game is a draw after this many plies, or this many that could be taken back.
const LONGEST_GAME: usize = 300;
const LONGEST_SHUFFLE: usize = 40;
/// The chance that a random move may be one that offers a capture.
const WILD: f64 = 0.25;
/// A side with these log-odds is taken to have won, once it has had them for this many searches.
const HOPELESS: f32 = 4.0;
const SEARCHES_HOPELESS: usize = 4;
/// The chance that a game goes on though its result is known, which teaches how to finish one.
const PLAYED_OUT: f64 = 0.3;
/// In an ending that the tables have, their result is this part of a score. The rest is the
/// search's, which tells a win that is near from one that is far.
const TABLES_SHARE: f32 = 0.35;
/// The log-odds of a win that the tables give, with up to [`NARROW_LEAD`] pieces for each of the
/// loser's. Beyond that they grow in step, or the weights could not tell a rout from a narrow win.
const WON_BY_TABLES: f32 = 3.5;
const NARROW_LEAD: f32 = 1.5;

/// Whether a game has gone on for so long that it counts as a draw.
fn is_aimless(game: &Game) -> bool {
    game.plies() >= LONGEST_GAME || game.draw_clock().reversible_plies() >= LONGEST_SHUFFLE
}

/// An engine that is quick to start a game, and leans on no solver.
pub(crate) fn engine(weights: &Weights, limits: Limits) -> Engine {
    Engine::new(limits)
        .with_endgames(Endgames::Never)
        .with_weights(weights.clone())
}

/// An engine, and how it plays for the trainer.
pub(crate) struct Student<'a> {
    engine: Engine,
    /// Only for the labels. The search does without.
    tables: Option<&'a Tablebase>,
    /// A search begins no new depth after this many nodes.
    nodes: u64,
    /// The chance that a move is random.
    explore: f64,
    /// The log-odds that a score of one man stands for.
    log_odds_of_a_man: f32,
}

impl<'a> Student<'a> {
    pub(crate) fn new(
        weights: &Weights,
        nodes: u64,
        explore: f32,
        tables: Option<&'a Tablebase>,
    ) -> Self {
        Self {
            tables,
            engine: engine(weights, Limits::nodes(nodes.saturating_mul(20))),
            nodes,
            explore: explore.into(),
            log_odds_of_a_man: f32::from(network(weights).man) / f32::from(ONE),
        }
    }

    /// The best move, and White's log-odds after it. `None` if the game is over.
    fn judge(&mut self, game: &Game) -> Option<(Move, f32)> {
        let report = quick_search(&mut self.engine, game, self.nodes).ok()?;
        let log_odds = (report.score().men() as f32 * self.log_odds_of_a_man).clamp(-WON, WON);
        Some((
            report.best_move(),
            for_white(game.position().turn(), log_odds),
        ))
    }

    /// White's log-odds by the tables, if they have the position.
    fn look_up(&self, game: &Game) -> Result<Option<f32>> {
        let stored = (self.tables).map_or(Ok(None), |it| Stored::of(it, &Node::root(game)))?;
        let (position, variant) = (game.position(), game.variant());
        // A win that only takes too long still gives chances. One that passes through a material draw
        // gives none: two Turkish kings catch a lone one only by a sacrifice, which leaves one piece each.
        let has_material_draw = variant.shortest_ending_limit() == Some(0);
        Ok(stored.map(|stored| match stored.value {
            _ if has_material_draw && stored.stands == Some(false) => 0.0,
            Value::Win(_) => won_by_tables(position, position.turn()),
            Value::Draw => 0.0,
            Value::Loss(_) => won_by_tables(position, !position.turn()),
        }))
    }

    /// A few random moves. One side may be left a man or two down.
    fn opening(variant: Variant, random: &mut impl Rng) -> Game {
        let mut game = Game::new(variant);
        for _ in 0..random.random_range(2..=14) {
            let Some(mv) = random_move(&game, random) else {
                break;
            };
            game.play(mv).expect("it is a legal move");
        }
        game
    }

    /// Plays a game, and adds its steps.
    pub(crate) fn play(
        &mut self,
        variant: Variant,
        random: &mut impl Rng,
        steps: &mut Vec<Step>,
    ) -> Result {
        self.engine.new_game(0);
        let mut game = Self::opening(variant, random);
        let (is_played_out, first) = (random.random_bool(PLAYED_OUT), steps.len());
        let result = loop {
            let (moves, position) = (game.legal_moves(), *game.position());
            if let Some(outcome) = game.outcome() {
                break outcome.winner().map_or(0.0, |side| for_white(side, WON));
            }
            if is_aimless(&game) {
                break 0.0;
            }
            let mut mv = moves[0];
            if moves.len() > 1 || !mv.is_capture() {
                let (best, log_odds) = self.judge(&game).expect("the game is not over");
                let known = self.look_up(&game)?;
                let mut step = Step::new(&position, known.map_or(log_odds, |k| blend(log_odds, k)));
                step.is_last = random.random_bool(self.explore);
                steps.push(step);
                if !is_played_out && (known.is_some() || is_hopeless(&steps[first..])) {
                    break known.unwrap_or(log_odds);
                }
                let other = step.is_last.then(|| random_move(&game, random));
                mv = other.flatten().unwrap_or(best);
            }
            game.play(mv).expect("it is a legal move");
        };
        steps.push(Step {
            is_quiet: false,
            is_last: true,
            ..Step::new(game.position(), result)
        });
        Ok(())
    }
}

/// Usually one that offers no capture.
fn random_move(game: &Game, random: &mut impl Rng) -> Option<Move> {
    let moves = game.legal_moves();
    let mut safe = moves.clone();
    safe.retain(|&mv| {
        let mut after = *game.position();
        after.play_unchecked(mv);
        !after.can_capture()
    });
    let is_wild = safe.is_empty() || random.random_bool(WILD);
    if is_wild { moves } else { safe }.choose(random).copied()
}

fn is_hopeless(steps: &[Step]) -> bool {
    steps.last_chunk::<SEARCHES_HOPELESS>().is_some_and(|last| {
        let all = |sign: f32| last.iter().all(|step| sign * step.log_odds >= HOPELESS);
        all(1.0) || all(-1.0)
    })
}

/// White's log-odds in an ending that the tables give to `winner`.
fn won_by_tables(position: &Position, winner: Color) -> f32 {
    let count = |color| position.pieces(color).len() as f32;
    let lead = match position.variant().goal() == Goal::Giveaway {
        true => NARROW_LEAD,
        false => NARROW_LEAD.max(count(winner) / count(!winner)),
    };
    for_white(winner, WON.min(WON_BY_TABLES * lead / NARROW_LEAD))
}

/// The log-odds between the search's and the tables'.
fn blend(searched: f32, known: f32) -> f32 {
    let points = logistic(searched) + TABLES_SHARE * (logistic(known) - logistic(searched));
    (points / (1.0 - points)).ln()
}

fn for_white(side: Color, value: f32) -> f32 {
    if side == Color::White { value } else { -value }
}

#[cfg(test)]
mod tests {
    use draughts_tablebase::Build;

    use super::*;

    #[test]
    fn a_win_that_leads_through_one_piece_each_is_labelled_a_draw() {
        let (folder, variant) = (tempfile::tempdir().unwrap(), Variant::TURKISH);
        let build = Build::new(&folder, variant, 3);
        build.plan().unwrap().run().unwrap();
        let tables = Tablebase::open(&folder).unwrap();
        let student = Student::new(&Weights::built_in(variant).unwrap(), 1, 0.0, Some(&tables));
        let label = |fen| {
            let position = Position::from_fen(variant, fen).unwrap();
            let aside = tables.probe_ignoring_draw_rules(&position).unwrap();
            assert!(matches!(aside, Some(Value::Win(_))), "{fen}");
            student.look_up(&Game::from_position(position)).unwrap()
        };
        assert_eq!(label("W:WKa8,Kf8:BKh1"), Some(0.0));
        assert!(label("W:WKa1,Kf8:BKa5") > Some(WON_BY_TABLES));
    }

    #[test]
    fn a_win_by_the_tables_grows_with_the_lead() {
        let won = |variant, fen, winner| {
            won_by_tables(&Position::from_fen(variant, fen).unwrap(), winner)
        };
        let english = |fen| won(Variant::ENGLISH, fen, Color::White);
        assert_eq!(english("W:WK18:BK1,K2"), 3.5);
        assert_eq!(english("W:WK18,K19,K20:BK1,K2"), 3.5);
        assert_eq!(english("W:WK18,K19,K20:BK1"), 7.0);
        assert_eq!(english("W:WK18,K19,K20,K21,K22:BK1"), WON);

        let fen = "W:WK1:BK18,K19,K20";
        assert_eq!(won(Variant::ENGLISH, fen, Color::Black), -7.0);
        assert_eq!(won(Variant::GIVEAWAY, fen, Color::Black), -3.5);
    }
}
