//! A killer's cage, and the sets of digits that reach its total.

use std::ops::ControlFlow;

use crate::grid::{DigitSet, Grid};

/// Cells that hold different digits, which add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cage {
    /// What the digits add up to.
    pub total: u32,
    /// The cells, in reading order.
    pub cells: Vec<usize>,
}

impl Cage {
    /// Whether its blanks can take different digits that, with its givens, make the total.
    pub fn is_reachable(&self, givens: &Grid) -> bool {
        let digits = self.cells.iter().map(|&cell| givens.cells()[cell]);
        let blanks = digits.clone().filter(|&digit| digit == 0).count();
        let pool = DigitSet::up_to(givens.shape().size()) - digits.clone().collect();
        self.total.checked_sub(digits.map(u32::from).sum()).is_some_and(|rest| {
            visit_combinations(pool, blanks, rest, &mut |_| ControlFlow::Break(())).is_break()
        })
    }
}

/// Shows `visit` each set of `count` digits from `pool` that adds up to `total`, until it breaks.
pub fn visit_combinations(
    pool: DigitSet,
    count: usize,
    total: u32,
    visit: &mut impl FnMut(DigitSet) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut sums = vec![0];
    let digits: Vec<_> = pool.iter().collect();
    digits.iter().for_each(|&digit| sums.push(sums[sums.len() - 1] + u32::from(digit)));
    DigitPool { digits: &digits, sums: &sums }.extend(DigitSet::EMPTY, count, total, visit)
}

/// Digits in rising order. `sums[n]` is the sum of the first `n`.
struct DigitPool<'a> {
    digits: &'a [u8],
    sums: &'a [u32],
}

impl DigitPool<'_> {
    fn extend(
        self,
        chosen: DigitSet,
        count: usize,
        total: u32,
        visit: &mut impl FnMut(DigitSet) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Self { mut digits, sums } = self;
        if count == 0 {
            return if total == 0 { visit(chosen) } else { ControlFlow::Continue(()) };
        }
        while let [smaller @ .., largest] = digits
            && count <= digits.len()
            && (sums[count]..=sums[digits.len()] - sums[digits.len() - count]).contains(&total)
        {
            if let Some(rest) = total.checked_sub((*largest).into()) {
                let chosen = chosen | DigitSet::of(*largest);
                Self { digits: smaller, sums }.extend(chosen, count - 1, rest, visit)?;
            }
            digits = smaller;
        }
        ControlFlow::Continue(())
    }
}
