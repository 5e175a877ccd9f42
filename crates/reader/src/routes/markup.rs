//! XML and HTML. Attributes are records, tables are tables, and other text is read as lines.

use sudoku::grid::Shape;

use super::Router;
use crate::containers::Node;
use crate::containers::elements::{Content, Elements};
use crate::entry::Entry;
use crate::error::{Place, StatedRule};
use crate::lines::{Row, lookalike, statements};
use crate::records::{Column, Run, Table, demand};
use crate::span::{Span, Text};
use crate::words::{KeyMeaning, Role, keys, roles};

/// Elements that hold one row of a grid.
const ROWS: [&str; 4] = ["row", "r", "line", "tr"];

pub struct MarkupRoute {
    elements: Elements,
    table: Table,
    /// How many parts came before the element that opened last, unless one has closed since.
    leaf: Option<u64>,
    /// How many elements were open once a solution's had opened.
    solution_depth: Option<usize>,
    /// The first elements and attributes, in case the chosen column is never met.
    met: Node,
}

impl MarkupRoute {
    pub fn new(column: Option<&Column>, shape: Shape) -> Self {
        let name =
            if let Some(Column::Name(name)) = column { name.to_lowercase() } else { String::new() };
        Self {
            elements: Elements::new(name),
            table: Table::new(&[], shape),
            met: Node::parent(Place::START),
            leaf: None,
            solution_depth: None,
        }
    }
}

impl Router {
    /// Takes a line, or `None` at the end of the text.
    pub(super) fn markup_line(&mut self, line: Option<(Place, &str)>) {
        let Some(mut route) = self.markup.take() else { return };
        match route.elements.read(line) {
            Ok(contents) => contents.into_iter().for_each(|it| self.content(&mut route, it)),
            Err(error) => self.fail(error),
        }
        if let (None, Some(column)) = (line, &self.column) {
            self.records.no_such_column = Some(column.missing(&route.met));
        }
        (self.markup, self.is_plain) = (Some(route), false);
    }

    fn content(&mut self, route: &mut MarkupRoute, content: Content) {
        match content {
            Content::Open(tag, depth) => {
                if self.holds_puzzle(tag.name()) {
                    self.lines.finish();
                }
                self.lines.set_element_depth(depth);
                route.leaf = Some(self.lines.count);
                for named in [&tag].into_iter().chain(&tag.children) {
                    let is_new =
                        route.met.children.len() < 20 && route.met.child(named.name()).is_none();
                    route.met.children.extend(is_new.then(|| named.clone()));
                }
                if route.solution_depth.is_some() || Role::of(tag.name()) == Role::Solution {
                    (self.lines.role, _) =
                        (Role::Solution, route.solution_depth.get_or_insert(depth));
                }
                self.attributes(&tag, false);
            }
            Content::Tag(tag) => self.attributes(&tag, true),
            Content::Close(name, place, depth) => {
                if let Some(count) = route.leaf.take().filter(|_| self.holds_puzzle(&name)) {
                    self.lines.finish();
                    self.found.extend(
                        (self.lines.count == count).then(|| demand(None, place, self.shape)),
                    );
                } else if name == "table" {
                    route.table.run.finish(false, &mut self.found);
                    route.table = Table::new(&[], self.shape);
                }
                self.add_found(false);
                if !ROWS.contains(&&*name) {
                    self.lines.blank_line();
                }
                route.solution_depth.take_if(|&mut it| it > depth);
                self.lines.set_element_depth(depth);
            }
            Content::Line(name, text) => self.element_line(&name, text.span()),
            Content::Row(cells) => self.table_row(&mut route.table, &cells),
        }
    }

    /// Whether an element of this name must hold one puzzle.
    fn holds_puzzle(&self, name: &str) -> bool {
        self.column.as_ref().map_or_else(
            || roles::is_puzzle_word(name) && !name.ends_with('s'),
            |it| it.is_named(name),
        )
    }

    fn attributes(&mut self, tag: &Node, is_inline: bool) {
        let (name, column) = (tag.name(), self.column.as_ref());
        if !tag.children.iter().any(|child| column.is_none_or(|it| it.is_named(child.name()))) {
            return;
        }
        let mut found = self.records.read(tag, column, &mut Run::new(self.shape, false));
        // Styles, paths and links are full of digits and words, and are no damaged puzzles.
        let data = tag.child("data").filter(|_| name == "game");
        let is_named =
            [tag].into_iter().chain(&tag.children).any(|it| Role::of(it.name()) == Role::Puzzle);
        found.retain(|it| match it.grid() {
            Some(_) => !is_inline || !it.is_only_givens(),
            None => {
                is_named
                    || data.is_some()
                    || column.is_some()
                    || it.is_whole
                    || it.rules().are_stated()
            }
        });
        let is_clue = KeyMeaning::of(name) == KeyMeaning::Rule;
        let clue = || is_clue.then(|| Entry::of_unread(StatedRule::Key(name.into()), tag.place));
        if found.is_empty() {
            found.extend(data.map(|_| demand(data, tag.place, self.shape)).or_else(clue));
        }
        found.into_iter().for_each(|part| self.lines.add(part, false));
    }

    fn element_line(&mut self, name: &str, line: Span) {
        let (text, meaning, shape) = (line.trim(), KeyMeaning::of(name), self.shape);
        if let Some(is_named) = self.column.as_ref().map(|column| column.is_named(name)) {
            self.records.has_met_column |= is_named;
            return if is_named {
                self.lines.read(line)
            };
        } else if let Some(names) =
            keys::names_under(name, meaning, text).filter(|_| !text.is_empty())
        {
            return self.lines.add(Entry::of_names(names, text.place), false);
        }
        let is_unread = || {
            !lookalike::has_grid(text, shape)
                && statements::cages(text, false, shape).is_none_or(|it| !it.is_intact())
        };
        if meaning == KeyMeaning::Rule && !text.is_empty() && is_unread() {
            statements::heading_of_clues(name, text.place)
                .into_iter()
                .for_each(|it| self.lines.add(it, false));
        }
        // A number alone is a date or an id, and no damaged row.
        let holds_rows =
            ["", "pre"].contains(&name) || ROWS.contains(&name) || Role::of(name) == Role::Puzzle;
        let is_number = !text.has_letters()
            && text.words().count() == 1
            && text.len() < lookalike::FEWEST_CELLS;
        let is_aside =
            !holds_rows && is_number && text.len() != shape.size() && self.lines.is_at_rest();
        if !is_aside && (!["script", "style"].contains(&name) || lookalike::has_grid(text, shape)) {
            self.text_line(line.place, &line.text());
        }
    }

    fn table_row(&mut self, table: &mut Table, cells: &[(Text, bool)]) {
        let all: Vec<_> = cells.iter().map(|(text, _)| text.span().trim()).collect();
        let data: Vec<_> = cells.iter().filter(|it| !it.1).map(|it| it.0.span().trim()).collect();
        let is_short = data.len() < 2 * self.shape.size() && data.iter().all(|cell| cell.len() < 5);
        let may_be_cells = is_short && !table.run.has_begun() && self.column.is_none();
        let row = may_be_cells.then(|| Row::of_items(&data, self.shape)).flatten();
        if data.is_empty() {
            // pandas gives the name of an index a second, shorter header row.
            let headed =
                Some(Table::new(&all, self.shape)).filter(|it| it.names.len() >= table.names.len());
            headed.into_iter().for_each(|headed| *table = headed);
        } else if let Some(row) = row.filter(|row| table.names.is_empty() || row.is_intact()) {
            self.lines.row(row);
        } else if !table.read(&all, &mut self.records, self.column.as_ref(), &mut self.found) {
            let line = data.iter().map(|it| it.text()).collect::<Vec<_>>().join("\t");
            self.loose(Text::new(&line, data[0].place).span());
            if self.lines.follows_prose && !table.names.is_empty() {
                table.keep_row();
            }
        }
        self.add_found(false);
    }
}
