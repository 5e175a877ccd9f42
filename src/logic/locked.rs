//! Locked sets: when the candidates of n groups all lie in n others, the rest of those others go.
//!
//! Pointing, claiming, naked and hidden sets and fish differ only in which groups they use. A
//! *direct* one places the hidden single that its eliminations would leave, and removes nothing.

use super::board::Board;
use super::step::{Score, Step};
use super::units::{
    BOXES, Candidate, Group, UnitId, all_units, bits, cell_at, cells_in, unit_cells, units_of,
};

/// Nine groups, where bit `n` of each one's mask is the candidate it shares with `covers[n]`.
struct Family {
    bases: [Group; 9],
    covers: [Group; 9],
}

impl Family {
    fn new(base: impl Fn(usize) -> Group, cover: impl Fn(usize) -> Group) -> Self {
        Self { bases: std::array::from_fn(base), covers: std::array::from_fn(cover) }
    }

    fn cells_of(unit: UnitId) -> Self {
        Self::new(|place| Group::of_cell(cell_at(unit, place)), |digit| Group::of_unit(unit, digit))
    }

    fn digits_of(unit: UnitId) -> Self {
        let Self { bases, covers } = Self::cells_of(unit);
        Self { bases: covers, covers: bases }
    }

    /// Calls `try_set` with the bases and covers of each locked set, until it returns a step.
    fn find(
        &self,
        board: &Board,
        size: usize,
        try_set: &mut impl FnMut(u16, u16) -> Option<Step>,
    ) -> Option<Step> {
        let masks = self.bases.map(|base| board.mask(base));
        let usable = (0..9).filter(|&base| (2..=size as u32).contains(&masks[base].count_ones()));
        find_set(&masks, usable.fold(0, |usable, base| usable | 1 << base), size, (0, 0), try_set)
    }

    fn inside(&self, board: &Board, bases: u16) -> impl Iterator<Item = Candidate> {
        bits(bases).flat_map(|base| board.live(self.bases[base]))
    }

    fn outside(&self, board: &Board, bases: u16, covers: u16) -> impl Iterator<Item = Candidate> {
        bits(!bases & 0x1FF).flat_map(move |other| {
            self.bases[other].members(board.mask(self.bases[other]) & covers)
        })
    }
}

/// Extends `chosen` by members of `usable` to `size` masks that have `size` bits between them.
pub fn find_set(
    masks: &[u16; 9],
    usable: u16,
    size: usize,
    (chosen, union): (u16, u16),
    try_set: &mut impl FnMut(u16, u16) -> Option<Step>,
) -> Option<Step> {
    if union.count_ones() as usize > size {
        return None;
    }
    if chosen.count_ones() as usize == size {
        return try_set(chosen, union);
    }
    bits(usable).find_map(|next| {
        find_set(
            masks,
            usable & !1 << next,
            size,
            (chosen | 1 << next, union | masks[next]),
            try_set,
        )
    })
}

fn set_in_unit(
    board: &Board,
    size: usize,
    family: fn(UnitId) -> Family,
    step: impl Fn() -> Step,
) -> Option<Step> {
    all_units().find_map(|unit| {
        let family = family(unit);
        family.find(board, size, &mut |bases, covers| {
            Some(
                step()
                    .removing(family.outside(board, bases, covers))?
                    .in_units([unit])
                    .with_part(family.inside(board, bases)),
            )
        })
    })
}

pub fn naked_set(board: &Board, size: usize) -> Option<Step> {
    let (name, score) = [("naked pair", 30), ("naked triple", 36), ("naked quad", 50)][size - 2];
    set_in_unit(board, size, Family::cells_of, || Step::new(name, "naked set", score))
}

pub fn hidden_set(board: &Board, size: usize) -> Option<Step> {
    let (name, score) = [("hidden pair", 34), ("hidden triple", 40), ("hidden quad", 54)][size - 2];
    set_in_unit(board, size, Family::digits_of, || Step::new(name, "hidden set", score))
}

pub fn direct_hidden_set(board: &Board, size: usize) -> Option<Step> {
    let (name, score) = [("direct hidden pair", 20), ("direct hidden triple", 25)][size - 2];
    all_units().find_map(|unit| {
        let family = Family::digits_of(unit);
        family.find(board, size, &mut |digits, places| {
            let single = bits(!digits & 0x1FF).find_map(|other| {
                let rest = board.mask(family.bases[other]) & !places;
                family.bases[other].members(rest).next().filter(|_| rest.is_power_of_two())
            })?;
            Some(
                Step::new(name, "direct set", score)
                    .placing(single)
                    .in_units([unit])
                    .with_part(family.inside(board, digits)),
            )
        })
    })
}

pub fn fish(board: &Board, size: usize) -> Option<Step> {
    let (name, score) = [("x-wing", 32), ("swordfish", 38), ("jellyfish", 52)][size - 2];
    (0..9).flat_map(|digit| [(digit, 0, 9), (digit, 9, 0)]).find_map(
        |(digit, first_base, first_cover)| {
            let family = Family::new(
                |line| Group::of_unit(first_base + line, digit),
                |line| Group::of_unit(first_cover + line, digit),
            );
            family.find(board, size, &mut |bases, covers| {
                let step = Step::new(name, "fish", score)
                    .removing(family.outside(board, bases, covers))?;
                let lines = bits(bases)
                    .map(|line| first_base + line)
                    .chain(bits(covers).map(|line| first_cover + line));
                Some(step.in_units(lines).with_part(family.inside(board, bases)))
            })
        },
    )
}

/// Each digit whose places in one unit all lie in a second, with those two units. Boxes come first.
fn intersections(board: &Board) -> impl Iterator<Item = (usize, UnitId, UnitId)> {
    all_units().flat_map(|base| (0..9).map(move |digit| (digit, base))).filter_map(
        |(digit, base)| {
            let places = board.cells_with(digit) & unit_cells(base);
            let holds_all = |&cover: &UnitId| cover != base && places & !unit_cells(cover) == 0;
            let cover = units_of(cells_in(places).next()?).into_iter().find(holds_all)?;
            Some((digit, base, cover))
        },
    )
}

fn by_base(
    base: UnitId,
    pointing: (&'static str, Score),
    claiming: (&'static str, Score),
) -> (&'static str, Score) {
    if BOXES.contains(&base) { pointing } else { claiming }
}

pub fn intersection(board: &Board) -> Option<Step> {
    intersections(board).find_map(|(digit, base, cover)| {
        let (name, score) = by_base(base, ("pointing", 26), ("claiming", 28));
        let step = Step::new(name, "intersection", score)
            .removing(board.candidates(unit_cells(cover) & !unit_cells(base), 1 << digit))?;
        Some(step.in_units([base, cover]).with_part(board.live(Group::of_unit(base, digit))))
    })
}

pub fn direct_intersection(board: &Board) -> Option<Step> {
    intersections(board).find_map(|(digit, base, cover)| {
        let (name, score) = by_base(base, ("direct pointing", 17), ("direct claiming", 19));
        let same_kind = (base / 9 * 9..).take(9);
        same_kind
            .filter(|&other| other != base && unit_cells(other) & unit_cells(cover) != 0)
            .find_map(|other| {
                let rest = board.cells_with(digit) & unit_cells(other) & !unit_cells(cover);
                let single =
                    board.candidates(rest, 1 << digit).next().filter(|_| rest.is_power_of_two())?;
                let step = Step::new(name, "direct intersection", score).placing(single);
                Some(
                    step.in_units([base, cover, other])
                        .with_part(board.live(Group::of_unit(base, digit))),
                )
            })
    })
}
