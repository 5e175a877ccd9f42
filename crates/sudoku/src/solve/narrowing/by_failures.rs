//! Where to guess among clues of any kinds: where the dead ends have been.
//!
//! Each dead end adds weight to the cells of the constraint that failed, or to the digit that a
//! house had no place for. The best guess has most weight for the fewest ways to go on.

use super::choice::Choice;
use crate::grid::{DigitSet, Tally};
use crate::prune::Pruner;

/// What a constraint shares among its cells at the start, and each time that it fails.
const FIRST_WEIGHT: f32 = 16.0;
const FAILURE_WEIGHT: f32 = 4.0;
/// What a digit with no place gains: at first, more after each dead end, and at most. Some puzzles
/// fall only to placing one digit throughout, and it takes many dead ends to tell them.
const DIGIT_WEIGHT: (f32, f32, f32) = (4.0, 0.01, 32.0);

pub struct ByFailures {
    weights: Vec<f32>,
    houses: Vec<WeightedHouse>,
    digit_weight: f32,
    /// Room for the score of each cell.
    scores: Vec<f32>,
}

struct WeightedHouse {
    cells: Vec<usize>,
    /// Each digit that has lacked a place here, with its weight, heaviest first.
    digits: Vec<(DigitSet, f32)>,
}

impl ByFailures {
    pub fn new(pruner: &Pruner) -> Self {
        let mut weights = vec![0.01; pruner.grid.sets().len()];
        pruner.scopes().for_each(|scope| share(&mut weights, scope, FIRST_WEIGHT));
        let house = |cells: &[usize]| WeightedHouse { cells: cells.to_vec(), digits: Vec::new() };
        let houses = pruner.houses().map(house).collect();
        Self { scores: weights.clone(), weights, houses, digit_weight: DIGIT_WEIGHT.0 }
    }

    #[inline(always)]
    pub fn blame(&mut self, guessed: usize, pruner: &Pruner) {
        self.weights[guessed] += 1.0;
        self.digit_weight = (self.digit_weight + DIGIT_WEIGHT.1).min(DIGIT_WEIGHT.2);
        let Some(number) = pruner.last_run() else { return };
        let Some(house) = pruner.house_of(number) else {
            return share(&mut self.weights, pruner.constraint(number).cells(), FAILURE_WEIGHT);
        };
        let WeightedHouse { cells, digits } = &mut self.houses[house];
        share(&mut self.weights, cells, 1.0);
        let strike = |left, &cell: &usize| left - pruner.grid.get(cell);
        for digit in
            cells.iter().fold(DigitSet::up_to(cells.len()), strike).iter().map(DigitSet::of)
        {
            match digits.iter_mut().find(|known| known.0 == digit) {
                Some((_, weight)) => *weight += self.digit_weight,
                None => digits.push((digit, self.digit_weight)),
            }
        }
        digits.sort_by(|a, b| b.1.total_cmp(&a.1));
    }

    #[inline(always)]
    pub fn choose(&mut self, sets: &[DigitSet]) -> Option<Choice> {
        let mut best = 0;
        for ((score, &weight), set) in self.scores.iter_mut().zip(&self.weights).zip(sets) {
            *score = if set.len() > 1 { score_of(weight, set.len()) } else { 0.0 };
            // Positive floats are ordered as their bits are, and integers make vector code.
            best = best.max(score.to_bits());
        }
        let cell = self.scores.iter().position(|it| it.to_bits() == best).filter(|_| best > 0)?;
        let (mut choice, mut best) = (Choice::lower_half(cell, sets[cell]), f32::from_bits(best));
        for WeightedHouse { cells, digits } in &self.houses {
            // A digit that is still to be placed has two places or more.
            let hopeful =
                &digits[..digits.iter().take_while(|it| score_of(it.1, 2) > best).count()];
            if hopeful.is_empty() {
                continue;
            }
            let unplaced = cells.iter().map(|&cell| sets[cell]).collect::<Tally>().twice;
            for &(digit, weight) in hopeful.iter().filter(|it| it.0.meets(unplaced)) {
                let places = cells.iter().copied().filter(|&cell| sets[cell].meets(digit));
                let score = score_of(weight, places.clone().count());
                if score > best {
                    let cell = places.max_by_key(|&cell| self.scores[cell].to_bits())?;
                    (choice, best) = (Choice { cell, digits: digit }, score);
                }
            }
        }
        Some(choice)
    }
}

#[inline(always)]
fn score_of(weight: f32, ways: usize) -> f32 {
    let ways = ways as i32 as f32;
    weight / (ways * ways)
}

#[inline(always)]
fn share(weights: &mut [f32], cells: &[usize], weight: f32) {
    let each = weight / cells.len() as f32;
    cells.iter().for_each(|&cell| weights[cell] += each);
}
