//! JSON and JSON Lines: where each document starts and ends, and how far a broken one reaches.

use std::collections::VecDeque;

use super::document::Document;
use super::node::Node;
use crate::error::{Limit, NotJson, Place, ReadError};

/// A document that is one list is handed on in parts of about this size, so that it streams.
const PART_BYTES: usize = 1 << 20;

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
}

/// Whether a line can be the first of a document.
pub fn starts_at(line: &str) -> bool {
    let line = line.trim_start();
    let rest = line.get(1..).unwrap_or_default().trim_start();
    line.starts_with('[')
        || line.starts_with('{') && (rest.is_empty() || rest.starts_with(['"', '}']))
}

/// Whether a line starts as one of JSON Lines does.
fn starts_record(line: &str) -> bool {
    line.starts_with('{') && starts_at(line)
}

/// Whether a line can be more of a broken document.
fn is_inner(line: &str) -> bool {
    line.is_empty() || line.starts_with([' ', '\t', '"', '[', ']', '}'])
}

pub struct Documents {
    /// A list is parted after a multiple of this many items, where it can be.
    items_together: usize,
    /// The open document or its fault, and its text since the last part.
    open: Option<(Result<Document, NotJson>, Stretch)>,
    /// Whether the open document has come in parts.
    is_parted: bool,
    pub events: VecDeque<Event>,
}

impl Documents {
    pub fn new(items_together: usize) -> Self {
        Self { items_together, open: None, is_parted: false, events: VecDeque::new() }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The key of the outermost open list, and the open document's text.
    pub fn open_list(&self) -> Option<(&str, &Stretch)> {
        let (document, stretch) = self.open.as_ref()?;
        Some((document.as_ref().ok()?.open_list()?.key.as_deref()?, stretch))
    }

    /// Returns whether the line is part of a document. One starts only if `may_start`.
    pub fn read(&mut self, place: Place, line: &str, may_start: bool) -> Result<bool, ReadError> {
        if self.ends_before(line) {
            self.finish();
        }
        if self.open.is_none() {
            if !may_start || !starts_at(line) {
                return Ok(false);
            }
            let text = String::with_capacity(line.len() + 1);
            self.open = Some((Ok(Document::new()), Stretch { start: place, text }));
            self.is_parted = false;
        }
        let Some((state, stretch)) = &mut self.open else { return Ok(false) };
        let from = stretch.text.len();
        let is_comment = line.trim_start().starts_with('#');
        stretch.text.extend([if is_comment { "" } else { line }, "\n"]);
        if let Ok(document) = state {
            match document.read(place, &stretch.text[from..]) {
                Ok(None) => return self.take_part(place).map(|()| true),
                Ok(Some(root)) => {
                    self.events.extend(self.open.take().map(|(_, text)| Event::Value(root, text)));
                    return Ok(true);
                }
                // The line ends inside a string.
                Err(_) if from == 0 && line.matches('"').count() % 2 == 1 => {
                    *state = Err(NotJson::CutShort);
                }
                Err(_)
                    if from > 0 && !is_inner(line) && !has_nested_lines(&stretch.text[..from]) =>
                {
                    stretch.text.truncate(from);
                    self.finish();
                    return self.read(place, line, true);
                }
                Err(fault) => *state = Err(fault),
            }
        }
        Limit::Document.check(stretch.text.len(), stretch.start)?;
        let is_last = !line.starts_with([' ', '\t']) && line.trim_end().ends_with(['}', ']']);
        if is_last || !has_key(&stretch.text) {
            self.finish();
        }
        Ok(true)
    }

    /// Ends the open document, which is then a broken one.
    pub fn finish(&mut self) {
        let Some((state, stretch)) = self.open.take() else { return };
        if !has_key(&stretch.text) {
            return self.events.push_back(Event::Text(stretch));
        }
        let fault = state.map(|mut document| {
            let is_of_items =
                |it: &&Node| it.key.is_none() || it.children.iter().all(Node::is_record);
            let count = document.open_list().filter(is_of_items).map_or(0, |it| it.children.len());
            self.events.extend(document.take_part(count).map(Event::Items));
        });
        self.events.push_back(Event::Broken(fault.err().unwrap_or(NotJson::CutShort), stretch));
    }

    /// A record of JSON Lines that was cut short must not take the next for one of its values.
    fn ends_before(&self, line: &str) -> bool {
        match &self.open {
            Some((Ok(_), Stretch { text, .. })) => {
                let is_list_of_records = text.trim_end().ends_with('[') || self.is_parted;
                starts_record(line)
                    && starts_record(text)
                    && !is_list_of_records
                    && !has_nested_lines(text)
            }
            Some((Err(_), Stretch { text, .. })) => {
                !is_inner(line) && !(line.starts_with('{') && has_nested_lines(text))
            }
            None => false,
        }
    }

    /// Parts a long list. One in a record waits for the limit, since later members may bear on it.
    fn take_part(&mut self, last: Place) -> Result<(), ReadError> {
        let Some((Ok(document), stretch)) = &mut self.open else { return Ok(()) };
        let is_full =
            stretch.text.len() > Limit::Document.most() || document.values > Limit::Values.most();
        let count = document.open_list().map_or(0, |list| {
            let together = list.children.len() / self.items_together * self.items_together;
            let is_due = (list.key.is_none() || self.is_parted) && stretch.text.len() > PART_BYTES;
            match together {
                0 if is_full => list.children.len(),
                _ => together * usize::from(is_full || is_due),
            }
        });
        let values = document.values;
        let Some(part) = document.take_part(count) else {
            Limit::Values.check(values, stretch.start)?;
            return Limit::Document.check(stretch.text.len(), stretch.start);
        };
        *stretch = Stretch { start: last.after("\n"), text: String::new() };
        self.is_parted = true;
        self.events.push_back(Event::Items(part));
        Ok(())
    }
}

/// Whether text has what only a record has. Braces round a row in source code have no colon.
fn has_key(text: &str) -> bool {
    text.contains("\":") || text.contains("\" :") || starts_record(text) && !text.contains(',')
}

/// Whether a document is written over several lines on purpose.
fn has_nested_lines(text: &str) -> bool {
    let mut lines = text.lines();
    lines.next().is_some_and(|first| first.trim_end().ends_with(['[', '{']))
        && lines.next().is_some()
}
