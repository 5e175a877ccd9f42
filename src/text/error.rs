//! What can go wrong in reading: a fault and a place, worded only when shown.

use std::{fmt, io};

use crate::grid::Shape;

/// The longest line that is read, in bytes.
pub const MAX_LINE_BYTES: usize = 1 << 22;
/// The deepest nesting of brackets that is read.
pub const MAX_DEPTH: usize = 32;

/// A position in text. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: u64,
    /// The column.
    pub column: usize,
}

/// Why text could not be read.
#[derive(Debug)]
#[allow(missing_docs, reason = "the messages below describe each one")]
pub enum Fault {
    CellCount { found: usize, shape: Shape, may_have_lost_zeros: bool },
    RowLength { found: usize, shape: Shape, may_have_lost_zeros: bool },
    RowCount { found: usize, shape: Shape },
    BadCell { text: String, shape: Shape },
    MixedBlanks { odd: String, usual: String },
    UnevenGroups,
    PencilMarks,
    Scientific(String),
    Rounded,
    HexadecimalZero,
    UnclearEmptyRows,
    NotAPuzzle(String),
    MissingPuzzle,
    SeveralOnLine,
    SeveralPuzzles,
    NoPuzzle(Shape),
    AmbiguousColumns(Vec<String>),
    NoSuchColumn { wanted: String, present: Vec<String> },
    NotATable,
    LineTooLong,
    NestedTooDeep,
    Gzip(io::Error),
    Io(io::Error),
}

/// A fault, and where it is unless it concerns the whole text.
#[derive(Debug)]
pub struct ReadError {
    /// Where.
    pub place: Option<Place>,
    /// What.
    pub fault: Box<Fault>,
}

impl ReadError {
    pub(super) fn new(place: impl Into<Option<Place>>, fault: Fault) -> Self {
        Self { place: place.into(), fault: Box::new(fault) }
    }

    /// Whether the whole text is unreadable, rather than one puzzle damaged.
    pub fn is_fatal(&self) -> bool {
        use Fault::*;
        matches!(
            *self.fault,
            NoPuzzle(_)
                | AmbiguousColumns(_)
                | NoSuchColumn { .. }
                | NotATable
                | LineTooLong
                | NestedTooDeep
                | Gzip(_)
                | Io(_)
        )
    }
}

impl std::error::Error for ReadError {}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.fault.fmt(f)
    }
}

const KEEP_AS_TEXT: &str = "export the column as text";

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Self::CellCount { found, shape, may_have_lost_zeros } => {
                write!(f, "found {}, expected {}", counted(found, "cell"), shape.cell_count())?;
                if found == shape.cell_count() * shape.size() {
                    write!(f, "; {}", Self::PencilMarks)?;
                }
                let longer_row = Shape::for_size(found).filter(|_| found > shape.size());
                hint_at_cause(f, may_have_lost_zeros, Shape::for_cell_count(found).or(longer_row))
            }
            &Self::RowLength { found, shape, may_have_lost_zeros } => {
                let cells = counted(found, "cell");
                write!(f, "found {cells} in this row, expected {}", shape.size())?;
                hint_at_cause(f, may_have_lost_zeros, Shape::for_size(found))
            }
            &Self::RowCount { found, shape } => {
                let rows = counted(found, "row");
                write!(f, "found {rows} from here, expected {} for each puzzle", shape.size())
            }
            Self::BadCell { text, shape } => write!(
                f,
                "found {text:?}, expected a digit from 1 to {} or a blank such as \".\"",
                shape.size()
            ),
            Self::MixedBlanks { odd, usual } => write!(
                f,
                "found {odd:?}, expected a digit or {usual:?}, \
                 which marks this puzzle's other blanks"
            ),
            Self::UnevenGroups => {
                f.write_str("the cells are grouped unevenly, so some may be missing or extra")
            }
            Self::PencilMarks => f.write_str(
                "a cell holds several digits, as in a pencil-mark grid; \
                 expected one digit or a blank in each",
            ),
            Self::Scientific(text) => write!(
                f,
                "a spreadsheet seems to have turned this puzzle into the number {text}; \
                 {KEEP_AS_TEXT}"
            ),
            Self::Rounded => write!(
                f,
                "a spreadsheet seems to have rounded this puzzle to 15 digits; {KEEP_AS_TEXT}"
            ),
            Self::HexadecimalZero => f.write_str(
                "\"0\" could be a hexadecimal digit or a blank; \
                 write digits as 1-9 then letters, and blanks as \".\"",
            ),
            Self::UnclearEmptyRows => f.write_str(
                "an empty row here could belong to a puzzle or stand between two; \
                 write blanks as \".\" or 0",
            ),
            Self::NotAPuzzle(text) => write!(f, "found {text:?}, expected a puzzle"),
            Self::MissingPuzzle => f.write_str("this row's puzzle is missing"),
            Self::SeveralOnLine => f.write_str("found several puzzles on this line, expected one"),
            Self::SeveralPuzzles => f.write_str(
                "found several puzzles, expected one; read_puzzles reads a list of them",
            ),
            Self::NoPuzzle(shape) => write!(
                f,
                "found no puzzle; expected {} cells in one line or in {1} rows \
                 (a size other than {1}x{1} needs box=)",
                shape.cell_count(),
                shape.size()
            ),
            Self::AmbiguousColumns(names) => {
                let names = names.join(" and ");
                write!(f, "columns {names} each hold a puzzle; choose one with column=")
            }
            Self::NoSuchColumn { wanted, present } => {
                write!(f, "there is no column {wanted}; the columns are {}", present.join(", "))
            }
            Self::NotATable => f.write_str(
                "a column was asked for, but this is not a table with a puzzle in each row",
            ),
            Self::LineTooLong => {
                write!(f, "this line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)
            }
            Self::NestedTooDeep => {
                write!(f, "brackets are nested deeper than the limit of {MAX_DEPTH}")
            }
            Self::Gzip(error) => write!(f, "the gzip data is damaged or cut short ({error})"),
            Self::Io(error) => error.fmt(f),
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn hint_at_cause(
    f: &mut fmt::Formatter<'_>,
    may_have_lost_zeros: bool,
    other: Option<Shape>,
) -> fmt::Result {
    if may_have_lost_zeros {
        write!(f, "; if a spreadsheet stripped its leading zeros, {KEEP_AS_TEXT}")?;
    }
    let Some(other) = other else { return Ok(()) };
    write!(
        f,
        "; for a {0}x{0} puzzle, pass box=({1}, {2})",
        other.size(),
        other.box_rows(),
        other.box_cols()
    )
}
