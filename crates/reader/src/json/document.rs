//! Building one JSON value, a line at a time.

use json_event_parser::{JsonEvent, LowLevelJsonParser};

use super::node::Node;
use crate::error::{MAX_DEPTH, MAX_LINE_BYTES, NotJson, Place};
use crate::span::Text;

/// A document longer than this is read a part at a time, so that memory stays flat.
const PART_BYTES: usize = 1 << 20;
/// As many as the longest line can hold. A value or a kept line takes a hundred bytes or more.
const MOST_VALUES: usize = MAX_LINE_BYTES / 2;

/// A document that is part-way read.
pub struct Document {
    parser: LowLevelJsonParser,
    /// The lists and objects that have begun and not ended, outermost first.
    open: Vec<Node>,
    key: Option<String>,
    /// The lines not yet turned into puzzles, kept in case the text proves not to be JSON.
    pub lines: Vec<(Place, String)>,
    pub bytes: usize,
    /// How many those lines hold.
    values: usize,
}

impl Document {
    pub fn new() -> Self {
        let parser = LowLevelJsonParser::new();
        Self { parser, open: Vec::new(), key: None, lines: Vec::new(), bytes: 0, values: 0 }
    }

    /// Returns the whole value, if this line completes it.
    pub fn read(&mut self, start: Place, line: &str) -> Result<Option<Node>, NotJson> {
        self.lines.push((start, line.into()));
        self.bytes += line.len() + 1;
        // Python writes NaN for a missing value, though JSON has no such word.
        let line = line.replace("NaN", "null") + "\n";
        let (mut rest, mut place) = (line.as_str(), start);
        loop {
            if self.values + self.lines.len() > MOST_VALUES {
                return Err(NotJson::TooLarge);
            }
            let step = self.parser.parse_next(rest.as_bytes(), false);
            // Only an error ends inside a character.
            let (read, unread) = rest.split_at_checked(step.consumed_bytes).unwrap_or(("", rest));
            let token = read.trim_start_matches([' ', '\t', ',', ':']).trim_start_matches('"');
            let at = Place { column: place.column + read.len() - token.len(), ..place };
            (rest, place.column) = (unread, place.column + read.chars().count());
            let scalar = |text: &str| Node::scalar(Text::new(text, at));
            let Some(event) = step.event else { return Ok(None) };
            let mut node = match event.map_err(|it| NotJson::Syntax(at, it.message().into()))? {
                JsonEvent::ObjectKey(key) => {
                    self.key = Some(key.into());
                    continue;
                }
                opener @ (JsonEvent::StartArray | JsonEvent::StartObject) => {
                    if self.open.len() == MAX_DEPTH {
                        return Err(NotJson::TooDeep);
                    }
                    let (key, is_object) = (self.key.take(), opener == JsonEvent::StartObject);
                    self.open.push(Node { key, is_object, ..Node::parent(at) });
                    continue;
                }
                JsonEvent::EndArray | JsonEvent::EndObject => {
                    self.open.pop().ok_or(NotJson::TextAfterEnd(at))?
                }
                JsonEvent::String(text) => Node { is_string: true, ..scalar(&text) },
                JsonEvent::Number(text) => scalar(&text),
                JsonEvent::Boolean(truth) => scalar(&truth.to_string()),
                JsonEvent::Null => scalar("null"),
            };
            self.values += 1;
            node.key = node.key.or(self.key.take());
            match self.open.last_mut() {
                Some(parent) => parent.children.push(node),
                None if rest.trim_matches([' ', '\t', '\n', ',']).is_empty() => {
                    return Ok(Some(node));
                }
                None => return Err(NotJson::TextAfterEnd(place)),
            }
        }
    }

    /// Takes the finished items of a long list that `is_wanted` accepts, in the records round it.
    pub fn take_items(&mut self, is_wanted: impl Fn(&Node) -> bool) -> Option<Node> {
        let depth = self.open.iter().position(|node| !node.is_object)?;
        let list = &mut self.open[depth];
        (self.bytes > PART_BYTES && !list.children.is_empty() && is_wanted(list)).then_some(())?;
        let items = list.take_children();
        (self.lines, self.bytes, self.values) = (Vec::new(), 0, 0);
        Some(self.open[..depth].iter().rev().fold(items, |inner, record| {
            let mut part = record.clone();
            part.children.push(inner);
            part
        }))
    }

    /// Takes all that has been read, as a document of its own, if the innermost open list is long.
    pub fn take_part(&mut self, size: usize) -> Option<Node> {
        let length = self.open.last()?.children.len();
        let is_whole_rows = length > size * size && length.is_multiple_of(size);
        let is_between_items = self.key.is_none() && is_whole_rows;
        (self.bytes > PART_BYTES && is_between_items).then(|| {
            (self.lines, self.bytes, self.values) = (Vec::new(), 0, 0);
            self.open.iter_mut().rev().fold(None, |inner, node| {
                let mut part = node.take_children();
                part.children.extend(inner);
                Some(part)
            })
        })?
    }
}
