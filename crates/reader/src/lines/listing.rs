//! Lists with a puzzle on each line, among hashes, ratings, names, its solution or its rules.

use sudoku::grid::{Grid, Shape};

use super::{lookalike, statements};
use crate::entry::{Entry, Held, Rank, choose};
use crate::error::ReadFault;
use crate::forms::Labels;
use crate::span::Span;
use crate::words::roles;

/// The tokens that are, or once were, a grid or a layout.
pub fn grids_among(tokens: &[Span], shape: Shape) -> Vec<Held> {
    let (mut found, count) = (Vec::new(), shape.cell_count());
    let is_layout = |half: &Span| half.len() == count && Labels::of_tokens(&[*half]).is_some();
    for (at, &token) in tokens.iter().enumerate().filter(|(_, token)| token.len() > 1) {
        // A layout, a comment or a link's next parameter may cling to its puzzle.
        let halves = (token.len() > count).then(|| [token.slice(0..count), token.from(count)]);
        let pieces = match &halves {
            Some(both) if matches!(both[1].chars[0], '#' | '&') => &both[..1],
            Some(both) if both.iter().any(is_layout) && token.len() == 2 * count => both,
            _ => &[token][..],
        };
        let entries = pieces.iter().filter_map(|&piece| lookalike::read(piece, shape));
        found.extend(entries.map(|entry| Held::new(entry, at, false, shape)));
    }
    // A few digits among other words are a number, unless a layout shows them to be a small grid.
    let is_small = |grid: &Grid| grid.shape() != shape && grid.shape().size() < 6;
    if tokens.len() > 1 && found.iter().all(|it| it.entry.givens.is_some()) {
        found.retain(|it| !it.entry.grid().is_some_and(is_small));
    }
    found
}

/// What the lines so far have been like.
#[derive(Default)]
pub struct Listing {
    puzzles: u64,
    /// Those with a title right above them.
    titled: u64,
    /// Whether lines have held both a puzzle and its solution.
    has_solutions: bool,
    /// Whether a line has had only the name of a column, so that the list has no titles.
    pub is_column: bool,
}

impl Listing {
    pub fn count(&mut self, is_titled: bool) {
        self.puzzles += 1;
        self.titled += u64::from(is_titled);
    }

    /// Whether prose right after a puzzle is a damaged entry, rather than the next one's title.
    pub fn is_out_of_place(&self, line: Span) -> bool {
        let are_untitled = self.titled * 2 <= self.puzzles + 1 && self.titled < self.puzzles;
        (are_untitled || self.is_column)
            && !roles::is_heading(line)
            && (line.trim().len() > 3 || line.contains(','))
    }

    /// A line's puzzle with its rules, as often as it stands there.
    pub fn read(
        &mut self,
        line: Span,
        tokens: &[Span],
        mut grids: Vec<Held>,
        shape: Shape,
    ) -> Vec<Entry> {
        let layouts = grids.extract_if(.., |it| it.entry.givens.is_none()).map(|it| it.entry);
        let (layout, count) = (Entry::joined(layouts), grids.len());
        choose(&mut grids, true);
        let Some(first) = grids.first() else { return Vec::from_iter(layout) };
        self.has_solutions |= first.rank == Rank::Puzzle && grids.len() < count;
        let (token, damage) = (tokens[first.at], |fault| vec![Entry::of_damage(fault, line.place)]);
        let has_more = line.unquoted().len() > shape.cell_count().min(token.len());
        let is_empty = |it: &Span| it.is_empty() && it.place < token.place;
        let has_gap = || [',', ';'].iter().any(|&it| line.split(it).iter().any(is_empty));
        if grids.iter().any(|it| it.entry.grid() != first.entry.grid()) {
            let columns =
                ReadFault::AmbiguousColumns(grids.iter().map(|it| it.at.to_string()).collect());
            return damage(if self.puzzles > 0 { ReadFault::SeveralOnLine } else { columns });
        } else if count == 1
            && first.rank == Rank::Full
            && (self.has_solutions && has_more || has_gap())
        {
            return damage(ReadFault::MissingPuzzle);
        }
        let beside = has_more.then(|| statements::beside(line, token, shape)).flatten();
        let rules = Entry::joined(layout.into_iter().chain(beside));
        let is_table = count > 1 || line.position(|it| matches!(it, ',' | ';' | '\t')).is_some();
        let with_rules = |Held { entry, .. }| {
            let entry = if is_table { lookalike::unless_rounded(entry, token) } else { entry };
            Entry::joined([entry].into_iter().chain(rules.clone()))
        };
        grids.into_iter().filter_map(with_rules).collect()
    }
}
