//! Short chains of strong links on one digit: skyscrapers, kites and their kin.
//!
//! A *strong link* divides a digit's places in a unit into two ends, one of which must hold it. If
//! each link's far end sees the next one's near end, then the first end or the last holds it.

use super::groups::all_units;
use super::marks::PencilMarks;
use super::scale::{Score, Technique};
use super::step::{Easiest, Reason, Step, StrongLink};
use crate::grid::classic::{DIGITS, cells_of, seeing_all, units_of};
use crate::grid::{CellSet, Unit};

#[derive(Clone, Copy)]
struct Link {
    unit: Unit,
    near: CellSet,
    far: CellSet,
    sees_near: CellSet,
    sees_far: CellSet,
}

impl Link {
    fn new(unit: Unit, near: CellSet, far: CellSet) -> Self {
        Self { unit, near, far, sees_near: seeing_all(near), sees_far: seeing_all(far) }
    }

    fn is_grouped(&self) -> bool {
        (self.near | self.far).len() > 2
    }
}

pub fn find(marks: &PencilMarks, length: usize) -> Option<Step> {
    let mut easiest = Easiest::default();
    for digit in DIGITS {
        let links = &links(marks.cells_with(digit));
        let mut walk = LinkWalk { marks, digit, length, links, easiest: &mut easiest };
        walk.extend(&mut Vec::with_capacity(length), CellSet::EMPTY);
    }
    easiest.0
}

/// Every strong link, in both directions. An end is one cell, or those a line and box share.
fn links(places: CellSet) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    for unit in all_units() {
        let (inside, first_of_unit) = (places & cells_of(unit), links.len());
        let slices_at = |cell| {
            let crossing =
                units_of(cell).into_iter().filter(|other| other.is_box() != unit.is_box());
            crossing.map(|other| inside & cells_of(other))
        };
        let is_end = |cells: CellSet| {
            cells.first().is_some_and(|cell| slices_at(cell).any(|slice| cells.is_within(slice)))
        };
        let half_of_pair = inside.first().filter(|_| inside.len() == 2).map(CellSet::of);
        let ends = inside.iter().flat_map(slices_at).chain(half_of_pair);
        for one in ends.filter(|&one| is_end(inside - one)) {
            for (near, far) in [(one, inside - one), (inside - one, one)] {
                if links[first_of_unit..].iter().all(|link| link.near != near) {
                    links.push(Link::new(unit, near, far));
                }
            }
        }
    }
    links
}

struct LinkWalk<'a> {
    marks: &'a PencilMarks,
    digit: u8,
    length: usize,
    links: &'a [Link],
    easiest: &'a mut Easiest,
}

impl LinkWalk<'_> {
    fn extend(&mut self, chain: &mut Vec<Link>, used: CellSet) {
        if chain.len() == self.length {
            return self.offer(chain, used);
        }
        let reach = chain.last().map_or(CellSet::ALL, |last| last.sees_far);
        for &link in self.links {
            if link.near.is_within(reach) && !(link.near | link.far).meets(used) {
                chain.push(link);
                self.extend(chain, used | link.near | link.far);
                chain.pop();
            }
        }
    }

    fn offer(&mut self, chain: &[Link], used: CellSet) {
        let (marks, digit) = (self.marks, self.digit);
        let seeing_both_ends = chain[0].sees_near & chain[chain.len() - 1].sees_far;
        let victims = (seeing_both_ends & marks.cells_with(digit)) - used;
        if victims.is_empty() {
            return;
        }
        let kind = classify(chain);
        let worded = |link: &Link| StrongLink {
            unit: link.unit,
            near: marks.digit_in(link.near, digit).collect(),
            far: marks.digit_in(link.far, digit).collect(),
        };
        self.easiest.offer(kind.1, || {
            let reason = || Reason::StrongLinks(chain.iter().map(worded).collect());
            Step::removing(kind, marks.digit_in(victims, digit), reason)
        });
    }
}

fn classify(chain: &[Link]) -> (Technique, Score) {
    let grouped = chain.iter().any(Link::is_grouped);
    let boxes = chain.iter().filter(|link| link.unit.is_box()).count();
    let is_parallel = boxes == 0 && chain.iter().all(|link| link.unit.kind == chain[0].unit.kind);
    match (chain.len(), grouped) {
        (2, true) if chain.iter().any(|link| link.unit.is_box() && link.is_grouped()) => {
            (Technique::EmptyRectangle, 43)
        }
        (2, true) => (Technique::TurbotFish { grouped }, 43),
        (2, false) if is_parallel => (Technique::Skyscraper, 40),
        (2, false) if boxes == 0 => (Technique::TwoStringKite, 41),
        (2, false) => (Technique::TurbotFish { grouped }, if boxes == 1 { 41 } else { 42 }),
        (_, true) => (Technique::LinkFish(3), 56),
        (_, false) => (Technique::LinkFish(3), if is_parallel { 54 } else { 55 }),
    }
}
