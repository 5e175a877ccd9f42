//! JSON and JSON Lines: where each document starts and ends, and how far a broken one reaches.

use std::collections::VecDeque;

use super::json::Parser;
use super::node::Node;
use crate::error::{Limit, NotJson, Place, ReadError};

/// Lines that follow one another, each with its line feed.
pub struct Stretch {
    pub start: Place,
    pub text: String,
}

impl Stretch {
    pub fn lines(&self) -> impl Iterator<Item = (Place, &str)> {
        let next = |place: &Place| Some(place.after("\n"));
        std::iter::successors(Some(self.start), next).zip(self.text.lines())
    }

    pub fn last_line(&self) -> u64 {
        let breaks = memchr::memchr_iter(b'\n', self.text.trim_end().as_bytes());
        self.start.line + breaks.count() as u64
    }
}

pub enum Event {
    /// A document, or the end of one that came in parts, with its text.
    Value(Node, Stretch),
    /// Some items of a long list, or those before the place where it is cut short.
    Items(Node),
    /// Text that began as a record does, as far as it seems to go.
    Broken(NotJson, Stretch),
    /// Lines that only began as JSON does, such as a list in source code.
    Text(Stretch),
    PastLimit(ReadError),
}

/// Whether a line can be the first of a document.
fn starts_at(line: &str) -> bool {
    let line = line.trim_start();
    let rest = line.get(1..).unwrap_or_default().trim_start();
    line.starts_with('[')
        || line.starts_with('{')
            && (rest.is_empty()
                || rest.starts_with(['"', '\'', '}'])
                || rest.starts_with(char::is_alphabetic) && rest.contains(": "))
}

/// Whether a line starts as one of JSON Lines does.
fn starts_record(line: &str) -> bool {
    line.starts_with('{') && starts_at(line)
}

/// Whether a line can be more of a broken document.
fn is_inner(line: &str) -> bool {
    line.is_empty() || line.starts_with([' ', '\t', '"', '[', ']', '}'])
}

#[derive(Default)]
pub struct Documents {
    /// A list is parted after a multiple of this many items, where it can be.
    pub items_together: usize,
    /// The open document or its fault, and its text since the last part.
    open: Option<(Result<Parser, NotJson>, Stretch)>,
    pub events: VecDeque<Event>,
}

impl Documents {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The key of the outermost open list, and the open document's text.
    pub fn open_list(&self) -> Option<(&str, &Stretch)> {
        let (document, stretch) = self.open.as_ref()?;
        Some((document.as_ref().ok()?.tree.open_list()?.key.as_deref()?, stretch))
    }

    /// Returns whether the line is part of a document. One starts only if `may_start`.
    pub fn read(&mut self, place: Place, line: &str, may_start: bool) -> bool {
        if self.ends_before(line) {
            self.finish();
        }
        if self.open.is_none() && may_start && starts_at(line) {
            let text = String::with_capacity(line.len() + 1);
            self.open = Some((Ok(Parser::new()), Stretch { start: place, text }));
        }
        let Some((state, stretch)) = &mut self.open else { return false };
        let (from, was_ok) = (stretch.text.len(), state.is_ok());
        stretch.text.extend([if line.trim_start().starts_with('#') { "" } else { line }, "\n"]);
        match state.as_mut().map(|document| document.read(place, &stretch.text[from..])) {
            Ok(Ok(Some(root))) => {
                self.events.extend(self.open.take().map(|it| Event::Value(root, it.1)))
            }
            // The line ends inside a string.
            Ok(Err(_)) if from == 0 && line.matches('"').count() % 2 == 1 => {
                *state = Err(NotJson::CutShort)
            }
            Ok(Err(_)) if from > 0 && !is_inner(line) && !is_spread(&stretch.text[..from]) => {
                stretch.text.truncate(from);
                self.finish();
                return self.read(place, line, true);
            }
            Ok(Err(fault)) => *state = Err(fault),
            _ => {}
        }
        self.take_part(place)
            .unwrap_or_else(|error| self.events.push_back(Event::PastLimit(error)));
        let is_last = !line.starts_with([' ', '\t']) && line.trim_end().ends_with(['}', ']']);
        if matches!(&self.open, Some((Err(_), it)) if is_last || was_ok && !has_key(&it.text)) {
            self.finish();
        }
        true
    }

    /// Ends the open document, which is then a broken one.
    pub fn finish(&mut self) {
        let Some((mut state, stretch)) = self.open.take() else { return };
        if !has_key(&stretch.text) {
            return self.events.push_back(Event::Text(stretch));
        } else if let Ok(Parser { tree, .. }) = &mut state {
            let is_of_items =
                |it: &&Node| it.key.is_none() || it.children.iter().all(Node::is_record);
            let count = tree.open_list().filter(is_of_items).map_or(0, |it| it.children.len());
            let depth = tree.open.iter().take_while(|it| it.is_object).count();
            self.events.extend(tree.take_part(depth, count).map(Event::Items));
        }
        self.events.push_back(Event::Broken(state.err().unwrap_or(NotJson::CutShort), stretch));
    }

    /// A record of JSON Lines that was cut short must not take the next for one of its values.
    fn ends_before(&self, line: &str) -> bool {
        let Some((state, Stretch { text, .. })) = &self.open else { return false };
        let is_item = line.starts_with('{') && (is_spread(text) || !starts_record(text));
        !is_item && if state.is_ok() { starts_record(line) } else { !is_inner(line) }
    }

    fn take_part(&mut self, last: Place) -> Result<(), ReadError> {
        let Some((state, stretch)) = &mut self.open else { return Ok(()) };
        let Ok(parser) = state else {
            return Limit::Document.check(stretch.text.len(), stretch.start);
        };
        if let Some(part) = parser.tree.due_part(self.items_together)? {
            *stretch = Stretch { start: last, text: "[\n".into() };
            self.events.push_back(Event::Items(part));
        }
        Ok(())
    }
}

/// Whether text has what only a record has. Braces round a row in source code have no colon.
fn has_key(text: &str) -> bool {
    text.contains("\":") || text.contains("\" :") || starts_record(text) && !text.contains(',')
}

/// Whether a document is written over several lines on purpose.
fn is_spread(text: &str) -> bool {
    text.lines().next().is_none_or(|first| first.trim_end().ends_with(['[', '{']))
}
