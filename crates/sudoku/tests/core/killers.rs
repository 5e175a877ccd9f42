//! Pruning has vector code, so it is tested here too, where emulated CPUs run it.

use dlx::stop::Stop;
use proptest::prelude::*;
use sudoku::grid::Cells;
use sudoku::puzzle::{Cage, Puzzle, Rules};
use sudoku::solve::{Engine, Solver};

use crate::oracle;
use crate::strategies::{full_grid, seeded, some_of};

fn total(grid: &Cells, cells: &[usize]) -> u32 {
    cells.iter().map(|&cell| u32::from(grid[cell])).sum()
}

fn differ(grid: &Cells, cells: &[usize]) -> bool {
    cells.iter().all(|&a| cells.iter().all(|&b| a == b || grid[a] != grid[b]))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_engine_agrees_with_the_oracle(
        full in full_grid(), blanks in some_of(81, 46..52), length in 2..6_usize,
    ) {
        let mut board = full;
        blanks.iter().for_each(|&cell| board[cell] = 0);
        // Runs in reading order, so that some turn the corner at the end of a row.
        let runs = Vec::from_iter(0..81);
        let runs = runs.chunks(length).filter(|cells| differ(&full, cells));
        let cages = Vec::from_iter(runs.map(|it| Cage { total: total(&full, it), cells: it.into() }));
        let mut expected = oracle::solutions(&board, usize::MAX);
        expected.retain(|grid| {
            cages.iter().all(|it| total(grid, &it.cells) == it.total && differ(grid, &it.cells))
        });
        expected.sort_unstable();
        let puzzle = Puzzle::variant(board.into(), Rules { cages, ..Rules::default() }).unwrap();
        for engine in [Engine::Auto, Engine::Dlx, Engine::Links] {
            let (mut solver, mut found) = (Solver::new(&puzzle, engine), Vec::<Cells>::new());
            while solver.advance(&mut Stop::never()) == Ok(true) {
                found.push(solver.solution().cells().try_into().unwrap());
            }
            found.sort_unstable();
            prop_assert_eq!(&found, &expected);
        }
    }
}
