use std::collections::BTreeSet;

use dlx::simd;
use dlx::stop::{Stop, Stopped};
use proptest::prelude::*;
use sudoku::grid::{Cells, Shape};
use sudoku::solve::{Engine, Solver};
use sudoku::validate;

use crate::oracle::{self, HARD};
use crate::strategies::{board, seeded};

const LIMIT: usize = 40;

fn first_solutions(mut solver: Solver) -> Vec<Cells> {
    let next = || {
        solver
            .advance(&mut Stop::never())
            .unwrap()
            .then(|| solver.solution().cells().try_into().unwrap())
    };
    std::iter::from_fn(next).take(LIMIT).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_engine_and_level_agrees_with_the_oracle(board in board()) {
        let expected = oracle::solutions(&board, LIMIT);
        assert_eq!(validate::is_valid(Shape::CLASSIC, &board), oracle::is_valid(&board));

        let mut answers = Vec::new();
        for engine in [Engine::Dlx, Engine::Auto, Engine::Links] {
            let by_level: Vec<_> = simd::levels()
                .iter()
                .map(|&(_, level)| first_solutions(Solver::classic(&board, engine, level)))
                .collect();
            assert!(
                by_level.iter().all(|found| *found == by_level[0]),
                "levels differ on {board:?}"
            );
            answers.extend(by_level);
        }
        for found in answers {
            assert_eq!(found.iter().collect::<BTreeSet<_>>().len(), expected.len(), "{board:?}");
            assert_eq!(found.len(), expected.len(), "{board:?}");
            assert!(found.iter().all(|solution| oracle::solves(solution, &board)));
        }
    }
}

/// Changing one cell of a very hard puzzle leaves a tree that is large enough to be shared.
#[test]
fn counting_to_two_on_lanes_agrees_with_the_links() {
    let mut seen = BTreeSet::new();
    for (cell, digit) in (0..81).flat_map(|cell| (0..=9).map(move |digit| (cell, digit))) {
        let mut board = oracle::cells(HARD);
        board[cell] = digit;
        let mut expected = 0;
        let mut links = Solver::classic(&board, Engine::Links, simd::level());
        links.count_up_to(2, &mut expected, &mut Stop::never()).unwrap();
        seen.insert(expected);
        for (_, level) in simd::levels() {
            let (mut solver, mut count) = (Solver::classic(&board, Engine::Auto, level), 0);
            while solver.count_up_to(2, &mut count, &mut Stop::after(15)) == Err(Stopped) {}
            assert_eq!(count, expected, "{board:?}");
        }
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn one_digit_in_two_cells_clashes_only_between_peers() {
    let levels = simd::levels();
    for (first, second) in (0..81).flat_map(|second| (0..second).map(move |first| (first, second)))
    {
        let mut board = [0; 81];
        let digit = ((first + second) % 9 + 1) as u8;
        (board[first], board[second]) = (digit, digit);
        let is_valid = !oracle::are_peers(first, second);
        assert_eq!(validate::is_valid(Shape::CLASSIC, &board), is_valid);
        assert_eq!(validate::conflicts(&board.into()).is_empty(), is_valid);
        let engines = levels.iter().flat_map(|&(_, level)| {
            [Engine::Dlx, Engine::Auto, Engine::Links]
                .map(|engine| Solver::classic(&board, engine, level))
        });
        for mut solver in engines {
            assert_eq!(solver.advance(&mut Stop::never()), Ok(is_valid));
            assert!(!is_valid || oracle::solves(solver.solution().cells(), &board));
        }
    }
}

#[test]
fn a_stopped_search_resumes_where_it_paused() {
    for engine in [Engine::Dlx, Engine::Auto, Engine::Links] {
        let new = || Solver::classic(&oracle::cells(HARD), engine, simd::level());
        let (mut whole, mut paused, mut pauses) = (new(), new(), 0);
        assert_eq!(whole.advance(&mut Stop::never()), Ok(true));
        while paused.advance(&mut Stop::after(4)) == Err(Stopped) {
            pauses += 1;
        }
        assert!(pauses > 1);
        assert_eq!((paused.solution(), paused.effort()), (whole.solution(), whole.effort()));
    }
}

#[test]
fn the_levels_tested_are_those_that_the_cpu_reports() {
    let names: Vec<_> = simd::levels().into_iter().map(|(name, _)| name).collect();
    #[cfg(target_arch = "x86_64")]
    for (name, is_present) in [
        ("sse2", true),
        ("sse4.2", is_x86_feature_detected!("sse4.2") && is_x86_feature_detected!("popcnt")),
        ("avx2", is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2")),
    ] {
        assert_eq!(names.contains(&name), is_present, "{name}");
    }
    #[cfg(target_arch = "aarch64")]
    assert_eq!(names, ["neon"]);
    // `make cross` sets this, to prove that the emulated CPU is the one it means to test.
    if let Ok(expected) = std::env::var("EXPECTED_SIMD") {
        assert_eq!(names[0], expected);
    }
}
