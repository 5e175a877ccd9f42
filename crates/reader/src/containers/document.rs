//! Building one JSON value, a line at a time.

use json_event_parser::{JsonEvent, LowLevelJsonParser};
use serde_json::Value;

use super::node::Node;
use crate::error::{Limit, NotJson, Place};
use crate::span::Text;

/// A larger member beside a long list comes with its first part alone.
const MOST_REPEATED_ITEMS: usize = 5000;

/// The value that a text is, if it is one.
pub fn parse(text: &str, place: Place) -> Option<Node> {
    Document::new().read(place, &(text.replace('\n', " ") + "\n")).ok()?
}

/// The JSON for a token that only Python writes, if text starts with one, and that token's length.
fn from_python(text: &str) -> Option<(Value, usize)> {
    if let Some(string) = text.strip_prefix('\'') {
        let inner = &string[..string.find('\'')?];
        return Some((inner.replace("\\n", "\n").into(), inner.len() + 2));
    }
    let words = [("NaN", None), ("None", None), ("True", Some(true)), ("False", Some(false))];
    words.iter().find(|it| text.starts_with(it.0)).map(|&(word, truth)| (truth.into(), word.len()))
}

/// A document that is part-way read.
pub struct Document {
    parser: LowLevelJsonParser,
    /// The lists and objects that have begun and not ended, outermost first.
    open: Vec<Node>,
    key: Option<String>,
    /// How many have been read since the last part was taken.
    pub values: usize,
}

impl Document {
    pub fn new() -> Self {
        Self { parser: LowLevelJsonParser::new(), open: Vec::new(), key: None, values: 0 }
    }

    /// Takes a line with its line feed. Returns the whole value, if the line completes it.
    pub fn read(&mut self, mut place: Place, line: &str) -> Result<Option<Node>, NotJson> {
        let (mut rest, is_ascii) = (line, line.is_ascii());
        let after_end = |at| NotJson::Syntax(at, "more follows its end".into());
        loop {
            let gap = rest.bytes().take_while(|byte| b" \t,:".contains(byte)).count();
            let quote = usize::from(rest[gap..].starts_with(['"', '\'']));
            let at = Place { column: place.column + gap + quote, ..place };
            let python = from_python(&rest[gap..])
                .map(|(json, length)| (format!("{}{json} ", &rest[..gap]), length));
            let step =
                self.parser.parse_next(python.as_ref().map_or(rest, |it| &it.0).as_bytes(), false);
            let length = python.as_ref().map_or(step.consumed_bytes, |it| gap + it.1);
            // Only an error ends inside a character.
            let (read, unread) = rest.split_at_checked(length).unwrap_or(("", rest));
            place.column += if is_ascii { read.len() } else { read.chars().count() };
            rest = unread;
            let scalar = |text: &str| Node::scalar(Text::new(text, at));
            let Some(event) = step.event else { return Ok(None) };
            let mut node = match event.map_err(|it| NotJson::Syntax(at, it.message().into()))? {
                JsonEvent::ObjectKey(key) => {
                    self.key = Some(key.into());
                    continue;
                }
                opener @ (JsonEvent::StartArray | JsonEvent::StartObject) => {
                    if self.open.len() == Limit::Depth.most() {
                        return Err(NotJson::TooDeep);
                    }
                    let (key, is_object) = (self.key.take(), opener == JsonEvent::StartObject);
                    self.open.push(Node { key, is_object, ..Node::parent(at) });
                    continue;
                }
                JsonEvent::EndArray | JsonEvent::EndObject => {
                    self.open.pop().ok_or_else(|| after_end(at))?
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
                None => return Err(after_end(place)),
            }
        }
    }

    /// The outermost list that is open.
    pub fn open_list(&self) -> Option<&Node> {
        self.open.iter().find(|node| !node.is_object)
    }

    /// Takes that list's first items, inside the records round it.
    pub fn take_part(&mut self, count: usize) -> Option<Node> {
        let depth = self.open.iter().position(|node| !node.is_object).filter(|_| count > 0)?;
        let list = &mut self.open[depth];
        let children = list.children.drain(..count).collect();
        let items = Node { key: list.key.clone(), children, ..Node::parent(list.place) };
        self.values = 0;
        Some(self.open[..depth].iter_mut().rev().fold(items, |inner, record| {
            let mut part = record.clone();
            part.children.push(inner);
            record.children.retain(|member| member.children.len() <= MOST_REPEATED_ITEMS);
            record.repeated = Some(record.children.len());
            part
        }))
    }
}
