//! Makes the files.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use draughts_core::{Rules, Variant};

use crate::Error;
use crate::board::Board;
use crate::file::{self, Ending, file_name};
use crate::folder::Folder;
use crate::machine::{require_disk, require_memory};
use crate::material::Material;
use crate::retrograde::{Metric, Slice, Slicing};
use crate::rules::{has_limits, require_exact};
use crate::tables::{Packed, Table};
use crate::value::Contents;
use crate::workers::{Listener, Progress, Workers, thread_count};
use crate::working_set::{WorkingSet, peak_memory};

/// What to build: every ending of up to some number of pieces.
///
/// An ending has a file of results, and one that says which of them the draw rules take away. Each is
/// saved whole or not at all. A build that was stopped in any way goes on, the next
/// time, with the first that is not there.
///
/// ```
/// use draughts_core::Turkish;
/// use draughts_tablebase::Build;
///
/// # let folder = tempfile::tempdir()?;
/// let plan = Build::new(&folder, Turkish, 2).with_distances(true).plan()?;
/// println!("{} files need {} bytes of memory", plan.endings(), plan.memory());
/// plan.run()?;
/// assert_eq!(Build::new(&folder, Turkish, 2).plan()?.endings(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Build {
    pub(crate) folder: PathBuf,
    pub(crate) rules: Variant,
    pieces: usize,
    distances: bool,
    threads: usize,
}

/// The work that a [`Build`] has left, which the machine has room for.
#[derive(Clone, Debug)]
#[must_use = "nothing is built until it is run"]
pub struct Plan {
    build: Build,
    endings: usize,
    finished: usize,
    memory: u64,
    disk: u64,
}

impl Build {
    /// Wins, draws and losses, on every core. The pieces are those of both sides together.
    pub fn new(folder: impl AsRef<Path>, rules: impl Rules, pieces: usize) -> Self {
        Self {
            folder: folder.as_ref().into(),
            rules: rules.variant(),
            pieces,
            distances: false,
            threads: 0,
        }
    }

    /// Also the plies to the end of the game. Files that lack them are replaced.
    #[must_use]
    pub fn with_distances(mut self, distances: bool) -> Self {
        self.distances = distances;
        self
    }

    /// Sets the number of threads. Zero is one for each core. The files do not depend on it.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Finds out what is left to do, and what that needs. It writes nothing.
    ///
    /// # Errors
    /// At once, if the machine has too little memory or disk, the rules cannot be solved exactly,
    /// there are fewer than two pieces, or the folder cannot be [opened](crate::Tablebase::open).
    pub fn plan(self) -> Result<Plan, Error> {
        let (finished, left) = self.survey()?;
        let board = Board::new(self.rules);
        let plan = Plan {
            endings: left.len(),
            finished: finished.len(),
            memory: self.memory(&board, &left),
            disk: self.disk(&board, &left),
            build: self,
        };
        require_memory(plan.memory)?;
        require_disk(&plan.build.folder, plan.disk)?;
        Ok(plan)
    }

    /// The endings that are finished, and those that are not.
    pub(crate) fn survey(&self) -> Result<(Vec<Material>, Vec<Material>), Error> {
        require_exact(self.rules)?;
        if self.pieces < 2 {
            return Err(Error::TooFewPieces);
        }
        let files = self
            .folder
            .exists()
            .then(|| Folder::open(&self.folder, 256));
        self.endings(files.transpose()?.as_ref())
    }

    fn endings(&self, files: Option<&Folder>) -> Result<(Vec<Material>, Vec<Material>), Error> {
        let (board, mut all) = (Board::new(self.rules), Vec::new());
        for pieces in 2..=self.pieces.min(u8::MAX.into()) as u8 {
            all.extend(Material::endings(board.rules, pieces));
            // There is no need to count further.
            if all.iter().any(|&ending| board.entries(ending) >= 1 << 60) {
                return require_memory(u64::MAX).map(|()| Default::default());
            }
        }
        let is_finished = |&ending: &Material| {
            files.is_some_and(|files| self.missing(files, ending).next().is_none())
        };
        Ok(all.into_iter().partition(is_finished))
    }

    /// The files that an ending still needs, in the order in which they are made.
    fn missing(&self, files: &Folder, ending: Material) -> impl Iterator<Item = Contents> {
        let results = if self.distances {
            Contents::Distances
        } else {
            Contents::Results
        };
        let wanted = [
            Some(results),
            has_limits(self.rules).then_some(Contents::Limits),
        ];
        (wanted.into_iter().flatten())
            .filter(move |&contents| files.file(self.rules, ending, contents).is_none())
    }

    /// Whether endings are solved under the draw rules. That gives the plain results too.
    fn solves_limits(&self) -> bool {
        !self.distances || has_limits(self.rules)
    }

    /// A little above what the presets take.
    pub(crate) fn disk(&self, board: &Board, endings: &[Material]) -> u64 {
        let bits_for_a_hundred = if self.distances { 255 } else { 20 };
        let bytes = |&ending| board.entries(ending) / 800 * bits_for_a_hundred + 8192;
        endings.iter().map(bytes).fold(0, u64::saturating_add)
    }

    /// For some endings, which end with the largest.
    pub(crate) fn memory(&self, board: &Board, endings: &[Material]) -> u64 {
        let work = |ending| {
            let (entries, metric) = (board.entries(ending), Metric::to_restart(board, ending));
            let slice = Slicing::most_entries(board, ending);
            let slices = (slice.saturating_mul(thread_count(self.threads) as u64)).min(entries);
            let plies =
                Packed::bytes(entries, Table::bits(true)) * u64::from(metric.spans_slices());
            let solving = slices.saturating_mul(Slice::BYTES_AN_ENTRY);
            plies.saturating_add(solving.max(self.disk(board, &[ending])))
        };
        let keeps_plies = |ending| Metric::spans_endings(board, ending);
        let largest = endings.last().map_or(0, |ending| ending.pieces() as u8);
        let kept = Material::endings(board.rules, largest).filter(|&it| keeps_plies(it));
        let kept = kept.map(|ending| Packed::bytes(board.entries(ending), Table::bits(true)));
        let distances = (self.distances).then(|| peak_memory(board, endings, |_| true, |_| 0));
        let limits = peak_memory(board, endings, keeps_plies, work);
        kept.chain(distances).fold(limits, u64::saturating_add)
    }
}

impl Plan {
    /// How many endings are left to build.
    pub fn endings(&self) -> usize {
        self.endings
    }

    /// How many are there already.
    pub fn finished(&self) -> usize {
        self.finished
    }

    /// About the most memory that the work takes, in bytes.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// About how many bytes the new files take. It errs on the high side.
    pub fn disk(&self) -> u64 {
        self.disk
    }

    /// Builds the files, and the folder if it is not there.
    ///
    /// # Errors
    /// If another build is at work in the folder, a file cannot be written, or one of those that are
    /// there already is damaged.
    pub fn run(self) -> Result<(), Error> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run). `on_progress` is called often, from any of the threads, and may stop the
    /// work.
    ///
    /// # Errors
    /// Also [`Error::Stopped`], if it does.
    pub fn run_with(
        self,
        mut on_progress: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let folder = self.build.make_folder()?;
        let _claim =
            atomic_save::Claim::take(folder.join("build")).map_err(|error| match error.kind() {
                std::io::ErrorKind::WouldBlock => Error::Busy {
                    path: folder.into(),
                },
                _ => Error::saving(folder, &error),
            })?;
        self.build.run(None, &mut on_progress)
    }
}

impl Build {
    pub(crate) fn make_folder(&self) -> Result<&Path, Error> {
        let made = fs::create_dir_all(&self.folder).map(|()| &*self.folder);
        made.map_err(|source| Error::io("make", &self.folder, &source))
    }

    /// Reads the files of some endings, so that nothing is built beside a damaged one.
    pub(crate) fn verify(&self, files: &Folder, endings: &[Material]) -> Result<(), Error> {
        let own = |&ending| {
            [Contents::Results, Contents::Limits].map(|it| files.file(self.rules, ending, it))
        };
        (endings.iter().flat_map(own).flatten()).try_for_each(Ending::verify_checksums)
    }

    /// Builds all the endings that are left, or only one of them.
    pub(crate) fn run(&self, only: Option<Material>, listener: Listener<'_>) -> Result<(), Error> {
        let (board, files) = (Board::new(self.rules), Folder::open(&self.folder, 256)?);
        let (finished, mut left) = self.endings(Some(&files))?;
        left.retain(|&ending| only.is_none_or(|only| only == ending));
        if only.is_none() {
            self.verify(&files, &finished)?;
        }

        let lacks_distances = |ending| {
            self.missing(&files, ending)
                .any(|it| it == Contents::Distances)
        };
        let work = |&ending: &Material| {
            let times = u64::from(lacks_distances(ending)) + u64::from(self.solves_limits());
            board.entries(ending) * times
        };
        let total = left.iter().map(work).sum();
        let workers = Workers::new(thread_count(self.threads), total, listener);
        let [mut far, mut near] = [0; 2].map(|_| WorkingSet::new(&files, &board, self.pieces));
        for &ending in &left {
            workers.turn_to(ending);
            let save = |set: &WorkingSet<'_>, contents, tallies| {
                let old = files.file(self.rules, ending, Contents::Results);
                let path = match old.filter(|_| contents == Contents::Distances) {
                    Some(old) => old.path().into(),
                    None => self.folder.join(file_name(self.rules, ending, contents)),
                };
                file::write(&path, &set.tables, ending, contents, tallies, &workers)
            };
            if lacks_distances(ending) {
                let tallies = far.solve(ending, Contents::Distances, true, &workers)?;
                save(&far, Contents::Distances, tallies)?;
            }
            far.finish(ending);
            if self.solves_limits() {
                let tallies = near.solve(ending, Contents::Limits, true, &workers)?;
                let mut missing = self
                    .missing(&files, ending)
                    .filter(|&it| it != Contents::Distances);
                missing.try_for_each(|contents| save(&near, contents, tallies))?;
                near.finish(ending);
                near.drop_plies(ending)?;
            }
        }
        Ok(())
    }
}
