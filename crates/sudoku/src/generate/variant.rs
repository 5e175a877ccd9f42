//! Giving a variant one solution.
//!
//! As for classic puzzles, the engines are asked only whether a solution exists. Those that they
//! find merely spare questions whose answer is yes.

use dlx::random::Random;
use dlx::stop::{Stop, Stopped};

use super::tiling::Tiling;
use crate::grid::{DigitSet, Grid};
use crate::puzzle::Puzzle;
use crate::solve::{Engine, Solver};

/// The times that a killer's cages are laid afresh round a given, in the hope of sparing it.
const MOST_RETILINGS: usize = 200;

/// The template with givens added until it has one solution, none of which can be spared; or `None`
/// if it has no solution. With `is_caged`, cages are first laid on every cell that has none.
pub fn generate_variant(
    template: &Puzzle,
    is_caged: bool,
    mut random: Random,
    stop: &mut Stop,
) -> Result<Option<Puzzle>, Stopped> {
    let Some(solution) = random_solution(template, &mut random, stop)? else { return Ok(None) };
    let mut tiling = is_caged.then(|| Tiling::new(template, &solution, &mut random));
    let rules = tiling.as_ref().map_or(template.clone(), |it| template.with_cages(it.cages()));
    let mut added = random.permutation(solution.cells().len());
    added.retain(|&cell| template.givens().cells()[cell] == 0);
    let mut proposal = Proposal { rules, solution: &solution, added };
    proposal.spare_givens(stop)?;
    for _ in 0..MOST_RETILINGS {
        let Some(tiling) = tiling.as_mut().filter(|_| !proposal.added.is_empty()) else { break };
        let mut other = tiling.clone();
        other.lay_again_round(proposal.added[random.below(proposal.added.len())], &mut random);
        let (rules, added) = (template.with_cages(other.cages()), proposal.added.clone());
        let mut rival = Proposal { rules, solution: &solution, added };
        if rival.is_unique(stop)? {
            rival.spare_givens(stop)?;
            (proposal, *tiling) = (rival, other);
        }
    }
    Ok(Some(proposal.puzzle()))
}

/// Gives each cell, in random order, a random digit of those that leave a solution.
fn random_solution(
    template: &Puzzle,
    random: &mut Random,
    stop: &mut Stop,
) -> Result<Option<Grid>, Stopped> {
    let Some(mut witness) = any_solution(template, stop)? else { return Ok(None) };
    let mut puzzle = template.clone();
    for cell in random.permutation(witness.cells().len()) {
        let mut digits: Vec<_> = puzzle.candidates()[cell].iter().collect();
        random.shuffle(&mut digits);
        let known = witness.cells()[cell];
        for digit in digits.into_iter().take_while(|&digit| digit != known) {
            if let Some(found) = any_solution(&puzzle.with_givens([(cell, digit)]), stop)? {
                witness = found;
                break;
            }
        }
        puzzle = puzzle.with_givens([(cell, witness.cells()[cell])]);
    }
    Ok(Some(witness))
}

fn any_solution(puzzle: &Puzzle, stop: &mut Stop) -> Result<Option<Grid>, Stopped> {
    let mut solver = started(puzzle, stop)?;
    Ok(solver.advance(stop)?.then(|| solver.solution()))
}

/// Setting a search up is most of the work here, so it is metered too.
fn started(puzzle: &Puzzle, stop: &mut Stop) -> Result<Solver, Stopped> {
    stop.poll()?;
    Ok(Solver::new(puzzle, Engine::Auto))
}

/// Some rules, and the cells of one of their solutions that are given as well.
struct Proposal<'a> {
    rules: Puzzle,
    solution: &'a Grid,
    added: Vec<usize>,
}

impl Proposal<'_> {
    fn puzzle(&self) -> Puzzle {
        self.rules.with_givens(self.added.iter().map(|&cell| (cell, self.solution.cells()[cell])))
    }

    fn is_unique(&self, stop: &mut Stop) -> Result<bool, Stopped> {
        let mut count = 0;
        started(&self.puzzle(), stop)?.count_up_to(2, &mut count, stop)?;
        Ok(count == 1)
    }

    /// Tries to do without each given of a unique puzzle. A second solution would differ there.
    fn spare_givens(&mut self, stop: &mut Stop) -> Result<(), Stopped> {
        for place in (0..self.added.len()).rev() {
            let cell = self.added.remove(place);
            let others = self.puzzle().ruling_out(cell, DigitSet::of(self.solution.cells()[cell]));
            if any_solution(&others, stop)?.is_some() {
                self.added.insert(place, cell);
            }
        }
        Ok(())
    }
}
