//! The variants in a value, however it nests its lists and records. A table's row is a record too.

use super::draft::{Draft, Name};
use super::grouping::Grouping;
use super::prose::Prose;
use super::statements::{joined, names_under};
use crate::grid::Shape;
use crate::text::containers::{Column, grids_in};
use crate::text::error::{LinkFault, PartFault, ReadError, StatedRule, VariantFault};
use crate::text::json::{Document, Node};
use crate::text::labels::{is_puzzle_name, is_solution_name};
use crate::text::lookalike::is_full;
use crate::text::span::Span;
use crate::text::variant_forms::keys::{self, KeyMeaning};
use crate::text::variant_forms::layout::Labels;
use crate::text::variant_forms::record::{self, KEYS};
use crate::text::variant_forms::titles::Mentions;
use crate::text::variant_forms::{Value, fpuzzles, names, squarest};

type Drafts = Result<Vec<Draft>, ReadError>;

/// Keys whose lists, records and flags say nothing of the rules, unless they name one.
#[rustfmt::skip]
const NOTE_WORDS: &[&str] = &[
    "meta", "metadata", "info", "tag", "author", "source", "rating", "stat", "step", "hint",
    "unique", "index", "column", "schema", "note", "comment", "technique",
];

pub fn is_record(node: &Node) -> bool {
    let is_named = |it: &Node| it.key.as_deref().is_some_and(|key| key.parse::<u64>().is_err());
    node.is_empty_object() || node.children.iter().any(is_named)
}

/// The variants in a value, or the parts of one.
pub fn read(node: &Node) -> Drafts {
    if let Some(text) = node.span() {
        return Grouping::all(Prose::read_all(text)?);
    }
    let one = |draft| Ok(vec![draft]);
    if fpuzzles::is_puzzle(node) {
        return one(Draft::of_whole(fpuzzles::read(node).map_err(VariantFault::Link), node.place));
    }
    let cages =
        record::cage(node).filter(|_| node.is_object).map(|cage| vec![cage]).or_else(|| {
            node.children
                .iter()
                .map(record::cage)
                .collect::<Option<Vec<_>>>()
                .filter(|it| !it.is_empty())
        });
    if let Some(cages) = cages {
        return one(Draft::of_cages(cages, node.place));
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
            Grouping::all(parts.into_iter().flatten().collect())
        }
        None => each(&node.children),
    }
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
    let own = (0..node.children.len()).find(|&at| column.is(at, &node.children[at].name(at)));
    if let Some(at) = own.filter(|_| is_row && rows.is_none()) {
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

pub fn no_member(record: &Node, column: &Column) -> Draft {
    let key = match column {
        Column::Name(name) => name.clone(),
        Column::Index(index) => index.to_string(),
    };
    Draft::of_whole(Err(VariantFault::NoMember(key)), record.place)
}

/// A record's members make one variant, or else each of its puzzles takes the rules beside them.
/// If one member is `chosen`, the others can only add rules.
pub fn of_record(record: &Node, chosen: Option<usize>) -> Drafts {
    let members = &record.children;
    let is_argument = |it: &Node| record.is_object && KEYS.contains(&&*it.name(0));
    let is_strict = record.is_object && (members.is_empty() || members.iter().any(is_argument));
    let repeats =
        |key: &&str| members.iter().filter(|it| it.key.as_deref() == Some(key)).count() > 1;
    if let Some(&key) = KEYS.iter().find(|key| record.is_object && repeats(key)) {
        return Ok(vec![Draft::of_whole(Err(VariantFault::RepeatedKey(key.into())), record.place)]);
    }
    let (mut puzzles, mut rules, mut asides, mut title) = (vec![], vec![], vec![], vec![]);
    for (at, member) in members.iter().enumerate() {
        let key = member.name(at);
        let is_expected = chosen.map_or(is_puzzle_name(&key) || key == "givens", |it| it == at);
        if is_solution_name(&key) && !is_expected {
            continue;
        }
        if let Some(text) = member.span().filter(|_| KeyMeaning::of(&key) == KeyMeaning::Title) {
            title.extend(Name::in_title(text));
        }
        for draft in of_member(member, &key, record, is_strict)? {
            let is_short_link = matches!(draft.fault, Some(VariantFault::Link(LinkFault::Short)));
            let is_doubtful = draft.is_damaged_grid()
                || is_short_link
                || draft.givens.as_ref().is_some_and(is_full);
            match draft.has_givens() || draft.is_whole {
                false => rules.push(draft),
                true if is_expected => puzzles.push(draft),
                true if chosen.is_none() => asides.push((is_doubtful, draft)),
                true => {}
            }
        }
    }
    // A hash, a solution or a link to the source may stand beside a puzzle.
    let has_better = !puzzles.is_empty() || asides.iter().any(|(is_doubtful, _)| !is_doubtful);
    let has_rules = rules.iter().any(Draft::has_rule_data);
    let is_kept = |(is_doubtful, draft): &(bool, Draft)| match is_doubtful {
        true => !has_better && (!has_rules || draft.is_damaged_grid() && is_near_grid(draft)),
        false => puzzles.is_empty() || !draft.has_givens() && draft.fault.is_none(),
    };
    let kept: Vec<_> = asides.into_iter().filter(is_kept).map(|(_, draft)| draft).collect();
    puzzles.extend(kept);
    if chosen.is_some() && puzzles.iter().any(|it| it.is_whole) {
        rules.clear();
    }
    let clashes =
        |all: &[Draft]| (1..all.len()).any(|at| all[..at].iter().any(|it| it.clashes(&all[at])));
    // Such as givens beside a killer line.
    if let [first, second] = &puzzles[..]
        && first.has_givens() != second.has_givens()
        && first.fault.is_none()
        && second.fault.is_none()
        && (first.givens.is_some() || second.givens.is_some())
    {
        puzzles = Vec::from_iter(joined(puzzles));
    }
    if puzzles.is_empty()
        && clashes(&rules)
        && rules.iter().all(|it| it.is_puzzle() || it.fault.is_some())
    {
        puzzles = std::mem::take(&mut rules);
    }
    match joined(rules) {
        Some(rules) if puzzles.is_empty() || rules.fault.is_some() => puzzles = vec![rules],
        Some(rules) => puzzles
            .iter_mut()
            .for_each(|it| *it = joined([std::mem::take(it), rules.copy()]).unwrap_or_default()),
        None if members.is_empty() => {
            puzzles.push(Draft::of_whole(Ok(Value::Record(vec![])), record.place))
        }
        None => {}
    }
    for puzzle in puzzles.iter_mut().filter(|it| it.title.is_empty()) {
        puzzle.title = title.clone();
    }
    if let [only] = &mut puzzles[..] {
        only.lines.0 = only.lines.0.min(record.place.line);
        only.is_whole |= is_strict;
    }
    Ok(puzzles)
}

fn is_near_grid(damaged: &Draft) -> bool {
    use crate::text::error::ReadFault::{BadCell, CellCount, MixedBlanks, Rounded, Scientific};
    let Some(VariantFault::Plain(error)) = &damaged.fault else { return false };
    match *error.fault {
        CellCount { found, .. } => found.abs_diff(81) <= 9,
        _ => matches!(*error.fault, BadCell { .. } | MixedBlanks { .. } | Rounded | Scientific(_)),
    }
}

/// What one member states. In a record that `is_strict`, a list or a flag must be understood.
fn of_member(member: &Node, key: &str, record: &Node, is_strict: bool) -> Drafts {
    let (place, meaning) = (member.place, KeyMeaning::of(key));
    let one = |draft| Ok(vec![draft]);
    if let Some(inner) = member.span().filter(|_| !record.is_object).and_then(as_json) {
        // A field of a table, which may hold any value as text.
        let holder = Node { is_object: true, ..Node::parent(place) };
        return of_member(&inner, key, &holder, is_strict);
    }
    let is_argument = KEYS.contains(&key) && record.is_object;
    if !member.has_content() || member.span().is_some_and(keys::is_negative) && !is_argument {
        let is_kept = is_argument && (member.span().is_none() || !member.is("null"));
        return Ok(Vec::from_iter(
            is_kept.then(|| Draft::of_argument(key, record::value(member), place)),
        ));
    }
    if key == "size" && record.child("box").is_none() {
        let shape = member.number().and_then(squarest).filter(|&it| it != Shape::CLASSIC);
        return Ok(Vec::from_iter(
            shape.map(|it| Draft::of_argument("box", Value::of_box(it), place)),
        ));
    }
    if !is_argument && let Some(totals) = totals(member, key) {
        return one(Draft { totals, ..Draft::at(place) });
    }
    let text = member.span();
    let named = text.and_then(|text| names_under(key, text));
    let is_all_named = text.map(Mentions::of).is_some_and(|it| it.is_only_names || it.says_classic);
    if let Some(named) = named.filter(|_| key != "rules" || is_all_named) {
        return one(named);
    }
    // What `Variant` takes is left for it to check. Cages have more forms here.
    let is_as_taken = member.children.iter().all(|cage| {
        !cage.is_object
            && cage.text.is_none()
            && cage.children.len() <= 2
            && !cage.leaves().iter().skip(1).any(|it| it.has_letters())
    }) && !member.is_string
        && !member.is_object;
    if is_argument && (key != "cages" || is_as_taken) || ["rules", "box"].contains(&key) {
        return one(Draft::of_argument(key, record::value(member), place));
    }
    if meaning == KeyMeaning::Kind
        && let Some(items) = member.scalars().filter(|_| !is_record(member))
    {
        return Ok(items.into_iter().filter_map(|item| names_under(key, item)).collect());
    }
    let is_note = names::words(key).iter().any(|word| names::is_among(word, NOTE_WORDS));
    let mut drafts = match text.and_then(as_json) {
        Some(inner) if inner.is_object && !inner.leaves().iter().any(|it| it.starts_with("{")) => {
            read(&inner)?
        }
        _ if is_note && text.is_none() && !member.is_object => Vec::new(),
        _ => read(member)?,
    };
    let may_be_cages = meaning != KeyMeaning::Rule && meaning != KeyMeaning::Clue
        || names::words(key).iter().any(|it| names::is_killer(it) || it == "sums");
    let is_about_rules =
        !matches!(meaning, KeyMeaning::Nothing | KeyMeaning::Title) || is_puzzle_name(key);
    // A name or a remark may look like one small cage, or like a damaged one.
    drafts.retain(|it| {
        (it.cages.is_empty() || may_be_cages)
            && (it.is_puzzle() || it.is_damaged_grid() || is_about_rules || text.is_none())
    });
    if !drafts.is_empty() {
        return Ok(drafts);
    }
    let unknown = (is_strict && !is_note && (text.is_none() || member.is("true")))
        .then(|| VariantFault::UnknownKey(key.into()));
    let stated =
        record::rule_in(member, Shape::CLASSIC).filter(|it| !matches!(it, StatedRule::Title(_)));
    let stated = stated.or_else(|| {
        (meaning == KeyMeaning::Layout && text.is_some_and(|it| it.len() > 15))
            .then(|| StatedRule::Key(key.into()))
    });
    if is_argument {
        return one(Draft::of_argument(key, record::value(member), place));
    }
    let fault = stated.map(|rule| VariantFault::Part(place, PartFault::Unread(rule))).or(unknown);
    Ok(Vec::from_iter(fault.map(|fault| Draft { fault: Some(fault), ..Draft::at(place) })))
}

/// The totals of a map of cages, as in `"sums": {"A": 10, "B": 23}`.
fn totals(member: &Node, key: &str) -> Option<Vec<(String, usize)>> {
    let is_totals = member.is_object
        && names::words(key).iter().any(|it| names::is_among(it, &["sum", "total"]));
    member
        .children
        .iter()
        .map(|it| Some((it.name(0), it.number()?)))
        .collect::<Option<_>>()
        .filter(|_| is_totals)
}

fn as_json(text: Span) -> Option<Node> {
    let is_parent = text.starts_with("{") || text.starts_with("[");
    is_parent.then(|| Document::new().read(text.place, &text.text().replace('\n', " ")).ok()?)?
}
