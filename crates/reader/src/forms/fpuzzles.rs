//! The JSON of f-puzzles: a size, a grid, and a key for each kind of constraint.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use serde_json::{Value, json};
use sudoku::grid::{Grid, Shape};

use super::cages::{CellList, Counted};
use super::drawings::{self, items};
use super::value::{Arguments, Named, filled};
use super::{Position, read_grid};
use crate::containers::Node;
use crate::error::LinkFault;
use crate::words::names::whole_rule;

/// The keys that turn on a rule for the whole grid.
const SWITCHES: [&str; 6] =
    ["antiking", "antiknight", "diagonal+", "diagonal-", "disjointgroups", "nonconsecutive"];
/// The keys that list clues.
#[rustfmt::skip]
const LISTS: &[&str] = &[
    "arrow", "betweenline", "clone", "difference", "entropicline", "even", "extraregion",
    "killercage", "littlekillersum", "maximum", "minimum", "negative", "odd", "palindrome",
    "quadruple", "ratio", "regionsumline", "renban", "sandwichsum", "skyscraper", "thermometer",
    "whispers", "xsum", "xv", "zipperline",
];
/// Notes and settings, with the two keys that are read first.
#[rustfmt::skip]
const NO_RULES: &[&str] = &[
    "size", "grid", "fogofwar", "foglight", "title", "author", "ruleset", "solution", "metadata",
    "successMessage", "disabledlogic", "truecandidatesoptions", "highlightConflicts",
];
/// The keys of a cell: those that are read, then its colours and a player's notes.
#[rustfmt::skip]
const CELL_KEYS: &[&str] = &[
    "value", "given", "region", "givenPencilMarks", "parity",
    "c", "cArray", "highlight", "centerPencilMarks", "cornerPencilMarks", "candidates",
];

/// The keys of one cage, line or mark: those that are read, then its looks.
#[rustfmt::skip]
const ENTRY_KEYS: &[&str] = &[
    "cell", "cells", "cloneCells", "direction", "lines", "value", "values",
    "baseC", "fontC", "outlineC", "width", "height", "size", "angle", "fromConstraint",
    "isNewConstraint", "isLLConstraint",
];

/// What was not read of a link. Its puzzle may have more rules.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    /// The first rule that it states and that cannot be read.
    pub unread: Option<LinkFault>,
    /// Each kind of drawing that stands for no constraint, and how many there are.
    pub drawings: Vec<(&'static str, usize)>,
    /// Whether it gives its rules in words.
    pub has_ruleset: bool,
    /// The solution that it stores.
    pub solution: Option<Grid>,
}

/// Whether a record is in this form, or in Sudoku Maker's, which is refused by name.
pub fn is_puzzle(record: &Node) -> bool {
    let first_cell = || record.child("grid")?.children.first()?.children.first();
    record.child("size").is_some() && first_cell().is_some_and(|cell| cell.is_object)
        || is_sudoku_maker(record)
}

fn is_sudoku_maker(record: &Node) -> bool {
    record.child("formatVersion").and_then(|_| record.child("puzzle")?.child("cells")).is_some()
}

pub fn read(root: &Node) -> Result<Arguments, LinkFault> {
    if is_sudoku_maker(root) {
        return Err(LinkFault::SudokuMaker);
    }
    let size = root.child("size").and_then(Node::number);
    let shape = size.and_then(super::squarest).ok_or(LinkFault::Size)?;
    let mut puzzle = LinkedPuzzle { shape, ..LinkedPuzzle::default() };
    puzzle.read_grid(root)?;
    let is_constraint = |it: &&Node| SWITCHES.contains(&it.name()) || LISTS.contains(&it.name());
    // SudokuPad keeps some rules among its notes.
    let members = root.children.iter().chain(items(root, "metadata").iter().filter(is_constraint));
    let members = members.filter(|member| member.has_content());
    for member in members.clone() {
        if is_constraint(&member) {
            puzzle.read_member(member, root);
        } else if !NO_RULES.contains(&member.name()) && !drawings::KEYS.contains(&member.name()) {
            puzzle.pass_over(LinkFault::UnknownRule(member.name().into()));
        }
    }
    let drawings = drawings::unexplained(root, members.filter(is_constraint).collect());
    let has_ruleset = ["ruleset", "rules"].iter().any(|key| !drawings::notes(root, key).is_empty());
    let solution = read_grid(&drawings::notes(root, "solution"), root.place, shape).ok();
    let (givens, unread) = (Grid::from_checked(shape, &puzzle.givens), puzzle.unread.take());
    let is_all = unread.is_none() && !has_ruleset && drawings.is_empty();
    let left_out = (!is_all).then_some(LeftOut { unread, drawings, has_ruleset, solution });
    Ok(Arguments { givens: Some(givens), others: puzzle.into_arguments(), left_out })
}

#[derive(Default)]
struct LinkedPuzzle {
    shape: Shape,
    givens: Vec<u8>,
    regions: Vec<Option<usize>>,
    /// The digits allowed in each cell that has any ruled out.
    candidates: BTreeMap<Position, Vec<usize>>,
    rules: Vec<&'static str>,
    extra_regions: Vec<Vec<Position>>,
    cages: Vec<Counted>,
    clues: Vec<Value>,
    unread: Option<LinkFault>,
}

impl LinkedPuzzle {
    fn pass_over(&mut self, fault: LinkFault) {
        self.unread.get_or_insert(fault);
    }

    fn read_grid(&mut self, root: &Node) -> Result<(), LinkFault> {
        let (size, rows) = (self.shape.size(), items(root, "grid"));
        if rows.len() != size || rows.iter().any(|row| row.children.len() != size) {
            return Err(LinkFault::Size);
        }
        for (index, cell) in rows.iter().flat_map(|row| &row.children).enumerate() {
            let (row, col) = self.shape.position(index);
            let is_unknown = |it: &&Node| it.has_content() && !CELL_KEYS.contains(&it.name());
            if let Some(member) = cell.children.iter().find(is_unknown) {
                self.pass_over(LinkFault::UnknownRule(member.name().into()));
            }
            let malformed = || LinkFault::Entry(format!("grid[{row}][{col}]"));
            self.read_cell(cell, (row, col)).ok_or_else(malformed)?;
        }
        Ok(())
    }

    fn read_cell(&mut self, cell: &Node, at: Position) -> Option<()> {
        let size = self.shape.size();
        let digit = |node: &Node| node.number().filter(|digit| (1..=size).contains(digit));
        // A value that is not given is a player's.
        let given = member(cell, "given").and(member(cell, "value"));
        self.givens.push(given.map_or(Some(0), digit)? as u8);
        self.regions.push(match cell.child("region") {
            None => Some(self.box_of(self.regions.len())),
            Some(region) if region.has_content() => Some(region.number()?),
            Some(_) => None,
        });
        if let Some(marks) = member(cell, "givenPencilMarks") {
            let digits: Vec<_> = list(marks)?.iter().map(digit).collect::<Option<_>>()?;
            self.allow(at, |digit| digits.contains(&digit));
        }
        if let Some(parity) = member(cell, "parity") {
            let rest = ["even", "odd"].iter().position(|it| parity.is(it))?;
            self.allow(at, |digit| digit % 2 == rest);
        }
        cell.is_object.then_some(())
    }

    fn box_of(&self, cell: usize) -> usize {
        self.shape.units_of(cell)[2].index()
    }

    fn read_member(&mut self, node: &Node, root: &Node) {
        let (key, last) = (node.name(), self.shape.size() - 1);
        let has_both = member(root, "diagonal+").and(member(root, "diagonal-")).is_some();
        match key {
            _ if SWITCHES.contains(&key) && node.is("true") => match key {
                "diagonal+" | "diagonal-" if has_both => self.rules.push("diagonal"),
                "diagonal+" => self.extra_regions.push((0..=last).zip((0..=last).rev()).collect()),
                "diagonal-" => self.extra_regions.push((0..=last).zip(0..=last).collect()),
                "disjointgroups" if !self.has_boxes() => self.add_nth_cells(),
                _ => self.rules.extend(whole_rule(key)),
            },
            _ if list(node).is_none() => self.pass_over(LinkFault::Entry(key.into())),
            "negative" => self.read_negatives(node, items(root, "ratio")),
            _ => self.read_entries(key, &node.children),
        }
    }

    /// Reads a list of the kinds of mark that are all given.
    fn read_negatives(&mut self, kinds: &Node, ratios: &[Node]) {
        // It would forbid other ratios too, and no rule of ours does.
        let are_doubles = ratios.iter().filter_map(|it| member(it, "value")).all(|it| it.is("2"));
        for kind in &kinds.children {
            match &*kind.span().map(|it| it.text()).unwrap_or_default() {
                "xv" => self.rules.push("no-other-xv"),
                "ratio" if are_doubles => self.rules.push("no-other-ratio"),
                "foglight" => {}
                name => self.pass_over(LinkFault::UnknownRule(format!("negative {name}"))),
            }
        }
    }

    fn read_entries(&mut self, key: &str, entries: &[Node]) {
        let marked = entries.iter().filter_map(|it| self.cell(it.child("cell")?)).collect();
        for (index, entry) in entries.iter().enumerate() {
            let is_unknown = |it: &&Node| match it.name() {
                "unique" => it.is("false"),
                name => entry.is_object && it.has_content() && !ENTRY_KEYS.contains(&name),
            };
            if let Some(member) = entry.children.iter().find(is_unknown) {
                self.pass_over(LinkFault::UnknownRule(format!("{key}.{}", member.name())));
            } else if self.read_entry(key, entry, &marked).is_none() {
                self.pass_over(LinkFault::Entry(format!("{key}[{index}]")));
            }
        }
    }

    fn has_boxes(&self) -> bool {
        self.regions.iter().enumerate().all(|(cell, &region)| region == Some(self.box_of(cell)))
    }

    /// Makes a region of the first cells of the regions, one of the second cells, and so on.
    fn add_nth_cells(&mut self) {
        let mut groups = vec![Vec::new(); self.shape.cell_count()];
        for (cell, region) in self.regions.iter().enumerate().filter(|(_, it)| it.is_some()) {
            let earlier = self.regions[..cell].iter().filter(|&other| other == region).count();
            groups[earlier].push(self.shape.position(cell));
        }
        self.extra_regions.extend(groups.into_iter().filter(|cells| !cells.is_empty()));
    }

    /// Returns `None` if the entry is malformed. `marked` has the `cell` of each of its kind.
    fn read_entry(&mut self, key: &str, entry: &Node, marked: &HashSet<Position>) -> Option<()> {
        let value = match member(entry, "value").filter(|value| !value.is("?")) {
            Some(mark) if key == "xv" && mark.is("x") => Some(10),
            Some(mark) if key == "xv" && mark.is("v") => Some(5),
            Some(number) => Some(number.number()?),
            None => None,
        };
        let cells = entry.child("cells").and_then(|cells| self.cells(cells));
        let cell = entry.child("cell").and_then(|cell| self.cell(cell));
        let across = || self.seen_from(entry, None);
        match key {
            _ if SWITCHES.contains(&key) => return None,
            "difference" | "ratio" => self.clue(key, cells?, value),
            // With no value, these are only drawn.
            "xv" | "sandwichsum" | "skyscraper" | "xsum" | "littlekillersum" if value.is_none() => {
            }
            "xv" => self.clue("sum", cells?, value),
            "sandwichsum" => self.clue("sandwich", across()?, value),
            "skyscraper" => self.clue(key, across()?, value),
            "xsum" => self.clue("x-sum", across()?, value),
            "littlekillersum" => {
                let along = || self.seen_from(entry, Some(entry.child("direction")?));
                self.clue("sum", cells.filter(|it| !it.is_empty()).or_else(along)?, value);
            }
            "quadruple" => {
                let Some(digits) = member(entry, "values") else { return cells.map(drop) };
                let digits: Option<Vec<_>> = list(digits)?.iter().map(Node::number).collect();
                self.clues.push(json!([key, cells?, digits?]));
            }
            "arrow" => {
                // A pill is read from left to right, or downwards, whichever way it was drawn.
                let bulb = cells?.into_iter().sorted_unstable().collect_vec();
                let length = Some(bulb.len()).filter(|&length| length > 1);
                for line in self.lines(entry)?.into_iter().filter(|line| line.len() > 1) {
                    (bulb.len() <= self.shape.size() && bulb.contains(&line[0])).then_some(())?;
                    self.clue(key, [&bulb, &line[1..]].concat(), length);
                }
            }
            "killercage" | "extraregion" => match value {
                Some(total @ 1..) => self.cages.push((total, cells?)),
                _ => self.extra_regions.push(cells?),
            },
            "clone" => {
                let copies = self.cells(entry.child("cloneCells")?)?;
                let pairs = cells.filter(|it| it.len() == copies.len())?.into_iter().zip(copies);
                for (cell, copy) in pairs.filter(|(a, b)| a != b) {
                    self.clue("palindrome", vec![cell, copy], None);
                }
            }
            "even" | "odd" => self.allow(cell?, |digit| digit % 2 == usize::from(key == "odd")),
            "maximum" | "minimum" => {
                let (cell, steps) = (cell?, [(-1, 0), (0, -1), (0, 1), (1, 0)]);
                let beside = steps.into_iter().filter_map(|step| self.step(cell, step));
                let others = beside.filter(|other| !marked.contains(other)).collect_vec();
                if key == "maximum" && !others.is_empty() {
                    self.clue("greater", [vec![cell], others].concat(), None);
                } else {
                    others.into_iter().for_each(|it| self.clue("greater", vec![it, cell], None));
                }
            }
            // The rest are lines.
            _ => {
                let (kind, fewest) = match key.trim_end_matches("line") {
                    "regionsum" => ("region-sum", 2),
                    "whispers" => ("whisper", 2),
                    kind => (kind, if matches!(kind, "between" | "zipper") { 3 } else { 2 }),
                };
                // A renban is a set, though it be drawn as a loop.
                let set = |line: Vec<_>| line.into_iter().unique().collect();
                let lines = self.lines(entry)?.into_iter();
                let lines = lines.map(|line| if kind == "renban" { set(line) } else { line });
                lines.filter(|it| it.len() >= fewest).for_each(|it| self.clue(kind, it, value));
            }
        }
        Some(())
    }

    fn clue(&mut self, kind: &str, cells: Vec<Position>, value: Option<usize>) {
        let parts = [kind.into(), json!(cells)].into_iter().chain(value.map(Value::from));
        self.clues.push(parts.collect());
    }

    fn allow(&mut self, cell: Position, is_allowed: impl Fn(usize) -> bool) {
        let all = || (1..=self.shape.size()).collect();
        self.candidates.entry(cell).or_insert_with(all).retain(|&digit| is_allowed(digit));
    }

    fn step(&self, (row, col): Position, (down, right): (isize, isize)) -> Option<Position> {
        let next = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
        (next.0.max(next.1) < self.shape.size()).then_some(next)
    }

    fn cell(&self, node: &Node) -> Option<Position> {
        self.step(as_written(node)?, (-1, -1))
    }

    fn cells(&self, node: &Node) -> Option<Vec<Position>> {
        list(node)?.iter().map(|cell| self.cell(cell)).collect()
    }

    fn lines(&self, entry: &Node) -> Option<Vec<Vec<Position>>> {
        list(entry.child("lines")?)?.iter().map(|line| self.cells(line)).collect()
    }

    /// The cells from an entry's place outside the grid: in a direction, or else straight across.
    fn seen_from(&self, entry: &Node, direction: Option<&Node>) -> Option<Vec<Position>> {
        let (row, col) = as_written(entry.child("cell")?)?;
        let inward = |at: usize| isize::from(at == 0) - isize::from(at == self.shape.size() + 1);
        let diagonals = [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];
        let step = match direction {
            Some(direction) => diagonals.iter().find(|(name, _)| direction.is(name))?.1,
            None => Some((inward(row), inward(col))).filter(|it| (it.0 == 0) != (it.1 == 0))?,
        };
        let first = self.step((row, col), (step.0 - 1, step.1 - 1))?;
        Some(std::iter::successors(Some(first), |&cell| self.step(cell, step)).collect())
    }

    fn into_arguments(self) -> Named {
        let cells = (0..self.shape.size()).cartesian_product(0..self.shape.size());
        // With no regions at all it is a Latin square, which has its rows for regions.
        let is_latin = self.regions.iter().all(Option::is_none);
        let rows = cells.clone().map(|(row, _)| Some(row)).collect();
        let regions = if is_latin { rows } else { self.regions.clone() };
        // A given cell with no candidates would be taken to allow any, so it keeps another digit.
        let digits = |(cell, &given): (Position, &u8)| match self.candidates.get(&cell) {
            Some(none) if none.is_empty() && given > 0 => json!(1 + u8::from(given == 1)),
            digits => json!(digits),
        };
        let allowed = cells.zip(&self.givens).map(digits);
        filled([
            ("regions", if self.has_boxes() { Value::Null } else { regions.into() }),
            ("candidates", allowed.filter(|_| !self.candidates.is_empty()).collect()),
            ("rules", self.rules.into()),
            ("extra_regions", json!(self.extra_regions)),
            ("cages", json!(self.cages)),
            ("clues", self.clues.into()),
        ])
    }
}

fn member<'a>(record: &'a Node, key: &str) -> Option<&'a Node> {
    record.child(key).filter(|member| member.has_content())
}

fn list(node: &Node) -> Option<&[Node]> {
    (node.text.is_none() && !node.is_object).then_some(&node.children)
}

/// A cell such as `R1C2`, from 1. Rows and columns go one further on each side.
fn as_written(node: &Node) -> Option<Position> {
    let list = node.span().map(CellList::of).filter(CellList::has_only_cells)?;
    list.cells.into_iter().exactly_one().ok()
}
