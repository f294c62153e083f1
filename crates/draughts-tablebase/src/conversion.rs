//! How to make progress with tables that have no distances.
//!
//! A side that always heads for the nearest [restart](crate::retrograde::Metric) that keeps its win
//! finishes the game before any limit. The plies to it are not stored. They come from solving the slice
//! that the game is in once more, with the files for all that lies beyond.

use std::cell::RefCell;
use std::collections::HashMap;

use draughts_core::{Color, Position, raw};

use crate::Error;
use crate::board::{Board, each_bit};
use crate::folder::Folder;
use crate::material::Material;
use crate::retrograde::{Beyond, Context, Groups, Metric, Slice, Slicing, WorthOf};
use crate::tables::Tables;
use crate::value::{Worth, without_distance};

/// No more entries are solved for one game. That is enough for six kings on 8x8, and five on 10x10.
const MOST_ENTRIES: u64 = 50_000_000;

/// What the plies of a game's slices lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// A capture or an advance that keeps the result, with no draw rules.
    Result,
    /// One that keeps the result under the draw rules, if it starts every count again.
    Conversion,
    /// A restart that keeps the result under the draw rules. This one is exact.
    Restart,
}

impl Aim {
    /// The best that a position's files and size allow.
    pub(crate) fn of(files: &Folder, position: &Position, has_draw_rules: bool) -> Self {
        let (board, material) = (Board::new(position.variant()), Material::at(position));
        let slice = Slicing::most_entries(&board, material);
        // A man can come to any square of the ranks before it.
        let men = raw::words_by_color(position);
        let placements = [(Color::White, men[0]), (Color::Black, men[2])]
            .into_iter()
            .flat_map(|(color, men)| each_bit(men).map(move |man| (color, man)))
            .map(|(color, man)| 1 + board.squares_ahead(color, man));
        let in_reach = placements.fold(slice, u64::saturating_mul);
        let is_small = !Metric::to_restart(&board, material).spans_slices()
            || in_reach.min(board.entries(material)) <= MOST_ENTRIES;
        match is_small {
            _ if !has_draw_rules || !files.has_limits(position) => Self::Result,
            true => Self::Restart,
            false => Self::Conversion,
        }
    }

    pub(crate) fn metric(self, board: &Board, material: Material) -> Metric {
        match self {
            Self::Restart => Metric::to_restart(board, material).without_search(),
            Self::Result | Self::Conversion => Metric::TO_CONVERSION,
        }
    }

    /// The worth of a position with no plies, if its files are there.
    pub(crate) fn stored(self, files: &Folder, at: &Position) -> Result<Option<Worth>, Error> {
        match self {
            Self::Result => Ok(files.find(at)?.map(|(worth, _)| without_distance(worth))),
            Self::Conversion | Self::Restart => files.find_under_limits(at),
        }
    }
}

/// A slice, by White's pieces and Black's.
type Key = (Material, Groups);

/// The slices of a game, solved or under way. They must always be used with the same files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conversions {
    subject: Option<(Board, Aim)>,
    /// The material and the men of the position that was last asked about.
    last_root: (Material, [u64; 2]),
    slicings: HashMap<Material, Slicing>,
    solved: HashMap<Key, Slice>,
    /// Each waits for the one after it.
    begun: Vec<(Key, Slice)>,
}

/// Why the work on a slice could not go on.
enum Lack {
    Slice(Position),
    Table,
    Fault(Error),
}

/// The solved slices, and the files for the rest.
struct Lookup<'a> {
    files: &'a Folder,
    slices: &'a Conversions,
    aim: Aim,
    lack: RefCell<Option<Lack>>,
}

impl Beyond for &Lookup<'_> {
    fn worth(&self, position: &Position, runs_on: bool) -> Worth {
        let found = match runs_on {
            true => self.slices.worth(position).ok_or(Lack::Slice(*position)),
            false => match self.aim.stored(self.files, position) {
                Ok(worth) => worth.ok_or(Lack::Table),
                Err(error) => Err(Lack::Fault(error)),
            },
        };
        found.unwrap_or_else(|lack| {
            self.lack.borrow_mut().get_or_insert(lack);
            0
        })
    }

    fn tables(&self) -> Option<&Tables> {
        None
    }

    fn is_lacking(&self) -> bool {
        self.lack.borrow().is_some()
    }
}

impl Conversions {
    /// Solves what `work` needs, and gives what it makes of the worths. `None` if a table is not there,
    /// a slice is too large, or `stop` ends the work, which is then kept for the next call.
    ///
    /// `work` is given the worth of a position that can come of `root`, with plies if it asks for them.
    /// It is run again if one was not yet to be had.
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub(crate) fn with_worths<T>(
        &mut self,
        files: &Folder,
        root: &Position,
        aim: Aim,
        stop: &dyn Fn() -> bool,
        mut work: impl FnMut(WorthOf<'_>) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let board = Board::new(root.variant());
        let is_same = |(old, its_aim): &(Board, Aim)| (old.drawn, *its_aim) == (board.drawn, aim);
        let is_known =
            |key| self.solved.contains_key(&key) || self.begun.iter().any(|it| it.0 == key);
        let [men, _, their_men, _] = raw::words_by_color(root);
        let pieces = (Material::at(root), [men, their_men]);
        let is_near = self.last_root == pieces || self.key(root).is_some_and(is_known);
        if !self.subject.as_ref().is_some_and(is_same) || !is_near {
            *self = Self::default();
            self.subject = Some((board.clone(), aim));
        }
        self.last_root = pieces;
        loop {
            let begun = self.begun.pop();
            let lookup = Lookup {
                files,
                slices: self,
                aim,
                lack: RefCell::new(None),
            };
            let Some((key, mut slice)) = begun else {
                let done = work(&|position, runs_on| {
                    Some((&lookup).worth(position, runs_on)).filter(|_| !(&lookup).is_lacking())
                });
                let Some(lack) = lookup.lack.into_inner() else {
                    return Ok(done);
                };
                match self.supply(&board, lack)? {
                    true => continue,
                    false => return Ok(None),
                }
            };
            let context = Context {
                board: &board,
                slicing: &self.slicings[&key.0],
                metric: aim.metric(&board, key.0),
                beyond: &lookup,
            };
            let (is_solved, lack) = (slice.work(&context, stop), lookup.lack.take());
            if is_solved {
                slice.shrink();
                self.solved.insert(key, slice);
            } else {
                self.begun.push((key, slice));
            }
            let goes_on = lack.map_or(Ok(is_solved), |lack| self.supply(&board, lack))?;
            if !goes_on || !self.begun.is_empty() && stop() {
                return Ok(None);
            }
        }
    }

    /// Begins the slice that is lacking, and says whether the work can go on.
    fn supply(&mut self, board: &Board, lack: Lack) -> Result<bool, Error> {
        let position = match lack {
            Lack::Slice(position) => position,
            Lack::Table => return Ok(false),
            Lack::Fault(error) => return Err(error),
        };
        let material = Material::at(&position);
        if Slicing::most_entries(board, material) > MOST_ENTRIES {
            return Ok(false);
        }
        (self.slicings.entry(material)).or_insert_with(|| Slicing::new(board, material));
        let Some(key) = self.key(&position) else {
            return Ok(false);
        };
        let mut slice = Slice::default();
        slice.begin(board, &self.slicings[&material], key.1);
        self.begun.push((key, slice));
        Ok(true)
    }

    fn key(&self, position: &Position) -> Option<Key> {
        let ((board, _), material) = (self.subject.as_ref()?, Material::at(position));
        let men = raw::words_by_color(position);
        let digits = [(Color::White, men[0]), (Color::Black, men[2])];
        let digits = digits.map(|(color, men)| board.digit(color, men).1);
        Some((material, self.slicings.get(&material)?.find(digits)?))
    }

    fn worth(&self, position: &Position) -> Option<Worth> {
        let ((board, _), key) = (self.subject.as_ref()?, self.key(position)?);
        (self.solved.get(&key)?).worth(board, &self.slicings[&key.0], position)
    }
}
