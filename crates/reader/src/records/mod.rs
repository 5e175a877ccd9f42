//! The puzzles in a value, however it nests its lists and records. A table's row is a record too,
//! and so are a tag's attributes.

mod cell_lists;
mod frames;
mod key;
mod member;
mod record;
mod run;
mod spelt_out;
mod table;
pub mod wide;

use std::slice::from_ref;

use sudoku::grid::Shape;

pub use self::frames::unwrapped;
use self::key::Keys;
pub use self::run::{Run, demand};
pub use self::table::Table;
use crate::containers::{self, Node};
use crate::entry::{Entry, Grouping};
use crate::error::{Place, ReadError, ReadFault};
use crate::forms::{fpuzzles, link, saved_game};
use crate::lines::{LineReader, lookalike, statements};
use crate::span::Span;
use crate::words::roles::Role;

/// Some puzzles or parts. An error is fatal.
type Found = Result<Vec<Entry>, ReadError>;

/// The caller's choice of a table's column, or of a record's key.
#[derive(Clone, Debug)]
pub enum Column {
    /// By its name, in any letter case.
    Name(String),
    /// By its position, from 0.
    Index(usize),
}

impl Column {
    /// The command line takes a key that is a number for an index.
    pub(crate) fn is_named(&self, name: &str) -> bool {
        match self {
            Self::Name(wanted) => wanted.trim().to_lowercase() == name.trim().to_lowercase(),
            Self::Index(index) => name.parse() == Ok(*index),
        }
    }

    /// Which of a record's members it is.
    fn position_in(&self, record: &Node) -> Option<usize> {
        let members = &record.children;
        let named =
            members.iter().position(|it| it.key.as_deref().is_some_and(|key| self.is_named(key)));
        match *self {
            Self::Index(index) => named.or(Some(index).filter(|&it| it < members.len())),
            Self::Name(_) => named,
        }
    }

    /// How messages refer to a member.
    fn describe(index: usize, key: Option<&str>) -> String {
        key.map_or(index.to_string(), |key| format!("{key:?}"))
    }

    /// The complaint that it is not among these names.
    pub(crate) fn missing<'a>(
        &self,
        keys: impl Iterator<Item = Option<&'a str>>,
        place: Option<Place>,
    ) -> ReadError {
        let present = keys.take(20).enumerate().map(|(at, key)| Self::describe(at, key)).collect();
        let wanted = match self {
            Self::Name(name) => Self::describe(0, Some(name)),
            Self::Index(index) => Self::describe(*index, None),
        };
        ReadError::new(place, ReadFault::NoSuchColumn { wanted, present })
    }
}

pub struct Records {
    shape: Shape,
    /// Whether the rules beside a chosen column are to be passed over.
    is_column_alone: bool,
    keys: Keys,
    /// With a column to look for: whether a record has had it, and the complaint of one that had not.
    pub has_met_column: bool,
    pub no_such_column: Option<ReadError>,
}

impl Records {
    pub fn new(shape: Shape, is_column_alone: bool) -> Self {
        Self {
            shape,
            is_column_alone,
            keys: Keys::default(),
            has_met_column: false,
            no_such_column: None,
        }
    }

    /// The puzzles in one of a `run` of values, or the parts of one. With a `column`, only those in it.
    pub fn read(&mut self, node: &Node, column: Option<&Column>, run: &mut Run) -> Found {
        if let Some(text) = node.span() {
            return if column.is_some() { Ok(Vec::new()) } else { self.text(text) };
        }
        if fpuzzles::is_puzzle(node) && column.is_none() {
            return Ok(vec![Entry::of_link(fpuzzles::read(node), node.place)]);
        }
        if let Some(cages) = cell_lists::cages(node).filter(|_| column.is_none()) {
            return Ok(vec![cages]);
        }
        match frames::rows(node, column, self.shape) {
            Some(Ok(rows)) => return self.list(&rows, column),
            Some(Err(fault)) => return Ok(vec![Entry::of_damage(fault, node.place).whole()]),
            None => {}
        }
        if !node.is_record()
            && column.is_none()
            && let Some(found) = spelt_out::read(node, self.shape)
        {
            return found;
        }
        let is_row = || match column {
            Some(Column::Index(_)) if node.is_object => {
                node.children.len() == 1 || node.scalars().is_some()
            }
            Some(Column::Index(_)) => node.key.is_none() && node.scalars().is_some(),
            Some(column) => column.position_in(node).is_some(),
            // A number beside strings is an id or a rating.
            None => {
                node.key.is_none()
                    && node
                        .children
                        .iter()
                        .any(|it| it.span().is_some_and(|text| !it.is_string && text.has_digits()))
            }
        };
        if node.is_record() || is_row() {
            self.record(node, column, run)
        } else {
            self.list(node, column)
        }
    }

    /// The puzzles of a list's items. Once some are puzzles, the rest are damaged ones.
    fn list(&mut self, list: &Node, column: Option<&Column>) -> Found {
        let (mut run, mut parts) = (Run::default(), Vec::new());
        for (index, item) in list.children.iter().enumerate() {
            let is_row = !item.is_record() && item.scalars().is_some() && column.is_none();
            let mut found = match is_row.then(|| spelt_out::read(item, self.shape)) {
                Some(Some(found)) => found?,
                Some(None) => self.record(item, None, &mut run)?,
                None => self.read(item, column, &mut run)?,
            };
            // Numbers and a title may stand among the puzzles of a list.
            let is_title =
                index == 0 && list.key.is_none() && item.span().is_some_and(Span::has_letters);
            let is_aside =
                item.text.is_some() && item.has_content() && (!item.is_string || is_title);
            if item.is_record() {
                found.iter_mut().for_each(|it| it.is_whole |= it.is_puzzle());
            }
            let is_line_of_rule =
                item.text.is_some() && !found.is_empty() && !found.iter().any(Entry::is_puzzle);
            if is_line_of_rule || is_aside && found.is_empty() {
                parts.extend(found);
            } else {
                run.take(item, found, column.is_some(), self.shape, &mut parts);
            }
        }
        run.finish(false, &mut parts);
        // Keys may number a frame's columns, of which one solves the one before.
        let solves =
            |a: &Entry, b: &Entry| a.is_full() && record::extends_each(from_ref(a), from_ref(b));
        parts.dedup_by(|later, earlier| list.is_object && solves(later, earlier));
        if list.children.iter().any(Node::is_record) { Ok(parts) } else { Grouping::all(parts) }
    }

    /// What a field's text holds, on any number of lines.
    fn text(&mut self, text: Span) -> Found {
        let (text, shape) = (text.unquoted(), self.shape);
        if let Some(grid) = saved_game::read(text, shape) {
            return Ok(vec![Entry::of_grid(grid, text.place)]);
        }
        let whole = lookalike::read(text, shape).map(|it| lookalike::unless_rounded(it, text));
        if whole.as_ref().is_some_and(|it| it.grid().is_some() || text.is_number()) {
            return Ok(Vec::from_iter(whole));
        }
        if let Some(value) = as_json(text) {
            return self.read(&value, None, &mut Run::default());
        }
        let has_rows = text.contains('\n');
        if text.len() < shape.cell_count() && !has_rows && !link::has_code(text) {
            let rule = || {
                statements::cages(text, false, shape).or_else(|| statements::totals(text, false))
            };
            return Ok(Vec::from_iter(whole.or_else(rule)));
        }
        let mut found = LineReader::read_all(text, shape)?;
        found.retain(|it| {
            it.is_puzzle() && !it.is_short_link()
                || it.rules().stated.is_some()
                || it.rules().have_data()
        });
        found.iter_mut().for_each(|it| it.role = Role::Unmarked);
        if whole.is_some() && found.iter().all(|it| matches!(it.givens, Some(Err(_)))) {
            // One damaged grid. Reading it by rows gives the better complaint, if it has rows.
            found.truncate(usize::from(has_rows));
        }
        Ok(if found.is_empty() { Vec::from_iter(whole) } else { found })
    }
}

/// The list or record that some text is. One with another inside its own strings is left as text.
fn as_json(text: Span) -> Option<Node> {
    let is_parent = text.starts_with("{") || text.starts_with("[");
    let node = is_parent.then(|| containers::parse(&text.text(), text.place))??;
    node.leaves().iter().all(|leaf| !leaf.starts_with("{")).then_some(node)
}
