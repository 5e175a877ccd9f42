//! Short chains of strong links on one digit: skyscrapers, kites and their kin.
//!
//! A *strong link* divides a digit's places in a unit into two ends, one of which must hold it. If
//! each link's far end sees the next one's near end, then the first end or the last holds it.

use super::contests::all_units;
use super::fresh::Fresh;
use super::marks::PencilMarks;
use super::scale::{Score, Technique};
use super::step::{Easiest, Reason, Step, StrongLink};
use crate::grid::classic::{cells_of, seeing_all, units_of};
use crate::grid::{CellSet, Unit, UnitKind};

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

    fn leads_to(&self, next: &Self) -> bool {
        next.near.is_within(self.sees_far) & !(next.near | next.far).meets(self.near)
    }

    fn is_grouped(&self) -> bool {
        (self.near | self.far).len() > 2
    }
}

pub fn find(marks: &PencilMarks, fresh: Fresh, length: usize) -> Option<Step> {
    let mut easiest = Easiest::default();
    for digit in fresh.digits() {
        let links = &links(marks.cells_with(digit));
        let onward = |from: &Link| {
            links.iter().rev().fold(0, |bits, to| bits << 1 | u128::from(from.leads_to(to)))
        };
        let onward: Vec<_> = links.iter().map(onward).collect();
        let mut prospects = vec![links.iter().map(|link| link.sees_far).collect::<Vec<_>>()];
        for more in 1..length {
            let any_of =
                |&next| numbers(next).fold(CellSet::EMPTY, |all, it| all | prospects[more - 1][it]);
            prospects.push(onward.iter().map(any_of).collect());
        }
        let mut walk =
            LinkWalk { marks, digit, length, links, onward, prospects, easiest: &mut easiest };
        let mut chain = Vec::with_capacity(length);
        for (first, link) in links.iter().enumerate() {
            walk.add(first, &mut chain, CellSet::EMPTY, link.sees_near & marks.cells_with(digit));
        }
    }
    easiest.0
}

/// Every strong link, in both directions. An end is one cell, or those a line and box share.
fn links(places: CellSet) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::with_capacity(32);
    for unit in all_units() {
        let (inside, first_of_unit) = (places & cells_of(unit), links.len());
        if inside.len() == 2 {
            let halves = inside.iter().map(CellSet::of);
            links.extend(halves.map(|near| Link::new(unit, near, inside - near)));
        }
        if !(3..=6).contains(&inside.len()) {
            continue;
        }
        let slices_at = |cell| {
            let crossing =
                units_of(cell).into_iter().filter(|other| other.is_box() != unit.is_box());
            crossing.map(|other| inside & cells_of(other))
        };
        let is_end = |cells: CellSet| {
            cells.first().is_some_and(|cell| slices_at(cell).any(|slice| cells.is_within(slice)))
        };
        for one in inside.iter().flat_map(slices_at).filter(|&one| is_end(inside - one)) {
            for (near, far) in [(one, inside - one), (inside - one, one)] {
                if links[first_of_unit..].iter().all(|link| link.near != near) {
                    links.push(Link::new(unit, near, far));
                }
            }
        }
    }
    links
}

/// The positions of the set bits, lowest first.
fn numbers(bits: u128) -> impl Iterator<Item = usize> {
    CellSet::from_bits(bits).iter()
}

struct LinkWalk<'a> {
    marks: &'a PencilMarks,
    digit: u8,
    length: usize,
    links: &'a [Link],
    /// For each link, a bit for each that can come next. A digit has at most 72 links.
    onward: Vec<u128>,
    /// For each number of further links, and each link, the cells that some last end might see.
    prospects: Vec<Vec<CellSet>>,
    easiest: &'a mut Easiest,
}

impl LinkWalk<'_> {
    /// Adds a link, and goes on while some `targets`, which see the first end, are not `used`.
    fn add(&mut self, index: usize, chain: &mut Vec<Link>, used: CellSet, targets: CellSet) {
        let link = &self.links[index];
        let (cells, targets) = (link.near | link.far, targets - link.near - link.far);
        let targets = targets & self.prospects[self.length - 1 - chain.len()][index];
        if cells.meets(used) || targets.is_empty() {
            return;
        }
        chain.push(*link);
        if chain.len() == self.length {
            self.offer(chain, targets);
        } else {
            numbers(self.onward[index])
                .for_each(|next| self.add(next, chain, used | cells, targets));
        }
        chain.pop();
    }

    fn offer(&mut self, chain: &[Link], victims: CellSet) {
        let (marks, digit) = (self.marks, self.digit);
        if victims.is_empty() {
            return;
        }
        let kind = classify(chain);
        let worded = |link: &Link| StrongLink {
            unit: link.unit,
            near: marks.digit_in(link.near, digit).collect(),
            far: marks.digit_in(link.far, digit).collect(),
        };
        self.easiest.offer_removing(kind.1, victims.len(), || {
            let reason = || Reason::StrongLinks(chain.iter().map(worded).collect());
            Step::removing(kind, marks.digit_in(victims, digit), reason)
        });
    }
}

fn classify(chain: &[Link]) -> (Technique, Score) {
    let grouped = chain.iter().any(Link::is_grouped);
    let [rows, columns, boxes] = [UnitKind::Row, UnitKind::Column, UnitKind::Box]
        .map(|kind| chain.iter().any(|link| link.unit.kind == kind));
    let surcharge = match (rows, columns, boxes) {
        _ if grouped => 3,
        (true, true, true) => 2,
        (true, false, false) | (false, true, false) => 0,
        _ => 1,
    };
    let (technique, base) = match chain.len() {
        2 if chain.iter().any(|link| link.unit.is_box() && link.is_grouped()) => {
            (Technique::EmptyRectangle, 40)
        }
        2 if grouped || boxes => (Technique::TurbotFish { grouped }, 40),
        2 if rows && columns => (Technique::TwoStringKite, 40),
        2 => (Technique::Skyscraper, 40),
        3 => (Technique::LinkFish(3), 54),
        _ => (Technique::LinkFish(4), 58),
    };
    (technique, base + surcharge)
}
