//! Lists with a puzzle on each line, among hashes, ratings, names, its solution or its rules.

use sudoku::grid::Shape;

use super::{lookalike, statements};
use crate::entry::{Entry, Rank};
use crate::error::{ReadError, ReadFault};
use crate::forms::layout::Labels;
use crate::span::Span;
use crate::words::roles;

/// A token that is, or once was, a grid or a layout.
pub struct Found<'a> {
    pub span: Span<'a>,
    /// Which token of its line it is.
    index: usize,
    pub entry: Entry,
}

pub fn grids_among<'a>(tokens: &[Span<'a>], shape: Shape) -> Vec<Found<'a>> {
    let mut found = Vec::new();
    for (index, &token) in tokens.iter().enumerate().filter(|(_, token)| token.len() > 1) {
        let read = |span| Some(Found { span, index, entry: lookalike::read(span, shape)? });
        found.extend(pieces(token, shape).into_iter().flatten().filter_map(read));
    }
    // A few digits among other words are a number, unless a layout shows them to be a small grid.
    if tokens.len() > 1 && found.iter().all(|it| it.entry.givens.is_some()) {
        let is_small = |it: &Found| {
            it.entry.grid().is_some_and(|it| it.shape() != shape && it.shape().size() < 6)
        };
        found.retain(|it| !is_small(it));
    }
    found
}

/// A layout, a comment or a link's next parameter may cling to its puzzle.
fn pieces(token: Span, shape: Shape) -> [Option<Span>; 2] {
    let count = shape.cell_count();
    let halves = (token.len() > count).then(|| [token.slice(0..count), token.from(count)]);
    match halves {
        Some([grid, rest]) if matches!(rest.chars[0], '#' | '&') => [Some(grid), None],
        Some(both)
            if token.len() == 2 * count
                && both.iter().any(|&it| Labels::of_tokens(&[it]).is_some()) =>
        {
            both.map(Some)
        }
        _ => [Some(token), None],
    }
}

/// What the lines so far have been like.
#[derive(Default)]
pub struct Listing {
    puzzles: u64,
    /// Those with a title right above them.
    titled: u64,
    /// Whether lines have held both a puzzle and its solution.
    has_solutions: bool,
}

impl Listing {
    #[inline]
    pub fn count(&mut self, is_titled: bool) {
        self.puzzles += 1;
        self.titled += u64::from(is_titled);
    }

    /// Whether prose right after a puzzle is a damaged entry, rather than the next one's title.
    pub fn is_out_of_place(&self, line: Span) -> bool {
        self.titled * 2 <= self.puzzles + 1
            && self.titled < self.puzzles
            && !roles::is_heading(line)
            && line.trim().len() > 3
    }

    /// A line's puzzle with its rules, as often as it stands there. An error is fatal.
    pub fn read(
        &mut self,
        line: Span,
        found: Vec<Found>,
        shape: Shape,
    ) -> Result<Vec<Entry>, ReadError> {
        let (mut grids, layouts): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|it| it.entry.givens.is_some());
        let (count, best) = (grids.len(), grids.iter().filter_map(|it| it.entry.rank(shape)).max());
        grids.retain(|it| it.entry.rank(shape) == best);
        grids.truncate(if grids.iter().all(|it| it.entry.grid().is_some()) { count } else { 1 });
        self.has_solutions |= best == Some(Rank::Puzzle) && grids.len() < count;
        let damage = |fault| Ok(vec![Entry::of_damage(fault, line.place)]);
        let layouts = layouts.into_iter().map(|it| it.entry);
        let Some(first) = grids.first() else { return Ok(Vec::from_iter(Entry::joined(layouts))) };
        if grids.iter().any(|it| it.entry.grid() != first.entry.grid()) {
            let columns = grids.iter().map(|it| it.index.to_string()).collect();
            let ambiguity = ReadError::new(line.place, ReadFault::AmbiguousColumns(columns));
            return if self.puzzles > 0 {
                damage(ReadFault::SeveralOnLine)
            } else {
                Err(ambiguity)
            };
        }
        let has_more = line.unquoted().len() > first.span.len();
        let starts_empty = line.starts_with(",") || line.starts_with(";");
        if count == 1
            && best == Some(Rank::Full)
            && (starts_empty || self.has_solutions && has_more)
        {
            return damage(ReadFault::MissingPuzzle);
        }
        let beside = has_more.then(|| statements::beside(line, first.span, shape)).flatten();
        let rules = Entry::joined(layouts.chain(beside));
        let is_table = count > 1 || line.position(|it| ",;\t".contains(it)).is_some();
        let with_rules = |Found { span, entry, .. }| {
            let mut entry = if is_table { lookalike::unless_rounded(entry, span) } else { entry };
            rules.iter().for_each(|rules| entry.add(rules.clone()));
            entry
        };
        Ok(grids.into_iter().map(with_rules).collect())
    }
}
