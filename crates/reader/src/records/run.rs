//! Records that follow one another. Once one holds a puzzle, those like it that do not are damaged.

use sudoku::grid::Shape;

use super::Column;
use crate::containers::Node;
use crate::entry::{Entry, Rank};
use crate::error::{Place, ReadError, ReadFault};
use crate::forms::cells::read_grid;
use crate::lines::statements;
use crate::span::{Span, is_blank_word};
use crate::words::keys::{ARGUMENTS, KeyMeaning};
use crate::words::roles::Role;

/// Past this, only the places of the records that wait are kept.
const MOST_WAITING_WEIGHT: usize = 1 << 20;

#[derive(Default)]
pub struct Run {
    /// Whether each record is a row, with one puzzle at most.
    pub is_table: bool,
    /// Whether values of other kinds may stand among the records, as the members of a record do.
    is_among_others: bool,
    /// The key, or else the position, that has held the puzzles.
    usual: Option<(Option<String>, usize)>,
    /// How many members a wide record had, and which were its cells.
    pub cell_columns: Option<(usize, Vec<usize>)>,
    /// The keys of the first record with a puzzle, once it has come.
    keys: Option<Vec<String>>,
    /// The records before it, each with what it holds.
    waiting: Vec<(Node, Vec<Entry>)>,
    waiting_weight: usize,
    overflow: Vec<Place>,
}

impl Run {
    pub fn of_table() -> Self {
        Self { is_table: true, ..Self::default() }
    }

    pub fn among_others() -> Self {
        Self { is_among_others: true, ..Self::default() }
    }

    pub fn has_begun(&self) -> bool {
        self.keys.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn is_usual(&self, member: &Node, at: usize) -> bool {
        self.usual
            .as_ref()
            .is_some_and(|usual| member.key == usual.0 && (usual.0.is_some() || at == usual.1))
    }

    /// Notes which member holds the puzzles, of those that may: each with whether it was expected to.
    pub fn learn(
        &mut self,
        record: &Node,
        holders: &[(usize, bool, Rank)],
    ) -> Result<(), ReadError> {
        let key = |at: usize| record.children.get(at).and_then(|it| it.key.as_deref());
        if self.is_table
            && holders.len() > 1
            && self.usual.is_none()
            && holders.iter().all(|it| it.2 == Rank::Puzzle)
        {
            let columns = holders.iter().map(|&(at, ..)| Column::describe(at, key(at))).collect();
            return Err(ReadError::new(record.place, ReadFault::AmbiguousColumns(columns)));
        }
        // Prose may have a puzzle in it, but the next record's need not.
        let is_prose = |it: &Node| {
            it.span().is_some_and(|text| text.has_letters() && text.words().count() > 1)
        };
        let is_bare = |at: usize| self.is_table || !record.children.get(at).is_some_and(is_prose);
        let best = holders
            .iter()
            .rev()
            .filter(|it| it.2 > Rank::FarOff && is_bare(it.0))
            .max_by_key(|it| (it.1, it.2));
        if let (None, Some(&(at, ..))) = (&self.usual, best) {
            self.usual = Some((key(at).map(String::from), at));
        }
        Ok(())
    }

    /// Takes a value and what was `found` in it, and adds to `out` all that is now settled.
    pub fn take(
        &mut self,
        node: &Node,
        found: Vec<Entry>,
        is_chosen: bool,
        shape: Shape,
        out: &mut Vec<Entry>,
    ) {
        if !self.has_begun() {
            // A full grid may be the solution of a puzzle that is missing beside it.
            let is_odd =
                |text: Span| is_blank_word(text) || !node.is_record() && text.has_letters();
            let has_empty = || node.children.iter().any(|it| it.span().is_some_and(is_odd));
            let is_unclear = !found.iter().any(|it| it.is_puzzle() || it.rules().stated.is_some())
                || !is_chosen && found.iter().all(Entry::is_full) && has_empty();
            if is_unclear && (self.waiting_weight <= MOST_WAITING_WEIGHT || found.is_empty()) {
                return self.wait(node, found);
            }
            let is_shown = self.is_table
                || self.usual.is_some()
                || !node.is_record()
                || is_chosen
                || found.iter().any(|it| it.rules().have_data());
            if is_shown && !is_unclear {
                self.keys = Some(node.children.iter().filter_map(|it| it.key.clone()).collect());
            }
            self.release(is_chosen, false, shape, out);
        }
        let is_like = self.has_begun() && (!self.is_among_others || self.is_like_first(node));
        if is_like { self.or_missing(node, found, shape, out) } else { out.extend(found) }
    }

    /// Gives up waiting for a puzzle. A whole document may be `{}`, which is a variant with no rules.
    pub fn finish(&mut self, is_root: bool, out: &mut Vec<Entry>) {
        self.release(false, is_root, Shape::CLASSIC, out);
    }

    pub fn wait(&mut self, node: &Node, found: Vec<Entry>) {
        if self.waiting_weight > MOST_WAITING_WEIGHT {
            return self.overflow.push(node.place);
        }
        self.waiting_weight += node.weight();
        self.waiting.push((node.clone(), found));
    }

    fn release(&mut self, is_chosen: bool, is_root: bool, shape: Shape, out: &mut Vec<Entry>) {
        for (node, found) in std::mem::take(&mut self.waiting) {
            if self.has_begun()
                && (self.is_table
                    || is_chosen && !self.is_among_others
                    || self.is_like_first(&node))
            {
                self.or_missing(&node, found, shape, out);
            } else if is_root && is_blank_variant(&node) {
                out.push(Entry::at(node.place).whole());
            } else {
                out.extend(found);
            }
        }
        let overflow = std::mem::take(&mut self.overflow).into_iter().filter(|_| self.has_begun());
        out.extend(overflow.map(|place| demand(None, place, shape)));
        self.waiting_weight = 0;
    }

    /// A record that shares no key with the first puzzle's, but for a title, describes the list.
    fn is_like_first(&self, node: &Node) -> bool {
        let is_shared = |key: &String| {
            self.keys.iter().flatten().any(|it| it == key)
                && KeyMeaning::of(key) != KeyMeaning::Title
        };
        let is_keyless = !self.is_among_others && node.children.iter().all(|it| it.key.is_none());
        is_keyless || node.children.iter().filter_map(|it| it.key.as_ref()).any(is_shared)
    }

    /// What was found in a record, unless its puzzle is missing. Its solution must not stand in.
    fn or_missing(&self, node: &Node, mut found: Vec<Entry>, shape: Shape, out: &mut Vec<Entry>) {
        let usual = || {
            node.children.iter().enumerate().find(|&(at, it)| self.is_usual(it, at)).map(|it| it.1)
        };
        let is_lacking = || {
            self.usual.as_ref().is_some_and(|it| it.1 != usize::MAX)
                && node.text.is_none()
                && usual().is_none_or(|it| it.weight() <= shape.cell_count())
        };
        let holds_any = found.iter().any(|it| it.is_puzzle() || it.rules().stated.is_some());
        if holds_any && !(found.iter().all(Entry::is_full) && is_lacking()) {
            found
                .iter_mut()
                .filter(|it| it.role == Role::Unmarked)
                .for_each(|it| it.role = Role::Puzzle);
            out.extend(found);
        } else if is_blank_variant(node)
            && self.usual.as_ref().is_none_or(|it| it.0.as_deref() == Some("givens"))
        {
            out.push(Entry::at(node.place).whole());
        } else {
            out.push(demand(node.text.as_ref().map(|_| node).or_else(usual), node.place, shape));
        }
    }
}

/// Whether it is `Variant`'s JSON, with no argument set.
fn is_blank_variant(node: &Node) -> bool {
    let is_unset =
        |it: &Node| !it.has_content() && !it.is_string && ARGUMENTS.contains(&&*it.name(0));
    node.is_object && node.children.iter().all(is_unset)
}

/// The complaint about a member, of the record at some place, that should have held a puzzle.
pub fn demand(member: Option<&Node>, record: Place, shape: Shape) -> Entry {
    let entry = match member.and_then(Node::span).filter(|&text| !is_blank_word(text)) {
        None => Entry::of_damage(ReadFault::MissingPuzzle, record),
        Some(text) if text.has_letters() => statements::links(text)
            .pop()
            .unwrap_or_else(|| Entry::of_damage(ReadFault::NotAPuzzle(text.excerpt()), text.place)),
        Some(text) => Entry::of_grid(read_grid(&text.tokens(), text.place, shape), text.place),
    };
    entry.whole()
}
