//! What the orientations of pandas' `to_json` mean.

use super::{Run, wide};
use crate::containers::Node;
use crate::error::ReadFault;
use crate::lines::lookalike;
use crate::words::Role;

/// Keys the rows of `orient="split"` by their columns' names, and drops what only describes them.
pub fn unwrapped(mut root: Node) -> Node {
    if root.child("data").and(root.child("columns").or(root.child("schema"))).is_none() {
        return root;
    }
    let names = root.child("columns").and_then(Node::scalars).unwrap_or_default();
    let names: Vec<_> = names.into_iter().map(|name| name.text()).collect();
    let count = root.children.len();
    root.children.retain(|member| !["columns", "schema", "index"].contains(&member.name()));
    root.repeated = root.repeated.map(|it| it.saturating_sub(count - root.children.len()));
    let data = root.children.iter_mut().filter(|it| it.name() == "data");
    for row in data.flat_map(|it| &mut it.children) {
        for (value, name) in row.children.iter_mut().zip(&names) {
            value.key.get_or_insert_with(|| name.clone());
        }
    }
    if root.children.len() == 1 { Node { key: None, ..root.children.remove(0) } } else { root }
}

/// The rows of a frame that is keyed by column first, as pandas' default is, if it is one.
pub fn rows(frame: &Node, run: &Run) -> Result<Option<Node>, ReadFault> {
    let (columns, count, shape) = (&frame.children, frame.children.len(), run.shape);
    let Some(first) = columns.first().filter(|it| !it.children.is_empty()) else { return Ok(None) };
    let keys = || first.children.iter().map(Node::name);
    if !frame.is_object || columns.iter().any(|it| it.children.iter().map(Node::name).ne(keys())) {
        return Ok(None);
    }
    let row = |at: usize| {
        let member =
            |column: &Node| Node { key: column.key.clone(), ..column.children[at].clone() };
        let children = columns.iter().map(member).collect();
        Node {
            is_object: true,
            is_json: frame.is_json,
            children,
            ..Node::parent(first.children[at].place)
        }
    };
    let column = run.column.as_ref();
    let is_named = |key| column.map_or(Role::of(key) == Role::Puzzle, |it| it.is_named(key));
    let is_puzzle = |item: &Node| item.is_text(|it| lookalike::is_puzzle(it, shape));
    let with_puzzles = columns.iter().filter(|it| it.children.iter().any(is_puzzle)).count();
    let has_puzzle = |&at: &usize| columns.iter().any(|it| is_puzzle(&it.children[at]));
    let are_longer = || (0..first.children.len()).filter(has_puzzle).nth(with_puzzles).is_some();
    let has_named_columns = frame.is_record() && !first.is_record();
    let is_by_column = match (wide::is_cells(&row(0), shape), wide::is_cells(first, shape)) {
        // Lists side by side are columns only if one is of whole puzzles.
        _ if !first.is_object => {
            with_puzzles == 1 && count > 1 && frame.child("rules").and_then(Node::scalars).is_none()
        }
        (true, true) if count > shape.size() && frame.is_record() != first.is_record() => {
            has_named_columns
        }
        (true, true) => return Err(ReadFault::UnclearOrientation),
        (true, false) if count > shape.size() && with_puzzles == 0 => true,
        (_, true) if with_puzzles == 0 => false,
        _ if first.is_record() && keys().any(is_named) => false,
        _ if with_puzzles == count && count > 1 && column.is_none() => false,
        _ => has_named_columns || are_longer(),
    };
    let rows = || (0..first.children.len()).map(row).collect();
    Ok(is_by_column.then(|| Node { children: rows(), ..Node::parent(frame.place) }))
}
