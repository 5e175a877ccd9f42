//! Deciding, once, what a text's puzzles are kept in, and handing each line to its reader.

mod csv;
mod field;
mod frames;
mod html_table;
mod json;
pub mod markup;
pub mod saved_game;
mod spelt_out;
mod table;
mod tree;
mod wide;
mod xml;

use sudoku::grid::Shape;

use self::csv::Csv;
pub use self::csv::{LONGEST_ROW, Splitter};
pub use self::json::Json;
pub use self::table::no_such_column;
pub use self::tree::grids_in;
use self::xml::Xml;
pub use self::xml::{CELLS, INLINE};
use super::bytes::Line;
use super::error::{Place, ReadError};
use super::labels::LabelledGrid;
use super::loose::Loose;
use super::span::Span;
use super::variant_forms::names::AddedRules;

/// The caller's choice of a table's column, or of a record's key.
#[derive(Clone, Debug)]
pub enum Column {
    /// By its name, in any letter case.
    Name(String),
    /// By its position, from 0.
    Index(usize),
}

impl Column {
    pub(super) fn is(&self, index: usize, name: &str) -> bool {
        match self {
            Self::Name(wanted) => wanted.trim().to_lowercase() == name.to_lowercase(),
            Self::Index(wanted) => *wanted == index,
        }
    }

    /// How messages refer to it.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Name(name) => format!("{name:?}"),
            Self::Index(index) => index.to_string(),
        }
    }
}

/// What the caller asked for.
#[derive(Clone)]
struct Options {
    shape: Shape,
    column: Option<Column>,
    added: AddedRules,
}

enum Container {
    /// No puzzle so far. Any of these lines may turn out to be a table's header.
    Undecided(Box<Csv>),
    Csv(Box<Csv>),
    Json(Box<Json>),
    Xml(Box<Xml>),
    Loose,
}

/// Turns lines into grids and errors. An error that it returns is fatal.
pub struct Dispatcher {
    options: Options,
    container: Container,
    /// Reads what has no structure, and gathers all that is found.
    loose: Loose,
    chars: Vec<char>,
}

impl Dispatcher {
    pub fn new(shape: Shape, column: Option<Column>, added: AddedRules) -> Self {
        let loose = Loose::new(shape, column.is_some(), added);
        let options = Options { shape, column, added };
        let container = Container::Undecided(Box::new(Csv::new(options.clone())));
        Self { options, container, loose, chars: Vec::new() }
    }

    #[inline]
    pub fn read(&mut self, line: Line) -> Result<(), ReadError> {
        if matches!(self.container, Container::Loose) && self.loose.plain_line(line.bytes) {
            return Ok(());
        }
        self.read_slowly(line)
    }

    fn read_slowly(&mut self, line: Line) -> Result<(), ReadError> {
        line.decode_into(&mut self.chars);
        let (span, loose) = (Span::new(&self.chars, line.place), &mut self.loose);
        if matches!(&self.container, Container::Undecided(csv) if csv.is_at_rest())
            && loose.is_at_rest()
        {
            if Json::starts_at(&line.text()) {
                self.container = Container::Json(Box::new(Json::new(self.options.clone())));
            } else if markup::starts_at(span) {
                self.container = Container::Xml(Box::new(Xml::new(self.options.clone())));
            }
        }
        match &mut self.container {
            Container::Undecided(csv) | Container::Csv(csv) => csv.read(span, loose)?,
            Container::Json(json) => json.read(line.place, &line.text(), loose)?,
            Container::Xml(xml) => xml.read(line.place, &line.text(), loose)?,
            Container::Loose => loose.read(span)?,
        }
        self.container = match std::mem::replace(&mut self.container, Container::Loose) {
            Container::Undecided(csv) if csv.has_begun() => Container::Csv(csv),
            Container::Undecided(csv) if csv.is_at_rest() && !loose.found.is_empty() => {
                Container::Loose
            }
            same => same,
        };
        Ok(())
    }

    /// Whether no grid is part-way read.
    pub fn is_at_rest(&self) -> bool {
        self.loose.is_at_rest()
    }

    /// Takes note of a title that another has read.
    pub fn skip_title(&mut self, place: Place) {
        self.loose.title(Span::new(&[], place));
    }

    /// Whether the last line was neither a grid nor a part of one.
    pub fn follows_prose(&self) -> bool {
        self.loose.follows_prose()
    }

    /// Whether the rows so far are as many as whole grids have.
    pub fn has_whole_grids(&self) -> bool {
        self.loose.has_whole_grids()
    }

    /// Whether the next line would go on with a list in source code.
    pub fn is_in_list(&self) -> bool {
        !self.loose.is_outside_lists()
    }

    /// Reads whatever was waiting for more lines.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        match &mut self.container {
            Container::Undecided(csv) | Container::Csv(csv) => csv.finish(&mut self.loose)?,
            Container::Json(json) => json.finish(&mut self.loose)?,
            Container::Xml(xml) => xml.finish(&mut self.loose)?,
            Container::Loose => {}
        }
        self.loose.finish()
    }

    #[inline]
    pub fn take_found(&mut self) -> impl Iterator<Item = LabelledGrid> {
        self.loose.take_found()
    }
}
