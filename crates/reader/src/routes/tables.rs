//! Delimited text: which lines are a table's header, which are its rows, and which are neither.

use sudoku::grid::Shape;

use super::{Router, is_plain};
use crate::containers::delimited::{Delimited, Progress, filled};
use crate::error::{Limit, Place};
use crate::lines::{is_comment, is_ruled_line, lookalike};
use crate::records::{Run, Table, wide};
use crate::span::{Span, Text, is_blank_word, is_opener};
use crate::words::roles;

/// In order of trust. Spreadsheets write the first three, and the last two need a chosen column.
const DELIMITERS: [char; 6] = ['\t', ';', ',', '|', ':', ' '];

#[derive(Default)]
pub struct TableRoute {
    pub delimited: Delimited,
    /// The last line of prose, which may turn out to be a header.
    header: Option<Text>,
    /// The table that the latest rows are in or may be, and which of the delimiters it has.
    table: Option<(Table, usize)>,
    /// Whether a blank line or a note has come since the last row.
    is_paused: bool,
    /// Memory for a line's characters.
    spare: Option<Text>,
}

impl TableRoute {
    pub fn has_begun(&self) -> bool {
        self.table.as_ref().is_some_and(|(table, _)| table.run.has_begun())
    }

    /// The delimiters that quoted fields may stand between.
    fn quoting(&self) -> &'static [char] {
        &DELIMITERS
            [self.table.as_ref().filter(|_| self.has_begun()).map_or(0..3, |it| it.1..it.1 + 1)]
    }

    /// Whether the lines that some quotes enclose look like rows of their own.
    fn has_stray_quote(&mut self, row: Span, shape: Shape) -> bool {
        let delimiters = self.quoting();
        let is_row = |line: Span| {
            delimiters.iter().any(|&it| line.contains(it)) && lookalike::has_grid(line, shape)
        };
        let fields =
            delimiters.iter().map(|&it| self.delimited.split(row, it)).max_by_key(Vec::len);
        fields.iter().flatten().any(|field| field.contains('\n') && field.lines().any(is_row))
    }

    /// A row's fields, if it may be the first of a table: under the header, or under none.
    fn first_fields<'a>(&mut self, row: Span<'a>, like: &Run) -> Option<Vec<Span<'a>>> {
        let (shape, has_choice) = (like.shape, like.column.is_some());
        let (header, delimited) = (self.header.as_ref().map(Text::span), &mut self.delimited);
        let is_long = row.contains('\n') || row.contains('{') && row.text().contains("\"{\"\"");
        let tried = 0..if has_choice && !is_long { 6 } else { 4 };
        let headed = tried.clone().find_map(|at| {
            let names = delimited
                .split(header.filter(|it| at == 5 || it.contains(DELIMITERS[at]))?, DELIMITERS[at]);
            let (count, fields) = (filled(&names).len(), delimited.split(row, DELIMITERS[at]));
            // A row may leave its last fields empty, but words must pair off exactly.
            let fits = count > 1 && fields.len() > 1 && filled(&fields).len() <= count;
            (if at == 5 { fields.len() == count } else { fits }).then_some((at, names))
        });
        let is_bare = has_choice || is_long || delimiter_count(row) >= shape.cell_count();
        let splits = || tried.clone().find(|&at| delimited.split(row, DELIMITERS[at]).len() > 1);
        let (at, names) =
            headed.or(is_bare.then(splits).map(|at| (at.unwrap_or(2), Vec::new())))?;
        let open = self.table.as_ref().map(|(table, at)| (*at, table.names.len()));
        if open != Some((at, filled(&names).len())) {
            self.table = Some((Table::new(&names, like), at));
        }
        Some(self.delimited.split(row, DELIMITERS[at]))
    }

    /// A row's fields, unless it is a note, or a line under a table that has ended.
    fn later_fields<'a>(&mut self, row: Span<'a>) -> Option<Vec<Span<'a>>> {
        let (table, at) = self.table.as_ref()?;
        let fields = self.delimited.split(row, DELIMITERS[*at]);
        let is_lone =
            (filled(&fields).len() == 1 || !row.has_digits() && *at == 5) && !row.contains('\n');
        let is_outside = table.run.column.is_none() && (self.is_paused || table.names.is_empty());
        let is_note = || {
            row.has_letters()
                && (self.is_paused || row.words().count() > 1 && roles::is_heading(row))
        };
        (!is_lone || !is_outside && !is_note()).then_some(fields)
    }
}

impl Router {
    /// A line that is neither markup nor JSON.
    pub(super) fn delimited_line(&mut self, place: Place, line: &str) {
        let mut text = self.tables.spare.take().unwrap_or_else(|| Text::new("", place));
        text.set(Span::new(&[], place));
        text.push_str(line);
        let (line, shape, delimiters) = (text.span(), self.shape, self.tables.quoting());
        let may_open = self.tables.delimited.open_row.is_some()
            || !self.lines.is_in_list() && !is_comment(line, shape);
        match if may_open { self.tables.delimited.read(line, delimiters) } else { Progress::Alone }
        {
            Progress::Alone => self.row(line),
            Progress::Open => {}
            Progress::Closed(row) if !self.tables.has_stray_quote(row.span(), shape) => {
                self.row(row.span())
            }
            Progress::Overlong(row)
                if !row.span().lines().skip(1).any(|it| lookalike::has_grid(it, shape)) =>
            {
                self.fail(Limit::QuotedField.error(row.span().place));
            }
            Progress::Closed(rows) | Progress::Overlong(rows) => {
                rows.span().lines().for_each(|it| self.row(it))
            }
        }
        self.tables.spare = Some(text);
    }

    /// Reads the lines after a quote that was never closed, and the rows that waited for a puzzle.
    pub(super) fn end_table(&mut self) {
        let rows = self.tables.delimited.open_row.take();
        rows.iter().flat_map(|it| it.span().lines()).for_each(|line| self.row(line));
        self.set_header(None);
    }

    fn set_header(&mut self, header: Option<Span>) {
        self.tables.header = header.map(Text::from);
        if let Some((mut table, _)) = self.tables.table.take() {
            table.run.finish(false, &mut self.found);
        }
        self.add_found(false);
    }

    /// One row, of any number of lines.
    fn row(&mut self, row: Span) {
        let (shape, has_begun) = (self.shape, self.tables.has_begun());
        let is_border = || row.all(|it| "|-: ".contains(it)) || is_ruled_line(row, shape);
        if row.is_blank() || is_border() || self.lines.is_in_list() {
            self.tables.is_paused |= row.is_blank();
            return if !has_begun || self.tables.is_paused {
                self.loose(row)
            };
        }
        let is_wide = |&it: &char| wide::is_header(&row.split(it), shape);
        // Files may be joined end to end.
        let is_again =
            has_begun && self.tables.header.as_ref().is_some_and(|it| it.span().chars == row.chars);
        let may_be_wide = !has_begun && delimiter_count(row) + 1 >= shape.cell_count();
        if is_again || may_be_wide && DELIMITERS[..3].iter().any(is_wide) {
            return self.set_header(Some(row));
        }
        let fields = match has_begun {
            _ if names_puzzles(row) => None,
            true => self.tables.later_fields(row),
            false => self.tables.first_fields(row, &self.run),
        };
        let fields = fields.filter(|fields| !is_remark(row, fields, shape));
        if let (Some(fields), Some((table, _))) = (&fields, &mut self.tables.table)
            && table.read(fields, &mut self.records, &mut self.found)
        {
            let line = is_plain(&self.found).then(|| row.text());
            self.template =
                line.and_then(|it| self.records.template(&it, &table.record, &table.run));
            self.tables.is_paused = false;
            return self.add_found(true);
        }
        self.loose(row);
        let is_prose = self.lines.follows_prose;
        self.tables.is_paused |= is_prose;
        match (&mut self.tables.table, fields) {
            (Some((table, _)), Some(fields)) if is_prose && is_early_row(table, &fields) => {
                table.keep_row()
            }
            _ if names_puzzles(row) || is_prose && (!has_begun || has_names(row)) => {
                self.set_header(Some(row))
            }
            (_, None) if !has_begun && !is_comment(row, shape) => self.set_header(None),
            _ => {}
        }
    }
}

/// Those in source code do not count.
fn delimiter_count(row: Span) -> usize {
    let count = row.count(|it| matches!(it, '\t' | ';' | ','));
    if count > 2 && row.position(is_opener).is_some() { 0 } else { count }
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
    let is_empty = |field: &Span| is_blank_word(field.unquoted()) || field.unquoted().is("n/a");
    let has_number = fields.iter().any(|field| field.unquoted().is_number());
    fields.get(1..table.names.len()).is_some_and(|rest| has_number || rest.iter().any(is_empty))
}

/// A first field such as `#12` numbers a row, but a mark before a puzzle or a sentence is a comment's.
fn is_remark(row: Span, fields: &[Span], shape: Shape) -> bool {
    let is_id =
        |it: Span| it.len() < lookalike::FEWEST_CELLS && (!it.contains(' ') || !it.has_letters());
    let has_grid = |text: Span| lookalike::has_grid(text, shape);
    let is_name =
        |it: Span| it.starts_with("#") && !it.starts_with("# ") && !has_grid(it) && has_grid(row);
    let is_label = |it| is_id(it) && row.has_digits() || is_name(it);
    is_comment(row, shape) && !(filled(fields).len() > 1 && is_label(fields[0].trim()))
}
