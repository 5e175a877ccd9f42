//! The variants in a value, however it nests its lists and records. A table's row is a record too.

use sudoku::grid::Shape;

use super::draft::{Draft, Name};
use super::grouping::Grouping;
use super::member::Member;
use super::prose::Prose;
use super::statements::joined;
use crate::containers::{Column, grids_in, saved_game};
use crate::error::{PartFault, ReadError, ReadFault, VariantFault};
use crate::json::{Document, Node};
use crate::labels::{is_puzzle_name, is_solution_name};
use crate::lookalike::{extends, is_full};
use crate::span::{Span, Text};
use crate::variant_forms::keys::KeyMeaning;
use crate::variant_forms::layout::Labels;
use crate::variant_forms::record::{self, KEYS};
use crate::variant_forms::{Value, fpuzzles};

type Drafts = Result<Vec<Draft>, ReadError>;

pub fn is_record(node: &Node) -> bool {
    let is_named = |it: &Node| it.key.as_deref().is_some_and(|key| key.parse::<u64>().is_err());
    node.is_empty_object() || node.children.iter().any(is_named)
}

/// The variants in a value, or the parts of one.
pub fn read(node: &Node) -> Drafts {
    let one = |draft| Ok(vec![draft]);
    if let Some(text) = node.span() {
        return match saved_game::read(&text.text(), text.place, Shape::CLASSIC) {
            Some(grid) => one(Draft::of_grid(grid, text.place)),
            None => Grouping::all(Prose::read_all(text)?),
        };
    }
    if fpuzzles::is_puzzle(node) {
        return one(Draft::of_whole(fpuzzles::read(node).map_err(VariantFault::Link), node.place));
    }
    if let Some(cages) = cages(node) {
        return one(cages);
    }
    if let Some(rows) = node.rows_of_columns() {
        return each(&rows);
    }
    if is_record(node) {
        return of_record(node, None);
    }
    if let Some(labels) = Labels::of_tokens(&node.leaves()) {
        return one(Draft::of_labels(labels));
    }
    let is_spelt_out =
        node.leaves().iter().all(|leaf| leaf.len() < 2 * 9) && !node.children.iter().any(is_record);
    let grids = if is_spelt_out { grids_in(node, Shape::CLASSIC) } else { Vec::new() };
    if !grids.is_empty() {
        return Ok(grids.into_iter().map(|grid| Draft::of_grid(grid, node.place)).collect());
    }
    match node.scalars() {
        Some(items) => {
            let parts = items.into_iter().map(Prose::read_all).collect::<Result<Vec<_>, _>>()?;
            let mut parts: Vec<_> = parts.into_iter().flatten().collect();
            // A table's row may have a puzzle's solution after it.
            parts.dedup_by(|later, earlier| match (&later.givens, &earlier.givens) {
                (Some(a), Some(b)) => is_full(a) && !is_full(b) && extends(a.cells(), b.cells()),
                _ => false,
            });
            Grouping::all(parts)
        }
        None => each(&node.children),
    }
}

/// A cage or a list of them, or else the first that is damaged.
fn cages(node: &Node) -> Option<Draft> {
    let is_one = node.is_object && node.child("cells").is_some();
    let items = if is_one { std::slice::from_ref(node) } else { &node.children };
    let found: Vec<_> = items.iter().map(record::cage).collect();
    let has_total = ["sum", "total"].iter().any(|key| node.child(key).is_some());
    let is_list = !is_record(node) || found.iter().all(Option::is_some);
    (is_one && has_total || is_list && found.iter().any(Option::is_some)).then_some(())?;
    Some(match found.iter().position(Option::is_none) {
        Some(at) => Draft::of_fault(PartFault::CageRecord, items[at].place),
        None => Draft::of_cages(found.into_iter().flatten().collect(), node.place),
    })
}

/// The variants of a list's items. Once some are variants, a record that is none is a damaged one.
fn each(items: &[Node]) -> Drafts {
    let found = items.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let has_any = found.iter().flatten().any(Draft::is_puzzle);
    let is_row =
        items.len() == 2 && !items.iter().any(is_record) && found.iter().all(|it| it.len() == 1);
    let all = found.into_iter().zip(items).flat_map(|(drafts, item)| match drafts.is_empty() {
        true if has_any && is_record(item) => vec![missing(item)],
        _ => drafts,
    });
    if is_row { Grouping::all(all.collect()) } else { Ok(all.map(as_whole).collect()) }
}

pub fn as_whole(draft: Draft) -> Draft {
    Draft { is_whole: true, ..draft }
}

/// The complaint about a record that holds no variant.
pub fn missing(record: &Node) -> Draft {
    let fault = match record.children.first().filter(|_| record.is_object) {
        Some(first) => VariantFault::UnknownKey(first.name(0)),
        None => VariantFault::Part(record.place, PartFault::NoPuzzle),
    };
    Draft::of_whole(Err(fault), record.place)
}

/// The variants of the outermost records that have a column, or `None` if none has.
pub fn chosen(node: &Node, column: &Column) -> Result<Option<Vec<Draft>>, ReadError> {
    let rows = node.rows_of_columns();
    let is_row = is_record(node) || matches!(column, Column::Index(_)) && node.scalars().is_some();
    // A key may be a number, which the command line takes for an index.
    let keyed = node.children.iter().position(|it| it.key == Some(key_of(column)));
    let own = (0..node.children.len()).find(|&at| column.is(at, &node.children[at].name(at)));
    if let Some(at) = keyed.or(own.filter(|_| is_row)).filter(|_| rows.is_none()) {
        let drafts = of_record(node, Some(at))?;
        let none = || Draft::of_fault(PartFault::NoPuzzle, node.children[at].place);
        let drafts = if drafts.is_empty() { vec![none()] } else { drafts };
        return Ok(Some(drafts.into_iter().map(as_whole).collect()));
    }
    let items = rows.as_ref().unwrap_or(&node.children);
    let found = items.iter().map(|it| chosen(it, column)).collect::<Result<Vec<_>, _>>()?;
    let has_any = found.iter().any(Option::is_some);
    let is_list = rows.is_some() || !is_record(node);
    let lacking = |item: &Node| Vec::from_iter(is_list.then(|| no_member(item, column)));
    let all =
        found.into_iter().zip(items).flat_map(|(it, item)| it.unwrap_or_else(|| lacking(item)));
    Ok(has_any.then(|| all.collect()))
}

fn key_of(column: &Column) -> String {
    match column {
        Column::Name(name) => name.clone(),
        Column::Index(index) => index.to_string(),
    }
}

pub fn no_member(record: &Node, column: &Column) -> Draft {
    Draft::of_whole(Err(VariantFault::NoMember(key_of(column))), record.place)
}

/// A record's members make one variant, or else each of its puzzles takes the rules beside them.
/// If one member is `chosen`, the others can only add rules.
fn of_record(record: &Node, chosen: Option<usize>) -> Drafts {
    let whole = |arguments| Ok(vec![Draft::of_whole(arguments, record.place)]);
    let count = |key| record.children.iter().filter(|it| it.key.as_deref() == Some(key)).count();
    if let Some(key) = KEYS.into_iter().find(|&key| record.is_object && count(key) > 1) {
        return whole(Err(VariantFault::RepeatedKey(key.into())));
    }
    let is_unset = |it: &Node| !it.is_string && it.is("null") && KEYS.contains(&&*it.name(0));
    if record.children.iter().all(is_unset) {
        return whole(Ok(Value::Record(Vec::new())));
    }
    let is_strict = record.is_object && KEYS.into_iter().any(|key| count(key) > 0);
    let (mut expected, mut others, mut rules, mut title) = (vec![], vec![], vec![], vec![]);
    for (at, node) in record.children.iter().enumerate() {
        let key = &node.name(at);
        let is_expected = chosen.map_or(is_puzzle_name(key) || key == "givens", |it| it == at);
        if is_solution_name(key) && !is_expected {
            continue;
        }
        let details = node.children.iter().filter(|_| record::holds_details(key));
        let titles =
            details.chain([node]).filter(|it| KeyMeaning::of(&it.name(0)) == KeyMeaning::Title);
        title.extend(titles.filter_map(Node::span).flat_map(Name::in_title));
        // A table's field may hold any value as JSON, and any string may hold a variant's.
        let inner = node.span().and_then(as_json).filter(|it| !record.is_object || it.is_object);
        let inner = inner.map(|it| Node { key: node.key.clone(), ..it });
        let is_json = record.is_object || inner.is_some();
        let member = Member { node: inner.as_ref().unwrap_or(node), key, is_json, is_strict };
        let drafts = match member.by_key() {
            Some(drafts) => drafts,
            None => member.by_content(if member.is_note() { vec![] } else { read(member.node)? }),
        };
        for mut draft in drafts {
            // Lists may be keyed by their kind of puzzle.
            if draft.has_givens() && draft.title.is_empty() {
                draft.title = Name::in_title(Text::new(key, node.place).span());
            }
            match draft.has_givens() || draft.is_whole {
                false => rules.push(draft),
                true if is_expected => expected.push(draft),
                true => others.extend(chosen.is_none().then_some(draft)),
            }
        }
    }
    if chosen.is_some() && expected.iter().any(|it| it.is_whole) {
        rules.clear();
    }
    let has_rule_data = rules.iter().any(Draft::has_rule_data);
    let mut found = combined(puzzles_among(expected, others, has_rule_data), rules)?;
    for draft in found.iter_mut().filter(|it| it.title.is_empty()) {
        draft.title = title.clone();
    }
    if let [only] = &mut found[..] {
        only.lines.0 = only.lines.0.min(record.place.line);
        only.is_whole |= is_strict;
    }
    Ok(found)
}

/// Those under a puzzle's name, or else the best of the others.
fn puzzles_among(
    mut expected: Vec<Draft>,
    mut others: Vec<Draft>,
    has_rule_data: bool,
) -> Vec<Draft> {
    // A hash, a solution or a link to the source may stand beside a puzzle.
    if !expected.is_empty() {
        others.retain(|it| !it.has_givens() && it.fault.is_none());
    } else if !others.iter().all(Draft::is_doubtful) {
        others.retain(|it| !it.is_doubtful());
    } else if has_rule_data {
        others.retain(is_nearly_grid);
    }
    expected.extend(others);
    // Such as givens beside a killer line.
    let completes =
        |a: &Draft, b: &Draft| a.givens.is_some() && !b.has_givens() && b.fault.is_none();
    match &expected[..] {
        [a, b] if completes(a, b) || completes(b, a) => Vec::from_iter(joined(expected)),
        _ => expected,
    }
}

fn is_nearly_grid(damaged: &Draft) -> bool {
    let Some(VariantFault::Plain(error)) = &damaged.fault else { return false };
    match *error.fault {
        ReadFault::CellCount { found, shape, .. } => {
            found.abs_diff(shape.cell_count()) <= shape.size()
        }
        _ => !matches!(*error.fault, ReadFault::RowLength { .. } | ReadFault::NotAPuzzle(_)),
    }
}

/// Each puzzle with all the rules. With no puzzle, rules that clash are each a variant.
fn combined(puzzles: Vec<Draft>, rules: Vec<Draft>) -> Drafts {
    let could_stand_alone = |it: &Draft| it.is_puzzle() || it.fault.is_some();
    let clash = |pair: &[Draft]| pair[0].clashes(&pair[1]);
    if puzzles.is_empty() && rules.windows(2).any(clash) && rules.iter().all(could_stand_alone) {
        return Ok(rules);
    }
    Ok(match joined(rules) {
        None => puzzles,
        Some(rules) if puzzles.is_empty() => vec![rules],
        Some(rules) if rules.fault.is_some() => {
            vec![Draft { is_whole: puzzles.iter().any(Draft::is_puzzle), ..rules }]
        }
        Some(rules) => {
            rules.check_copies(puzzles.len())?;
            puzzles.into_iter().filter_map(|it| joined([it, rules.copy()])).collect()
        }
    })
}

/// The list or record in some text. One with another inside its own strings is left as text.
fn as_json(text: Span) -> Option<Node> {
    let is_parent = text.starts_with("{") || text.starts_with("[");
    let line = is_parent.then(|| text.text().replace('\n', " "))?;
    let node = Document::new().read(text.place, &line).ok()??;
    node.leaves().iter().all(|leaf| !leaf.starts_with("{")).then_some(node)
}
