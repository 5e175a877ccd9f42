//! Any bytes give grids or errors, never a panic and never nothing. Each grid reads back, and the
//! two readers agree.

#![no_main]

#[path = "../../crates/reader/tests/agreement/mod.rs"]
mod agreement;

use reader::{AddedRules, Column, Reader, VariantReader};
use sudoku::grid::Shape;
use sudoku::grid::symbols::to_line;

fn puzzles(bytes: &[u8], shape: Shape, column: Option<Column>) -> Reader<'_> {
    Reader::new(bytes, shape, column, AddedRules::NONE, || Ok(()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    agreement::assert_agreement(bytes);
    // The length picks the options, so that ordinary files serve as seeds.
    let shape = Shape::usual().nth(bytes.len() % 16).unwrap_or(Shape::CLASSIC);
    let column = match bytes.len() % 7 {
        0 => Some(Column::Index(1)),
        1 => Some(Column::Name("puzzle".into())),
        _ => None,
    };
    assert!(VariantReader::new(bytes, column.clone(), false, || Ok(())).count() > 0);
    let _ = VariantReader::only(bytes, false, || Ok(()));
    let items: Vec<_> = puzzles(bytes, shape, column).collect();
    assert!(!items.is_empty());
    for grid in items.into_iter().flatten() {
        let line = to_line(grid.cells());
        assert_eq!(puzzles(line.as_bytes(), shape, None).only().ok(), Some(grid));
    }
});
