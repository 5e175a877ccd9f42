//! The `sudoku_dlx._native` module: the only place that names PyO3.
//!
//! Doc comments on exported items are the docstrings that `help()` shows.

mod arguments;
mod array;
mod batch;
mod board;
mod errors;
mod exact_cover;
mod explaining;
mod generating;
mod grid;
mod interrupt;
mod leetcode;
mod puzzle;
mod reading;
mod solving;

/// The compiled core of sudoku_dlx. Import from the package, not from here.
#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::{
        batch::{Rows, solve_rows},
        exact_cover::{Cover, CoverSolutions},
        explaining::{find_steps, hardest_step},
        generating::{generate_grids, shuffle},
        grid::PyGrid,
        leetcode::{is_valid_sudoku, solve_sudoku},
        reading::PuzzleReader,
        solving::{
            Solutions, batch_effort, count_solutions, effort, find_conflicts, has_unique_solution,
            simd_level, solutions, solve,
        },
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
