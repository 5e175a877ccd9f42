//! The fields of a record, in any container: what each holds, and which are the puzzles.

use sudoku::grid::{Grid, Shape};

use crate::cells::read_grid;
use crate::error::{Place, ReadError, ReadFault};
use crate::labels::{self, Label, LabelledGrid};
use crate::lookalike::{Lookalike, PuzzleRank, extends, is_full, rank};
use crate::loose::Loose;
use crate::span::{Span, Text, is_blank_word};
use crate::variant_forms::link;

/// In a record with more grids than this, solutions are known only by their names.
const MOST_COMPARED: usize = 64;

pub type Grids = Vec<Result<Grid, ReadError>>;

pub struct Field {
    /// Its key or its column's name, or else its position.
    pub name: String,
    pub grids: Grids,
    /// Whether it is nothing but its grids, rather than prose with grids in it.
    is_bare: bool,
    /// Kept only if it has no grids, to say what it has instead.
    text: Option<Text>,
}

impl Field {
    pub fn of_grids(name: String, grids: Grids) -> Self {
        Self { name, grids, is_bare: true, text: None }
    }

    /// Text of any length, on any number of lines.
    pub fn of_text(name: String, text: Span, shape: Shape) -> Self {
        let text = text.unquoted();
        if link::has_code(text) && !text.chars.contains(&'\n') {
            let refusal = ReadError::new(text.place, ReadFault::VariantLink);
            return Self::of_grids(name, vec![Err(refusal)]);
        }
        let whole = Lookalike::judge(text, 0, shape).map(Lookalike::unless_rounded);
        let is_bare = whole.as_ref().is_some_and(|grid| grid.is_ok() || !text.has_letters());
        let is_settled = matches!(whole, Some(Ok(_)))
            || text.len() < shape.cell_count()
            || text.tokens().len() == 1;
        let mut grids = if is_settled { Vec::new() } else { Loose::read_all(text, shape) };
        let is_damaged = |grid: &Result<Grid, ReadError>| {
            grid.as_ref().is_err_and(|error| !matches!(*error.fault, ReadFault::Rule(_)))
        };
        if whole.is_some() && grids.iter().all(is_damaged) {
            // One damaged grid. Reading it by rows gives the better complaint, if it has rows.
            grids.truncate(usize::from(text.chars.contains(&'\n')));
        }
        if grids.is_empty() {
            grids.extend(whole);
        }
        Self { name, is_bare, text: grids.is_empty().then(|| text.into()), grids }
    }

    /// Its grids, or else the complaint that it should have held a puzzle.
    pub fn demand(self, record: Place, shape: Shape) -> Grids {
        if !self.grids.is_empty() {
            return self.grids;
        }
        let text = self.text.as_ref().map(Text::span).filter(|&text| !is_blank_word(text));
        vec![match text {
            None => Err(ReadError::new(record, ReadFault::MissingPuzzle)),
            Some(text) if text.has_letters() => {
                Err(ReadError::new(text.place, ReadFault::NotAPuzzle(text.excerpt())))
            }
            Some(text) => read_grid(&text.tokens(), text.place, shape),
        }]
    }

    pub fn rank(&self) -> Option<PuzzleRank> {
        self.grids.iter().map(rank).max()
    }

    pub fn has_good_grid(&self) -> bool {
        self.grids.iter().any(Result::is_ok)
    }

    pub fn is_empty(&self) -> bool {
        self.text.as_ref().is_some_and(|text| is_blank_word(text.span()))
    }

    /// Whether it is long enough to be what is left of a puzzle, and no count or word.
    fn is_remnant(&self) -> bool {
        self.text.as_ref().map(Text::span).is_some_and(|text| text.len() > 8 && !text.has_letters())
    }

    /// Whether each of its grids is the other field's with more filled in.
    pub fn extends(&self, other: &Self) -> bool {
        let pairs = self.grids.iter().zip(&other.grids);
        let mut pairs = pairs.filter_map(|(a, b)| a.as_ref().ok().zip(b.as_ref().ok())).peekable();
        self.grids.len() == other.grids.len()
            && pairs.peek().is_some()
            && pairs
                .all(|(later, earlier)| later != earlier && extends(later.cells(), earlier.cells()))
    }
}

/// Picks the puzzles out of a run of records, and learns which field holds them.
pub struct PuzzlePicker {
    shape: Shape,
    usual: Option<String>,
}

impl PuzzlePicker {
    pub fn new(shape: Shape) -> Self {
        Self { shape, usual: None }
    }

    /// Whether a record has shown which field holds the puzzles.
    pub fn has_learnt(&self) -> bool {
        self.usual.is_some()
    }

    pub fn is_usual(&self, field: &Field) -> bool {
        self.usual.as_ref() == Some(&field.name)
    }

    pub fn learn(&mut self, record: &[Field]) {
        let is_puzzle = |field: &&Field| {
            field.is_bare
                && field.rank() == Some(PuzzleRank::Puzzle)
                && !labels::is_solution_name(&field.name)
        };
        if self.usual.is_none() {
            let named = record.iter().filter(is_puzzle).find(|it| labels::is_puzzle_name(&it.name));
            self.usual = named.or(record.iter().find(is_puzzle)).map(|field| field.name.clone());
        }
    }

    /// Every grid of a record that is not a solution, or the complaint that its puzzle is missing.
    pub fn pick(&mut self, mut record: Vec<Field>, place: Place) -> Vec<LabelledGrid> {
        self.learn(&record);
        let is_usual = |field: &Field| self.is_usual(field);
        let is_expected = |field: &Field| is_usual(field) || labels::is_puzzle_name(&field.name);
        let holders: Vec<_> = record.iter().filter(|field| !field.grids.is_empty()).collect();
        let has_puzzle = |field: &&Field| {
            !labels::is_solution_name(&field.name)
                && field.rank().is_some_and(|rank| rank == PuzzleRank::Puzzle || is_expected(field))
        };
        if holders.iter().any(has_puzzle) {
            let is_wanted = |field: &Field| is_expected(field) || !is_companion(field, &holders);
            let wanted: Vec<_> = record.iter().map(is_wanted).collect();
            let kept = record.into_iter().zip(wanted).filter(|&(_, is_wanted)| is_wanted);
            return labelled(Label::Puzzle, kept.flat_map(|(field, _)| field.grids));
        }

        let has_grids = !holders.is_empty();
        let is_lacking = |field: &Field| {
            field.grids.is_empty()
                && (is_usual(field)
                    || labels::is_puzzle_word(&field.name)
                        && (field.is_empty()
                            || field.is_remnant()
                            || has_grids && field.text.is_some()))
        };
        if let Some(index) = record.iter().position(is_lacking) {
            return labelled(Label::Puzzle, record.swap_remove(index).demand(place, self.shape));
        }
        if self.has_learnt() && !has_grids {
            return vec![(Label::Puzzle, Err(ReadError::new(place, ReadFault::MissingPuzzle)))];
        }
        // Only full or damaged grids. Whether they solve anything is for the neighbours to show.
        let has_damage = record.iter().any(|field| field.rank() == Some(PuzzleRank::Damaged));
        let label_of = |field: &Field| {
            let is_beside_damage = has_damage && field.rank() == Some(PuzzleRank::Full);
            let is_marked = is_beside_damage || labels::is_solution_name(&field.name);
            if is_marked { Label::Solution } else { Label::Puzzle }
        };
        record.into_iter().flat_map(|field| labelled(label_of(&field), field.grids)).collect()
    }
}

/// Whether a field beside a puzzle is its solution, a player's progress, or a hash or the like.
fn is_companion(field: &Field, holders: &[&Field]) -> bool {
    let is_far_off = |grid: &Result<Grid, ReadError>| {
        grid.as_ref().is_err_and(|error| match *error.fault {
            ReadFault::CellCount { found, shape, .. } => {
                found.abs_diff(shape.cell_count()) > shape.size()
            }
            _ => matches!(
                *error.fault,
                ReadFault::Scientific(_) | ReadFault::RowLength { .. } | ReadFault::VariantLink
            ),
        })
    };
    let is_beside_damage = field.grids.iter().flatten().all(is_full)
        && field.rank() != Some(PuzzleRank::Damaged)
        && holders.iter().all(|other| other.rank() != Some(PuzzleRank::Puzzle));
    labels::is_solution_name(&field.name)
        || field.grids.iter().all(is_far_off)
        || is_beside_damage
        || holders.len() <= MOST_COMPARED && holders.iter().any(|other| field.extends(other))
}

pub fn labelled(
    label: Label,
    grids: impl IntoIterator<Item = Result<Grid, ReadError>>,
) -> Vec<LabelledGrid> {
    grids.into_iter().map(|grid| (label, grid)).collect()
}
