//! The engine as a player: its moves, and its decisions on huffs, demands and draws.

use draughts_core::{Action, Color, Game, Outcome, Rules};
use draughts_tablebase::Tablebase;

use super::player::Player;
use super::turn::{Reply, Turn};
use crate::engine::Engine;
use crate::eval::Source;
use crate::score::Score;
use crate::search::{Endgames, Limits, Purpose, Request, SearchError};
use crate::stop::Fault;

/// With this many pieces or fewer on the board, the game is an ending.
const ENDING_PIECES: usize = 10;

/// It plays a forced move at once, and never resigns. A clock binds it besides any limits that it was
/// given. If its tablebase turns out to be damaged, it [stops the match](crate::Stop::fail).
impl<R: Rules> Player<R> for Engine {
    fn act(&mut self, game: &Game<R>, turn: &Turn) -> Result<Reply, Fault> {
        self.reply(&game.to_dynamic(), turn)
    }

    fn new_game(&mut self, seed: u64) {
        Engine::new_game(self, seed);
    }

    fn begin_game(&mut self, game: &Game<R>, _: &Turn) -> Result<(), Fault> {
        self.prepare(game.variant()).map_err(Fault::new)
    }
}

impl Engine {
    /// What it does on its turn, to give to [`Game::apply`]: a move, a huff or a demand where that
    /// beats letting an oversight stand, or the claim of a draw that it would
    /// [accept](Self::accepts_draw). `None` lets the end of the game stand, and is also the answer
    /// where [`Player::act`] would give a fault.
    ///
    /// Only the move is chosen within its limits. The rest is judged as by the default engine, in
    /// no more than a third of the move's time.
    ///
    /// ```
    /// use draughts_core::{Action, Game, Position, Variant};
    /// use draughts_engine::{Engine, Strength};
    ///
    /// let rules: Variant = "english+huffing".parse()?;
    /// let mut game = Game::from_position(Position::from_fen(rules, "B:W18,30:B14")?);
    /// game.play_text("14-17")?; // overlooks 14x23
    /// let action = Engine::with_strength(Strength::Easy).choose_action(&game);
    /// assert!(matches!(action, Some(Action::Huff(_))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choose_action<R: Rules>(&mut self, game: &Game<R>) -> Option<Action> {
        self.act(game, &Turn::new(game.position().turn()))
            .ok()?
            .action()
    }

    fn reply(&mut self, game: &Game, turn: &Turn) -> Result<Reply, Fault> {
        let limits = match turn.limits {
            Limits::NONE => self.limits(),
            asked => asked.or(self.options.given_limits().unwrap_or(Limits::NONE)),
        };
        if !turn.wants_move() {
            if game.claimable_draw().is_some() && self.wants_draw(game, turn.color(), limits) {
                return Ok(Reply::new(Some(Action::ClaimDraw)));
            }
            if let penalty @ Some(_) = self.penalty(game, limits) {
                return Ok(Reply::new(penalty));
            }
        }
        let request = Request {
            limits,
            stop: turn.stop(),
            purpose: Purpose::Play,
        };
        let report = self.run(game, request, &mut |_| {});
        if let Some(error) = self.tablebase().and_then(Tablebase::fault) {
            turn.stop().fail(Fault::new(error));
        }
        match report {
            Ok(report) => {
                let reply = Reply::new(Some(Action::Move(report.best_move())));
                let expected = report.line().get(1).copied();
                Ok(reply.with_score(report.score()).with_expected(expected))
            }
            Err(SearchError::GameOver(_)) => Ok(Reply::new(None)),
            Err(error) => Err(Fault::new(error)),
        }
    }

    /// Whether it would take a draw as `color`: when it is half a man behind, or about level in an
    /// ending. Whatever its own depth and nodes, it judges that as the default engine does.
    pub fn accepts_draw<R: Rules>(&self, game: &Game<R>, color: Color) -> bool {
        self.wants_draw(&game.to_dynamic(), color, self.limits())
    }

    fn wants_draw(&self, game: &Game, color: Color, limits: Limits) -> bool {
        let pieces = game.position().pieces(color) | game.position().pieces(!color);
        let is_ending = pieces.len() <= ENDING_PIECES;
        self.adviser(1, limits).worth(game, color) <= if is_ending { 0.2 } else { -0.5 }
    }

    /// The huff or the demand that is better than letting an oversight stand.
    fn penalty(&self, game: &Game, limits: Limits) -> Option<Action> {
        if game.huffable().is_empty() {
            return None;
        }
        let color = game.position().turn();
        let mut adviser = self.adviser(game.huffable().len() as u32 + 2, limits);
        let huffs = game.huffable().iter().map(Action::Huff);
        let judged = huffs.chain([Action::DemandCapture]).filter_map(|action| {
            let mut after = game.clone();
            after.apply(action).ok()?;
            Some((adviser.worth(&after, color), action))
        });
        let (best, action) = judged.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (best >= adviser.worth(game, color)).then_some(action)
    }

    /// An engine that answers so many questions in a sixth of the time for a move. It knows what this
    /// one does, unless that is only material.
    fn adviser(&self, questions: u32, limits: Limits) -> Self {
        let mut adviser = Self::default().with_endgames(Endgames::Quick);
        adviser.options.tablebase = self.tablebase().cloned();
        if !matches!(self.options.source, Source::Material) {
            adviser.options.source = self.options.source.clone();
        }
        if let Some(time) = limits.usual_time() {
            adviser.set_limits(adviser.limits().with_time(time / 6 / questions));
        }
        adviser
    }

    /// What the game is worth to a side, in men.
    fn worth(&mut self, game: &Game, color: Color) -> f64 {
        let (score, side) = match (
            self.search(game).ok(),
            game.outcome().and_then(Outcome::winner),
        ) {
            (Some(report), _) => (report.score(), game.position().turn()),
            (None, Some(winner)) => (Score::Win(0), winner),
            (None, None) => (Score::Draw, color),
        };
        if side == color {
            score.men()
        } else {
            -score.men()
        }
    }
}
