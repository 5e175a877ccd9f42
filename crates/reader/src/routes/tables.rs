//! Delimited text: which lines are a table's header, which are its rows, and which are neither.

use sudoku::grid::Shape;

use super::Router;
use crate::containers::delimited::{Delimited, Progress, USUAL_DELIMITERS, filled};
use crate::error::{Limit, Place, ReadError};
use crate::lines::{Kind, is_comment, is_rule, lookalike};
use crate::records::{Table, wide};
use crate::span::{Span, Text, is_blank_word, is_opener};
use crate::words::roles;

/// In order of trust. The last two are tried only for a caller who has chosen a column.
const DELIMITERS: [char; 6] = ['\t', ';', ',', '|', ':', ' '];

#[derive(Default)]
pub struct TableRoute {
    delimited: Delimited,
    /// The last line of prose, which may turn out to be a header.
    header: Option<Text>,
    /// The table that the latest rows are in or may be, and its delimiter.
    table: Option<(Table, char)>,
    /// Whether a blank line or a note has come since the last row.
    is_paused: bool,
}

impl TableRoute {
    pub fn is_in_quotes(&self) -> bool {
        self.delimited.open_row.is_some()
    }

    pub fn has_begun(&self) -> bool {
        self.table.as_ref().is_some_and(|(table, _)| table.has_begun())
    }

    /// The delimiters that quoted fields may stand between.
    fn quoting_delimiters(&self) -> &'static [char] {
        let known = self.table.as_ref().filter(|_| self.has_begun());
        match known.and_then(|(_, known)| DELIMITERS.iter().position(|it| it == known)) {
            Some(at) => &DELIMITERS[at..=at],
            None => &USUAL_DELIMITERS,
        }
    }

    /// Whether the lines that some quotes enclose look like rows of their own.
    fn has_stray_quote(&mut self, row: Span, shape: Shape) -> bool {
        let delimiters = self.quoting_delimiters();
        let is_row = |line: Span| {
            let mut ways = delimiters.iter().map(|&delimiter| line.split(delimiter));
            ways.any(|fields| {
                fields.len() > 1
                    && fields
                        .iter()
                        .any(|&it| lookalike::read(it, shape).is_some_and(|it| it.givens.is_some()))
            })
        };
        let ways = delimiters.iter().map(|&delimiter| self.delimited.split(row, delimiter));
        let fields = ways.max_by_key(Vec::len).unwrap_or_default();
        fields.iter().any(|field| field.lines().skip(1).any(is_row))
    }

    /// A row's fields, if it may be the first of a table: under the header, or under none.
    fn first_fields<'a>(
        &mut self,
        row: Span<'a>,
        has_choice: bool,
        shape: Shape,
    ) -> Option<Vec<Span<'a>>> {
        let tried = &DELIMITERS[..if has_choice { 6 } else { 4 }];
        let (header, delimited) = (self.header.as_ref().map(Text::span), &mut self.delimited);
        let headed = header.and_then(|header| {
            tried.iter().filter(|&&it| it == ' ' || header.contains(it)).find_map(|&delimiter| {
                let (names, fields) =
                    (delimited.split(header, delimiter), delimited.split(row, delimiter));
                // A row may leave its last fields empty, but words must pair off exactly.
                let fits = match (delimiter, filled(&names).len()) {
                    (' ', count) => fields.len() == count,
                    (_, count) => count > 1 && fields.len() > 1 && filled(&fields).len() <= count,
                };
                fits.then_some((delimiter, names, fields))
            })
        });
        let (delimiter, names, fields) = headed.or_else(|| {
            let is_long = row.contains('\n') || row.contains('{') && row.text().contains("\"{\"\"");
            (has_choice || is_long || may_be_wide(row, shape)).then_some(())?;
            let tried = if is_long { &USUAL_DELIMITERS } else { tried };
            let delimiter =
                tried.iter().copied().find(|&it| delimited.split(row, it).len() > 1).unwrap_or(',');
            let fields = delimited.split(row, delimiter);
            let is_wide = fields.len() > shape.cell_count() && row.position(is_opener).is_none();
            (has_choice || is_long || is_wide).then_some((delimiter, Vec::new(), fields))
        })?;
        let is_same = |(table, known): &(Table, char)| {
            *known == delimiter && table.names().len() == filled(&names).len()
        };
        if !self.table.as_ref().is_some_and(is_same) {
            self.table = Some((Table::new(&names), delimiter));
        }
        Some(fields)
    }

    /// A row's fields, unless it is a note, or a line under a table that has ended.
    fn later_fields<'a>(
        &mut self,
        row: Span<'a>,
        has_choice: bool,
        shape: Shape,
    ) -> Option<Vec<Span<'a>>> {
        let (table, delimiter) = self.table.as_ref()?;
        let fields = self.delimited.split(row, *delimiter);
        let is_lone = filled(&fields).len() == 1
            || *delimiter == ' ' && row.has_letters() && !row.has_digits();
        let is_note = is_lone
            && !row.contains('\n')
            && (table.names().len() != 1 && self.is_paused
                || table.names().is_empty() && fields.len() == 1 && !has_choice
                || row.has_letters()
                    && (self.is_paused || row.words().count() > 1 && roles::is_heading(row)));
        (!is_note && !is_remark(row, &fields, shape)).then_some(fields)
    }
}

impl Router {
    /// A line that is neither markup nor JSON.
    pub(super) fn delimited_line(&mut self, place: Place, line: &str) -> Result<(), ReadError> {
        let mut text = self.spare.take().unwrap_or_else(|| Text::new("", place));
        text.set(Span::new(&[], place));
        text.push_str(line);
        let (line, shape) = (text.span(), self.shape);
        let may_open =
            self.tables.is_in_quotes() || !self.lines.is_in_list() && !is_comment(line, shape);
        let delimiters = self.tables.quoting_delimiters();
        match if may_open { self.tables.delimited.read(line, delimiters) } else { Progress::Alone }
        {
            Progress::Alone => self.row(line)?,
            Progress::Open => {}
            Progress::Closed(row) if !self.tables.has_stray_quote(row.span(), shape) => {
                self.row(row.span())?
            }
            Progress::Overlong(row) if !has_puzzle_on_a_line(row.span(), shape) => {
                return Err(Limit::QuotedField.error(row.span().place));
            }
            Progress::Closed(rows) | Progress::Overlong(rows) => {
                rows.span().lines().try_for_each(|line| self.row(line))?;
            }
        }
        self.spare = Some(text);
        Ok(())
    }

    /// Reads the lines after a quote that was never closed, and the rows that waited for a puzzle.
    pub(super) fn end_table(&mut self) -> Result<(), ReadError> {
        if let Some(rows) = self.tables.delimited.open_row.take() {
            rows.span().lines().try_for_each(|line| self.row(line))?;
        }
        self.set_header(None)
    }

    fn set_header(&mut self, header: Option<Span>) -> Result<(), ReadError> {
        self.tables.header = header.map(Text::from);
        self.tables
            .table
            .take()
            .into_iter()
            .for_each(|(mut table, _)| table.finish(&mut self.found));
        self.add_found(false)
    }

    /// One row, of any number of lines.
    fn row(&mut self, row: Span) -> Result<(), ReadError> {
        let shape = self.shape;
        let is_markdown_rule = row.chars.iter().all(|&it| "|-: ".contains(it));
        if row.is_blank() || is_markdown_rule || is_rule(row, shape) || self.lines.is_in_list() {
            self.tables.is_paused |= row.is_blank();
            let is_sheets = self.tables.has_begun() && !self.tables.is_paused;
            return if is_sheets { Ok(()) } else { self.loose(row).map(drop) };
        }
        let is_wide_header = |&it: &char| {
            wide::is_header(&row.split(it), shape) && row.position(is_opener).is_none()
        };
        let has_begun = self.tables.has_begun();
        let is_new_header = match has_begun {
            // Files have been joined end to end.
            true => {
                names_puzzles(row)
                    || self.tables.header.as_ref().is_some_and(|it| it.span().chars == row.chars)
            }
            false => may_be_wide(row, shape) && USUAL_DELIMITERS.iter().any(is_wide_header),
        };
        if is_new_header {
            return self.set_header(Some(row));
        }
        let fields = match has_begun {
            true => self.tables.later_fields(row, self.column.is_some(), shape),
            false => self
                .tables
                .first_fields(row, self.column.is_some(), shape)
                .filter(|it| !is_remark(row, it, shape)),
        };
        if let (Some(fields), Some((table, _))) = (&fields, &mut self.tables.table)
            && table.read(
                fields,
                row.place,
                &mut self.records,
                self.column.as_ref(),
                &mut self.found,
            )?
        {
            self.tables.is_paused = false;
            return self.add_found(true);
        }
        let kind = self.loose(row)?;
        self.tables.is_paused |= kind == Kind::Prose;
        match (kind, &mut self.tables.table, fields) {
            _ if has_begun && (kind != Kind::Prose || !has_names(row)) => Ok(()),
            (Kind::Prose, Some((table, _)), Some(fields))
                if is_early_row(table, &fields) && !names_puzzles(row) =>
            {
                table.keep_row();
                Ok(())
            }
            (Kind::Prose, ..) => self.set_header(Some(row)),
            (Kind::Pause, ..) if names_puzzles(row) => self.set_header(Some(row)),
            (Kind::Data, _, None) => self.set_header(None),
            _ => Ok(()),
        }
    }
}

fn may_be_wide(row: Span, shape: Shape) -> bool {
    row.chars.iter().filter(|it| matches!(it, '\t' | ';' | ',')).count() + 1 >= shape.cell_count()
}

fn has_names(line: Span) -> bool {
    DELIMITERS[..4].iter().any(|&it| filled(&line.split(it)).len() > 1)
}

/// Whether a line is several names, one of which is a word for a puzzle.
fn names_puzzles(line: Span) -> bool {
    let is_word = |name: Span| roles::is_puzzle_word(&name.unquoted().text());
    !line.has_digits()
        && has_names(line)
        && line.runs(|it| !DELIMITERS[..4].contains(&it)).any(is_word)
}

/// Whether a row with no puzzle has a number or an empty field, as a header would not.
fn is_early_row(table: &Table, fields: &[Span]) -> bool {
    let is_number = |field: &Span| field.unquoted().is_number();
    let is_empty = |field: &Span| is_blank_word(field.unquoted()) || field.unquoted().is("n/a");
    fields.len() >= table.names().len()
        && !table.names().is_empty()
        && (fields.iter().any(is_number) || fields[1..table.names().len()].iter().any(is_empty))
}

/// A first field such as `#12` numbers a row, but a mark before a puzzle or a sentence is a comment's.
fn is_remark(row: Span, fields: &[Span], shape: Shape) -> bool {
    let is_id = |first: Span| {
        first.len() < lookalike::FEWEST_CELLS
            && (first.words().count() == 1 || first.from(1).trim().is_number())
    };
    is_comment(row, shape)
        && !(filled(fields).len() > 1 && is_id(fields[0].trim()) && row.has_digits())
}

fn has_puzzle_on_a_line(text: Span, shape: Shape) -> bool {
    text.lines()
        .skip(1)
        .any(|line| line.tokens().iter().any(|&it| lookalike::read(it, shape).is_some()))
}
