//! Parsing one JSON value a line at a time, or one as Python, JavaScript or TOML writes it.

use json_event_parser::{JsonEvent, LowLevelJsonParser};
use serde_json::Value;

use super::node::Node;
use super::tree::Tree;
use crate::error::{Limit, NotJson, Place};
use crate::span::{Span, Text};

/// The list or record that a text is, if it is one.
pub fn parse(text: Span) -> Option<Node> {
    matches!(text.chars.first()?, '[' | '{').then_some(())?;
    let (mut parser, mut lines) = (Parser::new(), text.lines());
    let root = lines.find_map(|line| parser.read(line.place, &(line.text() + "\n")).transpose())?;
    root.ok().filter(|_| lines.next().is_none())
}

/// The JSON for a token that only other languages have, if text starts with one, and its length.
fn translated(text: &str) -> Option<(String, usize)> {
    let word = match text.as_bytes() {
        [b'"' | b'[' | b']', ..] | [b'0'..=b'9', b',' | b']', ..] => return None,
        [b'(', ..] => return Some(("[".into(), 1)),
        [b')', ..] => return Some(("]".into(), 1)),
        [b'\'', ..] => {
            let inner = &text[1..=text[1..].find('\'')?];
            return Some((Value::from(inner.replace("\\n", "\n")).to_string(), inner.len() + 2));
        }
        _ => {
            text[..text.find(|it: char| !it.is_alphanumeric() && !"_-. ".contains(it))?].trim_end()
        }
    };
    let is_whole = text[word.len()..].trim_start().starts_with([':', '=', ',', ']', '}']);
    // No number that a puzzle's file has is so long.
    let is_name = word.starts_with(char::is_alphabetic) || word.len() > 30 && !word.contains(' ');
    match word {
        "NaN" | "None" => Some(("null ".into(), word.len())),
        "True" | "False" | "true" | "false" | "null" => {
            Some((word.to_lowercase() + " ", word.len()))
        }
        _ => (is_whole && is_name).then(|| (Value::from(word).to_string(), word.len())),
    }
}

pub struct Parser {
    events: LowLevelJsonParser,
    pub tree: Tree,
    key: Option<String>,
    /// The commas and colons since the last token. A comma before a closing bracket is left out.
    signs: Vec<u8>,
}

impl Parser {
    pub fn new() -> Self {
        let (tree, key, signs) = Default::default();
        Self { events: LowLevelJsonParser::new(), tree, key, signs }
    }

    /// Takes a line with its line feed. Returns the whole value, if the line completes it.
    pub fn read(&mut self, mut place: Place, line: &str) -> Result<Option<Node>, NotJson> {
        let (mut rest, is_ascii) = (line, line.is_ascii());
        let after_end = |at| NotJson::Syntax(at, "more follows its end".into());
        self.tree.bytes += line.len();
        loop {
            let gap = rest.bytes().take_while(|it| b" \t\n,:=".contains(it)).count();
            let (token, signs) = (&rest[gap..], rest[..gap].bytes().filter(|&it| it > b' '));
            self.signs.extend(signs.map(|it| if it == b'=' { b':' } else { it }));
            let quote = usize::from(token.starts_with(['"', '\'']));
            let at = Place { column: place.column + gap + quote, ..place };
            if token.is_empty() {
                return Ok(None);
            }
            self.signs
                .pop_if(|&mut it| it == b',' && matches!(token.as_bytes()[0], b']' | b'}' | b')'));
            let signs =
                (!self.signs.is_empty()).then(|| self.events.parse_next(&self.signs, false));
            let fault = signs.and_then(|it| it.event?.err());
            self.signs.clear();
            let other = translated(token);
            let step =
                self.events.parse_next(other.as_ref().map_or(token, |it| &it.0).as_bytes(), false);
            let length = other.as_ref().map_or(step.consumed_bytes, |it| it.1);
            let Some(event) = fault.map(Err).or(step.event) else { return Ok(None) };
            // Only an error ends inside a character.
            let (read, unread) = token.split_at_checked(length).unwrap_or(("", token));
            place.column += gap + if is_ascii { read.len() } else { read.chars().count() };
            rest = unread;
            let scalar = |text: &str| Node::scalar(Text::new(text, at));
            let mut node = match event.map_err(|it| NotJson::Syntax(at, it.message().into()))? {
                JsonEvent::ObjectKey(key) => {
                    self.key = Some(key.into());
                    continue;
                }
                opener @ (JsonEvent::StartArray | JsonEvent::StartObject) => {
                    if self.tree.open.len() == Limit::Depth.most() {
                        return Err(NotJson::TooDeep);
                    }
                    let (key, is_json) = (self.key.take(), opener == JsonEvent::StartObject);
                    self.tree.open.push(Node {
                        key,
                        is_object: is_json,
                        is_json,
                        ..Node::parent(at)
                    });
                    continue;
                }
                JsonEvent::EndArray | JsonEvent::EndObject => {
                    self.tree.open.pop().ok_or_else(|| after_end(at))?
                }
                JsonEvent::String(text) => Node { is_string: true, ..scalar(&text) },
                JsonEvent::Number(text) => scalar(&text),
                JsonEvent::Boolean(truth) => scalar(&truth.to_string()),
                JsonEvent::Null => scalar("null"),
            };
            node.key = node.key.or(self.key.take());
            if let Some(root) = self.tree.add(node) {
                let is_end = rest.trim_matches([' ', '\t', '\n', ',', ';']).is_empty();
                return if is_end { Ok(Some(root)) } else { Err(after_end(place)) };
            }
        }
    }
}
