//! Fills the tables of one ending, on several threads.

use crate::Error;
use crate::material::Material;
use crate::retrograde::{Context, Metric, Slice, Slicing};
use crate::tables::Tables;
use crate::value::Tally;
use crate::workers::in_parallel;

/// About how many entries a thread takes at a time, if slices are smaller.
const SHARE: u64 = 1 << 16;

/// Goes level by level, and gives a tally for each of the ending's turns. `report` hears of the entries
/// that are done, and may stop the work.
pub(crate) fn solve(
    tables: &Tables,
    ending: Material,
    metric: Metric,
    threads: usize,
    report: impl Fn(u64) -> Result<(), Error> + Sync,
) -> Result<[Tally; 2], Error> {
    let (board, slicing) = (&tables.board, &Slicing::new(&tables.board, ending));
    let context = Context {
        board,
        slicing,
        metric,
        beyond: tables,
    };
    let batch = SHARE.div_ceil(Slicing::most_entries(board, ending)) as usize;
    let mut tallies = [Tally::default(); 2];
    for mut level in slicing.levels() {
        // Where a level has fewer slices than there are threads, several threads share each.
        let teams = level.clone().step_by(batch).take(threads).count().max(1);
        let batches = std::iter::from_fn(|| {
            Some(Vec::from_iter(level.by_ref().take(batch))).filter(|batch| !batch.is_empty())
        });
        let work = |(slice, tallies): &mut (Slice, [Tally; 2]), batch: Vec<_>| {
            let mut done = 0;
            for groups in batch {
                slice.begin(board, slicing, groups);
                let team = match slice.len() as u64 > SHARE {
                    true => threads.div_ceil(teams),
                    false => 1,
                };
                match team {
                    1 => _ = slice.work(&context, &|| false),
                    _ => slice.work_on(team, &context),
                }
                Tally::add_each(tallies, slice.store(slicing, tables, team));
                done += slice.len() as u64;
            }
            report(done)
        };
        for (_, part) in in_parallel(teams, batches, work)? {
            Tally::add_each(&mut tallies, part);
        }
    }
    Ok(tallies)
}
