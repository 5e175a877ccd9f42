//! The rows of a table, from delimited text or HTML, as records under its header.

use super::{Records, Run, cell_lists, demand};
use crate::containers::Node;
use crate::containers::delimited::{filled, unquote};
use crate::entry::Entry;
use crate::error::ReadFault;
use crate::span::{Span, Text};

#[derive(Default)]
pub struct Table {
    pub names: Vec<String>,
    /// The latest row. Its memory serves the next.
    pub record: Node,
    /// The fields that a row has when none is missing.
    width: usize,
    pub run: Run,
}

impl Table {
    /// The header may be empty. It is read for the same shape and column as another run.
    pub fn new(header: &[Span], like: &Run) -> Self {
        let names: Vec<_> = filled(header).iter().map(|name| name.unquoted().text()).collect();
        let mut run = like.fresh();
        run.is_table = true;
        Self { width: names.len(), names, record: Node::default(), run }
    }

    /// Adds a row's puzzle to `out`. Returns false if it has none, and nor has any row before it.
    pub fn read(&mut self, fields: &[Span], records: &mut Records, out: &mut Vec<Entry>) -> bool {
        self.fill(fields);
        let (record, shape, place) = (&self.record, records.shape, self.record.place);
        if !self.run.has_begun() {
            let column = self.run.column.as_ref();
            let named = self.names.iter().filter(|name| column.is_some_and(|it| it.is_named(name)));
            let is_cage = cell_lists::cages(&Node { is_object: true, ..record.clone() }).is_some();
            let found = records.record(record, &mut Run::new(shape, None));
            match (named.count(), column.filter(|it| it.position_in(record).is_none())) {
                (0, _) if is_cage || !found.iter().any(Entry::is_puzzle) => return false,
                (_, Some(absent)) => out.push(Entry::of_fatal(absent.missing(record))),
                (2.., _) => out
                    .push(Entry::of_damage(ReadFault::AmbiguousColumns(self.names.clone()), place)),
                _ => {}
            }
            let is_wide = fields.len() >= shape.cell_count();
            self.width = self.width.max(if is_wide { fields.len() } else { filled(fields).len() });
        }
        let mut found = records.record(record, &mut self.run);
        let is_short = fields.len() < self.width;
        if !self.run.cell_columns.is_empty() && (is_short || filled(fields).len() > self.width) {
            let cells = (shape.cell_count() + fields.len()).saturating_sub(self.width);
            found = vec![Entry::of_damage(ReadFault::cell_count(cells, shape), place)];
        } else if is_short && found.first().is_some_and(Entry::is_full) {
            // With a field gone, the solution may have slid into the puzzle's place.
            found = vec![demand(None, place, shape)];
        }
        self.run.take(record, found, out);
        true
    }

    /// Keeps the latest row, which is a damaged one if a later row has a puzzle.
    pub fn keep_row(&mut self) {
        self.run.wait(&self.record, Vec::new());
    }

    fn fill(&mut self, fields: &[Span]) {
        let (members, names, place) = (&mut self.record.children, &self.names, fields[0].place);
        let count = fields.len().max(names.len());
        members.truncate(count);
        let member = |at| Node::field(names.get(at).cloned(), Text::new("", place));
        members.extend((members.len()..count).map(member));
        let missing = std::iter::repeat(Span::new(&[], place));
        for (member, field) in members.iter_mut().zip(fields.iter().copied().chain(missing)) {
            member.place = field.place;
            member.text.iter_mut().for_each(|text| unquote(field, text));
        }
        self.record.place = place;
    }
}
