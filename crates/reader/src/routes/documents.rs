//! What becomes of JSON documents: whole ones, parts of long ones, and broken ones.

use super::Router;
use crate::containers::Node;
use crate::containers::json::{Event, Stretch};
use crate::entry::{Entry, Rules};
use crate::error::{FormFault, Limit, NotJson, ReadError};
use crate::lines::LineReader;
use crate::records::{self, Run};
use crate::span::Text;

/// With one of these, a document is a variant's own, which is read exactly or not at all.
const RULE_KEYS: [&str; 5] = ["rules", "regions", "extra_regions", "cages", "candidates"];

impl Router {
    pub(super) fn take_documents(&mut self) -> Result<(), ReadError> {
        if let Some((key, open)) = self.documents.open_list()
            && RULE_KEYS.contains(&key)
        {
            Limit::Variant.check(open.text.len(), open.start)?;
        }
        while let Some(event) = self.documents.events.pop_front() {
            match event {
                Event::Value(root, stretch) => self.document(records::unwrapped(root), &stretch)?,
                Event::Items(part) => {
                    let part = records::unwrapped(part);
                    self.found =
                        self.records.read(&part, self.column.as_ref(), &mut Run::default())?;
                    // Cages alone would be a part of a variant.
                    self.found.retain(|it| it.is_whole || it.givens.is_some());
                    self.add_found(false)?;
                }
                Event::Broken(fault, stretch) => self.broken(fault, &stretch)?,
                Event::Text(stretch) => self.as_text(&stretch)?,
            }
        }
        Ok(())
    }

    fn document(&mut self, root: Node, stretch: &Stretch) -> Result<(), ReadError> {
        let (column, last_line) = (self.column.as_ref(), stretch.last_line());
        let mut found = self.records.read(&root, column, &mut self.run)?;
        if let [only] = &mut found[..] {
            only.last_line = last_line;
        }
        match &found[..] {
            // Perhaps one row of a grid.
            [] if !root.is_record()
                && column.is_none()
                && stretch.start.line == root.place.line =>
            {
                self.as_text(stretch)
            }
            // Cages may come one to a line, and a list may be one of a puzzle's grids.
            [only] if !only.is_whole && (!root.is_record() || root.child("cells").is_some()) => {
                self.end_run()?;
                found.into_iter().try_for_each(|part| self.lines.add(part, false))
            }
            _ => {
                self.run.take(&root, found, column.is_some(), self.shape, &mut self.found);
                self.add_found(root.place.line == last_line)
            }
        }
    }

    /// JSON that is not quite valid is read as source code is, unless that could lose a rule.
    fn broken(&mut self, fault: NotJson, stretch: &Stretch) -> Result<(), ReadError> {
        let has = |key: &&str| stretch.text.contains(&format!("\"{key}\""));
        let is_exact = matches!(fault, NotJson::CutShort | NotJson::TooDeep)
            || self.column.is_some()
            || RULE_KEYS.iter().any(has)
            || ["givens", "clues"].iter().all(has);
        self.end_run()?;
        self.found = LineReader::collect(self.shape, |reader| {
            let mut lines = stretch.lines().filter(|_| !is_exact);
            lines.try_for_each(|(place, line)| reader.read(Text::new(line, place).span()).map(drop))
        })?;
        if !self.found.iter().any(Entry::is_puzzle) {
            let place = match fault {
                NotJson::Syntax(place, _) | NotJson::TextAfterEnd(place) => place,
                _ => stretch.start,
            };
            let fault = Some(ReadError::new(place, FormFault::NotJson(fault)));
            let mut entry =
                Entry::of_rules(Rules { fault, ..Rules::default() }, None, stretch.start).whole();
            entry.last_line = stretch.last_line();
            self.found = vec![entry];
        }
        self.add_found(false)
    }

    fn as_text(&mut self, stretch: &Stretch) -> Result<(), ReadError> {
        stretch.lines().try_for_each(|(place, line)| self.delimited_line(place, line))
    }
}
