//! Two searches of one killer, by turns. Narrowing is far better at sums, and links at houses.

use super::links::LinkSearch;
use super::state::State;
use crate::prune::Depth;
use crate::puzzle::Puzzle;

/// The guesses that narrowing makes before links get a turn. Each turn is half as long again.
pub const FIRST_TURN: u64 = 1000;

pub struct Turns {
    waiting: State,
    /// The guesses in narrowing's next turn, and the options that links try in theirs.
    guesses: u64,
    link_nodes: u64,
}

impl Turns {
    /// Links get a small share of the time if most blanks are caged, and otherwise most of it.
    pub fn new(puzzle: &Puzzle) -> Box<Self> {
        let waiting = State::Links(LinkSearch::pruning(puzzle, Depth::Thorough));
        let link_nodes = if puzzle.is_mostly_caged() { FIRST_TURN / 2 } else { 32 * FIRST_TURN };
        Box::new(Self { waiting, guesses: FIRST_TURN, link_nodes })
    }

    /// Swaps the two searches, and returns the effort at which the new turn ends.
    pub fn swap(&mut self, state: &mut State) -> u64 {
        std::mem::swap(state, &mut self.waiting);
        let turn = if let State::Links(search) = state {
            search.restart();
            &mut self.link_nodes
        } else {
            &mut self.guesses
        };
        let end = state.effort().steps().saturating_add(*turn);
        *turn = turn.saturating_add(*turn / 2);
        end
    }
}
