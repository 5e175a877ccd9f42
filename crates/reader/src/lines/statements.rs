//! What one line states by itself: a link, cages, totals, a rule's name, or rules beside its givens.

use sudoku::grid::Shape;

use crate::entry::{Entry, Rules};
use crate::error::{LinkFault, PartFault, Place, StatedRule};
use crate::forms::cages::{CellList, Notation};
use crate::forms::layout::Labels;
use crate::forms::value::Value;
use crate::forms::{hodoku, link, marks, pasted};
use crate::span::{Span, is_opener};
use crate::words::keys::{self, KeyMeaning};
use crate::words::{names, titles};

/// The puzzles of the links on a line, or the reason that its link has none.
pub fn links(line: Span) -> Vec<Entry> {
    let found = match link::has_code(line) {
        true => link::read(line),
        false => Vec::from_iter(link::without_code(line).map(Err)),
    };
    let entry = |it: Result<_, _>| {
        let is_remark = matches!(it, Err(LinkFault::Short)) && line.words().count() > 1;
        let mut entry = Entry::of_link(it, line.place);
        entry.is_whole = !is_remark;
        entry
    };
    found.into_iter().map(entry).collect()
}

/// Pencil marks that are all on one line.
pub fn pencil_marks(line: Span) -> Option<Entry> {
    let content = Some(line).filter(|it| it.len() > 2 * 81).and_then(pasted::content)?;
    let marks = marks::read(vec![content]).ok()?;
    let has_group = |(_, cells): &(_, Value)| cells.weight() > 2 * 81 + 1;
    marks
        .iter()
        .any(has_group)
        .then(|| Entry::of_form(Ok(marks), Some(StatedRule::PencilMarks), line.place))
}

/// Cages, or the fault of a line that lists cells in some other way. Most lines `among_cages` do.
pub fn cages(line: Span, among_cages: bool, shape: Shape) -> Option<Entry> {
    let unclear = |is_sure: bool| {
        let stated = is_sure.then_some(StatedRule::Cage);
        Entry::of_fault(PartFault::UnclearCage(line.excerpt()), stated, line.place)
    };
    line.has_digits().then_some(())?;
    let Some(list) = CellList::of_whole(line) else {
        let start = CellList::of(line);
        let has_cells = start.notations.iter().any(|&it| it != Notation::Lettered);
        return has_cells.then(|| unclear(start.is_cage(shape)));
    };
    let is_lettered = list.notations.iter().all(|&it| it == Notation::Lettered);
    // Rows of labels, and of grids above 9x9, have letters before digits too.
    let is_row = || line.tokens().len() == 1 || line.text().contains("..");
    let is_far = list.cells.iter().any(|&(row, col)| row.max(col) > Shape::MAX_SIZE);
    if list.cells.is_empty() || is_lettered && (is_far || is_row()) {
        return None;
    }
    if let Some(cages) = list.cages(line.place) {
        return Some(Entry::of_cages(cages, line.place));
    }
    let name = list.words.join(" ");
    // A sentence that mentions some cells is a remark.
    let is_list = list.cells.len() > 1
        && (!is_lettered || list.touch())
        && (list.words.len() <= 1 || list.has_only_cage_words() || line.chars[0].is_ascii_digit());
    match KeyMeaning::of(&name) {
        KeyMeaning::Rule | KeyMeaning::Clue
            if !list.has_only_cage_words() && (!is_lettered || is_list) =>
        {
            Some(Entry::of_unread(StatedRule::Key(name), line.place))
        }
        _ => (among_cages || is_list).then(|| unclear(among_cages || list.is_cage(shape))),
    }
}

/// The fault of a line that is a cage in numbers alone.
pub fn bare_cage(line: Span, shape: Shape) -> Option<Entry> {
    let is_numbers =
        line.chars.iter().all(|&it| it.is_ascii_digit() || " \t,;:=+[]()".contains(it));
    let fault = || Entry::of_fault(PartFault::BareCages, Some(StatedRule::Cage), line.place);
    (is_numbers && CellList::of(line).is_bare_cage(shape)).then(fault)
}

/// Labels with their totals, as in `A=10 B=23`. Only `after_map` are numbers or bare pairs sure to be.
pub fn totals(line: Span, after_map: bool) -> Option<Entry> {
    let is_plain = line.chars.iter().all(|&it| it.is_alphanumeric() || !"+.*_?".contains(it));
    (after_map && is_plain || line.contains('=')).then_some(())?;
    let mut tokens =
        line.runs(char::is_alphanumeric).take(4 * Shape::MAX_SIZE.pow(2)).collect::<Vec<_>>();
    tokens.retain(|word| !names::is_among(&word.text().to_lowercase(), &["cage", "sum", "total"]));
    let (pairs, []) = tokens.as_chunks::<2>() else { return None };
    let has_signs = line.chars.iter().filter(|it| "=:".contains(**it)).count() >= pairs.len();
    let total = |&[label, total]: &[Span; 2]| {
        let is_sure = after_map && (has_signs || pairs.len() == 1 || label.has_letters())
            || label.len() == 1 && label.has_letters() && line.chars.contains(&'=');
        Some((label.text(), total.text().parse::<u16>().ok()?.into()))
            .filter(|_| is_sure && label.len() <= 2)
    };
    let totals = pairs.iter().map(total).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())?;
    Some(Entry::of_rules(Rules { totals, ..Rules::default() }, None, line.place))
}

/// The two sides of text such as `type: killer` or `'diagonal' = true`.
pub fn key_and_value(text: Span) -> Option<(String, Span)> {
    let at = text.position(|character| matches!(character, ':' | '='))?;
    let key = Some(text.slice(0..at).unquoted()).filter(|key| key.len() < 40)?;
    Some((key.text(), text.from(at + 1).unquoted()))
}

/// What such text says of the rules. Its value may go on, as a list that is not empty.
pub fn entry(text: Span, opens_list: bool) -> Option<Entry> {
    let (key, value) = key_and_value(text)?;
    let (meaning, place) = (KeyMeaning::of(&key), text.trim().place);
    let has_list = opens_list && value.is_empty()
        || value.chars.first().is_some_and(|&it| is_opener(it)) && !keys::is_negative(value);
    // `Arrows:` heads clues, but `Killers:` heads puzzles.
    let is_plural = key.ends_with('s')
        && (names::is_unread(&names::words(&key).concat()) || key.eq_ignore_ascii_case("cages"));
    if meaning == KeyMeaning::Rule && (has_list || value.is_empty() && is_plural) {
        return heading_of_clues(&key, place);
    }
    let names =
        Some(value).filter(|it| !it.is_empty()).and_then(|it| keys::names_under(&key, meaning, it));
    names.map(|names| Entry::of_names(names, value.place))
}

/// What the name of a rule states, if the rule's data is to follow. A layout speaks for itself.
pub fn heading_of_clues(key: &str, place: Place) -> Option<Entry> {
    let (words, rule) = (names::variants_in(key), StatedRule::Key(key.to_lowercase()));
    if words.iter().any(|it| names::is_killer(it)) {
        return Some(Entry::of_rules(
            Rules { awaits_cages: true, ..Rules::default() },
            Some(rule),
            place,
        ));
    }
    (!words.iter().any(|it| names::is_jigsaw(it))).then(|| Entry::of_unread(rule, place))
}

/// The rules that the rest of a line states about the grid on it.
pub fn beside(line: Span, grid: Span, shape: Shape) -> Option<Entry> {
    let (start, place) = (line.offset_of(grid), line.trim().place);
    if let Some((cells, removed)) =
        line.contains(':').then(|| hodoku::grid_and_removed(line)).flatten()
    {
        let stated = Some(StatedRule::RemovedCandidates);
        return Some(match hodoku::candidates(cells, removed) {
            Ok(left) => Entry::of_form(Ok(vec![("candidates", left)]), stated, place),
            Err(entry) => {
                Entry::of_fault(PartFault::Candidate(entry.excerpt()), stated, entry.place)
            }
        });
    }
    match keys::names_in_link(line, start) {
        Some(names) => (!names.is_empty()).then(|| Entry::of_names(names, place)),
        None => {
            let sides = [line.slice(0..start), line.from(start + grid.len())];
            Entry::joined(sides.into_iter().filter_map(|side| on_one_side(side, shape)))
        }
    }
}

fn on_one_side(text: Span, shape: Shape) -> Option<Entry> {
    let text = text.from(text.position(|it| it.is_alphanumeric() || it == '(')?);
    let layout = || {
        let tokens = (text.len() > shape.cell_count()).then(|| text.tokens())?;
        Labels::of_tokens(&tokens).filter(|_| tokens.len() > 1).map(Entry::of_labels)
    };
    if !text.has_letters() && !text.contains('(') {
        return layout();
    }
    let title = || {
        let mut titled = Entry::at(text.place);
        titled.entitle(&titles::names_in(text));
        Some(titled).filter(|it| !it.is_only_givens())
    };
    layout()
        .or_else(|| CellList::of(text).is_cage(shape).then(|| cages(text, false, shape))?)
        .or_else(|| Entry::joined(text.split(',').into_iter().filter_map(|it| entry(it, false))))
        .or_else(title)
}
