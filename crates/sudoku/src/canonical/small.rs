//! The minlex form of a 4x4 or 6x6 board, which has few enough rearrangements to try them all.

use crate::grid::Grid;

pub fn minlex(board: &Grid) -> Grid {
    let (shape, size) = (board.shape(), board.shape().size());
    let [rows, cols] = [shape.box_rows(), shape.box_cols()].map(|width| line_orders(size, width));
    // Only square boxes stay the same when transposed.
    let views = [(size, 1), (1, size)].into_iter();
    let mut least = vec![u8::MAX; shape.cell_count()];
    for (down, across) in views.take(1 + usize::from(shape.box_rows() == shape.box_cols())) {
        for (rows, cols) in rows.iter().flat_map(|rows| cols.iter().map(move |cols| (rows, cols))) {
            let cells =
                rows.iter().flat_map(|row| cols.iter().map(move |col| row * down + col * across));
            let line = || renamed(cells.clone().map(|cell| board.cells()[cell]));
            if line().lt(least.iter().copied()) {
                least = line().collect();
            }
        }
    }
    Grid::from_checked(shape, &least)
}

/// Names the digits in the order in which they first come. A blank stays 0.
fn renamed(digits: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
    digits.scan(([0; 7], 0), |(names, count), digit| {
        let name = &mut names[usize::from(digit)];
        if digit != 0 && *name == 0 {
            *count += 1;
            *name = *count;
        }
        Some(*name)
    })
}

/// The orders of some lines that keep together each band of `width`.
fn line_orders(size: usize, width: usize) -> Vec<Vec<usize>> {
    let longer = |order: Vec<usize>| {
        let band = order.last().filter(|_| !order.len().is_multiple_of(width)).map(|it| it / width);
        let next = (0..size)
            .filter(|line| !order.contains(line) && band.is_none_or(|it| it == line / width));
        next.map(|line| [&order[..], &[line]].concat()).collect::<Vec<_>>()
    };
    (0..size).fold(vec![Vec::new()], |orders, _| orders.into_iter().flat_map(longer).collect())
}
