//! Counting a part's solutions, on one thread or several.

use std::sync::atomic::{AtomicU64, Ordering};

use super::part::Part;
use super::problem::Region;
use crate::parallel;
use crate::stop::{Stop, Stopped};

/// Regions differ greatly in size, so a thread takes many to even them out.
const REGIONS_PER_THREAD: usize = 48;
const MOST_THREADS: usize = 256;
/// A problem that takes less than this many linkings to count is not worth dividing.
const LINKINGS_BEFORE_DIVIDING: usize = 32;

impl Part {
    /// The number of solutions, or `limit` if there are that many.
    pub fn count(&self, limit: u64, threads: usize, stop: &mut Stop) -> Result<u64, Stopped> {
        let alone = |stop: &mut Stop| self.count_regions(&self.regions, limit, 1, stop);
        if threads == 1 {
            return alone(stop);
        }
        let budget = LINKINGS_BEFORE_DIVIDING * self.problem.linking_work();
        if let Some(count) = stop.within(budget, alone)? {
            return Ok(count);
        }
        let regions = self.divide(threads.min(MOST_THREADS), REGIONS_PER_THREAD, stop)?;
        self.count_regions(&regions, limit, threads, stop)
    }

    fn count_regions(
        &self,
        regions: &[Region],
        limit: u64,
        threads: usize,
        stop: &mut Stop,
    ) -> Result<u64, Stopped> {
        let total = AtomicU64::new(0);
        let still_wanted = || limit.saturating_sub(total.load(Ordering::Relaxed));
        let is_enough = || still_wanted() == 0;
        parallel::map(regions.len(), threads, stop, |index, stop| {
            if !is_enough() {
                stop.spend(self.problem.linking_work())?;
                let (mut search, _) = self.problem.search(&regions[index]);
                // Another thread may reach the limit meanwhile.
                let count = stop.unless(is_enough, |stop| search.count(still_wanted(), stop))?;
                total.fetch_add(count.unwrap_or(0), Ordering::Relaxed);
            }
            Ok(())
        })?;
        Ok(total.into_inner().min(limit))
    }
}
