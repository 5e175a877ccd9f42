//! Random cages over a full grid. The order of every choice here is fixed for good: seeds depend on it.

use dlx::random::Random;

use crate::grid::{DigitSet, Grid};
use crate::puzzle::{Cage, Puzzle};

/// The sizes that cages aim for, each as often as it is listed.
const SIZES: [usize; 10] = [2, 2, 2, 2, 3, 3, 3, 4, 4, 5];

/// Connected cages, with no repeats, on every cell that a template leaves uncaged.
#[derive(Clone)]
pub struct Tiling<'a> {
    solution: &'a Grid,
    cages: Vec<Vec<usize>>,
}

impl<'a> Tiling<'a> {
    pub fn new(template: &Puzzle, solution: &'a Grid, random: &mut Random) -> Self {
        let mut free: Vec<_> = (0..solution.cells().len()).collect();
        template.cages().iter().for_each(|cage| free.retain(|cell| !cage.cells.contains(cell)));
        let mut tiling = Self { solution, cages: Vec::new() };
        tiling.lay(free, random);
        tiling
    }

    /// In the order of their first cells.
    pub fn cages(&self) -> Vec<Cage> {
        let mut cages = self.cages.clone();
        cages.iter_mut().for_each(|cells| cells.sort_unstable());
        cages.sort_unstable();
        let total = |cells: &[usize]| self.digits(cells).iter().map(u32::from).sum();
        cages.into_iter().map(|cells| Cage { total: total(&cells), cells }).collect()
    }

    /// Replaces the cages that hold a cell or its neighbours.
    pub fn lay_again_round(&mut self, cell: usize, random: &mut Random) {
        let cages = std::mem::take(&mut self.cages).into_iter();
        let (near, far): (Vec<_>, _) =
            cages.partition(|it| it.contains(&cell) || self.touches(it, cell));
        self.cages = far;
        self.lay(near.concat(), random);
    }

    fn lay(&mut self, mut free: Vec<usize>, random: &mut Random) {
        random.shuffle(&mut free);
        // Starting where there is least room leaves fewest cells on their own.
        let room = |tiling: &Self, free: &[usize], cell| {
            free.iter().filter(|&&it| tiling.touches(&[it], cell)).count()
        };
        while let Some(start) = (0..free.len()).min_by_key(|&place| room(self, &free, free[place]))
        {
            let mut cage = vec![free.remove(start)];
            for _ in 1..SIZES[random.below(SIZES.len())] {
                let next = free.iter().position(|&cell| self.may_join(&cage, cell));
                cage.extend(next.map(|place| free.remove(place)));
            }
            // A cage of one cell would be a given in disguise.
            let hosts = (0..self.cages.len())
                .filter(|&it| cage.len() == 1 && self.may_join(&self.cages[it], cage[0]));
            match hosts.min_by_key(|&host| self.cages[host].len()) {
                Some(host) => self.cages[host].push(cage[0]),
                None => self.cages.push(cage),
            }
        }
    }

    fn may_join(&self, cage: &[usize], cell: usize) -> bool {
        self.touches(cage, cell) && !self.digits(cage).contains(self.solution.cells()[cell])
    }

    fn touches(&self, cells: &[usize], cell: usize) -> bool {
        let shape = self.solution.shape();
        let (row, col) = shape.position(cell);
        cells
            .iter()
            .map(|&it| shape.position(it))
            .any(|it| it.0.abs_diff(row) + it.1.abs_diff(col) == 1)
    }

    fn digits(&self, cells: &[usize]) -> DigitSet {
        cells.iter().map(|&cell| self.solution.cells()[cell]).collect()
    }
}
