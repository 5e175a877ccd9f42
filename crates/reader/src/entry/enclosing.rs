//! Keeping a rule with its puzzle, where an element, a bracket or an indented block encloses both.

use std::cmp::Reverse;

use super::{Entry, Gap, Grouping};
use crate::error::{Limit, ReadError};

/// Takes parts, and hands them to its `grouping` with those of one record joined.
#[derive(Default)]
pub struct Enclosing {
    pub grouping: Grouping,
    /// The parts whose record may not have ended. At most one is a main part.
    waiting: Vec<Entry>,
}

impl Enclosing {
    #[inline(always)]
    pub fn push(&mut self, part: Entry) {
        if self.waiting.is_empty() && !part.is_nested {
            self.grouping.push(part);
        } else {
            self.push_nested(part);
        }
    }

    fn push_nested(&mut self, part: Entry) {
        let is_outside = !part.is_nested && part.gap.depth >= Gap::TOP_LEVEL;
        let waits = can_wait(&part) && !is_outside && self.waiting.len() <= Limit::Parts.most();
        if is_main(&part) || !waits {
            self.end_record(part.gap.depth);
        }
        self.waiting.push(part);
        if !waits {
            self.hand_on(self.waiting.len());
        }
    }

    pub fn finish(&mut self) {
        self.flush(Gap::OUTSIDE);
        self.grouping.finish();
    }

    /// Lets go of a puzzle when its source pauses, unless only its record's end can place its parts.
    pub fn release(&mut self) {
        let is_simple = |part: &Entry| part.is_intact() && !part.rules().have_data();
        if self.waiting.len() < 2 || self.waiting.iter().all(is_simple) {
            self.flush(Gap::TOP_LEVEL);
            self.grouping.release();
        }
    }

    fn flush(&mut self, next: Reverse<u8>) {
        self.end_record(next);
        self.hand_on(self.waiting.len());
    }

    fn hand_on(&mut self, count: usize) {
        self.waiting.drain(..count).for_each(|part| self.grouping.push(part));
    }

    /// Hands on the main part and what came before it. Another puzzle is `next`, at a depth.
    fn end_record(&mut self, next: Reverse<u8>) {
        let Some(at) = self.waiting.iter().position(is_main) else { return };
        let depth = |at: usize| self.waiting.get(at).map_or(next, |it| it.gap.depth);
        let is_outer = |&other: &usize| depth(other) > depth(at).min(depth(at + 1));
        let bounds = (0..=at).rfind(is_outer).zip((at + 1..=self.waiting.len()).find(is_outer));
        let (start, end) = bounds.unwrap_or((at, at + 1));
        let is_whole = self.waiting[at].is_whole;
        self.hand_on(start);
        let record = Entry::joined(self.waiting.drain(..end - start));
        record.into_iter().for_each(|it| self.grouping.push(Entry { is_whole, ..it }));
    }
}

/// Whether a part is givens or a whole variant, rather than a rule for one.
fn is_main(part: &Entry) -> bool {
    part.givens.is_some() || part.is_whole && !part.rules().is_field
}

/// A layout or a list of cages may be a puzzle of its own, so `Grouping` looks at what it fits.
fn can_wait(part: &Entry) -> bool {
    let is_fatal = part.damage().is_some_and(ReadError::is_fatal);
    !is_fatal && (is_main(part) || part.is_whole || !part.is_puzzle() && !part.is_short_link())
}
