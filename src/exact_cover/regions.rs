//! Listing, dividing and counting the solutions in some disjoint regions of a problem.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::problem::{Problem, Region, Restriction};
use super::search::{Fork, Search};
use crate::parallel;
use crate::stop::{Stop, Stopped};

/// Regions differ greatly in size, so a thread or a part takes many to even them out.
const REGIONS_PER_THREAD: usize = 48;
const REGIONS_PER_PART: usize = 8;
/// Each region links the problem anew. This bounds the nodes linked for the sake of evenness.
const LINKING_BUDGET: usize = 1 << 24;

/// A problem, or some of its solutions.
#[derive(Clone)]
pub struct Part {
    /// The whole problem.
    pub problem: Arc<Problem>,
    /// Regions that share no solution.
    pub regions: Vec<Region>,
}

impl Part {
    /// From one to `count` parts, whose solutions partition this one's.
    pub fn split(&self, count: usize, stop: &mut Stop) -> Result<Vec<Self>, Stopped> {
        let regions = self.divide(count, REGIONS_PER_PART, stop)?;
        let count = count.min(regions.len()).max(1);
        let part = |first| Self {
            problem: Arc::clone(&self.problem),
            regions: regions.iter().skip(first).step_by(count).cloned().collect(),
        };
        Ok((0..count).map(part).collect())
    }

    /// The number of solutions, or `limit` if there are that many.
    pub fn count(&self, limit: u64, threads: usize, stop: &mut Stop) -> Result<u64, Stopped> {
        if threads == 1 {
            return self.count_regions(&self.regions, limit, 1, stop);
        }
        // A problem that takes little longer to count than to link is not worth dividing.
        let mut questions_left = 4 * self.problem.size() / Stop::INTERVAL;
        let mut was_stopped = false;
        let mut give_up = || {
            was_stopped = stop.poll().is_err();
            questions_left = questions_left.saturating_sub(1);
            was_stopped || questions_left == 0
        };
        match self.count_regions(&self.regions, limit, 1, &mut Stop::when(&mut give_up)) {
            Err(Stopped) if !was_stopped => self.count_regions(
                &self.divide(threads.min(256), REGIONS_PER_THREAD, stop)?,
                limit,
                threads,
                stop,
            ),
            outcome => outcome,
        }
    }

    fn count_regions(
        &self,
        regions: &[Region],
        limit: u64,
        threads: usize,
        stop: &mut Stop,
    ) -> Result<u64, Stopped> {
        let total = AtomicU64::new(0);
        let wanted = || limit.saturating_sub(total.load(Ordering::Relaxed));
        parallel::map(regions.len(), threads, stop, |index, stop| {
            if wanted() == 0 {
                return Ok(());
            }
            stop.spend(self.problem.size() / 8)?;
            let (mut search, _) = self.problem.search(&regions[index]);
            match search
                .count(wanted(), &mut Stop::when(&mut || wanted() == 0 || stop.poll().is_err()))
            {
                Ok(count) => drop(total.fetch_add(count, Ordering::Relaxed)),
                Err(Stopped) if wanted() > 0 => return Err(Stopped),
                Err(Stopped) => {}
            }
            Ok(())
        })?;
        Ok(total.into_inner().min(limit))
    }

    /// Halves regions, breadth first, until there are about `each` for each of `takers`.
    fn divide(&self, takers: usize, each: usize, stop: &mut Stop) -> Result<Vec<Region>, Stopped> {
        let wanted =
            takers.saturating_mul(each).min(LINKING_BUDGET / (1 + self.problem.size())).max(takers);
        let (mut open, mut settled) = (VecDeque::from(self.regions.clone()), Vec::new());
        // Where most branches die at once, dividing would otherwise do the whole search.
        for _ in 0..wanted.saturating_mul(4) {
            let Some(region) =
                (open.len() + settled.len() < wanted).then(|| open.pop_front()).flatten()
            else {
                break;
            };
            stop.spend(1 + self.problem.size() / 8)?;
            let (search, numbers) = self.problem.search(&region);
            match search.first_fork() {
                Fork::NoSolution => {}
                Fork::OneSolution => settled.push(region),
                Fork::At { item, options } => {
                    let middle = numbers[options[options.len() / 2]];
                    open.extend(
                        [0..middle, middle..u32::MAX].map(|options| {
                            [&region[..], &[Restriction { item, options }]].concat()
                        }),
                    );
                }
            }
        }
        Ok(open.into_iter().chain(settled).collect())
    }
}

/// A lazy walk through a part's solutions.
pub struct Solutions {
    problem: Arc<Problem>,
    regions: std::vec::IntoIter<Region>,
    current: Option<(Search, Vec<u32>)>,
}

impl Solutions {
    /// Links nothing until asked for a solution.
    pub fn new(part: Part) -> Self {
        Self { problem: part.problem, regions: part.regions.into_iter(), current: None }
    }

    /// The next solution's options, in order. After [`Stopped`], another call resumes.
    pub fn next(&mut self, stop: &mut Stop) -> Result<Option<Vec<u32>>, Stopped> {
        loop {
            if let Some((search, numbers)) = &mut self.current
                && search.advance(stop)?
            {
                let mut options: Vec<_> = search.solution().map(|option| numbers[option]).collect();
                options.sort_unstable();
                return Ok(Some(options));
            }
            stop.spend(self.problem.size() / 8)?;
            self.current = self.regions.next().map(|region| self.problem.search(&region));
            if self.current.is_none() {
                return Ok(None);
            }
        }
    }
}
