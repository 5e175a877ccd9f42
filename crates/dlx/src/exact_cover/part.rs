//! Some of a problem's solutions, and how to divide them among threads or machines.

use std::collections::VecDeque;
use std::sync::Arc;

use super::bounded::BoundedSearch;
use super::problem::{Problem, Restriction, Sector};
use super::quotas::QuotaLinks;
use crate::stop::{Stop, Stopped};

/// Sectors differ greatly in size, so a part takes several to even them out.
const SECTORS_PER_PART: usize = 8;
/// Each sector links the problem anew. This bounds the nodes linked for the sake of evenness.
const LINKING_BUDGET: usize = 1 << 24;
/// Where most branches die at once, dividing without a bound would do the whole search.
const HALVINGS_PER_SECTOR: usize = 4;
/// The most parts of a small problem.
const MOST_PARTS: usize = 1 << 16;
/// A large problem has fewer: its parts times its size stay within this.
const MOST_PART_NODES: usize = 1 << 26;

/// A problem, or some of its solutions.
#[derive(Clone)]
pub struct Part {
    /// The whole problem.
    pub problem: Arc<Problem>,
    /// Sectors that share no solution.
    pub sectors: Vec<Sector>,
}

impl Part {
    /// From one to `count` parts, whose solutions partition this one's.
    pub fn split(&self, count: usize, stop: &mut Stop) -> Result<Vec<Self>, Stopped> {
        let count = count.min((MOST_PART_NODES / (1 + self.problem.size())).clamp(2, MOST_PARTS));
        let sectors = self.divide(count, SECTORS_PER_PART, stop)?;
        let count = count.min(sectors.len()).max(1);
        let part = |first| Self {
            problem: Arc::clone(&self.problem),
            sectors: sectors.iter().skip(first).step_by(count).cloned().collect(),
        };
        Ok((0..count).map(part).collect())
    }

    /// Halves sectors, breadth first, until there are about `each` for each of `takers`.
    pub(super) fn divide(
        &self,
        takers: usize,
        each: usize,
        stop: &mut Stop,
    ) -> Result<Vec<Sector>, Stopped> {
        let affordable = LINKING_BUDGET / (1 + self.problem.size());
        let wanted = takers.saturating_mul(each).min(affordable).max(takers);
        let mut divisible = VecDeque::from(self.sectors.clone());
        let mut indivisible = Vec::new();
        for _ in 0..wanted.saturating_mul(HALVINGS_PER_SECTOR) {
            if divisible.len() + indivisible.len() >= wanted {
                break;
            }
            let Some(sector) = divisible.pop_front() else { break };
            stop.spend(self.problem.linking_work())?;
            match self.halving(&sector) {
                Err(false) => {}
                Err(true) => indivisible.push(sector),
                Ok(halves) => divisible.extend(halves.map(|half| [&sector[..], &[half]].concat())),
            }
        }
        Ok(divisible.into_iter().chain(indivisible).collect())
    }

    /// Two restrictions that share out a sector's solutions. If its search has no choice to make,
    /// the error says whether it has a solution.
    fn halving(&self, sector: &Sector) -> Result<[Restriction; 2], bool> {
        if self.problem.quotas().is_some() {
            let links = QuotaLinks::new(&self.problem, sector).ok_or(false)?;
            let option = BoundedSearch::new(links).first_choice()?;
            return Ok([Restriction::Take(option), Restriction::Skip(option)]);
        }
        let (search, numbers) = self.problem.search(sector);
        let (item, options) = search.first_choice()?;
        let middle = numbers[options[options.len() / 2]];
        Ok([0..middle, middle..u32::MAX].map(|options| Restriction::Within { item, options }))
    }
}
