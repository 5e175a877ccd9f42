//! Several searches of one puzzle, by turns. Each is far the best on some puzzles.

use std::collections::VecDeque;

use super::learning::Learner;
use super::renaming::RenamingSearch;
use super::state::State;
use crate::puzzle::Puzzle;

/// The guesses that narrowing makes before the others get a turn. Each turn is half as long again.
pub const FIRST_TURN: u64 = 1000;
/// The work of learning that takes about as long.
const EQUAL_TURN: u64 = 50 * FIRST_TURN;

pub struct Turns {
    /// Each search, with the length of its next turn.
    waiting: VecDeque<(State, u64)>,
    /// That of the search whose turn it is, unless it is to have no more.
    next_turn: Option<u64>,
}

impl Turns {
    /// Follows narrowing, which keeps a turn, or dancing links, which does not.
    pub fn new(puzzle: &Puzzle) -> Box<Self> {
        let mut waiting = VecDeque::new();
        // Renaming is the best where little but the layout is stated, and narrowing on a 9x9 grid
        // full of cages or clues.
        let learning_turn = if puzzle.is_mostly_layout() {
            waiting.push_back((State::Renaming(RenamingSearch::new(puzzle)), 3 * EQUAL_TURN));
            EQUAL_TURN
        } else if puzzle.is_mostly_constrained() && puzzle.shape().size() <= 9 {
            EQUAL_TURN / 8
        } else {
            4 * EQUAL_TURN
        };
        waiting.push_back((State::Learning(Learner::new(puzzle)), learning_turn));
        Box::new(Self { waiting, next_turn: (!puzzle.is_exact_cover()).then_some(FIRST_TURN) })
    }

    /// Puts the next search in `state`, and returns the effort at which its turn ends.
    pub fn pass(&mut self, state: &mut State) -> u64 {
        let Some((next, turn)) = self.waiting.pop_front() else { return u64::MAX };
        let last = std::mem::replace(state, next);
        let its_turn = self.next_turn.replace(turn.saturating_add(turn / 2));
        self.waiting.extend(its_turn.map(|turn| (last, turn)));
        state.effort().steps().saturating_add(turn)
    }
}
