//! The stream of puzzles in a stream of bytes.

use std::collections::VecDeque;
use std::io::Read;

use super::error::{Fault, ReadError};
use super::labels::Label;
use super::lines::Lines;
use super::parser::Parser;
use super::record::is_full;
use super::table::Column;
use crate::grid::{Grid, Shape};

/// Yields each puzzle of a text in order, or the reason it is damaged. It ends after a
/// [fatal](ReadError::is_fatal) error.
pub struct Reader<'a> {
    shape: Shape,
    lines: Lines<'a>,
    parser: Parser,
    ready: VecDeque<Result<Grid, ReadError>>,
    /// The cells of the last puzzle, by which to recognise its solution.
    last_puzzle: Vec<u8>,
    has_found_any: bool,
    is_finished: bool,
}

impl<'a> Reader<'a> {
    /// Reads nothing until asked for a puzzle.
    pub fn new(source: impl Read + Send + 'a, shape: Shape, column: Option<Column>) -> Self {
        Self {
            shape,
            lines: Lines::new(Box::new(source)),
            parser: Parser::new(shape, column),
            ready: VecDeque::new(),
            last_puzzle: Vec::new(),
            has_found_any: false,
            is_finished: false,
        }
    }

    fn read_line(&mut self) {
        let outcome = match self.lines.next_line() {
            Ok(Some((place, bytes))) => self.parser.line(place, bytes),
            Ok(None) => {
                self.is_finished = true;
                self.parser.finish()
            }
            Err(error) => Err(error),
        };
        for (label, grid) in self.parser.found.drain(..) {
            if let Ok(grid) = &grid {
                if is_solution(grid, label, &self.last_puzzle) {
                    continue;
                }
                grid.cells().clone_into(&mut self.last_puzzle);
            }
            self.has_found_any = true;
            self.ready.push_back(grid);
        }
        if let Err(error) = outcome {
            self.is_finished = true;
            self.ready.push_back(Err(error));
        } else if self.is_finished && !self.has_found_any {
            self.ready.push_back(Err(ReadError::new(None, Fault::NoPuzzle(self.shape))));
        }
    }
}

/// Whether a grid is the answer printed beside a puzzle, and so no puzzle itself.
fn is_solution(grid: &Grid, label: Label, last_puzzle: &[u8]) -> bool {
    let agrees = |(&given, &digit): (&u8, &u8)| given == 0 || given == digit;
    match label {
        Label::Puzzle => false,
        Label::Solution => {
            is_full(grid)
                && !last_puzzle.is_empty()
                && last_puzzle.iter().zip(grid.cells()).all(agrees)
        }
        Label::SolutionKey => is_full(grid),
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Grid, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.is_finished {
            self.read_line();
        }
        self.ready.pop_front()
    }
}
