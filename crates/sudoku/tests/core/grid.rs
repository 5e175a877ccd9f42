use dlx::stop::Stop;
use proptest::prelude::*;
use sudoku::grid::{Candidates, CellSet, DigitSet, Draft, Grid, Shape, classic};
use sudoku::puzzle::{Puzzle, Rules};
use sudoku::solve::{Engine, Solver};

use crate::oracle;
use crate::strategies::{board, seeded};

#[test]
fn a_cell_is_in_just_the_units_that_it_names() {
    let shapes = (2..=12).flat_map(|rows| (2..=12).filter_map(move |cols| Shape::new(rows, cols)));
    for shape in shapes {
        for unit in shape.units() {
            let members =
                (0..shape.cell_count()).filter(|&cell| shape.units_of(cell).contains(&unit));
            assert!(shape.geometry().cells_of(unit).eq(members), "{unit:?} of {shape:?}");
            assert_eq!(shape.unit_numbered(shape.number_of(unit)), unit);
        }
    }
}

#[test]
fn peers_agree_with_the_oracle() {
    for cell in 0..81 {
        let expected: CellSet = (0..81).filter(|&other| oracle::are_peers(cell, other)).collect();
        assert_eq!(classic::peers(cell), expected);
    }
}

#[test]
fn candidates_keep_a_puzzle_out_of_the_classic_engines_and_are_obeyed() {
    let empty = Puzzle::from(Grid::empty(Shape::CLASSIC));
    let mut allowed = vec![DigitSet::up_to(9); 81];
    allowed[0] = DigitSet::of(7);
    let narrowed =
        Puzzle::variant(empty.givens().clone(), Rules { allowed, ..Rules::default() }).unwrap();
    assert!(empty.as_classic().is_some() && narrowed.as_classic().is_none());
    let mut solver = Solver::new(&narrowed, Engine::Auto);
    assert_eq!(solver.advance(&mut Stop::never()), Ok(true));
    assert_eq!(solver.solution().cells()[0], 7);
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn candidates_and_singles_agree_with_the_oracle(board in board()) {
        let (draft, solutions) = (Draft::new(&board.into()), oracle::solutions(&board, 5));
        for cell in 0..81 {
            let fitting = (1..=9).filter(|&digit| board[cell] == 0 && oracle::fits(&board, cell, digit));
            prop_assert_eq!(draft.candidates(cell), fitting.collect());
            if let Some(digit) = draft.single(cell) {
                prop_assert!(solutions.iter().all(|solution| solution[cell] == digit));
            }
        }
    }
}
