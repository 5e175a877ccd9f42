//! XML and HTML as elements that open and close, lines of their text, and the rows of tables.

use super::markup::{Markup, Piece, Tag};
use super::node::Node;
use crate::error::{Limit, Place, ReadError};
use crate::span::Text;

/// Elements that only style the text around them.
const INLINE: [&str; 10] = ["a", "b", "i", "u", "em", "strong", "span", "code", "font", "tt"];
/// Elements that HTML never closes.
const VOID: [&str; 8] = ["br", "hr", "img", "meta", "link", "input", "col", "wbr"];
const CELLS: [&str; 4] = ["td", "th", "cell", "c"];

pub enum Content {
    /// An element's attributes, as a record under its name, and how many elements are now open.
    Open(Node, usize),
    /// The same for an element that holds nothing, or only styles its text.
    Tag(Node),
    /// An element's name and start, and how many are still open.
    Close(String, Place, usize),
    /// A line of the element with this name.
    Line(String, Text),
    /// A row's cells, each with whether it is a heading.
    Row(Vec<(Text, bool)>),
}

#[derive(Default)]
pub struct Elements {
    markup: Markup,
    /// An element that holds a value of its own, whatever HTML means by its name.
    wanted: String,
    open: Vec<(String, Place)>,
    /// The text since the last line break or block element.
    text: Option<Text>,
    row: Vec<(Text, bool)>,
    /// The least that the row took in the file.
    row_bytes: usize,
    found: Vec<Content>,
}

impl Elements {
    pub fn new(wanted: String) -> Self {
        Self { wanted, ..Self::default() }
    }

    /// Takes a line, or `None` at the end of the text.
    pub fn read(&mut self, line: Option<(Place, &str)>) -> Result<Vec<Content>, ReadError> {
        let pieces = match line {
            Some((place, line)) => self.markup.read(place, line),
            None => self.markup.finish(),
        };
        pieces.into_iter().for_each(|piece| self.take(piece));
        if line.is_none() {
            self.close_from(0);
            self.end_row();
        }
        if let Some((cell, _)) = self.row.first() {
            Limit::TableRow.check(self.row_bytes, cell.span().place)?;
        } else if let Some(text) = self.text.as_ref().map(Text::span) {
            Limit::ElementText.check(text.len(), text.place)?;
        }
        Ok(std::mem::take(&mut self.found))
    }

    fn take(&mut self, (mut place, piece): (Place, Piece)) {
        match piece {
            Piece::Start(tag) => self.start(tag, place),
            Piece::End(name) => {
                if let Some(depth) = self.open.iter().rposition(|(open, _)| *open == name) {
                    self.close_from(depth);
                }
            }
            Piece::Text(text) if self.is_in_cell() => self.add_to_cell(&text, place),
            Piece::Text(text) => {
                for piece in text.split_inclusive('\n') {
                    let line = piece.trim_end_matches('\n');
                    self.text.get_or_insert_with(|| Text::new("", place)).push_str(line);
                    if line.len() < piece.len() {
                        self.end_line(true);
                    }
                    place = place.after(piece);
                }
            }
        }
    }

    fn start(&mut self, Tag { name, attributes, is_empty }: Tag, place: Place) {
        let is_among = |names: &[&str]| names.contains(&&*name) && self.wanted != name;
        let (is_cell, is_inline, is_void) = (is_among(&CELLS), is_among(&INLINE), is_among(&VOID));
        let record = Node { key: Some(name.clone()), children: attributes, ..Node::parent(place) };
        if name == "tr" || is_cell {
            // HTML may leave out the end tags of cells and rows.
            let is_sibling = |(open, _): &(String, _)| *open == name || CELLS.contains(&&**open);
            let inner = self.open.iter().rposition(|(open, _)| open == "table").unwrap_or(0);
            if let Some(at) = self.open[inner..].iter().position(is_sibling) {
                self.close_from(inner + at);
            }
        }
        if !is_inline {
            self.end_line(false);
        }
        if is_cell {
            self.row_bytes += "<td>".len();
            self.row.push((Text::new("", place), name == "th"));
        } else if self.is_in_cell() {
            // A link in a cell is more of its text.
            let link = record.child("href").and_then(Node::span).map(|it| it.text() + " ");
            self.add_to_cell(
                &if is_inline { link.unwrap_or_default() } else { "\n".into() },
                place,
            );
        } else if is_inline || is_void {
            self.found.push(Content::Tag(record));
        } else {
            self.found.push(Content::Open(record, self.open.len() + 1));
        }
        if !is_inline && !is_void {
            // Past the limit, the outermost element is forgotten: HTML leaves many unclosed.
            self.open.drain(..(self.open.len() + 1).saturating_sub(Limit::Depth.most()));
            self.open.push((name, place));
            if is_empty {
                self.close_from(self.open.len() - 1);
            }
        }
    }

    /// Ends the open elements from a depth inward.
    fn close_from(&mut self, depth: usize) {
        self.end_line(false);
        while self.open.len() > depth {
            let was_in_cell = self.is_in_cell();
            if let Some((name, place)) = self.open.pop().filter(|_| !was_in_cell) {
                self.end_row();
                self.found.push(Content::Close(name, place, self.open.len()));
            }
        }
    }

    fn is_in_cell(&self) -> bool {
        !self.row.is_empty() && self.open.iter().any(|(name, _)| CELLS.contains(&&**name))
    }

    fn add_to_cell(&mut self, text: &str, place: Place) {
        self.row_bytes += text.len();
        match self.row.last_mut() {
            Some((cell, _)) if cell.span().is_empty() => *cell = Text::new(text, place),
            Some((cell, _)) => cell.push_str(text),
            None => {}
        }
    }

    fn end_row(&mut self) {
        if !self.row.is_empty() {
            self.row_bytes = 0;
            self.found.push(Content::Row(std::mem::take(&mut self.row)));
        }
    }

    /// White space is a blank line only if it is a whole line of the file.
    fn end_line(&mut self, is_at_break: bool) {
        let counts =
            |it: &Text| !it.span().trim().is_empty() || is_at_break && it.span().place.column == 1;
        if let Some(text) = self.text.take().filter(counts) {
            let name = self.open.last().map_or(String::new(), |(name, _)| name.clone());
            self.found.push(Content::Line(name, text));
        }
    }
}
