//! Following an assumption to its consequences, breadth first: the search under every chain.
//!
//! A true candidate makes the others in its groups false. A group with all but one false makes that
//! one true.

use super::board::{Board, GroupMasks};
use super::units::{Candidate, Group};

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    pub candidate: Candidate,
    pub is_true: bool,
}

impl Fact {
    pub const COUNT: usize = 2 * Candidate::COUNT;

    pub fn from_index(index: usize) -> Self {
        Self { candidate: Candidate::from_index(index / 2), is_true: index % 2 == 1 }
    }

    pub fn index(self) -> usize {
        2 * self.candidate.index() + usize::from(self.is_true)
    }

    pub fn opposite(self) -> Self {
        Self { is_true: !self.is_true, ..self }
    }
}

/// Which deductions a search may make.
#[derive(Clone, Copy)]
pub struct Rules {
    /// Never step from one digit to another within a cell.
    pub single_digit: bool,
    /// Let several facts join to force one. Otherwise only two-candidate groups force.
    pub dynamic: bool,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub fact: Fact,
    /// The number of facts in the line from the assumption to this one, both included.
    pub depth: u16,
    parent: u16,
    group: Group,
}

const UNKNOWN: u16 = u16::MAX;

/// The consequences of one assumption at a time.
pub struct Implications<'a> {
    board: &'a Board,
    rules: Rules,
    not_false: GroupMasks,
    nodes: Vec<Node>,
    /// Where each fact is in `nodes`.
    positions: [u16; Fact::COUNT],
}

impl<'a> Implications<'a> {
    pub fn new(board: &'a Board, rules: Rules) -> Self {
        Self {
            board,
            rules,
            not_false: *board.masks(),
            nodes: Vec::new(),
            positions: [UNKNOWN; Fact::COUNT],
        }
    }

    /// Everything that the last assumption led to, nearest first.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Follows an assumption as far as `deepest`, and returns the fact that refutes it, if any: its
    /// own opposite or, under dynamic rules, the opposite of anything it led to.
    pub fn follow(&mut self, assumption: Fact, deepest: u16) -> Option<Fact> {
        self.nodes.drain(..).for_each(|node| self.positions[node.fact.index()] = UNKNOWN);
        self.not_false = *self.board.masks();
        self.learn(Node { fact: assumption, depth: 1, parent: UNKNOWN, group: Group::of_cell(0) });
        let mut parent = 0;
        while let Some(&Node { fact, depth, .. }) =
            self.nodes.get(usize::from(parent)).filter(|node| node.depth < deepest)
        {
            for &(group, bit) in &fact.candidate.groups()[usize::from(self.rules.single_digit)..] {
                let others = if fact.is_true || self.rules.dynamic {
                    self.not_false[group.index()]
                } else {
                    self.board.mask(group)
                } & !bit;
                if !fact.is_true && others & others.wrapping_sub(1) != 0 {
                    continue;
                }
                // A group with nothing left refutes the assumption by forcing its last loss back.
                let others =
                    if others == 0 && !fact.is_true && self.rules.dynamic { bit } else { others };
                for candidate in group.members(others) {
                    let next = Fact { candidate, is_true: !fact.is_true };
                    if self.knows(next) {
                        continue;
                    }
                    self.learn(Node { fact: next, depth: depth + 1, parent, group });
                    if next == assumption.opposite()
                        || self.rules.dynamic && self.knows(next.opposite())
                    {
                        return Some(next);
                    }
                }
            }
            parent += 1;
        }
        None
    }

    /// The known facts and all that they rest on, in the order learnt.
    pub fn support(&self, facts: &[Fact]) -> Vec<Fact> {
        let position = |fact: Fact| usize::from(self.positions[fact.index()]);
        let mut is_needed = vec![false; self.nodes.len()];
        facts.iter().for_each(|&fact| is_needed[position(fact)] = true);
        for (index, node) in self.nodes.iter().enumerate().skip(1).rev() {
            if !is_needed[index] {
                continue;
            }
            is_needed[usize::from(node.parent)] = true;
            if node.fact.is_true {
                for candidate in
                    self.board.live(node.group).filter(|&other| other != node.fact.candidate)
                {
                    is_needed[position(Fact { candidate, is_true: false })] = true;
                }
            }
        }
        self.nodes
            .iter()
            .zip(is_needed)
            .filter(|&(_, is_needed)| is_needed)
            .map(|(node, _)| node.fact)
            .collect()
    }

    fn knows(&self, fact: Fact) -> bool {
        self.positions[fact.index()] != UNKNOWN
    }

    fn learn(&mut self, node: Node) {
        self.positions[node.fact.index()] = self.nodes.len() as u16;
        self.nodes.push(node);
        if !node.fact.is_true {
            for (group, bit) in node.fact.candidate.groups() {
                self.not_false[group.index()] &= !bit;
            }
        }
    }
}
