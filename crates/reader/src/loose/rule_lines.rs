//! Lines that state a variant's rules, beside a puzzle or on their own.

use sudoku::grid::Shape;

use super::row::CellRun;
use crate::error::{Place, ReadFault, StatedRule};
use crate::lookalike::Lookalike;
use crate::span::{Span, Text, is_opener};
use crate::variant_forms::cages::CellList;
use crate::variant_forms::keys::{self, KeyMeaning};
use crate::variant_forms::names::AddedRules;
use crate::variant_forms::titles::Mentions;
use crate::variant_forms::{hodoku, layout};

/// With nothing after them, these head a list of clues. `Killers:` would head puzzles.
const CLUE_HEADINGS: [&str; 4] = ["cages", "thermometers", "thermos", "arrows"];

/// The rule that the rest of a line states about the grids `found` on it, or in its comment.
pub fn beside(
    line: Span,
    found: &[Lookalike],
    shape: Shape,
    added: AddedRules,
) -> Option<StatedRule> {
    let good = found.iter().find(|it| it.grid.is_ok());
    let puzzle = good.or(found.first())?.span;
    let start = Some(line.offset_of(puzzle)).filter(|&start| start < line.len())?;
    let (before, after) = (line.slice(0..start), line.from(start + puzzle.len()));
    let follows_colon = before.chars.ends_with(&[':']);
    // A link's next parameter may cling to its puzzle, so that need not be a good one.
    let link = if follows_colon { None } else { in_link(line, start, added) };
    if link.is_some() || good.is_none() {
        return link;
    }
    if follows_colon && hodoku::grid_and_removed(line).is_some() {
        return Some(StatedRule::RemovedCandidates);
    }
    let lone_rule = |it: &Lookalike| match &*it.grid.as_ref().err()?.fault {
        ReadFault::LoneRule(rule, _) => Some(rule.clone()),
        _ => None,
    };
    let in_rest = |rest: Span| {
        let may_hold_more = found.len() == 1 && rest.len() > shape.size();
        if may_hold_more && CellList::of(rest).is_cage(shape) {
            return Some(StatedRule::Cage);
        }
        let layout = may_hold_more.then(|| layout::of_tokens(&rest.tokens(), shape)).flatten();
        layout
            .or_else(|| {
                rest.position(is_equals)?;
                rest.split(',').into_iter().find_map(|entry| in_entry(entry, shape, added))
            })
            .or_else(|| Mentions::rule_in(rest, added))
    };
    found.iter().find_map(lone_rule).or_else(|| in_rest(before)).or_else(|| in_rest(after))
}

/// The variant that a link names, if the puzzle that starts here is part of one.
pub fn in_link(line: Span, start: usize, added: AddedRules) -> Option<StatedRule> {
    let is_part =
        |it: char| !it.is_whitespace() && !matches!(it, ',' | ';' | '|' | '"' | '\'' | '<' | '>');
    let from = line.chars[..start].iter().rposition(|&it| !is_part(it)).map_or(0, |at| at + 1);
    line.chars[from..start]
        .contains(&'/')
        .then(|| keys::of_link(line.from(from).runs(is_part).next()?, added))?
}

/// The rule that a line with no grid states. Numbers alone may be a row, except `between_grids`.
pub fn alone(
    line: Span,
    between_grids: bool,
    shape: Shape,
    added: AddedRules,
) -> Option<StatedRule> {
    // Above 9x9, a row may have letters and digits that look like named cells.
    let is_row = || CellRun::is_intact(line, shape);
    let is_numbers =
        line.chars.iter().all(|&it| it.is_ascii_digit() || " \t,;:=+[]()".contains(it));
    let may_be_bare = between_grids && is_numbers && !is_row();
    if !may_be_bare && line.position(|it| it.is_alphabetic() || is_opener(it)).is_none() {
        return None;
    }
    let list = CellList::of(line);
    if list.is_cage(shape) && !is_row() || may_be_bare && list.is_bare_cage(shape) {
        return Some(StatedRule::Cage);
    }
    let name = list.words.join(" ");
    let is_clue = list.cells.len() > 1 && KeyMeaning::of(&name) == KeyMeaning::Rule;
    let is_heading = CLUE_HEADINGS.contains(&&*name) && line.trim().len() <= name.len() + 2;
    if is_clue || is_heading { Some(StatedRule::Key(name)) } else { in_entry(line, shape, added) }
}

fn is_equals(character: char) -> bool {
    matches!(character, ':' | '=')
}

/// Such as `type: killer`, `diagonal = true` or `'arrows': [[`, but not a title such as `Killer: 5`.
fn in_entry(entry: Span, shape: Shape, added: AddedRules) -> Option<StatedRule> {
    let at = entry.position(is_equals)?;
    let key = entry.slice(0..at).tokens().last()?.text();
    let value = entry.from(at + 1).unquoted();
    let first = value.tokens().first().copied();
    let is_true = first.is_some_and(|word| ["true", "yes", "on"].iter().any(|it| word.is(it)));
    match KeyMeaning::of(&key) {
        KeyMeaning::Rule if is_true || first.is_some() && value.starts_with("[") => {
            KeyMeaning::Rule.rule_in(&key, value, shape, added)
        }
        KeyMeaning::Kind => KeyMeaning::Kind.rule_in(&key, first.and(Some(value))?, shape, added),
        _ => layout::of_tokens(&value.tokens(), shape).filter(|_| value.has_letters()),
    }
}

/// The latest lines of prose that each hold a row's worth of labels, such as `AAABBBBCC`.
#[derive(Default)]
pub struct LabelRows(Vec<Text>);

impl LabelRows {
    /// Whether a line of prose is more like a row of a layout than like a word.
    pub fn takes(&self, line: Span, shape: Shape) -> bool {
        let repeats = |labels: Vec<&[char]>| labels.windows(2).filter(|it| it[0] == it[1]).count();
        labels_in(line, shape).is_some_and(|labels| !self.0.is_empty() || repeats(labels) > 2)
    }

    /// Returns the layout that this line of prose completes, and where it starts.
    pub fn push(&mut self, line: Span, shape: Shape) -> Option<(Place, StatedRule)> {
        if labels_in(line, shape).is_none() {
            self.0.clear();
            return None;
        }
        self.0.push(line.into());
        self.0.drain(..self.0.len().saturating_sub(shape.size()));
        let labels: Vec<_> = self.0.iter().filter_map(|row| labels_in(row.span(), shape)).collect();
        let layout = layout::of_labels(&labels.concat(), shape)?;
        Some((std::mem::take(&mut self.0)[0].span().place, layout))
    }
}

fn labels_in(line: Span<'_>, shape: Shape) -> Option<Vec<&[char]>> {
    let tokens = (line.len() < 8 * shape.size()).then(|| line.tokens())?;
    let labels: Vec<_> = if tokens.len() == shape.size() {
        tokens.iter().map(|token| token.chars).collect()
    } else {
        tokens.iter().flat_map(|token| token.chars.chunks(1)).collect()
    };
    (labels.len() == shape.size()).then_some(labels)
}

/// The latest lines that each hold two rows' worth of cells, as a grid beside its layout does.
#[derive(Default)]
pub struct DoubleRows(Vec<Text>);

impl DoubleRows {
    /// Returns the layout that this line completes, and where it starts.
    pub fn push(&mut self, line: Span, shape: Shape) -> Option<(Place, StatedRule)> {
        let symbols = line.chars.iter().filter(|&&it| it.is_alphanumeric() || it == '.').count();
        if symbols < 2 * shape.size() || layout::labels_in_row(line).len() != 2 * shape.size() {
            self.0.clear();
            return None;
        }
        self.0.push(line.into());
        self.0.drain(..self.0.len().saturating_sub(shape.size()));
        let rows: Vec<_> = self.0.iter().map(|row| layout::labels_in_row(row.span())).collect();
        let (_, labels) = layout::side_by_side(&rows)?;
        self.0.clear();
        Some((labels.place, layout::of_labels(&labels.cells, shape)?))
    }
}
