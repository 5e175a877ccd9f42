//! Emptying a full grid for as long as it keeps one solution.

use super::sheet::Sheet;
use super::symmetry::Symmetry;
use crate::grid::{Cells, DigitSet, Grid, Unit, UnitKind};
use crate::random::Random;
use crate::simd;
use crate::solve::{Engine, Solver, planes};
use crate::stop::{Stop, Stopped};

/// Tries once to blank each cell, in random order, together with its images under the symmetry.
///
/// Up to 9x9, what is left is minimal. Above that, proving uniqueness can take hours, so a cell
/// goes only if singles alone still solve the puzzle.
pub fn carve(
    mut sheet: Sheet,
    symmetry: Option<Symmetry>,
    random: &mut Random,
    stop: &mut Stop,
) -> Result<Grid, Stopped> {
    let (shape, mut orbit) = (sheet.shape, Vec::new());
    for cell in random.permutation(shape.cell_count()) {
        let image = |&at: &usize| {
            symmetry.map(|symmetry| symmetry.image(at, shape.size())).filter(|&next| next != cell)
        };
        orbit.clear();
        orbit.extend(std::iter::successors(Some(cell), image).map(|at| (at, sheet.cells()[at])));
        if orbit.iter().any(|&(other, _)| other < cell) {
            continue;
        }
        orbit.iter().for_each(|&(at, _)| sheet.set(at, 0));
        if !is_still_unique(&sheet, &orbit, stop)? {
            orbit.iter().for_each(|&(at, digit)| sheet.set(at, digit));
        }
    }
    Ok(sheet.to_grid())
}

/// Whether a puzzle that had one solution still does, now that `removed` are blank.
fn is_still_unique(
    sheet: &Sheet,
    removed: &[(usize, u8)],
    stop: &mut Stop,
) -> Result<bool, Stopped> {
    stop.spend(4)?;
    if removed.iter().all(|&(cell, digit)| is_single(sheet, cell, digit)) {
        return Ok(true);
    }
    if let Ok(cells) = <&Cells>::try_from(sheet.cells()) {
        // Any other solution must differ in one of the cells just removed.
        for &(cell, digit) in removed {
            let mut search = planes::Search::new(cells, simd::level());
            search.forbid(cell, digit);
            if search.advance(stop)? {
                return Ok(false);
            }
        }
        return Ok(true);
    }
    if sheet.shape.size() > 9 {
        return falls_to_singles(sheet.clone(), stop);
    }
    let mut count = 0;
    Solver::new(&sheet.to_grid(), Engine::Links).count_up_to(2, &mut count, stop)?;
    Ok(count == 1)
}

/// Whether a candidate is the only one of its cell, or its digit's only place in some unit.
fn is_single(sheet: &Sheet, cell: usize, digit: u8) -> bool {
    let shape = sheet.shape;
    let is_rival = |other: usize| {
        (other != cell) & (sheet.cells()[other] == 0) & sheet.candidates(other).contains(digit)
    };
    let mut units = UnitKind::ALL
        .into_iter()
        .zip(shape.unit_indexes(cell))
        .map(|(kind, index)| Unit { kind, index });
    sheet.candidates(cell) == DigitSet::of(digit)
        || units.any(|unit| !shape.cells_of(unit).any(is_rival))
}

fn falls_to_singles(mut sheet: Sheet, stop: &mut Stop) -> Result<bool, Stopped> {
    let mut blanks: Vec<_> =
        (0..sheet.shape.cell_count()).filter(|&cell| sheet.cells()[cell] == 0).collect();
    loop {
        let before = blanks.len();
        stop.spend(4 * before)?;
        blanks.retain(|&cell| {
            let single =
                sheet.candidates(cell).iter().find(|&digit| is_single(&sheet, cell, digit));
            single.map(|digit| sheet.set(cell, digit)).is_none()
        });
        if blanks.is_empty() || blanks.len() == before {
            return Ok(blanks.is_empty());
        }
    }
}
