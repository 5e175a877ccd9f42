//! Listing a part's solutions, one region after another.

use std::sync::Arc;

use super::part::Part;
use super::problem::{Problem, Region};
use super::search::CoverSearch;
use crate::stop::{Stop, Stopped};

/// A lazy walk through a part's solutions.
pub struct Solutions {
    problem: Arc<Problem>,
    regions: std::vec::IntoIter<Region>,
    /// The search of the current region, and the problem's number for each option that it links.
    current: Option<(CoverSearch, Vec<u32>)>,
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
            stop.spend(self.problem.linking_work())?;
            let Some(region) = self.regions.next() else { return Ok(None) };
            self.current = Some(self.problem.search(&region));
        }
    }
}
