//! Telling a row of cells from a ruled line or a title, and cutting it into cells.

use sudoku::grid::Shape;

use super::lookalike;
use crate::entry::{Entry, Gap};
use crate::error::{Place, ReadError, ReadFault};
use crate::forms::cells::{Cell, is_symbol, read_cells, to_grid};
use crate::forms::labels::{labels_in_row, repeats};
use crate::forms::marks;
use crate::span::{Span, Text, is_blank_word, is_misencoded};
use crate::words::Role;

/// What a line, or a bracketed part of one, may be: a row or a whole grid, intact or not.
pub struct Row {
    pub place: Place,
    /// Its text, or its tokens with spaces between.
    pub text: Text,
    /// `None` if it is only labels, which may be a word, or a row of a layout or of another size.
    pub cells: Option<Result<Vec<Cell>, ReadError>>,
    /// Whether this may be no row at all. The rows around it decide.
    pub is_doubtful: bool,
    /// Whether it is a spreadsheet row with a spare delimiter at its end.
    pub is_padded: bool,
    pub gap: Gap,
    pub role: Role,
}

impl Row {
    fn new(text: Text, cells: Option<Result<Vec<Cell>, ReadError>>) -> Self {
        let (place, gap, role) = (text.span().trim().place, Gap::default(), Role::Unmarked);
        let mut row = Self { place, text, cells, is_doubtful: false, is_padded: false, gap, role };
        row.is_doubtful = row.cells.is_none() || row.is_all_dashes();
        row
    }

    /// Reads the items of a list, or returns `None` if they are prose.
    pub fn of_items(items: &[Span], shape: Shape) -> Option<Self> {
        let mut text = Text::new("", items.first()?.place);
        for &item in items {
            text.push_str(&(if is_blank_word(item) { ".".into() } else { item.text() } + " "));
        }
        Self::of_tokens(items, text, shape)
    }

    fn of_tokens(tokens: &[Span], text: Text, shape: Shape) -> Option<Self> {
        let place = tokens.first()?.place;
        if marks::places_in_row(text.span()).is_some() {
            return Some(Self::new(text, None));
        } else if looks_like_cells(tokens, shape) {
            return Some(Self::new(text, Some(read_cells(tokens, place, shape))));
        }
        let labels = labels_in_row(text.span());
        let is_label = |it: &Span| it.len() <= 2 || it.len() <= 9 && !it.has_letters();
        let is_row =
            (4..=2 * Shape::MAX_SIZE).contains(&labels.len()) && labels.iter().all(is_label);
        is_row.then(|| Self::new(text, None))
    }

    /// Reads a line with no brackets, or returns `None` if it is prose.
    pub fn of_line(line: Span, shape: Shape) -> Option<Self> {
        let of_tokens = || {
            let row = Self::of_tokens(&line.tokens(), line.into(), shape);
            row.filter(|_| !is_date_or_number(line.unquoted(), shape))
        };
        let fields = sheet_fields(line, shape).or_else(|| drawn_fields(line, shape));
        let Some(mut fields) = fields else { return of_tokens() };
        let is_padded = fields.len() == shape.size() + 1;
        fields.pop_if(|_| is_padded);
        let filled: Vec<_> = fields.iter().filter(|field| !field.is_empty()).collect();
        let is_title =
            matches!(filled[..], [only] if only.len() > 2 && only.chars[0].is_alphabetic());
        if is_title || !looks_like_cells(&fields, shape) {
            return of_tokens().filter(|row| row.cells.is_none() && !is_title);
        }
        let cells: Vec<_> = fields.iter().map(|&field| Cell::from_token(field, shape)).collect();
        let counts = |first| fields.iter().zip(first..).all(|(it, count)| it.chars == [count]);
        // An empty row may stand between two sheets, and one that counts may be a header.
        let is_empty = filled.is_empty() && !line.chars.contains(&'|');
        let row = Self::new(line.into(), Some(Ok(cells)));
        let is_doubtful = row.is_doubtful || is_empty || ['0', '1'].into_iter().any(counts);
        Some(Self { place: line.place, is_doubtful, is_padded, ..row })
    }

    pub fn damage(&self) -> Option<ReadError> {
        self.cells.as_ref()?.as_ref().err().cloned()
    }

    /// Whether it is a row or a grid of the expected size, with nothing wrong in it.
    pub fn is_intact(&self) -> bool {
        matches!(&self.cells, Some(Ok(cells)) if cells.iter().all(Cell::is_good))
    }

    /// What it is, if it is too long to be a row.
    pub fn whole_grid(&self, shape: Shape) -> Option<Entry> {
        let is_long = |error: &ReadError| matches!(*error.fault, ReadFault::CellCount { .. });
        let grid = match self.cells.as_ref()? {
            Ok(cells) => (cells.len() > shape.size()).then(|| to_grid(cells, shape))?,
            Err(error) => is_long(error).then(|| Err(error.clone()))?,
        };
        let other = grid.is_err().then(|| lookalike::square(&self.text.span().tokens(), shape));
        other.flatten().or_else(|| Some(Entry::of_grid(grid, self.place)))
    }

    /// Whether it is cells, or labels with more neighbours alike than a word has.
    pub fn is_sure_or_joined(&self) -> bool {
        self.cells.is_some()
            || repeats(&self.labels().iter().map(|it| it.chars).collect::<Vec<_>>(), 1) > 2
    }

    /// Its cells as they are written, whatever their number.
    pub fn labels(&self) -> Vec<Span<'_>> {
        let text = self.text.span().without_comment();
        marks::places_in_row(text).unwrap_or_else(|| labels_in_row(text))
    }

    /// Whether it is either blanks alone, or a ruled line.
    pub fn is_all_dashes(&self) -> bool {
        let text = self.text.span();
        text.contains('-') && text.tokens().iter().all(|token| token.all(|it| it == '-'))
    }
}

/// Whether a line is only the ruling of a drawn grid. A row's worth of dashes may be blanks.
pub fn is_ruled_line(line: Span, shape: Shape) -> bool {
    // No ruling has a digit, and a note is a word after some strokes.
    let first = line.position(char::is_alphanumeric);
    if first.is_some_and(|at| at == 0 || line.chars[at].is_ascii_digit()) {
        return false;
    }
    let line = without_note(line, shape);
    let count = |stroke: char| line.count(|it| it == stroke);
    let strokes = count('-') + count('=') + count('~');
    let could_be_row = strokes > 3 && line.words().all(|word| word.is("-"))
        || count('-') == shape.size() && strokes + count('+') == shape.size();
    let length = Some(line.trim().len()).filter(|&it| it > 0 && it != shape.size());
    let is_banner = length.is_some_and(|it| it == count('_') || it == count('*'));
    line.all(|it| "-=+|!*:.'~_ \t".contains(it))
        && (strokes >= 3 && strokes > count('.') && !could_be_row || is_banner)
}

/// A drawn line without the words beside it, as in `+---+---+ (hard)` or `| 2 . . |  by Ann`.
pub fn without_note(line: Span, shape: Shape) -> Span {
    let is_drawn = line.trim().chars.first().is_some_and(|first| "+|-=*".contains(*first));
    let is_word =
        |it: &Span| it.len() > 2 && !is_blank_word(*it) && !it.all(|c| is_symbol(c, shape));
    let Some(word) = line.runs(char::is_alphabetic).find(is_word) else { return line };
    let at = line.offset_of(word);
    let (before, note) = (line.slice(0..at).trim(), line.from(at));
    let drawing = match (before.chars, note.trim().chars) {
        ([.., ' ', '(' | '['], [.., ')' | ']']) => before.slice(0..before.len() - 1),
        ([.., '+' | '|' | '-' | '=' | '*'], _) if is_drawn => before,
        _ => return line,
    };
    let has_grid = || note.tokens().iter().any(|&it| lookalike::read(it, shape).is_some());
    if drawing.len() > shape.size() && !note.contains('|') && !has_grid() { drawing } else { line }
}

fn looks_like_cells(tokens: &[Span], shape: Shape) -> bool {
    let is_cell = |token: Span| is_blank_word(token) || matches!(token.chars, ['+', '1'..='9']);
    let is_other = |it: char| !is_symbol(it, shape) && !is_misencoded(it);
    let symbols =
        tokens.iter().map(|&it| if is_cell(it) { 1 } else { it.count(|c| is_symbol(c, shape)) });
    let others = tokens.iter().filter(|&&it| !is_cell(it)).map(|it| it.count(is_other));
    let (symbols, others): (usize, usize) = (symbols.sum(), others.sum());
    let is_word =
        |it: &Span| it.len() > 1 && it.slice(0..2).all(|c| c.is_alphabetic() && is_other(c));
    let is_wordy = tokens.first().is_some_and(|&it| is_word(&it) && !is_cell(it))
        && (others > 4 || symbols.min(tokens.len()) < shape.size());
    // Most letters are symbols of the largest grids.
    let is_spelt = |it: &&Span| it.len() > 3 && it.slice(0..4).all(char::is_lowercase);
    let is_wordy = is_wordy || others > 0 && tokens.iter().filter(is_spelt).count() > 2;
    symbols > 2 * others && symbols >= (shape.size() / 2).max(3) && !is_wordy
}

/// A heading such as `12.` or `2009-09-16`.
fn is_date_or_number(line: Span, shape: Shape) -> bool {
    let numbers = || line.runs(|it| it.is_ascii_digit()).map(Span::len);
    let mut marks = line.chars.iter().filter(|it| !it.is_ascii_digit());
    let is_date = (line.len() == 10 || line.contains('/') || line.contains(':'))
        && matches!(Vec::from_iter(numbers())[..], [4, 2, 2, ..] | [1 | 2, 1 | 2, 4, ..])
        && marks.next().is_some_and(|first| "-/.".contains(*first) && marks.next() == Some(first));
    is_date || line.len() < 4.min(shape.size()) && numbers().count() == 1
}

/// The cells of a spreadsheet row, where an empty field is a blank.
fn sheet_fields<'a>(line: Span<'a>, shape: Shape) -> Option<Vec<Span<'a>>> {
    ['\t', ';', ','].into_iter().find_map(|delimiter| {
        (line.count(|it| it == delimiter) + 1 >= shape.size()).then_some(())?;
        let fields: Vec<_> = line.split(delimiter).into_iter().map(Span::unquoted).collect();
        let is_whole = fields.len() == shape.size() || fields.len() == shape.cell_count();
        let is_padded = fields.len() == shape.size() + 1 && fields[shape.size()].is_empty();
        (is_whole || is_padded).then_some(fields)
    })
}

/// The cells of a drawn row, where a space is a blank: `| 5 | 3 |   |`, `| 5 3   |` or `|53 |`.
fn drawn_fields<'a>(line: Span<'a>, shape: Shape) -> Option<Vec<Span<'a>>> {
    let line = Some(line.trim()).filter(|it| matches!(it.chars, ['|', .., '|']))?;
    let mut parts = line.split('|');
    // Double bars mark the edges of boxes.
    parts.retain(|part| !part.is_empty());
    if parts.len() == shape.size() {
        return Some(parts.into_iter().map(Span::trim).collect());
    }
    let width = shape.box_cols();
    let has_spaces = |part: &Span| part.chars.iter().step_by(2).all(|&it| it == ' ');
    let step = 1 + usize::from(parts.iter().all(|it| it.len() == 2 * width + 1 && has_spaces(it)));
    let fits =
        parts.len() == shape.box_rows() && (step == 2 || parts.iter().all(|it| it.len() == width));
    let cells =
        |part: Span<'a>| (1..=width).map(move |col| part.slice(step * col - 1..step * col).trim());
    fits.then(|| parts.into_iter().flat_map(cells).collect())
}
