//! How a digit or a blank may be written, and from tokens to a grid.

use itertools::Itertools;
use sudoku::grid::symbols::{digit_for, plain_cells};
use sudoku::grid::{Grid, Shape};

use super::marks;
use crate::error::{Place, ReadError, ReadFault};
use crate::span::{BLANK_WORDS, Span};

/// Blanks other than "." and "0", as are the words for nothing. A puzzle that uses one must use no
/// other, or a stray letter would pass for a blank.
const ODD_BLANKS: [&str; 5] = ["x", "*", "_", "-", "?"];

fn odd_blank(symbol: char) -> Option<Blank> {
    ODD_BLANKS.into_iter().find(|it| char::from(it.as_bytes()[0]) == symbol.to_ascii_lowercase())
}

/// As [`plain_cells`], for text that has been decoded.
#[inline]
pub fn plain_grid(text: Span, shape: Shape) -> Option<Grid> {
    let chars: &[char; 81] = text.chars.try_into().ok().filter(|_| shape == Shape::CLASSIC)?;
    plain_cells(&chars.map(|it| u32::from(it).min(255) as u8)).map(Grid::from)
}

/// Whether a character can be a cell. All decimal digits count, so that one too large is an error.
pub fn is_symbol(character: char, shape: Shape) -> bool {
    digit_for(character, shape.size().max(9)).is_some() || odd_blank(character).is_some()
}

/// How a blank was written.
type Blank = &'static str;

/// "." and "0" may stand together.
fn agree(blank: Blank, other: Blank) -> bool {
    matches!((blank, other), ("." | "0", "." | "0")) || blank == other
}

#[derive(Clone)]
enum Written {
    Number(u8),
    Letter(u8),
    Blank(Blank),
    Bad(String),
}

/// A cell as it was written.
#[derive(Clone)]
pub struct Cell {
    written: Written,
    place: Place,
}

impl Cell {
    /// Reads the token for one cell: a symbol, a whole number in any notation, or nothing.
    pub fn from_token(token: Span, shape: Shape) -> Self {
        let written = match *token.chars {
            ['.'] | ['.', '.'] => Some(Written::Blank(".")),
            [symbol] => match digit_for(symbol, shape.size()) {
                Some(0) => Some(Written::Blank("0")),
                Some(digit @ ..=9) => Some(Written::Number(digit)),
                Some(digit) => Some(Written::Letter(digit)),
                None => odd_blank(symbol).map(Written::Blank),
            },
            // HoDoKu's `+4` is a digit that a player placed, and so no given.
            ['+', '1'..='9'] => Some(Written::Number(0)),
            ['-', '-'] | ['_', '_'] => odd_blank(token.chars[0]).map(Written::Blank),
            _ => Self::word_or_number(token, shape),
        };
        let written = written.unwrap_or_else(|| Written::Bad(token.excerpt()));
        Self { written, place: token.place }
    }

    fn word_or_number(token: Span, shape: Shape) -> Option<Written> {
        let word = BLANK_WORDS.into_iter().find(|word| token.is(word));
        let is_digit = |it: f64| it.fract() == 0.0 && (1.0..=shape.size() as f64).contains(&it);
        word.map(Written::Blank).or_else(|| match token.text().parse::<f64>().ok()? {
            0.0 => Some(Written::Blank("0")),
            -1.0 => Some(Written::Blank("-1")),
            number => is_digit(number).then_some(Written::Number(number as u8)),
        })
    }

    pub fn digit(&self) -> u8 {
        if let Written::Number(it) | Written::Letter(it) = self.written { it } else { 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.blank() == Some("")
    }

    /// Whether it is a digit or a blank of some kind.
    pub fn is_good(&self) -> bool {
        !matches!(self.written, Written::Bad(_))
    }

    fn blank(&self) -> Option<Blank> {
        if let Written::Blank(symbol) = self.written { Some(symbol) } else { None }
    }
}

/// Reads tokens as one row or one whole grid: a cell each, or in even groups of a character a cell.
pub fn read_cells(tokens: &[Span], place: Place, shape: Shape) -> Result<Vec<Cell>, ReadError> {
    let (size, cell_count) = (shape.size(), shape.cell_count());
    let all_of_length = |length: usize| tokens.iter().all(|token| token.len() == length);
    let is_whole_rows = tokens.len() == size && all_of_length(size);
    if (tokens.len() == size || tokens.len() == cell_count) && !is_whole_rows {
        return Ok(tokens.iter().map(|&token| Cell::from_token(token, shape)).collect());
    }

    let characters = tokens.iter().map(|&token| symbols_in(token).count()).sum();
    let is_even = tokens.len() == 1 || is_whole_rows || all_of_length(shape.box_cols());
    if is_even && (characters == size || characters == cell_count) {
        let symbols = tokens.iter().flat_map(|&token| symbols_in(token));
        return Ok(symbols.map(|symbol| Cell::from_token(symbol, shape)).collect());
    }

    let is_a_cell_each = tokens.len() > 3
        && tokens.iter().filter(|token| token.len() > 2).count() * 2 < tokens.len();
    let found = if is_a_cell_each { tokens.len() } else { characters };
    let is_number = matches!(tokens, [token] if token.is_number() && !token.starts_with("0"));
    let fault = if found == size || found == cell_count {
        ReadFault::UnevenGroups
    } else if found > Shape::MAX_SIZE.min(cell_count / 2).max(size + 2) {
        ReadFault::CellCount { found, shape, may_have_lost_zeros: is_number && found < cell_count }
    } else {
        ReadFault::RowLength { found, shape, may_have_lost_zeros: is_number && found < size }
    };
    Err(ReadError::new(place, fault))
}

/// The text of each cell in a token that has a character for each, or two for a placed digit.
fn symbols_in(mut rest: Span) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let length = if matches!(rest.chars, ['+', '1'..='9', ..]) { 2 } else { 1 };
        let symbol = (!rest.is_empty()).then(|| rest.slice(0..length))?;
        rest = rest.from(length);
        Some(symbol)
    })
}

/// Reads tokens that must be one whole grid.
pub fn read_grid(tokens: &[Span], place: Place, shape: Shape) -> Result<Grid, ReadError> {
    if let Some(grid) = tokens.iter().exactly_one().ok().and_then(|&it| plain_grid(it, shape)) {
        return Ok(grid);
    }
    let cells = read_cells(tokens, place, shape).map_err(as_whole_grid)?;
    let too_few = || Err(ReadError::new(place, ReadFault::cell_count(cells.len(), shape)));
    if cells.len() == shape.cell_count() { to_grid(&cells, shape) } else { too_few() }
}

/// Rewords a complaint about a row's length for text that had to be a whole grid.
pub fn as_whole_grid(mut error: ReadError) -> ReadError {
    if let ReadFault::RowLength { found, shape, may_have_lost_zeros } = *error.fault {
        *error.fault = ReadFault::CellCount { found, shape, may_have_lost_zeros };
    }
    error
}

/// Checks that a grid's worth of cells mean something, taken together.
pub fn to_grid(cells: &[Cell], shape: Shape) -> Result<Grid, ReadError> {
    for cell in cells {
        let Written::Bad(text) = &cell.written else { continue };
        let digits: Vec<_> = text.chars().collect();
        if digits.len() > 1 && digits.is_sorted() && marks::is_group(&digits) && shape.size() <= 9 {
            return Err(ReadError::new(cell.place, ReadFault::SeveralDigits));
        }
        return Err(ReadError::new(cell.place, ReadFault::BadCell { text: text.clone(), shape }));
    }
    let is_from_zero = counts_from_zero(cells, shape)?;
    let is_digit = |cell: &Cell| cell.digit() > 0 || cell.blank() == Some("0");
    check_blanks_agree(cells.iter().filter(|cell| !is_from_zero || !is_digit(cell)))?;
    let digit = |cell: &Cell| cell.digit() + u8::from(is_from_zero && is_digit(cell));
    Ok(Grid::from_checked(shape, &cells.iter().map(digit).collect::<Vec<_>>()))
}

/// The commonest blank is taken to be meant, so that the complaint points at the stray one.
fn check_blanks_agree<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> Result<(), ReadError> {
    let blanks = || cells.clone().filter_map(|cell| Some((cell.blank()?, cell.place)));
    let strays = |usual| blanks().filter(move |&(blank, _)| !agree(blank, usual));
    let kinds = blanks().map(|(blank, _)| blank).dedup();
    let usual = kinds.min_by_key(|&it| strays(it).count()).unwrap_or_default();
    let Some((odd, place)) = strays(usual).next() else { return Ok(()) };
    Err(ReadError::new(place, ReadFault::MixedBlanks { odd: odd.into(), usual: usual.into() }))
}

/// Among letters, "0" may be the first of the digits 0-F. It is surely a blank only if the last
/// digit of 1-G is there too, or if it is the only blank and repeats in a row. It is surely a
/// digit if it repeats in no row, beside a blank that must be the only kind.
fn counts_from_zero(cells: &[Cell], shape: Shape) -> Result<bool, ReadError> {
    let is_zero = |cell: &&Cell| cell.blank() == Some("0");
    let Some(zero) = cells.iter().find(is_zero) else { return Ok(false) };
    let has_letters = cells.iter().any(|cell| matches!(cell.written, Written::Letter(_)));
    let has_last_digit = cells.iter().any(|cell| usize::from(cell.digit()) == shape.size());
    let is_only_blank = cells.iter().filter_map(Cell::blank).all(|blank| blank == "0");
    let repeats = cells.chunks(shape.size()).any(|row| row.iter().filter(is_zero).count() > 1);
    if !has_letters || has_last_digit || is_only_blank && repeats {
        return Ok(false);
    }
    let has_odd_blank = cells.iter().filter_map(Cell::blank).any(|it| !agree(it, "0"));
    let unclear = || ReadError::new(zero.place, ReadFault::HexadecimalZero);
    if has_odd_blank && !repeats { Ok(true) } else { Err(unclear()) }
}
