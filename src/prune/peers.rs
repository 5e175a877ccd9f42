//! Which cells may not hold the same digit.

use crate::puzzle::Group;

/// For each cell, the others that share a group with it.
pub struct Peers {
    lists: Vec<Vec<usize>>,
    /// A row of flags for each cell.
    table: Vec<bool>,
}

impl Peers {
    pub fn new(cell_count: usize, groups: &[Group]) -> Self {
        let mut table = vec![false; cell_count * cell_count];
        let mut lists: Vec<_> = (0..cell_count).map(|_| Vec::with_capacity(32)).collect();
        for Group { cells, .. } in groups {
            for &cell in cells {
                let row = &mut table[cell * cell_count..][..cell_count];
                let mut is_new = |other: usize| !std::mem::replace(&mut row[other], true);
                lists[cell].extend(cells.iter().filter(|&&other| other != cell && is_new(other)));
            }
        }
        Self { lists, table }
    }

    pub fn cell_count(&self) -> usize {
        self.lists.len()
    }

    #[inline(always)]
    pub fn of(&self, cell: usize) -> &[usize] {
        &self.lists[cell]
    }

    pub fn are_peers(&self, cell: usize, other: usize) -> bool {
        self.table[cell * self.lists.len() + other]
    }
}
