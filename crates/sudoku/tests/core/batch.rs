use dlx::simd;
use dlx::stop::{Stop, Stopped};
use proptest::prelude::*;
use sudoku::batch::solving::{Row, Solving, Status};
use sudoku::batch::{self, Job, Queue, Rows, Share};
use sudoku::solve::lanes;

use crate::oracle::{self, HARD};
use crate::strategies::{board, samples, seeded};

/// Hands the rows over in uneven slices, as a slow reader would.
fn run<J: Job<Row: Copy>>(
    job: J,
    rows: &[J::Row],
    threads: usize,
    stop: &mut Stop,
) -> Result<Rows<J::Row>, Stopped> {
    let mut slices = rows.chunks(1111);
    batch::run(&job, &Queue::default(), threads, stop, |intake| {
        Ok(slices.next().map(|slice| slice.iter().for_each(|&row| intake.push(row))).is_some())
    })
}

fn solve(rows: &[Row], unique: bool) -> Rows<Row> {
    run(Solving { unique, level: simd::level() }, rows, 1, &mut Stop::never()).unwrap()
}

struct Doubling;

impl Job for Doubling {
    type Row = usize;

    const CHUNK_ROWS: usize = 7;

    fn work(&self, share: &mut Share<usize>, _: &mut Stop) -> Result<(), Stopped> {
        while let Some(ticket) = share.take() {
            share[ticket] *= 2;
        }
        Ok(())
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn any_job_sees_each_row_once_and_keeps_their_order(count in 0..5000_usize, threads in 1..5_usize) {
        let rows = run(Doubling, &Vec::from_iter(0..count), threads, &mut Stop::never()).unwrap();
        prop_assert_eq!(rows.len(), count);
        prop_assert!(rows.iter().copied().eq((0..count).map(|row| 2 * row)));
        prop_assert!((0..=count).all(|row| rows.get(row).copied() == (row < count).then_some(2 * row)));
    }

    #[test]
    fn statuses_and_solutions_agree_with_the_oracle(boards in prop::collection::vec(board(), 0..40)) {
        let rows: Vec<_> = boards.iter().map(|&board| Row::new(board)).collect();
        let (plain, unique) = (solve(&rows, false), solve(&rows, true));
        prop_assert_eq!((plain.len(), unique.len()), (boards.len(), boards.len()));
        for ((board, plain), unique) in boards.iter().zip(plain.iter()).zip(unique.iter()) {
            let expected = match oracle::solutions(board, 2).len() {
                _ if !oracle::is_valid(board) => [Status::Conflict; 2],
                0 => [Status::Unsolvable; 2],
                1 => [Status::Solved; 2],
                _ => [Status::Solved, Status::Multiple],
            };
            prop_assert_eq!([plain.status(), unique.status()], expected);
            prop_assert_eq!((plain.givens(), plain.solution()), (*board, unique.solution()));
            let is_solved = plain.solution().is_some_and(|digits| oracle::solves(&digits, board));
            prop_assert_eq!(is_solved, expected[0] == Status::Solved);
        }
    }
}

#[test]
fn answers_depend_on_neither_level_threads_nor_neighbours() {
    let mut rows: Vec<_> = samples(board(), 60).into_iter().map(Row::new).collect();
    rows.extend([Row::new([0; 81]), Row::malformed(7), Row::new(oracle::cells(HARD))]);
    let alone: Vec<_> = rows.iter().map(|&row| *solve(&[row], true).get(0).unwrap()).collect();
    for (name, level) in simd::levels() {
        for threads in [1, 2, 7] {
            let batch =
                run(Solving { unique: true, level }, &rows.repeat(40), threads, &mut Stop::never())
                    .unwrap();
            assert!(batch.iter().eq(&alone.repeat(40)), "{name} on {threads} threads");
        }
    }
}

#[test]
fn stopping_ends_every_thread() {
    let rows = vec![Row::new(oracle::cells(HARD)); 5000];
    let job = Solving { unique: true, level: simd::level() };
    assert_eq!(run(job, &rows, 3, &mut Stop::when(&mut || true)), Err(Stopped));
}

#[test]
fn a_lane_that_is_lost_hands_its_puzzle_to_another_engine() {
    // Peter Norvig's impossible board, and a shuffle of it with one given less.
    let impossible =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let possible =
        "...........5.1......1..2.....4...6.36...5.1.......................4..2.5...2.54..";
    let boards = [impossible, possible].map(oracle::cells);
    for (unique, expected) in [(false, Status::Solved), (true, Status::Multiple)] {
        let batch = solve(&boards.map(Row::new), unique);
        assert!(batch.iter().map(Row::status).eq([Status::Unsolvable, expected]));
        assert!(oracle::solves(&batch.get(1).unwrap().solution().unwrap(), &boards[1]));
        for board in &boards {
            let effort = lanes::effort(board, unique, simd::level(), &mut Stop::never()).unwrap();
            assert_eq!(effort.guesses, u64::from(lanes::MOST_GUESSES) + 1);
        }
    }
}
