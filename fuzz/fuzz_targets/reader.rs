//! Any bytes give grids or errors, never a panic and never nothing; and each grid reads back.

#![no_main]

use sudoku::grid::Shape;
use reader::{Column, Reader, VariantReader, to_line};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the options, so that ordinary files serve as seeds.
    let shape = Shape::usual().nth(bytes.len() % 16).unwrap_or(Shape::CLASSIC);
    let column = match bytes.len() % 7 {
        0 => Some(Column::Index(1)),
        1 => Some(Column::Name("puzzle".into())),
        _ => None,
    };
    assert!(VariantReader::new(bytes, column.clone(), || Ok(())).count() > 0);
    let items: Vec<_> = Reader::new(bytes, shape, column).collect();
    assert!(!items.is_empty());
    for grid in items.into_iter().flatten() {
        let line = to_line(grid.cells());
        assert_eq!(Reader::new(line.as_bytes(), shape, None).only().ok(), Some(grid));
    }
});
