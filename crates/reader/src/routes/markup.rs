//! XML and HTML. Attributes are records, tables are tables, and other text is read as lines.

use super::Router;
use crate::containers::Node;
use crate::containers::elements::{Content, Elements};
use crate::entry::Entry;
use crate::error::{Place, ReadError, StatedRule};
use crate::lines::{Row, lookalike, statements};
use crate::records::{Column, Run, Table, demand};
use crate::span::{Span, Text};
use crate::words::keys::{self, KeyMeaning};
use crate::words::roles::{is_puzzle_name, is_puzzle_word, is_solution_name};

/// Elements that hold one row of a grid.
const ROWS: [&str; 4] = ["row", "r", "line", "tr"];

pub struct MarkupRoute {
    elements: Elements,
    table: Table,
    /// The element that opened last, unless one has closed since: how many parts came before it.
    leaf: Option<u64>,
    /// How many elements were open once a solution's had opened.
    solution_depth: Option<usize>,
    /// The names of the first elements and attributes, in case the chosen column is never met.
    names: Vec<String>,
}

impl MarkupRoute {
    pub fn new(column: Option<&Column>) -> Self {
        let wanted = column.and_then(|column| match column {
            Column::Name(name) => Some(name.to_lowercase()),
            Column::Index(_) => None,
        });
        let (elements, table) = (Elements::new(wanted), Table::new(&[]));
        Self { elements, table, leaf: None, solution_depth: None, names: Vec::new() }
    }
}

impl Router {
    pub(super) fn markup_line(&mut self, place: Place, line: &str) -> Result<(), ReadError> {
        let Some(mut route) = self.markup.take() else { return Ok(()) };
        let contents = route.elements.read(place, line)?;
        contents.into_iter().try_for_each(|content| self.content(&mut route, content))?;
        (self.markup, self.is_plain) = (Some(route), false);
        Ok(())
    }

    pub(super) fn end_markup(&mut self) -> Result<(), ReadError> {
        let Some(mut route) = self.markup.take() else { return Ok(()) };
        let contents = std::mem::take(&mut route.elements).finish();
        contents.into_iter().try_for_each(|content| self.content(&mut route, content))?;
        let names = route.names.iter().map(|name| Some(name.as_str()));
        self.records.no_such_column = self.column.as_ref().map(|it| it.missing(names, None));
        Ok(())
    }

    fn content(&mut self, route: &mut MarkupRoute, content: Content) -> Result<(), ReadError> {
        match content {
            Content::Open(tag, depth) => {
                let name = tag.name(0);
                if self.holds_puzzle(&name) {
                    self.lines.finish()?;
                }
                self.lines.set_element_depth(depth);
                route.solution_depth =
                    route.solution_depth.or(is_solution_name(&name).then_some(depth));
                route.leaf = Some(self.lines.count);
                let names = [&tag].into_iter().chain(&tag.children).map(|it| it.name(0));
                for name in names.filter(|_| self.column.is_some()) {
                    if route.names.len() < 20 && !route.names.contains(&name) {
                        route.names.push(name);
                    }
                }
                if route.solution_depth.is_some() {
                    self.lines.mark_solution();
                }
                self.attributes(&tag, false)
            }
            Content::Tag(tag) => self.attributes(&tag, true),
            Content::Close(name, place, depth) => {
                if let Some(count) = route.leaf.take().filter(|_| self.holds_puzzle(&name)) {
                    self.lines.finish()?;
                    self.found.extend(
                        (self.lines.count == count).then(|| demand(None, place, self.shape)),
                    );
                } else if name == "table" {
                    std::mem::replace(&mut route.table, Table::new(&[])).finish(&mut self.found);
                }
                self.add_found(false)?;
                if !ROWS.contains(&&*name) {
                    self.lines.blank_line()?;
                }
                route.solution_depth.take_if(|&mut it| it > depth);
                self.lines.set_element_depth(depth);
                Ok(())
            }
            Content::Line(name, text) => self.element_line(&name, text.span()),
            Content::Row(cells) => self.table_row(&mut route.table, &cells),
        }
    }

    /// Whether an element of this name must hold one puzzle.
    fn holds_puzzle(&self, name: &str) -> bool {
        match &self.column {
            Some(column) => column.is_named(name),
            None => is_puzzle_word(name) && !name.ends_with('s'),
        }
    }

    fn attributes(&mut self, tag: &Node, is_inline: bool) -> Result<(), ReadError> {
        let name = tag.name(0);
        let data =
            (name == "game" && tag.child("data").is_some()).then(|| Column::Name("data".into()));
        let column = self.column.as_ref().or(data.as_ref());
        let has_column =
            column.is_none_or(|it| tag.children.iter().any(|child| it.is_named(&child.name(0))));
        let is_clue = KeyMeaning::of(&name) == KeyMeaning::Rule && self.column.is_none();
        let mut found = match tag.children.is_empty() || !has_column {
            true => Vec::new(),
            false => self.records.read(
                tag,
                column.filter(|_| data.is_none() || self.column.is_some()),
                &mut Run::default(),
            )?,
        };
        // Styles, paths and links are full of digits and words, and are no damaged puzzles.
        let is_named = column.is_some()
            || is_puzzle_name(&name)
            || tag.children.iter().any(|it| is_puzzle_name(&it.name(0)));
        let is_title = |it: &Entry| {
            it.rules().all_names().all(|name| matches!(name.source, StatedRule::Title(_)))
        };
        found.retain(|it| match &it.givens {
            Some(Ok(_)) => !is_inline || !it.is_only_givens(),
            Some(Err(_)) => is_named,
            None => {
                it.rules().stated.is_some()
                    || it.is_whole
                    || it.rules().are_stated() && (is_named || !is_title(it))
            }
        });
        if found.is_empty() && column.is_some() && has_column {
            found.push(demand(tag.child("data"), tag.place, self.shape));
        } else if found.is_empty() && is_clue && !tag.children.is_empty() {
            found.push(Entry::of_unread(StatedRule::Key(name), tag.place));
        }
        found.into_iter().try_for_each(|part| self.lines.add(part, false))
    }

    fn element_line(&mut self, name: &str, line: Span) -> Result<(), ReadError> {
        let (text, meaning) = (line.trim(), KeyMeaning::of(name));
        if let Some(column) = &self.column {
            self.records.has_met_column |= column.is_named(name);
            return if column.is_named(name) { self.lines.read(line).map(drop) } else { Ok(()) };
        }
        if let Some(names) = keys::names_under(name, meaning, text).filter(|_| !text.is_empty()) {
            return self.lines.add(Entry::of_names(names, text.place), false);
        }
        let has_grid = || {
            text.tokens()
                .iter()
                .any(|&it| lookalike::read(it, self.shape).is_some_and(|it| it.grid().is_some()))
        };
        if meaning == KeyMeaning::Rule && !text.is_empty() && !has_grid() {
            statements::heading_of_clues(name, text.place)
                .filter(|it| {
                    !it.is_intact() || statements::cages(text, false, self.shape).is_none()
                })
                .into_iter()
                .try_for_each(|part| self.lines.add(part, false))?;
        }
        // A number alone is a date or an id, and no damaged row.
        let holds_rows =
            ["", "pre"].contains(&name) || ROWS.contains(&name) || is_puzzle_name(name);
        let is_number = !text.has_letters()
            && text.words().count() == 1
            && text.len() < lookalike::FEWEST_CELLS;
        let is_aside =
            !holds_rows && is_number && text.len() != self.shape.size() && self.lines.is_at_rest();
        if is_aside || ["script", "style"].contains(&name) && !has_grid() {
            return Ok(());
        }
        self.text_line(line.place, &line.text())
    }

    fn table_row(&mut self, table: &mut Table, cells: &[(Text, bool)]) -> Result<(), ReadError> {
        let all: Vec<_> = cells.iter().map(|(text, _)| text.span().trim()).collect();
        let data = cells.iter().zip(&all).filter(|((_, is_heading), _)| !is_heading);
        let data: Vec<_> = data.map(|(_, &cell)| cell).collect();
        let Some(first) = data.first() else {
            // pandas gives the name of an index a second, shorter header row.
            let headed = Table::new(&all);
            if headed.names().len() >= table.names().len() {
                std::mem::replace(table, headed).finish(&mut self.found);
            }
            return self.add_found(false);
        };
        let is_short = data.len() < 2 * self.shape.size() && data.iter().all(|cell| cell.len() < 5);
        let row =
            (is_short && !table.has_begun()).then(|| Row::of_items(&data, self.shape)).flatten();
        if let Some(row) =
            row.filter(|row| self.column.is_none() && (table.names().is_empty() || row.is_intact()))
        {
            return self.lines.row(row);
        }
        if table.read(
            &all,
            first.place,
            &mut self.records,
            self.column.as_ref(),
            &mut self.found,
        )? {
            return self.add_found(false);
        }
        let line =
            Text::new(&data.iter().map(|it| it.text()).collect::<Vec<_>>().join("\t"), first.place);
        let count = self.lines.count;
        if self.loose(line.span())? != crate::lines::Kind::Data
            && count == self.lines.count
            && !table.names().is_empty()
        {
            table.keep_row();
        }
        Ok(())
    }
}
