//! A table's row that spans lines, because a quoted field holds line breaks.
//!
//! A stray quote looks the same at first. So the lines are held back, and are joined only if that
//! can hide no puzzle.

use std::iter::repeat;

use super::cells::to_line;
use super::error::Place;
use super::record::{Candidate, candidates};
use super::row::{Run, is_rule};
use super::span::{Span, is_opener};
use crate::grid::Shape;

/// A quote still open after this many characters is taken for a stray one.
const LONGEST: usize = 1 << 16;

/// The lines of one row so far.
pub struct LongRow {
    delimiters: Vec<char>,
    place: Place,
    /// With a line feed between lines.
    chars: Vec<char>,
    is_open: bool,
}

impl LongRow {
    /// Begins a row if `line` ends inside a quoted field.
    pub fn start(line: Span, delimiters: &[char]) -> Option<Self> {
        let quote = line.position(|character| character == '"')?;
        let is_code = line.slice(0..quote).position(is_opener).is_some();
        (!is_code && ends_in_quotes(line, delimiters)).then(|| Self {
            delimiters: delimiters.to_vec(),
            place: line.place,
            chars: line.chars.to_vec(),
            is_open: true,
        })
    }

    /// Adds a line, and returns whether the row goes on.
    pub fn push(&mut self, line: Span) -> bool {
        let reopened = [&['"'], line.chars].concat();
        self.is_open = ends_in_quotes(Span { chars: &reopened, ..line }, &self.delimiters);
        self.chars.push('\n');
        self.chars.extend(line.chars);
        self.is_open && self.chars.len() < LONGEST
    }

    /// The lines as they came.
    pub fn lines(&self) -> impl Iterator<Item = Span<'_>> {
        let numbered = self.chars.split(|&character| character == '\n').zip(self.place.line..);
        numbered.map(|(chars, line)| Span { chars, place: Place { line, column: 1 } })
    }

    /// The row as one line of the same length, unless its quotes do not seem to enclose fields.
    pub fn joined(&self, shape: Shape) -> Option<(Place, Vec<char>)> {
        if self.is_open {
            return None;
        }
        let row = Span { chars: &self.chars, place: self.place };
        let (fields, mut joined) = (row.fields_by(&self.delimiters), self.chars.clone());
        for field in fields.iter().filter(|field| field.chars.contains(&'\n')) {
            let field = field.trim();
            let ['"', .., '"'] = field.chars else { return None };
            let inside = field.slice(1..field.len() - 1);
            let flat = flatten(inside, fields.len() > 1, shape)?;
            joined[row.offset_of(inside)..][..inside.len()].copy_from_slice(&flat);
        }
        Some((self.place, joined))
    }

    /// Where a place in the joined row really is.
    pub fn locate(&self, place: Place) -> Place {
        if place.line != self.place.line {
            return place;
        }
        let before = self.chars.iter().take(place.column - 1);
        before.fold(self.place, |Place { line, column }, &character| match character {
            '\n' => Place { line: line + 1, column: 1 },
            _ => Place { line, column: column + 1 },
        })
    }
}

fn ends_in_quotes(line: Span, delimiters: &[char]) -> bool {
    line.fields_by(delimiters).last().is_some_and(|field| {
        let quotes = field.chars.iter().filter(|&&character| character == '"').count();
        field.trim().starts_with("\"") && quotes % 2 == 1
    })
}

/// A field's lines as one of the same length, if they are a single grid or a mere note.
fn flatten(field: Span, has_neighbours: bool, shape: Shape) -> Option<Vec<char>> {
    let lines = || field.runs(|character| character != '\n');
    let mut flat = vec![' '; field.len()];
    for line in lines().filter(|&line| !is_rule(line, shape)) {
        flat[field.offset_of(line)..][..line.len()].copy_from_slice(line.chars);
    }
    let grid = Candidate::judge(Span { chars: &flat, ..field }, 0, shape).map(|it| it.grid);
    if let Some(Ok(grid)) = grid {
        return Some(to_line(grid.cells()).chars().chain(repeat(' ')).take(field.len()).collect());
    }
    let has_puzzle = |line: Span| {
        Candidate::judge(line, 0, shape).is_some() || !candidates(&line.tokens(), shape).is_empty()
    };
    let is_row = |line| Run::from_line(line, shape).is_some_and(|run| run.cells.is_ok());
    let is_damaged_grid = grid.is_some() && has_neighbours;
    (!lines().any(has_puzzle) && (is_damaged_grid || !lines().any(is_row))).then_some(flat)
}
