//! XML and HTML. Elements and attributes are records, tables are tables, and a page's text is lines.

use super::Router;
use crate::containers::Node;
use crate::containers::markup::{Content, Markup};
use crate::entry::Entry;
use crate::error::Place;
use crate::lines::{Row, lookalike};
use crate::records::Table;
use crate::span::Text;
use crate::words::Role;

#[derive(Default)]
pub struct MarkupRoute {
    markup: Markup,
    table: Option<Table>,
    /// Whether the text is a page's script or style.
    is_code: bool,
}

impl Router {
    /// Takes a line, or `None` at the end of the text.
    pub(super) fn markup_line(&mut self, line: Option<(Place, &str)>) {
        let Some(mut route) = self.markup.take() else { return };
        route.markup.items_together = self.shape.cell_count();
        match route.markup.read(line) {
            Ok(contents) => contents.into_iter().for_each(|it| self.content(&mut route, it)),
            Err(error) => self.fail(error),
        }
        (self.markup, self.is_plain) = (Some(route), false);
    }

    fn content(&mut self, route: &mut MarkupRoute, content: Content) {
        if !matches!(content, Content::Line(_)) {
            self.end_outline(false);
        }
        match content {
            Content::Record(record) => self.value(record),
            Content::Tag(tag) => {
                route.is_code = ["script", "style"].contains(&tag.name());
                let is_caption = |key| {
                    tag.child(key)
                        .is_some_and(|it| it.is_text(|it| Role::after(it) == Role::Solution))
                };
                if ["class", "id", "name"].into_iter().any(is_caption) {
                    self.lines.role = Role::Solution;
                }
                self.attributes(&tag);
            }
            Content::Line(text) => {
                let line = text.span();
                route.is_code &= !line.is_empty();
                // A number alone is a date or an id, and no damaged row.
                let is_number = line.trim().is_number() && line.trim().len() < self.shape.size();
                let is_aside = route.is_code && !lookalike::has_grid(line, self.shape)
                    || is_number && self.lines.is_at_rest();
                if !is_aside && self.run.column.is_none() {
                    self.text_line(line.place, &line.text());
                }
            }
            Content::Row(cells) if cells.is_empty() => {
                route
                    .table
                    .take()
                    .into_iter()
                    .for_each(|mut it| it.run.finish(false, &mut self.found));
                self.add_found(false);
                self.lines.blank_line();
            }
            Content::Row(cells) => {
                let table = route.table.get_or_insert_with(|| Table::new(&[], &self.run));
                self.table_row(table, &cells);
            }
        }
    }

    /// Styles, paths and links are full of digits and words, and are no damaged puzzles.
    fn attributes(&mut self, tag: &Node) {
        let found = self.records.read(tag, &mut self.run.fresh());
        let is_meant = tag.children.iter().any(|it| Role::of(it.name()) == Role::Puzzle);
        // A link to a plain puzzle often stands beside it.
        let counts = |it: &Entry| {
            is_meant
                || it.is_whole
                || it.rules().are_stated()
                || it.grid().is_some() && tag.name() != "a"
        };
        found.into_iter().filter(counts).for_each(|part| self.lines.add(part, false));
    }

    fn table_row(&mut self, table: &mut Table, cells: &[(Text, bool)]) {
        let all: Vec<_> = cells.iter().map(|(text, _)| text.span().trim()).collect();
        let data: Vec<_> = cells.iter().filter(|it| !it.1).map(|it| it.0.span().trim()).collect();
        let is_short = data.len() < 2 * self.shape.size() && data.iter().all(|cell| cell.len() < 5);
        let may_be_cells = is_short && !table.run.has_begun() && self.run.column.is_none();
        let row = may_be_cells.then(|| Row::of_items(&data, self.shape)).flatten();
        if data.is_empty() {
            // pandas gives the name of an index a second, shorter header row.
            let headed =
                Some(Table::new(&all, &self.run)).filter(|it| it.names.len() >= table.names.len());
            headed.into_iter().for_each(|headed| *table = headed);
        } else if let Some(row) = row.filter(|row| table.names.is_empty() || row.is_intact()) {
            self.lines.row(row);
        } else if !table.read(&all, &mut self.records, &mut self.found) {
            let line = data.iter().map(|it| it.text()).collect::<Vec<_>>().join("\t");
            self.loose(Text::new(&line, data[0].place).span());
            if self.lines.follows_prose && !table.names.is_empty() {
                table.keep_row();
            }
        }
        self.add_found(false);
    }
}
