//! Counting a part's solutions, on one thread or several.
//!
//! Two counts race. One visits every solution, on all the threads. The other remembers what it has
//! counted, and gets a share of the first thread that grows with what its memory spares.

use std::sync::atomic::{AtomicU64, Ordering};

use num_bigint::BigUint;

use super::bounded::BoundedSearch;
use super::part::Part;
use super::problem::Sector;
use super::quotas::QuotaLinks;
use super::remembering::RememberingCount;
use crate::parallel;
use crate::stop::{Stop, Stopped};

/// Sectors differ greatly in size, so a thread takes many to even them out.
const SECTORS_PER_THREAD: usize = 48;
const MOST_THREADS: usize = 256;
/// A problem that takes less than this many linkings to count is not worth dividing.
const LINKINGS_BEFORE_DIVIDING: usize = 32;
/// The work that remembering gets for each unit that visiting gets, at least and at most.
const SHARES: (f64, f64) = (1.0 / 32.0, 4.0);
/// A node costs so much more with memory that it earns an equal share only at this gain.
const GAIN_FOR_EQUAL_SHARE: f64 = 64.0;

impl Part {
    /// The most memory that [`Self::count`] uses for what it remembers.
    pub const MEMORY_BYTES: usize = 512 << 20;

    /// The number of solutions, or `limit` if there are that many.
    pub fn count(
        &self,
        limit: Option<&BigUint>,
        threads: usize,
        stop: &mut Stop,
    ) -> Result<BigUint, Stopped> {
        let (mut remembering, mut remembered) = (None, None);
        // It starts in debt by the cost of setting it up, so that a short count never pays that.
        let mut credit = -(self.problem.linking_work() as f64);
        let is_remembered = || {
            let gain = remembering.as_ref().map_or(0.0, RememberingCount::gain);
            credit +=
                Stop::INTERVAL as f64 * (gain / GAIN_FOR_EQUAL_SHARE).clamp(SHARES.0, SHARES.1);
            if credit > 0.0 && remembered.is_none() {
                let begin = || RememberingCount::new(self, Self::MEMORY_BYTES);
                remembered = remembering.get_or_insert_with(begin).advance(&mut credit, limit);
            }
            remembered.is_some()
        };
        let most = limit.and_then(|limit| limit.try_into().ok()).unwrap_or(u64::MAX);
        let visited =
            stop.unless(is_remembered, |stop| self.count_by_visiting(most, threads, stop))?;
        let count = visited.map(BigUint::from).or(remembered).ok_or(Stopped)?;
        Ok(limit.filter(|&limit| *limit < count).cloned().unwrap_or(count))
    }

    /// The number of solutions, found by remembering alone, within about `most_bytes`. This
    /// lets a test reach what [`Self::count`] reaches only on a huge problem.
    pub fn count_by_remembering(
        &self,
        most_bytes: usize,
        stop: &mut Stop,
    ) -> Result<BigUint, Stopped> {
        let mut remembering = RememberingCount::new(self, most_bytes);
        loop {
            if let Some(count) = remembering.advance(&mut (Stop::INTERVAL as f64), None) {
                return Ok(count);
            }
            stop.poll()?;
        }
    }

    /// The number of solutions as far as `limit`, found by visiting each.
    pub fn count_by_visiting(
        &self,
        limit: u64,
        threads: usize,
        stop: &mut Stop,
    ) -> Result<u64, Stopped> {
        let alone = |stop: &mut Stop| self.count_sectors(&self.sectors, limit, 1, stop);
        if threads == 1 {
            return alone(stop);
        }
        let budget = LINKINGS_BEFORE_DIVIDING * self.problem.linking_work();
        if let Some(count) = stop.within(budget, alone)? {
            return Ok(count);
        }
        let sectors = self.divide(threads.min(MOST_THREADS), SECTORS_PER_THREAD, stop)?;
        self.count_sectors(&sectors, limit, threads, stop)
    }

    fn count_sectors(
        &self,
        sectors: &[Sector],
        limit: u64,
        threads: usize,
        stop: &mut Stop,
    ) -> Result<u64, Stopped> {
        let total = AtomicU64::new(0);
        let still_wanted = || limit.saturating_sub(total.load(Ordering::Relaxed));
        let is_enough = || still_wanted() == 0;
        parallel::map(sectors.len(), threads, stop, |index, stop| {
            if !is_enough() {
                stop.spend(self.problem.linking_work())?;
                // Another thread may reach the limit meanwhile.
                let count = stop.unless(is_enough, |stop| {
                    self.count_sector(&sectors[index], still_wanted(), stop)
                })?;
                total.fetch_add(count.unwrap_or(0), Ordering::Relaxed);
            }
            Ok(())
        })?;
        Ok(total.into_inner().min(limit))
    }

    fn count_sector(&self, sector: &Sector, limit: u64, stop: &mut Stop) -> Result<u64, Stopped> {
        if self.problem.quotas().is_none() {
            return self.problem.search(sector).0.count(limit, stop);
        }
        let links = QuotaLinks::new(&self.problem, sector);
        links.map_or(Ok(0), |links| BoundedSearch::new(links).count(limit, stop))
    }
}
