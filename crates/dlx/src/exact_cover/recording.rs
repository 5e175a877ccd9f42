//! Watching the real search, and writing down its moves.

use super::bounded::BoundedSearch;
use super::links::Links;
use super::matrix::Matrix;
use super::part::Part;
use super::problem::{Problem, Sector};
use super::quotas::{Event, QuotaLinks};
use super::search::Observer;
use crate::stop::{Stop, Stopped};

/// No recording keeps more moves than this, whatever its limit.
pub const MOST_MOVES: usize = 1_000_000;

/// An option chosen, or taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Whether it is taken back.
    pub is_undo: bool,
    /// The problem's number for the option.
    pub option: u32,
    /// The item that it was chosen to cover.
    pub item: u32,
    /// The options that this item had.
    pub choices: u32,
    /// For the first undo after a dead end, the item that had no option left.
    pub dead_item: Option<u32>,
    /// The options that a choice hid, in that order, if the recording keeps them.
    pub hidden: Vec<u32>,
}

/// The first moves of a search, and totals over all of them.
#[derive(Default)]
pub struct Recording {
    /// At most as many as the limit.
    pub moves: Vec<Move>,
    /// The options chosen.
    pub placements: u64,
    /// Those taken back.
    pub backtracks: u64,
    /// Those that had a rival.
    pub guesses: u64,
    /// The item of the last dead end, unless a move has been taken back since.
    pub dead_item: Option<u32>,
    limit: usize,
    keeps_hidden: bool,
    /// The problem's number for each linked option, where those differ.
    numbers: Option<Vec<u32>>,
    /// The choices in force, each with the number of options hidden once it was made.
    path: Vec<(Move, usize)>,
}

impl Recording {
    /// With `keeps_hidden`, each move lists the options that it hid.
    pub fn new(limit: usize, keeps_hidden: bool) -> Self {
        Self { limit: limit.min(MOST_MOVES), keeps_hidden, ..Self::default() }
    }

    /// Records a part's search as far as its first solution, and returns whether there is one.
    pub fn of_part(&mut self, part: &Part, stop: &mut Stop) -> Result<bool, Stopped> {
        for sector in &part.sectors {
            stop.spend(part.problem.linking_work())?;
            if self.of_sector(&part.problem, sector, stop)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn of_sector(
        &mut self,
        problem: &Problem,
        sector: &Sector,
        stop: &mut Stop,
    ) -> Result<bool, Stopped> {
        if problem.quotas().is_none() {
            let (mut search, numbers) = problem.search(sector);
            self.numbers = Some(numbers);
            return search.advance_observed(self, stop);
        }
        let mut watch = |links: &QuotaLinks, event| match event {
            Event::Took { option, item, choices, since } => {
                self.push((option, item, choices), 0, |_| links.removed_since(since).collect());
            }
            Event::Undid => self.backed_up(self.path.len() - 1),
            Event::Failed(item) => self.failed(item),
        };
        let links = QuotaLinks::with_watcher(problem, sector, &mut watch);
        let is_solved =
            links.map_or(Ok(false), |links| BoundedSearch::new(links).advance(&mut watch, stop))?;
        if !is_solved {
            self.backed_up(0);
        }
        Ok(is_solved)
    }

    /// Notes an option chosen for an item, after which `trail` options are hidden in all.
    fn push(
        &mut self,
        (option, item, choices): (u32, u32, u32),
        trail: usize,
        hidden: impl FnOnce(&Self) -> Vec<u32>,
    ) {
        let chosen =
            Move { is_undo: false, option, item, choices, dead_item: None, hidden: vec![] };
        self.placements += 1;
        self.guesses += u64::from(choices > 1);
        if self.has_room() {
            let hidden = if self.keeps_hidden { hidden(self) } else { Vec::new() };
            self.moves.push(Move { hidden, ..chosen.clone() });
        }
        self.path.push((chosen, trail));
    }

    fn number(&self, option: usize) -> u32 {
        self.numbers.as_ref().map_or(option as u32, |numbers| numbers[option])
    }

    fn has_room(&self) -> bool {
        self.moves.len() < self.limit
    }
}

impl Observer for Recording {
    fn chose(&mut self, links: &Links, node: u32) {
        let (item, trail) = (links.item_of(node), links.hidden_nodes());
        let (option, choices) = (self.number(links.option_of(node)), links.size_of(item));
        self.push((option, item, choices), trail.len(), |this| {
            let before = this.path.last().map_or(0, |&(_, hidden)| hidden);
            trail[before..].iter().map(|&node| this.number(links.option_of(node))).collect()
        });
    }

    fn failed(&mut self, item: u32) {
        self.dead_item = Some(item);
    }

    fn backed_up(&mut self, depth: usize) {
        while self.path.len() > depth
            && let Some((chosen, _)) = self.path.pop()
        {
            self.backtracks += 1;
            let dead_item = self.dead_item.take();
            if self.has_room() {
                self.moves.push(Move { is_undo: true, dead_item, ..chosen });
            }
        }
    }
}
