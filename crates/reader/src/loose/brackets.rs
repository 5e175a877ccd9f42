//! Lists pasted from source code, JSON or a console.
//!
//! No language is parsed. Brackets of any kind just cut the text into parts, as line ends do, and a
//! part that was wrapped over several lines is joined again.

use sudoku::grid::Shape;

use super::row::CellRun;
use crate::error::{MAX_DEPTH, ReadError, ReadFault};
use crate::lookalike::lookalikes;
use crate::span::{Span, Text, is_blank_word, is_bracket, is_opener};

/// A line longer than this holds more than a grid, so it is not kept to be joined to the next.
const LONGEST_WRAPPED: usize = 1 << 13;

/// What brackets cut a line into.
pub enum Part<'a> {
    /// A row or a whole grid.
    Cells(CellRun),
    /// Anything else: code, keys, one-line puzzles.
    Text(Span<'a>),
    /// The end of a list of lists.
    Gap,
}

/// The brackets left open by earlier lines.
pub struct Brackets {
    shape: Shape,
    depth: usize,
    /// The cells since the last bracket, a line each, if that bracket was an opener.
    open: Option<Vec<Text>>,
}

impl Brackets {
    pub fn new(shape: Shape) -> Self {
        Self { shape, depth: 0, open: None }
    }

    /// Whether a line goes on with the list before it.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Forgets the depth, which unpaired brackets in titles would otherwise build up.
    #[inline]
    pub fn reset_depth(&mut self) {
        self.depth = 0;
    }

    /// Cuts up a line.
    pub fn cut<'a>(&mut self, line: Span<'a>) -> Result<Vec<Part<'a>>, ReadError> {
        let (mut parts, mut rest) = (Vec::new(), line);
        while let Some(at) = rest.position(is_bracket) {
            self.add(rest.slice(0..at), &mut parts);
            let was_open = self.is_open();
            parts.extend(self.close());
            if is_opener(rest.chars[at]) {
                self.depth += 1;
                self.open = Some(Vec::new());
            } else {
                self.depth = self.depth.saturating_sub(1);
                parts.extend((!was_open).then_some(Part::Gap));
            }
            if self.depth > MAX_DEPTH {
                return Err(ReadError::new(rest.from(at).place, ReadFault::NestedTooDeep));
            }
            rest = rest.from(at + 1);
        }
        self.add(rest, &mut parts);
        Ok(parts)
    }

    /// Ends the open list, and returns what it held.
    pub fn close<'a>(&mut self) -> Vec<Part<'a>> {
        let lines = self.open.take().unwrap_or_default();
        let tokens: Vec<_> = lines.iter().map(|line| line.span().list_tokens()).collect();
        let (size, count) = (self.shape.size(), tokens.iter().map(Vec::len).sum::<usize>());
        // Where the lines are the rows, each must be whole in itself.
        let groups =
            if tokens.len() == size && count > 2 * size || count > 2 * self.shape.cell_count() {
                tokens
            } else {
                vec![tokens.concat()]
            };
        groups.iter().filter_map(|tokens| self.run(tokens)).map(Part::Cells).collect()
    }

    fn add<'a>(&mut self, text: Span<'a>, parts: &mut Vec<Part<'a>>) {
        let tokens = text.list_tokens();
        if tokens.is_empty() {
            return;
        }
        let has_word = tokens.iter().any(|token| {
            token.len() > 2
                && token.chars[..2].iter().all(|c| c.is_alphabetic())
                && !is_blank_word(*token)
        });
        let is_text = has_word && CellRun::from_tokens(&tokens, self.shape).is_none()
            || !lookalikes(&tokens, self.shape).is_empty();
        match &mut self.open {
            Some(lines)
                if !is_text
                    && lines.len() <= self.shape.cell_count()
                    && text.len() <= LONGEST_WRAPPED =>
            {
                lines.push(text.into())
            }
            _ => {
                parts.extend(self.close());
                parts.push(
                    if is_text { None } else { self.run(&tokens) }
                        .map_or(Part::Text(text), Part::Cells),
                );
            }
        }
    }

    /// Reads a list, unless it is as short as an index or a shape: `[9]`, `(9, 9)`.
    fn run(&self, tokens: &[Span]) -> Option<CellRun> {
        let is_tiny = tokens.len() < 4
            && tokens.iter().map(|token| token.len()).sum::<usize>() < self.shape.size();
        if is_tiny { None } else { CellRun::from_tokens(tokens, self.shape) }
    }
}
