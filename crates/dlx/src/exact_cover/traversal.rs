//! An order of the items in which a search meets the same remainders again and again.
//!
//! Two partial solutions leave the same remainder if they agree along the front between the items
//! dealt with and the rest. A breadth-first traversal from a far end keeps that front short.

use super::matrix::Entry;
use super::problem::Problem;

/// A problem's items and options, in the order of a traversal.
pub struct Traversal {
    /// The primary item at each *place*.
    pub order: Vec<u32>,
    /// Each option's *rank*, when they are sorted by the first place that they hold.
    pub ranks: Vec<u32>,
    /// The first rank of the options that start at each place, and then the number of options.
    pub first_ranks: Vec<u32>,
    /// The last place that each option holds.
    pub last_places: Vec<u32>,
}

impl Traversal {
    pub fn new(problem: &Problem) -> Self {
        let order = breadth_first_order(problem);
        let mut places = vec![0; order.len()];
        (0..).zip(&order).for_each(|(place, &item)| places[item as usize] = place);
        let span = |option: &[Entry]| {
            let held = option.iter().filter_map(|entry| places.get(entry.item as usize));
            held.fold((u32::MAX, 0), |(first, last), &place| (first.min(place), last.max(place)))
        };
        let (first_places, last_places): (Vec<_>, Vec<_>) = problem.options().map(span).unzip();
        let mut sorted: Vec<_> = (0..first_places.len()).collect();
        sorted.sort_by_key(|&option| first_places[option]);
        let mut ranks = vec![0; sorted.len()];
        (0..).zip(&sorted).for_each(|(rank, &option)| ranks[option] = rank);
        let first_ranks = (0..=order.len() as u32)
            .map(|place| sorted.partition_point(|&option| first_places[option] < place) as u32)
            .collect();
        Self { order, ranks, first_ranks, last_places }
    }
}

fn breadth_first_order(problem: &Problem) -> Vec<u32> {
    let (primary, secondary) = problem.item_counts();
    let options: Vec<_> = problem.options().collect();
    let mut holders = vec![Vec::new(); primary + secondary];
    for (number, option) in options.iter().enumerate() {
        option.iter().for_each(|entry| holders[entry.item as usize].push(number));
    }
    let traverse = |starts: &mut dyn Iterator<Item = u32>| {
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
    // A traversal from anywhere ends at a far end.
    traverse(&mut traverse(&mut (0..primary as u32)).into_iter().rev())
}
