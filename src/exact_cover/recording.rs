//! Watching the real search, and writing down its moves.

use super::links::Links;
use super::matrix::Matrix;
use super::part::Part;
use super::search::{CoverSearch, Observer};
use crate::stop::{Stop, Stopped};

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
        Self { limit, keeps_hidden, ..Self::default() }
    }

    /// Records a search as far as its first solution, and returns whether there is one.
    pub fn of_links(&mut self, links: Links, stop: &mut Stop) -> Result<bool, Stopped> {
        CoverSearch::new(links).advance_observed(self, stop)
    }

    /// As [`Self::of_links`], through a part's regions in turn.
    pub fn of_part(&mut self, part: &Part, stop: &mut Stop) -> Result<bool, Stopped> {
        for region in &part.regions {
            stop.spend(part.problem.linking_work())?;
            let (mut search, numbers) = part.problem.search(region);
            self.numbers = Some(numbers);
            if search.advance_observed(self, stop)? {
                return Ok(true);
            }
        }
        Ok(false)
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
        let chosen =
            Move { is_undo: false, option, item, choices, dead_item: None, hidden: vec![] };
        self.placements += 1;
        self.guesses += u64::from(choices > 1);
        if self.has_room() {
            let before = self.path.last().map_or(0, |&(_, hidden)| hidden);
            let newly_hidden = trail[before..].iter().filter(|_| self.keeps_hidden);
            let hidden = newly_hidden.map(|&node| self.number(links.option_of(node))).collect();
            self.moves.push(Move { hidden, ..chosen.clone() });
        }
        self.path.push((chosen, trail.len()));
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
