//! The puzzles in a value, however it nests its lists and records. A table's row is a record too,
//! and so are a tag's attributes.

mod cell_lists;
mod column;
pub mod frames;
mod member;
mod record;
mod run;
mod spelt_out;
mod table;
mod template;
pub mod wide;

use itertools::Itertools;
use sudoku::grid::Shape;

pub use self::column::Column;
pub use self::run::{Run, demand};
pub use self::table::Table;
pub use self::template::Template;
use crate::containers::{self, Node};
use crate::entry::{Entry, Grouping};
use crate::error::{ReadError, RuleFault};
use crate::forms::{fpuzzles, link, saved_game};
use crate::lines::lookalike::{self, FEWEST_CELLS};
use crate::lines::{LineReader, statements};
use crate::span::Span;
use crate::words::Role;
use crate::words::keys::Keys;

#[derive(Default)]
pub struct Records {
    pub shape: Shape,
    /// Whether the rules beside a chosen column are to be passed over.
    pub is_column_alone: bool,
    /// Whether a record has had that column, and the complaint of one that had not.
    pub has_met_column: bool,
    pub no_such_column: Option<ReadError>,
    keys: Keys,
}

impl Records {
    /// The puzzles in one of a `run` of values, or the parts of one.
    pub fn read(&mut self, node: &Node, run: &mut Run) -> Vec<Entry> {
        let column = run.column.as_ref();
        match frames::rows(node, run) {
            Ok(Some(rows)) => return self.list(&rows, column),
            Err(fault) => return vec![Entry::of_damage(fault, node.place).whole()],
            Ok(None) => {}
        }
        if let Some(found) = column.is_none().then(|| self.form(node)).flatten() {
            return found;
        }
        // Beside strings, a number is an id or a rating, and a list of words is tags.
        let is_tag = |it: &Node| it.is_text(|it| it.has_letters() && it.len() < FEWEST_CELLS);
        let is_aside = |it: &Node| {
            !it.is_string && it.number().is_some() || it.children.first().is_some_and(is_tag)
        };
        let has_text = || node.key.is_none() && node.children.iter().any(|it| it.text.is_some());
        let is_mixed = || has_text() && node.children.iter().any(is_aside);
        let is_row = node.is_record() || column.map_or_else(is_mixed, |it| it.is_in_row(node));
        if is_row { self.record(node, run) } else { self.list(node, column) }
    }

    /// What a value holds, if it is text, or is in a form of its own.
    fn form(&mut self, node: &Node) -> Option<Vec<Entry>> {
        if let Some(text) = node.span() {
            return Some(self.text(text.unquoted()));
        }
        let link =
            fpuzzles::is_puzzle(node).then(|| Entry::of_link(fpuzzles::read(node), node.place));
        let one = link.or_else(|| cell_lists::cages(node));
        one.map(|entry| vec![entry]).or_else(|| spelt_out::read(node, self.shape))
    }

    /// The puzzles of a list's items. Once some are puzzles, the rest are damaged ones.
    fn list(&mut self, list: &Node, column: Option<&Column>) -> Vec<Entry> {
        let (mut run, mut parts) = (Run::new(self.shape, column.cloned()), Vec::new());
        for (index, item) in list.children.iter().enumerate() {
            let is_row = !item.is_record() && item.scalars().is_some() && column.is_none();
            let found = match is_row {
                true => self.form(item).unwrap_or_else(|| self.record(item, &mut run)),
                false => self.read(item, &mut run),
            };
            // Numbers and a title may stand among the puzzles of a list.
            let is_title = index == 0 && list.key.is_none() && item.is_text(|it| it.has_letters());
            let is_aside = item.has_content() && (!item.is_string || is_title || !found.is_empty());
            if item.text.is_some() && is_aside && !found.iter().any(Entry::is_puzzle) {
                parts.extend(found);
            } else {
                run.take(item, found, &mut parts);
            }
        }
        run.finish(false, &mut parts);
        // Elements show where each record starts only if all have the same members.
        let implied = list.children.iter().filter(|it| it.is_implied);
        let is_uneven = !implied.map(|it| it.children.len()).all_equal();
        let rule =
            parts.iter().filter(|_| is_uneven).find_map(|it| it.rules().first_sign(|_| true));
        if let Some((place, rule)) = rule {
            let refusal = Entry::of_fault(RuleFault::UnclearOwner, Some(rule), place);
            parts.iter_mut().for_each(|it| it.add(refusal.clone()));
        }
        // Keys may number a frame's columns, of which one solves the one before.
        parts.dedup_by(|later, earlier| {
            let grids = later.grid().zip(earlier.grid()).filter(|_| list.is_object);
            grids.is_some_and(|(a, b)| a.is_full() && !b.is_full() && b.is_kept_by(a.cells()))
        });
        if list.children.iter().any(Node::is_record) { parts } else { Grouping::all(parts) }
    }

    /// What a field's text holds, on any number of lines.
    fn text(&mut self, text: Span) -> Vec<Entry> {
        let shape = self.shape;
        let whole = lookalike::read(text, shape).map(|it| lookalike::unless_rounded(it, text));
        if let Some(grid) = saved_game::read(text, shape) {
            return vec![Entry::of_grid(grid, text.place)];
        } else if whole.as_ref().is_some_and(|it| it.grid().is_some() || text.is_number()) {
            return Vec::from_iter(whole);
        } else if let Some(value) = as_json(text) {
            return self.read(&value, &mut Run::new(shape, None));
        }
        let has_rows = text.contains('\n');
        if text.len() < shape.cell_count() && !has_rows && !link::has_code(text) {
            let cages = whole.or_else(|| statements::cages(text, false));
            return Vec::from_iter(cages.or_else(|| statements::totals(text, false)));
        }
        let mut found =
            LineReader::collect(shape, |it| text.lines().for_each(|line| it.read(line)));
        found.retain(|it| !it.is_short_link() && (it.is_puzzle() || it.rules().names.is_none()));
        found.iter_mut().for_each(|it| it.role = Role::Unmarked);
        if whole.is_some() && found.iter().all(|it| it.damage().is_some()) {
            // One damaged grid. Reading it by rows gives the better complaint, if it has rows.
            found.truncate(usize::from(has_rows));
        }
        if found.is_empty() { Vec::from_iter(whole) } else { found }
    }
}

/// The list or record that some text is. One with another inside its own strings is left as text.
fn as_json(text: Span) -> Option<Node> {
    let node = containers::parse(text)?;
    node.leaves().iter().all(|leaf| !leaf.starts_with("{")).then_some(node)
}
