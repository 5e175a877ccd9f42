//! XML and HTML: attributes and the rows of tables as records, and any other text as lines.

use super::table;
use crate::containers::markup::{Markup, Piece, Tag};
use crate::containers::{CELLS, INLINE};
use crate::error::{MAX_LINE_BYTES, Place, ReadError, ReadFault, Stretch};
use crate::json::Node;
use crate::span::Text;

pub enum Content {
    /// An element's name, and its attributes as a record.
    Attributes(String, Node),
    /// A row under a header.
    Row(Node),
    /// A line of the element with this name.
    Line(String, Text),
}

#[derive(Default)]
pub struct Elements {
    markup: Markup,
    /// The element that began last, until it ends.
    name: String,
    text: Option<Text>,
    /// The cells of the open row, and whether any is not a heading.
    row: Vec<Text>,
    has_data: bool,
    row_length: usize,
    names: Vec<String>,
    found: Vec<Content>,
}

impl Elements {
    pub fn read(&mut self, place: Place, line: &str) -> Result<Vec<Content>, ReadError> {
        self.markup.read(place, line).into_iter().for_each(|piece| self.take(piece));
        match (self.row.first(), &self.text) {
            (Some(cell), _) if self.row_length > MAX_LINE_BYTES => Err((cell, Stretch::TableRow)),
            (_, Some(text)) if text.span().len() > MAX_LINE_BYTES => {
                Err((text, Stretch::ElementText))
            }
            _ => Ok(std::mem::take(&mut self.found)),
        }
        .map_err(|(text, stretch)| ReadError::new(text.span().place, ReadFault::TooLong(stretch)))
    }

    pub fn finish(&mut self) -> Vec<Content> {
        self.markup.finish().into_iter().for_each(|piece| self.take(piece));
        self.end_row();
        self.end_line();
        std::mem::take(&mut self.found)
    }

    fn take(&mut self, (mut place, piece): (Place, Piece)) {
        match piece {
            Piece::Start(tag) => self.start(tag, place),
            Piece::End(name) if INLINE.contains(&&*name) || CELLS.contains(&&*name) => {}
            Piece::End(name) => {
                if ["tr", "row", "table"].contains(&&*name) {
                    self.end_row();
                }
                self.names.retain(|_| name != "table");
                self.end_line();
                self.name.clear();
            }
            Piece::Text(text) if !self.row.is_empty() => self.add_to_cell(&text, place),
            Piece::Text(text) => {
                for piece in text.split_inclusive('\n') {
                    self.text
                        .get_or_insert_with(|| Text::new("", place))
                        .push_str(piece.trim_end_matches('\n'));
                    if piece.ends_with('\n') {
                        self.end_line();
                    }
                    place = place.after(piece);
                }
            }
        }
    }

    fn start(&mut self, Tag { name, attributes, .. }: Tag, place: Place) {
        if name == "tr" {
            self.end_row();
        }
        if CELLS.contains(&&*name) {
            self.has_data |= name != "th";
            self.row_length += "<td>".len();
            self.row.push(Text::new("", place));
        } else if !self.row.is_empty() {
            // A link in a cell is more of its text.
            let link = attributes.iter().find(|it| it.name == "href").map_or("", |it| &it.value);
            self.add_to_cell(
                &if INLINE.contains(&&*name) { format!("{link} ") } else { "\n".into() },
                place,
            );
        } else {
            if !INLINE.contains(&&*name) {
                self.end_line();
                self.name.clone_from(&name);
            }
            let (keys, values): (Vec<_>, Vec<_>) =
                attributes.into_iter().map(|it| (it.name, Text::new(&it.value, it.place))).unzip();
            if !keys.is_empty() {
                let record = table::record(&keys, values, Text::new("", place).span());
                self.found.push(Content::Attributes(name, record));
            }
        }
    }

    fn add_to_cell(&mut self, text: &str, place: Place) {
        self.row_length += text.len();
        match self.row.last_mut() {
            Some(cell) if cell.span().is_empty() => *cell = Text::new(text, place),
            Some(cell) => cell.push_str(text),
            None => {}
        }
    }

    fn end_row(&mut self) {
        let (row, has_data) = (std::mem::take(&mut self.row), std::mem::take(&mut self.has_data));
        self.row_length = 0;
        let Some(first) = row.first().cloned() else { return };
        let texts: Vec<_> = row.iter().map(|cell| cell.span().trim().text()).collect();
        if !has_data {
            // pandas gives the name of an index a second, shorter header row.
            if texts.iter().filter(|it| !it.is_empty()).count() > 1 || self.names.is_empty() {
                self.names = texts;
            }
        } else if texts.iter().all(|text| text.len() < 40) {
            self.found.push(Content::Line(
                String::new(),
                Text::new(&texts.join("\t"), first.span().place),
            ));
        } else {
            self.found.push(Content::Row(table::record(&self.names, row, first.span())));
        }
    }

    fn end_line(&mut self) {
        let text = self.text.take().filter(|it| {
            !it.span().trim().is_empty()
                || ["", "pre"].contains(&&*self.name) && it.span().place.column == 1
        });
        let is_shown = !["script", "style"].contains(&&*self.name);
        self.found.extend(text.filter(|_| is_shown).map(|it| Content::Line(self.name.clone(), it)));
    }
}
