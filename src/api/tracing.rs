//! Recorded searches as plain Python data.

use std::time::Instant;

use dlx::exact_cover::{Entry, Move, Recording};
use dlx::stop::{Stop, Stopped};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use sudoku::encoding::{Item, Placement};
use sudoku::prune::Depth;
use sudoku::solve::pruning_veto::pruning_search;

use crate::convert::classes::PyGrid;
use crate::convert::{arguments, puzzle};
use crate::runtime::interrupt;
use crate::wording::names::group_kind;

/// A matrix with more options or items than this is too large to draw.
const LARGEST_MATRIX: usize = 100;

/// Whether it is an undo, then the other fields of a [`Move`] in order.
type RawMove = (bool, u32, u32, u32, Option<u32>, Vec<u32>);

/// Becomes a dict.
#[derive(IntoPyObject)]
pub struct RawRecording {
    moves: Vec<RawMove>,
    placements: u64,
    backtracks: u64,
    guesses: u64,
    /// `None` if time ran out.
    is_solved: Option<bool>,
    dead_item: Option<u32>,
    /// Each option's items and colours, if the problem is small.
    matrix: Option<Vec<Vec<(u32, u32)>>>,
}

/// Each option's items and colours, unless that is too much to draw.
pub fn small_matrix(
    items: usize,
    options: impl Iterator<Item = impl AsRef<[Entry]>>,
) -> Option<Vec<Vec<(u32, u32)>>> {
    let raw = |entries: &[Entry]| entries.iter().map(|entry| (entry.item, entry.color)).collect();
    let rows: Vec<_> = options.take(LARGEST_MATRIX + 1).map(|it| raw(it.as_ref())).collect();
    (rows.len().max(items) <= LARGEST_MATRIX).then_some(rows)
}

/// Runs a search that records itself. Running out of time is an outcome here, and no error.
pub fn record(
    limit: &Bound<PyAny>,
    timeout: Option<f64>,
    matrix: Option<Vec<Vec<(u32, u32)>>>,
    search: impl FnOnce(&mut Recording, &mut Stop) -> Result<bool, Stopped> + Send,
) -> PyResult<RawRecording> {
    let mut recording = Recording::new(arguments::amount("limit", limit, 0)?, matrix.is_some());
    let (timeout, start) = (arguments::timeout(timeout)?, Instant::now());
    let is_late = || timeout.is_some_and(|timeout| start.elapsed() >= timeout);
    let is_solved = interrupt::detached(limit.py(), None, |stop| {
        stop.unless(is_late, |stop| search(&mut recording, stop))
    })?;
    let Recording { moves, placements, backtracks, guesses, dead_item, .. } = recording;
    let raw = |it: Move| (it.is_undo, it.option, it.item, it.choices, it.dead_item, it.hidden);
    let moves = moves.into_iter().map(raw).collect();
    Ok(RawRecording { moves, placements, backtracks, guesses, is_solved, dead_item, matrix })
}

type RawSudokuTrace<'py> =
    (RawRecording, PyGrid, Vec<(usize, usize, u8)>, Vec<Bound<'py, PyAny>>, usize);

/// Return the recording, the givens, what each option and item stands for, and the primary items' count.
#[pyfunction]
pub fn trace_puzzle<'py>(
    puzzle: &Bound<'py, PyAny>,
    limit: &Bound<'py, PyAny>,
    timeout: Option<f64>,
) -> PyResult<RawSudokuTrace<'py>> {
    let (py, (puzzle, _)) = (puzzle.py(), puzzle::read(puzzle)?);
    let (shape, (mut search, placements)) =
        (puzzle.shape(), pruning_search(&puzzle, Depth::Stated));
    let items = Item::all(&puzzle);
    let primary = items.partition_point(|item| !matches!(item, Item::NoRepeat(..)));
    let untagged = |mut entries: Vec<Entry>| {
        entries.retain(|entry| (entry.item as usize) < items.len());
        entries
    };
    let matrix = small_matrix(items.len(), search.links().options().map(untagged));
    let recording =
        record(limit, timeout, matrix, |recording, stop| search.advance_observed(recording, stop))?;
    let option = |Placement { cell, digit }| {
        let (row, col) = shape.position(cell.into());
        (row, col, digit)
    };
    let item = |item| match item {
        Item::Cell(cell) => {
            let (row, col) = shape.position(cell);
            ("cell", row, col).into_bound_py_any(py)
        }
        Item::Digit(group, digit) | Item::NoRepeat(group, digit) => {
            (group_kind(group.kind), group.index, digit).into_bound_py_any(py)
        }
    };
    let options = placements.into_iter().map(option).collect();
    let items = items.into_iter().map(item).collect::<PyResult<_>>()?;
    Ok((recording, puzzle.givens().clone().into(), options, items, primary))
}
