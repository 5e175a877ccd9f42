//! JSON and JSON Lines: where each document starts and ends, and what to make of a broken one.

use super::records::is_record;
use crate::containers::Json;
use crate::error::{MAX_LINE_BYTES, NotJson, Place, ReadError, ReadFault, Stretch, VariantFault};
use crate::json::{Document, Node};
use crate::variant_forms::record::KEYS;

pub type Lines = Vec<(Place, String)>;

pub enum Event {
    /// A document or a part of one, with its lines.
    Value(Node, Lines),
    /// The numbers of a broken document's first and last lines, and its fault.
    Broken((u64, u64), VariantFault),
    /// Lines that are no JSON.
    Text(Lines),
}

#[derive(Default)]
pub struct Documents {
    open: Option<Document>,
    /// Whether lines that look like JSON are the rest of a broken document.
    is_skipping: bool,
}

impl Documents {
    pub fn read(
        &mut self,
        place: Place,
        line: &str,
        may_start: bool,
    ) -> Result<Vec<Event>, ReadError> {
        let bare = line.trim_start();
        let is_inner = bare.starts_with(['"', '[', ']', '}'])
            || bare.starts_with('{') && bare.len() < line.len();
        self.is_skipping &= is_inner
            || bare.is_empty()
            || bare.starts_with(|it: char| it.is_ascii_digit()) && bare.len() < line.len();
        if self.is_skipping || self.open.is_some() && bare.starts_with('#') {
            return Ok(Vec::new());
        }
        let starts = || may_start && starts_document(bare);
        let Some(mut document) = self.open.take().or_else(|| starts().then(Document::new)) else {
            return Ok(vec![Event::Text(vec![(place, line.into())])]);
        };
        match document.read(place, line) {
            Ok(Some(root)) => Ok(vec![Event::Value(root, document.lines)]),
            Ok(None) if document.bytes > MAX_LINE_BYTES => {
                Err(ReadError::new(document.lines[0].0, ReadFault::TooLong(Stretch::Variant)))
            }
            Ok(None) => {
                let is_long_list = |list: &Node| {
                    list.key.as_deref().is_none_or(|key| !KEYS.contains(&key))
                        && (list.key.is_none()
                            || list.children.iter().all(|it| is_record(it) || it.is_string))
                };
                let items = document.take_items(is_long_list);
                self.open = Some(document);
                Ok(Vec::from_iter(items.map(|items| Event::Value(items, Vec::new()))))
            }
            Err(fault) => self.give_up(document.lines, Some(fault)),
        }
    }

    pub fn finish(&mut self) -> Result<Vec<Event>, ReadError> {
        let mut events = Vec::new();
        while let Some(document) = self.open.take() {
            events.extend(self.give_up(document.lines, None)?);
        }
        Ok(events)
    }

    fn give_up(
        &mut self,
        mut lines: Lines,
        fault: Option<NotJson>,
    ) -> Result<Vec<Event>, ReadError> {
        if lines.first().is_some_and(|(_, it)| it.trim_start().starts_with('['))
            && lines.iter().all(|(_, line)| !line.contains('{'))
        {
            // Perhaps a list in source code.
            return Ok(vec![Event::Text(lines)]);
        }
        // A record that was cut short runs into the next line or two, which may be others' own.
        let is_short = lines.len() <= 4
            && lines.first().is_some_and(|(_, it)| it.trim().len() > 1 && it.starts_with('{'));
        let is_own =
            |(_, line): &(Place, String)| line.starts_with([' ', '\t', '"', '[', ']', '}']);
        let own = if is_short {
            1 + lines[1..].iter().take_while(|it| is_own(it)).count()
        } else {
            lines.len()
        };
        let others = lines.split_off(own);
        let number = |line: Option<&(Place, String)>| line.map_or(1, |(place, _)| place.line);
        let fault = fault
            .filter(|_| others.is_empty())
            .map_or(VariantFault::UnfinishedJson, VariantFault::NotJson);
        let mut events = vec![Event::Broken((number(lines.first()), number(lines.last())), fault)];
        self.is_skipping = true;
        for (place, line) in others {
            events.extend(self.read(place, &line, true)?);
        }
        Ok(events)
    }
}

/// Braces with commas and no colon are a row in source code.
fn starts_document(line: &str) -> bool {
    line.starts_with('{') && (line.contains(':') || !line.contains(','))
        || line.starts_with('[') && (Json::starts_at(line) || line.contains("{\""))
}
