//! Several searches of one puzzle, by turns. Each is far the best on some puzzles.

use std::collections::VecDeque;

use super::learning::Learner;
use super::renaming::RenamingSearch;
use super::state::State;
use super::sum_team::SumTeam;
use crate::puzzle::Puzzle;

/// The guesses that narrowing makes before the others get a turn. Each turn is half as long again.
pub const FIRST_TURN: u64 = 1000;
/// The work of learning, and the rounds of a team, that take about as long.
const EQUAL_TURN: u64 = 50 * FIRST_TURN;
const EQUAL_ROUNDS: u64 = 2 * FIRST_TURN;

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
        // Renaming is the best where little but the skeleton is stated, and narrowing on a 9x9 grid
        // full of cages or clues. A team is better still, though less surely on a clue's long sums.
        let (learning_turn, team_turns) = if puzzle.is_mostly_skeleton() {
            waiting.push_back((State::Renaming(RenamingSearch::new(puzzle)), 3 * EQUAL_TURN));
            (EQUAL_TURN, 1)
        } else if puzzle.is_mostly_constrained() && puzzle.shape().size() <= 9 {
            (EQUAL_TURN / 8, if puzzle.clues().is_empty() { 8 } else { 4 })
        } else {
            (4 * EQUAL_TURN, 1)
        };
        waiting.push_back((State::Learning(Learner::new(puzzle)), learning_turn));
        let team = if puzzle.is_exact_cover() { None } else { SumTeam::new(puzzle) };
        waiting.extend(team.map(|team| (State::SumTeam(team), team_turns * EQUAL_ROUNDS)));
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
