use sudoku_dlx::batch::{Batch, Options, Queue, Row, Status};
use sudoku_dlx::simd;
use sudoku_dlx::solve::lanes;
use sudoku_dlx::stop::{Stop, Stopped};

use crate::oracle::{self, HARD};

/// Hands the rows over in uneven slices, as a slow reader would.
fn solve(rows: &[Row], options: Options, stop: &mut Stop) -> Result<Batch, Stopped> {
    let mut slices = rows.chunks(1111);
    Batch::solve(&Queue::default(), options, stop, |intake| {
        Ok(slices.next().map(|slice| slice.iter().for_each(|&row| intake.push(row))).is_some())
    })
}

#[test]
fn statuses_and_solutions_agree_with_the_oracle() {
    let boards = oracle::random_boards(300);
    let rows: Vec<_> = boards.iter().map(|&board| Row::new(board)).collect();
    let [plain, unique] = [false, true].map(|unique| {
        solve(&rows, Options { unique, threads: 1, level: simd::level() }, &mut Stop::never())
            .unwrap()
    });
    assert_eq!((plain.len(), unique.len()), (boards.len(), boards.len()));
    for ((board, plain), unique) in boards.iter().zip(plain.rows()).zip(unique.rows()) {
        let expected = match oracle::solutions(board, 2).len() {
            _ if !oracle::is_valid(board) => [Status::Conflict; 2],
            0 => [Status::Unsolvable; 2],
            1 => [Status::Solved; 2],
            _ => [Status::Solved, Status::Multiple],
        };
        assert_eq!([plain.status(), unique.status()], expected, "{board:?}");
        assert_eq!((plain.givens(), plain.solution()), (*board, unique.solution()));
        assert_eq!(
            plain.solution().is_some_and(|solution| oracle::solves(&solution, board)),
            expected[0] == Status::Solved
        );
    }
}

#[test]
fn answers_depend_on_neither_level_threads_nor_neighbours() {
    let mut rows: Vec<_> = oracle::random_boards(60).into_iter().map(Row::new).collect();
    rows.extend([Row::new([0; 81]), Row::malformed(7), Row::new(oracle::cells(HARD))]);
    let options = Options { unique: true, threads: 1, level: simd::level() };
    let alone: Vec<_> = rows
        .iter()
        .map(|&row| *solve(&[row], options, &mut Stop::never()).unwrap().get(0).unwrap())
        .collect();
    for (name, level) in simd::levels() {
        for threads in [1, 2, 7] {
            let batch =
                solve(&rows.repeat(40), Options { threads, level, ..options }, &mut Stop::never())
                    .unwrap();
            assert!(batch.rows().eq(&alone.repeat(40)), "{name} on {threads} threads");
        }
    }
}

#[test]
fn stopping_ends_every_thread() {
    let rows = vec![Row::new(oracle::cells(HARD)); 5000];
    let options = Options { unique: true, threads: 3, level: simd::level() };
    assert_eq!(solve(&rows, options, &mut Stop::when(&mut || true)), Err(Stopped));
}

#[test]
fn a_lane_that_is_lost_hands_its_puzzle_to_dancing_links() {
    // Peter Norvig's impossible board, and a shuffle of it with one given less.
    let impossible =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let possible =
        "...........5.1......1..2.....4...6.36...5.1.......................4..2.5...2.54..";
    let boards = [impossible, possible].map(oracle::cells);
    for (unique, expected) in [(false, Status::Solved), (true, Status::Multiple)] {
        let options = Options { unique, threads: 1, level: simd::level() };
        let batch = solve(&boards.map(Row::new), options, &mut Stop::never()).unwrap();
        assert!(batch.rows().map(Row::status).eq([Status::Unsolvable, expected]));
        assert!(oracle::solves(&batch.get(1).unwrap().solution().unwrap(), &boards[1]));
        for board in &boards {
            let effort = lanes::effort(board, unique, simd::level(), &mut Stop::never()).unwrap();
            assert_eq!(effort.guesses, u64::from(lanes::MOST_GUESSES) + 1);
        }
    }
}
