//! A weighted sum of cells with a known total.

use std::cmp::Reverse;

/// That the cells' digits, each times its weight, add up to a total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Equation {
    /// Each once.
    pub cells: Vec<usize>,
    /// One for each cell, and never 0.
    pub weights: Vec<i32>,
    /// What they come to.
    pub total: i32,
}

impl Equation {
    /// Takes cells with their weights. Those of a cell that comes twice are added.
    pub fn new(terms: impl IntoIterator<Item = (usize, i32)>, total: i32) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_unstable();
        let merged = terms.chunk_by(|a, b| a.0 == b.0);
        let merged = merged.map(|same| (same[0].0, same.iter().map(|term| term.1).sum::<i32>()));
        let (cells, weights) = merged.filter(|&(_, weight)| weight != 0).unzip();
        Self { cells, weights, total }
    }

    /// That some cells add up to a total.
    pub fn of_total(cells: &[usize], total: i32) -> Self {
        Self::new(cells.iter().map(|&cell| (cell, 1)), total)
    }

    /// That some cells add up to as much as some others.
    pub fn of_sides(left: &[usize], right: &[usize]) -> Self {
        Self::new(left.iter().map(|&it| (it, 1)).chain(right.iter().map(|&it| (it, -1))), 0)
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = (usize, i32)> + Clone {
        self.cells.iter().copied().zip(self.weights.iter().copied())
    }

    /// The same with fewer cells, if subtracting the total of a house leaves fewer.
    pub(super) fn less_a_house(&self, houses: &[&[usize]]) -> Option<Self> {
        let size = houses.first()?.len();
        if 2 * self.cells.len() <= size {
            return None;
        }
        let mut weights = vec![0; size * size];
        self.terms().for_each(|(cell, weight)| weights[cell] = weight);
        let count =
            |house: &[usize], weight| house.iter().filter(|&&it| weights[it] == weight).count();
        let ways = houses.iter().flat_map(|&house| [(house, 1), (house, -1)]);
        let saving = |&(house, weight): &_| count(house, weight).saturating_sub(count(house, 0));
        let (house, weight) =
            ways.min_by_key(|it| Reverse(saving(it))).filter(|it| saving(it) > 0)?;
        let terms = self.terms().chain(house.iter().map(|&cell| (cell, -weight)));
        Some(Self::new(terms, self.total - weight * (size * (size + 1) / 2) as i32))
    }
}
