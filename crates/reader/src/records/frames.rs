//! What the shapes of pandas' `to_json` mean.

use sudoku::grid::Shape;

use super::{Column, wide};
use crate::containers::Node;
use crate::error::ReadFault;
use crate::lines::{Row, lookalike};
use crate::span::Span;
use crate::words::roles::is_puzzle_name;

/// The rows of `orient="split"` or `"table"` as a list of records. Any other document stays as it is.
pub fn unwrapped(mut root: Node) -> Node {
    if root.child("data").is_none() || root.child("columns").or(root.child("schema")).is_none() {
        return root;
    }
    let names = root.child("columns").and_then(Node::scalars).unwrap_or_default();
    let names: Vec<_> = names.into_iter().map(Span::text).collect();
    let is_part = |it: &Node| ["columns", "schema", "index"].contains(&&*it.name(0));
    let repeated =
        root.repeated.map(|count| root.children[..count].iter().filter(|it| !is_part(it)).count());
    root.children.retain(|member| !is_part(member));
    let data = root.children.iter_mut().find(|member| member.name(0) == "data");
    for row in data.into_iter().flat_map(|data| &mut data.children) {
        for (value, name) in row.children.iter_mut().zip(&names) {
            value.key.get_or_insert_with(|| name.clone());
        }
    }
    if root.children.len() == 1 {
        Node { key: None, ..root.children.remove(0) }
    } else {
        Node { repeated, ..root }
    }
}

/// The rows of a frame that is keyed by column first, as pandas' default is, if it is one.
pub fn rows(
    frame: &Node,
    column: Option<&Column>,
    shape: Shape,
) -> Option<Result<Node, ReadFault>> {
    let first = frame.children.first().filter(|it| frame.is_object && !it.children.is_empty())?;
    let is_like_first = |it: &Node| {
        it.children.iter().map(|it| &it.key).eq(first.children.iter().map(|it| &it.key))
    };
    frame.children.iter().all(is_like_first).then_some(())?;
    let row = |at: usize| {
        let member =
            |column: &Node| Node { key: column.key.clone(), ..column.children[at].clone() };
        let children = frame.children.iter().map(member).collect();
        Node { is_object: true, children, ..Node::parent(first.children[at].place) }
    };
    let by_rows = || Node {
        children: (0..first.children.len()).map(row).collect(),
        ..Node::parent(frame.place)
    };
    is_by_column(frame, &row(0), column, shape).map(|is| is.then(by_rows)).transpose()
}

/// Whether the outer keys name columns. `across` has the first item under each.
fn is_by_column(
    frame: &Node,
    across: &Node,
    column: Option<&Column>,
    shape: Shape,
) -> Result<bool, ReadFault> {
    let first = &frame.children[0];
    let has_named_columns = frame.is_record() && !first.is_record();
    let is_cells = |node: &Node| {
        let is_row =
            |items: Vec<Span>| Row::of_items(&items, shape).is_some_and(|row| row.is_intact());
        let is_wide = || wide::is_wide(&node.scalars().unwrap_or_default(), shape);
        node.children.len() == shape.size() && node.scalars().is_some_and(is_row)
            || is_wide() && wide::numbered(node, shape).is_some()
    };
    if first.is_object && is_cells(across) && is_cells(first) {
        let is_wide = first.children.len() > shape.size();
        let is_clear = is_wide && frame.is_record() != first.is_record();
        return if is_clear { Ok(has_named_columns) } else { Err(ReadFault::UnclearOrientation) };
    }
    let names_puzzles = |node: &Node| {
        node.children.iter().filter_map(|it| it.key.as_deref()).any(|key| match column {
            Some(Column::Name(_)) => column.is_some_and(|it| it.is_named(key)),
            _ => is_puzzle_name(key),
        })
    };
    let is_puzzle = |item: &Node| {
        let entry = item.span().and_then(|text| lookalike::read(text, shape));
        entry.is_some_and(|it| it.grid().is_some() && !it.is_full())
    };
    let columns = frame.children.iter().filter(|it| it.children.iter().any(is_puzzle)).count();
    if !first.is_object {
        // Lists side by side are columns only if one is of whole puzzles.
        return Ok(columns == 1 && frame.children.len() > 1 && names_puzzles(frame));
    }
    if is_cells(first) && columns == 0 || names_puzzles(first) {
        return Ok(false);
    }
    let has_puzzle = |&at: &usize| frame.children.iter().any(|it| is_puzzle(&it.children[at]));
    let rows = (0..first.children.len()).filter(has_puzzle).take(columns + 1).count();
    let is_mixed = columns < frame.children.len() || column.is_some();
    let is_named = names_puzzles(frame) && !first.is_record();
    Ok(across.children.len() > shape.size() && is_cells(across)
        || is_mixed && (is_named || has_named_columns || rows > columns)
        || frame.children.len() == 1 && (rows > 0 || is_named))
}
