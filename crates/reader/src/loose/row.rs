//! Telling a row of cells from a ruled line or a title, and cutting it into cells.

use sudoku::grid::Shape;

use crate::cells::{Blank, Cell, is_symbol, read_cells};
use crate::error::{Place, ReadError};
use crate::lookalike::lookalikes;
use crate::span::{Span, is_blank_word};

/// What a line, or a bracketed part of one, may be: a row or a whole grid, intact or not.
pub struct CellRun {
    pub place: Place,
    pub cells: Result<Vec<Cell>, ReadError>,
    /// Whether this may be no row at all. The rows around it decide.
    pub is_doubtful: bool,
    /// Whether it is a spreadsheet row with a spare delimiter at its end.
    pub is_padded: bool,
}

impl CellRun {
    /// Reads tokens, or returns `None` if they are prose.
    pub fn from_tokens(tokens: &[Span], shape: Shape) -> Option<Self> {
        let place = tokens.first()?.place;
        if !looks_like_cells(tokens, shape) {
            return None;
        }
        let cells = read_cells(tokens, place, shape);
        let is_doubtful = cells
            .as_ref()
            .is_ok_and(|cells| cells.iter().all(|cell| cell.blank() == Some(Blank::DASH)));
        Some(Self { place, cells, is_doubtful, is_padded: false })
    }

    /// Whether a line is a row or a grid with nothing wrong in it.
    pub fn is_intact(line: Span, shape: Shape) -> bool {
        let cells = Self::from_line(line, shape).and_then(|run| run.cells.ok());
        cells.is_some_and(|cells| cells.iter().all(Cell::is_good))
    }

    /// Reads a line with no brackets, or returns `None` if it is prose.
    pub fn from_line(line: Span, shape: Shape) -> Option<Self> {
        let Some(mut fields) = sheet_fields(line, shape).or_else(|| drawn_fields(line, shape))
        else {
            return Self::from_tokens(&line.tokens(), shape)
                .filter(|_| !is_date_or_number(line.unquoted(), shape));
        };
        let is_padded = fields.len() == shape.size() + 1;
        fields.pop_if(|_| is_padded);
        let filled: Vec<_> = fields.iter().filter(|field| !field.is_empty()).collect();
        let is_title =
            matches!(filled[..], [only] if only.len() > 2 && only.chars[0].is_alphabetic());
        if is_title || !looks_like_cells(&fields, shape) {
            return None;
        }
        let cells: Vec<_> = fields.iter().map(|&field| Cell::from_token(field, shape)).collect();
        let counts_from =
            |first: char| fields.iter().zip(first..).all(|(field, count)| field.chars == [count]);
        // An empty row may stand between two sheets, and one that counts may be a header.
        let is_empty = filled.is_empty() && !line.chars.contains(&'|');
        let is_doubtful = is_empty
            || counts_from('0')
            || counts_from('1')
            || cells.iter().all(|cell| cell.blank() == Some(Blank::DASH));
        Some(Self { place: line.place, cells: Ok(cells), is_doubtful, is_padded })
    }
}

/// Whether a line is only the ruling of a drawn grid. A row's worth of dashes may be blanks.
pub fn is_rule(line: Span, shape: Shape) -> bool {
    // No ruling has a digit, and a note starts with a word.
    if line.chars.iter().find(|it| it.is_alphanumeric()).is_some_and(char::is_ascii_digit) {
        return false;
    }
    let line = without_note(line, shape);
    let count = |stroke: char| line.chars.iter().filter(|&&character| character == stroke).count();
    let is_ruling = line.chars.iter().all(|&character| "-=+|!*:.'~_ \t".contains(character));
    let strokes = count('-') + count('=') + count('~');
    let could_be_row = count('-') == shape.size() && strokes + count('+') == shape.size();
    let is_banner = !line.trim().is_empty()
        && [count('_'), count('*')]
            .iter()
            .any(|&count| count == line.trim().len() && count != shape.size());
    is_ruling && (strokes >= 3 && strokes > count('.') && !could_be_row || is_banner)
}

/// A drawn line without the words beside it, as in `+---+---+ (hard)` or `| 2 . . |  by Ann`.
pub fn without_note(line: Span, shape: Shape) -> Span {
    let is_drawn = line.trim().chars.first().is_some_and(|first| "+|-=*".contains(*first));
    let is_word = |run: &Span| {
        run.len() > 2 && !is_blank_word(*run) && !run.chars.iter().all(|&c| is_symbol(c, shape))
    };
    let word = line.runs(char::is_alphabetic).find(is_word);
    let Some(word) = word.filter(|_| !line.chars.contains(&'\n')) else { return line };
    let before = line.slice(0..line.offset_of(word)).trim();
    let drawing = match before.chars {
        [.., ' ', '(' | '[']
            if line.trim().chars.last().is_some_and(|last| ")]".contains(*last)) =>
        {
            before.slice(0..before.len() - 1)
        }
        [.., '+' | '|' | '-' | '=' | '*'] if is_drawn => before,
        _ => return line,
    };
    let note = line.from(line.offset_of(word));
    let is_note = drawing.len() > shape.size()
        && lookalikes(&note.tokens(), shape).is_empty()
        && !note.chars.contains(&'|');
    if is_note { drawing } else { line }
}

fn looks_like_cells(tokens: &[Span], shape: Shape) -> bool {
    let (mut symbols, mut others) = (0, 0);
    for &token in tokens {
        if is_blank_word(token) || matches!(token.chars, ['+', '1'..='9']) {
            symbols += 1;
        } else {
            let count =
                token.chars.iter().filter(|&&character| is_symbol(character, shape)).count();
            symbols += count;
            others += token.len() - count;
        }
    }
    let starts_with_word = tokens.first().is_some_and(|first| {
        first.len() > 1
            && first.chars[..2]
                .iter()
                .all(|&character| character.is_alphabetic() && !is_symbol(character, shape))
    });
    let is_wordy = starts_with_word
        && !is_blank_word(tokens[0])
        && (others > 4 || symbols < shape.size() || tokens.len() < shape.size());
    symbols > 2 * others && symbols >= (shape.size() / 2).max(3) && !is_wordy
}

/// A heading such as `12.` or `2009-09-16`.
fn is_date_or_number(line: Span, shape: Shape) -> bool {
    let numbers: Vec<_> =
        line.runs(|character| character.is_ascii_digit()).map(Span::len).collect();
    let marks: Vec<_> = line.chars.iter().filter(|character| !character.is_ascii_digit()).collect();
    let is_date = matches!(numbers[..], [4, 2, 2, ..] | [1 | 2, 1 | 2, 4, ..])
        && matches!(marks[..], [a @ ('-' | '/' | '.'), b, ..] if a == b);
    is_date && (line.len() == 10 || line.chars.contains(&'/') || line.chars.contains(&':'))
        || numbers.len() == 1 && line.len() < 4.min(shape.size())
}

/// The cells of a spreadsheet row, where an empty field is a blank.
fn sheet_fields<'a>(line: Span<'a>, shape: Shape) -> Option<Vec<Span<'a>>> {
    ['\t', ';', ','].into_iter().find_map(|delimiter| {
        let fields: Vec<_> = line.split(delimiter).into_iter().map(Span::unquoted).collect();
        let is_whole = fields.len() == shape.size() || fields.len() == shape.cell_count();
        let is_padded = fields.len() == shape.size() + 1 && fields[shape.size()].is_empty();
        (is_whole || is_padded).then_some(fields)
    })
}

/// The cells of a drawn row, where a space is a blank: `| 5 | 3 |   |` or `| 5 3   |`.
fn drawn_fields<'a>(line: Span<'a>, shape: Shape) -> Option<Vec<Span<'a>>> {
    let mut parts = line.trim().split('|');
    if parts.len() < 3 || !parts.remove(0).is_empty() || !parts.pop()?.is_empty() {
        return None;
    }
    // Double bars mark the edges of boxes.
    parts.retain(|part| !part.is_empty());
    if parts.len() == shape.size() {
        return Some(parts.into_iter().map(Span::trim).collect());
    }
    let width = shape.box_cols();
    let is_spaced = |part: &Span| {
        part.len() == 2 * width + 1
            && part.chars.iter().step_by(2).all(|&character| character == ' ')
    };
    (parts.len() == shape.box_rows() && parts.iter().all(is_spaced)).then(|| {
        parts
            .iter()
            .flat_map(|part| (0..width).map(|col| part.slice(2 * col + 1..2 * col + 2).trim()))
            .collect()
    })
}
