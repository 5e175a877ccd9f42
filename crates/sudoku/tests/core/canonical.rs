use dlx::random::Random;
use proptest::prelude::*;
use sudoku::canonical::Canonicalizer;
use sudoku::generate::shuffle;
use sudoku::grid::Cells;

use crate::oracle::{self, HARD};
use crate::strategies::{full_grid, samples, seeded, some_of};

/// The 1,296 orders of nine lines that keep each three together.
fn line_orders() -> Vec<[usize; 9]> {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |number: usize| {
        let [outer, inner @ ..] = [1, 6, 36, 216].map(|weight| threes[number / weight % 6]);
        std::array::from_fn(|line| 3 * outer[line / 3] + inner[line / 3][line % 3])
    };
    (0..1296).map(order).collect()
}

/// Tries all 3,359,232 rearrangements, each only as far as it could still be the least.
fn brute_force(board: &Cells) -> Cells {
    let (orders, mut least) = (line_orders(), [u8::MAX; 81]);
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, cols) in
            orders.iter().flat_map(|rows| orders.iter().map(move |cols| (rows, cols)))
        {
            let (mut names, mut named, mut is_less) = ([0; 10], 0, false);
            for cell in 0..81 {
                let digit = usize::from(board[rows[cell / 9] * down + cols[cell % 9] * across]);
                if digit != 0 && names[digit] == 0 {
                    named += 1;
                    names[digit] = named;
                }
                is_less |= names[digit] < least[cell];
                if is_less {
                    least[cell] = names[digit];
                } else if names[digit] > least[cell] {
                    break;
                }
            }
        }
    }
    least
}

fn thinned() -> impl Strategy<Value = Cells> {
    let blanks = prop_oneof![some_of(81, 0..60), some_of(81, 60..81)];
    (full_grid(), blanks).prop_map(|(mut board, blanks)| {
        blanks.into_iter().for_each(|cell| board[cell] = 0);
        board
    })
}

#[test]
fn sparse_full_symmetric_and_empty_boards_agree_with_brute_force() {
    let cyclic: Cells = std::array::from_fn(|at| ((at / 9 * 3 + at / 27 + at) % 9 + 1) as u8);
    let only = |keep: fn(usize, u8) -> bool| {
        std::array::from_fn(|at| cyclic[at] * u8::from(keep(at, cyclic[at])))
    };
    let symmetric = [
        only(|_, digit| digit < 3),
        only(|at, _| at % 10 == 0 || at % 8 == 0),
        only(|at, _| at / 27 == at % 9 / 3),
    ];
    let special = [[0; 81], cyclic, oracle::cells(HARD)];
    let mut finder = Canonicalizer::default();
    for board in special
        .into_iter()
        .chain(symmetric)
        .chain(samples(full_grid(), 2))
        .chain(samples(thinned(), 24))
    {
        assert!(oracle::is_valid(&board));
        assert_eq!(finder.minlex(&board), brute_force(&board), "{board:?}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_disguise_keeps_the_form(board in thinned(), seed in any::<u64>()) {
        let disguised = shuffle(&board.into(), Random::new(seed)).cells().try_into().unwrap();
        let mut finder = Canonicalizer::default();
        prop_assert_eq!(finder.minlex(&disguised), finder.minlex(&board));
    }
}
