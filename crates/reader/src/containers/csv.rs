//! Delimited text: finding a table's header and delimiter, and cutting its rows into fields.

use csv_core::{ReadFieldResult, ReaderBuilder};
use sudoku::grid::Shape;

use super::field::{Field, PuzzlePicker, labelled};
use super::table::{Table, filled, names_in};
use super::{Options, wide};
use crate::error::ReadError;
use crate::labels::{self, Label};
use crate::lookalike::lookalikes;
use crate::loose::{self, Loose};
use crate::span::{Span, Text, is_opener};

/// In order of trust: a comma or colon is likelier than a tab to be part of a field.
const DELIMITERS: [char; 6] = ['\t', ';', ',', '|', ':', ' '];
/// Those that spreadsheets write, and so that quoted fields may stand between.
const USUAL_DELIMITERS: [char; 3] = ['\t', ';', ','];
/// A quote still open after this many characters is taken for a stray one.
pub const LONGEST_ROW: usize = 1 << 16;
/// Of rows that wait under a header for the first puzzle.
const MOST_EARLY_ROWS: usize = 64;

/// Cuts rows at one delimiter. A space stands for any run of white space.
pub struct Splitter {
    pub delimiter: char,
    parser: csv_core::Reader,
}

impl Splitter {
    pub fn new(delimiter: char) -> Self {
        Self { delimiter, parser: ReaderBuilder::new().delimiter(delimiter as u8).build() }
    }

    /// A row's fields, quotes and all, and whether the last one's quote is still open.
    pub fn split<'a>(&mut self, row: Span<'a>) -> (Vec<Span<'a>>, bool) {
        if self.delimiter == ' ' {
            return (row.words().collect(), false);
        }
        // A byte for each character, so that the parser's offsets are the row's.
        let ascii = |&c: &char| if c.is_ascii() { c as u8 } else { b'?' };
        let bytes: Vec<_> = row.chars.iter().map(ascii).chain([b'\n']).collect();
        let (mut fields, mut start, mut unescaped) = (Vec::new(), 0, vec![0; bytes.len()]);
        // Finding a place from the row's start, for each field, would take quadratic time.
        let mut rest = row;
        self.parser.reset();
        loop {
            start += bytes[start..].iter().take_while(|&&byte| byte == b' ').count();
            let (outcome, length, _) = self.parser.read_field(&bytes[start..], &mut unescaped);
            rest = rest.from(start - (row.len() - rest.len()));
            fields.push(rest.slice(0..length - 1));
            start += length;
            match outcome {
                ReadFieldResult::Field { record_end: false } => {}
                ReadFieldResult::Field { record_end: true } => return (fields, false),
                _ => return (fields, length > 1),
            }
        }
    }
}

pub struct Csv {
    options: Options,
    /// One for each delimiter tried so far, since they are slow to make.
    splitters: Vec<Splitter>,
    /// Known once a row with a puzzle has shown this to be a table.
    delimiter: Option<char>,
    /// The last line of prose, which may turn out to be a header.
    header: Option<Text>,
    /// Numbered rows under it with no puzzle. They are damaged, if a later one has a puzzle.
    early_rows: Vec<Text>,
    /// A table with no header needs none: its rows are loose lines, unless one spans several.
    table: Option<Table>,
    /// The lines so far of a row that ends inside quotes.
    open_row: Option<Text>,
    follows_gap: bool,
}

impl Csv {
    pub fn new(options: Options) -> Self {
        let (delimiter, header, table, open_row) = (None, None, None, None);
        Self {
            options,
            splitters: vec![],
            early_rows: vec![],
            delimiter,
            header,
            table,
            open_row,
            follows_gap: false,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.delimiter.is_some()
    }

    pub fn is_at_rest(&self) -> bool {
        self.open_row.is_none()
    }

    pub fn read(&mut self, line: Span, loose: &mut Loose) -> Result<(), ReadError> {
        let Some(mut row) = self.open_row.take() else {
            if loose.is_outside_lists() && self.opens_quote(line) {
                self.open_row = Some(line.into());
                return Ok(());
            }
            return self.row(line, loose);
        };
        row.push_line(line);
        let is_open = !line.chars.contains(&'"') || self.ends_in_quotes(row.span());
        if is_open && row.span().len() < LONGEST_ROW {
            self.open_row = Some(row);
            Ok(())
        } else if is_open || self.has_stray_quote(row.span()) {
            row.span().lines().try_for_each(|line| self.row(line, loose))
        } else {
            self.row(row.span(), loose)
        }
    }

    pub fn finish(&mut self, loose: &mut Loose) -> Result<(), ReadError> {
        let Some(row) = self.open_row.take() else { return Ok(()) };
        row.span().lines().try_for_each(|line| self.row(line, loose))
    }

    fn split<'a>(&mut self, row: Span<'a>, delimiter: char) -> (Vec<Span<'a>>, bool) {
        if delimiter != ' ' && !row.chars.contains(&'"') {
            return (row.split(delimiter), false);
        }
        let known = self.splitters.iter().position(|splitter| splitter.delimiter == delimiter);
        let index = known.unwrap_or_else(|| {
            self.splitters.push(Splitter::new(delimiter));
            self.splitters.len() - 1
        });
        self.splitters[index].split(row)
    }

    /// The delimiters that quoted fields may stand between.
    fn quoting_delimiters(&self) -> Vec<char> {
        self.delimiter.map_or(USUAL_DELIMITERS.to_vec(), |known| vec![known])
    }

    fn ends_in_quotes(&mut self, row: Span) -> bool {
        self.quoting_delimiters().into_iter().any(|delimiter| self.split(row, delimiter).1)
    }

    /// Whether a line ends inside a quoted field, and is neither source code nor a comment.
    fn opens_quote(&mut self, line: Span) -> bool {
        line.position(|character| character == '"').is_some_and(|quote| {
            line.slice(0..quote).position(is_opener).is_none()
                && !loose::is_comment(line, self.options.shape)
                && self.ends_in_quotes(line)
        })
    }

    /// Whether the lines that some quotes enclose look like rows of their own.
    fn has_stray_quote(&mut self, row: Span) -> bool {
        let (shape, delimiters) = (self.options.shape, self.quoting_delimiters());
        let is_row = |line: Span| {
            let mut ways = delimiters.iter().map(|&delimiter| line.split(delimiter));
            ways.any(|fields| fields.len() > 1 && !lookalikes(&fields, shape).is_empty())
        };
        let ways = delimiters.iter().map(|&delimiter| self.split(row, delimiter).0);
        let fields = ways.max_by_key(Vec::len).unwrap_or_default();
        fields.iter().any(|field| field.lines().skip(1).any(is_row))
    }

    /// One row, of any number of lines.
    fn row(&mut self, row: Span, loose: &mut Loose) -> Result<(), ReadError> {
        let shape = self.options.shape;
        let is_markdown_rule = row.chars.iter().all(|&character| "|-: ".contains(character));
        if row.is_blank() || is_markdown_rule || loose::is_rule(row, shape) {
            self.follows_gap |= row.is_blank();
            return if self.table.is_some() { Ok(()) } else { loose.read(row) };
        }
        if self.table.is_none() && loose.is_outside_lists() {
            self.detect(row)?;
        }
        let Some(delimiter) = self.delimiter else { return self.loose_row(row, loose) };
        let (fields, is_open) = self.split(row, delimiter);
        let fields = if is_open { row.split(delimiter) } else { fields };
        let follows_gap = std::mem::take(&mut self.follows_gap);
        let Some(table) = &self.table else {
            if !row.chars.contains(&'\n') {
                return self.loose_row(row, loose);
            }
            let field = |(index, &text): (usize, _)| Field::of_text(index.to_string(), text, shape);
            loose.add(
                PuzzlePicker::new(shape)
                    .pick(fields.iter().enumerate().map(field).collect(), row.place),
            );
            return Ok(());
        };

        for early in self.early_rows.drain(..) {
            loose.add(labelled(
                Label::Puzzle,
                table.read(&early.span().split(delimiter), early.span().place),
            ));
        }
        let grids = table.read(&fields, row.place);
        if grids.iter().any(Result::is_ok) || !lookalikes(&fields, shape).is_empty() {
            // A first field such as `#12` numbers a row; a mark before the puzzle comments it out.
            if !(table.starts_with_puzzle() && loose::is_comment(row, shape)) {
                loose.add(labelled(Label::Puzzle, grids));
            }
        } else if is_header(&fields) {
            // Files have been joined end to end.
            (self.table, self.header) = (None, Some(row.into()));
        } else if !is_note(row, &fields, delimiter, follows_gap, shape) {
            loose.add(labelled(Label::Puzzle, grids));
        }
        Ok(())
    }

    /// A row of no known table, which may be the header of one.
    fn loose_row(&mut self, row: Span, loose: &mut Loose) -> Result<(), ReadError> {
        let shape = self.options.shape;
        let is_wide_header = USUAL_DELIMITERS.into_iter().any(|delimiter| {
            let names = row.split(delimiter);
            wide::is_header(&names, shape) && row.position(is_opener).is_none()
        });
        let is_comment = loose::is_comment(row, shape);
        if !is_wide_header {
            row.lines().try_for_each(|line| loose.read(line))?;
        }
        if !is_comment && loose.follows_prose() && self.is_early_row(row) {
            self.early_rows.push(row.into());
            return Ok(());
        }
        self.early_rows.clear();
        if is_wide_header || !is_comment && loose.follows_prose() {
            self.header = Some(row.into());
        } else if !is_comment {
            self.header = None;
        } else if DELIMITERS[..4]
            .iter()
            .any(|&it| row.chars.contains(&it) && is_header(&row.split(it)))
        {
            self.header = Some(row.into());
        }
        Ok(())
    }

    /// Whether a row has the header's fields, and starts with a number where that has only names.
    fn is_early_row(&self, row: Span) -> bool {
        let Some(header) = self.header.as_ref().map(Text::span) else { return false };
        let has_number = |fields: &[Span]| fields.iter().any(|field| field.unquoted().is_number());
        self.early_rows.len() < MOST_EARLY_ROWS
            && row.len().max(header.len()) < LONGEST_ROW
            && USUAL_DELIMITERS.into_iter().any(|delimiter| {
                let (names, fields) = (header.split(delimiter), row.split(delimiter));
                filled(&names).len() > 1
                    && names.len() == fields.len()
                    && (has_number(&fields[..1]) || has_number(&fields) && fields[0].is_empty())
                    && !has_number(&names)
            })
    }

    /// Sees whether a row is the first of a table, under the last line of prose or under none.
    fn detect(&mut self, row: Span) -> Result<(), ReadError> {
        let (shape, has_choice) = (self.options.shape, self.options.column.is_some());
        let header = self.header.clone();
        let headed = header.as_ref().and_then(|header| {
            DELIMITERS.into_iter().find_map(|delimiter| {
                let names = names_in(&self.split(header.span(), delimiter).0);
                let fields = self.split(row, delimiter).0;
                // A row may leave its last fields empty, but words must pair off exactly. Even
                // then, two words above two tokens are more often a title than a header.
                let fits = if delimiter == ' ' {
                    fields.len() == names.len()
                        && (has_choice
                            || names.len() > 1
                                && names.iter().any(|it| labels::is_solution_name(it)))
                } else {
                    names.len() > 1 && fields.len() > 1 && filled(&fields).len() <= names.len()
                };
                fits.then_some((delimiter, names))
            })
        });
        if loose::is_comment(row, shape) && headed.is_none() {
            return Ok(());
        }
        let (delimiter, names) = headed.unwrap_or_else(|| {
            let known = self.delimiter;
            let (tried, last_resort) = if row.chars.contains(&'\n') {
                (&USUAL_DELIMITERS[..], ',')
            } else {
                (&DELIMITERS[..], ' ')
            };
            let splits = |&delimiter: &char| self.split(row, delimiter).0.len() > 1;
            (known.or(tried.iter().copied().find(splits)).unwrap_or(last_resort), Vec::new())
        });
        let fields = self.split(row, delimiter).0;
        let is_commented =
            loose::is_comment(row, shape) && lookalikes(&fields[1..], shape).is_empty();
        let has_index = fields.len() > shape.cell_count() && row.position(is_opener).is_none();
        if !is_commented && (!names.is_empty() || has_choice || has_index && delimiter != ' ') {
            self.table = Table::detect(&names, &fields, row.place, &self.options)?;
        }
        let has_grid = |&text: &Span| Field::of_text(String::new(), text, shape).rank().is_some();
        let is_list = USUAL_DELIMITERS.contains(&delimiter);
        if self.table.is_some()
            || self.delimiter.is_none() && is_list && fields.iter().any(has_grid)
        {
            self.delimiter = Some(delimiter);
        }
        Ok(())
    }
}

fn is_header(fields: &[Span]) -> bool {
    fields.iter().any(|field| labels::is_puzzle_word(&field.unquoted().text()))
        && !fields.iter().any(|field| field.chars.iter().any(char::is_ascii_digit))
}

/// Whether a row with no puzzle is a comment or a footer, rather than a damaged row.
fn is_note(row: Span, fields: &[Span], delimiter: char, follows_gap: bool, shape: Shape) -> bool {
    let is_lone = delimiter == ' ' || filled(fields).len() == 1;
    let is_numbered =
        row.chars.iter().skip(1).find(|c| **c != ' ').is_some_and(char::is_ascii_digit);
    loose::is_comment(row, shape) && (is_lone || !is_numbered)
        || is_lone
            && row.has_letters()
            && (follows_gap || row.words().count() > 1 && labels::is_heading(row))
}
