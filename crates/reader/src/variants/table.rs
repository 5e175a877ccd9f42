//! Delimited text and Markdown's tables: each row as a record, keyed by the header above it.

use sudoku::grid::Shape;

use crate::containers::{Column, LONGEST_ROW, Splitter};
use crate::json::Node;
use crate::labels::is_puzzle_word;
use crate::loose::is_comment;
use crate::span::{Span, Text};

/// In order of trust: a comma is likelier than a tab to be part of a field.
const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

pub struct Table {
    splitters: [Splitter; 4],
    /// The last line that could be a header: which of the delimiters it has, and its names.
    header: Option<(usize, Vec<String>)>,
    /// Whether a row under it has held a variant, so that any other is a damaged one.
    pub has_begun: bool,
    /// The lines so far of a row that ends inside quotes.
    pub open_row: Option<Text>,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            splitters: DELIMITERS.map(Splitter::new),
            header: None,
            has_begun: false,
            open_row: None,
        }
    }
}

impl Table {
    pub fn names(&self) -> Option<&[String]> {
        self.header.as_ref().map(|(_, names)| &names[..])
    }

    /// The row that a line completes, unless a quoted field goes on past it.
    pub fn complete(&mut self, line: Span) -> Option<Text> {
        let was_open = self.open_row.is_some();
        let mut row = self.open_row.take().unwrap_or_else(|| line.into());
        if was_open {
            row.push_line(line);
        }
        let is_open = match &self.header {
            _ if !line.chars.contains(&'"') => was_open,
            // The whole row again, for each of its lines, would take quadratic time.
            Some((at, _)) if was_open => {
                self.splitters[*at]
                    .split(Text::new(&format!("\"{}", line.text()), line.place).span())
                    .1
            }
            Some((at, _)) => self.splitters[*at].split(line).1,
            None => false,
        };
        if is_open && row.span().len() < LONGEST_ROW {
            self.open_row = Some(row);
            return None;
        }
        Some(row)
    }

    /// Takes a line for the header, if it is only names. Returns whether it did.
    pub fn read_header(&mut self, line: Span, column: Option<&Column>) -> bool {
        let is_name = |name: &String| {
            name.len() < 40 && name.starts_with(|it: char| !it.is_ascii_digit() && it != '.')
                || name.is_empty()
        };
        let is_column = |name: &str| column.is_some_and(|it| it.is(usize::MAX, name));
        let header = (0..DELIMITERS.len()).find_map(|at| {
            let names: Vec<_> = self.fields(line, at).iter().map(|it| it.span().text()).collect();
            let is_alone = at == 2 && (is_column(&names[0]) || line.unquoted().is("puzzle"));
            let filled = names.iter().filter(|name| !name.is_empty()).count();
            ((filled > 1 || is_alone || filled == 1 && names[0].is_empty())
                && names.iter().all(is_name)
                && line.has_letters())
            .then_some((at, names))
        });
        let Some(header) = header else { return false };
        // Files may be joined end to end, but other words in a table are a damaged row.
        let is_same = self.header.as_ref() == Some(&header);
        let is_new = !is_same && (!self.has_begun || header.1.iter().any(|it| is_puzzle_word(it)));
        if is_new {
            (self.header, self.has_begun) = (Some(header), false);
        }
        is_same || is_new
    }

    /// A row's fields under their names. With no header, it must hold quoted JSON or be asked for.
    pub fn record(&mut self, row: Span, has_choice: bool) -> Option<Node> {
        let at = match &self.header {
            Some((at, _)) => *at,
            None if has_choice || row.text().contains("\"{\"\"") => {
                let splits = |&at: &usize| self.splitters[at].split(row).0.len() > 1;
                (0..DELIMITERS.len()).find(splits).unwrap_or(2)
            }
            None => return None,
        };
        let fields = self.fields(row, at);
        let (first, names) = (fields[0].span(), self.names().unwrap_or_default());
        let filled = fields.iter().rposition(|it| !it.span().is_empty()).map_or(0, |last| last + 1);
        // Titles, footers and the rule under Markdown's header are no rows.
        let is_prose = filled == 1 && first.words().count() > 1 && first.len() < 81;
        let is_note = names.len() > 1 && (fields.len() == 1 || is_prose)
            || !names.is_empty() && filled > names.len() && !self.has_begun;
        let is_rule = row.chars.iter().all(|&it| "|-: ".contains(it));
        // A first field such as `#12` numbers a row.
        let is_numbered = self.has_begun && first.len() > 1 && first.from(1).trim().is_number();
        let is_remark = is_comment(row, Shape::CLASSIC) && !is_numbered;
        (!is_note && !is_rule && !is_remark && !row.is_blank()).then(|| record(names, fields, row))
    }

    fn fields(&mut self, row: Span, at: usize) -> Vec<Text> {
        let row = row.trim();
        let is_framed = DELIMITERS[at] == '|' && row.starts_with("|");
        let fields = self.splitters[at].split(row.from(usize::from(is_framed))).0;
        let unescaped = |field: &Span| match field.trim() {
            quoted
                if quoted.starts_with("\"")
                    && quoted.len() > 1
                    && quoted.chars.ends_with(&['"']) =>
            {
                let inner = quoted.slice(1..quoted.len() - 1);
                if inner.chars.contains(&'"') {
                    Text::new(&inner.text().replace("\"\"", "\""), inner.place)
                } else {
                    inner.into()
                }
            }
            plain => plain.unquoted().into(),
        };
        fields.iter().map(unescaped).collect()
    }
}

/// A row as a record. `Variant`'s arguments may be named in any letter case.
pub fn record(names: &[String], fields: Vec<Text>, row: Span) -> Node {
    let member = |(at, field)| {
        let key = names.get(at).map_or(format!("column {at}"), |name: &String| name.trim().into());
        Node { key: Some(key), is_string: true, ..Node::scalar(field) }
    };
    Node {
        children: fields.into_iter().enumerate().map(member).collect(),
        ..Node::parent(row.place)
    }
}
