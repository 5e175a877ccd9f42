//! The `sudoku_dlx._native` module: the only crate that names PyO3. `docs/architecture.md` is the map.
//!
//! Each of its parts imports only those listed above it.

mod faults;

mod wording;

mod runtime;

mod convert;

mod api;

/// The compiled core of sudoku_dlx. Import from the package, not from here.
#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::api::{
        batch::{SolvedRows, solve_rows},
        columns::{canonical, canonical_rows, grade_rows, rate_rows},
        exact_cover::{Cover, CoverSolutions},
        explaining::{find_hint, find_steps, hardest_step, solve_for_hint, technique_names},
        generating::{generate_grids, generate_variants, shuffle},
        grid::{empty_grid, filled_grid, givens_grid, solved_from},
        leetcode::{is_valid_sudoku, solve_sudoku},
        reading::PuzzleReader,
        reading_variants::{LeftOut, VariantReader, starts_variant, stated_marks, stated_variant},
        solving::{
            Solutions, batch_effort, count_solutions, effort, find_candidates, find_conflicts,
            has_unique_solution, simd_level, solutions, solve, unit_cells,
        },
        stored_steps::upgrade_step,
        tracing::trace_puzzle,
        variant::{clue_figures, refuse_variant, rule_groups, rule_names},
    };
    #[pymodule_export]
    use super::convert::classes::{PyGrid, PyVariant};

    #[pymodule_export]
    const MOST_MOVES: usize = dlx::exact_cover::MOST_MOVES;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
