//! Locked sets: when the candidates of n contests all lie in n others, the rest of those others go.
//!
//! Pointing, claiming, naked and hidden sets and fish differ only in which contests they use. A
//! *direct* one places the hidden single that its eliminations would leave, and removes nothing.

use super::contests::{ALL_NINE, Candidate, Contest, Mask, all_units, bits, cell_at};
use super::fresh::Fresh;
use super::marks::PencilMarks;
use super::scale::{Score, Technique, set_score};
use super::step::{Reason, Step};
use crate::grid::classic::{cells_of, units_of};
use crate::grid::{Shape, Unit, UnitKind};

/// Nine contests, in whose masks the same bit stands for the same *cover*: a digit, cell or line.
struct Bases([Contest; 9]);

impl Bases {
    fn cells_of(unit: Unit) -> Self {
        Self(std::array::from_fn(|place| Contest::of_cell(cell_at(unit, place))))
    }

    fn digits_of(unit: Unit) -> Self {
        Self(std::array::from_fn(|bit| Contest::of_unit(unit, bit as u8 + 1)))
    }

    fn lines_of(digit: u8, kind: UnitKind) -> Self {
        Self(std::array::from_fn(|index| Contest::of_unit(Unit::new(kind, index), digit)))
    }

    /// Calls `try_set` with the bases and covers of each locked set, until it returns a step.
    fn find(
        &self,
        marks: &PencilMarks,
        size: u8,
        mut try_set: impl FnMut(Mask, Mask) -> Option<Step>,
    ) -> Option<Step> {
        let masks = self.0.map(|base| marks.mask(base));
        let usable = (0..9).filter(|&base| (2..=size.into()).contains(&masks[base].count_ones()));
        let usable = usable.fold(0, |usable, base| usable | 1 << base);
        find_set(&masks, usable, size.into(), (0, 0), &mut try_set)
    }

    fn inside(&self, marks: &PencilMarks, bases: Mask) -> Vec<Candidate> {
        bits(bases).flat_map(|base| marks.live(self.0[base])).collect()
    }

    fn outside(
        &self,
        marks: &PencilMarks,
        bases: Mask,
        covers: Mask,
    ) -> impl Iterator<Item = Candidate> {
        let others = bits(ALL_NINE & !bases).map(|other| self.0[other]);
        others.flat_map(move |other| other.members(marks.mask(other) & covers))
    }
}

/// A member of a set that stands for no cell. Starting with it makes room for one digit more.
pub const PHANTOM: Mask = 1 << 9;

/// Extends `chosen` by members of `usable` to `size` masks that have `size` bits between them.
pub fn find_set(
    masks: &[Mask; 9],
    usable: Mask,
    size: usize,
    (chosen, union): (Mask, Mask),
    try_set: &mut impl FnMut(Mask, Mask) -> Option<Step>,
) -> Option<Step> {
    if union.count_ones() as usize > size {
        return None;
    }
    if chosen.count_ones() as usize == size {
        return try_set(chosen, union);
    }
    bits(usable).find_map(|next| {
        let grown = (chosen | 1 << next, union | masks[next]);
        find_set(masks, usable & !1 << next, size, grown, try_set)
    })
}

fn set_in_unit(
    marks: &PencilMarks,
    fresh: Fresh,
    size: u8,
    kind: (Technique, Score),
    bases_of: fn(Unit) -> Bases,
    reason: fn(Unit, Vec<Candidate>) -> Reason,
) -> Option<Step> {
    fresh.units().find_map(|unit| {
        let family = bases_of(unit);
        family.find(marks, size, |bases, covers| {
            let victims = family.outside(marks, bases, covers);
            Step::removing(kind, victims, || reason(unit, family.inside(marks, bases)))
        })
    })
}

pub fn naked_set(marks: &PencilMarks, fresh: Fresh, size: u8) -> Option<Step> {
    let kind = (Technique::NakedSet(size), set_score(size));
    set_in_unit(marks, fresh, size, kind, Bases::cells_of, |unit, inside| Reason::NakedSet {
        unit,
        inside,
    })
}

pub fn hidden_set(marks: &PencilMarks, fresh: Fresh, size: u8) -> Option<Step> {
    let kind = (Technique::HiddenSet(size), set_score(size) + 4);
    let reason = |unit, inside| Reason::HiddenSet { unit, inside };
    set_in_unit(marks, fresh, size, kind, Bases::digits_of, reason)
}

pub fn direct_hidden_set(marks: &PencilMarks, fresh: Fresh, size: u8) -> Option<Step> {
    let kind = (Technique::DirectHiddenSet(size), if size == 2 { 20 } else { 25 });
    fresh.units().find_map(|unit| {
        let family = Bases::digits_of(unit);
        family.find(marks, size, |digits, places| {
            let single = bits(ALL_NINE & !digits).find_map(|other| {
                let rest = marks.mask(family.0[other]) & !places;
                family.0[other].members(rest).next().filter(|_| rest.is_power_of_two())
            })?;
            let inside = family.inside(marks, digits);
            Some(Step::placing(kind, single, Reason::HiddenSet { unit, inside }))
        })
    })
}

pub fn fish(marks: &PencilMarks, fresh: Fresh, size: u8) -> Option<Step> {
    use UnitKind::{Column, Row};
    let kind = (Technique::Fish(size), set_score(size) + 2);
    let lines = |kind, mask| bits(mask).map(|index| Unit::new(kind, index)).collect();
    let mut ways = fresh.digits().flat_map(|digit| [(digit, Row, Column), (digit, Column, Row)]);
    ways.find_map(|(digit, base_kind, cover_kind)| {
        let family = Bases::lines_of(digit, base_kind);
        family.find(marks, size, |bases, covers| {
            Step::removing(kind, family.outside(marks, bases, covers), || Reason::Confined {
                bases: lines(base_kind, bases),
                covers: lines(cover_kind, covers),
                inside: family.inside(marks, bases),
                leaving: None,
            })
        })
    })
}

/// A digit whose places in one unit all lie in a second.
struct Intersection {
    digit: u8,
    base: Unit,
    cover: Unit,
}

impl Intersection {
    /// Those of boxes come first.
    fn all(marks: &PencilMarks, fresh: Fresh) -> impl Iterator<Item = Self> {
        let pairs =
            all_units().flat_map(move |base| fresh.digits().map(move |digit| (digit, base)));
        pairs.filter_map(|(digit, base)| {
            let places = marks.places(base, digit);
            let holds_all = |&cover: &Unit| cover != base && places.is_within(cells_of(cover));
            let cover = units_of(places.first()?).into_iter().find(holds_all)?;
            Some(Self { digit, base, cover })
        })
    }

    fn reason(&self, marks: &PencilMarks, leaving: Option<Unit>) -> Reason {
        let inside = marks.live(Contest::of_unit(self.base, self.digit)).collect();
        Reason::Confined { bases: vec![self.base], covers: vec![self.cover], inside, leaving }
    }
}

pub fn intersection(marks: &PencilMarks, fresh: Fresh) -> Option<Step> {
    Intersection::all(marks, fresh).find_map(|found| {
        let victims = marks.digit_in(cells_of(found.cover) - cells_of(found.base), found.digit);
        let kind = if found.base.is_box() {
            (Technique::Pointing { direct: false }, 26)
        } else {
            (Technique::Claiming, 28)
        };
        Step::removing(kind, victims, || found.reason(marks, None))
    })
}

/// Direct claiming needs no search: wherever it applies, so does direct pointing, which is easier.
pub fn direct_pointing(marks: &PencilMarks, fresh: Fresh) -> Option<Step> {
    let kind = (Technique::Pointing { direct: true }, 17);
    Intersection::all(marks, fresh).take_while(|found| found.base.is_box()).find_map(|found| {
        let Intersection { digit, base, cover } = found;
        let is_crossed = |&other: &Unit| other != base && cells_of(other).meets(cells_of(cover));
        Shape::CLASSIC.units_of_kind(base.kind).filter(is_crossed).find_map(|other| {
            let cell = (marks.places(other, digit) - cells_of(cover)).only()?;
            let reason = found.reason(marks, Some(other));
            Some(Step::placing(kind, Candidate::new(cell, digit), reason))
        })
    })
}
