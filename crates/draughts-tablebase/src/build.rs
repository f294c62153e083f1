//! Makes the files.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use draughts_core::{Position, Rules, Variant};

use crate::Error;
use crate::board::Board;
use crate::file::{self, file_name};
use crate::folder::Folder;
use crate::machine::{require_disk, require_memory};
use crate::material::Material;
use crate::retrograde::{Context, Slice, Slicing};
use crate::rules::require_exact;
use crate::tables::{Packed, Tables, code_bits};
use crate::value::Counts;
use crate::workers::{Listener, Progress, Workers, in_parallel, thread_count};
use crate::working_set::{WorkingSet, basis, peak_memory};

/// About how many entries a thread takes at a time, if slices are smaller.
const SHARE: u64 = 1 << 16;

/// What to build: every ending of up to some number of pieces.
///
/// Each ending is saved whole or not at all. A build that was stopped in any way goes on, the next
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
    folder: PathBuf,
    rules: Variant,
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
        require_exact(self.rules)?;
        if self.pieces < 2 {
            return Err(Error::TooFewPieces);
        }
        let (board, threads) = (Board::new(self.rules), thread_count(self.threads));
        let files = self
            .folder
            .exists()
            .then(|| Folder::open(&self.folder, 256))
            .transpose()?;
        let (finished, left) = self.endings(&board, files.as_ref())?;

        // A little above what the presets take, in bits for a hundred entries.
        let rate = if self.distances { 250 } else { 15 };
        let disk = |ending| board.entries(ending) / 800 * rate + 4096;
        let work = |ending| {
            let slice = Slicing::most_entries(&board, ending);
            let slices = slice
                .saturating_mul(threads as u64)
                .min(board.entries(ending));
            let marks = Packed::bytes(board.entries(ending), 1);
            marks.saturating_add(disk(ending).max(slices.saturating_mul(Slice::BYTES_AN_ENTRY)))
        };
        let plan = Plan {
            endings: left.len(),
            finished: finished.len(),
            memory: peak_memory(&board, &left, |_| code_bits(self.distances), work),
            disk: left.iter().copied().map(disk).fold(0, u64::saturating_add),
            build: Self { threads, ..self },
        };
        require_memory(plan.memory)?;
        require_disk(&plan.build.folder, plan.disk)?;
        Ok(plan)
    }

    /// Those that are finished, and those that are not.
    fn endings(
        &self,
        board: &Board,
        files: Option<&Folder>,
    ) -> Result<(Vec<Material>, Vec<Material>), Error> {
        let mut all = Vec::new();
        for pieces in 2..=self.pieces.min(u8::MAX.into()) as u8 {
            all.extend(Material::endings(board.rules, pieces));
            // There is no need to count further.
            if all.iter().any(|&ending| board.entries(ending) >= 1 << 60) {
                return require_memory(u64::MAX).map(|()| Default::default());
            }
        }
        let is_finished = |&ending: &Material| {
            let file = files.and_then(|files| files.file(board.rules, ending));
            file.is_some_and(|file| file.has_distances() || !self.distances)
        };
        Ok(all.into_iter().partition(is_finished))
    }
}

impl Plan {
    /// How many files are left to make.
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
        self.build.run(&mut on_progress)
    }
}

impl Build {
    fn run(&self, listener: Listener<'_>) -> Result<(), Error> {
        let (folder, board) = (&self.folder, Board::new(self.rules));
        fs::create_dir_all(folder).map_err(|source| Error::io("make", folder, &source))?;
        let _claim =
            atomic_save::Claim::take(folder.join("build")).map_err(|error| match error.kind() {
                std::io::ErrorKind::WouldBlock => Error::Busy {
                    path: folder.into(),
                },
                _ => Error::saving(folder, &error),
            })?;
        let files = Folder::open(folder, 256)?;
        let (finished, left) = self.endings(&board, Some(&files))?;
        let mut set = WorkingSet::new(&files, &board, self.pieces);
        for &ending in &finished {
            set.file(ending, self.distances)?.verify_checksums()?;
        }

        let total = left.iter().map(|&ending| board.entries(ending)).sum();
        let workers = Workers::new(self.threads, total, listener);
        for &ending in &left {
            for other in basis(&board, ending) {
                if !set.has(other) {
                    set.load(set.file(other, self.distances)?, self.distances, &workers)?;
                }
            }
            set.add(ending, self.distances)?;
            let marks = ending
                .turns()
                .map(|_| Packed::new(board.shape(ending).entries(), 1));
            let marks = marks.collect::<Result<Vec<_>, _>>()?;
            let notes = self.solve(&set.tables, ending, &marks, &workers)?;
            let old = files.file(board.rules, ending).map(|old| old.path().into());
            let path: PathBuf = old.unwrap_or_else(|| folder.join(file_name(board.rules, ending)));
            file::write(&path, &set.tables, ending, &notes, &workers)?;
            set.finish(ending);
        }
        Ok(())
    }

    /// Fills the tables of an ending, level by level.
    fn solve<'a>(
        &self,
        tables: &Tables,
        ending: Material,
        marks: &'a [Packed],
        workers: &Workers<'_>,
    ) -> Result<Vec<(&'a Packed, Counts)>, Error> {
        let (board, slicing) = (&tables.board, &Slicing::new(&tables.board, ending));
        let context = Context {
            board,
            slicing,
            counts_plies: self.distances,
            beyond: |position: &Position| tables.worth(position),
        };
        let blank = Vec::from_iter(marks.iter().map(|marks| (marks, Counts::default())));
        let (mut notes, batch) = (
            blank.clone(),
            SHARE.div_ceil(Slicing::most_entries(board, ending)),
        );
        for mut level in slicing.levels() {
            // Threads that would get no slice help with the others' pass forward.
            let threads = (level.clone().step_by(batch as usize).take(workers.threads))
                .count()
                .max(1);
            let helpers = workers.threads / threads;
            let batches = std::iter::from_fn(|| {
                Some(Vec::from_iter(level.by_ref().take(batch as usize)))
                    .filter(|batch| !batch.is_empty())
            });
            let shares = in_parallel(
                threads,
                batches,
                |(slice, notes): &mut (Slice, Vec<_>), batch| {
                    if notes.is_empty() {
                        notes.clone_from(&blank);
                    }
                    let mut done = 0;
                    for groups in batch {
                        slice.begin(board, slicing, groups);
                        if helpers > 1 && slice.len() as u64 > SHARE {
                            slice.forward_on(helpers, &context)?;
                        }
                        slice.work(&context, &|| false);
                        slice.store(slicing, tables, notes);
                        done += slice.len() as u64;
                    }
                    workers.report(ending, done)
                },
            )?;
            for (_, share) in shares {
                (notes.iter_mut().zip(share)).for_each(|((_, all), (_, part))| all.add(part));
            }
        }
        Ok(notes)
    }
}
