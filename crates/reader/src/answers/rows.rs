//! Words part an answer's cells into runs, and a run counts only if it is a grid or whole rows.

use sudoku::grid::symbols::plain_cells;
use sudoku::grid::{self, Grid};

use crate::span::plain;

/// The last full grid that keeps a puzzle's givens in a text, or else the last grid of its size.
/// The text is in lower case.
pub fn last_grid(text: &str, puzzle: &Grid) -> Option<Vec<u8>> {
    let size = puzzle.shape().size();
    if let Some(cells) = plain_cells(text.trim().as_bytes()).filter(|_| size == 9) {
        return Some(cells.into());
    }
    let (text, mut follows_lone_cell) = (undecorated(text), false);
    let mut grids = Grids { givens: puzzle.cells(), size, ..Grids::default() };
    for line in text.lines() {
        let is_part = |symbol: char| symbol.is_alphanumeric() || matches!(symbol, '.' | '_' | '?');
        let bare = without_row_word(line);
        let tokens: Vec<_> = bare.split(|it| !is_part(it)).filter(|it| !it.is_empty()).collect();
        // Indented JSON has a cell on each line.
        let is_lone = matches!(tokens[..], [token] if token.len() <= 1 + usize::from(size > 9));
        if !(std::mem::replace(&mut follows_lone_cell, is_lone) && is_lone) {
            grids.end_run();
        }
        match grids.labelled_row(&tokens, bare.len() < line.len()) {
            Some(row) => grids.add_labelled(row),
            None => tokens.into_iter().for_each(|token| grids.add(token)),
        }
    }
    grids.end_run();
    grids.end_rows();
    grids.last_kept.or(grids.last)
}

#[derive(Default)]
struct Grids<'a> {
    givens: &'a [u8],
    size: usize,
    /// The tokens since the last word or line end.
    run: Vec<&'a str>,
    /// The cells of the rows since the last word.
    rows: Vec<u8>,
    /// Whether any of them had a label.
    has_labels: bool,
    /// Whether the first of those had its number on the right.
    labels_end_rows: bool,
    last: Option<Vec<u8>>,
    /// Rows or columns that check an answer may come after it, and are no answer.
    last_kept: Option<Vec<u8>>,
}

impl<'a> Grids<'a> {
    fn add(&mut self, token: &'a str) {
        if token.chars().all(|symbol| self.digit(symbol).is_some()) {
            return self.run.push(token);
        }
        self.end_run();
        // Keys such as `"row2":` stand between the rows of one grid.
        let number = token.strip_prefix("row").or(token.strip_prefix('r'));
        if number.is_none_or(|it| it.trim_start_matches('_').parse::<u8>().is_err()) {
            self.end_rows();
        }
    }

    /// A run counts if it is one row or more, apart from a full stop.
    fn end_run(&mut self) {
        let count = self.givens.len();
        let is_grid = |it: &&&str| it.len() == count || it.len() == count + 1 && it.ends_with('.');
        let grid = self.run.iter().rfind(is_grid).map(|token| [&token[..count]]);
        let tokens = grid.as_ref().map_or(&self.run[..], |grid| grid);
        let mut cells = self.cells(tokens).unwrap_or_default();
        let has_stop = self.run.last().is_some_and(|end| end.len() > 1 && end.ends_with('.'));
        let spare = cells.len() % self.size;
        cells.truncate(if spare <= usize::from(has_stop) { cells.len() - spare } else { 0 });
        self.run.clear();
        if cells.len() >= count {
            self.end_rows();
        }
        self.rows.extend(cells);
    }

    /// Where rows have labels, a line that counts is the columns' labels.
    fn add_labelled(&mut self, row: Vec<u8>) {
        let counts_from = |first: u8| self.rows.iter().copied().eq((first..).take(self.size));
        if (counts_from(0) || counts_from(1)) && !self.has_labels {
            self.rows.clear();
        }
        self.has_labels = true;
        self.rows.extend(row);
    }

    /// Rows to spare, at either end, are labels or working. The givens show which they are.
    fn end_rows(&mut self) {
        let count = self.givens.len();
        if let Some(latest) = self.rows.len().checked_sub(count) {
            let is_given = |&(cell, given): &(&u8, &u8)| cell == given && *given != 0;
            let kept = |grid: &&[u8]| grid.iter().zip(self.givens).filter(is_given).count();
            let is_kept = |grid: &&[u8]| !grid.contains(&0) && grid::is_kept(self.givens, grid);
            let all = self.rows.windows(count).step_by(self.size);
            // With few givens, rows of two grids could pass for one.
            let whole =
                self.rows.chunks_exact(count).rfind(is_kept).or_else(|| all.rev().find(is_kept));
            self.last_kept = whole.map(<[u8]>::to_vec).or(self.last_kept.take());
            let windows = self.rows[latest - latest % count..].windows(count).step_by(self.size);
            self.last = windows.max_by_key(kept).map(<[u8]>::to_vec);
        }
        self.rows.clear();
        self.has_labels = false;
    }

    fn digit(&self, symbol: char) -> Option<u8> {
        let radix = self.size.max(9) as u32 + 1;
        let is_blank = matches!(symbol, '.' | '_' | '?' | 'x');
        if is_blank { Some(0) } else { symbol.to_digit(radix).map(|digit| digit as u8) }
    }

    /// A character for each cell or, above 9x9, perhaps a number.
    fn cells(&self, tokens: &[&str]) -> Option<Vec<u8>> {
        if self.size > 9 && tokens.len() >= self.size && tokens.iter().all(|it| it.len() <= 3) {
            let cell = |token: &&str| {
                let number = token.strip_suffix('.').unwrap_or(token).parse().ok();
                number.or_else(|| self.digit(token.chars().next()?))
            };
            return tokens.iter().map(cell).collect();
        }
        tokens.iter().flat_map(|token| token.chars()).map(|symbol| self.digit(symbol)).collect()
    }

    /// The cells of a line that is one row, with a label before it, after it, or both.
    fn labelled_row(&mut self, tokens: &[&str], had_word: bool) -> Option<Vec<u8>> {
        let has_tens = self.size > 9;
        let is_label = |it: &str| is_label(it.strip_suffix('.').unwrap_or(it), has_tens);
        if let Some(whole) = self.row(tokens) {
            return had_word.then_some(whole);
        }
        let (first, last) = (*tokens.first()?, *tokens.last()?);
        if tokens.len() == self.size && last.len() > 1 && last.ends_with('.') {
            // A row and a full stop.
            return None;
        }
        if !self.has_labels {
            self.labels_end_rows =
                last == "1" && !first.starts_with(['0', '1']) && self.cells(&[first]).is_some();
        }
        let ends_in_label =
            is_label(last) && (self.labels_end_rows || self.cells(&[last]).is_none());
        let (after_first, before_last) = (&tokens[1..], &tokens[..tokens.len() - 1]);
        let between = after_first.split_last().filter(|_| first == last && is_label(first));
        (between.and_then(|(_, between)| self.row(between)))
            .or_else(|| self.row(before_last).filter(|_| ends_in_label))
            .or_else(|| self.row(after_first).filter(|_| is_label(first)))
    }

    fn row(&self, tokens: &[&str]) -> Option<Vec<u8>> {
        self.cells(tokens).filter(|cells| cells.len() == self.size)
    }
}

/// Without a start such as `row 3:` or `r3`.
fn without_row_word(line: &str) -> &str {
    let start = line.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '.');
    let Some(rest) = start.strip_prefix("row").or(start.strip_prefix('r')) else { return line };
    let label = rest.trim_start_matches([' ', '_']);
    let length = label.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(0);
    let (label, cells) = label.split_at(length);
    if is_label(label, true) { cells.strip_prefix(". ").unwrap_or(cells) } else { line }
}

fn is_label(token: &str, has_tens: bool) -> bool {
    token.len() == 1 && token != "_" || token.len() == 2 && has_tens && token.parse::<u8>().is_ok()
}

/// With spaces for tags and LaTeX's commands, and line breaks where those stand for one.
fn undecorated(text: &str) -> String {
    const IN_ROW: [&str; 7] = ["td", "th", "b>", "i>", "strong", "span", "cell"];
    let (mut bare, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.find(['<', '\\']) {
        let after = &rest[at + 1..];
        let (length, is_break) = if rest[at..].starts_with('<') {
            let name = after.strip_prefix('/').unwrap_or(after);
            let is_tag = name.starts_with(|c: char| c.is_ascii_alphabetic());
            let end = after.bytes().take(200).position(|byte| b"<>\n".contains(&byte));
            let end = end.filter(|&end| is_tag && after[end..].starts_with('>'));
            end.map_or((0, false), |end| (end + 1, !IN_ROW.iter().any(|it| name.starts_with(it))))
        } else {
            let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
            if letters < 2 && after.starts_with(['\\', 'n']) { (1, true) } else { (letters, false) }
        };
        bare.extend(rest[..at].chars().map(plain).chain([if is_break { '\n' } else { ' ' }]));
        rest = &after[length..];
    }
    bare.extend(rest.chars().map(plain));
    bare
}
