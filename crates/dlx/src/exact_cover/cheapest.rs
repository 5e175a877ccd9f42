//! The cover of least cost, by branch and bound.
//!
//! One greedy dive gives a first cover, and `prices.rs` bounds each node. A long search also gives a
//! share of its work to `relaxation.rs`, whose bound may end it outright.

use std::cell::LazyCell;

use num_bigint::BigUint;

use super::diving::{dive, force};
use super::matrix::Matrix;
use super::part::Part;
use super::prices::{Pricing, down, up};
use super::problem::{Problem, Sector};
use super::quotas::{Mark, QuotaLinks};
use super::relaxation::Relaxation;
use crate::stop::{Stop, Stopped};

/// The passes that tune the prices: many at the root, and a few where they start nearly right.
const PASSES: (usize, usize) = (100, 4);
/// Where costs are not whole numbers, a cover must be cheaper by this share to count as cheaper.
const TOLERANCE: f64 = 1e-10;
/// The most prices that are kept for going back to.
const MOST_SAVED_PRICES: usize = 1 << 23;
/// The search does this many times as much work as the relaxation, which may be of no help.
const SEARCH_SHARE: u64 = 6;
/// The work, about 10 ms, that it does first. Most searches need no more.
const HEAD_START: u64 = 1 << 18;

impl Part {
    /// The options, in order, of a cover of least total cost. `costs` has a finite number of 0 or
    /// more for each option. If they are whole, `exact` has them before they were rounded to floats.
    pub fn cheapest(
        &self,
        costs: &[f64],
        exact: Option<&[BigUint]>,
        stop: &mut Stop,
    ) -> Result<Option<Vec<u32>>, Stopped> {
        // Only primary items have prices, and without those of spare jobs an assignment has no bound.
        let has_secondary = self.problem.item_counts().1 > 0;
        let priced = has_secondary.then(|| self.problem.with_all_primary()).flatten();
        let mut search =
            CheapestSearch::new(priced.as_ref().unwrap_or(&self.problem), costs, exact);
        for sector in &self.sectors {
            stop.spend(search.problem.linking_work())?;
            if let Some(links) = QuotaLinks::new(search.problem, sector) {
                search.explore(links, sector, stop)?;
            }
        }
        search.best.iter_mut().for_each(|options| options.sort_unstable());
        Ok(search.best)
    }
}

struct CheapestSearch<'a> {
    problem: &'a Problem,
    costs: &'a [f64],
    exact: Option<&'a [BigUint]>,
    pricing: Pricing<'a>,
    best: Option<Vec<u32>>,
    /// No cover that costs more than this can replace the best.
    ceiling: f64,
    /// That of tuning prices, so far.
    work: u64,
}

/// An option taken, which is yet to be skipped.
struct Guess {
    node: u32,
    before: Mark,
    prices: Option<Vec<f64>>,
}

impl<'a> CheapestSearch<'a> {
    fn new(problem: &'a Problem, costs: &'a [f64], exact: Option<&'a [BigUint]>) -> Self {
        let pricing = Pricing::new(costs, problem.item_counts().0);
        // A finite start lets prices show that there is no cover at all.
        let ceiling = costs.iter().sum::<f64>() * (1.0 + 1e-6);
        Self { problem, costs, exact, pricing, best: None, ceiling, work: 0 }
    }

    fn explore(
        &mut self,
        mut links: QuotaLinks,
        sector: &Sector,
        stop: &mut Stop,
    ) -> Result<(), Stopped> {
        if !self.begin(&mut links, stop)? {
            return Ok(());
        }
        let mut guesses = Vec::<Guess>::new();
        let (problem, costs) = (self.problem, self.costs);
        let mut relaxation =
            LazyCell::new(|| Relaxation::new(&QuotaLinks::new(problem, sector)?, costs));
        let (mut relax_at, mut floor) = (self.work + HEAD_START, 0.0);
        while self.ceiling >= floor {
            if self.work > relax_at
                && let Some(relaxed) = &mut *relaxation
            {
                let mut work = 0;
                if !relaxed.improve(self.ceiling, &mut work) {
                    floor = self.heed(relaxed, sector);
                    *relaxation = None;
                }
                relax_at += SEARCH_SHARE * work as u64;
                stop.spend(work)?;
                continue;
            }
            if let Some(node) = self.next_guess(&mut links, stop)? {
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
        }
        Ok(())
    }

    /// Tunes the first prices, and offers the cover that they suggest, if there is one. Where no search
    /// is needed, the same prices then prove it the cheapest. Returns false if there is no cover to find.
    fn begin(&mut self, links: &mut QuotaLinks, stop: &mut Stop) -> Result<bool, Stopped> {
        let force_all = |links: &mut QuotaLinks, stop: &mut Stop| {
            force(links, (0..links.primary_count() as u32).collect(), stop)
        };
        if !(force_all(links, stop)?
            && self.narrow(links, PASSES.0, stop)?
            && force_all(links, stop)?)
        {
            return Ok(false);
        }
        let start = links.mark();
        if dive(links, |option| self.pricing.net_cost(option), stop)? {
            self.offer(links);
        }
        links.undo_to(start);
        Ok(true)
    }

    /// Offers the relaxation's options if they are a cover. Returns the cost that its prices prove.
    fn heed(&mut self, relaxation: &Relaxation, sector: &Sector) -> f64 {
        let Some(mut links) = QuotaLinks::new(self.problem, sector) else { return 0.0 };
        let proven =
            down(self.paid(&links, down) + self.pricing.prove_with(relaxation.prices(), &links));
        if relaxation.rounded().all(|option| links.take_option(option).is_some())
            && (0..links.primary_count() as u32).all(|item| links.need(item) == 0)
        {
            self.offer(&links);
        }
        proven.max(0.0)
    }

    /// Makes forced moves, and returns the option to try next, or `None` if it is time to back up.
    fn next_guess(
        &mut self,
        links: &mut QuotaLinks,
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
                    let net_cost = |&node: &u32| self.pricing.net_cost(links.option_of(node));
                    return Ok(links
                        .links()
                        .ring(item)
                        .min_by(|a, b| net_cost(a).total_cmp(&net_cost(b))));
                }
                _ if self.narrow(links, PASSES.1, stop)? => is_priced = true,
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
            self.work += work as u64;
            if budget < self.pricing.tune(links).max(0.0) {
                break;
            }
        }
        let spare = up(budget - self.pricing.prove(links));
        if spare.min(budget) < 0.0 {
            return Ok(false);
        }
        for &node in self.pricing.live() {
            if self.pricing.net_cost(links.option_of(node)) > spare {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact_cover::{Entry, Quota};
    use crate::random::Random;

    /// A search this small ends within its head start, so this asks the relaxation itself.
    #[test]
    fn the_relaxation_proves_no_more_than_is_true_and_settles_rosters() {
        let random = &mut Random::from_bytes(b"relaxation");
        for _ in 0..2000 {
            let (is_roster, huge) =
                (random.below(2) == 0, [0, 1 << 30, 1_u64 << 60][random.below(3)]);
            let mut option = |_| {
                let third = (!is_roster).then(|| 4 + random.below(2));
                Vec::from_iter([random.below(2), 2 + random.below(2)].into_iter().chain(third))
            };
            let options: Vec<_> = (0..8).map(&mut option).collect();
            let mut quota = |_| {
                let low = random.below(3) as u32;
                Quota { low, high: low + random.below(2) as u32 }
            };
            let quotas: Vec<_> = (0..options[0].len() * 2).map(&mut quota).collect();
            let whole: Vec<_> =
                (0..8).map(|_| random.below(2) as u64 * huge + random.below(9) as u64).collect();

            let held = |cover: &[u32], item| {
                cover.iter().filter(|&&it| options[it as usize].contains(&item)).count()
            };
            let is_cover = |cover: &Vec<u32>| {
                (0..)
                    .zip(&quotas)
                    .all(|(item, it)| (it.low..=it.high).contains(&(held(cover, item) as u32)))
            };
            let total = |cover: Vec<u32>| cover.iter().map(|&it| whole[it as usize]).sum::<u64>();
            let subsets = (0..256).map(|bits| (0..8).filter(|it| bits >> it & 1 == 1).collect());
            let least = subsets.filter(is_cover).map(total).min();

            let ends = (1..=8).map(|count| count * options[0].len() as u32).collect();
            let entries = options.iter().flatten().map(|&item| Entry::plain(item as u32)).collect();
            let problem = Problem::new(quotas.len(), 0, ends, entries).unwrap();
            let problem = problem.with_quotas(quotas.clone()).unwrap();
            let costs: Vec<_> = whole.iter().map(|&cost| cost as f64).collect();
            let exact: Vec<_> = whole.iter().map(|&cost| cost.into()).collect();
            let mut search = CheapestSearch::new(&problem, &costs, Some(&exact));
            let links = QuotaLinks::new(&problem, &Sector::new()).unwrap();
            let mut relaxation = Relaxation::new(&links, &costs).unwrap();
            while relaxation.improve(search.ceiling, &mut 0) {}
            let floor = search.heed(&relaxation, &Sector::new());

            assert!(search.best.iter().all(is_cover));
            assert!(least.is_none_or(|least| floor.ceil() as u64 <= least));
            if is_roster && huge < 1 << 60 {
                assert!(floor > search.ceiling, "{options:?} {quotas:?} {whole:?}");
                assert_eq!(search.best.map(total), least);
            }
        }
    }
}
