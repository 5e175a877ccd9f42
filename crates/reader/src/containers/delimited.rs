//! Delimited text: joining the lines of a quoted field, and cutting a row into its fields.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::error::Limit;
use crate::span::{Span, Text, is_opener};

/// What a line does to the row that it is in.
pub enum Progress {
    /// It is a row by itself.
    Alone,
    /// It ends inside quotes.
    Open,
    /// It ends a row of several lines.
    Closed(Text),
    /// The quotes are still open, past the limit.
    Overlong(Text),
}

#[derive(Default)]
pub struct Delimited {
    /// One for each delimiter tried so far, since they are slow to make.
    parsers: Vec<(char, csv_core::Reader)>,
    /// The lines so far of a row that ends inside quotes.
    pub open_row: Option<Text>,
}

impl Delimited {
    /// Takes a line whose quoted fields may stand between any of some delimiters.
    pub fn read(&mut self, line: Span, delimiters: &[char]) -> Progress {
        let Some(mut row) = self.open_row.take() else {
            // A quote after a bracket is in source code.
            let is_field = |quote| line.slice(0..quote).position(is_opener).is_none();
            if !line.find('"').is_some_and(is_field) || !self.ends_in_quotes(line, delimiters) {
                return Progress::Alone;
            }
            self.open_row = Some(line.into());
            return Progress::Open;
        };
        row.push_lines(&format!("\n{}", line.text()));
        // The whole row again, for each of its lines, would take quadratic time.
        let rest = Text::new(&format!("\"{}", line.text()), line.place);
        if !self.ends_in_quotes(rest.span(), delimiters) {
            Progress::Closed(row)
        } else if row.span().len() > Limit::QuotedField.most() {
            Progress::Overlong(row)
        } else {
            self.open_row = Some(row);
            Progress::Open
        }
    }

    /// A row's fields, quotes and all. A space stands for any white space, and bars may frame a row.
    pub fn split<'a>(&mut self, row: Span<'a>, delimiter: char) -> Vec<Span<'a>> {
        match delimiter {
            ' ' => row.words().collect(),
            '|' if row.trim().starts_with("|") => row.trim().from(1).split('|'),
            _ if !row.contains('"') => row.split(delimiter),
            _ => self.parse(row, delimiter).unwrap_or_else(|| row.split(delimiter)),
        }
    }

    fn ends_in_quotes(&mut self, row: Span, delimiters: &[char]) -> bool {
        delimiters.iter().any(|&it| it != ' ' && self.parse(row, it).is_none())
    }

    /// Returns `None` if the last field's quote is still open.
    fn parse<'a>(&mut self, row: Span<'a>, delimiter: char) -> Option<Vec<Span<'a>>> {
        if self.parsers.iter().all(|(known, _)| *known != delimiter) {
            self.parsers.push((delimiter, ReaderBuilder::new().delimiter(delimiter as u8).build()));
        }
        let (_, parser) = self.parsers.iter_mut().find(|(known, _)| *known == delimiter)?;
        // A byte for each character, so that the parser's offsets are the row's.
        let ascii = |&c: &char| if c.is_ascii() { c as u8 } else { b'?' };
        let bytes: Vec<_> = row.chars.iter().map(ascii).chain([b'\n']).collect();
        let (mut fields, mut start, mut unescaped) = (Vec::new(), 0, vec![0; bytes.len()]);
        // Finding a place from the row's start, for each field, would take quadratic time.
        let mut rest = row;
        parser.reset();
        loop {
            start += bytes[start..].iter().take_while(|&&byte| byte == b' ').count();
            let (outcome, length, _) = parser.read_field(&bytes[start..], &mut unescaped);
            rest = rest.from(start - (row.len() - rest.len()));
            fields.push(rest.slice(0..length - 1));
            start += length;
            match outcome {
                ReadFieldResult::Field { record_end: false } => {}
                ReadFieldResult::Field { record_end: true } => return Some(fields),
                _ => return (length == 1).then_some(fields),
            }
        }
    }
}

/// Writes what a field holds, without its quotes.
pub fn unquote(field: Span, text: &mut Text) {
    match field.trim() {
        quoted if matches!(quoted.chars, ['"', inner @ .., '"'] if inner.contains(&'"')) => {
            let inner = quoted.slice(1..quoted.len() - 1);
            *text = Text::new(&inner.text().replace("\"\"", "\""), inner.place);
        }
        plain => text.set(plain.unquoted()),
    }
}

/// The fields up to the last that is not empty.
pub fn filled<'a, 'b>(fields: &'a [Span<'b>]) -> &'a [Span<'b>] {
    let last = fields.iter().rposition(|field| !field.unquoted().is_empty());
    &fields[..last.map_or(0, |last| last + 1)]
}
