//! Handing each line to the reader of its container, and what that finds to the reader of prose.

use super::documents::{Documents, Event};
use super::draft::{Draft, Gap};
use super::elements::{Content, Elements};
use super::prose::Prose;
use super::records::{self, as_whole, is_record};
use super::table::Table;
use super::{pasted, statements};
use crate::containers::{Column, markup, no_such_column};
use crate::error::{PartFault, Place, ReadError, ReadFault, StatedRule};
use crate::json::Node;
use crate::labels::{is_puzzle_name, is_solution_name};
use crate::span::{Span, Text};
use crate::variant_forms::keys::KeyMeaning;
use crate::variant_forms::record;

/// Of records that wait to learn whether any other holds a variant, or has the column.
const MOST_EARLY_RECORDS: usize = 4096;

#[derive(Default)]
pub struct Containers {
    column: Option<Column>,
    documents: Documents,
    table: Table,
    elements: Option<Elements>,
    pub prose: Prose,
    has_met_column: bool,
    /// Until then, the complaints about the records without it, and the keys of the first.
    early: Vec<Draft>,
    other_keys: Option<(Place, Vec<String>)>,
}

impl Containers {
    pub fn new(column: Option<Column>) -> Self {
        Self { column, ..Self::default() }
    }

    pub fn read(&mut self, place: Place, line: &str) -> Result<(), ReadError> {
        if self.elements.is_none()
            && self.table.open_row.is_none()
            && markup::starts_at(Text::new(line, place).span())
        {
            self.elements = Some(Elements::default());
        }
        if let Some(elements) = &mut self.elements {
            return elements.read(place, line)?.into_iter().try_for_each(|it| self.content(it));
        }
        self.text(place, line)
    }

    /// A line with no markup.
    fn text(&mut self, place: Place, line: &str) -> Result<(), ReadError> {
        let may_start = self.table.open_row.is_none() && !self.prose.is_in_list();
        let events = self.documents.read(place, &pasted::unfenced(line), may_start)?;
        events.into_iter().try_for_each(|event| self.event(event))
    }

    /// Reads whatever was waiting for more lines.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        let rest = self.elements.as_mut().map(Elements::finish).unwrap_or_default();
        rest.into_iter().try_for_each(|content| self.content(content))?;
        self.documents.finish()?.into_iter().try_for_each(|event| self.event(event))?;
        if let Some(row) = self.table.open_row.take() {
            row.span().lines().try_for_each(|line| self.row(line))?;
        }
        match (self.column.as_ref().filter(|_| !self.has_met_column), &self.other_keys) {
            (None, _) => self.prose.finish(),
            (Some(column), Some((place, keys))) => {
                Err(ReadError::new(*place, no_such_column(column, keys, keys.len())))
            }
            (Some(_), None) => Err(ReadError::new(None, ReadFault::NotATable)),
        }
    }

    fn event(&mut self, event: Event) -> Result<(), ReadError> {
        match event {
            Event::Text(lines) => lines.iter().try_for_each(|(place, line)| {
                let row = self.table.complete(Text::new(line, *place).span());
                row.map_or(Ok(()), |row| self.row(row.span()))
            }),
            Event::Broken(lines, fault) => {
                self.add(vec![Draft { lines, ..Draft::of_whole(Err(fault), Place::START) }])
            }
            Event::Value(mut root, lines) => {
                root.name_columns();
                if self.column.is_some() {
                    return self.choose(&root);
                }
                let mut drafts = records::read(&root)?;
                if !is_record(&root) && !drafts.iter().any(Draft::is_puzzle) && lines.len() == 1 {
                    // Perhaps one row of a grid.
                    return self.event(Event::Text(lines));
                }
                if drafts.is_empty() && is_record(&root) && !is_title(&root) {
                    drafts.push(records::missing(&root));
                }
                if let ([only], Some((last, _))) = (&mut drafts[..], lines.last())
                    && is_record(&root)
                {
                    only.lines = (root.place.line, last.line);
                }
                // Cages may come one to a line, and a list may be one of a puzzle's grids.
                let is_part =
                    root.child("cells").is_some() || !is_record(&root) && drafts.len() == 1;
                self.add(if is_part { drafts } else { drafts.into_iter().map(as_whole).collect() })
            }
        }
    }

    /// A row of a table, or else some lines of prose.
    fn row(&mut self, row: Span) -> Result<(), ReadError> {
        let is_header = self.table.read_header(row, self.column.as_ref());
        let record = (!is_header).then(|| self.table.record(row, self.column.is_some())).flatten();
        let Some(record) = record else { return self.lines(row) };
        if self.column.is_some() {
            let could_be_puzzle = |field: &Span| {
                field.len() > 15
                    && field.chars.iter().any(char::is_ascii_digit)
                    && field.words().count() != 2
            };
            self.table.has_begun |= record.leaves().iter().any(could_be_puzzle);
            return if self.table.has_begun { self.choose(&record) } else { Ok(()) };
        }
        let drafts = records::read(&record)?;
        let is_one_cage = record::cage(&record).is_some();
        self.table.has_begun |= !is_one_cage && drafts.iter().any(Draft::is_puzzle);
        match self.table.has_begun {
            true if drafts.is_empty() => self.add(vec![records::missing(&record)]),
            true => self.add(drafts.into_iter().map(as_whole).collect()),
            false => self.lines(row),
        }
    }

    fn lines(&mut self, text: Span) -> Result<(), ReadError> {
        text.lines().filter(|_| self.column.is_none()).try_for_each(|line| self.prose.read(line))
    }

    fn content(&mut self, content: Content) -> Result<(), ReadError> {
        let is_column = |name: &str| self.column.as_ref().is_some_and(|it| it.is(usize::MAX, name));
        match content {
            Content::Row(record) if self.column.is_some() => self.choose(&record),
            Content::Row(record) => {
                let drafts = records::read(&record)?;
                self.add(drafts.into_iter().map(as_whole).collect())
            }
            Content::Attributes(_, record) if self.column.is_some() => {
                let has_column = record.children.iter().any(|it| is_column(&it.name(0)));
                if has_column { self.choose(&record) } else { Ok(()) }
            }
            Content::Attributes(name, record) => {
                let mut drafts = records::read(&record)?;
                // Styles, paths and links are no damaged puzzles.
                let is_named = is_puzzle_name(&name) || name == "game";
                drafts.retain(|it| (is_named || !it.is_stray()) && !is_solution_name(&name));
                if drafts.is_empty() && KeyMeaning::of(&name) == KeyMeaning::Rule {
                    drafts.push(Draft::of_fault(
                        PartFault::Unread(StatedRule::Key(name)),
                        record.place,
                    ));
                }
                drafts.iter_mut().filter(|it| it.has_givens()).for_each(|it| it.gap = Gap::Blank);
                self.add(drafts)?;
                // The element's text is no damaged line of a list.
                self.prose.follows_whole = false;
                Ok(())
            }
            Content::Line(name, text) if is_column(&name) => {
                self.has_met_column = true;
                self.prose.read(text.span())
            }
            Content::Line(name, _) if self.column.is_some() || is_solution_name(&name) => Ok(()),
            Content::Line(name, text) => match statements::names_under(&name, text.span().trim()) {
                Some(names) => self.prose.add(names),

                None if is_aside(&name, text.span().trim()) => Ok(()),
                None => self.text(text.span().place, &text.span().text()),
            },
        }
    }

    /// Reads the column that was asked for.
    fn choose(&mut self, root: &Node) -> Result<(), ReadError> {
        let Some(column) = &self.column else { return Ok(()) };
        let found = records::chosen(root, column)?;
        self.has_met_column |= found.is_some();
        let record =
            std::iter::successors(Some(root), |it| it.children.first()).find(|it| is_record(it));
        let keys =
            |record: &Node| (record.place, record.children.iter().map(|it| it.name(0)).collect());
        self.other_keys = self.other_keys.take().or_else(|| record.map(keys));
        let drafts = found.unwrap_or_else(|| vec![records::no_member(root, column)]);
        self.add(drafts)
    }

    fn add(&mut self, drafts: Vec<Draft>) -> Result<(), ReadError> {
        self.early.extend(drafts);
        if self.column.is_some() && !self.has_met_column {
            self.early.truncate(MOST_EARLY_RECORDS);
            return Ok(());
        }
        self.early.drain(..).try_for_each(|draft| self.prose.add(draft))
    }
}

/// Whether an element's text is a date or an id, and no damaged row.
fn is_aside(name: &str, text: Span) -> bool {
    let holds_rows = ["", "pre", "row", "line"].contains(&name) || is_puzzle_name(name);
    !holds_rows
        && !text.has_letters()
        && text.words().count() == 1
        && text.len() < 16
        && text.len() != 9
}

/// Whether a record only says what the others are.
fn is_title(record: &Node) -> bool {
    record.children.iter().any(|it| KeyMeaning::of(&it.name(0)) == KeyMeaning::Title)
        && record.children.len() == 1
}
