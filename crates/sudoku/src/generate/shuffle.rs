//! Equivalent puzzles.

use dlx::random::Random;

use crate::grid::Grid;

/// Relabels the digits, reorders bands, stacks and the lines within them, and, where boxes are
/// square, perhaps transposes. The choices depend on the shape alone, so one seed maps a puzzle and
/// its solution alike.
pub fn shuffle(grid: &Grid, mut random: Random) -> Grid {
    let shape = grid.shape();
    let (size, box_rows, box_cols) = (shape.size(), shape.box_rows(), shape.box_cols());
    let rows = line_order(box_cols, box_rows, &mut random);
    let cols = line_order(box_rows, box_cols, &mut random);
    let labels = random.permutation(size);
    let transpose = random.below(2) == 1 && box_rows == box_cols;
    let cells: Vec<u8> = (0..shape.cell_count())
        .map(|cell| {
            let (row, col) = (rows[cell / size], cols[cell % size]);
            match grid.cells()[if transpose { col * size + row } else { row * size + col }] {
                0 => 0,
                digit => labels[usize::from(digit) - 1] as u8 + 1,
            }
        })
        .collect();
    Grid::from_checked(shape, &cells)
}

/// A random order of lines that keeps each chute together.
fn line_order(chutes: usize, lines_each: usize, random: &mut Random) -> Vec<usize> {
    let mut order = Vec::with_capacity(chutes * lines_each);
    for chute in random.permutation(chutes) {
        order.extend(random.permutation(lines_each).iter().map(|line| chute * lines_each + line));
    }
    order
}
