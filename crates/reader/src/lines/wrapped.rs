//! A killer line or a link, which a mail or a forum may have wrapped over several lines.

use super::statements;
use crate::entry::{Entry, Gap};
use crate::error::StatedRule;
use crate::forms::{killer, link, pasted};
use crate::span::{Span, Text};

/// No killer line is as long, though it be wrapped over any number of lines.
const LONGEST_KILLER: usize = 2000;

pub struct Wrapped {
    is_link: bool,
    text: Text,
    last_line: u64,
    gap: Gap,
}

impl Wrapped {
    /// Takes a link that is cut short, or a killer line from its head on.
    pub fn new(start: Span, is_link: bool, gap: Gap) -> Self {
        let mut new = Self { is_link, text: Text::new("", start.place), last_line: 0, gap };
        new.push(start);
        new
    }

    /// A line from a killer's head on, though the head be a wrong one. `9x9: Monday` is a title.
    pub fn killer_in(line: Span) -> Option<Span> {
        let colons = line.find(':').map(|_| line.count(|it| it == ':'))?;
        let is_one_word = line.words().count() == 1 && !line.chars.ends_with(&[':']);
        killer::within(line)
            .or((killer::starts_at(line) && (colons > 2 || is_one_word)).then_some(line))
    }

    pub fn goes_on_with(&self, line: Span) -> bool {
        if self.is_link {
            return !line.is_empty() && link::wraps(self.text.span(), line);
        }
        let has_numbers = line.contains(':') && !line.text().contains("://")
            || line.is_number() && line.len() < 6;
        has_numbers
            && killer::within(line).is_none()
            && pasted::content(line).is_some_and(|it| !it.has_letters())
    }

    pub fn push(&mut self, mut line: Span) {
        self.last_line = line.place.line;
        if !self.is_link {
            // It may be a field of a table, or in brackets.
            let field = line.runs(|it| !",;|\t\")".contains(it)).next();
            line = field.filter(|&it| killer::is_complete(it)).unwrap_or(line);
            line = pasted::content(line).unwrap_or(line);
        }
        self.text.push_str(&if self.is_link { line.text() } else { line.text().replace(' ', "") });
    }

    /// Whether there is no more to wait for.
    pub fn is_complete(&self) -> bool {
        let colons = || self.text.span().count(|it| it == ':');
        !self.is_link && (colons() >= killer::COLONS || self.text.span().len() > LONGEST_KILLER)
    }

    pub fn finish(self) -> Vec<Entry> {
        let text = self.text.span();
        let killer =
            || Entry::of_form(killer::read(text), Some(StatedRule::KillerLine), text.place);
        let mut found = if self.is_link { statements::links(text) } else { vec![killer()] };
        found.iter_mut().for_each(|it| (it.gap, it.last_line) = (self.gap, self.last_line));
        found
    }
}
