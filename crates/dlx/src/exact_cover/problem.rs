//! A problem as plain data, and the sectors its solutions can be divided into.

use std::ops::Range;

use super::links::Links;
use super::matrix::Entry;
use super::search::CoverSearch;

/// A rule that only some of a problem's solutions obey.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Restriction {
    /// Of the options that hold one item, only those numbered in a range may be used.
    Within {
        /// A primary item.
        item: u32,
        /// The options allowed to cover it.
        options: Range<u32>,
    },
    /// An option must be used. Only a problem with quotas can have this.
    Take(u32),
    /// An option must not be used.
    Skip(u32),
}

/// How often a primary item is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    /// At least this often.
    pub low: u32,
    /// At most this often.
    pub high: u32,
}

impl Quota {
    /// That of an ordinary item.
    pub const ONCE: Self = Self { low: 1, high: 1 };
}

/// A subproblem: the solutions that obey some restrictions. With none, that is all of them.
pub type Sector = Vec<Restriction>;

/// Items and options that have been checked to make sense.
#[derive(Clone, Debug)]
pub struct Problem {
    primary: usize,
    secondary: usize,
    /// Where each option ends in `entries`.
    ends: Vec<u32>,
    entries: Vec<Entry>,
    /// One for each primary item, or none if each is held once.
    quotas: Vec<Quota>,
}

impl Problem {
    /// Takes all options' entries end to end, and where each option ends. Returns `None` if the
    /// problem is too large, or an option breaks the rules of [`Links::add_option`].
    pub fn new(
        primary: usize,
        secondary: usize,
        ends: Vec<u32>,
        entries: Vec<Entry>,
    ) -> Option<Self> {
        let items = primary.checked_add(secondary)?;
        let are_ends_sound =
            ends.is_sorted() && ends.last().map_or(0, |&end| end as usize) == entries.len();
        if !are_ends_sound || items.checked_add(entries.len())? >= Links::MAX_NODES {
            return None;
        }
        let problem = Self { primary, secondary, ends, entries, quotas: Vec::new() };
        let mut last_holder = vec![usize::MAX; items];
        let is_sound = problem.options().enumerate().all(|(number, option)| {
            let is_primary = |entry: &Entry| (entry.item as usize) < primary;
            let mut is_new = |entry: &Entry| {
                last_holder
                    .get_mut(entry.item as usize)
                    .is_some_and(|last| std::mem::replace(last, number) != number)
            };
            option.iter().any(is_primary)
                && option
                    .iter()
                    .all(|entry| is_new(entry) && (entry.color == 0 || !is_primary(entry)))
        });
        is_sound.then_some(problem)
    }

    /// Gives each primary item a quota. Returns `None` unless each has one, with `low <= high`.
    pub fn with_quotas(self, quotas: Vec<Quota>) -> Option<Self> {
        let is_sound =
            |quota: &Quota| quota.low <= quota.high && (quota.high as usize) < Links::MAX_NODES;
        (quotas.len() == self.primary && quotas.iter().all(is_sound))
            .then_some(Self { quotas, ..self })
    }

    /// The same problem, with each secondary item a primary one that may be left out. Returns `None`
    /// if any has a colour.
    pub(super) fn with_all_primary(&self) -> Option<Self> {
        self.entries.iter().all(|entry| entry.color == 0).then(|| {
            let (mut problem, count) = (self.clone(), self.primary + self.secondary);
            problem.quotas.resize(self.primary, Quota::ONCE);
            problem.quotas.resize(count, Quota { low: 0, high: 1 });
            Self { primary: count, secondary: 0, ..problem }
        })
    }

    /// The quota of each primary item, unless each is simply held once.
    pub fn quotas(&self) -> Option<&[Quota]> {
        Some(&self.quotas[..]).filter(|quotas| !quotas.is_empty())
    }

    /// Whether a restriction names an item or option of this problem, in a way that it allows.
    pub fn admits(&self, restriction: &Restriction) -> bool {
        let exists = |option: u32| (option as usize) < self.option_count();
        match *restriction {
            Restriction::Within { item, .. } => (item as usize) < self.primary,
            Restriction::Take(option) => exists(option) && self.quotas().is_some(),
            Restriction::Skip(option) => exists(option),
        }
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.ends.len()
    }

    /// The numbers of primary and secondary items.
    pub fn item_counts(&self) -> (usize, usize) {
        (self.primary, self.secondary)
    }

    /// Each option's entries.
    pub fn options(&self) -> impl Iterator<Item = &[Entry]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.entries[start as usize..end as usize])
    }

    /// Items plus entries: the nodes of the linked problem.
    pub(super) fn size(&self) -> usize {
        self.primary + self.secondary + self.entries.len()
    }

    /// The work of linking the problem once, as a [`Stop`](crate::stop::Stop) counts it.
    pub(super) fn linking_work(&self) -> usize {
        1 + self.size() / 8
    }

    /// A search of one sector, and this problem's number for each option that it links. It knows
    /// nothing of quotas.
    pub fn search(&self, sector: &Sector) -> (CoverSearch, Vec<u32>) {
        let mut numbers = Vec::new();
        let links = self.link(sector, |number, _| numbers.push(number));
        (CoverSearch::new(links), numbers)
    }

    /// Links the options that a sector allows, and shows each to `linked` with its number.
    pub(super) fn link(&self, sector: &Sector, mut linked: impl FnMut(u32, &[Entry])) -> Links {
        let mut allowed = vec![0..u32::MAX; self.primary + self.secondary];
        let mut skipped = Vec::new();
        for restriction in sector {
            if let Restriction::Within { item, options } = restriction
                && let Some(range) = allowed.get_mut(*item as usize)
            {
                *range = range.start.max(options.start)..range.end.min(options.end);
            } else if let Restriction::Skip(option) = restriction {
                skipped.push(*option);
            }
        }
        skipped.sort_unstable();
        let mut links = Links::new(self.primary, self.secondary, self.ends.len());
        for (number, option) in (0..).zip(self.options()) {
            if option.iter().all(|entry| allowed[entry.item as usize].contains(&number))
                && skipped.binary_search(&number).is_err()
            {
                links.add_option(option);
                linked(number, option);
            }
        }
        links
    }
}
