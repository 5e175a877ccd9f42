//! The cover of least cost, by branch and bound.

use num_bigint::BigUint;

use super::matrix::Matrix;
use super::part::Part;
use super::prices::{Pricing, down, up};
use super::quotas::{Mark, QuotaLinks};
use crate::stop::{Stop, Stopped};

/// The passes that tune the prices: many at the root, and a few where they start nearly right.
const PASSES: (usize, usize) = (100, 4);
/// Where costs are not whole numbers, a cover must be cheaper by this share to count as cheaper.
const TOLERANCE: f64 = 1e-10;
/// The most prices that are kept for going back to.
const MOST_SAVED_PRICES: usize = 1 << 23;

impl Part {
    /// The options, in order, of a cover of least total cost. `costs` has a finite number of 0 or
    /// more for each option. If they are whole, `exact` has them before they were rounded to floats.
    pub fn cheapest(
        &self,
        costs: &[f64],
        exact: Option<&[BigUint]>,
        stop: &mut Stop,
    ) -> Result<Option<Vec<u32>>, Stopped> {
        let mut search = CheapestSearch {
            costs,
            exact,
            pricing: Pricing::new(costs, self.problem.item_counts().0),
            best: None,
            // A finite start lets prices show that there is no cover at all.
            ceiling: costs.iter().sum::<f64>() * (1.0 + 1e-6),
        };
        for region in &self.regions {
            stop.spend(self.problem.linking_work())?;
            if let Some(links) = QuotaLinks::new(&self.problem, region) {
                search.explore(links, stop)?;
            }
        }
        search.best.iter_mut().for_each(|options| options.sort_unstable());
        Ok(search.best)
    }
}

struct CheapestSearch<'a> {
    costs: &'a [f64],
    exact: Option<&'a [BigUint]>,
    pricing: Pricing<'a>,
    best: Option<Vec<u32>>,
    /// No cover that costs more than this can replace the best.
    ceiling: f64,
}

/// An option taken, which is yet to be skipped.
struct Guess {
    node: u32,
    before: Mark,
    prices: Option<Vec<f64>>,
}

impl CheapestSearch<'_> {
    fn explore(&mut self, mut links: QuotaLinks, stop: &mut Stop) -> Result<(), Stopped> {
        let (mut guesses, mut passes) = (Vec::<Guess>::new(), PASSES.0);
        while self.ceiling >= 0.0 {
            if let Some(node) = self.next_guess(&mut links, passes, stop)? {
                let has_room = guesses.len() * links.primary_count() < MOST_SAVED_PRICES;
                let prices = has_room.then(|| self.pricing.prices.clone());
                guesses.push(Guess { node, before: links.mark(), prices });
                links.take(node);
            } else if let Some(Guess { node, before, prices }) = guesses.pop() {
                links.undo_to(before);
                links.skip(node);
                prices.into_iter().for_each(|prices| self.pricing.prices = prices);
            } else {
                break;
            }
            passes = PASSES.1;
        }
        Ok(())
    }

    /// Makes forced moves, and returns the option to try next, or `None` if it is time to back up.
    fn next_guess(
        &mut self,
        links: &mut QuotaLinks,
        passes: usize,
        stop: &mut Stop,
    ) -> Result<Option<u32>, Stopped> {
        let mut is_priced = false;
        loop {
            stop.spend(1 + links.primary_count() / 16)?;
            // No cost is negative, so an item that needs no more is best left alone.
            let needy = (0..links.primary_count() as u32).filter(|&item| links.need(item) > 0);
            let Some(item) = needy.min_by_key(|&item| links.choices(item)) else {
                self.offer(links);
                return Ok(None);
            };
            match (links.choices(item), links.links().below(item)) {
                (0, _) | (_, None) => return Ok(None),
                (1, Some(node)) => links.take(node),
                _ if is_priced => {
                    let net_cost = |&node: &u32| self.pricing.net_cost(links, node);
                    return Ok(links
                        .links()
                        .ring(item)
                        .min_by(|a, b| net_cost(a).total_cmp(&net_cost(b))));
                }
                _ if self.narrow(links, passes, stop)? => is_priced = true,
                _ => return Ok(None),
            }
        }
    }

    /// Skips the options that are too dear. Returns false if every way to finish is.
    fn narrow(
        &mut self,
        links: &mut QuotaLinks,
        passes: usize,
        stop: &mut Stop,
    ) -> Result<bool, Stopped> {
        let (budget, work) =
            (up(self.ceiling - self.paid(links, down)), self.pricing.survey(links));
        for _ in 0..passes {
            stop.spend(work)?;
            if budget < self.pricing.tune(links).max(0.0) {
                break;
            }
        }
        let spare = up(budget - self.pricing.prove(links));
        if spare.min(budget) < 0.0 {
            return Ok(false);
        }
        for &node in self.pricing.live() {
            if self.pricing.net_cost(links, node) > spare {
                links.skip(node);
            }
        }
        Ok(true)
    }

    /// The cost of the options taken, rounded one way at each step.
    fn paid(&self, links: &QuotaLinks, round: fn(f64) -> f64) -> f64 {
        links.taken().fold(0.0, |sum, option| round(sum + round(self.costs[option as usize])))
    }

    fn offer(&mut self, links: &QuotaLinks) {
        if self.paid(links, down) > self.ceiling {
            return;
        }
        let cover: Vec<_> = links.taken().collect();
        self.ceiling = if let Some(exact) = self.exact {
            let total = |cover: &[u32]| -> BigUint {
                cover.iter().map(|&option| &exact[option as usize]).sum()
            };
            if self.best.as_ref().is_some_and(|best| total(best) <= total(&cover)) {
                return;
            }
            up(self.paid(links, up) - 1.0)
        } else {
            (self.paid(links, down) * (1.0 - TOLERANCE)).next_down()
        };
        self.best = Some(cover);
    }
}
