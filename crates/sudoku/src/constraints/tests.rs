//! Equations against trying every way to fill their cells.

use dlx::random::Random;

use super::*;
use crate::grid::{DigitSet, Shape};

/// The digits of each cell that some way to fill them all has.
fn supported(equation: &Equation, peers: &Peers, sets: &[DigitSet]) -> Vec<DigitSet> {
    let mut ways = vec![vec![]];
    for set in sets {
        let longer =
            |way: &Vec<u8>| set.iter().map(|it| [&way[..], &[it]].concat()).collect::<Vec<_>>();
        ways = ways.iter().flat_map(longer).collect();
    }
    ways.retain(|way| {
        let terms = way.iter().zip(&equation.weights).map(|(&it, weight)| i32::from(it) * weight);
        let clashes = |a: usize| (0..a).any(|b| way[a] == way[b] && peers.are_peers(a, b));
        terms.sum::<i32>() == equation.total && !(0..way.len()).any(clashes)
    });
    (0..sets.len()).map(|cell| ways.iter().map(|way| way[cell]).collect()).collect()
}

/// An equation on the first few cells, their peers, and their candidates.
fn random_case(weights: &[i32], random: &mut Random) -> (Shape, Equation, Peers, Vec<DigitSet>) {
    let (size, count) = ([4, 9, 25][random.below(3)], 2 + random.below(4));
    let mut digit = || 1 + random.below(size) as u8;
    let sets: Vec<DigitSet> = (0..count).map(|_| (0..4).map(|_| digit()).collect()).collect();
    let weights: Vec<_> = (0..count).map(|_| weights[random.below(weights.len())]).collect();
    let total = weights.iter().map(|weight| weight * (1 + random.below(size) as i32)).sum();
    let group: Vec<_> = (0..count).filter(|_| random.below(3) > 0).collect();
    let equation = Equation { cells: (0..count).collect(), weights, total };
    (Shape::for_size(size).unwrap(), equation, Peers::new(count, [&group[..]]), sets)
}

#[test]
fn no_equation_prunes_a_possible_digit() {
    let mut random = Random::from_bytes(b"equations");
    for _ in 0..20_000 {
        let (shape, equation, peers, sets) = random_case(&[1, 1, 1, -1, -1, 2, -10], &mut random);
        let expected = supported(&equation, &peers, &sets);
        let mut grid = CandidateGrid::new(sets.clone(), vec![0; sets.len()]);
        let mut model = Model::new(shape, &peers, &[]);
        model.require(equation.clone());
        if model.into_constraints()[0].prune(&mut grid).is_err() {
            assert!(expected[0].is_empty(), "{equation:?} {sets:?}");
        } else {
            let mut pairs = expected.iter().zip(grid.sets());
            assert!(pairs.all(|(it, &kept)| it.is_within(kept)), "{equation:?} {sets:?}");
        }
    }
}

#[test]
fn a_sum_with_few_open_cells_prunes_every_other_digit() {
    let mut random = Random::from_bytes(b"sums");
    for _ in 0..20_000 {
        let (_, equation, peers, sets) = random_case(&[1, -1], &mut random);
        let mut grid = CandidateGrid::new(sets.clone(), vec![0; sets.len()]);
        if sets.len() <= 3
            && sets.iter().all(|set| set.len() > 1)
            && sum::Sum::new(equation.clone(), None, &peers).prune(&mut grid).is_ok()
        {
            assert_eq!(grid.sets(), supported(&equation, &peers, &sets), "{equation:?} {sets:?}");
        }
    }
}
