//! The quick way through a table or JSON Lines, where each line is much like the one before.

use sudoku::grid::symbols::plain_cells;

use super::member::Likeness;
use super::{Records, Run};
use crate::bytes::Line;
use crate::containers::Node;
use crate::entry::Entry;
use crate::lines::lookalike::{DIGITS_KEPT, FEWEST_CELLS};
use crate::words::{KeyMeaning, Role};

/// A value that may change, and leave a record's meaning as it was.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Puzzle,
    /// One word that is shorter than this, such as an id, a rating or a solution.
    Word(usize),
}

/// A line that held one plain puzzle: each slot with the text before it, and then the rest.
pub struct Template(Vec<(String, Slot)>, String);

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"._-".contains(byte)
}

impl Template {
    /// The puzzle of a line that differs in the slots alone, unless it needs a closer look.
    pub fn read(&self, line: Line) -> Option<Entry> {
        let (mut rest, mut cells) = (line.bytes, None);
        for (before, slot) in &self.0 {
            rest = rest.strip_prefix(before.as_bytes())?;
            let length = match *slot {
                Slot::Puzzle => cells.insert(plain_cells(rest.get(..81)?)?).len(),
                Slot::Word(limit) => {
                    rest.iter().take(limit - 1).take_while(|it| is_in_word(it)).count()
                }
            };
            rest = &rest[length..];
        }
        let cells =
            cells.filter(|it| it.contains(&0) && it[DIGITS_KEPT..] != [0; 81 - DIGITS_KEPT])?;
        let entry = Entry::of_grid(Ok(cells.into()), line.place).whole().with_role(Role::Puzzle);
        (rest == self.1.as_bytes() && entry.is_only_givens()).then_some(entry)
    }
}

impl Records {
    /// The template of a line that is all of a record, and held one plain puzzle.
    pub fn template(&mut self, line: &str, record: &Node, run: &Run) -> Option<Template> {
        let is_settled = run.has_begun() && run.cell_columns.is_empty();
        (is_settled && Likeness::of(record) == Likeness::Other).then_some(())?;
        let chosen = run.column.as_ref().and_then(|it| it.position_in(record));
        let (mut slots, mut end) = (Vec::new(), 0);
        for (at, member) in record.children.iter().enumerate() {
            let (text, key) = (member.span()?, self.keys.of(member.name()));
            let is_read = key.argument.is_some() || member.name() == "size";
            let is_remark = key.meaning == KeyMeaning::Nothing && !is_read;
            let slot = match text.len() {
                81 if run.expects(member, key, at, chosen) => Slot::Puzzle,
                _ if run.expects(member, key, at, chosen) => return None,
                _ if self.passes_over(key, chosen) => Slot::Word(usize::MAX),
                ..FEWEST_CELLS if is_remark && member.key.is_some() => Slot::Word(FEWEST_CELLS),
                ..81 => continue,
                _ => return None,
            };
            let start = text.place.column - 1;
            let word = line.get(start..start + text.len())?;
            // Anything else, such as an escape or a space, has to come again as it is.
            if word.bytes().all(|it| is_in_word(&it)) && text.is(word) {
                slots.push((line.get(end..start)?.into(), slot));
                end = start + word.len();
            }
        }
        let has_one = slots.iter().filter(|it| it.1 == Slot::Puzzle).count() == 1;
        has_one.then(|| Template(slots, line[end..].into()))
    }
}
