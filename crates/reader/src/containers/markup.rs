//! XML as records, and a page of HTML as lines of text and the rows of tables.
//! What only looks like a tag is text, so that it can hide nothing.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::node::Node;
use super::tree::Tree;
use crate::error::{Limit, Place, ReadError};
use crate::span::Text;

/// What stays open for longer is a comment, a CDATA section or a DTD, each with an end of its own.
const LONGEST_TAG: usize = 1 << 12;
/// An element with more characters than this is read as lines.
const LONGEST_FIELD: usize = 1 << 20;
/// Elements that only style the text around them.
const INLINE: [&str; 10] = ["a", "b", "i", "u", "em", "strong", "span", "code", "font", "tt"];
/// Once one of these, or one that styles, stands in no other element, the markup is a page.
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "html", "head", "body", "main", "article", "section", "div", "center", "p", "pre", "br", "hr",
    "ul", "ol", "li", "table", "tr", "h1", "h2", "h3", "h4", "details", "summary", "figure", "img",
    "blockquote", "form", "textarea", "script", "style", "dl", "input", "nav", "header", "footer",
    "svg",
];

pub enum Content {
    /// Elements of XML, or some of a long list of them.
    Record(Node),
    /// The attributes of a page's element.
    Tag(Node),
    /// A line of a page, or of text outside all elements. A blank one follows each block.
    Line(Text),
    /// A row's cells, each with whether it is a heading. A row of none ends its table.
    Row(Vec<(Text, bool)>),
}

#[derive(Default)]
pub struct Markup {
    /// From the start of a tag or comment that has not ended yet.
    unparsed: Option<(Place, String)>,
    tree: Tree,
    /// The names of its open elements, as their tags have them.
    open: Vec<String>,
    /// A list is parted after a multiple of this many items, where it can be.
    pub items_together: usize,
    is_page: bool,
    /// The text since the last line break or block element.
    text: Option<Text>,
    row: Vec<(Text, bool)>,
    /// The least that the row took in the file.
    row_bytes: usize,
    found: Vec<Content>,
}

impl Markup {
    /// Takes a line, or `None` at the end of the text.
    pub fn read(&mut self, line: Option<(Place, &str)>) -> Result<Vec<Content>, ReadError> {
        if let Some((place, line)) = line {
            self.tree.bytes += if self.open.is_empty() { 0 } else { line.len() };
            self.add_line(place, line);
            self.leave_long_text();
        } else {
            self.end_record();
            self.unparsed.take().into_iter().for_each(|(place, rest)| self.add_text(&rest, place));
            self.end_line(false);
            self.end_row();
        }
        self.found.extend(self.tree.due_part(self.items_together)?.map(Content::Record));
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

    /// An element with so much text is no field. It may be a title that is never closed.
    fn leave_long_text(&mut self) {
        let is_long = |text: &mut Text| text.span().len() > LONGEST_FIELD;
        if let Some(text) = self.tree.open.last_mut().and_then(|it| it.text.take_if(is_long)) {
            self.end_record();
            self.add_text(&text.span().text(), text.span().place);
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
                Event::Start(tag) if is_well_formed(&tag) => self.start(element(&tag, place)),
                Event::Empty(tag) if is_well_formed(&tag) => {
                    self.start(element(&tag, place));
                    self.end(tag.local_name().as_ref(), place);
                }
                Event::End(tag) if is_name(tag.name().as_ref()) => {
                    self.end(tag.local_name().as_ref(), place)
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
        if let Some((cell, _)) = self.row.last_mut() {
            self.row_bytes += text.len();
            return if cell.span().is_empty() {
                *cell = Text::new(text, place)
            } else {
                cell.push_str(text)
            };
        } else if !self.open.is_empty() {
            return self.tree.write(text, place);
        } else if !text.trim().is_empty() {
            self.end_record();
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

    fn start(&mut self, tag: Node) {
        let (name, depth) = (tag.name().to_lowercase(), self.open.len());
        let is_inline = INLINE.contains(&&*name);
        self.is_page |= depth == 0 && (BLOCKS.contains(&&*name) || is_inline && name != "a");
        // A title such as `<Easy>` is never closed.
        if self.is_page || depth == Limit::Depth.most() {
            self.end_record();
        }
        if !is_inline || !self.is_page {
            self.end_line(false);
        }
        match &*name {
            "br" if !self.is_page => self.add_text("\n", tag.place),
            _ if !self.is_page => {
                self.tree.start(tag);
                self.open.push(name);
            }
            "tr" => self.end_row(),
            "td" | "th" => {
                self.row_bytes += "<td>".len();
                self.row.push((Text::new("", tag.place), name == "th"));
            }
            _ if self.row.is_empty() => self.found.push(Content::Tag(tag)),
            // A link or an input in a cell is more of its text.
            _ => {
                let more = tag
                    .child("href")
                    .or(tag.child("value"))
                    .and_then(Node::span)
                    .map(|it| it.text() + " ");
                self.add_text(
                    &more.unwrap_or_else(|| if is_inline { "" } else { "\n" }.into()),
                    tag.place,
                );
            }
        }
    }

    fn end(&mut self, name: &str, place: Place) {
        let name = name.to_lowercase();
        match &*name {
            _ if !self.is_page => {
                self.open
                    .truncate(self.open.iter().rposition(|it| *it == name).unwrap_or(usize::MAX));
                self.tree.end_to(self.open.len());
            }
            "tr" => self.end_row(),
            "table" => {
                self.end_row();
                self.found.push(Content::Row(Vec::new()));
            }
            name if INLINE.contains(&name) || name == "br" || !self.row.is_empty() => {}
            _ => {
                self.end_line(false);
                self.found.push(Content::Line(Text::new("", place)));
            }
        }
    }

    fn end_record(&mut self) {
        self.open.clear();
        self.found.extend(self.tree.finish().map(Content::Record));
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
        self.found.extend(self.text.take().filter(counts).map(Content::Line));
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

/// A tag's attributes, as a record under its name.
fn element(tag: &BytesStart, start: Place) -> Node {
    let (mut record, mut place, mut rest) = (Node::parent(start), start.after("<"), &**tag);
    for attribute in tag.html_attributes().with_checks(false).flatten() {
        let (before, from_value) = rest.split_at(rest.find(&*attribute.value).unwrap_or(0));
        (place, rest) = (place.after(before), from_value);
        let value = unescape(&attribute.value).unwrap_or(attribute.value.clone());
        let key = attribute.key.local_name().as_ref().into();
        record.children.push(Node::field(Some(key), Text::new(&value, place)));
    }
    Node { key: Some(tag.local_name().as_ref().into()), ..record }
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
