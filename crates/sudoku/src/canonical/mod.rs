//! The minlex form: the least line that any rearrangement and renaming of a board gives.
//!
//! A 9x9 board's form is built a row at a time, keeping every *view* of the board that gives the least rows so
//! far. Columns that have been blank in all those rows are not put in order until a digit tells them
//! apart, so a sparse board needs a few dozen views rather than millions.

mod small;

use crate::grid::{Cells, Grid, Shape, set_bits};

/// What a digit counts as until it is first met and named: more than any name.
const UNNAMED: u8 = 15;

/// The orders of three things: none moved, the first two swapped, the last two, and then the rest.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Three columns as a view sees them.
#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    /// How many of them, from the first, have been blank so far and may still change places.
    free: usize,
    /// What they hold in the row being tried.
    names: [u8; 3],
}

#[derive(Clone, Copy)]
struct View {
    is_transposed: bool,
    /// A bit for each row that has been taken.
    taken: u64,
    /// Those that are wholly free come first.
    stacks: [Stack; 3],
    /// For each digit; a blank stays 0.
    names: [u8; 10],
}

/// Finds minlex forms. It keeps its working space from one board to the next.
#[derive(Default)]
pub struct Canonicalizer {
    views: Vec<View>,
    /// The views that give the least next row, each with that row.
    best: Vec<(View, [u8; 9])>,
}

impl Canonicalizer {
    /// Whether boards of this shape have forms.
    pub fn takes(shape: Shape) -> bool {
        shape == Shape::CLASSIC || matches!(shape.size(), 4 | 6)
    }

    /// The form of a valid board whose shape it [takes](Self::takes).
    pub fn form(&mut self, board: &Grid) -> Grid {
        board
            .cells()
            .try_into()
            .map_or_else(|_| small::minlex(board), |cells| self.minlex(cells).into())
    }

    /// No digit may repeat in a row or column.
    pub fn minlex(&mut self, cells: &Cells) -> Cells {
        let rows: [[[u8; 9]; 9]; 2] = [(9, 1), (1, 9)].map(|(down, across)| {
            std::array::from_fn(|row| std::array::from_fn(|col| cells[row * down + col * across]))
        });
        self.views.clear();
        self.views.extend([false, true].map(View::new));
        let (mut form, mut named) = ([0; 81], 0);
        for line in form.as_chunks_mut::<9>().0 {
            let least = self.keep_least_rows(&rows);
            self.views.clear();
            for (view, row) in &self.best {
                view.for_each_tie(|tied| self.views.push(tied.after(row, named)));
            }
            for (at, digit) in line.iter_mut().enumerate() {
                let name = (least >> (4 * (8 - at)) & 15) as u8;
                named += u8::from(name == UNNAMED);
                *digit = if name == UNNAMED { named } else { name };
            }
        }
        form
    }

    /// Returns the least next row, with four bits for each name.
    fn keep_least_rows(&mut self, rows: &[[[u8; 9]; 9]; 2]) -> u64 {
        let mut least = u64::MAX;
        for view in &self.views {
            let rows = &rows[usize::from(view.is_transposed)];
            let next_rows = view.next_rows();
            for index in set_bits(next_rows) {
                // Blank rows of one band are interchangeable.
                let is_twin =
                    |other: usize| next_rows >> other & 1 == 1 && rows[other] == rows[index];
                if (index / 3 * 3..index).any(is_twin) {
                    continue;
                }
                let stacks = view.arranged(&rows[index]);
                let key = stacks.iter().fold(0, |key, stack| key << 12 | stack.key());
                if key < least {
                    least = key;
                    self.best.clear();
                }
                if key == least {
                    self.best.push((
                        View { taken: view.taken | 1 << index, stacks, ..*view },
                        rows[index],
                    ));
                }
            }
        }
        least
    }
}

impl View {
    fn new(is_transposed: bool) -> Self {
        let stack =
            |first| Stack { columns: [first, first + 1, first + 2], free: 3, names: [0; 3] };
        let names = std::array::from_fn(|digit| if digit == 0 { 0 } else { UNNAMED });
        Self { is_transposed, taken: 0, stacks: [0, 3, 6].map(stack), names }
    }

    /// The rest of the current band, or else any row not yet taken.
    fn next_rows(&self) -> u64 {
        let is_begun = |&band: &u64| self.taken & band != 0 && self.taken & band != band;
        [0o007, 0o070, 0o700].into_iter().find(is_begun).unwrap_or(0o777) & !self.taken
    }

    /// The stacks, with what is free put in the order that makes a row least.
    fn arranged(&self, row: &[u8; 9]) -> [Stack; 3] {
        let mut stacks = self.stacks;
        for stack in &mut stacks {
            let name = |column: u8| self.names[usize::from(row[usize::from(column)])];
            let mut pairs = stack.columns.map(|column| name(column) << 4 | column);
            sort_first(&mut pairs, stack.free, |&pair| pair);
            stack.columns = pairs.map(|pair| pair & 15);
            stack.names = pairs.map(|pair| pair >> 4);
        }
        let free = stacks.iter().filter(|stack| stack.free == 3).count();
        sort_first(&mut stacks, free, Stack::key);
        stacks
    }

    /// Free columns or stacks that have new digits alike give the same row in either order, but
    /// name those digits differently. Each such order is a view of its own.
    fn for_each_tie(&self, mut visit: impl FnMut(Self)) {
        let is_tied = |at: usize| {
            let (stack, next) = (self.stacks[at], self.stacks[at + 1]);
            next.free == 3 && stack.key() == next.key() && stack.key() != 0
        };
        for order in orders(is_tied(0), is_tied(1)) {
            let [first, second, third] = order.map(|at| self.stacks[at]);
            for first in first.ties() {
                for second in second.ties() {
                    for third in third.ties() {
                        visit(Self { stacks: [first, second, third], ..*self });
                    }
                }
            }
        }
    }

    /// Names a row's new digits from `named` on, and fixes the columns that it fills.
    fn after(mut self, row: &[u8; 9], mut named: u8) -> Self {
        for stack in &mut self.stacks {
            stack.free = stack.names[..stack.free].iter().filter(|&&name| name == 0).count();
            for column in stack.columns {
                let name = &mut self.names[usize::from(row[usize::from(column)])];
                named += u8::from(*name == UNNAMED);
                *name = if *name == UNNAMED { named } else { *name };
            }
        }
        self
    }
}

impl Stack {
    fn key(&self) -> u64 {
        self.names.iter().fold(0, |key, &name| key << 4 | u64::from(name))
    }

    fn ties(self) -> impl Iterator<Item = Self> {
        let is_tied = |at: usize| at + 1 < self.free && self.names[at] == UNNAMED;
        let reordered =
            move |order: &[usize; 3]| Self { columns: order.map(|at| self.columns[at]), ..self };
        orders(is_tied(0), is_tied(1)).map(reordered)
    }
}

/// The orders of three things that move only those that are tied.
fn orders(first_two: bool, last_two: bool) -> impl Iterator<Item = &'static [usize; 3]> {
    let allowed = if first_two && last_two {
        0b111111
    } else {
        1 | u64::from(first_two) << 1 | u64::from(last_two) << 2
    };
    set_bits(allowed).map(|at| &ORDERS[at])
}

#[inline(always)]
fn sort_first<T: Copy, K: Ord>(values: &mut [T; 3], count: usize, key: impl Fn(&T) -> K) {
    for (at, needed) in [(0, 2), (1, 3), (0, 3)] {
        if count >= needed && key(&values[at]) > key(&values[at + 1]) {
            values.swap(at, at + 1);
        }
    }
}
