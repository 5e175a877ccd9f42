//! XML and HTML as elements that open and close, lines of their text, and the rows of tables.
//! What only looks like a tag is text, so that it can hide nothing.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::node::Node;
use crate::error::{Limit, Place, ReadError};
use crate::span::Text;

/// What stays open for longer is a comment, a CDATA section or a DTD, each with an end of its own.
const LONGEST_TAG: usize = 1 << 12;
/// Elements that only style the text around them.
const INLINE: [&str; 10] = ["a", "b", "i", "u", "em", "strong", "span", "code", "font", "tt"];
/// Elements that HTML never closes.
const VOID: [&str; 8] = ["br", "hr", "img", "meta", "link", "input", "col", "wbr"];
const CELLS: [&str; 4] = ["td", "th", "cell", "c"];

/// Names are in lower case.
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
    /// From the start of a tag or comment that has not ended yet.
    unparsed: Option<(Place, String)>,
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
        if let Some((place, line)) = line {
            self.add_line(place, line);
        } else {
            self.unparsed.take().into_iter().for_each(|(place, rest)| self.add_text(&rest, place));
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

    fn add_line(&mut self, place: Place, line: &str) {
        let (start, mut markup) = self.unparsed.take().unwrap_or((place, String::new()));
        // Each parse starts from the opening, so one for every ">" would take quadratic time.
        let ends = [("<!--", "-->"), ("<![", "]]>"), ("<!", "]>")];
        let end = ends.iter().find(|it| markup.len() >= LONGEST_TAG && markup.starts_with(it.0));
        let is_still_open = !markup.is_empty() && !line.contains(end.map_or(">", |it| it.1));
        markup.extend([line, "\n"]);
        if markup.len() > Limit::Line.most() + 1 {
            self.add_text(&markup, start);
        } else if is_still_open {
            self.unparsed = Some((start, markup));
        } else {
            self.parse(start, &markup);
        }
    }

    fn parse(&mut self, mut place: Place, markup: &str) {
        let (mut reader, mut read) = (quick_xml::Reader::from_str(markup), 0);
        let config = reader.config_mut();
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;
        while let Ok(event) = reader.read_event() {
            let end = reader.buffer_position() as usize;
            let source = markup.get(read..end).unwrap_or_default();
            match event {
                Event::Eof => return,
                Event::Start(tag) if is_well_formed(&tag) => self.start(&tag, false, place),
                Event::Empty(tag) if is_well_formed(&tag) => self.start(&tag, true, place),
                Event::End(tag) if is_name(tag.name().as_ref()) => {
                    let name = tag.local_name().as_ref().to_lowercase();
                    let depth = self.open.iter().rposition(|(open, _)| *open == name);
                    depth.into_iter().for_each(|depth| self.close_from(depth));
                }
                Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
                Event::CData(text) => self.add_text(&text, place),
                // HTML's many entities, such as `&nbsp;`, are never cells.
                Event::GeneralRef(_) => {
                    self.add_text(&unescape(source).unwrap_or(" ".into()), place)
                }
                _ => self.add_text(source, place),
            }
            (read, place) = (end, place.after(source));
        }
        let rest = markup.get(read..).unwrap_or_default();
        let may_be_tag = rest.chars().nth(1).is_some_and(|c| c.is_alphabetic() || "?/".contains(c));
        if rest.starts_with("<!") || may_be_tag && !rest.contains('>') {
            self.unparsed = Some((place, rest.into()));
        } else {
            self.add_text(rest, place);
        }
    }

    fn add_text(&mut self, text: &str, mut place: Place) {
        if self.is_in_cell() {
            return self.add_to_cell(text, place);
        }
        for piece in text.split_inclusive('\n') {
            let line = piece.trim_end_matches('\n');
            self.text.get_or_insert_with(|| Text::new("", place)).push_str(line);
            if line.len() < piece.len() {
                self.end_line(true);
            }
            place = place.after(piece);
        }
    }

    fn start(&mut self, tag: &BytesStart, is_empty: bool, place: Place) {
        let name = tag.local_name().as_ref().to_lowercase();
        let is_among = |names: &[&str]| names.contains(&&*name) && self.wanted != name;
        let (is_cell, is_inline, is_void) = (is_among(&CELLS), is_among(&INLINE), is_among(&VOID));
        let record = Node { key: Some(name.clone()), ..attributes(tag, place) };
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
            let text = if is_inline { link.unwrap_or_default() } else { "\n".into() };
            self.add_to_cell(&text, place);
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

/// Whether a line starts with markup, rather than with a title such as `<Game 2>` or `<NA>`.
pub fn starts_at(line: &str) -> bool {
    let line = line.trim();
    if !line.starts_with('<') || line.starts_with("<NA>") {
        return false;
    }
    match quick_xml::Reader::from_str(line).read_event() {
        Ok(Event::Start(tag) | Event::Empty(tag)) => is_well_formed(&tag),
        _ => ["<?xml", "<!", "<opensudoku"].iter().any(|start| line.starts_with(start)),
    }
}

/// A tag's attributes as a record.
fn attributes(tag: &BytesStart, start: Place) -> Node {
    let (mut record, mut place, mut rest) = (Node::parent(start), start.after("<"), &**tag);
    for attribute in tag.html_attributes().with_checks(false).flatten() {
        let (before, from_value) = rest.split_at(rest.find(&*attribute.value).unwrap_or(0));
        (place, rest) = (place.after(before), from_value);
        let value = unescape(&attribute.value).unwrap_or(attribute.value.clone());
        let key = attribute.key.local_name().as_ref().to_lowercase();
        record.children.push(Node::field(Some(key), Text::new(&value, place)));
    }
    record
}

/// As `<Game 2>` and `<3 puzzles>` are not.
fn is_well_formed(tag: &BytesStart) -> bool {
    let mut attributes = tag.html_attributes();
    is_name(tag.name().as_ref())
        && attributes.with_checks(false).all(|it| it.is_ok_and(|it| is_name(it.key.as_ref())))
}

fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || "_:@".contains(first))
        && name.chars().all(|c| c.is_alphanumeric() || "_:@-.".contains(c))
}
