//! Lists pasted from source code, JSON or a console.
//!
//! No language is parsed. Brackets of any kind just cut the text into pieces, as line ends do, and a
//! piece that was wrapped over several lines is joined again.

use sudoku::grid::Shape;

use super::lookalike;
use super::row::Row;
use crate::error::{Limit, ReadError};
use crate::span::{Span, Text, is_blank_word, is_bracket, is_opener};

/// A line longer than this holds more than a grid, so it is not kept to be joined to the next.
const LONGEST_WRAPPED: usize = 1 << 13;

/// What brackets cut a line into.
pub enum Piece<'a> {
    /// A row or a whole grid.
    Cells(Row),
    /// Anything else: code, keys, one-line puzzles. A list that is not empty may open after it.
    Text { text: Span<'a>, opens_list: bool },
    /// The end of a list of lists.
    End,
    /// So many brackets are now open.
    Depth(usize),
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
    pub fn cut<'a>(&mut self, line: Span<'a>) -> Result<Vec<Piece<'a>>, ReadError> {
        let (mut pieces, mut rest) = (Vec::new(), line);
        while let Some(at) = rest.position(is_bracket) {
            let is_closer = |it: char| is_bracket(it) && !is_opener(it);
            let next = rest.chars[at + 1..].iter().find(|it| !it.is_whitespace());
            let opens_list = is_opener(rest.chars[at]) && !next.is_some_and(|&it| is_closer(it));
            self.add(rest.slice(0..at), opens_list, &mut pieces);
            let was_open = self.is_open();
            pieces.extend(self.close());
            if is_opener(rest.chars[at]) {
                self.depth += 1;
                self.open = Some(Vec::new());
            } else {
                self.depth = self.depth.saturating_sub(1);
                pieces.extend((!was_open).then_some(Piece::End));
            }
            Limit::Depth.check(self.depth, rest.from(at).place)?;
            pieces.push(Piece::Depth(self.depth));
            rest = rest.from(at + 1);
        }
        self.add(rest, false, &mut pieces);
        Ok(pieces)
    }

    /// Ends the open list, and returns what it held.
    pub fn close<'a>(&mut self) -> Vec<Piece<'a>> {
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
        groups.iter().filter_map(|tokens| self.run(tokens)).map(Piece::Cells).collect()
    }

    fn add<'a>(&mut self, text: Span<'a>, opens_list: bool, pieces: &mut Vec<Piece<'a>>) {
        let tokens = text.list_tokens();
        if tokens.is_empty() {
            return;
        }
        let has_word = tokens.iter().any(|token| {
            token.len() > 2
                && token.chars[..2].iter().all(|c| c.is_alphabetic())
                && !is_blank_word(*token)
        });
        let is_text = has_word
            && Row::of_items(&tokens, self.shape).is_none_or(|row| !row.is_sure_or_joined())
            || tokens.iter().any(|&token| lookalike::read(token, self.shape).is_some());
        match &mut self.open {
            Some(lines)
                if !is_text
                    && lines.len() <= self.shape.cell_count()
                    && text.len() <= LONGEST_WRAPPED =>
            {
                lines.push(text.into())
            }
            _ => {
                pieces.extend(self.close());
                pieces.push(
                    if is_text { None } else { self.run(&tokens).filter(Row::is_sure_or_joined) }
                        .map_or(Piece::Text { text, opens_list }, Piece::Cells),
                );
            }
        }
    }

    /// Reads a list, unless it is as short as an index or a shape: `[9]`, `(9, 9)`.
    fn run(&self, tokens: &[Span]) -> Option<Row> {
        let is_tiny = tokens.len() < 4
            && tokens.iter().map(|token| token.len()).sum::<usize>() < self.shape.size();
        if is_tiny { None } else { Row::of_items(tokens, self.shape) }
    }
}
