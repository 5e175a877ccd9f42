//! The `sudoku_dlx._native` module: the only place that names PyO3.
//!
//! Doc comments on exported items are the docstrings that `help()` shows.

mod arguments;
mod array;
mod batch;
mod blanks;
mod cells;
mod columns;
mod errors;
mod exact_cover;
mod explaining;
mod faults;
mod forms;
mod generating;
mod grid;
mod intake;
mod interrupt;
mod leetcode;
mod lists;
mod package;
mod probing;
mod puzzle;
mod reading;
mod recipe;
mod shield;
mod solving;
mod steps;
mod stored_steps;
mod tracing;
mod variant;
mod wording;

/// The compiled core of sudoku_dlx. Import from the package, not from here.
#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::{
        batch::{SolvedRows, solve_rows},
        columns::{canonical, canonical_rows, grade_rows, rate_rows},
        exact_cover::{Cover, CoverSolutions},
        explaining::{find_hint, find_steps, hardest_step, solve_for_hint, technique_names},
        generating::{generate_grids, shuffle},
        grid::{PyGrid, empty_grid, solved_from},
        leetcode::{is_valid_sudoku, solve_sudoku},
        reading::PuzzleReader,
        solving::{
            Solutions, batch_effort, count_solutions, effort, find_candidates, find_conflicts,
            has_unique_solution, simd_level, solutions, solve, unit_cells,
        },
        stored_steps::upgrade_step,
        tracing::trace_puzzle,
        variant::{PyVariant, refuse_variant, rule_groups, rule_names},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
