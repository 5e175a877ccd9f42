//! The sets of digits that reach a total.

use std::ops::ControlFlow;

use super::DigitSet;

/// Each set of `count` digits from `pool` that adds up to `total`, unless there are over `most`.
pub fn combinations(
    pool: DigitSet,
    count: usize,
    total: u32,
    most: usize,
) -> Option<Vec<DigitSet>> {
    let mut sets = Vec::new();
    let mut list = |set| {
        sets.push(set);
        if sets.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    visit_combinations(pool, count, total, &mut list).continue_value()?;
    Some(sets)
}

/// Shows `visit` each set of `count` digits from `pool` that adds up to `total`, until it breaks.
fn visit_combinations(
    pool: DigitSet,
    count: usize,
    total: u32,
    visit: &mut impl FnMut(DigitSet) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (mut digits, mut sums) = ([0; 32], [0; 33]);
    for (place, digit) in pool.iter().enumerate() {
        (digits[place], sums[place + 1]) = (digit, sums[place] + u32::from(digit));
    }
    let pool = DigitPool { digits: &digits[..pool.len()], sums: &sums };
    pool.extend(DigitSet::EMPTY, count, total, visit)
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
