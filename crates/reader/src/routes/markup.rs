//! XML and HTML. Attributes are records, tables are tables, and other text is read as lines.

use super::Router;
use crate::containers::Node;
use crate::containers::markup::{Content, Elements};
use crate::entry::Entry;
use crate::error::{Place, StatedRule};
use crate::lines::{Row, lookalike, statements};
use crate::records::{Column, Run, Table, demand};
use crate::span::{Span, Text};
use crate::words::{KeyMeaning, Role, keys, names, roles};

/// Elements that hold one row of a grid.
const ROWS: [&str; 4] = ["row", "r", "line", "tr"];
/// With one of these, markup is a page, whose elements are no records.
const PAGE_ELEMENTS: [&str; 3] = ["html", "div", "p"];

pub struct MarkupRoute {
    elements: Elements,
    table: Table,
    /// How many parts came before the element that opened last, unless one has closed since.
    leaf: Option<u64>,
    /// How many elements were open once a solution's had opened.
    solution_depth: Option<usize>,
    /// The first elements and attributes, in case the chosen column is never met.
    met: Node,
    /// The names of the element and the attribute that hold puzzles. OpenSudoku's serve at first.
    usual: [String; 2],
}

impl MarkupRoute {
    pub fn new(like: &Run) -> Self {
        let name = if let Some(Column::Name(name)) = &like.column { name } else { "" };
        let (elements, table) = (Elements::new(name.to_lowercase()), Table::new(&[], like));
        let (met, usual) = (Node::parent(Place::START), ["game", "data"].map(String::from));
        Self { elements, table, met, usual, leaf: None, solution_depth: None }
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
        if let (None, Some(column)) = (line, &self.run.column) {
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
                self.lines.enter_value();
                self.lines.nesting.open_key(tag.name(), tag.place);
                self.lines.set_element_depth(depth);
                self.lines.nesting.is_field =
                    PAGE_ELEMENTS.iter().all(|it| route.met.child(it).is_none());
                route.leaf = Some(self.lines.count);
                let met = &mut route.met;
                for named in [&tag].into_iter().chain(&tag.children) {
                    let is_new = met.children.len() < 20 && met.child(named.name()).is_none();
                    met.children.extend(is_new.then(|| named.clone()));
                }
                if route.solution_depth.is_some() || Role::of(tag.name()) == Role::Solution {
                    route.solution_depth.get_or_insert(depth);
                    self.lines.role = Role::Solution;
                }
                self.attributes(&tag, false, &mut route.usual);
            }
            Content::Tag(tag) => self.attributes(&tag, true, &mut route.usual),
            Content::Close(name, place, depth) => {
                if let Some(count) = route.leaf.take().filter(|_| self.holds_puzzle(&name)) {
                    self.lines.finish();
                    let is_empty = self.lines.count == count;
                    self.found.extend(is_empty.then(|| demand(None, place, self.shape)));
                } else if name == "table" {
                    route.table.run.finish(false, &mut self.found);
                    route.table = Table::new(&[], &self.run);
                }
                self.end_run();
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
        let is_usual = || roles::is_puzzle_word(name) && !name.ends_with('s');
        self.run.column.as_ref().map_or_else(is_usual, |column| column.is_named(name))
    }

    fn attributes(&mut self, tag: &Node, is_inline: bool, usual: &mut [String; 2]) {
        let (name, column) = (tag.name(), self.run.column.as_ref());
        if !tag.children.iter().any(|child| column.is_none_or(|it| it.is_named(child.name()))) {
            return;
        }
        let mut found = self.records.read(tag, &mut Run::new(self.shape, column.cloned()));
        let data = tag.child(&usual[1]).filter(|_| name == usual[0]);
        let is_puzzle = |it: &&Node| it.is_text(|text| lookalike::is_puzzle(text, self.shape));
        if data.is_none()
            && !is_inline
            && let Some(holder) = tag.children.iter().find(is_puzzle)
        {
            *usual = [name, holder.name()].map(String::from);
        } else if name == usual[0] && found.first().is_some_and(|it| it.role == Role::Solution) {
            found = vec![demand(data, tag.place, self.shape)];
        }
        // Styles, paths and links are full of digits and words, and are no damaged puzzles.
        let is_named = |it: &Node| Role::of(it.name()) == Role::Puzzle;
        let is_asked_for = data.is_some() || column.is_some();
        let is_meant = || is_asked_for || is_named(tag) || tag.children.iter().any(is_named);
        found.retain(|it| match it.grid() {
            Some(_) => !is_inline || !it.is_only_givens(),
            None => it.is_whole || it.rules().are_stated() || is_meant(),
        });
        let is_clue = || KeyMeaning::of(name) == KeyMeaning::Rule;
        let clue = || is_clue().then(|| Entry::of_unread(StatedRule::Key(name.into()), tag.place));
        if found.is_empty() {
            found.extend(data.map(|_| demand(data, tag.place, self.shape)).or_else(clue));
        }
        found.into_iter().for_each(|part| self.lines.add(part, false));
    }

    fn element_line(&mut self, name: &str, line: Span) {
        if let Some(column) = &self.run.column {
            if column.is_named(name) {
                self.records.has_met_column = true;
                self.lines.read(line);
            }
            return;
        }
        let (text, shape) = (line.trim(), self.shape);
        let meaning = (!text.is_empty()).then(|| KeyMeaning::of(name));
        if let Some(names) = meaning.and_then(|it| keys::names_under(name, it, text)) {
            return self.lines.add(Entry::of_names(names, text.place), false);
        } else if names::may_name_rule(text.chars, &[]) && self.lines.item_of_list(text) {
            return;
        }
        let has_grid = || lookalike::has_grid(text, shape);
        let has_cages = || statements::cages(text, false).is_some_and(|it| it.is_intact());
        if meaning == Some(KeyMeaning::Rule) && !has_grid() && !has_cages() {
            let clues = statements::heading_of_clues(name, text.place);
            clues.into_iter().for_each(|it| self.lines.add(it, false));
        }
        // A number alone is a date or an id, and no damaged row.
        let is_word = text.len() < lookalike::FEWEST_CELLS && text.words().count() == 1;
        let is_number = is_word && !text.has_letters() && text.len() != shape.size();
        let holds_rows = ["", "pre"].contains(&name) || ROWS.contains(&name);
        let is_aside = is_number && !holds_rows && Role::of(name) != Role::Puzzle;
        let is_code = ["script", "style"].contains(&name) && !has_grid();
        if !(is_code || is_aside && self.lines.is_at_rest()) {
            self.text_line(line.place, &line.text());
        }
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
