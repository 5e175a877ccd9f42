//! The last 9x9 grid in an answer written as free text, with prose, tags, Markdown or LaTeX around it.
//!
//! The reader's rule does not suit this: it leaves solutions out, and reports whatever is damaged.
//! Here words part the cells into runs, and a run counts only if it is a whole grid or whole rows.

use super::bytes::plain;
use crate::grid::Cells;

/// The last grid in a text, if it has one.
pub fn last_grid(text: &str) -> Option<Cells> {
    let (mut grids, mut run) = (Grids::default(), Vec::new());
    let text = undecorated(text);
    for line in text.lines() {
        let is_part = |symbol: char| symbol.is_alphanumeric() || "._?".contains(symbol);
        let tokens: Vec<_> = without_row_label(line)
            .split(|symbol| !is_part(symbol))
            .filter(|token| !token.is_empty())
            .collect();
        // Indented JSON has a cell on each line.
        let is_lone_cell = matches!(tokens[..], [token] if token.len() == 1);
        if !is_lone_cell {
            grids.add(&mut run);
        }
        for token in tokens {
            if token.chars().all(|symbol| digit(symbol).is_some()) {
                run.push(token);
            } else {
                grids.add(&mut run);
                grids.rows.clear();
            }
        }
        if !is_lone_cell {
            grids.add(&mut run);
        }
    }
    grids.add(&mut run);
    grids.last
}

#[derive(Default)]
struct Grids {
    /// The cells of the rows since the last word.
    rows: Vec<u8>,
    last: Option<Cells>,
}

impl Grids {
    /// Ends a run of cells.
    fn add(&mut self, run: &mut Vec<&str>) {
        let cells = whole_rows(&std::mem::take(run));
        if cells.len() >= 81 {
            self.rows.clear();
        }
        self.rows.extend(cells);
        // A row more at the start is a header, such as the columns' numbers.
        if self.rows.len() >= 81 && self.rows.len() % 81 <= 9 {
            let has_header = self.rows.len() % 81 == 9 && self.rows[..9].iter().copied().eq(1..=9);
            if has_header || self.rows.len().is_multiple_of(81) {
                self.last = self.rows.last_chunk().copied();
            }
        }
    }
}

fn digit(symbol: char) -> Option<u8> {
    if "._?xX".contains(symbol) { Some(0) } else { symbol.to_digit(10).map(|digit| digit as u8) }
}

/// The cells of a run that is one row or more, apart from a full stop or a row's number.
fn whole_rows(run: &[&str]) -> Vec<u8> {
    let cells = |text: &str| text.chars().filter_map(digit).collect::<Vec<_>>();
    let is_grid = |token: &&&str| token.len() == 81 || token.len() == 82 && token.ends_with('.');
    if let Some(token) = run.iter().rfind(is_grid) {
        return cells(&token[..81]);
    }
    let all = run.concat();
    match (all.len(), run) {
        (length, _) if length % 9 == 0 => cells(&all),
        // "1. 534678912"
        (11, [number, ..]) if number.len() == 2 && number.ends_with('.') => cells(&all[2..]),
        (length, [.., end]) if length % 9 == 1 && end.len() > 1 && end.ends_with('.') => {
            cells(&all[..length - 1])
        }
        (10, [number, ..]) if number.len() == 1 => cells(&all[1..]),
        _ => Vec::new(),
    }
}

/// Without a start such as `Row 3:` or `r3`.
fn without_row_label(line: &str) -> &str {
    let start = line.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '.');
    let after_word =
        ["Row", "row", "ROW", "R", "r"].iter().find_map(|word| start.strip_prefix(word));
    let after_number =
        after_word.and_then(|rest| rest.trim_start().strip_prefix(|c: char| c.is_ascii_digit()));
    after_number.filter(|rest| rest.starts_with([':', ' ', '*', '|', ')'])).unwrap_or(line)
}

/// With spaces for tags and LaTeX's commands, and line breaks where those stand for one.
fn undecorated(text: &str) -> String {
    let (mut bare, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.find(['<', '\\']) {
        bare.extend(rest[..at].chars().map(plain));
        let after = &rest[at + 1..];
        let (length, stand_in) = if rest[at..].starts_with('<') {
            let name = after.strip_prefix('/').unwrap_or(after);
            let is_tag = name.starts_with(|c: char| c.is_ascii_alphabetic());
            let end = after.bytes().take(200).position(|byte| b"<>\n".contains(&byte));
            let end = end.filter(|&end| is_tag && after[end..].starts_with('>'));
            let is_in_row = ["td", "th", "b>", "i>", "strong", "span", "cell"]
                .iter()
                .any(|it| name.starts_with(it));
            end.map_or((0, ' '), |end| (end + 1, if is_in_row { ' ' } else { '\n' }))
        } else {
            match after.bytes().take_while(u8::is_ascii_alphabetic).count() {
                0 if after.starts_with('\\') => (1, '\n'),
                1 if after.starts_with('n') => (1, '\n'),
                letters => (letters, ' '),
            }
        };
        bare.push(stand_in);
        rest = &after[length..];
    }
    bare.extend(rest.chars().map(plain));
    bare
}
