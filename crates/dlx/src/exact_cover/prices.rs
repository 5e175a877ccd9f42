//! A lower bound on the cost of finishing a cover.
//!
//! Give each primary item a *price*, and call an option's cost less its items' prices its *net* cost.
//! A cover pays each item's price as often as it holds the item, and its options' net costs. So
//! whatever the prices, it costs at least the least that it can pay in prices plus all the negative
//! net costs. Knuth's Algorithm C$ fixes such prices once; here they are tuned again at every node.

use super::matrix::Matrix;
use super::quotas::QuotaLinks;

/// At most the true value of whatever was rounded to `x`.
pub fn down(x: f64) -> f64 {
    x - x.abs() * f64::EPSILON
}

/// At least the true value of whatever was rounded to `x`.
pub fn up(x: f64) -> f64 {
    x + x.abs() * f64::EPSILON
}

pub struct Pricing<'a> {
    costs: &'a [f64],
    /// A typical cost. No price is moved further than this past what it must be.
    stride: f64,
    pub prices: Vec<f64>,
    /// Of each live option.
    net_costs: Vec<f64>,
    /// A node of each live option.
    live: Vec<u32>,
    is_live: Vec<bool>,
    /// Each uncovered item, and where its options end in `holders`.
    items: Vec<(u32, usize)>,
    holders: Vec<u32>,
    scratch: Vec<f64>,
}

impl<'a> Pricing<'a> {
    pub fn new(costs: &'a [f64], primary: usize) -> Self {
        let mut positive: Vec<_> = costs.iter().copied().filter(|&cost| cost > 0.0).collect();
        positive.sort_unstable_by(f64::total_cmp);
        Self {
            costs,
            stride: positive.get(positive.len() / 4).copied().unwrap_or(0.0),
            prices: vec![0.0; primary],
            net_costs: vec![0.0; costs.len()],
            live: Vec::new(),
            is_live: vec![false; costs.len()],
            items: Vec::new(),
            holders: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// Takes in the options that are live now. Returns the work of one pass over them.
    pub fn survey(&mut self, links: &QuotaLinks) -> usize {
        self.holders.drain(..).for_each(|option| self.is_live[option as usize] = false);
        self.items.clear();
        self.live.clear();
        for item in (0..self.prices.len() as u32).filter(|&item| !links.links().is_covered(item)) {
            for node in links.links().ring(item) {
                let option = links.option_of(node) as usize;
                if !std::mem::replace(&mut self.is_live[option], true) {
                    self.live.push(node);
                    self.net_costs[option] = self.costs[option];
                }
                self.net_costs[option] -= self.prices[item as usize];
                self.holders.push(option as u32);
            }
            self.items.push((item, self.holders.len()));
        }
        1 + (self.prices.len() + self.holders.len()) / 8
    }

    /// Gives each item in turn its best price, and returns about the bound that they then prove.
    pub fn tune(&mut self, links: &QuotaLinks) -> f64 {
        let (mut bound, mut start) = (0.0, 0);
        for &(item, end) in &self.items {
            let (holders, old) = (&self.holders[start..end], self.prices[item as usize]);
            let (need, room) = (links.need(item) as usize, links.room(item) as usize);
            self.scratch.clear();
            self.scratch
                .extend(holders.iter().map(|&option| self.net_costs[option as usize] + old));
            let price = best_price(&mut self.scratch, need, room, self.stride);
            holders.iter().for_each(|&option| self.net_costs[option as usize] -= price - old);
            bound += price * if price > 0.0 { need } else { room } as f64;
            (self.prices[item as usize], start) = (price, end);
        }
        let savings: f64 =
            self.live.iter().map(|&node| self.net_cost(links.option_of(node)).min(0.0)).sum();
        bound + savings
    }

    /// Returns the bound that the prices prove. Tuning adds and takes away prices of any size, and
    /// the rounding builds up, so the net costs are worked out afresh and rounded down.
    pub fn prove(&mut self, links: &QuotaLinks) -> f64 {
        for option in self.live.iter().map(|&node| links.option_of(node) as usize) {
            self.net_costs[option] = down(self.costs[option]);
        }
        let (mut bound, mut start) = (0.0, 0);
        for &(item, end) in &self.items {
            let price = self.prices[item as usize];
            for &option in &self.holders[std::mem::replace(&mut start, end)..end] {
                self.net_costs[option as usize] = down(self.net_costs[option as usize] - price);
            }
            let times = if price > 0.0 { links.need(item) } else { links.room(item) };
            bound = down(bound + down(price * f64::from(times)));
        }
        let savings = self.live.iter().map(|&node| self.net_cost(links.option_of(node)));
        savings.filter(|&net| net < 0.0).fold(bound, |bound, net| down(bound + net))
    }

    /// Surveys, and returns the bound that other prices prove. Its own are kept.
    pub fn prove_with(&mut self, prices: Vec<f64>, links: &QuotaLinks) -> f64 {
        // An overflow would prove anything.
        if !prices.iter().all(|price| price.abs() < 1e290) {
            return 0.0;
        }
        let own = std::mem::replace(&mut self.prices, prices);
        self.survey(links);
        let bound = self.prove(links);
        self.prices = own;
        bound
    }

    /// A node of each option that was live at the survey.
    pub fn live(&self) -> &[u32] {
        &self.live
    }

    /// If it is positive, what taking an option would add to the bound.
    pub fn net_cost(&self, option: u32) -> f64 {
        self.net_costs[option as usize]
    }
}

/// A price at which from `need` to `room` of an item's options are worth taking.
fn best_price(costs: &mut [f64], need: usize, room: usize, stride: f64) -> f64 {
    let worth_taking = costs.iter().filter(|&&cost| cost < 0.0).count();
    if need == 0 && worth_taking <= room {
        return 0.0;
    }
    let wanted = if worth_taking > room { room } else { need };
    let (last_in, first_out) = neighbours_in_order(costs, wanted);
    // Any price between the two proves as much, but the middle leaves the next item most to gain.
    let price = last_in + stride.min((first_out - last_in) / 2.0);
    match need == room {
        true => price,
        false if worth_taking > room => price.min(0.0),
        false => price.max(0.0),
    }
}

/// The greatest of the `count` least costs, and the next one up.
fn neighbours_in_order(costs: &mut [f64], count: usize) -> (f64, f64) {
    // Unlike `f64::min`, these are one instruction each.
    let (min, max) = (|a, b| if a < b { a } else { b }, |a, b| if a > b { a } else { b });
    if count == 1 {
        let two_least = |(least, next), &cost| (min(least, cost), min(next, max(least, cost)));
        return costs.iter().fold((f64::INFINITY, f64::INFINITY), two_least);
    }
    let (_, &mut last_in, out) = costs.select_nth_unstable_by(count - 1, f64::total_cmp);
    (last_in, out.iter().copied().fold(f64::INFINITY, min))
}
