//! The JSON of f-puzzles: a size, a grid, and a key for each kind of constraint.

use std::collections::{BTreeMap, HashSet};

use sudoku::grid::{Grid, Shape};

use super::cages::CellList;
use super::cells::read_grid;
use super::value::{Named, Value};
use super::{Position, drawings};
use crate::containers::Node;
use crate::error::LinkFault;

/// What a key stands for. A string is the name of a rule, or a kind of clue.
#[derive(Clone, Copy)]
enum Meaning {
    Rule(&'static str),
    /// A list of the kinds of mark that are all given.
    Negative,
    RisingDiagonal,
    FallingDiagonal,
    /// Each of an entry's `lines` is a clue, if it has at least this many cells.
    Lines(&'static str, usize),
    /// A clue on `cells`, whose value may be left out.
    Dot(&'static str),
    Xv,
    Quadruple,
    /// A clue on the cells that are seen from a `cell` outside the grid.
    Outside(&'static str),
    LittleKiller,
    Arrow,
    Cage,
    Clone,
    /// The remainder of a digit divided by two.
    Parity(usize),
    Maximum,
    Minimum,
}

const MEANINGS: &[(&str, Meaning)] = &[
    ("antiking", Meaning::Rule("anti-king")),
    ("antiknight", Meaning::Rule("anti-knight")),
    ("arrow", Meaning::Arrow),
    ("betweenline", Meaning::Lines("between", 3)),
    ("clone", Meaning::Clone),
    ("diagonal+", Meaning::RisingDiagonal),
    ("diagonal-", Meaning::FallingDiagonal),
    ("difference", Meaning::Dot("difference")),
    ("disjointgroups", Meaning::Rule("disjoint-groups")),
    ("entropicline", Meaning::Lines("entropic", 2)),
    ("even", Meaning::Parity(0)),
    ("extraregion", Meaning::Cage),
    ("killercage", Meaning::Cage),
    ("littlekillersum", Meaning::LittleKiller),
    ("maximum", Meaning::Maximum),
    ("minimum", Meaning::Minimum),
    ("negative", Meaning::Negative),
    ("nonconsecutive", Meaning::Rule("nonconsecutive")),
    ("odd", Meaning::Parity(1)),
    ("palindrome", Meaning::Lines("palindrome", 2)),
    ("quadruple", Meaning::Quadruple),
    ("ratio", Meaning::Dot("ratio")),
    ("regionsumline", Meaning::Lines("region-sum", 2)),
    ("renban", Meaning::Lines("renban", 2)),
    ("sandwichsum", Meaning::Outside("sandwich")),
    ("skyscraper", Meaning::Outside("skyscraper")),
    ("thermometer", Meaning::Lines("thermometer", 2)),
    ("whispers", Meaning::Lines("whisper", 2)),
    ("xsum", Meaning::Outside("x-sum")),
    ("xv", Meaning::Xv),
    ("zipperline", Meaning::Lines("zipper", 3)),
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

/// All that can be read of a puzzle in this form.
#[derive(PartialEq)]
pub struct Published {
    pub givens: Grid,
    pub arguments: Named,
    pub left_out: Option<LeftOut>,
}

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

pub fn read(root: &Node) -> Result<Published, LinkFault> {
    if is_sudoku_maker(root) {
        return Err(LinkFault::SudokuMaker);
    }
    let size = root.child("size").and_then(Node::number);
    let shape = size.and_then(super::squarest).ok_or(LinkFault::Size)?;
    let mut puzzle = Puzzle { shape, ..Puzzle::default() };
    puzzle.read_grid(root)?;
    let meaning_of = |member: &Node| MEANINGS.iter().find(|(key, _)| *key == member.name());
    // SudokuPad keeps some rules among its notes.
    let noted = root.child("metadata").into_iter().flat_map(|it| &it.children);
    let members = root.children.iter().chain(noted.filter(|it| meaning_of(it).is_some()));
    let mut constraints = Vec::new();
    for member in members.filter(|member| member.has_content()) {
        let key = member.name().to_owned();
        if let Some(&(_, meaning)) = meaning_of(member) {
            puzzle.read_member(meaning, member, root);
            constraints.push(member);
        } else if !NO_RULES.contains(&&*key) && !drawings::KEYS.contains(&&*key) {
            puzzle.pass_over(LinkFault::UnknownRule(key));
        }
    }
    let drawings = drawings::unexplained(root, &constraints);
    let has_ruleset = ["ruleset", "rules"].iter().any(|key| !drawings::notes(root, key).is_empty());
    let solution = read_grid(&drawings::notes(root, "solution"), root.place, shape).ok();
    let (givens, unread) = (Grid::from_checked(shape, &puzzle.givens), puzzle.unread.take());
    let is_all = unread.is_none() && !has_ruleset && drawings.is_empty();
    let left_out = (!is_all).then_some(LeftOut { unread, drawings, has_ruleset, solution });
    Ok(Published { givens, arguments: puzzle.into_arguments(), left_out })
}

#[derive(Default)]
struct Puzzle {
    shape: Shape,
    givens: Vec<u8>,
    regions: Vec<Option<usize>>,
    /// The digits allowed in each cell that has any ruled out.
    candidates: BTreeMap<Position, Vec<usize>>,
    rules: Vec<Value>,
    extra_regions: Vec<Value>,
    cages: Vec<Value>,
    clues: Vec<Value>,
    unread: Option<LinkFault>,
}

impl Puzzle {
    fn pass_over(&mut self, fault: LinkFault) {
        self.unread.get_or_insert(fault);
    }

    fn read_grid(&mut self, root: &Node) -> Result<(), LinkFault> {
        let size = self.shape.size();
        let rows = root.child("grid").map_or(&[][..], |grid| &grid.children);
        if rows.len() != size || rows.iter().any(|row| row.children.len() != size) {
            return Err(LinkFault::Size);
        }
        for (index, cell) in rows.iter().flat_map(|row| &row.children).enumerate() {
            let (row, col) = self.shape.position(index);
            let is_unknown = |it: &&Node| it.has_content() && !CELL_KEYS.contains(&it.name());
            if let Some(member) = cell.children.iter().find(is_unknown) {
                self.pass_over(LinkFault::UnknownRule(member.name().to_owned()));
            }
            self.read_cell(cell, (row, col))
                .ok_or_else(|| LinkFault::Entry(format!("grid[{row}][{col}]")))?;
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
            None => Some(self.box_at(at)),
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

    fn box_at(&self, (row, col): Position) -> usize {
        self.shape.units_at(row, col)[2].index()
    }

    fn read_member(&mut self, meaning: Meaning, node: &Node, root: &Node) {
        let (key, last) = (node.name().to_owned(), self.shape.size() - 1);
        let has_both_diagonals = member(root, "diagonal+").and(member(root, "diagonal-")).is_some();
        match meaning {
            Meaning::Rule("disjoint-groups") if node.is("true") && !self.has_boxes() => {
                self.extra_regions.extend(self.nth_cells().into_iter().map(Value::cells));
            }
            Meaning::Rule(name) if node.is("true") => self.rules.push(name.into()),
            Meaning::RisingDiagonal | Meaning::FallingDiagonal if node.is("true") => {
                let is_rising = matches!(meaning, Meaning::RisingDiagonal);
                let cells = (0..=last).map(|row| (row, if is_rising { last - row } else { row }));
                match has_both_diagonals {
                    true => self.rules.push("diagonal".into()),
                    false => self.extra_regions.push(Value::cells(cells)),
                }
            }
            _ if list(node).is_none() => self.pass_over(LinkFault::Entry(key)),
            Meaning::Negative => {
                // It would forbid those ratios too, and no rule of ours does.
                let ratios = root.child("ratio").map_or(&[][..], |it| &it.children);
                let has_other_ratio =
                    ratios.iter().any(|it| member(it, "value").is_some_and(|it| !it.is("2")));
                for kind in &node.children {
                    match &*kind.span().map(|it| it.text()).unwrap_or_default() {
                        "xv" => self.rules.push("no-other-xv".into()),
                        "ratio" if !has_other_ratio => self.rules.push("no-other-ratio".into()),
                        "foglight" => {}
                        name => self.pass_over(LinkFault::UnknownRule(format!("negative {name}"))),
                    }
                }
            }
            _ => {
                let marked: HashSet<_> =
                    node.children.iter().filter_map(|it| self.cell(it.child("cell")?)).collect();
                for (index, entry) in node.children.iter().enumerate() {
                    let is_unknown = |it: &&Node| match it.name() {
                        "unique" => it.is("false"),
                        name => entry.is_object && it.has_content() && !ENTRY_KEYS.contains(&name),
                    };
                    if let Some(member) = entry.children.iter().find(is_unknown) {
                        self.pass_over(LinkFault::UnknownRule(format!(
                            "{key}.{}",
                            member.name().to_owned()
                        )));
                    } else if self.read_entry(meaning, entry, &marked).is_none() {
                        self.pass_over(LinkFault::Entry(format!("{key}[{index}]")));
                    }
                }
            }
        }
    }

    fn cells_in_order(&self) -> impl Iterator<Item = Position> {
        (0..self.shape.cell_count()).map(|cell| self.shape.position(cell))
    }

    fn has_boxes(&self) -> bool {
        self.cells_in_order().map(|at| Some(self.box_at(at))).eq(self.regions.iter().copied())
    }

    /// The first cells of the regions, then the second cells, and so on.
    fn nth_cells(&self) -> Vec<Vec<Position>> {
        let mut groups = vec![Vec::new(); self.shape.cell_count()];
        for (cell, region) in self.regions.iter().enumerate().filter(|(_, it)| it.is_some()) {
            let earlier = self.regions[..cell].iter().filter(|&other| other == region).count();
            groups[earlier].push(self.shape.position(cell));
        }
        groups.retain(|cells| !cells.is_empty());
        groups
    }

    /// Returns `None` if the entry is malformed. `marked` has the `cell` of each of its kind.
    fn read_entry(
        &mut self,
        meaning: Meaning,
        entry: &Node,
        marked: &HashSet<Position>,
    ) -> Option<()> {
        let stated = member(entry, "value").filter(|value| !value.is("?"));
        let value = match stated {
            Some(mark) if mark.is("x") && matches!(meaning, Meaning::Xv) => Some(10),
            Some(mark) if mark.is("v") && matches!(meaning, Meaning::Xv) => Some(5),
            Some(number) => Some(number.number()?),
            None => None,
        };
        let cells = entry.child("cells").and_then(|cells| self.cells(cells));
        let cell = entry.child("cell").and_then(|cell| self.cell(cell));
        match meaning {
            Meaning::Lines(kind, fewest) => {
                for mut line in self.lines(entry)? {
                    // A renban is a set, though it be drawn as a loop.
                    let mut seen = HashSet::new();
                    line.retain(|&cell| kind != "renban" || seen.insert(cell));
                    if line.len() >= fewest {
                        self.clue(kind, line, value);
                    }
                }
            }
            Meaning::Dot(kind) => self.clue(kind, cells?, value),
            // With no value, these are only drawn.
            Meaning::Xv | Meaning::Outside(_) | Meaning::LittleKiller if value.is_none() => {}
            Meaning::Xv => self.clue("sum", cells?, value),
            Meaning::Outside(kind) => self.clue(kind, self.seen_from(entry, None)?, value),
            Meaning::LittleKiller => {
                let along = || self.seen_from(entry, Some(entry.child("direction")?));
                self.clue("sum", cells.filter(|it| !it.is_empty()).or_else(along)?, value);
            }
            Meaning::Quadruple => {
                let Some(digits) = member(entry, "values") else { return cells.map(drop) };
                let digits = list(digits)?.iter().map(|it| it.number().map(Value::from));
                let parts =
                    ["quadruple".into(), Value::cells(cells?), digits.collect::<Option<_>>()?];
                self.clues.push(parts.into_iter().collect());
            }
            Meaning::Arrow => {
                // A pill is read from left to right, or downwards, whichever way it was drawn.
                let mut bulb = cells?;
                bulb.sort_unstable();
                for line in self.lines(entry)?.into_iter().filter(|line| line.len() > 1) {
                    bulb.binary_search(&line[0])
                        .ok()
                        .filter(|_| bulb.len() <= self.shape.size())?;
                    let length = Some(bulb.len()).filter(|&length| length > 1);
                    self.clue("arrow", [&bulb, &line[1..]].concat(), length);
                }
            }
            Meaning::Cage => match value.filter(|&total| total > 0) {
                Some(total) => self.cages.push(Value::cage(total, cells?)),
                None => self.extra_regions.push(Value::cells(cells?)),
            },
            Meaning::Clone => {
                let (cells, copies) = (cells?, self.cells(entry.child("cloneCells")?)?);
                (cells.len() == copies.len()).then_some(())?;
                for (cell, copy) in cells.into_iter().zip(copies).filter(|(a, b)| a != b) {
                    self.clue("palindrome", vec![cell, copy], None);
                }
            }
            Meaning::Parity(rest) => self.allow(cell?, |digit| digit % 2 == rest),
            Meaning::Maximum | Meaning::Minimum => {
                let cell = cell?;
                let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)];
                let mut others: Vec<_> =
                    steps.into_iter().filter_map(|step| self.step(cell, step)).collect();
                others.retain(|other| !marked.contains(other));
                if matches!(meaning, Meaning::Maximum) && !others.is_empty() {
                    self.clue("greater", [vec![cell], others].concat(), None);
                } else {
                    others.into_iter().for_each(|it| self.clue("greater", vec![it, cell], None));
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn clue(&mut self, kind: &str, cells: Vec<Position>, value: Option<usize>) {
        let parts = [kind.into(), Value::cells(cells)].into_iter().chain(value.map(Value::from));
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
        let cells = || self.cells_in_order();
        // With no regions at all it is a Latin square, which has its rows for regions.
        let is_latin = self.regions.iter().all(Option::is_none);
        let label = |(region, (row, _)): (&Option<usize>, Position)| {
            if is_latin { row.into() } else { region.map_or(Value::Null, Value::from) }
        };
        let regions = self.regions.iter().zip(cells()).map(label);
        let digits = |cell| match self.candidates.get(&cell) {
            Some(digits) => digits.iter().map(|&digit| Value::from(digit)).collect(),
            None => Value::Null,
        };
        // A given cell with no candidates would be taken to allow any, so it keeps another digit.
        let allowed = cells().zip(&self.givens).map(|(cell, &given)| match digits(cell) {
            Value::List(none) if none.is_empty() && given > 0 => {
                Value::from(1 + usize::from(given == 1))
            }
            digits => digits,
        });
        Value::lists([
            ("regions", regions.filter(|_| !self.has_boxes()).collect()),
            ("candidates", allowed.filter(|_| !self.candidates.is_empty()).collect()),
            ("rules", self.rules),
            ("extra_regions", self.extra_regions),
            ("cages", self.cages),
            ("clues", self.clues),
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
    CellList::of(node.span()?).only_cell()
}
