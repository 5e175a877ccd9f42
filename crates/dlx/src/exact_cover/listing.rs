//! Listing a part's solutions, one sector after another.

use std::sync::Arc;

use super::bounded::BoundedSearch;
use super::part::Part;
use super::problem::{Problem, Sector};
use super::quotas::QuotaLinks;
use super::search::CoverSearch;
use crate::stop::{Stop, Stopped};

/// A lazy walk through a part's solutions.
pub struct Solutions {
    problem: Arc<Problem>,
    sectors: std::vec::IntoIter<Sector>,
    current: Option<SectorSearch>,
}

enum SectorSearch {
    /// With the problem's number for each option that it links.
    Once(CoverSearch, Vec<u32>),
    Bounded(BoundedSearch),
}

impl SectorSearch {
    fn new(problem: &Problem, sector: &Sector) -> Option<Self> {
        if problem.quotas().is_some() {
            return QuotaLinks::new(problem, sector).map(BoundedSearch::new).map(Self::Bounded);
        }
        let (search, numbers) = problem.search(sector);
        Some(Self::Once(search, numbers))
    }

    fn next(&mut self, stop: &mut Stop) -> Result<Option<Vec<u32>>, Stopped> {
        Ok(match self {
            Self::Once(search, numbers) => search
                .advance(stop)?
                .then(|| search.solution().map(|option| numbers[option]).collect()),
            Self::Bounded(search) => {
                search.advance(&mut |_, _| (), stop)?.then(|| search.solution().collect())
            }
        })
    }
}

impl Solutions {
    /// Links nothing until asked for a solution.
    pub fn new(part: Part) -> Self {
        Self { problem: part.problem, sectors: part.sectors.into_iter(), current: None }
    }

    /// The next solution's options, in order. After [`Stopped`], another call resumes.
    pub fn next(&mut self, stop: &mut Stop) -> Result<Option<Vec<u32>>, Stopped> {
        loop {
            if let Some(search) = &mut self.current
                && let Some(mut options) = search.next(stop)?
            {
                options.sort_unstable();
                return Ok(Some(options));
            }
            stop.spend(self.problem.linking_work())?;
            let Some(sector) = self.sectors.next() else { return Ok(None) };
            self.current = SectorSearch::new(&self.problem, &sector);
        }
    }
}
