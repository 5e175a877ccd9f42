//! What one line states by itself: a link, cages, totals, a rule's name, or rules beside its givens.

use sudoku::grid::Shape;

use crate::entry::{Entry, Rules};
use crate::error::{Place, RuleFault, StatedRule};
use crate::forms::cages::Notation;
use crate::forms::{CellList, Labels, hodoku, link, marks, pasted};
use crate::span::{Span, is_opener};
use crate::words::{KeyMeaning, keys, names, titles};

/// The puzzles of the links on a line, or the reason that its link has none.
pub fn links(line: Span) -> Vec<Entry> {
    if link::has_code(line) {
        return link::read(line).into_iter().map(|it| Entry::of_link(it, line.place)).collect();
    }
    let mut entry = link::without_code(line).map(|fault| Entry::of_link(Err(fault), line.place));
    // With words round it, it may be a remark.
    entry.iter_mut().for_each(|it| it.is_whole = !it.is_short_link() || line.words().count() == 1);
    Vec::from_iter(entry)
}

/// Pencil marks that are all on one line.
pub fn pencil_marks(line: Span) -> Option<Entry> {
    let content = Some(line).filter(|it| it.len() > 2 * 81).and_then(pasted::content)?;
    let marks = marks::read(vec![content]).ok().filter(|_| content.count(char::is_numeric) > 81)?;
    Some(Entry::of_form(Ok(marks), Some(StatedRule::PencilMarks), line.place))
}

pub fn unclear_cage(line: Span, is_sure: bool) -> Entry {
    let stated = is_sure.then_some(StatedRule::Cage);
    Entry::of_fault(RuleFault::UnclearCage(line.excerpt()), stated, line.place)
}

/// Cages, or the fault of a line that lists cells in some other way. Most lines `among_cages` do.
pub fn cages(line: Span, among_cages: bool) -> Option<Entry> {
    let list = line.has_digits().then(|| CellList::of(line))?;
    let is_lettered = list.notations.iter().all(|&it| it == Notation::Lettered);
    // Rows of labels, and of grids above 9x9, have letters before digits too.
    let is_row = || line.tokens().len() == 1 || line.text().contains("..");
    let is_far = list.cells.iter().any(|&(row, col)| row.max(col) > Shape::MAX_SIZE);
    if list.cells.is_empty() || is_lettered && (is_far || is_row()) {
        return None;
    } else if let Some(cages) = CellList::of_whole(line).and_then(|it| it.cages(line.place)) {
        return Some(Entry::of_cages(cages, line.place));
    }
    // A sentence that mentions some cells is a remark.
    let is_list = list.cells.len() > 1
        && (!is_lettered || list.touch())
        && (list.words.len() <= 1 || list.has_only_cage_words() || line.chars[0].is_ascii_digit());
    let name = list.words.join(" ");
    let is_clue = matches!(KeyMeaning::of(&name), KeyMeaning::Rule | KeyMeaning::Clue);
    match is_clue && !list.has_only_cage_words() && (!is_lettered || is_list) {
        true => Some(Entry::of_unread(StatedRule::Key(name), line.place)),
        false => {
            (among_cages || is_list).then(|| unclear_cage(line, among_cages || list.is_cage()))
        }
    }
}

/// The fault of a line that is a cage in numbers alone.
pub fn bare_cage(line: Span, shape: Shape) -> Option<Entry> {
    let is_numbers = line.all(|it| it.is_ascii_digit() || " \t,;:=+[]()".contains(it));
    let fault = || Entry::of_fault(RuleFault::BareCages, Some(StatedRule::Cage), line.place);
    (is_numbers && CellList::of(line).is_bare_cage(shape)).then(fault)
}

/// Labels with their totals, as in `A=10 B=23`. Only `after_map` are numbers or bare pairs sure to be.
pub fn totals(line: Span, after_map: bool) -> Option<Entry> {
    (line.contains('=') || after_map && line.all(|it| !"+.*_?".contains(it))).then_some(())?;
    let is_word = |it: &Span| names::is_among(&it.text().to_lowercase(), &["cage", "sum", "total"]);
    let tokens = line.runs(char::is_alphanumeric).take(4 * Shape::MAX_SIZE.pow(2));
    let tokens: Vec<_> = tokens.filter(|it| !is_word(it)).collect();
    let (pairs @ [_, ..], []) = tokens.as_chunks::<2>() else { return None };
    let has_signs = line.count(|it| "=:".contains(it)) >= pairs.len();
    let total = |&[label, total]: &[Span; 2]| {
        let is_sure = after_map && (has_signs || pairs.len() == 1 || label.has_letters())
            || label.len() == 1 && label.has_letters();
        let total = total.text().parse::<u16>().ok().filter(|_| is_sure && label.len() <= 2)?;
        Some((label.text(), total.into()))
    };
    let totals = pairs.iter().map(total).collect::<Option<_>>()?;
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
    let (meaning, word) = (KeyMeaning::of(&key), names::words(&key).concat());
    // `Arrows:` heads clues, but `Killers:` heads puzzles.
    let is_heading = word == "cages" || word.ends_with('s') && names::is_unread(&word);
    let has_data = match value.chars {
        [] => opens_list || is_heading,
        [first, ..] => is_opener(*first) && !keys::is_negative(value),
    };
    if meaning == KeyMeaning::Rule && has_data || meaning == KeyMeaning::Kind && opens_list {
        return heading_of_clues(&key, text.trim().place);
    }
    let names = (!value.is_empty()).then(|| keys::names_under(&key, meaning, value))??;
    Some(Entry::of_names(names, value.place))
}

/// The variants that a title in a record names.
pub fn own_title(text: Span) -> Option<Entry> {
    Some(titles::names_in(text))
        .filter(|it| !it.is_empty())
        .map(|it| Entry::of_names(it, text.place))
}

/// What the name of a rule states, if the rule's data is to follow. A layout speaks for itself.
pub fn heading_of_clues(key: &str, place: Place) -> Option<Entry> {
    let (words, rule) = (names::variants_in(key), StatedRule::Key(key.to_lowercase()));
    let awaiting = Rules { awaits_cages: true, ..Rules::default() };
    match words.first() {
        Some(word) if names::is_killer(word) => Some(Entry::of_rules(awaiting, Some(rule), place)),
        Some(word) if names::is_jigsaw(word) => None,
        _ => Some(Entry::of_unread(rule, place)),
    }
}

/// The rules that the rest of a line states about the grid in one of its tokens.
pub fn beside(line: Span, token: Span, shape: Shape) -> Option<Entry> {
    let (start, place) = (line.offset_of(token), line.trim().place);
    if let Some((cells, removed)) = hodoku::grid_and_removed(line) {
        let stated = Some(StatedRule::RemovedCandidates);
        return Some(match hodoku::candidates(cells, removed) {
            Ok(left) => Entry::of_form(Ok(vec![("candidates", left)]), stated, place),
            Err(bad) => Entry::of_fault(RuleFault::Candidate(bad.excerpt()), stated, bad.place),
        });
    } else if let Some(names) = keys::names_in_link(line, start) {
        return (!names.is_empty()).then(|| Entry::of_names(names, place));
    }
    let sides = [line.slice(0..start), line.from(start + token.len())];
    Entry::joined(sides.into_iter().filter_map(|side| on_one_side(side, shape)))
}

fn on_one_side(text: Span, shape: Shape) -> Option<Entry> {
    let text = text.from(text.position(|it| it.is_alphanumeric() || it == '(')?);
    let tokens = (text.len() > shape.cell_count()).then(|| text.tokens()).filter(|it| it.len() > 1);
    if let Some(labels) = tokens.and_then(|tokens| Labels::of_tokens(&tokens)) {
        return Some(Entry::of_labels(labels));
    }
    let is_cages = text.len() > 7 && text.count(char::is_alphabetic) + text.count(is_opener) > 1;
    let cages = (is_cages && CellList::of(text).is_cage()).then(|| cages(text, false));
    let entries = || Entry::joined(text.split(',').into_iter().filter_map(|it| entry(it, false)));
    let title = || Some(titles::names_in(text)).filter(|it| !it.is_empty());
    cages.flatten().or_else(entries).or_else(|| Some(Entry::of_title(&title()?, text.place)))
}
