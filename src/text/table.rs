//! Tables: which column holds the puzzles, and reading it from each row.

use super::cells::read_grid;
use super::error::{Fault, ReadError};
use super::labels::{is_puzzle_word, names_puzzle, names_solution};
use super::record::{Candidate, candidates, likeliest, unless_rounded};
use super::span::Span;
use crate::grid::{Grid, Shape};

/// In order of trust: a comma or colon is likelier than a tab to be part of a field.
const DELIMITERS: [char; 6] = ['\t', ';', ',', '|', ':', ' '];

/// The caller's choice of column.
#[derive(Clone, Debug)]
pub enum Column {
    /// By its header, in any letter case.
    Name(String),
    /// By its position, from 0.
    Index(usize),
}

/// A table whose puzzle column is known.
pub struct Table {
    delimiter: char,
    width: usize,
    column: usize,
}

impl Table {
    /// Decides whether `row` starts a table, given the line of prose above it.
    pub fn detect(
        header: Option<Span>,
        row: Span,
        wanted: Option<&Column>,
        shape: Shape,
    ) -> Result<Option<Self>, ReadError> {
        let headed = header.and_then(|header| {
            DELIMITERS.into_iter().find_map(|delimiter| {
                let (names, fields) =
                    (filled_fields(header, delimiter), filled_fields(row, delimiter));
                // A row may leave its last fields empty, but words must pair off exactly.
                let fits = if delimiter == ' ' {
                    fields.len() == names.len()
                } else {
                    fields.len() <= names.len()
                };
                let is_split = names.len() > 1 && row.fields(delimiter).len() > 1;
                (fits && (is_split || delimiter == ' ' && wanted.is_some()))
                    .then_some((delimiter, names))
            })
        });
        let (delimiter, names) = match (headed, wanted) {
            (Some(headed), _) => headed,
            (None, None) => return Ok(None),
            (None, Some(_)) => (
                DELIMITERS
                    .into_iter()
                    .find(|&delimiter| row.fields(delimiter).len() > 1)
                    .unwrap_or(' '),
                Vec::new(),
            ),
        };
        let fields = row.fields(delimiter);
        let found = candidates(&fields, shape);
        let column = match wanted {
            Some(wanted) => match find(wanted, &names, fields.len()) {
                Ok(column) if !found.is_empty() || is_named(wanted) => Ok(Some(column)),
                // Perhaps another title, or the header itself.
                _ if found.is_empty() => Ok(None),
                outcome => outcome.map(Some),
            },
            None => infer(&names, found, delimiter),
        };
        let width = names.len().max(filled_fields(row, delimiter).len());
        Ok(column.map_err(|fault| ReadError::new(row.place, fault))?.map(|column| Self {
            delimiter,
            width,
            column,
        }))
    }

    /// The characters that may part quoted fields in `table`, or in a table yet to be found.
    pub fn delimiters(table: Option<&Self>) -> &[char] {
        match table {
            Some(table) if table.delimiter != ' ' => std::slice::from_ref(&table.delimiter),
            _ => &DELIMITERS[..3],
        }
    }

    /// Whether a line that starts like a comment is a row, with a first field such as `#12`.
    pub fn has_row(&self, line: Span, shape: Shape) -> bool {
        let fields = line.fields(self.delimiter);
        let is_numbered = line.chars.get(1).is_some_and(|second| !second.is_whitespace());
        is_numbered
            && self.column > 0
            && fields
                .get(self.column)
                .is_some_and(|&field| Candidate::judge(field, 0, shape).is_some())
    }

    /// Whether a line starts another table, as when files are joined end to end.
    pub fn is_header(&self, line: Span, shape: Shape) -> bool {
        let fields = line.fields(self.delimiter);
        fields.iter().any(|&field| is_puzzle_word(field))
            && !line.chars.iter().any(char::is_ascii_digit)
            && candidates(&fields, shape).is_empty()
    }

    /// The puzzle in one row.
    pub fn read(&self, row: Span, shape: Shape) -> Result<Grid, ReadError> {
        let fields = row.fields(self.delimiter);
        let field =
            fields.get(self.column).map(|field| field.unquoted()).filter(|field| !field.is_empty());
        let field = field.ok_or_else(|| ReadError::new(row.place, Fault::MissingPuzzle))?;
        match Candidate::judge(field, self.column, shape) {
            // With a field gone, the solution may have slid into the puzzle's place.
            Some(candidate) if candidate.is_full() && fields.len() < self.width => {
                Err(ReadError::new(row.place, Fault::MissingPuzzle))
            }
            Some(candidate) => unless_rounded(candidate),
            None if field.chars.iter().any(|character| character.is_alphabetic()) => {
                Err(ReadError::new(field.place, Fault::NotAPuzzle(field.excerpt())))
            }
            None => read_grid(&field.tokens(), field.place, shape),
        }
    }
}

/// The fields up to the last that is not empty.
fn filled_fields(line: Span, delimiter: char) -> Vec<Span> {
    let mut fields = line.fields(delimiter);
    while fields.pop_if(|field| field.unquoted().is_empty()).is_some() {}
    fields
}

fn is_named(column: &Column) -> bool {
    matches!(column, Column::Name(_))
}

/// How messages refer to a column.
fn describe(index: usize, names: &[Span]) -> String {
    names
        .get(index)
        .map_or_else(|| index.to_string(), |name| format!("{:?}", name.unquoted().excerpt()))
}

fn find(wanted: &Column, names: &[Span], field_count: usize) -> Result<usize, Fault> {
    let width = if names.is_empty() { field_count } else { names.len() };
    let (matches, wanted): (Vec<_>, _) = match wanted {
        Column::Index(index) => {
            ((0..width).filter(|column| column == index).collect(), index.to_string())
        }
        Column::Name(name) => {
            let folded = name.trim().to_lowercase();
            let is_match =
                |&column: &usize| names[column].unquoted().text().to_lowercase() == folded;
            ((0..names.len()).filter(is_match).collect(), format!("{name:?}"))
        }
    };
    match matches[..] {
        [column] => Ok(column),
        [] => Err(Fault::NoSuchColumn {
            wanted,
            present: (0..width.min(20)).map(|column| describe(column, names)).collect(),
        }),
        _ => Err(Fault::AmbiguousColumns(matches.iter().map(usize::to_string).collect())),
    }
}

/// Chooses by name where the header helps, and by the first row's content where it does not.
fn infer(
    names: &[Span],
    mut found: Vec<Candidate>,
    delimiter: char,
) -> Result<Option<usize>, Fault> {
    let is_called = |candidate: &Candidate, test: fn(Span) -> bool| {
        names.get(candidate.index).is_some_and(|&name| test(name))
    };
    if found.iter().any(|candidate| is_called(candidate, names_puzzle)) {
        found.retain(|candidate| is_called(candidate, names_puzzle));
    } else if found.iter().any(|candidate| !is_called(candidate, names_solution)) {
        found.retain(|candidate| !is_called(candidate, names_solution));
    } else if delimiter != ' '
        && let Some(column) = names.iter().position(|&name| is_puzzle_word(name))
    {
        // The first row's puzzle is damaged or missing.
        return Ok(Some(column));
    }
    // Two words above two tokens are more often a title than a header.
    let is_header = delimiter != ' ' || names.iter().any(|&name| names_solution(name));
    if found.is_empty() || !is_header {
        return Ok(None);
    }
    match likeliest(found) {
        Ok(candidate) => Ok(Some(candidate.index)),
        Err(tied) => Err(Fault::AmbiguousColumns(
            tied.into_iter().map(|column| describe(column, names)).collect(),
        )),
    }
}
