use dlx::random::Random;
use dlx::simd;
use dlx::stop::{Stop, Stopped};
use sudoku::generate::{Progress, Recipe, Symmetry, generate, generate_many};
use sudoku::grid::Shape;
use sudoku::logic::Goal;

use crate::oracle;

const PLAIN: Recipe = Recipe { shape: Shape::CLASSIC, symmetry: None, givens: None, goal: None };

#[test]
fn lanes_make_the_puzzles_that_planes_makes() {
    let random = Random::new(36);
    for recipe in [
        PLAIN,
        Recipe { givens: Some((23, 40)), ..PLAIN },
        Recipe { symmetry: Some(Symmetry::QuarterTurn), ..PLAIN },
        Recipe {
            symmetry: Some(Symmetry::Diagonal),
            goal: Some(Goal { lowest: 15, highest: 24, technique: None }),
            ..PLAIN
        },
    ] {
        let lone = |index| {
            generate(recipe, random.fork(index), &Progress::default(), &mut Stop::never()).unwrap()
        };
        let alone: Vec<_> = (0..50).map(lone).collect();
        for puzzle in &alone[..5] {
            assert_eq!(oracle::solutions(puzzle.cells().try_into().unwrap(), 2).len(), 1);
        }
        for (name, level) in simd::levels() {
            for threads in [1, 3] {
                let progress = Progress::default();
                let many = generate_many(
                    recipe,
                    &random,
                    50,
                    threads,
                    level,
                    &progress,
                    &mut Stop::never(),
                );
                assert_eq!(many.as_ref(), Ok(&alone), "{name} on {threads} threads");
                assert_eq!(progress.made.into_inner(), 50);
            }
        }
    }
}

#[test]
fn stopping_ends_an_endless_order() {
    let (random, progress, mut stop) = (Random::new(0), Progress::default(), Stop::after(100_000));
    let many = generate_many(PLAIN, &random, 1 << 30, 2, simd::level(), &progress, &mut stop);
    assert_eq!(many, Err(Stopped));
}
