//! Words part an answer's cells into runs, and a run counts only if it is a grid or whole rows.

use sudoku::grid::symbols::plain_cells;
use sudoku::grid::{self, Grid};

use super::markup::undecorated;

/// The last full grid that keeps a puzzle's givens in a text, or else the last grid of its size.
/// The text is in lower case.
pub fn last_grid(text: &str, puzzle: &Grid) -> Option<Vec<u8>> {
    let size = puzzle.shape().size();
    if let Some(cells) = plain_cells(text.trim().as_bytes()).filter(|_| size == 9) {
        return Some(cells.into());
    }
    let mut grids = Grids {
        givens: puzzle.cells(),
        size,
        rows: Vec::new(),
        labelled: 0,
        labels_end_rows: false,
        last: None,
        last_kept: None,
    };
    let (text, mut run) = (undecorated(text), Vec::new());
    for line in text.lines() {
        let is_part = |symbol: char| symbol.is_alphanumeric() || matches!(symbol, '.' | '_' | '?');
        let bare = without_row_word(line);
        let tokens: Vec<_> = bare.split(|it| !is_part(it)).filter(|it| !it.is_empty()).collect();
        // Indented JSON has a cell on each line.
        let is_lone_cell =
            matches!(tokens[..], [token] if token.len() <= 1 + usize::from(size > 9));
        if !is_lone_cell {
            grids.add(&mut run);
        }
        if let Some(row) = grids.labelled_row(&tokens, bare.len() < line.len()) {
            grids.add_labelled(row);
            continue;
        }
        for token in tokens {
            if token.chars().all(|symbol| grids.digit(symbol).is_some()) {
                run.push(token);
            } else {
                grids.add(&mut run);
                // Keys such as `"row2":` stand between the rows of one grid.
                if !is_row_key(token) {
                    grids.end_rows();
                }
            }
        }
        if !is_lone_cell {
            grids.add(&mut run);
        }
    }
    grids.add(&mut run);
    grids.end_rows();
    grids.last_kept.or(grids.last)
}

struct Grids<'a> {
    givens: &'a [u8],
    size: usize,
    /// The cells of the rows since the last word.
    rows: Vec<u8>,
    /// How many of them had labels.
    labelled: usize,
    /// Whether the first of those had its number on the right.
    labels_end_rows: bool,
    last: Option<Vec<u8>>,
    /// Rows or columns that check an answer may come after it, and are no answer.
    last_kept: Option<Vec<u8>>,
}

impl Grids<'_> {
    /// Ends a run of cells.
    fn add(&mut self, run: &mut Vec<&str>) {
        if run.is_empty() {
            return;
        }
        let cells = self.whole_rows(run);
        run.clear();
        if cells.len() >= self.givens.len() {
            self.end_rows();
        }
        self.rows.extend(cells);
    }

    /// Where rows have labels, a line that counts is the columns' labels.
    fn add_labelled(&mut self, row: Vec<u8>) {
        let counts_from = |first: u8| self.rows.iter().copied().eq((first..).take(self.size));
        if (counts_from(0) || counts_from(1)) && self.labelled == 0 {
            self.rows.clear();
        }
        self.labelled += 1;
        self.rows.extend(row);
    }

    /// Rows to spare, at either end, are labels or working. The givens show which they are.
    fn end_rows(&mut self) {
        let count = self.givens.len();
        if let Some(latest) = self.rows.len().checked_sub(count) {
            let kept = |grid: &&[u8]| {
                grid.iter().zip(self.givens).filter(|&(a, b)| a == b && *b != 0).count()
            };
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
        self.labelled = 0;
    }

    fn digit(&self, symbol: char) -> Option<u8> {
        let radix = self.size.max(9) as u32 + 1;
        if matches!(symbol, '.' | '_' | '?' | 'x') {
            Some(0)
        } else {
            symbol.to_digit(radix).map(|digit| digit as u8)
        }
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
        let is_label = |token: &str| {
            let label = token.strip_suffix('.').unwrap_or(token);
            label.len() == 1 && label != "_"
                || label.len() == 2 && has_tens && label.parse::<u8>().is_ok()
        };
        if let Some(whole) = self.row(tokens) {
            return had_word.then_some(whole);
        }
        let (first, last) = (*tokens.first()?, *tokens.last()?);
        if tokens.len() == self.size && last.len() > 1 && last.ends_with('.') {
            // A row and a full stop.
            return None;
        }
        if self.labelled == 0 {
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

    /// The cells of a run that is one row or more, apart from a full stop.
    fn whole_rows(&self, run: &[&str]) -> Vec<u8> {
        let count = self.givens.len();
        let is_grid = |token: &&&str| {
            token.len() == count || token.len() == count + 1 && token.ends_with('.')
        };
        let grid = run.iter().rfind(is_grid).map(|token| [&token[..count]]);
        let mut cells = self.cells(grid.as_ref().map_or(run, |grid| grid)).unwrap_or_default();
        match (cells.len() % self.size, run) {
            (0, _) => {}
            (1, [.., end]) if end.len() > 1 && end.ends_with('.') => {
                cells.truncate(cells.len() - 1)
            }
            _ => cells.clear(),
        }
        cells
    }
}

fn is_row_key(token: &str) -> bool {
    let number = token.strip_prefix("row").or(token.strip_prefix('r'));
    number.is_some_and(|it| it.trim_start_matches('_').parse::<u8>().is_ok())
}

/// Without a start such as `row 3:` or `r3`.
fn without_row_word(line: &str) -> &str {
    let start = line.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '.');
    let Some(rest) = start.strip_prefix("row").or(start.strip_prefix('r')) else { return line };
    let label = rest.trim_start_matches([' ', '_']);
    let length = label.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(0);
    let is_label = length == 1 || length == 2 && label[..2].parse::<u8>().is_ok();
    if is_label { label[length..].strip_prefix(". ").unwrap_or(&label[length..]) } else { line }
}
