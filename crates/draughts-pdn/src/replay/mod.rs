//! Applying rules to a record.

mod attempt;
mod choose;
mod cursor;
mod dialect;
pub(crate) mod ending;
pub(crate) mod guess;
mod line;
pub(crate) mod players;
mod tree;

use std::sync::OnceLock;

use draughts_core::{Color, Game, Move, Position, Variant};

pub(crate) use cursor::Action;
use cursor::illegal;
pub(crate) use dialect::{Dialect, is_play};
pub(crate) use line::{Build, Line};
pub(crate) use tree::{Branch, Visit};

use crate::text::excerpt;
use crate::warning::Warnings;
use crate::{Error, ErrorKind, Record, StatedResult, Warning, WarningKind};

/// A [`Record`] whose main line has been played: the game, its rules, and the way to its variations.
#[derive(Debug)]
pub struct Replay<'a> {
    pub(crate) record: &'a Record,
    pub(crate) main: Line<'a>,
    /// It is left for later only if the main line is plain, and nothing but the board ends it.
    game: OnceLock<Game>,
    assumed: bool,
    /// The side that this record's `1-0` is a win for.
    pub(crate) first_player: Color,
    /// Whether this record's White is our Black.
    pub(crate) recoloured: bool,
    warnings: Warnings,
    variations_checked: bool,
}

impl Record {
    /// Plays the main line.
    ///
    /// The rules are `variant` if one is given, or else those that the tags name. With neither,
    /// they are the rule set under which most untagged games of its file replay, with results that
    /// agree with the board, and a warning says so. Play goes on past a draw that nobody claimed,
    /// and stops with a warning at a move that was not recorded.
    ///
    /// ```
    /// use draughts_core::Variant;
    /// use draughts_pdn::Record;
    ///
    /// let record: Record = "1. 11-15 22-18 2. 15x22 *".parse()?;
    /// assert_eq!(record.replay(None)?.variant(), Variant::ENGLISH);
    /// assert_eq!(record.replay(Variant::GIVEAWAY)?.game().history().len(), 3);
    /// # Ok::<(), draughts_pdn::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rules are unsupported or cannot be told, the FEN is no position, or a move of the
    /// main line is illegal or ambiguous.
    pub fn replay(&self, variant: impl Into<Option<Variant>>) -> Result<Replay<'_>, Error> {
        self.replay_with(variant.into(), Build::Now)
    }

    pub(crate) fn replay_with(
        &self,
        variant: Option<Variant>,
        build: Build,
    ) -> Result<Replay<'_>, Error> {
        Replay::new(self, variant, build).map_err(|error| error.in_game(self.number))
    }

    /// The record, taken to be under these rules if it names none. It is for a record that has been
    /// stored apart from the file whose games told its rules.
    #[must_use]
    pub fn assuming(mut self, rules: Variant) -> Self {
        self.guess = Some(crate::record::guess::Guess::of_rules(&self, rules).into());
        self
    }

    /// The rules that its tags name, if they are another game than `rules`. House rules and the goal
    /// make no other game.
    ///
    /// # Errors
    /// If the tags name a game that this library does not play.
    pub fn other_rules_than(&self, rules: Variant) -> Result<Option<Variant>, Error> {
        let named = crate::rules::declared(self, &mut Warnings::default());
        let named = named.map_err(|error| error.in_game(self.number))?;
        Ok(named.filter(|&named| !crate::rules::are_akin(named, rules)))
    }

    /// The main line as a game. Its [`variant`](Game::variant) shows which rules were
    /// assumed, and [`replay`](Self::replay) gives the warnings too.
    ///
    /// # Errors
    /// As [`replay`](Self::replay).
    pub fn to_game(&self) -> Result<Game, Error> {
        self.replay(None).map(Replay::into_game)
    }
}

impl<'a> Replay<'a> {
    fn new(record: &'a Record, variant: Option<Variant>, build: Build) -> Result<Self, Error> {
        let (is_automatic, may_be_stopped) = (
            ending::has_automatic_draws(record),
            ending::may_be_stopped(record),
        );
        // The game that is made on the way is claim-only.
        let on_the_way = match (is_automatic, may_be_stopped) {
            (true, _) => Build::WhenAsked,
            (false, true) => Build::Now,
            (false, false) => build,
        };
        let mut warnings = Warnings::default();
        let (reading, assumed) = choose::main_line(record, variant, on_the_way, &mut warnings)?;
        let mut main = reading.line;
        warnings.append(std::mem::take(&mut main.warnings));
        let is_setup = |action: &Action| matches!(action, Action::Setup(_));
        if main
            .actions
            .iter()
            .skip_while(|a| is_setup(a))
            .any(is_setup)
        {
            let message = "a FEN command follows moves, so the game holds only the moves after it";
            warnings.push(WarningKind::Incomplete, record.line, message);
        }
        let played = main.game.take();
        let play = |claim_only| game(main.start.position, &main.actions, claim_only);
        let made = is_automatic.then(|| play(false).ok()).flatten().or(played);
        let game = match made {
            Some(game) => game.into(),
            None if main.end.is_some() => OnceLock::new(),
            None => play(true)
                .map_err(|error| error.on_line(record.line))?
                .into(),
        };
        let mut replay = Self {
            record,
            game,
            main,
            assumed,
            first_player: reading.first_player,
            recoloured: reading.recoloured,
            warnings,
            variations_checked: false,
        };
        replay.compare_result_with_board();
        if may_be_stopped
            && let Some(action) = ending::last_action(record, replay.winner())
            && replay.game().outcome().is_none()
            && let Some(Err(error)) = replay.game.get_mut().map(|game| game.apply(action))
        {
            let message = format!("the Termination tag does not fit the game: {error}");
            (replay.warnings).push(WarningKind::Conflict, record.line, message);
        }
        Ok(replay)
    }

    fn compare_result_with_board(&mut self) {
        let record = self.record;
        let contradicts = |winner| record.result().is_some() && self.winner() != winner;
        let Some(outcome) = (self.winner_at_end().filter(|&winner| contradicts(winner)))
            .and_then(|_| self.game().outcome())
        else {
            return;
        };
        let stated = excerpt(record.tag("Result").unwrap_or_default());
        let mut message = format!("the result {stated} contradicts the board ({outcome})");
        // Two points for a win is International's scoring, in which White comes first.
        let is_turned = self.winner().is_some() && outcome.winner().is_some();
        if is_turned && self.first_player == Color::Black && stated.contains('2') {
            self.first_player = Color::White;
            message += "; read it with White's points first";
        }
        (self.warnings).push(WarningKind::Conflict, record.tag_line("Result"), message);
    }

    /// Who won according to the record's result. In English draughts `1-0` is a win for Black.
    pub fn winner(&self) -> Option<Color> {
        match self.record.result()? {
            StatedResult::FirstPlayerWins => Some(self.first_player),
            StatedResult::SecondPlayerWins => Some(!self.first_player),
            StatedResult::Draw | crate::StatedResult::DoubleForfeit => None,
        }
    }

    /// Who won the game, if it is over. It is the game's outcome, without making the game.
    fn winner_at_end(&self) -> Option<Option<Color>> {
        match (self.game.get(), self.main.end) {
            (None, Some(end)) => end.winner().map(Some),
            _ => self.game().outcome().map(|outcome| outcome.winner()),
        }
    }

    /// The actions from the last set-up command on, which are those of the game.
    fn last_section(&self) -> (Position, &[Action]) {
        let actions = &self.main.actions[..];
        let last = (actions.iter().enumerate().rev()).find_map(|(at, action)| match action {
            Action::Setup(position) => Some((**position, &actions[at + 1..])),
            _ => None,
        });
        last.unwrap_or((self.main.start.position, actions))
    }

    /// Each position of the game, with the move that was played there and stood.
    pub(crate) fn positions(&self) -> impl Iterator<Item = (Position, Option<Move>)> {
        let (start, actions) = self.last_section();
        let mut cursor = cursor::Cursor::new(start);
        let changes = actions
            .iter()
            .filter(|action| matches!(action, Action::Move(_) | Action::Huff(_)));
        changes.map(Some).chain([None]).map(move |action| {
            let before = cursor.position;
            if let Some(action) = action {
                cursor.advance(action);
            }
            match action {
                Some(&Action::Move(mv)) => (before, Some(mv)),
                _ => (before, None),
            }
        })
    }

    /// How many moves the [`game`](Self::game) has.
    pub fn plies(&self) -> usize {
        let actions = self.last_section().1.iter();
        actions
            .filter(|action| matches!(action, Action::Move(_)))
            .count()
    }

    /// The game at the end of the main line.
    ///
    /// It is [`claim_only`](Game::claim_only), and the record's result does not end it, unless the
    /// tags that [`Record::from_game`] writes say otherwise.
    pub fn game(&self) -> &Game {
        self.game.get_or_init(|| {
            let made = game(self.main.start.position, &self.main.actions, true);
            made.expect("each move of a plain line is legal in its position")
        })
    }

    /// [`game`](Self::game), to keep.
    pub fn into_game(self) -> Game {
        self.game();
        self.game.into_inner().expect("the game has just been made")
    }

    /// The rules that the record was played by.
    pub fn variant(&self) -> Variant {
        self.main.start.position.variant()
    }

    /// Whether the rules were found from the moves, because nothing named them.
    pub fn is_assumed(&self) -> bool {
        self.assumed
    }

    /// What was assumed or repaired in replaying. [`Record::warnings`] has those of reading.
    pub fn warnings(&self) -> &[Warning] {
        self.warnings.as_slice()
    }

    /// Plays every variation, and returns an error for each that fails. Their warnings are added
    /// to [`warnings`](Self::warnings).
    pub fn check_variations(&mut self) -> Vec<Error> {
        let (mut warnings, mut errors) = (Warnings::default(), Vec::new());
        let branches = |line: &Line<'a>| {
            let has_any = line
                .items
                .iter()
                .any(|item| matches!(item, crate::Item::Variation(_)));
            Vec::from_iter(has_any.then(|| line.branches()).into_iter().flatten())
                .into_iter()
                .rev()
        };
        // A stack in place of recursion, as a thread may have little room.
        let mut waiting = Vec::from_iter(branches(&self.main));
        while let Some(mut branch) = waiting.pop() {
            warnings.append(std::mem::take(&mut branch.line.warnings));
            waiting.extend(branches(&branch.line));
            errors.extend(branch.line.error);
        }
        if !std::mem::replace(&mut self.variations_checked, true) {
            self.warnings.append(warnings);
        }
        errors
            .into_iter()
            .map(|error| self.in_variation(error))
            .collect()
    }

    /// The game from its start to the end of a variation.
    ///
    /// `path` picks a variation of the main line, counting from 0 in the order of the text, then
    /// a variation of that one, and so on. The empty path is the main line.
    ///
    /// ```
    /// let record: draughts_pdn::Record = "32-28 19-23 (18-23 38-32 (37-32 23-29)) *".parse()?;
    /// assert_eq!(record.replay(None)?.variation(&[0, 0])?.history().len(), 4);
    /// # Ok::<(), draughts_pdn::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such variation, or a move on the way is illegal or ambiguous.
    pub fn variation(&self, path: &[usize]) -> Result<Game, Error> {
        let (mut actions, mut current) = (Vec::new(), None::<Line<'a>>);
        for &index in path {
            let line = current.as_ref().unwrap_or(&self.main);
            let branch = line.branches().nth(index);
            let Some(branch) = branch else {
                return Err(match current.and_then(|line| line.error) {
                    Some(error) => self.in_variation(error),
                    None => {
                        Error::new(ErrorKind::NoSuchVariation, format!("no variation {path:?}"))
                            .in_game(self.record.number)
                    }
                });
            };
            actions.extend_from_slice(&line.actions[..branch.shared]);
            current = Some(branch.line);
        }
        if let Some(error) = current.as_mut().and_then(|line| line.error.take()) {
            return Err(self.in_variation(error));
        }
        actions.extend_from_slice(&current.as_ref().unwrap_or(&self.main).actions);
        game(self.main.start.position, &actions, true)
    }

    fn in_variation(&self, error: Error) -> Error {
        let (kind, reason) = (error.kind(), format!("in a variation, {}", error.reason()));
        error.reworded(kind, reason).in_game(self.record.number)
    }
}

/// Referees a line from its last set-up command on.
fn game(start: Position, actions: &[Action], claim_only: bool) -> Result<Game, Error> {
    let mut game = cursor::new_game(start, claim_only);
    for action in actions {
        let done = action.apply(&mut game, claim_only);
        done.map_err(|error| illegal(error).at_ply(game.plies() + 1, game.position().fen()))?;
    }
    Ok(game)
}
