//! Short chains of strong links on one digit: skyscrapers, kites and their kin.
//!
//! A *strong link* divides a digit's places in a unit into two ends, one of which must hold it. If
//! each link's far end sees the next one's near end, then the first end or the last holds it.

use super::board::Board;
use super::step::{Easiest, Score, Step};
use super::units::{BOXES, CellSet, UnitId, all_units, cells_in, seeing_all, unit_cells, units_of};

#[derive(Clone, Copy)]
struct Link {
    unit: UnitId,
    near: CellSet,
    far: CellSet,
    sees_near: CellSet,
    sees_far: CellSet,
}

impl Link {
    fn is_grouped(&self) -> bool {
        (self.near | self.far).count_ones() > 2
    }
}

pub fn find(board: &Board, length: usize) -> Option<Step> {
    let mut easiest = Easiest::default();
    for digit in 0..9 {
        let mut search = ChainSearch {
            board,
            digit,
            length,
            links: &links(board.cells_with(digit)),
            easiest: &mut easiest,
        };
        search.extend(&mut Vec::with_capacity(length), 0);
    }
    easiest.0
}

/// Every strong link, in both directions. An end is one cell, or those a line and box share.
fn links(places: CellSet) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    for unit in all_units() {
        let (inside, first_of_unit) = (places & unit_cells(unit), links.len());
        let crosses = |&other: &UnitId| BOXES.contains(&other) != BOXES.contains(&unit);
        let slices = cells_in(inside)
            .flat_map(units_of)
            .filter(crosses)
            .map(|other| inside & unit_cells(other));
        let is_end = |cells: CellSet| {
            cells_in(cells)
                .take(1)
                .flat_map(units_of)
                .filter(crosses)
                .any(|other| cells & !unit_cells(other) == 0)
        };
        let pair =
            cells_in(inside).take(usize::from(inside.count_ones() == 2)).map(|cell| 1 << cell);
        for one in slices.chain(pair).filter(|&one| is_end(inside & !one)) {
            for (near, far) in [(one, inside & !one), (inside & !one, one)] {
                if links[first_of_unit..].iter().all(|link| link.near != near) {
                    links.push(Link {
                        unit,
                        near,
                        far,
                        sees_near: seeing_all(near),
                        sees_far: seeing_all(far),
                    });
                }
            }
        }
    }
    links
}

struct ChainSearch<'a> {
    board: &'a Board,
    digit: usize,
    length: usize,
    links: &'a [Link],
    easiest: &'a mut Easiest,
}

impl ChainSearch<'_> {
    fn extend(&mut self, chain: &mut Vec<Link>, used: CellSet) {
        if chain.len() == self.length {
            return self.offer(chain, used);
        }
        let reach = chain.last().map_or(!0, |last| last.sees_far);
        for &link in self.links {
            if link.near & !reach == 0 && (link.near | link.far) & used == 0 {
                chain.push(link);
                self.extend(chain, used | link.near | link.far);
                chain.pop();
            }
        }
    }

    fn offer(&mut self, chain: &[Link], used: CellSet) {
        let (board, digit) = (self.board, self.digit);
        let victims =
            chain[0].sees_near & chain[chain.len() - 1].sees_far & board.cells_with(digit) & !used;
        if victims == 0 {
            return;
        }
        let (name, score) = classify(chain);
        self.easiest.offer(score, || {
            let step =
                Step::new(name, "strong links", score).in_units(chain.iter().map(|link| link.unit));
            let ends = chain.iter().flat_map(|link| [link.near, link.far]);
            ends.fold(step, |step, end| step.with_part(board.candidates(end, 1 << digit)))
                .removing(board.candidates(victims, 1 << digit))
        });
    }
}

fn classify(chain: &[Link]) -> (&'static str, Score) {
    let is_grouped = chain.iter().any(Link::is_grouped);
    let boxes = chain.iter().filter(|link| BOXES.contains(&link.unit)).count();
    let is_parallel = boxes == 0 && chain.iter().all(|link| link.unit / 9 == chain[0].unit / 9);
    match (chain.len(), is_grouped) {
        (2, true) if chain.iter().any(|link| BOXES.contains(&link.unit) && link.is_grouped()) => {
            ("empty rectangle", 43)
        }
        (2, true) => ("grouped turbot fish", 43),
        (2, false) if is_parallel => ("skyscraper", 40),
        (2, false) if boxes == 0 => ("two-string kite", 41),
        (2, false) => ("turbot fish", if boxes == 1 { 41 } else { 42 }),
        (_, true) => ("three-link fish", 56),
        (_, false) => ("three-link fish", if is_parallel { 54 } else { 55 }),
    }
}
