//! Which cells may not hold the same digit.

/// For each cell, the others that share a group with it.
pub struct Peers {
    lists: Vec<Vec<usize>>,
    /// A row of flags for each cell.
    table: Vec<bool>,
}

impl Peers {
    /// Takes the cells of each group.
    pub fn new<'a>(cell_count: usize, groups: impl IntoIterator<Item = &'a [usize]>) -> Self {
        let mut table = vec![false; cell_count * cell_count];
        let mut lists: Vec<_> = (0..cell_count).map(|_| Vec::with_capacity(32)).collect();
        for cells in groups {
            for &cell in cells {
                let row = &mut table[cell * cell_count..][..cell_count];
                let mut is_new = |other: usize| !std::mem::replace(&mut row[other], true);
                lists[cell].extend(cells.iter().filter(|&&other| other != cell && is_new(other)));
            }
        }
        Self { lists, table }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.lists.len()
    }

    /// A cell's peers.
    #[inline(always)]
    pub fn of(&self, cell: usize) -> &[usize] {
        &self.lists[cell]
    }

    pub(super) fn are_peers(&self, cell: usize, other: usize) -> bool {
        self.table[cell * self.lists.len() + other]
    }

    /// Whether every two of these cells are peers.
    pub fn all_differ(&self, cells: &[usize]) -> bool {
        let mut places = cells.iter().enumerate();
        places.all(|(place, &cell)| cells[..place].iter().all(|&other| self.are_peers(cell, other)))
    }

    /// Parts cells into *cliques*, in which all differ. The largest tend to come first.
    pub fn cliques(&self, cells: &[usize]) -> Vec<Vec<usize>> {
        let (mut left, mut cliques) = (cells.to_vec(), Vec::new());
        let degree =
            |cell, among: &[usize]| among.iter().filter(|&&it| self.are_peers(cell, it)).count();
        while !left.is_empty() {
            let (mut clique, mut joiners) = (Vec::new(), left.clone());
            while let Some(&cell) = joiners
                .iter()
                .rev()
                .max_by_key(|&&it| degree(it, &joiners[..joiners.len().min(32)]))
            {
                clique.push(cell);
                joiners.retain(|&other| self.are_peers(cell, other));
            }
            left.retain(|cell| !clique.contains(cell));
            cliques.push(clique);
        }
        cliques
    }
}
