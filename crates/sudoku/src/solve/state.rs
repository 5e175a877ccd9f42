//! Any one of the searches, and the work that it has done.

use dlx::exact_cover::CoverSearch;

use super::lanes::team::Team;
use super::learning::Learner;
use super::links::LinkSearch;
use super::narrowing::NarrowingSearch;
use super::planes::{LookAhead, PlaneSearch};
use super::renaming::RenamingSearch;
use super::sum_team::SumTeam;

#[expect(clippy::large_enum_variant, reason = "an easy puzzle is solved with no allocation")]
pub enum State {
    Planes(PlaneSearch),
    Team(Box<Team>),
    LookAhead(Box<CoverSearch<LookAhead>>),
    Links(Box<LinkSearch>),
    Narrowing(Box<NarrowingSearch>),
    SumTeam(Box<SumTeam>),
    Learning(Box<Learner>),
    Renaming(Box<RenamingSearch>),
}

impl State {
    pub(super) fn effort(&self) -> Effort {
        match self {
            State::Planes(search) => search.effort(),
            State::Team(team) => team.effort(),
            State::LookAhead(search) => Effort { link_nodes: search.nodes(), ..Effort::default() },
            State::Links(links) => Effort { link_nodes: links.search.nodes(), ..Effort::default() },
            State::Narrowing(search) => Effort { guesses: search.guesses(), ..Effort::default() },
            State::SumTeam(team) => Effort { guesses: team.rounds(), ..Effort::default() },
            State::Learning(search) => Effort { learning: search.work(), ..Effort::default() },
            State::Renaming(search) => Effort { learning: search.work(), ..Effort::default() },
        }
    }
}

/// Counts of work, which unlike times are the same on every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// Passes of vector propagation over a whole grid.
    pub sweeps: u64,
    /// Branch points of a vector engine or of narrowing, or rounds of a team on sums.
    pub guesses: u64,
    /// Options tried by dancing links.
    pub link_nodes: u64,
    /// Options decided, and constraints run, by clause learning.
    pub learning: u64,
}

impl Effort {
    /// What patience is counted in.
    pub(super) fn steps(self) -> u64 {
        self.guesses + self.link_nodes + self.learning
    }
}
