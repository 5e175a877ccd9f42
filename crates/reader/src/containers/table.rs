//! Tables, from CSV or HTML: where each row keeps its puzzle.

use sudoku::grid::{Grid, Shape};

use super::field::Field;
use super::{Column, Options, wide};
use crate::cells::read_grid;
use crate::error::{Place, ReadError, ReadFault};
use crate::labels::{is_puzzle_name, is_puzzle_word, is_solution_name};
use crate::lookalike::PuzzleRank;
use crate::span::Span;
use crate::variant_forms::keys::KeyMeaning;
use crate::variant_forms::names::AddedRules;

enum PuzzleColumns {
    /// A whole puzzle in one column.
    One(usize),
    /// A cell in each of these columns.
    CellInEach(Vec<usize>),
}

/// A table whose columns are known.
pub struct Table {
    shape: Shape,
    added: AddedRules,
    columns: PuzzleColumns,
    /// The fields that a row has when none is missing.
    width: usize,
    /// Each column's name, and what that says of a rule in it. Empty if the caller chose a column.
    keys: Vec<(String, KeyMeaning)>,
}

impl Table {
    /// Decides whether `row` is a table's first, under a header of `names` if there is one.
    pub fn detect(
        names: &[String],
        row: &[Span],
        place: Place,
        Options { shape, column, added }: &Options,
    ) -> Result<Option<Self>, ReadError> {
        let (shape, added) = (*shape, *added);
        let name = |index: usize| names.get(index).cloned().unwrap_or_default();
        let keys = || {
            let count = if column.is_some() { 0 } else { names.len().max(row.len()) };
            (0..count).map(|index| (name(index), KeyMeaning::of(&name(index)))).collect()
        };
        if column.is_none() && wide::is_wide(row, shape) {
            let columns = wide::cell_columns(names, row, shape).map(PuzzleColumns::CellInEach);
            return Ok(columns.map(|columns| Self {
                shape,
                added,
                columns,
                width: row.len(),
                keys: keys(),
            }));
        }
        let fields: Vec<_> =
            (0..).zip(row).map(|(index, &text)| Field::of_text(name(index), text, shape)).collect();
        let has_grid = fields.iter().any(|field| field.rank().is_some());
        let chosen = match column {
            Some(wanted) => match find(wanted, names, row.len()) {
                Ok(column) if has_grid || matches!(wanted, Column::Name(_)) => Ok(Some(column)),
                // Perhaps another title, or the header itself.
                _ if !has_grid => Ok(None),
                outcome => outcome.map(Some),
            },
            None => infer(names, &fields),
        };
        let width = names.len().max(filled(row).len());
        let table = |column| Self {
            shape,
            added,
            columns: PuzzleColumns::One(column),
            width,
            keys: keys(),
        };
        Ok(chosen.map_err(|fault| ReadError::new(place, fault))?.map(table))
    }

    /// Whether the puzzles are in the first column.
    pub fn starts_with_puzzle(&self) -> bool {
        matches!(self.columns, PuzzleColumns::One(0))
    }

    /// The puzzle in one row, unless another column gives it more rules.
    pub fn read(&self, row: &[Span], place: Place) -> Vec<Result<Grid, ReadError>> {
        let grids = self.grids(row, place);
        let is_other = |column| !matches!(self.columns, PuzzleColumns::One(own) if own == column);
        let mut others = row.iter().zip(&self.keys).enumerate().filter(|(at, _)| is_other(*at));
        let refusal = others.find_map(|(_, (&value, (key, meaning)))| {
            Some(ReadError::new(
                value.place,
                ReadFault::Rule(meaning.rule_in(key, value, self.shape, self.added)?),
            ))
        });
        refusal
            .filter(|_| grids.iter().any(Result::is_ok))
            .map_or(grids, |refusal| vec![Err(refusal)])
    }

    fn grids(&self, row: &[Span], place: Place) -> Vec<Result<Grid, ReadError>> {
        let (shape, fail) = (self.shape, |fault| vec![Err(ReadError::new(place, fault))]);
        match &self.columns {
            PuzzleColumns::CellInEach(_)
                if row.len() < self.width || filled(row).len() > self.width =>
            {
                let found = (shape.cell_count() + row.len()).saturating_sub(self.width);
                fail(ReadFault::CellCount { found, shape, may_have_lost_zeros: false })
            }
            PuzzleColumns::CellInEach(columns) => {
                let cells: Vec<_> = columns
                    .iter()
                    .filter_map(|&column| Some(row.get(column)?.unquoted()))
                    .collect();
                vec![read_grid(&cells, place, shape)]
            }
            &PuzzleColumns::One(column) => {
                let field = row.get(column).map(|&text| Field::of_text(String::new(), text, shape));
                // With a field gone, the solution may have slid into the puzzle's place.
                let has_slid = |field: &Field| {
                    row.len() < self.width && field.rank() == Some(PuzzleRank::Full)
                };
                match field.filter(|field| !has_slid(field)) {
                    Some(field) => field.demand(place, shape),
                    None => fail(ReadFault::MissingPuzzle),
                }
            }
        }
    }
}

/// The fields up to the last that is not empty.
pub fn filled<'a, 'b>(fields: &'a [Span<'b>]) -> &'a [Span<'b>] {
    let last = fields.iter().rposition(|field| !field.unquoted().is_empty());
    &fields[..last.map_or(0, |last| last + 1)]
}

pub fn names_in(header: &[Span]) -> Vec<String> {
    filled(header).iter().map(|name| name.unquoted().text()).collect()
}

/// How messages refer to a column.
fn describe(index: usize, names: &[String]) -> String {
    names.get(index).map_or(Column::Index(index), |name| Column::Name(name.clone())).describe()
}

pub fn no_such_column(wanted: &Column, names: &[String], width: usize) -> ReadFault {
    let present = (0..width.min(20)).map(|column| describe(column, names)).collect();
    ReadFault::NoSuchColumn { wanted: wanted.describe(), present }
}

fn find(wanted: &Column, names: &[String], field_count: usize) -> Result<usize, ReadFault> {
    let width = if names.is_empty() { field_count } else { names.len() };
    let is_match = |&column: &usize| wanted.is(column, names.get(column).map_or("", |name| name));
    match (0..width).filter(is_match).collect::<Vec<_>>()[..] {
        [column] => Ok(column),
        [] => Err(no_such_column(wanted, names, width)),
        ref several => {
            Err(ReadFault::AmbiguousColumns(several.iter().map(usize::to_string).collect()))
        }
    }
}

/// Chooses by name where the header helps, and by the first row's content where it does not.
fn infer(names: &[String], fields: &[Field]) -> Result<Option<usize>, ReadFault> {
    let mut rivals: Vec<_> = (0..fields.len()).filter(|&it| fields[it].rank().is_some()).collect();
    let is_puzzle = |&column: &usize| is_puzzle_name(&fields[column].name);
    let is_no_solution = |&column: &usize| !is_solution_name(&fields[column].name);
    let has_blanks = |&column: &usize| fields[column].rank() != Some(PuzzleRank::Full);
    let named = names.iter().position(|name| is_puzzle_word(name));
    if rivals.iter().any(is_puzzle) {
        rivals.retain(is_puzzle);
    } else if named.is_some() && !rivals.iter().any(|it| is_no_solution(it) && has_blanks(it)) {
        // The first row's puzzle is damaged or missing.
        return Ok(named);
    } else if rivals.iter().any(is_no_solution) {
        rivals.retain(is_no_solution);
    }
    let best = rivals.iter().map(|&column| fields[column].rank()).max();
    rivals.retain(|&column| Some(fields[column].rank()) == best);
    let grids = |column: usize| fields[column].grids.iter().flatten();
    rivals.dedup_by(|a, b| grids(*a).eq(grids(*b)));
    match rivals[..] {
        [] => Ok(None),
        [column] => Ok(Some(column)),
        _ => {
            Err(ReadFault::AmbiguousColumns(rivals.iter().map(|&it| describe(it, names)).collect()))
        }
    }
}
