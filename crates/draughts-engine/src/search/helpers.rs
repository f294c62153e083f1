//! The threads beside the first. They search the same root, and help only by what they leave in the
//! transposition table (lazy SMP).

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use draughts_tablebase::raw::Node;

use super::ranking::Ranking;
use super::root::MAX_DEPTH;
use super::tree::{Shared, Tree, Worker};

pub(crate) const MOST_THREADS: usize = 256;
/// Until a search has visited this many nodes, starting a thread takes longer than a depth.
pub(super) const WORTH_STARTING: u64 = 5_000;

/// Raises its flag when dropped, so that a panic in an evaluator stops the helpers too.
struct Done<'a>(&'a AtomicBool);

impl Drop for Done<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Where the helpers search on from, and how many nodes each may take.
pub(super) struct Helpers<'a> {
    pub(super) shared: Shared<'a>,
    pub(super) root: Node,
    pub(super) ranking: Ranking,
    pub(super) node_limit: u64,
}

impl Helpers<'_> {
    /// Does `work` while each of the workers searches. Gives the nodes that they took.
    pub(super) fn help<T>(self, helpers: &mut [Worker], work: impl FnOnce() -> T) -> (T, u64) {
        let Self {
            shared,
            root,
            ranking,
            node_limit,
        } = self;
        let is_done = AtomicBool::new(false);
        let next = ranking.depth + 1;
        let help = |worker: &mut Worker, first_depth: u32| {
            let (mut ranking, stop) = (ranking.clone(), || is_done.load(Ordering::Relaxed));
            let mut tree = Tree::new(shared, worker, &root.position, 0..node_limit, &stop);
            let _ = (first_depth..=MAX_DEPTH).try_for_each(|d| ranking.deepen(&mut tree, &root, d));
            tree.nodes
        };
        thread::scope(|scope| {
            let done = Done(&is_done);
            // Every other helper is a ply ahead, which keeps the threads on different lines.
            let start = |(worker, ahead)| {
                let help = &help;
                let builder = thread::Builder::new();
                builder
                    .spawn_scoped(scope, move || help(worker, next + ahead))
                    .ok()
            };
            let depths = [1, 0].into_iter().cycle();
            let threads = Vec::from_iter(helpers.iter_mut().zip(depths).map_while(start));
            let result = work();
            drop(done);
            let nodes = threads.into_iter().map(|thread| thread.join());
            (
                result,
                nodes
                    .map(|nodes| nodes.unwrap_or_else(|cause| resume_unwind(cause)))
                    .sum(),
            )
        })
    }
}
