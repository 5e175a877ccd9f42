//! Text with no container: from its lines to the parts of variants, with what stands between them.

use sudoku::grid::Shape;

use super::draft::{Draft, Gap, Name};
use super::rows::Rows;
use super::{pasted, statements};
use crate::bytes::Line;
use crate::containers::Dispatcher;
use crate::error::{PartFault, Place, ReadError, ReadFault};
use crate::labels::{self, Label};
use crate::lookalike::is_full;
use crate::loose::{self, Listing};
use crate::span::{Span, Text};
use crate::variant_forms::titles::Heading;
use crate::variant_forms::{killer, link, marks, names};

/// A title of nothing else heads a part of a puzzle, and not the next puzzle.
#[rustfmt::skip]
const SECTION_WORDS: &[&str] = &[
    "cage", "sum", "total", "region", "layout", "shape", "area", "box", "boxes", "map", "given",
    "clue", "rule", "the", "candidate", "label", "cell",
];

/// No killer line is as long, though it be wrapped over any number of lines.
const LONGEST_KILLER: usize = 2000;

pub struct Prose {
    /// What has been read and not yet taken.
    pub parts: Vec<Draft>,
    /// Reads whatever is no part of a rule, and `plain_start` is where its open grid began.
    plain: Dispatcher,
    plain_start: Option<(Place, Gap)>,
    rows: Rows,
    /// A killer line that may be wrapped, with its last line's number.
    killer: Option<(Text, u64)>,
    /// A link that is cut short, and so may be wrapped, with its last line's number.
    link: Option<(Text, u64)>,
    /// Cages or totals on lines that follow one another.
    list: Option<Draft>,
    /// The cages just above those, if they cover the whole grid.
    full_list: Option<Draft>,
    heading: Heading,
    listing: Listing,
    /// What has come since the last part.
    gap: Gap,
    follows_map: bool,
    /// Whether a variant has just ended, so that prose would be a damaged line.
    pub follows_whole: bool,
    is_under_solution: bool,
}

impl Default for Prose {
    fn default() -> Self {
        Self {
            parts: Vec::new(),
            plain: plain_reader(),
            plain_start: None,
            rows: Rows::default(),
            killer: None,
            link: None,
            list: None,
            full_list: None,
            heading: Heading::default(),
            listing: Listing::default(),
            gap: Gap::Nothing,
            follows_map: false,
            follows_whole: false,
            is_under_solution: false,
        }
    }
}

impl Prose {
    /// The parts in a text of any number of lines.
    pub fn read_all(text: Span) -> Result<Vec<Draft>, ReadError> {
        let mut prose = Self::default();
        text.lines().try_for_each(|line| prose.read(line))?;
        prose.finish()?;
        Ok(prose.parts)
    }

    pub fn is_in_list(&self) -> bool {
        self.plain.is_in_list()
    }

    pub fn read(&mut self, line: Span) -> Result<(), ReadError> {
        let bare = line.trim();
        if let Some((text, last)) =
            self.link.as_mut().filter(|(text, _)| link::wraps(text.span(), bare))
        {
            text.push_str(&bare.text());
            *last = line.place.line;
            return Ok(());
        }
        self.end_link();
        if is_pause(line) {
            return self.pause(line);
        }
        if self.wraps_killer(bare) {
            self.extend_killer(bare);
            return Ok(());
        }
        self.end_killer();
        if self.rows.goes_on_with(line) {
            return self.push_row(line, true);
        }
        self.end_rows()?;
        if self.is_in_list() && statements::cages(bare, false).is_none_or(|it| it.fault.is_some()) {
            return self.read_plainly(line);
        }
        let links = statements::links(bare);
        if matches!(&links[..], [only] if only.fault.is_some()) && link::is_cut(bare) {
            self.finish()?;
            self.link = Some((bare.into(), line.place.line));
            return Ok(());
        } else if !links.is_empty() {
            return links.into_iter().try_for_each(|link| self.add(link));
        }
        // `9x9: Monday` is a title.
        let has_head = killer::starts_at(bare)
            && (bare.split(':').len() > 3
                || bare.words().count() == 1 && !bare.chars.ends_with(&[':']));
        if let Some(start) = killer::within(bare).or(has_head.then_some(bare)) {
            self.finish()?;
            self.heading.read(bare.slice(0..bare.offset_of(start)), false);
            self.killer = Some((Text::new("", start.place), 0));
            self.extend_killer(start);
        } else if let Some(part) = statements::grids(bare).or_else(|| marks_on(bare)) {
            self.add(part)?;
        } else if bare.tokens().iter().any(|it| it.len().abs_diff(81) <= 9)
            && !Rows::could_start(line)
        {
            // A hash beside a puzzle may look like cells.
            self.read_plainly(line)?;
        } else if let Some(part) = self.list_item(bare.without_comment()) {
            self.extend_list(part)?;
        } else if Rows::could_start(line) {
            self.end_list();
            self.push_row(line, true)?;
        } else if let Some(part) = statements::entry(bare) {
            self.add(part)?;
        } else {
            self.read_plainly(line)?;
        }
        Ok(())
    }

    /// Takes a part that is complete.
    pub fn add(&mut self, part: Draft) -> Result<(), ReadError> {
        self.finish()?;
        self.emit(part);
        Ok(())
    }

    /// Reads whatever was waiting for more lines.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        self.end_link();
        self.end_killer();
        self.end_rows()?;
        self.end_list();
        self.end_plain()
    }

    fn pause(&mut self, line: Span) -> Result<(), ReadError> {
        if !self.rows.is_empty() {
            return self.push_row(line, false);
        }
        self.end_list();
        if loose::is_comment(line, Shape::CLASSIC) {
            if !Name::in_title(line).is_empty() {
                self.end_killer();
            }
            self.title(line.trim(), true)?;
        } else {
            // A sheet's empty row may be the first of a grid.
            self.feed(line)?;
        }
        if !pasted::is_border(line.trim()) {
            self.gap = self.gap.max(Gap::Blank);
        }
        self.follows_whole = false;
        Ok(())
    }

    fn emit(&mut self, mut part: Draft) {
        part.gap = part.gap.max(std::mem::take(&mut self.gap));
        self.emit_late(part);
    }

    /// As [`Self::emit`], for a part that began before the latest gap.
    fn emit_late(&mut self, mut part: Draft) {
        if self.is_under_solution && part.is_plain() && part.is_doubtful() {
            return;
        }
        if let Some(title) = self.heading.over_puzzle().filter(|_| part.title.is_empty()) {
            part.title = Name::in_title(title.span());
        }
        if part.is_whole {
            self.listing.count(part.gap == Gap::Title);
        }
        self.follows_map = part.cage_map.is_some()
            || self.follows_map && (!part.totals.is_empty() || part.givens.is_some());
        (self.follows_whole, self.is_under_solution) = (part.is_whole, false);
        self.parts.push(part);
    }

    fn end_link(&mut self) {
        let Some((text, last)) = self.link.take() else { return };
        for part in statements::links(text.span()) {
            self.emit(Draft { lines: (part.lines.0, last), ..part });
        }
    }

    /// Whether a line can be more of the open killer line.
    fn wraps_killer(&self, line: Span) -> bool {
        let has_numbers = line.chars.contains(&':') && !line.text().contains("://")
            || line.is_number() && line.len() < 6;
        self.killer.is_some()
            && has_numbers
            && killer::within(line).is_none()
            && pasted::content(line).is_some_and(|it| !it.has_letters())
    }

    fn extend_killer(&mut self, line: Span) {
        let Some((text, last)) = &mut self.killer else { return };
        // It may be a field of a table, or in brackets.
        let field = line.runs(|it| !",;|\t\")".contains(it)).next().unwrap_or(line);
        let field = if killer::is_complete(field) { field } else { line };
        pasted::content(field).unwrap_or(field).words().for_each(|it| text.push_str(&it.text()));
        *last = line.place.line;
        let colons = text.span().chars.iter().filter(|&&it| it == ':').count();
        if colons >= killer::COLONS || text.span().len() > LONGEST_KILLER {
            self.end_killer();
        }
    }

    fn end_killer(&mut self) {
        let Some((text, last)) = self.killer.take() else { return };
        let mut part = Draft::of_whole(killer::read(text.span()), text.span().place);
        part.lines.1 = last;
        self.emit(part);
    }

    fn list_item(&self, line: Span) -> Option<Draft> {
        let open = self.list.as_ref().filter(|list| !list.is_caged_all_over());
        let first = self.list.as_ref().and_then(|list| list.cages.first());
        let item = statements::cages(line, first.is_some())
            .or_else(|| statements::totals(line, self.follows_map));
        // A cage may have lost its cells, or its total and kept its number.
        let is_damaged = first.filter(|_| open.is_some()).is_some_and(|first| match &item {
            Some(item) => item.cages.iter().any(|it| it.is_numbered != first.is_numbered),
            None => matches!(line.trim().chars, ['0'..='9', ':'] | ['0'..='9', '0'..='9', ':']),
        });
        let damage = || Draft::of_fault(PartFault::UnclearCage(line.excerpt()), line.place);
        is_damaged.then(damage).or(item)
    }

    fn extend_list(&mut self, part: Draft) -> Result<(), ReadError> {
        // Killers may follow one another with nothing between them.
        if let Some(full) = self.list.take_if(|it| it.is_caged_all_over() && it.clashes(&part)) {
            self.full_list.replace(full).into_iter().for_each(|earlier| self.emit(earlier));
        } else if let Some(list) = &mut self.list {
            list.add(part);
            return list.check_length();
        } else {
            self.finish()?;
        }
        self.list = Some(part);
        Ok(())
    }

    fn end_list(&mut self) {
        let is_few = |list: &mut Draft| 2 * list.caged.len() < Shape::CLASSIC.cell_count();
        // A few more cages lie over the same grid.
        if let Some(full) = &mut self.full_list {
            self.list.take_if(is_few).into_iter().for_each(|more| full.add(more));
        }
        [self.full_list.take(), self.list.take()]
            .into_iter()
            .flatten()
            .for_each(|it| self.emit(it));
    }

    fn push_row(&mut self, line: Span, is_row: bool) -> Result<(), ReadError> {
        if self.rows.push(line, is_row) { self.end_rows() } else { Ok(()) }
    }

    fn end_rows(&mut self) -> Result<(), ReadError> {
        if self.rows.is_empty() {
            return Ok(());
        }
        match self.rows.take(!self.is_under_solution) {
            Ok(part) => self.add(part),
            Err(lines) => lines.iter().map(Text::span).try_for_each(|line| {
                if is_pause(line) { self.pause(line) } else { self.read_plainly(line) }
            }),
        }
    }

    /// A line of a plain puzzle, or else a title.
    fn read_plainly(&mut self, line: Span) -> Result<(), ReadError> {
        self.end_list();
        let bare = line.trim();
        if is_section(bare) || bare.len() < 81 && !Name::in_title(bare).is_empty() {
            return self.title(bare, false);
        }
        let follows_whole = self.plain_start.is_none() && self.follows_whole;
        self.plain_start.get_or_insert((bare.place, self.gap));
        self.feed(line)?;
        if !self.plain.follows_prose() {
            self.gap = Gap::Nothing;
            return Ok(());
        }
        self.plain_start = None;
        if follows_whole && self.listing.is_out_of_place(bare) {
            let damage = ReadError::new(bare.place, ReadFault::NotAPuzzle(bare.excerpt()));
            return self.add(Draft { is_whole: true, ..Draft::of_grid(Err(damage), bare.place) });
        }
        self.title(bare, false)
    }

    fn title(&mut self, line: Span, is_comment: bool) -> Result<(), ReadError> {
        // A comment may stand inside a grid or a killer line.
        if !is_comment || self.plain.has_whole_grids() {
            self.end_list();
            if self.plain_start.is_some() {
                self.end_plain()?;
            }
        }
        self.is_under_solution = labels::label_in(line) == Some(Label::Solution);
        self.follows_whole = false;
        if is_section(line) {
            self.gap = if self.gap == Gap::Title { Gap::Title } else { Gap::Nothing };
        } else if self.heading.read(line, is_comment) {
            // The plain reader would refuse what stands under this title.
            self.end_plain()?;
            self.plain.skip_title(line.place);
            self.gap = Gap::Title;
        } else if !is_comment {
            self.gap = Gap::Title;
        } else if self.gap == Gap::Blank {
            self.gap = Gap::Comment;
        }
        Ok(())
    }

    fn feed(&mut self, line: Span) -> Result<(), ReadError> {
        self.plain.read(Line { place: line.place, bytes: line.text().as_bytes() })?;
        self.take_grids();
        Ok(())
    }

    fn end_plain(&mut self) -> Result<(), ReadError> {
        self.plain.finish()?;
        self.take_grids();
        (self.plain, self.plain_start) = (plain_reader(), None);
        Ok(())
    }

    fn take_grids(&mut self) {
        let found: Vec<_> = self.plain.take_found().collect();
        if found.is_empty() {
            return;
        }
        let (place, mut gap) = self.plain_start.take().unwrap_or((Place::START, Gap::Nothing));
        for (label, grid) in found {
            if !(label == Label::Solution && grid.as_ref().is_ok_and(is_full)) {
                self.emit_late(Draft {
                    gap: std::mem::take(&mut gap),
                    ..Draft::of_grid(grid, place)
                });
            }
        }
    }
}

fn plain_reader() -> Dispatcher {
    Dispatcher::new(Shape::CLASSIC, None, names::AddedRules::default())
}

/// A blank line, a border or a comment.
fn is_pause(line: Span) -> bool {
    line.is_blank() || pasted::is_border(line.trim()) || loose::is_comment(line, Shape::CLASSIC)
}

fn is_section(line: Span) -> bool {
    let words = names::words(&line.excerpt());
    !words.is_empty()
        && line.len() < 20
        && words.iter().all(|it| names::is_among(it, SECTION_WORDS))
}

/// Pencil marks that are all on one line.
fn marks_on(line: Span) -> Option<Draft> {
    let marks =
        marks::read(vec![pasted::content(line).filter(|it| it.len() > 2 * 81 - 2)?]).ok()?;
    Some(Draft::of_whole(Ok(marks), line.place))
}
