//! Rules that keep some pairs of digits from standing side by side, unless a clue says that they do.

use std::collections::HashSet;

use super::Clue;
use super::kinds::{difference, ratio, sum};
use crate::constraints::{Model, Relation};
use crate::grid::{Grid, Shape, UnitKind};

/// The digits that may not be neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ban {
    /// Those that differ by 1.
    Consecutive,
    /// A digit and its double.
    Double,
    /// Those that add up to 5 or 10.
    FiveOrTen,
}

impl Ban {
    fn forbids(self, a: i32, b: i32) -> bool {
        match self {
            Self::Consecutive => (a - b).abs() == 1,
            Self::Double => a.max(b) == 2 * a.min(b),
            Self::FiveOrTen => a + b == 5 || a + b == 10,
        }
    }

    fn is_lifted_by(self, clue: &Clue) -> bool {
        match self {
            Self::FiveOrTen => clue.name() == sum::KIND.name && clue.cells.len() == 2,
            _ => [difference::KIND.name, ratio::KIND.name].contains(&clue.name()),
        }
    }

    /// The rows and columns, cut wherever a clue lifts the ban.
    fn runs(self, clues: &[Clue], shape: Shape) -> Vec<Vec<usize>> {
        let pairs =
            clues.iter().filter(|it| self.is_lifted_by(it)).flat_map(|it| it.cells.windows(2));
        let lifted: HashSet<_> = pairs.map(|it| (it[0].min(it[1]), it[0].max(it[1]))).collect();
        let mut runs = Vec::new();
        for line in shape.units().filter(|unit| unit.kind != UnitKind::Box) {
            let cells: Vec<_> = shape.geometry().cells_of(line).collect();
            runs.extend(cells.chunk_by(|&a, &b| !lifted.contains(&(a, b))).map(<[_]>::to_vec));
        }
        runs
    }

    /// Gives a model the constraints that it comes to, beside these clues.
    pub fn state(self, clues: &[Clue], model: &mut Model) {
        let relation = Relation::new(model.shape.size(), |a, b| a != b && !self.forbids(a, b));
        self.runs(clues, model.shape).iter().for_each(|cells| model.relate(cells, &relation));
    }

    /// Each pair of givens that breaks it.
    pub fn broken_pairs(self, clues: &[Clue], givens: &Grid) -> Vec<Vec<usize>> {
        let is_broken = |pair: &&[usize]| {
            let [a, b] = [pair[0], pair[1]].map(|cell| i32::from(givens.cells()[cell]));
            a != 0 && b != 0 && self.forbids(a, b)
        };
        let runs = self.runs(clues, givens.shape());
        runs.iter().flat_map(|run| run.windows(2)).filter(is_broken).map(<[_]>::to_vec).collect()
    }
}
