//! A plain line costs no memory but that of its grid.

#[path = "../../dlx/tests/counting/mod.rs"]
mod counting;

use reader::{AddedRules, Reader};
use sudoku::grid::Shape;

#[test]
fn a_plain_line_allocates_only_its_grid() {
    let text = format!("1{}2\n", ".".repeat(79)).repeat(20_000);
    let mut puzzles =
        Reader::new(text.as_bytes(), Shape::CLASSIC, None, AddedRules::NONE, || Ok(()));
    assert!(puzzles.nth(9_999).is_some());
    let before = counting::allocations();
    assert_eq!(puzzles.flatten().count(), 10_000);
    assert!((9_900..=10_010).contains(&(counting::allocations() - before)));
}
