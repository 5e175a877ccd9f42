//! JSON and JSON Lines: from lines to trees. What turns out not to be JSON is read as loose text.

use super::Options;
use super::tree::TreeReader;
use crate::error::{Place, ReadError, ReadFault};
use crate::json::Document;
use crate::labels::Label;
use crate::loose::Loose;
use crate::span::Text;

/// A document that cannot be cut into parts is left to loose text past this length.
const MOST_BYTES: usize = 1 << 24;

enum State {
    BetweenDocuments,
    InDocument(Box<Document>),
    /// Since this place, which may have begun a record, the text has not been JSON.
    Broken {
        record: Option<Place>,
        has_found: bool,
    },
}

pub struct Json {
    size: usize,
    trees: TreeReader,
    state: State,
}

impl Json {
    /// Whether a line can be the first of a document.
    pub fn starts_at(line: &str) -> bool {
        starts_record(line)
            || line.trim_start().starts_with(['[', '{'])
                && Document::new().read(Place::START, line).is_ok()
    }

    pub(super) fn new(options: Options) -> Self {
        let size = options.shape.size();
        Self { size, trees: TreeReader::new(options), state: State::BetweenDocuments }
    }

    pub fn read(&mut self, place: Place, line: &str, loose: &mut Loose) -> Result<(), ReadError> {
        let starts_document = match self.state {
            State::BetweenDocuments => {
                line.trim_start().starts_with(['[', '{']) && loose.is_at_rest()
            }
            State::InDocument(_) => false,
            State::Broken { .. } => starts_record(line),
        };
        if starts_document {
            self.end_broken(loose)?;
            self.state = State::InDocument(Box::new(Document::new()));
        }
        let State::InDocument(document) = &mut self.state else {
            return self.read_loosely(place, line, loose);
        };
        match document.read(place, line) {
            Ok(Some(root)) => {
                let (lines, is_list) = (std::mem::take(&mut document.lines), root.is_unkeyed());
                let found = self.trees.read(root, document.bytes)?;
                self.state = State::BetweenDocuments;
                if found.is_empty() && is_list {
                    // Perhaps one row of a grid.
                    return lines
                        .iter()
                        .try_for_each(|(at, line)| self.read_loosely(*at, line, loose));
                }
                loose.add(found);
            }
            Ok(None) if document.bytes <= MOST_BYTES => {
                if let Some(part) = document.take_part(self.size) {
                    loose.add(self.trees.read(part, MOST_BYTES)?);
                }
            }
            Ok(None) | Err(_) => self.give_up(loose)?,
        }
        Ok(())
    }

    pub fn finish(&mut self, loose: &mut Loose) -> Result<(), ReadError> {
        while matches!(self.state, State::InDocument(_)) {
            self.give_up(loose)?;
        }
        loose.add(self.trees.take_unclear());
        self.end_broken(loose)?;
        self.trees.finish()
    }

    /// Reads the open document's lines again as loose text, as far as the next record.
    fn give_up(&mut self, loose: &mut Loose) -> Result<(), ReadError> {
        let broken = State::Broken { record: None, has_found: false };
        let State::InDocument(document) = std::mem::replace(&mut self.state, broken) else {
            return Ok(());
        };
        let mut lines = document.lines.into_iter();
        let Some((place, first)) = lines.next() else { return Ok(()) };
        let record = starts_record(&first).then_some(place);
        self.state = State::Broken { record, has_found: false };
        self.read_loosely(place, &first, loose)?;
        // A record that was cut short swallows at most the next line or two, which start records of
        // their own. Reading a longer run again as JSON would take quadratic time.
        let is_short = lines.len() < 4;
        lines.try_for_each(|(place, line)| {
            if is_short {
                self.read(place, &line, loose)
            } else {
                self.read_loosely(place, &line, loose)
            }
        })
    }

    fn read_loosely(
        &mut self,
        place: Place,
        line: &str,
        loose: &mut Loose,
    ) -> Result<(), ReadError> {
        let before = loose.found.len();
        loose.read(Text::new(line, place).span())?;
        if let State::Broken { has_found, .. } = &mut self.state {
            *has_found |= loose.found.len() > before;
        }
        Ok(())
    }

    /// Reports a record that was neither JSON nor anything that loose text could read.
    fn end_broken(&mut self, loose: &mut Loose) -> Result<(), ReadError> {
        let State::Broken { record, has_found } = self.state else { return Ok(()) };
        let before = loose.found.len();
        loose.finish()?;
        if let Some(place) = record.filter(|_| !has_found && loose.found.len() == before) {
            loose.add(vec![(Label::Puzzle, Err(ReadError::new(place, ReadFault::BrokenRecord)))]);
        }
        Ok(())
    }
}

/// Whether a line starts as one of JSON Lines does: `{"key":`, or as much of that as there is.
fn starts_record(line: &str) -> bool {
    let key_on = line.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key_on.is_some_and(|rest| {
        let after_key = rest.split_once('"').map_or("", |(_, after)| after.trim_start());
        after_key.is_empty() || after_key.starts_with(':')
    })
}
