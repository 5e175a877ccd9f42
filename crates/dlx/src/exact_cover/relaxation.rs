//! The best prices of all, from the problem in which an option may be taken in part.
//!
//! Tuning one price at a time can stall far below the true bound. This is the dual simplex method,
//! which does not. On an assignment or a roster its answer is whole, and so is the cheapest cover.
//! Nothing here is trusted: the prices are proved afresh, and the cover is checked.

use super::matrix::Matrix;
use super::quotas::QuotaLinks;

/// The inverse is a square of this side.
const MOST_ITEMS: usize = 1024;
/// Ties can make it go round in circles.
const MOST_PIVOTS_AN_ITEM: usize = 50;
/// Anything smaller is taken for rounding.
const NEGLIGIBLE: f64 = 1e-7;

/// How much an option is taken, or how often an item is held.
#[derive(Clone, Copy)]
struct Variable {
    low: f64,
    high: f64,
    value: f64,
    /// For an item, its price.
    net_cost: f64,
    is_basic: bool,
}

/// One variable for each item is *basic*: it follows from the others, which are at their bounds.
pub struct Relaxation {
    /// The options, and then the items.
    variables: Vec<Variable>,
    /// The options of each item, in order.
    holders: Vec<Vec<u32>>,
    basis: Vec<usize>,
    /// The inverse of the basic variables' columns, a row for each, and each row's squared length.
    inverse: Vec<Vec<f64>>,
    weights: Vec<f64>,
    /// How fast each variable lowers the one that is leaving the basis.
    slopes: Vec<f64>,
    pivots_left: usize,
}

impl Relaxation {
    /// Returns `None` if there are too many items.
    pub fn new(links: &QuotaLinks, costs: &[f64]) -> Option<Self> {
        let count = Some(links.primary_count()).filter(|&count| count <= MOST_ITEMS)?;
        let option =
            |&net_cost| Variable { low: 0.0, high: 1.0, value: 0.0, net_cost, is_basic: false };
        let item = |item| {
            let (low, high) = (links.need(item).into(), links.room(item).into());
            Variable { low, high, value: 0.0, net_cost: 0.0, is_basic: true }
        };
        let holders_of = |item| {
            let nodes = links.links().ring(item).filter(|_| !links.links().is_covered(item));
            nodes.map(|node| links.option_of(node)).collect()
        };
        let row = |row| (0..count).map(|col| if col == row { -1.0 } else { 0.0 }).collect();
        Some(Self {
            variables: costs.iter().map(option).chain((0..count as u32).map(item)).collect(),
            holders: (0..count as u32).map(holders_of).collect(),
            basis: (costs.len()..costs.len() + count).collect(),
            inverse: (0..count).map(row).collect(),
            weights: vec![1.0; count],
            slopes: vec![0.0; costs.len() + count],
            pivots_left: MOST_PIVOTS_AN_ITEM * count,
        })
    }

    /// Brings one basic variable within its bounds, or returns false if it has finished. If there
    /// is no cover even in part, it leaves prices that prove more than `ceiling`.
    pub fn improve(&mut self, ceiling: f64, work: &mut usize) -> bool {
        let Some((row, excess)) = self.worst_row().filter(|_| self.pivots_left > 0) else {
            return false;
        };
        self.pivots_left -= 1;
        self.find_slopes(row, work);
        let entering = self.entering(excess);
        let step = entering.map_or(2.0 * (ceiling + 1.0) / excess, |entering| {
            self.variables[entering].net_cost / self.slopes[entering]
        });
        for (variable, slope) in self.variables.iter_mut().zip(&self.slopes) {
            variable.net_cost -= step * slope;
        }
        entering.inspect(|&entering| self.pivot(row, entering, excess, work)).is_some()
    }

    /// The price of each item.
    pub fn prices(&self) -> Vec<f64> {
        self.variables[self.option_count()..].iter().map(|item| item.net_cost).collect()
    }

    /// The options that are more than half taken.
    pub fn rounded(&self) -> impl Iterator<Item = u32> {
        let options = (0..).zip(&self.variables[..self.option_count()]);
        options.filter(|(_, it)| it.value > 0.5).map(|(option, _)| option)
    }

    fn option_count(&self) -> usize {
        self.variables.len() - self.basis.len()
    }

    /// The row that is furthest out of bounds for its length, and by how much it is too high.
    fn worst_row(&self) -> Option<(usize, f64)> {
        let excess = |&basic: &usize| {
            let Variable { low, high, value, .. } = self.variables[basic];
            value - value.max(low).min(high)
        };
        let rank = |&(row, excess): &(usize, f64)| excess * excess / self.weights[row];
        let rows = self.basis.iter().map(excess).enumerate();
        rows.filter(|(_, excess)| excess.abs() > NEGLIGIBLE)
            .max_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    fn find_slopes(&mut self, row: usize, work: &mut usize) {
        let first_item = self.option_count();
        self.slopes.fill(0.0);
        *work += 1 + self.slopes.len() / 8;
        for (item, &share) in self.inverse[row].iter().enumerate().filter(|(_, it)| **it != 0.0) {
            self.holders[item].iter().for_each(|&option| self.slopes[option as usize] += share);
            self.slopes[first_item + item] = -share;
            *work += self.holders[item].len() / 32;
        }
    }

    /// Of the variables that can take up the excess, the first whose net cost would change sign.
    fn entering(&self, excess: f64) -> Option<usize> {
        let ratio = |(number, (variable, &slope)): (usize, (&Variable, &f64))| {
            let bound = if slope * excess > 0.0 { variable.high } else { variable.low };
            let can_move =
                slope.abs() > NEGLIGIBLE && !variable.is_basic && variable.value != bound;
            can_move.then(|| (number, (variable.net_cost / slope).abs()))
        };
        let ratios = self.variables.iter().zip(&self.slopes).enumerate().filter_map(ratio);
        ratios.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(number, _)| number)
    }

    fn pivot(&mut self, row: usize, entering: usize, excess: f64, work: &mut usize) {
        let (count, slope) = (self.basis.len(), self.slopes[entering]);
        let holds = |&item: &usize| self.holders[item].binary_search(&(entering as u32)).is_ok();
        let (items, sign): (Vec<_>, _) = match entering.checked_sub(self.option_count()) {
            Some(item) => (vec![item], -1.0),
            None => ((0..count).filter(holds).collect(), 1.0),
        };
        let pivot_row: Vec<_> = self.inverse[row].iter().map(|share| share / slope).collect();
        *work += count / 2;
        for (other, shares) in self.inverse.iter_mut().enumerate() {
            let factor = sign * items.iter().map(|&item| shares[item]).sum::<f64>();
            if other == row {
                shares.copy_from_slice(&pivot_row);
            } else if factor != 0.0 {
                shares.iter_mut().zip(&pivot_row).for_each(|(share, it)| *share -= factor * it);
                self.variables[self.basis[other]].value -= factor * excess / slope;
            } else {
                continue;
            }
            self.weights[other] = shares.iter().map(|share| share * share).sum();
            *work += count / 32;
        }
        let leaving = &mut self.variables[std::mem::replace(&mut self.basis[row], entering)];
        leaving.value = if excess > 0.0 { leaving.high } else { leaving.low };
        leaving.is_basic = false;
        self.variables[entering].value += excess / slope;
        self.variables[entering].is_basic = true;
    }
}
