//! The rows of a table, from delimited text or HTML, as records under its header.

use super::{Column, Records, Run, cell_lists, demand};
use crate::containers::Node;
use crate::containers::delimited::{filled, unquote};
use crate::entry::Entry;
use crate::error::{Place, ReadError, ReadFault};
use crate::span::{Span, Text};

pub struct Table {
    names: Vec<String>,
    /// The latest row. Its memory serves the next.
    record: Node,
    /// The fields that a row has when none is missing.
    width: usize,
    run: Run,
}

impl Table {
    /// The header may be empty.
    pub fn new(header: &[Span]) -> Self {
        let names: Vec<_> = filled(header).iter().map(|name| name.unquoted().text()).collect();
        Self { width: names.len(), names, record: Node::parent(Place::START), run: Run::of_table() }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether a row has held a puzzle, so that any other is a damaged one.
    #[inline]
    pub fn has_begun(&self) -> bool {
        self.run.has_begun()
    }

    /// Adds a row's puzzle to `out`. Returns false if it has none, and nor has any row before it.
    pub fn read(
        &mut self,
        fields: &[Span],
        place: Place,
        records: &mut Records,
        column: Option<&Column>,
        out: &mut Vec<Entry>,
    ) -> Result<bool, ReadError> {
        self.fill(fields, place);
        let (record, shape) = (&self.record, records.shape);
        if !self.has_begun() {
            let is_named = |column: &Column| {
                matches!(column, Column::Name(_)) && self.names.iter().any(|it| column.is_named(it))
            };
            let is_cage = cell_lists::cages(&Node { is_object: true, ..record.clone() }).is_some();
            let holds_puzzle = |found: Vec<Entry>| found.iter().any(Entry::is_puzzle);
            let mut trial = if column.is_some() { Run::default() } else { Run::of_table() };
            if !column.is_some_and(is_named)
                && (is_cage || !holds_puzzle(records.record(record, None, &mut trial)?))
            {
                return Ok(false);
            }
            column.map_or(Ok(()), |column| self.check(column))?;
            let is_wide = fields.len() >= shape.cell_count();
            self.width = self.width.max(if is_wide { fields.len() } else { filled(fields).len() });
        }
        let mut found = records.record(record, column, &mut self.run)?;
        let is_uneven = fields.len() < self.width || filled(fields).len() > self.width;
        if self.run.cell_columns.is_some() && is_uneven {
            let found_cells = (shape.cell_count() + fields.len()).saturating_sub(self.width);
            let fault =
                ReadFault::CellCount { found: found_cells, shape, may_have_lost_zeros: false };
            found = vec![Entry::of_damage(fault, place)];
        } else if fields.len() < self.width && found.iter().all(Entry::is_full) && !found.is_empty()
        {
            // With a field gone, the solution may have slid into the puzzle's place.
            found = vec![demand(None, place, shape)];
        }
        self.run.take(record, found, column.is_some(), shape, out);
        Ok(true)
    }

    /// Gives up waiting for a row with a puzzle.
    pub fn finish(&mut self, out: &mut Vec<Entry>) {
        self.run.finish(false, out);
    }

    /// Keeps the latest row, which is a damaged one if a later row has a puzzle.
    pub fn keep_row(&mut self) {
        self.run.wait(&self.record, Vec::new());
    }

    fn fill(&mut self, fields: &[Span], place: Place) {
        let (members, names) = (&mut self.record.children, &self.names);
        let count = fields.len().max(names.len());
        let field = |at: usize| Node {
            key: names.get(at).cloned(),
            is_string: true,
            ..Node::scalar(Text::new("", place))
        };
        members.truncate(count);
        members.extend((members.len()..count).map(field));
        let missing = std::iter::repeat(Span::new(&[], place));
        for (member, field) in members.iter_mut().zip(fields.iter().copied().chain(missing)) {
            member.place = field.place;
            member.text.iter_mut().for_each(|text| unquote(field, text));
        }
        self.record.place = place;
    }

    /// Fails unless it has just one such column.
    fn check(&self, column: &Column) -> Result<(), ReadError> {
        let (record, names) = (&self.record, &self.names);
        let twins: Vec<_> = (0..names.len()).filter(|&at| column.is_named(&names[at])).collect();
        if twins.len() > 1 {
            let fault = ReadFault::AmbiguousColumns(twins.iter().map(usize::to_string).collect());
            return Err(ReadError::new(record.place, fault));
        }
        let keys = record.children.iter().map(|it| it.key.as_deref());
        column.position_in(record).map(drop).ok_or_else(|| column.missing(keys, Some(record.place)))
    }
}
