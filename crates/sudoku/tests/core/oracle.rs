//! A naive solver that shares no code with the engines.

use sudoku::grid::Cells;

/// Arto Inkala's puzzle of 2012.
pub const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

pub fn cells(line: &str) -> Cells {
    std::array::from_fn(|cell| line.as_bytes()[cell].saturating_sub(b'0'))
}

pub fn are_peers(a: usize, b: usize) -> bool {
    a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3))
}

pub fn fits(board: &Cells, cell: usize, digit: u8) -> bool {
    (0..81).all(|other| board[other] != digit || !are_peers(cell, other))
}

pub fn is_valid(board: &Cells) -> bool {
    (0..81).all(|cell| board[cell] == 0 || fits(board, cell, board[cell]))
}

pub fn solves(solution: &[u8], puzzle: &Cells) -> bool {
    let keeps_givens = puzzle
        .iter()
        .zip(solution)
        .all(|(&given, &digit)| (1..=9).contains(&digit) && (given == 0 || given == digit));
    keeps_givens && is_valid(solution.try_into().unwrap())
}

/// Up to `limit` solutions, by backtracking on the cell with the fewest digits.
pub fn solutions(board: &Cells, limit: usize) -> Vec<Cells> {
    fn extend(board: &mut Cells, limit: usize, found: &mut Vec<Cells>) {
        let digits = |cell| (1..=9).filter(|&digit| fits(board, cell, digit)).collect::<Vec<_>>();
        let blanks = (0..81).filter(|&cell| board[cell] == 0);
        let Some((cell, digits)) =
            blanks.map(|cell| (cell, digits(cell))).min_by_key(|(_, digits)| digits.len())
        else {
            return found.push(*board);
        };
        for digit in digits {
            if found.len() < limit {
                board[cell] = digit;
                extend(board, limit, found);
                board[cell] = 0;
            }
        }
    }
    let mut found = Vec::new();
    if is_valid(board) {
        extend(&mut board.clone(), limit, &mut found);
    }
    found
}
