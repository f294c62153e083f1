//! The tables of a folder, and results under the draw rules.

use std::fmt;
use std::ops::DerefMut;
use std::path::Path;
use std::sync::{Arc, Mutex};

use draughts_core::{Game, Move, Position, Rules, Variant};

use crate::folder::Folder;
use crate::raw::Solver;
use crate::rules::{has_limits, simplest, with_draws};
use crate::solver::node::Node;
use crate::solver::{FIRST_ROOM, Outlook, Solution, SolveError};
use crate::stored::Stored;
use crate::workers::lock;
use crate::{Ending, Error, Value};

/// The tables in a folder, of one rule set or of many.
///
/// Blocks of the files are read as they are needed, and kept in a cache. A clone shares that, and
/// any number of threads may probe at once.
///
/// ```
/// use draughts_core::{Position, Russian};
/// use draughts_tablebase::{Build, Tablebase, Value};
///
/// # let folder = tempfile::tempdir()?;
/// Build::new(&folder, Russian, 2).plan()?.run()?;
/// let tablebase = Tablebase::open(&folder)?;
/// let value = |fen| tablebase.probe(&Position::from_fen(Russian, fen).unwrap());
/// assert_eq!(value("W:WKa1:BKe5")?, Some(Value::Win(Some(1))));
/// assert_eq!(value("W:WKa1:BKa7")?, Some(Value::Draw));
/// assert_eq!(value("W:WKa1:BKa7,Kb8")?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tablebase {
    pub(crate) folder: Folder,
    /// It keeps its proofs from one question to the next.
    solver: Arc<Mutex<Solver>>,
}

impl Tablebase {
    /// Opens a folder, with a cache of at most 256 MB.
    ///
    /// # Errors
    /// As [`open_with_cache`](Self::open_with_cache).
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with_cache(folder, 256)
    }

    /// Opens a folder, and reads only the headers of its files. The cache grows with use.
    ///
    /// # Errors
    /// If the folder cannot be read, or one of those files is cut short, has a damaged header or is
    /// not what its name says.
    pub fn open_with_cache(folder: impl AsRef<Path>, megabytes: usize) -> Result<Self, Error> {
        let folder = Folder::open(folder.as_ref(), megabytes)?;
        let solver = Arc::new(Mutex::new(Solver::with_files(folder.clone())));
        Ok(Self { folder, solver })
    }

    /// The folder, as it was given.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Its files, by their rules and then smallest ending first.
    pub fn endings(&self) -> impl Iterator<Item = &Ending> {
        self.folder.endings()
    }

    /// Under these rules, it has every ending of up to so many pieces. Zero if it has none.
    pub fn pieces(&self, rules: impl Rules) -> usize {
        self.folder.pieces(rules)
    }

    /// As [`pieces`](Self::pieces), for the endings in which it also knows which wins these rules'
    /// limits on moves take away. A build under the same draw rules adds what is missing.
    pub fn pieces_under_draw_rules(&self, rules: impl Rules) -> usize {
        let limits = self
            .folder
            .limits(rules.variant())
            .map_or(0, |it| it.pieces);
        let most = if has_limits(rules.variant()) {
            limits
        } else {
            usize::MAX
        };
        self.pieces(rules).min(most)
    }

    /// The draw rules that it has files of limits for, each as a rule set.
    pub fn draw_rules(&self) -> impl Iterator<Item = Variant> {
        let [_, limits] = self.folder.rule_sets();
        (limits.iter()).map(|files| simplest(files.board.drawn, with_draws))
    }

    /// The size of all its files.
    pub fn bytes(&self) -> u64 {
        self.folder.all_files().iter().map(Ending::bytes).sum()
    }

    /// For a program that was told to use this folder under these rules.
    ///
    /// # Errors
    /// If it has no table for them.
    pub fn require(&self, rules: impl Rules) -> Result<(), Error> {
        let (path, rules) = (self.folder().into(), rules.variant());
        let example = self.endings().next().map(|file| file.path().into());
        self.folder.files(rules).map(drop).ok_or(Error::OtherRules {
            path,
            rules,
            example,
        })
    }

    /// What the files hold for a position: its value if no draw rule ever ended a game. It is as quick
    /// as a search needs. `None` if a table that it needs is not there.
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    #[inline]
    pub fn probe_ignoring_draw_rules<R: Rules>(
        &self,
        position: &Position<R>,
    ) -> Result<Option<Value>, Error> {
        self.folder.probe_ignoring_draw_rules(position)
    }

    /// Best play if no draw rule ever ended a game. With distances it goes to the end of the game. In a draw it is one move that holds
    /// it, and with no legal move it is empty. `None` if a table that it needs is not there.
    ///
    /// Without distances it is one move too: the winner's quickest way to a capture or a man's advance
    /// that keeps the win, or the loser's slowest. Finding it takes up to some seconds with five kings
    /// or six, and with more it is any move that keeps the result.
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub fn line_ignoring_draw_rules<R: Rules>(
        &self,
        position: &Position<R>,
    ) -> Result<Option<Vec<Move>>, Error> {
        self.line_from(position.to_dynamic())
    }

    /// The first error that any probe has met. A search cannot return one, and goes on without that
    /// block, so look here afterwards.
    pub fn fault(&self) -> Option<&Error> {
        self.folder.fault()
    }

    fn line_from(&self, mut position: Position) -> Result<Option<Vec<Move>>, Error> {
        let Some(value) = self.probe_ignoring_draw_rules(&position)? else {
            return Ok(None);
        };
        if matches!(value, Value::Win(None) | Value::Loss(None))
            && let Some(outlook) =
                if_known(lock(&self.solver).outlook_ignoring_draw_rules(&position))?.flatten()
        {
            return Ok(Some(Vec::from_iter(outlook.moves.first().copied())));
        }
        let mut line = Vec::new();
        for _ in 0..value.plies().unwrap_or(1) {
            let Some(moves) = self.folder.rated_moves(&position)? else {
                return Ok(None);
            };
            if let Some(&(mv, _)) = moves.iter().max_by_key(|&&(_, worth)| worth) {
                position.play_unchecked(mv);
                line.push(mv);
            }
        }
        Ok(Some(line))
    }

    /// The result of a game that starts from a position, as [`probe_game`](Self::probe_game) gives it.
    ///
    /// ```
    /// use draughts_core::{Position, Variant};
    /// use draughts_tablebase::{Build, Tablebase, Value};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let rules: Variant = "english+limit=4".parse()?;
    /// Build::new(&folder, rules, 2).with_distances(true).plan()?.run()?;
    /// let (tables, position) = (Tablebase::open(&folder)?, Position::from_fen(rules, "W:WK29:BK4")?);
    /// assert_eq!(tables.probe(&position)?, Some(Value::Draw));
    /// assert_ne!(tables.probe_ignoring_draw_rules(&position)?, Some(Value::Draw));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub fn probe<R: Rules>(&self, position: &Position<R>) -> Result<Option<Value>, Error> {
        self.probe_game(&Game::from_position(position.to_dynamic()))
    }

    /// The result of a game under its draw rules, with its counters and history as they stand.
    ///
    /// The files answer at once for a game that has just begun or had a capture. Where a count has been
    /// running, the answer takes from microseconds to some seconds, and so does the distance of a win
    /// with up to four pieces. `None` means that the result is not known: a table is not there, or that
    /// work is too great.
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub fn probe_game(&self, game: &Game) -> Result<Option<Value>, Error> {
        self.probe_by(game, || lock(&self.solver))
    }

    /// The solver is asked for only if the files do not say all.
    pub(crate) fn probe_by<S: DerefMut<Target = Solver>>(
        &self,
        game: &Game,
        solver: impl FnOnce() -> S,
    ) -> Result<Option<Value>, Error> {
        let Some(stored) = Stored::find(&self.folder, &Node::root(game))? else {
            return Ok(None);
        };
        let known = stored.in_game(game);
        if let Some(value @ Value::Draw) = known {
            return Ok(Some(value));
        } else if stored.is_quick(game) {
            return Ok(Some(stored.value));
        }
        let solver = &mut *solver();
        let solved = stored.solve(solver, game)?.map(|solution| solution.value);
        match solved.or(known) {
            None => Ok(sure_outlook(solver, game)?.map(|outlook| outlook.value)),
            value => Ok(value),
        }
    }

    /// Best play in a game, where [`probe_game`](Self::probe_game) knows its result. With a distance
    /// it goes to the end of the game. Otherwise it is one move that keeps the result, and a winner who
    /// always plays it finishes the game before any limit. Finding that move takes up to some seconds with
    /// five kings or six, and with more the answer may be `None`.
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub fn line_of_game(&self, game: &Game) -> Result<Option<Vec<Move>>, Error> {
        let Some(stored) = Stored::find(&self.folder, &Node::root(game))? else {
            return Ok(None);
        };
        if stored.is_quick(game) {
            return self.line_ignoring_draw_rules(game.position());
        }
        let solver = &mut *lock(&self.solver);
        if let Some(solution) = stored.solve(solver, game)? {
            return Ok(Some(solution.line));
        }
        let known = stored.in_game(game);
        let outlook = if_known(solver.outlook(game, &|| false))?.flatten();
        let outlook = outlook.filter(|outlook| outlook.is_sure || known == Some(outlook.value));
        Ok(outlook.map(|outlook| Vec::from_iter(outlook.moves.first().copied())))
    }

    /// As [`line_of_game`](Self::line_of_game), for a game that starts from a position.
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub fn line<R: Rules>(&self, position: &Position<R>) -> Result<Option<Vec<Move>>, Error> {
        self.line_of_game(&Game::from_position(position.to_dynamic()))
    }
}

/// Only a fault of the files is an error. Where the solver gives up, the result is not known.
fn if_known<T>(answer: Result<T, SolveError>) -> Result<Option<T>, Error> {
    match answer {
        Err(SolveError::Tablebase(error)) => Err(error),
        answer => Ok(answer.ok()),
    }
}

impl Stored {
    /// The result with its distance. Where the files can give it without, a long proof is not tried.
    fn solve(self, solver: &mut Solver, game: &Game) -> Result<Option<Solution>, Error> {
        if_known(match self.stands_afresh {
            Some(_) => solver.solve_within(game, FIRST_ROOM, &|| false),
            None => solver.solve(game),
        })
    }
}

fn sure_outlook(solver: &mut Solver, game: &Game) -> Result<Option<Outlook>, Error> {
    let outlook = if_known(solver.outlook(game, &|| false))?.flatten();
    Ok(outlook.filter(|outlook| outlook.is_sure))
}

impl Solver {
    /// Gives it tables to use, or takes them away.
    pub fn set_tablebase(&mut self, tablebase: Option<Tablebase>) {
        self.set_files(tablebase.map(|tablebase| tablebase.folder));
    }
}

/// Two are equal if one is a clone of the other.
impl PartialEq for Tablebase {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.solver, &other.solver)
    }
}

impl Eq for Tablebase {}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("folder", &self.folder())
            .field("files", &self.endings().count())
            .finish_non_exhaustive()
    }
}
