//! Deciding which parts, of those that follow one another, make one variant.

use std::cmp::Reverse;

use super::draft::{Draft, Gap};
use crate::error::ReadError;
use crate::variant_forms::Value;

/// A variant is held until the next begins, even in a pipe: its givens alone would be a wrong puzzle.
#[derive(Default)]
pub struct Grouping {
    pub finished: Vec<Draft>,
    open: Option<Draft>,
    /// A part that the open variant could take, unless the next part has the better claim to it.
    disputed: Option<Draft>,
    /// The layout or rules that stood above some givens, and so may head a whole list.
    heading: Option<Draft>,
}

impl Grouping {
    /// The variants that some parts make.
    pub fn all(parts: Vec<Draft>) -> Result<Vec<Draft>, ReadError> {
        let mut grouping = Self::default();
        parts.into_iter().try_for_each(|part| grouping.push(part))?;
        grouping.finish();
        Ok(grouping.finished)
    }

    pub fn push(&mut self, part: Draft) -> Result<(), ReadError> {
        // Only all of a killer's cages show which givens they fit.
        if let Some(cages) = self.disputed.as_mut().filter(|it| it.is_killer() && part.is_killer())
            && !part.has_givens()
            && can_take(cages, &part)
            && self.open.as_ref().is_some_and(|open| can_take(open, &part))
        {
            cages.add(part);
            return cages.check_length();
        }
        self.settle(Some(&part));
        match &mut self.open {
            // Pencil marks may stand under the board that they belong to.
            Some(board) if is_marked_by(board, &part) => *board = part,
            Some(open) if can_take(open, &part) => self.disputed = Some(part),
            _ => self.start(part),
        }
        if self.disputed.as_ref().or(self.open.as_ref()).is_some_and(|last| last.is_whole) {
            self.finish();
        }
        self.open.as_ref().map_or(Ok(()), Draft::check_length)
    }

    pub fn finish(&mut self) {
        self.settle(None);
        self.close();
    }

    /// A part goes to the neighbour that it fits, then to the nearer, and then to the one above.
    fn settle(&mut self, next: Option<&Draft>) {
        let (Some(open), Some(part)) = (&mut self.open, self.disputed.take()) else { return };
        let claim = (open.fits(&part), Reverse(part.gap));
        let rival = next.filter(|next| !can_take(open, next) && can_take(&part, next));
        let is_outbid = rival.is_some_and(|next| (part.fits(next), Reverse(next.gap)) > claim);
        let is_intact = open.fault.is_none() && part.fault.is_none();
        let is_titled = part.gap == Gap::Title || part.gap == Gap::Comment && is_intact;
        if is_outbid || is_titled && !claim.0 {
            return self.start(part);
        }
        if part.has_givens() && !open.has_givens() {
            let (layout, names) = (open.layout.clone(), open.names.clone());
            self.heading = Some(Draft::of_heading(layout, names));
        }
        open.add(part);
    }

    fn start(&mut self, part: Draft) {
        self.close();
        self.open = Some(part);
    }

    fn close(&mut self) {
        let Some(mut draft) = self.open.take() else { return };
        if let Some(heading) = &mut self.heading {
            heading.names.take_if(|_| draft.gap == Gap::Title && draft.names.is_none());
            if draft.layout.is_none() && draft.givens.as_ref().is_some_and(|it| heading.allows(it))
            {
                draft.layout = heading.layout.clone();
            }
            draft.names = draft.names.or(heading.names.clone().filter(|_| !draft.is_whole));
        }
        self.finished.push(draft);
    }
}

fn can_take(draft: &Draft, part: &Draft) -> bool {
    let is_only_names = draft.names.is_some() && !draft.has_givens() && !draft.has_rule_data();
    let renames = draft.names.is_some()
        && part.names.is_some()
        && (part.gap > Gap::Nothing || draft.has_givens() && draft.starts_with_names);
    match (draft.is_whole, part.is_whole) {
        (false, false) if draft.has_bare_cages() && part.is_damaged_grid() => true,
        (false, false) => !renames && !draft.clashes(part),
        (false, true) => is_only_names,
        (true, _) => false,
    }
}

fn is_marked_by(board: &Draft, marks: &Draft) -> bool {
    let (Some(grid), Some(Value::List(cells))) = (&board.givens, marks.argument("candidates"))
    else {
        return false;
    };
    let agrees =
        |(&digit, cell): (&u8, &Value)| digit == 0 || *cell == Value::Text(digit.to_string());
    marks.is_only_marks()
        && marks.gap < Gap::Title
        && board.names.is_none()
        && !board.has_rule_data()
        && grid.cells().iter().zip(cells).all(agrees)
}
