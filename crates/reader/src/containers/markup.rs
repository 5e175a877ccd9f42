//! From lines of XML or HTML to tags and text. What only looks like a tag is text, so that it can
//! hide nothing.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::node::Node;
use crate::error::{Limit, Place};
use crate::span::Text;

/// What stays open for longer is a comment, a CDATA section or a DTD, each with an end of its own.
const LONGEST_TAG: usize = 1 << 12;

/// Names are in lower case.
pub enum Piece {
    Start(Tag),
    End(String),
    Text(String),
}

pub struct Tag {
    pub name: String,
    pub attributes: Vec<Node>,
    /// Whether it ends itself, as `<game/>` does.
    pub is_empty: bool,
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

#[derive(Default)]
pub struct Markup {
    /// From the start of a tag or comment that has not ended yet.
    unparsed: Option<(Place, String)>,
}

impl Markup {
    pub fn read(&mut self, place: Place, line: &str) -> Vec<(Place, Piece)> {
        let (start, mut markup) = self.unparsed.take().unwrap_or((place, String::new()));
        // Each parse starts from the opening, so one for every ">" would take quadratic time.
        let ends = [("<!--", "-->"), ("<![", "]]>"), ("<!", "]>")];
        let end =
            ends.iter().find(|(opening, _)| markup.starts_with(opening)).map_or(">", |it| it.1);
        let is_short = markup.len() < LONGEST_TAG;
        let is_still_open = !markup.is_empty() && !line.contains(if is_short { ">" } else { end });
        markup.extend([line, "\n"]);
        if markup.len() > Limit::Line.most() + 1 {
            vec![(start, Piece::Text(markup))]
        } else if is_still_open {
            self.unparsed = Some((start, markup));
            Vec::new()
        } else {
            self.parse(start, &markup)
        }
    }

    /// What was never closed.
    pub fn finish(&mut self) -> Vec<(Place, Piece)> {
        self.unparsed.take().map(|(place, text)| (place, Piece::Text(text))).into_iter().collect()
    }

    fn parse(&mut self, mut place: Place, markup: &str) -> Vec<(Place, Piece)> {
        let mut reader = quick_xml::Reader::from_str(markup);
        let config = reader.config_mut();
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;
        let (mut pieces, mut read) = (Vec::new(), 0);
        loop {
            let event = match reader.read_event() {
                Ok(Event::Eof) => return pieces,
                Ok(event) => event,
                Err(_) => break,
            };
            let end = reader.buffer_position() as usize;
            let source = markup.get(read..end).unwrap_or_default();
            pieces.extend(piece(event, source, place).map(|piece| (place, piece)));
            (read, place) = (end, place.after(source));
        }
        let rest = markup.get(read..).unwrap_or_default();
        let may_be_tag = rest.chars().nth(1).is_some_and(|c| c.is_alphabetic() || "?/".contains(c));
        if rest.starts_with("<!") || may_be_tag && !rest.contains('>') {
            self.unparsed = Some((place, rest.into()));
        } else {
            pieces.push((place, Piece::Text(rest.into())));
        }
        pieces
    }
}

fn piece(event: Event, source: &str, place: Place) -> Option<Piece> {
    Some(match event {
        Event::Start(start) if is_well_formed(&start) => Piece::Start(tag(&start, false, place)),
        Event::Empty(start) if is_well_formed(&start) => Piece::Start(tag(&start, true, place)),
        Event::End(end) if is_name(end.name().as_ref()) => {
            Piece::End(end.local_name().as_ref().to_lowercase())
        }
        Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => return None,
        Event::CData(text) => Piece::Text(text.to_string()),
        // HTML's many entities, such as `&nbsp;`, are never cells.
        Event::GeneralRef(_) => Piece::Text(unescape(source).map_or(" ".into(), String::from)),
        _ => Piece::Text(source.into()),
    })
}

fn tag(start: &BytesStart, is_empty: bool, place: Place) -> Tag {
    let (mut place, mut rest) = (place.after("<"), &**start);
    let mut attributes = start.html_attributes();
    let attributes = attributes.with_checks(false).flatten().map(|attribute| {
        let (before, from_value) = rest.split_at(rest.find(&*attribute.value).unwrap_or(0));
        (place, rest) = (place.after(before), from_value);
        let value = unescape(&attribute.value).map_or(attribute.value.to_string(), String::from);
        let key = attribute.key.local_name().as_ref().to_lowercase();
        Node::field(Some(key), Text::new(&value, place))
    });
    let name = start.local_name().as_ref().to_lowercase();
    Tag { name, attributes: attributes.collect(), is_empty }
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
