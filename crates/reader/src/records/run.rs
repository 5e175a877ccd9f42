//! Records that follow one another. Once one holds a puzzle, those like it that do not are damaged.

use sudoku::grid::Shape;

use super::{Column, wide};
use crate::containers::Node;
use crate::entry::{Entry, Held, Rank};
use crate::error::{Place, ReadFault, RuleFault};
use crate::forms::read_grid;
use crate::lines::statements;
use crate::span::{Span, is_blank_word};
use crate::words::keys::{self, ARGUMENTS, Key};
use crate::words::{KeyMeaning, Role};

/// Past this, only the places of the records that wait are kept.
const MOST_WAITING_WEIGHT: usize = 1 << 20;
/// Of a record, that others are compared with.
const MOST_KEYS: usize = 100;

#[derive(Default)]
pub struct Run {
    pub shape: Shape,
    /// The column that the caller has chosen, unless these values are inside it.
    pub column: Option<Column>,
    /// Whether each record is a row, with one puzzle at most.
    pub is_table: bool,
    /// Whether values of other kinds may stand among the records, as the members of a record do.
    pub is_among_others: bool,
    /// The key and the position that have held the puzzles.
    usual: Option<(String, usize)>,
    /// Which members of a wide record were its cells.
    pub cell_columns: Vec<usize>,
    /// The keys of the first record with a puzzle, once it has come.
    keys: Option<Vec<String>>,
    /// The records before the first grid with blanks, each with what it holds.
    waiting: Vec<(Node, Vec<Entry>)>,
    pub waiting_weight: usize,
    overflow: Vec<Place>,
}

impl Run {
    pub fn new(shape: Shape, column: Option<Column>) -> Self {
        Self { shape, column, ..Self::default() }
    }

    /// Another, for the same shape and column.
    pub fn fresh(&self) -> Self {
        Self::new(self.shape, self.column.clone())
    }

    /// Whether every record must have a puzzle, whatever its keys.
    fn is_strict(&self) -> bool {
        self.is_table || self.column.is_some() && !self.is_among_others
    }

    pub fn has_begun(&self) -> bool {
        self.keys.is_some()
    }

    /// Whether the caller's choice, or else its key or earlier records, say that a member is the puzzle.
    pub fn expects(&self, member: &Node, key: Key, at: usize, chosen: Option<usize>) -> bool {
        chosen.map_or(key.role == Role::Puzzle || self.is_usual(member, at), |it| it == at)
    }

    fn is_usual(&self, member: &Node, at: usize) -> bool {
        let Some((name, position)) = &self.usual else { return false };
        member.name() == name && (member.key.is_some() || at == *position)
    }

    /// Notes which member holds the puzzles. Prose may have one, but the next record's need not.
    pub fn learn(&mut self, record: &Node, held: &[Held]) {
        let likely = held.iter().rev().filter(|it| it.rank > Rank::FarOff && self.usual.is_none());
        let Some(best) = likely.max_by_key(|it| (it.is_expected, it.rank)) else { return };
        let is_prose = |text: Span| text.has_letters() && text.words().count() > 1;
        let member = record.children.get(best.at).filter(|it| !it.is_text(is_prose));
        self.usual = member.map(|member| (member.name().into(), best.at));
    }

    /// The grid of a record that has a member for each cell, and those members.
    pub fn wide_grid(&mut self, record: &Node) -> Option<(Entry, Vec<usize>)> {
        let (place, count) = (record.place, self.shape.cell_count());
        if !self.is_table || self.cell_columns.is_empty() {
            match wide::cell_columns(record, self.shape)? {
                Ok(columns) => self.cell_columns = columns,
                Err(fault) => return Some((Entry::of_damage(fault, place), (0..=count).collect())),
            }
        }
        let cell = |&at: &usize| record.children.get(at)?.span();
        let cells: Vec<_> = self.cell_columns[..count].iter().filter_map(cell).collect();
        let grid = read_grid(&cells, place, self.shape);
        Some((Entry::of_grid(grid, place), self.cell_columns.clone()))
    }

    /// Takes a value and what was `found` in it, and adds to `out` all that is now settled.
    pub fn take(&mut self, node: &Node, found: Vec<Entry>, out: &mut Vec<Entry>) {
        if !self.has_begun() || !self.waiting.is_empty() {
            // A full grid may be the solution of a puzzle that is missing beside it.
            let is_named = node
                .children
                .iter()
                .any(|it| Role::of(it.name()) == Role::Puzzle && it.has_content());
            let has_more = node.children.len() > 1 && !is_named && self.column.is_none();
            let is_unclear = !holds_any(&found) || has_more && found.iter().all(Entry::is_full);
            let is_shown = self.is_strict() || self.usual.is_some() || !node.is_record();
            if holds_any(&found) && (is_shown || !found[0].is_only_givens()) {
                self.keys =
                    Some(node.children.iter().take(MOST_KEYS).map(|it| it.name().into()).collect());
            }
            if is_unclear && (self.waiting_weight <= MOST_WAITING_WEIGHT || found.is_empty()) {
                return self.wait(node, found);
            }
            self.finish(false, out);
        }
        let is_like = self.has_begun() && (!self.is_among_others || self.is_like_first(node));
        self.settle(node, found, is_like, out);
    }

    pub fn wait(&mut self, node: &Node, found: Vec<Entry>) {
        if self.waiting_weight > MOST_WAITING_WEIGHT {
            return self.overflow.push(node.place);
        }
        self.waiting_weight += node.weight();
        self.waiting.push((node.clone(), found));
    }

    /// Ends the wait for a puzzle. A whole document with none may be meant for `Variant`'s JSON.
    pub fn finish(&mut self, is_root: bool, out: &mut Vec<Entry>) {
        for (node, mut found) in std::mem::take(&mut self.waiting) {
            let misspelt =
                node.children.iter().find(|it| it.text.is_none() && keys::is_misspelt(it.name()));
            let fault =
                misspelt.filter(|_| is_root).map(|it| RuleFault::UnknownKey(it.name().into()));
            found.extend(fault.map(|fault| Entry::of_fault(fault, None, node.place).whole()));
            let is_like = self.has_begun() && (self.is_strict() || self.is_like_first(&node));
            self.settle(&node, found, is_like || is_root && is_blank_variant(&node), out);
        }
        let overflow = std::mem::take(&mut self.overflow).into_iter().filter(|_| self.has_begun());
        out.extend(overflow.map(|place| demand(None, place, self.shape)));
        self.waiting_weight = 0;
    }

    /// A record that shares no key with the first puzzle's, but for a title, describes the list.
    fn is_like_first(&self, node: &Node) -> bool {
        let mut shared = self.keys.iter().flatten().filter(|key| node.child(key).is_some());
        node.children.is_empty() || shared.any(|key| KeyMeaning::of(key) != KeyMeaning::Title)
    }

    /// Hands on what was found in a value, or else the complaint of one that `must_hold` a puzzle.
    fn settle(&self, node: &Node, found: Vec<Entry>, must_hold: bool, out: &mut Vec<Entry>) {
        let usual =
            || (0..).zip(&node.children).find(|&(at, it)| self.is_usual(it, at)).map(|it| it.1);
        let is_cut = |it: &Node| it.weight() <= self.shape.cell_count();
        // Its solution must not stand in.
        let is_lacking = || self.usual.is_some() && usual().is_none_or(is_cut);
        if !must_hold || holds_any(&found) && !(found.iter().all(Entry::is_full) && is_lacking()) {
            let placed =
                |it: Entry| if node.is_record() && it.is_puzzle() { it.whole() } else { it };
            out.extend(found.into_iter().map(|it| placed(it).with_role(Role::Puzzle)));
        } else if is_blank_variant(node) && self.usual.as_ref().is_none_or(|it| it.0 == "givens") {
            out.push(Entry::at(node.place).whole());
        } else {
            let member = if node.text.is_some() { Some(node) } else { usual() };
            out.push(demand(member, node.place, self.shape));
        }
    }
}

fn holds_any(found: &[Entry]) -> bool {
    found.iter().any(|it| it.is_puzzle() || it.rules().stated.is_some())
}

/// Whether it is `Variant`'s JSON, with no argument set.
fn is_blank_variant(node: &Node) -> bool {
    let is_unset = |it: &Node| !it.has_content() && !it.is_string && ARGUMENTS.contains(&it.name());
    node.is_object && node.children.iter().all(is_unset)
}

/// The complaint about a member, of the record at some place, that should have held a puzzle.
pub fn demand(member: Option<&Node>, record: Place, shape: Shape) -> Entry {
    let Some(text) = member.and_then(Node::span).filter(|&text| !is_blank_word(text)) else {
        return Entry::of_damage(ReadFault::MissingPuzzle, record).whole();
    };
    let damage = match text.has_letters() {
        true => Entry::of_damage(ReadFault::NotAPuzzle(text.excerpt()), text.place),
        false => Entry::of_grid(read_grid(&text.tokens(), text.place, shape), text.place),
    };
    statements::links(text).pop().unwrap_or(damage).whole()
}
