//! Sudoku as exact cover.
//!
//! An option puts a digit in a cell. It holds an item for the cell's being filled, and one for each
//! of the cell's groups having the digit. A house must have every digit, so its items are primary.
//! A smaller group may lack some, so its items are secondary. Only blank cells and their candidates
//! are linked, so a 9x9 matrix fits in the first-level cache.

use dlx::exact_cover::{Entry, Links};

use crate::grid::{DigitSet, Shape};
use crate::puzzle::{Group, GroupName, Puzzle};
use crate::validate;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The cell, from 0.
    pub cell: u16,
    /// The digit, from 1.
    pub digit: u8,
}

/// What an item demands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// That this cell is filled.
    Cell(usize),
    /// That a house has a digit.
    Digit(GroupName, u8),
    /// That a smaller group has a digit at most once.
    NoRepeat(GroupName, u8),
}

impl Item {
    /// The items of a valid puzzle, in the order that its [`Encoding`] numbers them. Tags have no
    /// place here.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let (size, givens) = (puzzle.shape().size(), puzzle.givens().cells());
        let blanks = (0..givens.len()).filter(|&cell| givens[cell] == 0);
        let lacking = |Group { name, cells }| {
            let held = cells.iter().map(|&cell| givens[cell]).collect();
            let item = if cells.len() == size { Self::Digit } else { Self::NoRepeat };
            (DigitSet::up_to(size) - held).iter().map(move |digit| item(name, digit))
        };
        blanks.map(Self::Cell).chain(linked_groups(puzzle).into_iter().flat_map(lacking)).collect()
    }
}

/// A puzzle as an exact-cover problem.
pub struct Encoding {
    /// The problem.
    pub links: Links,
    /// What each option does.
    pub placements: Vec<Placement>,
    /// The first item after those of the groups. See [`Encoding::tagged`].
    pub first_tag: u32,
}

impl Encoding {
    /// Encodes a puzzle's groups and candidates. That is all of one that
    /// [is exact cover](Puzzle::is_exact_cover).
    pub fn of(puzzle: &Puzzle) -> Self {
        let (shape, givens) = (puzzle.shape(), puzzle.givens().cells());
        if puzzle.is_variant() {
            Self::of_variant(puzzle, &puzzle.candidates(), false)
        } else if validate::is_valid(shape, givens) {
            Self::of_candidates(shape, givens, &puzzle.candidates())
        } else {
            Self::impossible()
        }
    }

    /// Encodes any puzzle's groups, on these candidates. Each option also holds a *tag*: a secondary item of its
    /// own. Covering that hides the option and no other, and is undone like any cover.
    pub fn tagged(puzzle: &Puzzle, candidates: &[DigitSet]) -> Self {
        Self::of_variant(puzzle, candidates, true)
    }

    /// One item and no options.
    pub fn impossible() -> Self {
        Self { links: Links::new(1, 0, 0), placements: Vec::new(), first_tag: 1 }
    }

    fn of_variant(puzzle: &Puzzle, candidates: &[DigitSet], is_tagged: bool) -> Self {
        if !validate::conflicts(puzzle).is_empty() {
            return Self::impossible();
        }
        let (size, groups) = (puzzle.shape().size(), linked_groups(puzzle));
        let mut holders = vec![Vec::new(); candidates.len()];
        for (number, group) in groups.iter().enumerate() {
            group.cells.iter().for_each(|&cell| holders[cell].push(number));
        }
        let houses = groups.partition_point(|group| group.cells.len() == size);
        let plan = Plan { size, groups: groups.len(), houses, is_tagged };
        let room = &mut vec![Entry::plain(0); groups.len() + 2];
        plan.link(puzzle.givens().cells(), candidates, |cell| &holders[cell], room)
    }

    /// Encodes rows, columns and boxes alone. `known` must be valid, and no blank cell's candidates
    /// may hold a digit known in a peer.
    fn of_candidates(shape: Shape, known: &[u8], candidates: &[DigitSet]) -> Self {
        let units = 3 * shape.size();
        let plan = Plan { size: shape.size(), groups: units, houses: units, is_tagged: false };
        let units_of = |cell| shape.units_of(cell).map(|unit| shape.number_of(unit));
        plan.link(known, candidates, units_of, &mut [Entry::plain(0); 4])
    }
}

/// The puzzle's groups, but for those that lie within a row, column, box or region.
fn linked_groups(puzzle: &Puzzle) -> Vec<Group> {
    let (shape, mut groups) = (puzzle.shape(), puzzle.groups());
    let others = groups.split_off(3 * shape.size());
    let mut homes = vec![[0; 3]; shape.cell_count()];
    for (number, group) in groups.iter().enumerate() {
        group.cells.iter().for_each(|&cell| homes[cell][number / shape.size()] = number);
    }
    let is_spread = |Group { cells, .. }: &Group| {
        (0..3).all(|kind| cells.iter().any(|&cell| homes[cell][kind] != homes[cells[0]][kind]))
    };
    groups.extend(others.into_iter().filter(is_spread));
    groups
}

/// The numbers that size a matrix. Houses are the first of the groups.
struct Plan {
    size: usize,
    groups: usize,
    houses: usize,
    is_tagged: bool,
}

impl Plan {
    /// `room` must hold the longest option.
    #[inline(always)]
    fn link<G: AsRef<[usize]>>(
        self,
        known: &[u8],
        candidates: &[DigitSet],
        groups_of: impl Fn(usize) -> G,
        room: &mut [Entry],
    ) -> Encoding {
        // Written every time and kept only for a blank: a branch here would mispredict.
        let (mut blanks, mut count) = (vec![0; known.len()], 0);
        for (cell, &digit) in known.iter().enumerate() {
            blanks[count] = cell;
            count += usize::from(digit == 0);
        }
        blanks.truncate(count);
        let slot = |group: usize, digit: u8| group * (self.size + 1) + usize::from(digit);

        // Number the items: blank cells first, then each digit that a group lacks.
        let mut numbers = vec![1_u32; self.groups * (self.size + 1)];
        for (cell, &digit) in known.iter().enumerate() {
            groups_of(cell).as_ref().iter().for_each(|&group| numbers[slot(group, digit)] = 0);
        }
        let (of_houses, of_others) = numbers.split_at_mut(self.houses * (self.size + 1));
        let primary = self.number(of_houses, blanks.len() as u32);
        let first_tag = self.number(of_others, primary);

        let options = blanks.iter().map(|&cell| candidates[cell].len()).sum();
        let tags = if self.is_tagged { options } else { 0 };
        let mut links =
            Links::new(primary as usize, (first_tag - primary) as usize + tags, options);
        let mut placements = Vec::with_capacity(options);
        for (cell_item, &cell) in (0..).zip(&blanks) {
            let groups = groups_of(cell);
            let entries = &mut room[..1 + groups.as_ref().len() + usize::from(self.is_tagged)];
            entries[0].item = cell_item;
            for digit in candidates[cell].iter() {
                for (entry, &group) in entries[1..].iter_mut().zip(groups.as_ref()) {
                    entry.item = numbers[slot(group, digit)];
                }
                if let [.., tag] = entries
                    && self.is_tagged
                {
                    tag.item = first_tag + placements.len() as u32;
                }
                links.add_option(entries);
                placements.push(Placement { cell: cell as u16, digit });
            }
        }
        Encoding { links, placements, first_tag }
    }

    /// Replaces each 1 by the next item's number, and returns the number after the last.
    #[inline(always)]
    fn number(&self, slots: &mut [u32], mut next: u32) -> u32 {
        for group in slots.chunks_exact_mut(self.size + 1) {
            for slot in &mut group[1..] {
                let is_lacking = std::mem::replace(slot, next);
                next += is_lacking;
            }
        }
        next
    }
}
