//! What one line states by itself: cages, totals, a rule's name, or givens with their rules beside them.

use sudoku::grid::Shape;

use super::draft::{Draft, Name};
use crate::cells::read_grid;
use crate::error::{PartFault, ReadError, ReadFault, StatedRule, VariantFault};
use crate::lookalike::{Lookalike, PuzzleRank, rank};
use crate::loose::in_link;
use crate::span::Span;
use crate::variant_forms::cages::{CellList, Notation};
use crate::variant_forms::keys::{self, KeyMeaning};
use crate::variant_forms::layout::{self, Labels};
use crate::variant_forms::titles::Mentions;
use crate::variant_forms::{hodoku, link, names, square_of};

/// The puzzles of the links on a line, or the reason that its link has none.
pub fn links(line: Span) -> Vec<Draft> {
    let mut found = link::read(line);
    if found.is_empty() && !link::is_source(line) {
        found.extend(link::without_code(line).map(Err));
    }
    found
        .into_iter()
        .map(|it| Draft::of_whole(it.map_err(VariantFault::Link), line.place))
        .collect()
}

/// Cages, or the fault of a line that lists cells in some other way. Most lines `among_cages` do.
pub fn cages(line: Span, among_cages: bool) -> Option<Draft> {
    let Some(list) = CellList::of_whole(line) else {
        let fault = Draft::of_fault(PartFault::UnclearCage(line.excerpt()), line.place);
        return CellList::of(line)
            .notations
            .iter()
            .any(|&it| it != Notation::Lettered)
            .then_some(fault);
    };
    let is_lettered = list.notations.iter().all(|&it| it == Notation::Lettered);
    // Rows of labels, and of grids above 9x9, have letters before digits too.
    let is_row = || line.tokens().len() == 1 || line.text().contains("..");
    let is_far = list.cells.iter().any(|&(row, col)| row.max(col) > Shape::MAX_SIZE);
    if list.cells.is_empty() || is_lettered && (is_far || is_row()) {
        return None;
    }
    if let Some(cages) = list.cages(line.place) {
        return Some(Draft::of_cages(cages, line.place));
    }
    let name = list.words.join(" ");
    // A sentence that mentions some cells is a remark.
    let is_list = list.cells.len() > 1
        && (!is_lettered || list.touch())
        && (list.words.len() <= 1 || list.has_only_cage_words() || line.chars[0].is_ascii_digit());
    let fault = match KeyMeaning::of(&name) {
        KeyMeaning::Rule | KeyMeaning::Clue if !list.has_only_cage_words() && !is_lettered => {
            PartFault::Unread(StatedRule::Key(name))
        }
        _ if among_cages || is_list => PartFault::UnclearCage(line.excerpt()),
        _ => return None,
    };
    Some(Draft::of_fault(fault, line.place))
}

/// Labels with their totals, as in `A=10 B=23`. Only `after_map` are numbers or bare pairs sure to be.
pub fn totals(line: Span, after_map: bool) -> Option<Draft> {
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
    Some(Draft { totals, ..Draft::at(line.place) })
}

/// A line such as `type: killer` or `diagonal = true`.
pub fn entry(line: Span) -> Option<Draft> {
    let at = line.position(|character| matches!(character, ':' | '='))?;
    let (key, value) = (line.slice(0..at).unquoted(), line.from(at + 1).unquoted());
    let key = (key.len() < 40).then(|| key.text())?;
    if !value.is_empty() {
        return names_under(&key, value);
    }
    // Such as `Arrows:`, which heads clues that are not read.
    let rule = StatedRule::Key(key.clone());
    let is_unread = KeyMeaning::of(&key) == KeyMeaning::Rule && !keys::is_read_as_variant(&rule);
    is_unread.then(|| Draft::of_fault(PartFault::Unread(rule), line.place))
}

/// What a value says of the kind of puzzle, if its key is about that.
pub fn names_under(key: &str, value: Span) -> Option<Draft> {
    let is_true = ["true", "yes", "y", "on", "1", "1.0"].iter().any(|it| value.is(it));
    // `Killer: 1` is a title.
    let is_numbered = value.is("1") && key.eq_ignore_ascii_case("killer");
    let (mentions, source) = match KeyMeaning::of(key) {
        KeyMeaning::Rule if keys::is_negative(value) => {
            (Mentions::default(), StatedRule::Key(key.into()))
        }
        KeyMeaning::Rule if is_true && !is_numbered => {
            (Mentions::in_flag(key), StatedRule::Key(key.into()))
        }
        KeyMeaning::Kind => {
            let mut mentions = Mentions::in_kind(value);
            // A `type` may be a grade or a source, but a `variant` is one, though it is not known here.
            let is_unknown = mentions.names.is_empty()
                && !(mentions.says_classic || mentions.is_only_names || keys::is_negative(value))
                && names::words(key).last().is_some_and(|it| names::is_among(it, &["variant"]));
            mentions.names.extend(is_unknown.then(|| (value.excerpt(), false)));
            (mentions.says_classic || !mentions.names.is_empty()).then_some(())?;
            (mentions, StatedRule::Kind(value.excerpt()))
        }
        _ => return None,
    };
    Some(Draft::of_names(Name::all(mentions, value.place, &source), value.place))
}

/// A layout on one line, or givens with a layout or any other rule beside them.
pub fn grids(line: Span) -> Option<Draft> {
    let mut tokens: Vec<_> = (line.tokens().into_iter())
        .flat_map(|token| token.runs(|it| it != '&'))
        .flat_map(halves)
        .collect();
    let mut parts = Vec::new();
    tokens.retain(|&token| one_run_layout(token).map(|it| parts.push(it)).is_none());
    let labels = parts.iter().find_map(|it: &Draft| it.layout.as_ref().or(it.cage_map.as_ref()));
    let lone_size = if let [only] = tokens[..] { square_of(only.len()) } else { None };
    let shape = labels.map(|it| it.shape).or(lone_size).unwrap_or(Shape::CLASSIC);
    let judge = |&token| match Span::len(token) == shape.cell_count() {
        true => {
            Some(Lookalike { span: token, index: 0, grid: read_grid(&[token], token.place, shape) })
        }
        false => Lookalike::judge(token, 0, shape),
    };
    let mut found: Vec<_> = tokens.iter().filter_map(judge).collect();
    let best = found.iter().map(|it| rank(&it.grid)).max();
    found.retain(|it| Some(rank(&it.grid)) == best);
    let Some(Lookalike { span, mut grid, .. }) = found.pop() else {
        // A layout may have a caption, and spaces between its labels.
        let spaced =
            || line.from(line.position(|it| it == ':' || it == '=').map_or(0, |at| at + 1));
        let rest = || Labels::of_tokens(&spaced().tokens()).map(Draft::of_labels);
        return joined(parts).or_else(rest);
    };
    if best == Some(PuzzleRank::Puzzle)
        && found.iter().any(|it| it.grid.as_ref().ok() != grid.as_ref().ok())
    {
        grid = Err(ReadError::new(line.place, ReadFault::SeveralOnLine));
    }
    let start = line.offset_of(span);
    if let Some(source @ StatedRule::Link(words)) =
        &in_link(line, start, names::AddedRules::default())
    {
        let words = words.split(' ').map(|word| (word.into(), true)).collect();
        let names = Name::all(Mentions { names: words, ..Mentions::default() }, line.place, source);
        parts.push(Draft::of_names(names, line.place));
    } else if let Some((cells, removed)) = hodoku::grid_and_removed(line) {
        parts.push(match hodoku::candidates(cells, removed) {
            Ok(left) => {
                Draft { is_whole: true, ..Draft::of_argument("candidates", left, line.place) }
            }
            Err(entry) => Draft::of_fault(PartFault::Candidate(entry.excerpt()), entry.place),
        });
    } else {
        let sides = [line.slice(0..start), line.from(start + span.len())];
        parts.extend(sides.into_iter().filter_map(beside));
    }
    let is_plain = parts.is_empty() && (shape == Shape::CLASSIC || grid.is_err());
    joined([Draft::of_grid(grid, line.place)].into_iter().chain(parts)).filter(|_| !is_plain)
}

/// What stands before or after a puzzle on its line.
fn beside(text: Span) -> Option<Draft> {
    let text = text.from(text.position(|it| it.is_alphanumeric() || it == '(')?);
    let tokens = text.tokens();
    let title = || Some(Name::in_title(text)).filter(|names| !names.is_empty());
    (Labels::of_tokens(&tokens).filter(|_| tokens.len() > 1).map(Draft::of_labels))
        .or_else(|| cages(text, false).filter(|_| CellList::of(text).is_cage(Shape::CLASSIC)))
        .or_else(|| joined(text.split(',').into_iter().filter_map(entry)))
        .or_else(|| Some(Draft::of_names(title()?, text.place)))
}

/// Givens and a layout may be written with nothing between them.
fn halves(token: Span) -> Vec<Span> {
    let both = (token.len() == 2 * 81).then(|| vec![token.slice(0..81), token.from(81)]);
    let has_layout = |both: &Vec<Span>| both.iter().any(|&it| Labels::of_tokens(&[it]).is_some());
    both.filter(has_layout).unwrap_or(vec![token])
}

/// A layout with a character for each cell, or one that has lost or gained a few.
fn one_run_layout(token: Span) -> Option<Draft> {
    let (found, expected) = (token.len(), Shape::CLASSIC.cell_count());
    let is_damaged = || {
        (1..=9).contains(&found.abs_diff(expected))
            && 4 * layout::repeats(&token.chars.chunks(1).collect::<Vec<_>>(), 1) > found
    };
    let fault = || Draft::of_fault(PartFault::LabelCount { found, expected }, token.place);
    Labels::of_tokens(&[token]).map(Draft::of_labels).or_else(|| is_damaged().then(fault))
}

/// The parts of one line or record as one draft.
pub fn joined(parts: impl IntoIterator<Item = Draft>) -> Option<Draft> {
    parts.into_iter().reduce(|mut draft, part| {
        if draft.layout.is_some() && part.layout.is_some()
            || draft.cage_map.is_some() && part.cage_map.is_some()
        {
            let place = part.layout.as_ref().or(part.cage_map.as_ref()).map(|it| it.place);
            draft.fault =
                place.map(|it| VariantFault::Part(it, PartFault::Repeated("regions".into())));
        }
        draft.add(part);
        draft
    })
}
