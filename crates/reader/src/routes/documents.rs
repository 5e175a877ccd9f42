//! What becomes of JSON documents: whole ones, parts of long ones, and broken ones.

use super::{Router, is_plain};
use crate::containers::Node;
use crate::containers::documents::{Event, Stretch};
use crate::entry::Entry;
use crate::error::{Limit, NotJson, Place, RuleFault};
use crate::lines::LineReader;
use crate::records::frames;
use crate::span::Text;

/// With one of these, a document is a variant's own, which is read exactly or not at all.
const RULE_KEYS: [&str; 5] = ["rules", "regions", "extra_regions", "cages", "candidates"];

impl Router {
    pub(super) fn take_documents(&mut self) {
        let rule = self.documents.open_list().filter(|(key, _)| RULE_KEYS.contains(key));
        if let Some(Err(error)) = rule.map(|(_, it)| Limit::Variant.check(it.text.len(), it.start))
        {
            self.fail(error);
        }
        while let Some(event) = self.documents.events.pop_front() {
            match event {
                Event::Value(root, stretch) => self.document(&frames::unwrapped(root), &stretch),
                Event::Items(part) => self.value(part),
                Event::Broken(fault, stretch) => self.broken(fault, &stretch),
                Event::Text(text) => {
                    text.lines().for_each(|(at, line)| self.delimited_line(at, line))
                }
                Event::PastLimit(error) => self.fail(error),
            }
        }
    }

    /// Elements, or a part of a long list. Cages alone in that would be only a part of a variant.
    pub(super) fn value(&mut self, part: Node) {
        let part = frames::unwrapped(part);
        self.found = self.records.read(&part, &mut self.run.fresh());
        self.found.retain(|it| it.is_whole || it.givens.is_some() || part.is_implied);
        self.add_found(false);
    }

    fn document(&mut self, root: &Node, stretch: &Stretch) {
        let (mut found, last_line) = (self.records.read(root, &mut self.run), stretch.last_line());
        let is_one = found.len() == 1;
        found.iter_mut().filter(|_| is_one).for_each(|only| only.last_line = last_line);
        let is_whole_list = !root.is_record() && stretch.start.line == root.place.line;
        let may_be_part = !root.is_record() || root.child("cells").is_some();
        if found.is_empty() && self.run.column.is_none() && is_whole_list {
            // Perhaps one row of a grid.
            stretch.lines().for_each(|(place, line)| self.delimited_line(place, line));
        } else if is_one && !found[0].is_whole && may_be_part {
            // Cages may come one to a line, and a list may be one of a puzzle's grids.
            self.end_run();
            self.lines.add(found.remove(0), false);
        } else {
            self.run.take(root, found, &mut self.found);
            let line = Some(stretch.text.trim_end_matches('\n')).filter(|_| is_plain(&self.found));
            self.template = line.and_then(|line| self.records.template(line, root, &self.run));
            self.add_found(root.place.line == last_line);
        }
    }

    /// JSON that is not quite valid is read as source code is, unless that could lose a rule.
    fn broken(&mut self, fault: NotJson, stretch: &Stretch) {
        let has = |key: &&str| stretch.text.contains(&format!("\"{key}\""));
        let has_rules = RULE_KEYS.iter().any(has) || ["givens", "clues"].iter().all(has);
        let (place, is_loose) = match fault {
            NotJson::Syntax(place, _) => (place, !has_rules),
            NotJson::CutShort => (Place { line: stretch.last_line(), column: 1 }, false),
            _ => (stretch.start, false),
        };
        self.end_run();
        let lines = stretch.lines().filter(|_| is_loose && self.run.column.is_none());
        let lines = lines.map(|(place, line)| Text::new(line, place));
        self.found =
            LineReader::collect(self.shape, |it| lines.for_each(|line| it.read(line.span())));
        if !self.found.iter().any(Entry::is_puzzle) {
            self.found = vec![Entry::of_fault(RuleFault::NotJson(fault), None, place).whole()];
        }
        self.add_found(false);
    }
}
