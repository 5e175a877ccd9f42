//! YAML, TOML and source code: which outlines are records, and which are only lines of a list.

use itertools::Itertools;
use memchr::memchr3;

use super::Router;
use crate::containers::Node;
use crate::containers::outline::Outline;
use crate::entry::Entry;
use crate::error::Place;
use crate::records::frames;
use crate::span::Text;
use crate::words::names::may_name_rule;

/// The bytes of a record that has only keys at the margin.
const LONGEST_FLAT: usize = 1 << 20;

impl Router {
    /// Returns whether a line is part of an outline.
    pub(super) fn outline_line(&mut self, place: Place, line: &str) -> bool {
        // In a plain list, a key only names its puzzle.
        let is_in_list = self.lines.is_in_list()
            || self.lines.follows_one_liner && !line.starts_with(['-', '[']);
        let is_busy = is_in_list || self.is_in_container() || self.tables.has_begun();
        if self.outline.is_none()
            && (is_busy || memchr3(b':', b'=', b'[', line.as_bytes()).is_none())
        {
            return false;
        }
        let text = Text::new(line, place);
        let follows_one = self.parts_outlined > 0 && self.parts_outlined == self.lines.count;
        self.outline = self.outline.take().or_else(|| Outline::new(text.span(), follows_one));
        let Some(outline) = &mut self.outline else { return false };
        let is_read = !self.lines.needs(text.span()) && outline.read(text.span());
        // A key comes twice in no YAML or TOML, and so much under one is a plain list.
        let is_list = outline.tree.open_list().is_some() || outline.tree.bytes > LONGEST_FLAT;
        if !is_read || is_list && !outline.is_nested {
            self.end_outline(line.starts_with("---"));
            return is_read;
        }
        match outline.tree.due_part(self.shape.cell_count()) {
            Ok(None) => {}
            Ok(Some(part)) => {
                outline.stretch.text.clear();
                self.value(part);
            }
            Err(error) => self.fail(error),
        }
        true
    }

    /// Ends it for a reader who may be waiting, unless it has a rule, whose reach is not known yet.
    pub(super) fn pause_outline(&mut self) {
        let has_rule = |text: &str| may_name_rule(&Vec::from_iter(text.chars().take(1000)), &[]);
        if self.outline.as_ref().is_some_and(|it| it.is_at_rest() && !has_rule(&it.stretch.text)) {
            self.end_outline(true);
        }
    }

    /// Keys at the margin are a record only if they have one puzzle or lists of them, and are all of a
    /// text or of a document in YAML. Otherwise their order shows whose a rule is, as in any plain text.
    pub(super) fn end_outline(&mut self, is_at_end: bool) {
        let Some(mut outline) = self.outline.take() else { return };
        let is_all =
            is_at_end && self.lines.count == self.parts_outlined && self.lines.is_at_rest();
        let cells = self.shape.cell_count();
        let root = outline
            .tree
            .finish()
            .filter(|it| (outline.is_nested || is_all) && !has_bullets(it, cells));
        let root = frames::unwrapped(root.unwrap_or_default());
        let found = self.records.read(&root, &mut self.run.fresh());
        // What seems to lack its puzzle may be a caption over it.
        let counts =
            |it: &Entry| it.grid().is_some() || it.damage().map_or(it.is_whole, |_| is_at_end);
        let has_puzzle = found.iter().any(|it| counts(it) && !it.is_full());
        let is_long = |it: &Node| it.weight() > cells;
        let is_list = |it: &Node| !is_long(it) || it.children.iter().any(is_long);
        let is_clear = outline.is_nested || found.len() == 1 || root.children.iter().all(is_list);
        let is_record = has_puzzle && is_clear;
        // A document of names alone heads those after it.
        let is_front_matter =
            is_all && found.iter().all(|it| !it.is_puzzle() && !it.rules().have_data());
        if is_record {
            self.found = found;
            self.add_found(false);
        } else if outline.is_nested && found.iter().any(|it| it.rules().are_stated()) {
            found.into_iter().for_each(|part| self.lines.add(part, false));
        } else {
            outline.stretch.lines().for_each(|(place, line)| self.json_line(place, line));
        }
        if is_record || is_front_matter {
            self.parts_outlined = self.lines.count;
        }
    }
}

/// Whether a puzzle and its fields each have a dash of their own, as in Markdown.
fn has_bullets(node: &Node, cells: usize) -> bool {
    let fields = || node.children.iter().flat_map(|item| &item.children);
    let is_bullet =
        |it: &Node| it.text.is_some() || it.children.len() == 1 && it.scalars().is_some();
    // TOML's tables are a list too, under their own name.
    let has_dashes = !node.is_object && (!node.is_implied || node.name() == "item");
    let are_bullets = has_dashes && node.children.iter().all(is_bullet);
    let are_alike =
        || fields().map(Node::name).all_equal() && fields().count() == node.children.len();
    are_bullets && !are_alike() && fields().any(|it| it.weight() > cells)
        || node.children.iter().any(|it| has_bullets(it, cells))
}
