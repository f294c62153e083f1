//! A build in parts, which several processes or machines can share.

use std::ops::ControlFlow;

use crate::board::Board;
use crate::folder::Folder;
use crate::machine::{require_disk, require_memory};
use crate::material::Material;
use crate::{Build, Error, Progress};

/// One ending that a [`Build`] has left.
#[derive(Clone, Debug)]
pub struct Part {
    ending: Material,
    needs: Vec<Material>,
    entries: u64,
    memory: u64,
}

impl Part {
    /// Its pieces, as in the names of its files: `2m1k-0m2k`.
    pub fn name(&self) -> String {
        self.ending.to_string()
    }

    /// The names of the parts that must be finished before it begins.
    pub fn needs(&self) -> impl Iterator<Item = String> {
        self.needs.iter().map(ToString::to_string)
    }

    /// The size of its tables, which the time that it takes is about proportional to.
    pub fn entries(&self) -> u64 {
        self.entries
    }

    /// About the most memory that it takes, in bytes.
    pub fn memory(&self) -> u64 {
        self.memory
    }
}

impl Build {
    /// The endings that are left, each after all that it needs. Any process that sees the folder can
    /// [run](Self::run_part) one. The files are the same, byte for byte, as those of a whole build.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use draughts_core::English;
    /// use draughts_tablebase::Build;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let build = Build::new(&folder, English, 2);
    /// for part in build.parts()? {
    ///     build.run_part(&part.name(), |_| ControlFlow::Continue(()))?;
    /// }
    /// assert!(build.parts()?.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`plan`](Self::plan), except that this machine need not have the memory for the work.
    /// Also if a finished file is damaged.
    pub fn parts(&self) -> Result<Vec<Part>, Error> {
        let ((finished, left), board) = (self.survey()?, Board::new(self.rules));
        if !finished.is_empty() {
            self.verify(&Folder::open(&self.folder, 0)?, &finished)?;
        }
        require_disk(&self.folder, self.disk(&board, &left))?;
        let part = |&ending: &Material| Part {
            ending,
            needs: Vec::from_iter(
                ending
                    .reachable(board.rules)
                    .filter(|&other| other != ending && left.contains(&other)),
            ),
            entries: board.entries(ending),
            memory: self.memory(&board, &[ending]),
        };
        Ok(left.iter().map(part).collect())
    }

    /// Builds one of the [`parts`](Self::parts), unless it is there. It may be run again after it has
    /// been stopped in any way, and even twice at once. `on_progress` is as in
    /// [`Plan::run_with`](crate::Plan::run_with).
    ///
    /// # Errors
    /// If the build has no such ending, one that it needs is missing or damaged, this machine has too
    /// little memory, a file cannot be written, or `on_progress` stops the work.
    pub fn run_part(
        &self,
        name: &str,
        mut on_progress: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let ((finished, left), board) = (self.survey()?, Board::new(self.rules));
        let is_named = |ending: &Material| ending.to_string() == name;
        let Some(ending) = left.into_iter().find(is_named) else {
            let unknown = || Error::NoSuchPart { name: name.into() };
            return finished
                .iter()
                .any(is_named)
                .then_some(())
                .ok_or_else(unknown);
        };
        require_memory(self.memory(&board, &[ending]))?;
        self.make_folder()?;
        self.run(Some(ending), &mut on_progress)
    }
}
