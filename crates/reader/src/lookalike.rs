//! Telling what is, or once was, a whole grid from hashes, ratings and names.

use sudoku::grid::{Grid, Shape};

use super::cells::{is_symbol, read_grid};
use super::error::{ReadError, ReadFault};
use super::span::Span;

/// Text that is, or once was, a whole grid.
pub struct Lookalike<'a> {
    pub span: Span<'a>,
    /// Which field or token of its line it is.
    pub index: usize,
    pub grid: Result<Grid, ReadError>,
}

impl<'a> Lookalike<'a> {
    /// Returns `None` for text too short or too wordy to have been a grid.
    pub fn judge(span: Span<'a>, index: usize, shape: Shape) -> Option<Self> {
        let shortest = (shape.cell_count() / 3).max(2 * shape.size() + 1);
        let trimmed = span.unquoted();
        if is_scientific(trimmed) {
            let grid = Err(ReadError::new(trimmed.place, ReadFault::Scientific(trimmed.excerpt())));
            return Some(Self { span, index, grid });
        }
        if is_spreadsheet_error(trimmed) {
            let grid = Err(ReadError::new(trimmed.place, ReadFault::NotAPuzzle(trimmed.excerpt())));
            return Some(Self { span, index, grid });
        }
        if span.len() < shortest {
            return None;
        }
        let tokens = span.tokens();
        let characters = || tokens.iter().flat_map(|token| token.chars.iter().copied());
        let (length, symbols) = (
            characters().count(),
            characters().filter(|&c| is_symbol(c, shape) || c == '+').count(),
        );
        // Hashes are mostly digits too, so a short token has to be nothing else.
        let is_mostly_cells = if 2 * length < shape.cell_count() {
            symbols == length
        } else {
            5 * symbols >= 3 * length
        };
        let has_grid_length =
            tokens.len() == 1 && length.abs_diff(shape.cell_count()) <= shape.size() / 4;
        let is_rule = characters().all(|character| matches!(character, '-' | '+' | '_' | '*'));
        (length >= shortest && (is_mostly_cells || has_grid_length) && !is_rule).then(|| Self {
            span,
            index,
            grid: read_grid(&tokens, trimmed.place, shape),
        })
    }

    /// Refuses a puzzle that is 15 digits and then zeros: all that a spreadsheet keeps of a number.
    pub fn unless_rounded(self) -> Result<Grid, ReadError> {
        let grid = self.grid?;
        let (kept, lost) = grid.cells().split_at(15);
        let is_rounded = grid.shape() == Shape::CLASSIC
            && lost.iter().all(|&digit| digit == 0)
            && kept[0] != 0
            && kept[9..].iter().any(|&digit| digit != 0)
            && kept.iter().filter(|&&digit| digit != 0).count() > 3
            && !self.span.chars.contains(&'.');
        if is_rounded { Err(ReadError::new(self.span.place, ReadFault::Rounded)) } else { Ok(grid) }
    }
}

/// How likely a grid is to be the puzzle of its record. A damaged puzzle outranks a full grid, so
/// that its solution is never taken in its place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PuzzleRank {
    Full,
    Damaged,
    Puzzle,
}

pub fn rank(grid: &Result<Grid, ReadError>) -> PuzzleRank {
    match grid {
        Ok(grid) if is_full(grid) => PuzzleRank::Full,
        Err(_) => PuzzleRank::Damaged,
        Ok(_) => PuzzleRank::Puzzle,
    }
}

/// Whether one grid has every digit of another.
pub fn extends(later: &[u8], earlier: &[u8]) -> bool {
    earlier.iter().zip(later).all(|(&given, &digit)| given == 0 || given == digit)
}

#[inline]
pub fn is_full(grid: &Grid) -> bool {
    grid.cells().iter().fold(u8::MAX, |least, &digit| least.min(digit)) != 0
}

/// The lookalikes among some fields or tokens.
pub fn lookalikes<'a>(parts: &[Span<'a>], shape: Shape) -> Vec<Lookalike<'a>> {
    parts
        .iter()
        .enumerate()
        .filter_map(|(index, &part)| Lookalike::judge(part, index, shape))
        .collect()
}

/// Whether text starts with what a spreadsheet writes in place of a value it could not compute.
pub fn is_spreadsheet_error(text: Span) -> bool {
    let errors = ["#VALUE!", "#NUM!", "#REF!", "#NAME?", "#DIV/0!", "#N/A"];
    // As a token, it has lost everything from its "!" or "/" on.
    let as_token = |error: &'static str| error.split(['!', '/']).next().unwrap_or(error);
    text.starts_with("#")
        && errors.iter().any(|error| text.starts_with(error) || text.is(as_token(error)))
}

/// Such as `5.3E+80`, or `5,3E+80` where the decimal mark is a comma.
fn is_scientific(text: Span) -> bool {
    let (mantissa, is_signed) = match text.chars {
        [mantissa @ .., 'e' | 'E', '+', '1'..='9', '0'..='9'] => (mantissa, true),
        [mantissa @ .., 'e' | 'E', '1'..='9', '0'..='9'] => (mantissa, false),
        _ => return false,
    };
    // Without the sign it could be a short hash, unless there is a decimal point.
    let is_number = |character: &char| character.is_ascii_digit() || matches!(character, '.' | ',');
    mantissa.first().is_some_and(char::is_ascii_digit)
        && mantissa.iter().all(is_number)
        && (is_signed || mantissa.get(1) == Some(&'.'))
}
