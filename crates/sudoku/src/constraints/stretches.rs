//! A total over a stretch of a line, where the line's own digits say which stretch that is.

use std::ops::Range;
use std::sync::Arc;

use super::{CandidateGrid, Constraint, Contradiction, Model};
use crate::grid::{DigitSet, Shape, combinations};

/// A stretch with more is pruned by its bounds. None has more on a 9x9 grid.
const MOST_COMBINATIONS: usize = 24;

/// One way for the line to be.
pub struct Stretch {
    /// The places that have a known digit in this case, with those digits. Both may be the same.
    pub markers: [(usize, u8); 2],
    /// The places that are added up. None is a marker.
    pub places: Range<usize>,
    /// What they come to.
    pub total: i32,
}

/// A line of at most a house's length, of which at least one of some stretches holds.
pub struct Stretches {
    cells: Vec<usize>,
    cases: Vec<Case>,
}

struct Case {
    stretch: Stretch,
    /// The digits left for the other places.
    pool: DigitSet,
    /// Those that the stretch may hold, if the line has no repeats and they are few.
    combinations: Option<Arc<[DigitSet]>>,
}

impl Stretches {
    /// Stretches that differ only in where they lie should come together.
    pub fn new(cells: &[usize], stretches: impl Iterator<Item = Stretch>, model: &Model) -> Self {
        let (all, differ) = (DigitSet::up_to(model.shape.size()), model.peers.all_differ(cells));
        let mut cases: Vec<Case> = Vec::new();
        for stretch in stretches.filter(|stretch| stretch.total >= 0) {
            let markers = stretch.markers.iter().map(|&(_, digit)| digit).collect();
            let pool = if differ { all - markers } else { all };
            let (count, total) = (stretch.places.len(), stretch.total);
            let is_alike = |it: &&Case| {
                (it.pool, it.stretch.places.len(), it.stretch.total) == (pool, count, total)
            };
            let combinations = match cases.last().filter(is_alike) {
                Some(last) => last.combinations.clone(),
                None if differ => {
                    combinations(pool, count, total as u32, MOST_COMBINATIONS).map(Arc::from)
                }
                None => None,
            };
            cases.push(Case { stretch, pool, combinations });
        }
        cases.retain(|case| case.combinations.as_ref().is_none_or(|sets| !sets.is_empty()));
        Self { cells: cells.to_vec(), cases }
    }
}

impl Case {
    /// Adds to `kept` the digits that each place may have in this case, unless it cannot hold.
    #[inline(always)]
    fn support(&self, sets: &[DigitSet], kept: &mut [DigitSet]) -> Option<()> {
        let Stretch { markers, places, .. } = &self.stretch;
        markers.iter().all(|&(place, digit)| sets[place].contains(digit)).then_some(())?;
        let (inside, outside) = match &self.combinations {
            Some(combinations) => self.by_combinations(combinations, sets)?,
            None => (self.by_bounds(&sets[places.clone()])?, self.pool),
        };
        let before = markers.map(|(place, _)| kept[place]);
        for (place, kept) in kept.iter_mut().enumerate() {
            *kept |= if places.contains(&place) { inside } else { outside };
        }
        for (&(place, digit), before) in markers.iter().zip(before) {
            kept[place] = before | DigitSet::of(digit);
        }
        Some(())
    }

    /// The digits that may stand inside the stretch, and outside it.
    #[inline(always)]
    fn by_combinations(
        &self,
        combinations: &[DigitSet],
        sets: &[DigitSet],
    ) -> Option<(DigitSet, DigitSet)> {
        let Stretch { markers, places, .. } = &self.stretch;
        let within = &sets[places.clone()];
        let available = within.iter().fold(DigitSet::EMPTY, |all, &set| all | set);
        let mut found = None;
        for &digits in combinations.iter().filter(|digits| digits.is_within(available)) {
            let rest = self.pool - digits;
            let fits = |(place, set): (usize, &DigitSet)| {
                set.meets(if places.contains(&place) { digits } else { rest })
                    || markers.iter().any(|marker| marker.0 == place)
            };
            if sets.iter().enumerate().all(fits) {
                let (inside, outside) = found.get_or_insert((digits, rest));
                (*inside, *outside) = (*inside | digits, *outside | rest);
            }
        }
        found
    }

    /// The digits that may stand inside the stretch.
    fn by_bounds(&self, within: &[DigitSet]) -> Option<DigitSet> {
        let ranges = within.iter().map(|&set| (set & self.pool).extremes());
        let (least, most) = ranges.clone().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let (rise, fall) = (self.stretch.total - least, most - self.stretch.total);
        let allowed = ranges.map(|(least, most)| DigitSet::between(most - fall, least + rise));
        (rise.min(fall) >= 0).then(|| allowed.fold(DigitSet::EMPTY, |all, it| all | it) & self.pool)
    }
}

impl Constraint for Stretches {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        let ([mut sets, mut kept], count) =
            ([[DigitSet::EMPTY; Shape::MAX_SIZE]; 2], self.cells.len());
        sets.iter_mut().zip(&self.cells).for_each(|(set, &cell)| *set = grid.get(cell));
        let holding =
            self.cases.iter().filter_map(|it| it.support(&sets[..count], &mut kept[..count]));
        if holding.count() == 0 {
            return Err(Contradiction(self.cells[0]));
        }
        grid.keep_each(&self.cells, &kept);
        Ok(())
    }

    fn work(&self) -> usize {
        1 + self.cases.len() * self.cells.len() / 64
    }
}
