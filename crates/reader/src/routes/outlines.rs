//! YAML, TOML and source code: which outlines are records, and which are only lines of a list.

use super::Router;
use crate::containers::outline::Outline;
use crate::error::Place;
use crate::span::Text;
use crate::words::names::may_name_rule;

impl Router {
    /// Returns whether a line is part of an outline.
    pub(super) fn outline_line(&mut self, place: Place, line: &str) -> bool {
        let is_busy = self.is_in_container() || self.lines.is_in_list() || self.tables.has_begun();
        if self.outline.is_none() && (is_busy || !line.contains([':', '=', '['])) {
            return false;
        }
        let text = Text::new(line, place);
        let follows_one = self.outlined > 0 && self.outlined == self.lines.count;
        self.outline = self.outline.take().or_else(|| Outline::new(text.span(), follows_one));
        let Some(outline) = &mut self.outline else { return false };
        let is_read = outline.read(text.span());
        // A key comes twice in no YAML or TOML.
        if !is_read || !outline.is_nested && outline.tree.open_list().is_some() {
            self.end_outline(line.starts_with("---"));
            return is_read;
        }
        match outline.tree.due_part(self.shape.cell_count()) {
            Ok(None) => {}
            Ok(Some(part)) => {
                outline.stretch.text.clear();
                self.items(part);
            }
            Err(error) => self.fail(error),
        }
        true
    }

    /// Ends it for a reader who may be waiting, unless it has a rule, whose reach is not known yet.
    pub(super) fn pause_outline(&mut self) {
        let has_rule = |text: &str| may_name_rule(&Vec::from_iter(text.chars()), &[]);
        if self.outline.as_ref().is_some_and(|it| it.is_at_rest() && !has_rule(&it.stretch.text)) {
            self.end_outline(true);
        }
    }

    /// Keys at the margin are a record only if they are all of a text, or of a document in YAML.
    pub(super) fn end_outline(&mut self, is_at_end: bool) {
        let Some(mut outline) = self.outline.take() else { return };
        let is_all = is_at_end && self.lines.count == self.outlined && self.lines.is_at_rest();
        let root =
            outline.tree.finish().filter(|_| outline.is_nested || is_all).unwrap_or_default();
        let found = self.records.read(&root, &mut self.run);
        let is_record = found.iter().any(|it| it.is_whole || it.givens.is_some());
        // A document of names alone heads those after it.
        let is_front_matter = is_all && found.iter().all(|it| !it.rules().have_data());
        if is_record {
            self.run.take(&root, found, &mut self.found);
            self.add_found(false);
        } else {
            outline.stretch.lines().for_each(|(place, line)| self.json_line(place, line));
        }
        if is_record || is_front_matter {
            self.outlined = self.lines.count;
        }
    }
}
