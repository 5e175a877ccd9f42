//! An order of the items in which a search meets the same remainders again and again.
//!
//! Two partial solutions leave the same remainder if they agree along the front between the items
//! dealt with and the rest. A breadth-first sweep from a far end keeps that front short.

use super::problem::Problem;

/// The primary items, in the order of a sweep.
pub fn sweep_order(problem: &Problem) -> Vec<u32> {
    let (primary, secondary) = problem.item_counts();
    let options: Vec<_> = problem.options().collect();
    let mut holders = vec![Vec::new(); primary + secondary];
    for (number, option) in options.iter().enumerate() {
        option.iter().for_each(|entry| holders[entry.item as usize].push(number));
    }
    let sweep = |starts: &mut dyn Iterator<Item = u32>| {
        let (mut is_met, mut is_used) = (vec![false; holders.len()], vec![false; options.len()]);
        let mut is_new = |item: &u32| !std::mem::replace(&mut is_met[*item as usize], true);
        let (mut order, mut next) = (Vec::with_capacity(holders.len()), 0);
        for start in starts {
            order.extend(Some(start).filter(&mut is_new));
            while let Some(&item) = order.get(next) {
                next += 1;
                for &number in &holders[item as usize] {
                    if !std::mem::replace(&mut is_used[number], true) {
                        order.extend(
                            options[number].iter().map(|entry| entry.item).filter(&mut is_new),
                        );
                    }
                }
            }
        }
        order.retain(|&item| (item as usize) < primary);
        order
    };
    // A sweep from anywhere ends at a far end.
    sweep(&mut sweep(&mut (0..primary as u32)).into_iter().rev())
}
