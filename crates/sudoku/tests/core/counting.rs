use dlx::simd::{self, Level};
use dlx::stop::Stop;
use proptest::prelude::*;
use sudoku::grid::{Cells, Grid};
use sudoku::solve::Engine;
use sudoku::solve::counting::Counter;
use sudoku::solve::planes::counting::PlaneCount;

use crate::oracle::{self, HARD};
use crate::strategies::{board, seeded};

/// Counts in many short goes, each of which must resume the last.
fn count(board: &Cells, engine: Engine, limit: u64, level: Level) -> u64 {
    let mut counter = Counter::new(&Grid::from(*board).into(), engine, limit, level);
    std::iter::repeat_with(|| counter.run(&mut Stop::after(Stop::INTERVAL)))
        .flatten()
        .next()
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn remembered_counts_agree_with_the_oracle(mut board in board(), row in 0..9_usize) {
        board[9 * row..][..9].fill(0);
        let expected = oracle::solutions(&board, 500).len() as u64;
        for (name, level) in simd::levels() {
            let found = PlaneCount::new(&board, level).run(500, u64::MAX, &mut Stop::never());
            prop_assert_eq!(found, Ok(Some(expected)), "{}", name);
        }
    }
}

#[test]
fn a_large_count_resumes_and_keeps_to_its_limit() {
    let mut board = oracle::cells(HARD);
    board[63..].iter_mut().filter(|digit| **digit != 0).take(3).for_each(|digit| *digit = 0);
    let all = count(&board, Engine::Links, u64::MAX, simd::level());
    assert!(all > 10_000, "{all} is too few to need the table");
    for (name, level) in simd::levels() {
        for limit in [0, 1, 256, 1025, all - 1, all, all + 1, u64::MAX] {
            assert_eq!(count(&board, Engine::Auto, limit, level), all.min(limit), "{name}");
        }
    }
}

#[test]
fn a_count_gives_up_only_when_it_finds_nothing() {
    let run = |board: &Cells, patience| {
        PlaneCount::new(board, simd::level()).run(100_000, patience, &mut Stop::never()).unwrap()
    };
    assert_eq!(run(&oracle::cells(HARD), 10), None);
    assert_eq!(run(&[0; 81], 1000), Some(100_000));
}
